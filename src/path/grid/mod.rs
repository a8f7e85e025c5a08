//! A grid of terrain bytes, with the tables that searches read. Every table is a function of the terrain alone.

mod cell_sets;
mod corners;
mod edit;
mod endpoints;
mod flood;
mod flow;
mod from_world;
mod heuristic;
mod lattice;
mod layer;
mod layout;
mod line_of_sight;
mod options;
mod planner;
mod query;
mod range;
mod reachability;
mod rect;
mod save;
mod search;
mod sight;
mod sliced;
mod smooth;
mod state;
mod terrain;
mod unit;
mod would_block;

pub use flow::{FlowField, FlowSample};
pub use lattice::{CornerRule, Neighbors};
pub use layout::GridLayout;
pub use options::{GridOptions, PathOptions, PathShape, TerrainCosts};
pub use planner::GridWalker;
pub use query::PathRequest;
pub use range::{CellRule, RangeCell, ReachedCell};
pub use rect::CellRect;
pub use sight::{Fog, SightOptions, Viewer, Visibility};
pub use sliced::GridSearch;

use super::changes::{Changes, Version};
use crate::Result;
use crate::error::{check_count, check_length, check_limit};
use crate::state::PageDigests;
use edit::EditedBlocks;
use glam::IVec2;
use lattice::Lattice;
use layer::{LayerRef, Layers};
use rect::StoredRect;
use terrain::Terrain;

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
    wide_lines: bool,
    terrain: Terrain,
    revision: u64,
    changes: Changes<StoredRect>,
    /// Of each row of the bytes, and of the heights.
    pages: [PageDigests; 2],
    /// A cache, which no answer and no count of nodes depends on.
    layers: Layers,
    edited: EditedBlocks,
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
        let terrain = Terrain::new(lattice, terrain)?;
        let mut grid = Self {
            layers: Layers::new(&terrain)?,
            edited: EditedBlocks::new(&lattice)?,
            changes: Changes::new(0)?,
            pages: Default::default(),
            lattice,
            layout: options.layout,
            wide_lines: options.wide_lines,
            terrain,
            revision: 0,
        };
        grid.changes.restart(grid.content());
        Ok(grid)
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
        let (Lattice { neighbors, corner_rule, .. }, layout) = (self.lattice, self.layout);
        GridOptions { neighbors, corner_rule, layout, wide_lines: self.wide_lines }
    }

    /// How many times a cell has changed since the grid was made or loaded. A copy or a rollback into it counts as changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Equal for grids with the same options, bytes and heights.
    pub fn version(&self) -> Version {
        self.changes.version()
    }

    /// Rectangles that hold every cell whose byte or height has changed since a version. There is no answer for a
    /// version that this grid has never had, or after more than 1,024 rectangles.
    pub fn changes_since(&self, version: Version) -> Option<impl Iterator<Item = CellRect> + Clone> {
        self.changes.since(version)
    }

    /// Whether the cell is on the grid.
    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        self.lattice.contains(cell)
    }

    /// The cell's byte, or 0 off the grid.
    #[inline]
    pub fn terrain(&self, cell: IVec2) -> u8 {
        self.terrain.byte(cell)
    }

    /// Whether the cell is on the grid and not a wall.
    #[inline]
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.terrain(cell) != 0
    }

    /// The terrain, a row at a time.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        (0..self.lattice.height).map(|y| &self.terrain.bytes[self.lattice.row(y)])
    }

    /// Checks the options, and gives the tables for their kind of unit, which its first use builds.
    #[inline]
    fn layer_for(&self, options: &PathOptions) -> Result<LayerRef<'_>> {
        options.check()?;
        self.layers.get(&self.terrain, options)
    }
}

impl std::fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Grid").field("lattice", &self.lattice).finish_non_exhaustive()
    }
}
