//! Branch and bound, nearest box first. A box's distance is computed with the same operations as a point's, and
//! rounding is monotonic, so it never exceeds the distance of a point inside.

use super::collect::{Candidates, Collector};
use super::layout::{FANOUT, Leaf, MAX_LEVELS, Node, Tier, halves, lane_bits};
use super::seeker::Query;
use crate::spatial::neighbor::rank;
use fearless_simd::{f32x16, prelude::*, u32x16};

/// A pending child is its distance's bits with its lane in the lowest four, so one minimum picks the nearest.
pub const LANE_BITS: u32 = FANOUT as u32 - 1;
pub const DONE: u32 = u32::MAX;

#[inline(always)]
pub fn search<S: Simd, const D: usize>(simd: S, tiers: &[Tier], query: &Query, collector: &mut impl Collector<S>) {
    let mut above = [u32x16::splat(simd, DONE); MAX_LEVELS];
    for tier in tiers {
        if tier.levels == 0 {
            for leaf in &tier.leaves {
                scan::<S, D>(simd, leaf, query, collector);
            }
            continue;
        }
        let (mut level, mut index) = (tier.levels - 1, 0);
        let mut node = &tier.nodes[tier.level_starts[level]];
        let mut pending = children::<S, D>(simd, node, query);
        loop {
            let bound = collector.reach().to_bits() | LANE_BITS;
            if pending.simd_le(bound).all_false() {
                level += 1;
                if level >= tier.levels {
                    break;
                }
                index /= FANOUT;
                (node, pending) = (&tier.nodes[tier.level_starts[level] + index], above[level]);
                continue;
            }
            let nearest = pending.reduce_min();
            pending = pending.simd_eq(nearest).select(u32x16::splat(simd, DONE), pending);
            let lane = (nearest & LANE_BITS) as usize;
            if nearest | LANE_BITS == bound && loses_tie::<D>(node, lane, query, collector.bound()) {
                continue;
            }
            let child = index * FANOUT + lane;
            if level == 0 {
                // The next nearest leaf is often opened too.
                if let Some(next) = tier.leaves.get(index * FANOUT + (pending.reduce_min() & LANE_BITS) as usize) {
                    next.prefetch::<D>();
                }
                scan::<S, D>(simd, &tier.leaves[child], query, collector);
            } else {
                above[level] = pending;
                (level, index) = (level - 1, child);
                node = &tier.nodes[tier.level_starts[level] + index];
                pending = children::<S, D>(simd, node, query);
            }
        }
    }
}

#[inline(always)]
pub fn children<S: Simd, const D: usize>(simd: S, node: &Node, query: &Query) -> u32x16<S> {
    let mut distances = f32x16::splat(simd, -0.0);
    for axis in 0..D {
        let ([low, high], at) = (node.bounds(simd, axis), f32x16::splat(simd, query.position[axis]));
        let gap = at.min(high).max(low) - at;
        distances += gap * gap;
    }
    let keys = distances.to_bits() & !LANE_BITS | u32x16::from_fn(simd, |lane| lane as u32);
    node.occupied(simd, query.layers).select(keys, u32x16::splat(simd, DONE))
}

/// The exact test, for a child at about the bound's own distance.
#[inline(always)]
fn loses_tie<const D: usize>(node: &Node, lane: usize, query: &Query, bound: u64) -> bool {
    let distance = (0..D).fold(0.0, |sum, axis| {
        let at = query.position[axis];
        let gap = at.min(node.bounds[axis][1][lane]).max(node.bounds[axis][0][lane]) - at;
        sum + gap * gap
    });
    rank(distance, node.lowest_ids[lane]) > bound
}

#[inline(always)]
pub fn scan<S: Simd, const D: usize>(simd: S, leaf: &Leaf, query: &Query, collector: &mut impl Collector<S>) {
    let mut distances = [f32x16::splat(simd, -0.0); 2];
    for axis in 0..D {
        let [low, high] = halves::<S, f32x16<S>>(simd, &leaf.axes[axis]);
        let (low, high) = (low - query.position[axis], high - query.position[axis]);
        distances = [distances[0] + low * low, distances[1] + high * high];
    }
    let bound = collector.reach();
    let mut in_range = [distances[0].simd_le(bound), distances[1].simd_le(bound)];
    if query.is_filtered() {
        let passing = u64::from(query.passing(simd, leaf, distances));
        in_range[0] &= SimdMask::from_bitmask(simd, passing & 0xFFFF);
        in_range[1] &= SimdMask::from_bitmask(simd, passing >> 16);
    }
    let beyond = f32x16::splat(simd, f32::INFINITY);
    let distances = [in_range[0].select(distances[0], beyond), in_range[1].select(distances[1], beyond)];
    collector.offer(simd, Candidates { leaf, distances, lanes: lane_bits(in_range[0], in_range[1]) });
}
