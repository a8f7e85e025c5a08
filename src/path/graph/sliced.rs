//! A graph search that is spread over frames.

use super::searcher::Searcher;
use super::{Graph, GraphRequest, GraphSearchOptions};
use crate::path::changes::Version;
use crate::path::{Path, cost};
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
}

impl GraphSearch {
    /// Drops any earlier request, and takes a new one.
    pub fn start(&mut self, graph: &Graph, start: u32, goal: u32, options: &GraphSearchOptions) -> Result {
        graph.check_options(options)?;
        self.nodes.clear();
        (self.request, self.options) = (GraphRequest { start, goal }, *options);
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
        // A slice that fails leaves no version, so the next one starts afresh.
        if std::mem::take(&mut self.seen) != graph.changes.version() {
            graph.check_options(&self.options)?;
            self.searcher.begin(graph, self.request.goal, &self.options)?;
            self.searcher.add_source(graph, self.request.start)?;
        }
        let outcome = self.searcher.advance(graph, cost::budget(max_nodes))?;
        let path = self.searcher.path(graph, outcome, &mut self.nodes).inspect_err(|_| self.nodes.clear())?;
        self.seen = graph.changes.version();
        Ok(path)
    }

    /// The finished path.
    pub fn nodes(&self) -> &[u32] {
        &self.nodes
    }
}
