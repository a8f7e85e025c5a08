//! A bake's options, and what follows from them.

use crate::geometry::{Aabb, GridPlane, MAGNITUDES, check_range, check_vector, max, min};
use crate::navmesh::AREAS;
use crate::navmesh::cells::MAX_TILES;
use crate::navmesh::level::AgentSize;
use crate::navmesh::plan::{flat, rounding};
use crate::navmesh::tiling::TileGrid;
use crate::path::WalkOptions;
use crate::{Error, NO_ID, Result};
use glam::{DVec2, IVec2};

/// The radius is at most this many cells.
const MOST_RADIUS: f32 = 32.0;
/// In radii: the most clearance that a link is tried for.
pub const MOST_CLEARANCE: f32 = 8.0;

/// How a mesh is baked. Sizes of 0 follow from the agent's, so the defaults suit any unit of length.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakeOptions {
    /// The plane that the floors roughly lie on.
    pub plane: GridPlane,
    /// How far apart the level is sampled. 0 is half the radius.
    pub cell_size: f32,
    /// How many cells lie along a tile's side, from 8 to 256.
    pub tile_cells: u32,
    /// How far the mesh's heights may be from the ground's. 0 is 7% of the agent's height.
    pub height_error: f32,
    /// Islands smaller than this many times the square of the radius are left out.
    pub island_size: f32,
    /// Links are made down ledges up to this high.
    pub max_drop: f32,
    /// Links are made over gaps up to this wide.
    pub max_jump: f32,
    /// The area of those links.
    pub link_area: u32,
    /// The area of the floor on each layer's colliders, or [`NO_ID`] for no floor. Of several, the highest counts.
    pub layer_areas: [u32; 32],
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self {
            plane: GridPlane::Xz,
            cell_size: 0.0,
            tile_cells: 64,
            height_error: 0.0,
            island_size: 8.0,
            max_drop: 0.0,
            max_jump: 0.0,
            link_area: 0,
            layer_areas: [0; 32],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub walk: WalkOptions,
    pub options: BakeOptions,
    /// With y up.
    pub grid: TileGrid,
    pub agent: AgentSize,
    pub cell: f32,
    pub height_error: f32,
    pub least_area: f32,
}

/// The columns that one tile is baked from: its own, and a margin for what lies within the radius of them.
/// Column (i, j) covers the square from (i, j) to (i + 1, j + 1). The tile's corners are the centres of columns.
pub struct Window {
    /// Where (0, 0) is in the world.
    pub origin: DVec2,
    pub cell: f64,
    pub size: IVec2,
    pub margin: i32,
    /// How many cells of the tile lie within the bounds.
    pub cells: IVec2,
}

/// An agent's limits, with some slack for rounding.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub step: f32,
    /// The most that a floor may rise over one cell, by a step and a slope together.
    pub stride: f32,
    pub height: f32,
    pub slack: f32,
    /// The lowest floor and the highest.
    pub heights: [f32; 2],
    /// Off the ground: the height of the one floor, and those between which a collider is in the way.
    pub plane: Option<[f32; 3]>,
}

