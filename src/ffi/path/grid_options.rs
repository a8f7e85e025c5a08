//! The options of a grid and of its queries.

use crate::Result;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::options::{self, Options};
use crate::ffi::types::*;
use crate::path::{CornerRule, GridLayout, GridOptions, GridPlane, Neighbors, PathOptions, PathShape, TerrainCosts};
use bytemuck::{Pod, Zeroable};

/// Steps cross sides and corners.
pub const IGRA_NEIGHBORS_EIGHT: u32 = 0;
/// Steps cross sides.
pub const IGRA_NEIGHBORS_FOUR: u32 = 1;
/// Pointy-topped hexagons, with odd rows shifted half a cell towards +x. Every step has length 1.
pub const IGRA_NEIGHBORS_HEX: u32 = 2;
const NEIGHBORS: [Neighbors; 3] = [Neighbors::Eight, Neighbors::Four, Neighbors::Hex];

/// A diagonal step needs both cells beside it open.
pub const IGRA_CORNERS_BOTH_OPEN: u32 = 0;
/// A diagonal step needs one of the cells beside it open.
pub const IGRA_CORNERS_ONE_OPEN: u32 = 1;
/// A diagonal step may squeeze between two walls.
pub const IGRA_CORNERS_ALWAYS: u32 = 2;
const CORNER_RULES: [CornerRule; 3] = [CornerRule::BothOpen, CornerRule::OneOpen, CornerRule::Always];

/// A grid's rows follow one another along z, and heights are along y.
pub const IGRA_GRID_PLANE_XZ: u32 = 0;
/// A grid's rows follow one another along y, and heights are along z.
pub const IGRA_GRID_PLANE_XY: u32 = 1;
pub(crate) const PLANES: [GridPlane; 2] = [GridPlane::Xz, GridPlane::Xy];

fn read_plane(plane: u32) -> Result<GridPlane> {
    args::choice("options.plane", plane, &PLANES)
}

/// Every cell of the path is written.
pub const IGRA_PATH_CELLS: u32 = 0;
/// The ends are written, and the cells where the path turns.
pub const IGRA_PATH_CORNERS: u32 = 1;
/// The ends of straight lines at any angle, which cross no wall and cost no more than the steps that they replace.
pub const IGRA_PATH_SMOOTH: u32 = 2;
const SHAPES: [PathShape; 3] = [PathShape::Cells, PathShape::Corners, PathShape::Smooth];

/// The greatest `unit_size`.
pub const IGRA_MAX_UNIT_SIZE: u32 = 32;
const _: () = assert!(IGRA_MAX_UNIT_SIZE == PathOptions::MAX_UNIT_SIZE);

/// How a grid's cells connect, and where they lie. The default is 8 neighbours, and a diagonal needs both cells
/// beside it open.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGridOptions {
    /// Set by `igra_grid_options_init`.
    pub struct_size: u32,
    /// Which cells are a step apart. One of IGRA_NEIGHBORS_*.
    pub neighbors: u32,
    /// What a diagonal step needs. One of IGRA_CORNERS_*. It applies to eight neighbours only.
    pub corner_rule: u32,
    /// The plane of the cells. One of IGRA_GRID_PLANE_*. Default XZ.
    pub plane: u32,
    /// The grid's lowest corner in the world: the centre of cell (0, 0) is half a cell further along both axes.
    /// Each coordinate is at most 1e9 from 0, and so is each height.
    pub origin: IgraVec3,
    /// The distance between the centres of two cells in a row, at most 1e9. Default 1. Costs count cells, whatever their size.
    pub cell_size: f32,
    /// Whether straight lines keep to the ground between the centres of open cells, for walls that reach into the
    /// cells beside them. A grid that is made from a world always has it. Default 0.
    pub wide_lines: u32,
}

impl Options for IgraGridOptions {
    fn defaults() -> Self {
        Self::from_domain(&GridOptions::default())
    }
}

impl IgraGridOptions {
    pub(super) fn from_domain(options: &GridOptions) -> Self {
        fn constant<T: PartialEq>(choices: &[T], choice: T) -> u32 {
            choices.iter().position(|other| *other == choice).expect("every choice has a constant") as u32
        }
        Self {
            struct_size: 0,
            neighbors: constant(&NEIGHBORS, options.neighbors),
            corner_rule: constant(&CORNER_RULES, options.corner_rule),
            plane: options.layout.plane as u32,
            origin: bytemuck::must_cast(options.layout.origin),
            cell_size: options.layout.cell_size,
            wide_lines: options.wide_lines.into(),
        }
    }
}

