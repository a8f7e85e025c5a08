//! A grid search that is spread over frames.

use super::corners::write_cells;
use super::options::KeptOptions;
use super::search::Searcher;
use super::unit::Unit;
use super::{Grid, PathOptions};
use crate::batch::Output;
use crate::batch::memory::TryVec;
use crate::path::changes::Version;
use crate::path::{Path, cost};
use crate::{Outcome, Result};
use glam::IVec2;

/// A search that runs a few nodes at a time, and ends with the path that [`Grid::find_paths`] gives.
/// It keeps its memory, up to 10 bytes a cell and its queue, from one request to the next.
#[derive(Default)]
pub struct GridSearch {
    searcher: Searcher,
    start: IVec2,
    goals: Vec<IVec2>,
    options: KeptOptions,
    seen: Version,
    cells: Vec<IVec2>,
    nodes: u64,
}

impl GridSearch {
    /// Drops any earlier request, and takes one for the cheapest of some goals.
    pub fn start(&mut self, grid: &Grid, start: IVec2, goals: &[IVec2], options: &PathOptions) -> Result {
        grid.layer_for(options)?;
        self.goals.try_resize(goals.len(), IVec2::ZERO)?;
        self.goals.copy_from_slice(goals);
        self.options.set(options);
        self.cells.clear();
        (self.start, self.seen, self.searcher.path) =
            (start, Version::default(), Path::without_steps(Outcome::IN_PROGRESS));
        Ok(())
    }

    /// Expands up to `max_nodes` nodes, or with 0 as many as it takes. The outcome is [`Outcome::IN_PROGRESS`] until
    /// the search ends. An unfinished search starts again if the grid has changed.
    pub fn advance(&mut self, grid: &Grid, max_nodes: u64) -> Result<Path> {
        self.nodes = 0;
        if self.searcher.path.outcome == Outcome::IN_PROGRESS {
            let options = self.options.get();
            let layer = grid.layer_for(&options)?;
            let unit = Unit::new(grid, &layer, &options);
            if std::mem::replace(&mut self.seen, grid.changes.version()) != self.seen {
                self.searcher.begin(&unit, self.start, &self.goals, &options)?;
            }
            let mut budget = cost::budget(max_nodes);
            let path = self.searcher.advance(&unit, options.shape, &mut budget)?;
            self.nodes = cost::budget(max_nodes) - budget;
            self.cells
                .try_resize(path.count as usize, IVec2::ZERO)
                .inspect_err(|_| self.searcher.path = Path::default())?;
            // A paused search may hold the corners of its way to an earlier goal.
            if path.count > 0 {
                write_cells(&grid.lattice, &self.searcher.corners, self.cells.room());
            }
        }
        Ok(self.searcher.path)
    }

    /// How many nodes the last [`GridSearch::advance`] expanded.
    pub fn nodes_expanded(&self) -> u64 {
        self.nodes
    }

    /// The finished path.
    pub fn cells(&self) -> &[IVec2] {
        &self.cells
    }
}
