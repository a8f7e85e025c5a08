//! Johnson's algorithm (1977), for all pairs of a sparse graph: Dijkstra's search from every node, with potentials from
//! Bellman-Ford that make no edge negative.
//!
//! It breaks ties as Floyd-Warshall does. A label is a cost and then the path's highest inner node, and the node before
//! the last is that of the path from the highest inner node on.

use super::adjacency::Link;
use super::searcher::SEARCHERS;
use super::{Algorithm, Graph, GraphSearchOptions};
use crate::batch::memory::{TryVec, filled};
use crate::batch::pool;
use crate::batch::scratch::Scratch;
use crate::path::bucket_queue::BucketQueue;
use crate::path::cost;
use crate::{NO_ID, Result};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const SOURCES_PER_TASK: usize = 16;
/// Marks a node in `previous` as the highest inner one, not yet the one before the last.
const INNER: u16 = 1 << 15;

static SEARCHES: Scratch<Dijkstra> = Scratch::new();

/// A label packs the cost less the node's potential, then what `previous` gets, and then the node.
#[derive(Default)]
struct Dijkstra {
    labels: Vec<u128>,
    /// The open nodes of the first bucket. A heap orders them by their whole labels, however many tie in cost.
    due: BinaryHeap<Reverse<u128>>,
    later: BucketQueue,
}

pub fn nanos_per_source(graph: &Graph) -> usize {
    let links = graph.edges.len() * if graph.is_directed() { 1 } else { 2 };
    20 * graph.outgoing.node_count() + 2 * links
}

/// Writes the cost, and the node before the last, for each pair that has a path. No cycle may be negative.
pub fn solve(graph: &Graph, costs: &mut [f32], previous: &mut [u16]) -> Result {
    let (nodes, mut potentials) = (graph.outgoing.node_count(), filled(0, graph.outgoing.node_count())?);
    SEARCHERS.with(|searcher| {
        let options = GraphSearchOptions { algorithm: Algorithm::BellmanFord, ..GraphSearchOptions::default() };
        graph.search(searcher, 0..nodes as u32, NO_ID, &options)?;
        (0..).zip(&mut potentials).for_each(|(node, potential)| *potential = searcher.cost(node).unwrap_or(0));
        Ok(())
    })?;
    let tasks = costs.chunks_mut(SOURCES_PER_TASK * nodes).zip(previous.chunks_mut(SOURCES_PER_TASK * nodes));
    let nanos = nodes.saturating_mul(nanos_per_source(graph));
    pool::try_for_each(nanos, tasks.enumerate(), |(task, (costs, previous))| {
        let mut rows = (task * SOURCES_PER_TASK..).zip(costs.chunks_mut(nodes).zip(previous.chunks_mut(nodes)));
        SEARCHES.with(|search| rows.try_for_each(|(source, row)| search.run(graph, &potentials, source, row)))
    })?;
    // The path on from a highest inner node has only lower ones, so the first pass finishes all that is ever read.
    for is_last_pass in [false, true] {
        for source in 0..nodes {
            for node in 0..nodes {
                if let Some(inner) = previous[source * nodes + node].checked_sub(INNER).map(usize::from)
                    && (inner < source || is_last_pass)
                {
                    previous[source * nodes + node] = previous[inner * nodes + node];
                }
            }
        }
    }
    Ok(())
}

impl Dijkstra {
    fn run(&mut self, graph: &Graph, potentials: &[i64], source: usize, row: (&mut [f32], &mut [u16])) -> Result {
        let (Self { labels, due, later }, (costs, previous)) = (self, row);
        labels.clear();
        labels.try_resize(costs.len(), u128::MAX)?;
        due.clear();

        let key = -potentials[source] as u64;
        labels[source] = label(key, source as u16, source);
        later.reset(key, graph.weights.typical() / 256);
        later.push(key, source as u32)?;
        while let Some(first) = later.pop()? {
            for (key, node) in std::iter::successors(Some(first), |_| later.pop_due()) {
                due.try_reserve(1)?;
                due.extend(Some(Reverse(labels[node as usize])).filter(|own| (own.0 >> 64) as u64 == key));
            }
            while let Some(Reverse(own)) = due.pop() {
                let (via, node) = ((own >> 16) as u16, usize::from(own as u16));
                if own != labels[node] {
                    continue;
                }
                let cost = (own >> 64) as i64 + potentials[node];
                (costs[node], previous[node]) = (cost::to_float(cost), via);
                let onward = if node == source { via } else { via.max(INNER | node as u16) };
                for Link { node: next, weight, .. } in graph.outgoing.open(node as u32) {
                    let key = (cost + weight - potentials[next as usize]) as u64;
                    let (old, offered) = (labels[next as usize], label(key, onward, next as usize));
                    labels[next as usize] = old.min(offered);
                    if offered < old && later.is_due(key) {
                        due.try_reserve(1)?;
                        due.push(Reverse(offered));
                    } else if key < (old >> 64) as u64 {
                        later.push(key, next)?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn label(key: u64, via: u16, node: usize) -> u128 {
    u128::from(key) << 64 | u128::from(via) << 16 | node as u128
}