pub(crate) unsafe fn read_grid_options(options: *const IgraGridOptions) -> Result<GridOptions> {
    let IgraGridOptions { neighbors, corner_rule, plane, origin, cell_size, wide_lines, .. } =
        // SAFETY: the caller lends `options` to read.
        unsafe { options::read(options)? };
    let plane = read_plane(plane)?;
    Ok(GridOptions {
        neighbors: args::choice("options.neighbors", neighbors, &NEIGHBORS)?,
        corner_rule: args::choice("options.corner_rule", corner_rule, &CORNER_RULES)?,
        layout: GridLayout { origin: bytemuck::must_cast(origin), cell_size, plane },
        wide_lines: args::flag("options.wide_lines", wide_lines)?,
    })
}

/// Who is walking, and what path is wanted. The default is the cheapest path, every cell of it, both ends included.
/// The size, the costs and the limits on climbs and drops describe the unit. Calls that find no path say which other
/// fields they read.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraPathOptions {
    /// Set by `igra_path_options_init`.
    pub struct_size: u32,
    /// The side of the square that the unit covers, with its cell as the lowest corner. On hexagons it covers the
    /// cells fewer than this many steps away. It pays for the costliest ground that it covers. Default 1.
    pub unit_size: u32,
    /// Costlier paths are not found. Inclusive, and infinite by default.
    pub max_cost: f32,
    /// An end that is blocked or off the grid moves to the nearest open cell within this many cells. Default 0.
    pub snap_radius: u32,
    /// Whether a goal that is blocked or out of reach gives IGRA_PARTIAL and the path to the closest cell in reach.
    pub partial: u32,
    /// Which cells of the path are written. One of IGRA_PATH_*.
    pub shape: u32,
    /// What a step of length 1 into each terrain byte costs this unit, from 1/256 to 1024; 0 or infinity bars the
    /// byte. By default a byte is its own cost. Byte 0 is a wall to every unit.
    pub costs: [f32; 256],
    /// The most that a step may rise, in the units of the grid's heights. Inclusive, and infinite by default.
    pub max_climb: f32,
    /// The most that a step may fall. Inclusive, and infinite by default.
    pub max_drop: f32,
}

const BYTES_AS_COSTS: [f32; 256] = {
    let (mut costs, mut byte) = ([0.0; 256], 0);
    while byte < costs.len() {
        costs[byte] = byte as f32;
        byte += 1;
    }
    costs
};

impl Options for IgraPathOptions {
    fn defaults() -> Self {
        let PathOptions { unit_size, max_cost, snap_radius, partial, max_climb, max_drop, .. } = PathOptions::default();
        let (partial, shape, costs) = (partial.into(), IGRA_PATH_CELLS, BYTES_AS_COSTS);
        Self { struct_size: 0, unit_size, max_cost, snap_radius, partial, shape, costs, max_climb, max_drop }
    }
}

/// `table` holds the costs where they are not the default ones.
#[inline]
pub(crate) unsafe fn read_path_options(
    options: *const IgraPathOptions,
    table: &mut Option<TerrainCosts>,
) -> Result<PathOptions<'_>> {
    if options.is_null() {
        return Ok(PathOptions::default());
    }
    let IgraPathOptions { unit_size, max_cost, snap_radius, partial, shape, costs, max_climb, max_drop, .. } =
        // SAFETY: the caller lends `options` to read.
        unsafe { options::read(options)? };
    let defaults = BYTES_AS_COSTS.as_chunks::<16>().0;
    for (chunk, given) in costs.as_chunks::<16>().0.iter().enumerate() {
        if bytemuck::bytes_of(given) != bytemuck::bytes_of(&defaults[chunk]) {
            let table = table.get_or_insert_default();
            for (byte, &cost) in (chunk * 16..).zip(given) {
                table.set(byte as u8, cost).map_err(|error| error.blaming("options.costs", Some(byte)))?;
            }
        }
    }
    Ok(PathOptions {
        costs: table.as_ref().unwrap_or(PathOptions::default().costs),
        unit_size,
        max_cost,
        snap_radius,
        partial: args::flag("options.partial", partial)?,
        shape: args::choice("options.shape", shape, &SHAPES)?,
        max_climb,
        max_drop,
    })
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_options_init(options: *mut IgraGridOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_grid_options_init", move || unsafe { options::init(options, size) })
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_path_options_init(options: *mut IgraPathOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_path_options_init", move || unsafe { options::init(options, size) })
}
