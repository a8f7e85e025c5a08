//! All-pairs shortest paths (APSP), by Johnson's algorithm or Floyd-Warshall, whichever is faster. Both give the same
//! paths.

use super::{Graph, GraphRequest, floyd_warshall, johnson};
use crate::batch::Output;
use crate::batch::memory::{TryVec, filled};
use crate::error::check_limit;
use crate::path::{Path, batch};
use crate::{Error, Outcome, Result};

/// About how fast Floyd-Warshall runs while its tables fit the cache.
const RELAXATIONS_PER_NANO: usize = 2;

/// The cheapest paths between all nodes of a graph as it was. It takes 6 bytes a pair, and a dense graph's takes 16
/// more while it is made.
#[derive(Clone, Debug)]
pub struct AllPairs {
    nodes: usize,
    costs: Vec<f32>,
    /// The node before the last on each path.
    previous: Vec<u16>,
}

impl AllPairs {
    /// The most nodes. The time is that of a search from each, and at most grows with the cube of their number.
    pub const MAX_NODES: u32 = 4096;

    /// Takes negative weights. A negative cycle is an error that names its nodes.
    pub fn new(graph: &Graph) -> Result<Self> {
        check_limit("node_count", graph.node_count(), Self::MAX_NODES)?;
        let mut cycle = filled(0, graph.node_count() as usize + 1)?;
        if let Path { outcome: Outcome::NEGATIVE_CYCLE, count, .. } = graph.find_negative_cycle(&mut cycle)? {
            let (edges, first) = (count - 1, &cycle[..count.min(12) as usize]);
            return Err(Error::invalid(
                "graph",
                format_args!("has a negative cycle of {edges} edges, through {first:?}"),
            ));
        }
        let nodes = graph.outgoing.node_count();
        let (mut costs, mut previous) = (filled(f32::INFINITY, nodes * nodes)?, filled(0, nodes * nodes)?);
        let is_sparse = johnson::nanos_per_source(graph) < nodes * nodes / RELAXATIONS_PER_NANO;
        if is_sparse {
            johnson::solve(graph, &mut costs, &mut previous)?;
        } else {
            floyd_warshall::solve(graph, &mut costs, &mut previous)?;
        }
        Ok(Self { nodes, costs, previous })
    }

    /// The number of nodes.
    pub fn node_count(&self) -> u32 {
        self.nodes as u32
    }

    /// The cost from `a` to `b` at `a * node_count + b`, infinite where there is no path.
    pub fn costs(&self) -> &[f32] {
        &self.costs
    }

    /// Reads off the path for each request, as [`Graph::find_paths`] would write it.
    pub fn paths(
        &self,
        requests: &[GraphRequest],
        paths: &mut (impl Output<Path> + ?Sized),
        nodes: &mut (impl Output<u32> + ?Sized),
    ) -> Result<usize> {
        let paths = paths.room_for("paths", requests.len())?;
        let read = |request: usize, staged: &mut Vec<u32>| {
            let request @ GraphRequest { start, goal } = requests[request];
            if let Some(fault) = request.fault(self.node_count()) {
                return Ok(fault);
            }
            let (row, first) = (start as usize * self.nodes, staged.len());
            let cost = self.costs[row + goal as usize];
            if cost == f32::INFINITY {
                return Ok(Path::default());
            }
            let before = |&node: &u32| (node != start).then(|| self.previous[row + node as usize].into());
            std::iter::successors(Some(goal), before).try_for_each(|node| staged.try_push(node))?;
            staged[first..].reverse();
            Ok(Path { outcome: Outcome::FOUND, cost, offset: 0, count: (staged.len() - first) as u32 })
        };
        batch::find_paths(50, paths, nodes.room(), &read, &batch::copy)
    }
}
