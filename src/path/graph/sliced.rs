//! A graph search that is spread over frames. Slicing never changes a search, so its state is its request and how many nodes
//! it has had: one that was restored runs that many again.

use super::searcher::Searcher;
use super::{Algorithm, Graph, GraphRequest, GraphSearchOptions};
use crate::path::changes::Version;
use crate::path::{Path, StoredPath, cost};
use crate::state::{Kind, Reader, State, Stores, Writer, choices, contract, kind, record, require};
use crate::{Outcome, Result};

/// A search that runs a few nodes at a time, and ends with the path that [`Graph::find_paths`] gives.
#[derive(Default)]
pub struct GraphSearch {
    searcher: Searcher,
    request: GraphRequest,
    options: GraphSearchOptions,
    seen: Version,
    path: Path,
    nodes: Vec<u32>,
    /// The nodes since it last began.
    spent: u64,
    /// Whether the searcher has had them.
    is_current: bool,
}

impl GraphSearch {
    /// Drops any earlier request, and takes a new one.
    pub fn start(&mut self, graph: &Graph, start: u32, goal: u32, options: &GraphSearchOptions) -> Result {
        graph.check_options(options)?;
        self.nodes.clear();
        (self.request, self.options, self.spent) = (GraphRequest { start, goal }, *options, 0);
        (self.seen, self.path) = (Version::default(), Path::without_steps(Outcome::IN_PROGRESS));
        Ok(())
    }

    /// Expands up to `max_nodes` nodes, or with 0 as many as it takes. The outcome is [`Outcome::IN_PROGRESS`] until
    /// the search ends. An unfinished search starts again if the graph has changed.
    pub fn advance(&mut self, graph: &Graph, max_nodes: u64) -> Result<Path> {
        if self.path.outcome == Outcome::IN_PROGRESS {
            self.path = self.request.fault(graph.node_count()).map_or_else(|| self.search(graph, max_nodes), Ok)?;
        }
        Ok(self.path)
    }

    fn search(&mut self, graph: &Graph, max_nodes: u64) -> Result<Path> {
        let spent = if self.seen == graph.changes.version() { self.spent } else { 0 };
        // A slice that fails leaves the searcher behind, so the next one runs it again.
        let is_current = std::mem::take(&mut self.is_current) && spent > 0;
        if !is_current {
            graph.check_options(&self.options)?;
            self.searcher.begin(graph, self.request.goal, &self.options)?;
            self.searcher.add_source(graph, self.request.start)?;
        }
        let total = spent.saturating_add(cost::budget(max_nodes));
        let outcome = self.searcher.advance(graph, if is_current { cost::budget(max_nodes) } else { total })?;
        let path = self.searcher.path(graph, outcome, &mut self.nodes).inspect_err(|_| self.nodes.clear())?;
        (self.seen, self.spent, self.is_current) = (graph.changes.version(), total, true);
        Ok(path)
    }

    /// The finished path.
    pub fn nodes(&self) -> &[u32] {
        &self.nodes
    }
}

choices!(u32 for Algorithm { AStar, Dijkstra, BreadthFirst, BellmanFord });
record! { struct StoredOptions for GraphSearchOptions { algorithm: u32, max_cost: f32 } }
record! { struct Progress { start: u32, goal: u32, options: StoredOptions, nodes: u64 } }

kind!(GraphSearch, b"PSRC", "graph search", blank Ok(GraphSearch::default()));
contract!(GraphSearch: hash, copy_from, save);

impl State for GraphSearch {
    fn kind(&self) -> &'static Kind {
        Self::KIND
    }

    fn describe(&self, out: &mut Writer) -> Result {
        let &Self {
            request: GraphRequest { start, goal },
            options,
            seen,
            path,
            ref nodes,
            spent,
            searcher: _,
            is_current: _,
        } = self;
        out.one("path", StoredPath::of(path))?;
        out.table("nodes", nodes)?;
        if path.outcome != Outcome::IN_PROGRESS {
            return Ok(());
        }
        out.one("search", Progress { start, goal, options: Stores::of(options), nodes: spent })?;
        seen.describe(out)
    }

    fn restore(&mut self, from: &mut Reader) -> Result {
        let path: Path = from.one::<StoredPath>()?.get();
        from.fill::<u32, _>(&mut self.nodes)?;
        if !from.commits() {
            return Ok(());
        }
        if path.outcome == Outcome::IN_PROGRESS {
            let Progress { start, goal, options, nodes } = from.one()?;
            (self.request, self.options) = (GraphRequest { start, goal }, options.get());
            (self.spent, self.seen) = (nodes, Version::read(from)?);
        }
        (self.path, self.is_current) = (path, false);
        Ok(())
    }

    fn finish_loading(&mut self) -> Result {
        require(self.path.count as usize == self.nodes.len(), "the path")
    }
}
