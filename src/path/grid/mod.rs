//! A grid of terrain bytes, with the tables that searches read. Every table is a function of the terrain alone.

mod astar;
mod clearance;
mod edit;
mod endpoints;
mod flood;
mod flow_field;
mod from_world;
mod jump_search;
mod jump_table;
pub(crate) mod lattice;
mod layout;
mod line_of_sight;
mod moves;
mod options;
mod planner;
mod query;
mod reach;
mod regions;
mod save;
pub(crate) mod searcher;
mod sliced;
mod smooth;
mod trail;
pub(crate) mod unit;
mod wavefront;
mod would_block;

pub use flow_field::{FlowField, FlowSample};
pub use layout::GridLayout;
pub use options::{CornerRule, GridOptions, Neighbors, PathOptions, PathShape, TerrainCosts};
pub use planner::GridWalker;
pub use query::PathRequest;
pub use reach::ReachedCell;
pub use sliced::GridSearch;

use super::changes::Changes;
use crate::Result;
use crate::batch::memory::filled;
use crate::error::{check_count, check_length, check_limit};
use clearance::Clearance;
use glam::IVec2;
use jump_table::JumpTable;
use lattice::Lattice;
use moves::Moves;
use regions::Regions;
use unit::Histogram;

/// A map of cells, each a wall or ground with a cost.
///
/// ```
/// use igra::glam::IVec2;
/// use igra::path::{Grid, GridOptions, PathOptions};
///
/// let grid = Grid::new(3, 2, &[1, 0, 1, 1, 1, 1], &GridOptions::default())?;
/// let mut cells = Vec::new();
/// let path = grid.find_path(IVec2::new(0, 0), IVec2::new(2, 0), &PathOptions::default(), &mut cells)?;
/// assert_eq!((path.cost, cells.len()), (4.0, 5));
/// # Ok::<(), igra::Error>(())
/// ```
pub struct Grid {
    lattice: Lattice,
    layout: GridLayout,
    /// With a border of walls, like every table that is indexed by [`Lattice::index`].
    terrain: Vec<u8>,
    /// Row by row without a border, or empty.
    heights: Vec<f32>,
    histogram: Histogram,
    clearance: Clearance,
    moves: Moves,
    regions: Regions,
    /// Only where the rules of movement are those that jump-point search assumes.
    jumps: Option<JumpTable>,
    changes: Changes,
}

impl Grid {
    /// The greatest width or height.
    pub const MAX_SIDE: u32 = 16_384;
    /// The most cells.
    pub const MAX_CELLS: u32 = 1 << 26;

    /// One byte per cell, at `y * width + x`. 0 is a wall; a step into any other cell costs its length times the byte.
    pub fn new(width: u32, height: u32, terrain: &[u8], options: &GridOptions) -> Result<Self> {
        check_length("terrain", terrain.len(), Self::cell_count(width, height)?)?;
        options.layout.check()?;
        let lattice = Lattice::new(width, height, options.neighbors, options.corner_rule);
        let mut bordered = filled(0, lattice.len())?;
        for (y, row) in terrain.chunks(width as usize).enumerate() {
            bordered[lattice.row(y as i32)].copy_from_slice(row);
        }
        Ok(Self {
            histogram: Histogram::of(terrain),
            clearance: Clearance::new(&lattice, &bordered)?,
            moves: Moves::new(&lattice, &bordered)?,
            regions: Regions::new(&lattice, &bordered)?,
            jumps: lattice.suits_jumps().then(|| JumpTable::new(&lattice, &bordered)).transpose()?,
            lattice,
            layout: options.layout,
            terrain: bordered,
            heights: Vec::new(),
            changes: Changes::new()?,
        })
    }

    pub(crate) fn cell_count(width: u32, height: u32) -> Result<usize> {
        check_count("width", width, 1, Self::MAX_SIDE)?;
        check_count("height", height, 1, Self::MAX_SIDE)?;
        check_limit("width * height", width * height, Self::MAX_CELLS)?;
        Ok((width * height) as usize)
    }

    /// Cells in a row.
    pub fn width(&self) -> u32 {
        self.lattice.width as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.lattice.height as u32
    }

    /// The options that the grid was made with.
    pub fn options(&self) -> GridOptions {
        GridOptions { neighbors: self.lattice.neighbors, corner_rule: self.lattice.corner_rule, layout: self.layout }
    }

    /// How many times a cell has changed since the grid was made or loaded.
    pub fn revision(&self) -> u64 {
        self.changes.count()
    }

    /// Differs between any two grids, and after every edit.
    pub(crate) fn identity(&self) -> [u64; 2] {
        self.changes.version().words()
    }

    /// Whether the cell is on the grid.
    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        self.lattice.contains(cell)
    }

    /// The cell's byte, or 0 off the grid.
    #[inline]
    pub fn terrain(&self, cell: IVec2) -> u8 {
        if self.contains(cell) { self.terrain[self.lattice.index_of(cell)] } else { 0 }
    }

    /// Whether the cell is on the grid and not a wall.
    #[inline]
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.terrain(cell) != 0
    }

    /// The terrain, a row at a time.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        (0..self.lattice.height).map(|y| &self.terrain[self.lattice.row(y)])
    }

    /// Whether both cells are open and no walls part them. It takes constant time.
    pub fn connected(&self, a: IVec2, b: IVec2) -> bool {
        let region = |cell| self.regions.at(self.lattice.index_of(cell));
        self.is_open(a) && self.is_open(b) && region(a) == region(b)
    }
}

impl std::fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Grid").field("lattice", &self.lattice).finish_non_exhaustive()
    }
}