impl Recipe {
    pub fn new(bounds: &Aabb, walk: &WalkOptions, options: &BakeOptions) -> Result<Self> {
        [bounds.min, bounds.max].into_iter().try_for_each(|corner| check_vector("bounds", corner))?;
        if !bounds.is_valid() {
            return Err(Error::invalid("bounds", "is inside out"));
        }
        walk.check()?;
        let (bounds, radius) =
            (Aabb::new(options.plane.swap_up(bounds.min), options.plane.swap_up(bounds.max)), walk.radius);
        let (cell, height) =
            (if options.cell_size == 0.0 { 0.5 * radius } else { options.cell_size }, max(walk.height, 2.0 * radius));
        check_range("options.cell_size", cell, radius / MOST_RADIUS..=1e6)?;
        if cell < 8.0 * rounding(&bounds) {
            let reason = format_args!(
                "is {cell}, but coordinates as large as those of `bounds` need at least {}",
                8.0 * rounding(&bounds)
            );
            return Err(Error::invalid("options.cell_size", reason));
        }
        check_range("options.tile_cells", options.tile_cells, 8..=256)?;
        check_range("options.height_error", options.height_error, 0.0..=0.2 * height)?;
        check_range("options.island_size", options.island_size, MAGNITUDES)?;
        check_range("options.max_drop", options.max_drop, MAGNITUDES)?;
        check_range("options.max_jump", options.max_jump, 0.0..=64.0 * radius)?;
        check_range("options.link_area", options.link_area, 0..=AREAS as u32 - 1)?;
        if let Some(layer) = options.layer_areas.iter().position(|&area| area >= AREAS as u32 && area != NO_ID) {
            return Err(Error::invalid_item(
                "options.layer_areas",
                layer,
                "must be an area up to 31, or the id of none",
            ));
        }
        let side = f64::from(cell) * f64::from(options.tile_cells);
        let size = ((flat(bounds.max) - flat(bounds.min)) / side).ceil().max(DVec2::ONE);
        if size.element_product() > MAX_TILES as f64 {
            let argument = "the tiles that `bounds` take at this `options.cell_size` and `options.tile_cells`";
            return Err(Error::LimitExceeded {
                argument,
                value: size.element_product() as u64,
                limit: MAX_TILES as u64,
            });
        }
        let [low, high] =
            if walk.on_ground { [walk.step_height.min(0.5 * height), height] } else { [-0.5 * height, 0.5 * height] };
        Ok(Self {
            walk: *walk,
            options: *options,
            grid: TileGrid { bounds, side, size: size.as_ivec2() },
            agent: AgentSize { radius, low, high },
            cell,
            height_error: if options.height_error == 0.0 { 0.07 * height } else { options.height_error },
            least_area: options.island_size * radius * radius,
        })
    }

    /// How many cells an outline is traced from a wall. A chord of it then still clears the radius.
    pub fn inset(&self) -> f32 {
        let radius = max(self.agent.radius / self.cell, 1.0);
        (radius * radius + 0.5).sqrt() + 0.04
    }

    /// How far rounding may put a height out.
    pub fn slack(&self) -> f32 {
        0.004 * self.cell + 4e-7 * min(max(-self.grid.bounds.min.y, self.grid.bounds.max.y), 1e4 * self.cell)
    }

    /// The highest step, with slack.
    pub fn step(&self) -> f32 {
        max(self.agent.low, 0.0) + self.slack()
    }

    pub(super) fn limits(&self) -> Limits {
        let (agent, bounds, step, slack) = (self.agent, self.grid.bounds, self.step(), self.slack());
        let (stride, middle) = (step + 0.8 * libm::tanf(self.walk.max_slope) * self.cell, bounds.center().y);
        Limits {
            step,
            stride: max(stride, 1.26 * (stride - step) + slack),
            height: agent.high - slack,
            slack,
            heights: [bounds.min.y - slack, bounds.max.y + slack],
            plane: (!self.walk.on_ground).then_some([middle, middle + agent.low, middle + agent.high]),
        }
    }

    fn margin(&self) -> i32 {
        (self.inset() + 2.7) as i32
    }

    /// How far from a tile a collider can change it.
    pub fn influence(&self) -> f32 {
        let has_links = self.options.max_drop > 0.0 || self.options.max_jump > 0.0;
        let flight = self.options.max_jump + (6.0 + 2.3 * MOST_CLEARANCE) * self.agent.radius + 6.0 * self.cell;
        (self.margin() + 1) as f32 * self.cell + if has_links { flight } else { 0.0 }
    }

    pub(super) fn window(&self, tile: usize) -> Window {
        let (cell, margin, corner) = (f64::from(self.cell), self.margin(), self.grid.corner(self.grid.square_of(tile)));
        let cells = ((flat(self.grid.bounds.max) - corner) / cell)
            .ceil()
            .as_ivec2()
            .clamp(IVec2::ONE, IVec2::splat(self.options.tile_cells as i32));
        Window { origin: corner - (f64::from(margin) + 0.5) * cell, cell, size: cells + 1 + 2 * margin, margin, cells }
    }
}
