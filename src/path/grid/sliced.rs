//! A grid search that is spread over frames. Slicing never changes a search, so its state is its request and how many nodes
//! it has had: one that was restored runs that many again.

use super::corners::write_cells;
use super::options::KeptOptions;
use super::search::Searcher;
use super::unit::Unit;
use super::{Grid, PathOptions};
use crate::batch::Output;
use crate::batch::memory::TryVec;
use crate::path::changes::Version;
use crate::path::{Path, StoredPath, cost};
use crate::state::{Kind, Reader, State, Stores, Writer, contract, kind, record, require};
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
    /// The nodes since it last began.
    spent: u64,
    /// Whether the searcher has had them.
    is_current: bool,
}

impl GridSearch {
    /// Drops any earlier request, and takes one for the cheapest of some goals.
    pub fn start(&mut self, grid: &Grid, start: IVec2, goals: &[IVec2], options: &PathOptions) -> Result {
        grid.layer_for(options)?;
        self.goals.try_resize(goals.len(), IVec2::ZERO)?;
        self.goals.copy_from_slice(goals);
        self.options.set(options);
        self.cells.clear();
        self.spent = 0;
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
                (self.spent, self.is_current) = (0, false);
            }
            let behind = if self.is_current { 0 } else { self.spent };
            if !self.is_current {
                self.searcher.begin(&unit, self.start, &self.goals, &options)?;
                self.is_current = true;
            }
            let allowed = cost::budget(max_nodes).saturating_add(behind);
            let mut budget = allowed;
            let path = self.searcher.advance(&unit, options.shape, &mut budget)?;
            self.nodes = (allowed - budget).saturating_sub(behind);
            self.spent = self.spent.saturating_add(self.nodes);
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

record! { struct Progress { start: IVec2, nodes: u64 } }

kind!(GridSearch, b"GSRC", "grid search", blank Ok(GridSearch::default()));
contract!(GridSearch: hash, copy_from, save);

impl State for GridSearch {
    fn kind(&self) -> &'static Kind {
        Self::KIND
    }

    fn describe(&self, out: &mut Writer) -> Result {
        let Self { searcher, start, goals, options, seen, cells, spent, nodes: _, is_current: _ } = self;
        out.one("path", StoredPath::of(searcher.path))?;
        out.table("cells", cells)?;
        if searcher.path.outcome != Outcome::IN_PROGRESS {
            return Ok(());
        }
        out.one("search", Progress { start: *start, nodes: *spent })?;
        out.table("goals", goals)?;
        KeptOptions::describe(&options.get(), out)?;
        seen.describe(out)
    }

    fn restore(&mut self, from: &mut Reader) -> Result {
        let path: Path = from.one::<StoredPath>()?.get();
        from.fill::<IVec2, _>(&mut self.cells)?;
        if path.outcome == Outcome::IN_PROGRESS {
            let Progress { start, nodes } = from.one()?;
            from.fill::<IVec2, _>(&mut self.goals)?;
            self.options.restore(from)?;
            let seen = Version::read(from)?;
            if from.commits() {
                (self.start, self.spent, self.seen) = (start, nodes, seen);
            }
        }
        if from.commits() {
            (self.searcher.path, self.is_current, self.nodes) = (path, false, 0);
        }
        Ok(())
    }

    fn finish_loading(&mut self) -> Result {
        require(self.searcher.path.count as usize == self.cells.len(), "the path")
    }
}
