//! Paths and costs on a graph.

use super::searcher::{SEARCHERS, Searcher};
use super::{Algorithm, Graph, GraphSearchOptions};
use crate::batch::{Out, Output};
use crate::error::{check_items, check_length};
use crate::path::{Path, batch, cost};
use crate::{NO_ID, Outcome, Result};
use bytemuck::{Pod, Zeroable};

/// The two ends of a path on a graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct GraphRequest {
    /// The node where the path begins.
    pub start: u32,
    /// The node where it ends.
    pub goal: u32,
}

impl GraphRequest {
    /// What is wrong with the request, if anything.
    pub(super) fn fault(self, node_count: u32) -> Option<Path> {
        let start = (self.start >= node_count).then_some(Outcome::START_OUTSIDE);
        start.or((self.goal >= node_count).then_some(Outcome::GOAL_OUTSIDE)).map(Path::without_steps)
    }
}

impl Graph {
    pub(super) fn check_options(&self, options: &GraphSearchOptions) -> Result {
        cost::limit("options.max_cost", options.max_cost)?;
        match options.algorithm {
            Algorithm::AStar => self.refuse_negative_weights("A*"),
            Algorithm::Dijkstra => self.refuse_negative_weights("Dijkstra's search"),
            Algorithm::BreadthFirst | Algorithm::BellmanFord => Ok(()),
        }
    }

    fn append_path(&self, request: GraphRequest, options: &GraphSearchOptions, nodes: &mut Vec<u32>) -> Result<Path> {
        if let Some(fault) = request.fault(self.node_count()) {
            return Ok(fault);
        }
        SEARCHERS.with(|searcher| {
            let outcome = self.search(searcher, [request.start], request.goal, options)?;
            searcher.path(self, outcome, nodes)
        })
    }

    pub(super) fn search(
        &self,
        searcher: &mut Searcher,
        sources: impl IntoIterator<Item = u32>,
        goal: u32,
        options: &GraphSearchOptions,
    ) -> Result<Outcome> {
        searcher.begin(self, goal, options)?;
        sources.into_iter().try_for_each(|source| searcher.add_source(self, source))?;
        searcher.advance(self, u64::MAX)
    }

    /// Finds the cheapest path, and replaces the contents of `nodes` with it.
    /// With [`Outcome::NEGATIVE_CYCLE`] the nodes and the cost are those of the cycle, which ends where it starts.
    pub fn find_path(&self, start: u32, goal: u32, options: &GraphSearchOptions, nodes: &mut Vec<u32>) -> Result<Path> {
        self.check_options(options)?;
        nodes.clear();
        self.append_path(GraphRequest { start, goal }, options, nodes)
    }

    /// Finds the cheapest path for each request, and returns how many nodes they have together.
    /// `paths` is always complete, and `nodes` gets those paths that fit.
    pub fn find_paths(
        &self,
        requests: &[GraphRequest],
        options: &GraphSearchOptions,
        paths: &mut (impl Output<Path> + ?Sized),
        nodes: &mut (impl Output<u32> + ?Sized),
    ) -> Result<usize> {
        let paths = paths.room_for("paths", requests.len())?;
        self.check_options(options)?;
        let search = |request: usize, staged: &mut Vec<u32>| self.append_path(requests[request], options, staged);
        batch::find_paths(100 + 3 * self.edges.len(), paths, nodes.room(), &search, &batch::copy)
    }

    /// Writes every node's cost from the nearest source, infinite if there is no path, and if asked the node before
    /// it, or [`NO_ID`]. Returns `FOUND`, or `NEGATIVE_CYCLE` with nothing written.
    pub fn costs_from(
        &self,
        sources: &[u32],
        options: &GraphSearchOptions,
        costs: &mut [f32],
        previous: Option<&mut [u32]>,
    ) -> Result<Outcome> {
        self.write_costs_from(sources, options, costs.room(), previous.map(Output::room))
    }

    /// Takes room for `previous` too. In the public call, a generic type would make a plain `None` ambiguous.
    pub(crate) fn write_costs_from(
        &self,
        sources: &[u32],
        options: &GraphSearchOptions,
        costs: &mut [Out<f32>],
        previous: Option<&mut [Out<u32>]>,
    ) -> Result<Outcome> {
        let nodes = self.node_count();
        check_length("costs", costs.len(), nodes as usize)?;
        check_length("previous", previous.as_ref().map_or(costs.len(), |previous| previous.len()), costs.len())?;
        self.check_options(options)?;
        check_items("sources", sources, |&node| {
            (node >= nodes).then(|| format!("is {node}, but the graph has {nodes} nodes"))
        })?;
        SEARCHERS.with(|searcher| {
            let outcome = self.search(searcher, sources.iter().copied(), NO_ID, options)?;
            if outcome.is_found() {
                for (node, cost) in (0..).zip(costs) {
                    cost.set(searcher.cost(node).map_or(f32::INFINITY, cost::to_float));
                }
                for (node, before) in (0..).zip(previous.unwrap_or_default()) {
                    before.set(searcher.cost(node).and_then(|_| searcher.previous(self, node)).unwrap_or(NO_ID));
                }
            }
            Ok(outcome)
        })
    }

    /// Looks for a negative cycle anywhere, and writes it to `nodes` if it fits; it ends where it starts.
    /// The outcome is `NEGATIVE_CYCLE` or `NONE`. In an undirected graph, every negative edge is one.
    pub fn find_negative_cycle(&self, nodes: &mut (impl Output<u32> + ?Sized)) -> Result<Path> {
        let options = GraphSearchOptions { algorithm: Algorithm::BellmanFord, ..GraphSearchOptions::default() };
        let search = |_, staged: &mut Vec<u32>| {
            SEARCHERS.with(|searcher| {
                let outcome = self.search(searcher, 0..self.node_count(), NO_ID, &options)?;
                searcher.path(self, outcome, staged)
            })
        };
        let mut cycle = [Path::default()];
        batch::find_paths(0, &mut cycle, nodes.room(), &search, &batch::copy)?;
        Ok(cycle[0])
    }
}
