//! Seeded level generation: dungeons, perfect mazes and caves, and what a game builds from one.

mod caves;
mod dungeon;
mod geometry;
mod minimap;
mod options;
mod perfect;
mod route;
mod save;
mod spawn;
mod tiles;

pub use dungeon::{Link, Partition};
pub use geometry::{GeometryOptions, LevelMesh};
pub use minimap::MinimapOptions;
pub use options::{MazeKind, MazeOptions};
pub use route::Route;
pub use spawn::SpawnOptions;
pub use tiles::{Rect, Tile};

use crate::Result;
use crate::batch::Output;
use crate::batch::memory::filled;
use crate::path::{Grid, GridOptions};
use crate::random::Random;
use dungeon::Plan;
use glam::IVec2;
use std::sync::OnceLock;
use tiles::Tiles;

/// The greatest width or height of a level, in cells.
pub const MAX_SIDE: u32 = 16_384;

/// A generated level. Its border is solid, and all its floor is connected through shared edges.
#[derive(Clone, Debug)]
pub struct Maze {
    tiles: Tiles,
    plan: Plan,
    route: OnceLock<Route>,
}

impl Maze {
    /// Generates a level. A seed with the same size and options gives the same level everywhere.
    pub fn generate(seed: u64, width: u32, height: u32, options: &MazeOptions) -> Result<Self> {
        options.check(width, height)?;
        let (mut tiles, mut plan, random) = (Tiles::new(width, height)?, Plan::default(), &mut Random::new(seed));
        match options.kind {
            MazeKind::Dungeon => plan = dungeon::generate(&mut tiles, random, options)?,
            MazeKind::Winding | MazeKind::Unbiased => perfect::generate(&mut tiles, random, options)?,
            MazeKind::Caves => caves::generate(&mut tiles, random, options)?,
        }
        Ok(Self { tiles, plan, route: OnceLock::new() })
    }

    /// Cells in a row.
    pub fn width(&self) -> u32 {
        self.tiles.width as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.tiles.height as u32
    }

    /// One tile per cell, at `y * width + x`.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles.cells
    }

    /// A cell's tile. Outside the level there is void.
    pub fn tile(&self, cell: IVec2) -> Tile {
        let inside = (cell.x as u32) < self.width() && (cell.y as u32) < self.height();
        if inside { self.tiles.cells[self.tiles.index(cell)] } else { Tile::Void }
    }

    /// A dungeon's rooms, without their walls. Other kinds have none.
    pub fn rooms(&self) -> &[Rect] {
        &self.plan.rooms
    }

    /// A dungeon's corridors, as edges between rooms: the spanning tree first, then the loops.
    pub fn links(&self) -> &[Link] {
        &self.plan.links
    }

    /// The cells of a dungeon's quadtree, each before its children.
    pub fn partitions(&self) -> &[Partition] {
        &self.plan.partitions
    }

    /// One byte per cell, at `y * width + x`: 1 for floor, 0 otherwise.
    pub fn terrain(&self) -> Result<Vec<u8>> {
        let mut terrain = filled(0, self.tiles().len())?;
        self.write_terrain(&mut terrain)?;
        Ok(terrain)
    }

    /// Like [`Maze::terrain`], into the caller's buffer.
    pub fn write_terrain(&self, terrain: &mut (impl Output<u8> + ?Sized)) -> Result {
        let terrain = terrain.room_for("terrain", self.tiles().len())?;
        terrain.set_each(self.tiles().iter().map(|tile| tile.is_floor().into()));
        Ok(())
    }

    /// A path grid on which floor costs 1.
    pub fn path_grid(&self, options: &GridOptions) -> Result<Grid> {
        Grid::new(self.width(), self.height(), &self.terrain()?, options)
    }

    /// The entrance, the exit and each cell's distance. The first call works them out, and the level keeps them.
    pub fn route(&self) -> Result<&Route> {
        if let Some(route) = self.route.get() {
            return Ok(route);
        }
        let route = Route::find(&self.tiles, self.rooms())?;
        Ok(self.route.get_or_init(|| route))
    }
}
