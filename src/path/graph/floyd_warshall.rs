//! Floyd-Warshall, for all pairs of a dense graph. Of equally cheap paths, it keeps the one whose highest inner node is
//! lowest, and the same again from that node on.

use super::Graph;
use crate::Result;
use crate::batch::memory::filled;
use crate::batch::pool;
use crate::batch::simd::dispatch;
use crate::path::cost;

/// Negative weights may lower this, but never by half.
const UNREACHED: i64 = 1 << 62;
const ROWS_PER_TASK: usize = 32;

/// Writes the cost, and the node before the last, for each pair that has a path.
pub fn solve(graph: &Graph, all_costs: &mut [f32], all_previous: &mut [u16]) -> Result {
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
    for pair in (0..costs.len()).filter(|&pair| costs[pair] < UNREACHED / 2) {
        (all_costs[pair], all_previous[pair]) = (cost::to_float(costs[pair]), previous[pair] as u16);
    }
    Ok(())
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
