//! A path grid that follows tiles and obstacles.

mod built;
pub mod lattice;
mod queries;

use super::followed::Followed;
use super::overlay::Overlay;
use super::*;
use crate::objects::grid::IgraGrid;
use crate::solid::hash_of;
use built::{Built, write};
use igra::glam::{IVec2, Vec2};
use igra::path::{Grid, GridOptions, Neighbors};
use lattice::Cells;
use std::collections::HashMap;

node! {
    IgraGridRegion2D IgraGridRegion3D,
    /// A path grid that follows a TileMapLayer in 2D, or a GridMap in 3D, as it is edited.
    ///
    /// Crowds walk on it, and obstacles block its cells. All positions are global. `get_grid` gives paths and sight by
    /// cell.
    pub struct GridRegion {
        /// The tiles. If empty, it is the parent. In 2D it may also be a node whose children are layers: a wall in any
        /// of them is then a wall.
        #[export]
        source_path: NodePath,
        /// Whether the empty cells between the tiles can be walked on, as for a map of walls alone.
        #[export]
        pub empty_is_open: bool,
        /// Whether paths take diagonal steps between squares.
        #[export]
        #[init(val = true)]
        diagonals: bool,
        /// Whether the tiles are compared with their last state in each physics tick. For a very large map, turn it off
        /// and call `read_tiles` after edits.
        #[export]
        #[init(val = true)]
        watch_tiles: bool,
        /// Whether the cells are drawn in the game. They always are in the editor, and with Debug > Visible Navigation.
        #[export]
        debug_enabled: bool,
        /// What the tiles and the properties were when they were last read.
        seen: Option<Vec<Variant>>,
        built: Option<Built>,
        problem: Problem,
        overlay: Overlay,
    }
    only_2d {
        /// The TileSet's custom data layer that holds costs from 1 to 255. 0 is as 1, and a negative cost is a wall.
        #[export]
        #[init(val = "cost".into())]
        pub cost_layer: GString,
        /// A tile with a collision polygon on one of these layers is a wall.
        #[export(flags_2d_physics)]
        #[init(val = u32::MAX)]
        pub collision_mask: u32,
    }
    only_3d {
        /// The y of the GridMap's cells that are the floor. Any item in the cell above is a wall.
        #[export]
        pub floor_level: i32,
        /// An item whose mesh rises more than this above the lowest floor is a wall.
        #[export]
        #[init(val = 0.3)]
        pub max_climb: f32,
        /// A cost from 1 to 255 for each item of the MeshLibrary. 0 is as 1, and a negative cost is a wall.
        #[export]
        pub item_costs: PackedInt32Array,
    }
}

impl GridRegion {
    pub fn is_prepared(&self) -> bool {
        self.seen.is_some()
    }

    pub fn frame(&self) -> Option<Affine3A> {
        self.built.as_ref().map(|built| built.frame)
    }

    pub fn grid(&self) -> Option<&Gd<IgraGrid>> {
        self.built.as_ref().map(|built| &built.grid)
    }

    fn cell_size(&self) -> f32 {
        self.grid().map_or(0.0, |grid| grid.bind().grid.layout().cell_size)
    }

