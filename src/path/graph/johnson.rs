//! Johnson's algorithm (1977), for all pairs of a sparse graph: Dijkstra's search from every node, with potentials from
//! Bellman-Ford that make no edge negative.
//!
//! It breaks ties as Floyd-Warshall does. A label is a cost and then the path's highest inner node, and the node before
//! the last is that of the path from the highest inner node on.

use super::searcher::SEARCHERS;
use super::{Algorithm, Graph, GraphSearchOptions};
use crate::batch::memory::filled;
use crate::batch::pool;
use crate::path::cost;
use crate::{NO_ID, Result};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const SOURCES_PER_TASK: usize = 16;
/// Marks a node in `previous` as the highest inner one, not yet the one before the last.
const INNER: u16 = 1 << 15;

pub fn nanos_per_source(graph: &Graph) -> usize {
    let links = graph.edges.len() * if graph.is_directed() { 1 } else { 2 };
    40 * graph.outgoing.node_count() + 2 * links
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
    pool::try_for_each(
        nodes.saturating_mul(nanos_per_source(graph)),
        tasks.enumerate(),
        |(task, (costs, previous))| {
            let (mut labels, mut open) = (filled(0, nodes)?, BinaryHeap::new());
            let mut rows = (task * SOURCES_PER_TASK..).zip(costs.chunks_mut(nodes).zip(previous.chunks_mut(nodes)));
            rows.try_for_each(|(source, row)| dijkstra(graph, &potentials, source, &mut labels, &mut open, row))
        },
    )?;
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

/// A label packs the cost less the node's potential, then what `previous` gets, and then the node.
fn dijkstra(
    graph: &Graph,
    potentials: &[i64],
    source: usize,
    labels: &mut [i128],
    open: &mut BinaryHeap<Reverse<i128>>,
    (costs, previous): (&mut [f32], &mut [u16]),
) -> Result {
    let label_of = |cost: i64, via: u16, node: usize| {
        i128::from(cost - potentials[node]) << 64 | i128::from(via) << 16 | node as i128
    };
    labels.fill(i128::MAX);
    labels[source] = label_of(0, source as u16, source);
    open.try_reserve(1)?;
    open.push(Reverse(labels[source]));
    while let Some(Reverse(label)) = open.pop() {
        let (via, node) = ((label >> 16) as u16, usize::from(label as u16));
        if label != labels[node] {
            continue;
        }
        let cost = (label >> 64) as i64 + potentials[node];
        (costs[node], previous[node]) = (cost::to_float(cost), via);
        let onward = if node == source { via } else { via.max(INNER | node as u16) };
        for link in graph.outgoing.open(node as u32) {
            let offered = label_of(cost + link.weight, onward, link.node as usize);
            if offered < labels[link.node as usize] {
                labels[link.node as usize] = offered;
                open.try_reserve(1)?;
                open.push(Reverse(offered));
            }
        }
    }
    Ok(())
}
