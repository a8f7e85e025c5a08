//! Floyd-Warshall: the cheapest path between every two nodes.

use super::{Graph, GraphRequest};
use crate::batch::memory::{TryVec, filled};
use crate::batch::pool;
use crate::batch::simd::dispatch;
use crate::error::{check_length, check_limit};
use crate::path::{Path, batch, cost};
use crate::{Error, Outcome, Result};

/// Negative weights may lower this, but never by half.
const UNREACHED: i64 = 1 << 62;
const ROWS_PER_TASK: usize = 32;

/// The cheapest paths between all nodes of a graph as it was. It takes 6 bytes a pair, and 16 more while it is made.
#[derive(Clone, Debug)]
pub struct AllPairs {
    nodes: usize,
    costs: Vec<f32>,
    /// The node before the last on each path.
    previous: Vec<u16>,
}

impl AllPairs {
    /// The most nodes. The time grows with the cube of their number.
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
        // The two tables have elements of one width, so that the inner loop vectorises plainly.
        let (mut costs, mut previous) = (filled(UNREACHED, nodes * nodes)?, filled(0i64, nodes * nodes)?);
        for from in 0..nodes {
            costs[from * nodes + from] = 0;
            previous[from * nodes..][..nodes].fill(from as i64);
            for link in graph.outgoing.open(from as u32) {
                let cost = &mut costs[from * nodes + link.node as usize];
                *cost = link.weight.min(*cost);
            }
        }
        let (mut onward, mut onward_previous) = (filled(0, nodes)?, filled(0, nodes)?);
        for via in 0..nodes {
            onward.copy_from_slice(&costs[via * nodes..][..nodes]);
            onward_previous.copy_from_slice(&previous[via * nodes..][..nodes]);
            let tasks = costs.chunks_mut(ROWS_PER_TASK * nodes).zip(previous.chunks_mut(ROWS_PER_TASK * nodes));
            pool::for_each(nodes * nodes / 4, tasks, |(costs, previous)| {
                dispatch!(_simd => relax_rows(via, &onward, &onward_previous, costs, previous));
            });
        }
        let mut all = Self { nodes, costs: filled(f32::INFINITY, costs.len())?, previous: filled(0, costs.len())? };
        for pair in (0..costs.len()).filter(|&pair| costs[pair] < UNREACHED / 2) {
            (all.costs[pair], all.previous[pair]) = (cost::to_float(costs[pair]), previous[pair] as u16);
        }
        Ok(all)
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
    pub fn paths(&self, requests: &[GraphRequest], paths: &mut [Path], nodes: &mut [u32]) -> Result<usize> {
        check_length("paths", paths.len(), requests.len())?;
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
        batch::find_paths(50, paths, nodes, &read, &batch::copy)
    }
}

#[inline(always)]
fn relax_rows(via: usize, onward: &[i64], onward_previous: &[i64], costs: &mut [i64], previous: &mut [i64]) {
    let nodes = onward.len();
    for (costs, previous) in costs.chunks_exact_mut(nodes).zip(previous.chunks_exact_mut(nodes)) {
        let first_leg = costs[via];
        if first_leg >= UNREACHED / 2 {
            continue;
        }
        for ((cost, before), (&leg, &leg_before)) in
            costs.iter_mut().zip(previous).zip(onward.iter().zip(onward_previous))
        {
            let takes = -i64::from(first_leg + leg < *cost);
            *cost ^= (*cost ^ (first_leg + leg)) & takes;
            *before ^= (*before ^ leg_before) & takes;
        }
    }
}