    /// Edits the grid if it still fits the cells, and otherwise puts a new one in the same object.
    fn build(&mut self, cells: Cells) -> Result<()> {
        let (frame, cell_size) = cells.frame(self.cell_size())?;
        let (corner, size, base) = cells.terrain(self.empty_is_open.into())?;
        let layout = options(|it: &mut GridOptions| {
            let squares = if self.diagonals { Neighbors::Eight } else { Neighbors::Four };
            it.neighbors = if cells.is_hex { Neighbors::Hex } else { squares };
            (it.layout.plane, it.layout.cell_size) = (PLANE, cell_size);
            it.layout.origin = PLANE.lift(corner.as_vec2() * Vec2::new(1.0, cells.row()) * cell_size, 0.0);
        });
        let fits = |built: &&mut Built| {
            let grid = &built.grid.bind().grid;
            grid.options() == layout && [grid.width(), grid.height()] == size.as_uvec2().to_array()
        };
        let edited = self.built.as_mut().map(|built| built.sift_edits(corner, size, &base)).unwrap_or_default();
        if let Some(built) = self.built.as_mut().filter(fits) {
            let changed = (0..).zip(base.iter().zip(&built.base)).filter(|(_, (new, old))| new != old);
            let changed = Vec::from_iter(changed.map(|(index, _)| IVec2::new(index % size.x, index / size.x)));
            write(&mut built.grid.bind_mut(), &base, &built.covers, &changed)?;
            (built.base, built.cells) = (base, cells);
        } else {
            let new = Grid::new(size.x as u32, size.y as u32, &base, &layout)?;
            let mut grid = match self.built.take() {
                Some(Built { mut grid, .. }) => {
                    let mut held = grid.bind_mut();
                    (held.grid, held.corner) = (new, corner);
                    drop(held);
                    grid
                }
                None => IgraGrid::holding(new, corner),
            };
            grid.bind_mut().edits.get_or_insert_default();
            write(&mut grid.bind_mut(), &base, &HashMap::new(), &edited)?;
            self.built =
                Some(Built { cells, grid, base, frame, obstacles: Followed::default(), covers: HashMap::new() });
        }
        self.emit_later("changed");
        Ok(())
    }

    fn follow_tiles(&mut self, must_read: bool) -> Result<()> {
        let (node, seen) = (self.node(), self.seen.get_or_insert_default().clone());
        let placed = self.built.as_ref().and_then(|built| built.cells.frame(self.cell_size()).ok());
        let must_read = must_read || placed.is_none_or(|(_, size)| size != self.cell_size());
        if must_read || self.watch_tiles {
            let source = match self.source_path.is_empty() {
                true => node.get_parent().context("it has no parent")?,
                false => scene::node_at(&node, "source_path", &self.source_path)?,
            };
            let mut now = cells::fingerprint(self, &source)?;
            now.extend_from_slice(vslice![self.empty_is_open, self.diagonals]);
            if must_read || now != seen {
                self.build(cells::read(self, &source)?)?;
                self.seen = Some(now);
            }
        }
        let size = self.cell_size();
        let Some(built) = &mut self.built else { return Ok(()) };
        let (frame, _) = built.cells.frame(size)?;
        if std::mem::replace(&mut built.frame, frame) != frame {
            // Obstacles that stand still now cover other cells.
            let cells = Vec::from_iter(std::mem::take(&mut built.covers).into_keys());
            built.obstacles = Followed::default();
            write(&mut built.grid.bind_mut(), &built.base, &built.covers, &cells)?;
        }
        built.follow_obstacles(&node)
    }

    fn refresh(&mut self, must_read: bool) -> Result<()> {
        self.require_tree()?;
        let (node, result) = (self.node(), self.follow_tiles(must_read));
        self.problem.note(&node, result);
        let revision =
            self.built.as_ref().filter(|_| self.shows_debug(self.debug_enabled)).map(|built| {
                hash_of((built.grid.bind().grid.hash().ok(), built.frame.to_cols_array().map(f32::to_bits)))
            });
        Overlay::show(
            self,
            |this| &mut this.overlay,
            revision,
            |this, sketch| {
                this.built.iter().for_each(|built| built.draw(sketch));
            },
        );
        Ok(())
    }
}

#[godot_api]
impl GridRegion {
    /// Emitted at the end of a frame in which it has read the tiles.
    #[signal]
    fn changed();

    /// Follows tiles and obstacles now, in place of at the next physics tick.
    #[func]
    pub fn update(&mut self) {
        Self::guard("update", || self.refresh(false));
    }

    /// Reads the tiles again: after edits while `watch_tiles` is off, or a change to the TileSet or the MeshLibrary.
    #[func]
    fn read_tiles(&mut self) {
        Self::guard("read_tiles", || self.refresh(true));
    }
}

impl SceneNode for GridRegion {
    const GROUP: &str = map::GROUP;

    fn warnings(&self) -> Vec<String> {
        self.problem.0.iter().cloned().collect()
    }

    fn tick(&mut self) -> bool {
        self.update();
        true
    }
}
