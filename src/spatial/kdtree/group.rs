//! The nearest point for many queries at once. One search is a chain of dependent loads and unpredictable branches;
//! walking a group breadth first removes both. Each query descends greedily for a first bound, and then every box
//! within that bound is opened, level by level.

use super::collect::{Collector, One};
use super::layout::{FANOUT, MAX_LEVELS, Tier};
use super::search::{DONE, LANE_BITS, children, scan};
use super::seeker::Query;
use fearless_simd::{prelude::*, u32x16};

pub const GROUP: usize = 32;
/// A group that needs more boxes than this on one level has loose bounds or many ties, which depth first handles
/// better.
const MOST_BOXES: usize = 16 * GROUP;

/// Boxes to open, each as `index * GROUP + query`.
struct Worklist {
    boxes: [u32; MOST_BOXES + FANOUT],
    len: usize,
}

impl Worklist {
    const EMPTY: Self = Self { boxes: [0; _], len: 0 };

    #[inline(always)]
    fn push<S: Simd>(&mut self, keys: u32x16<S>, reach: f32, parent: usize, query: usize) -> Option<()> {
        let within = keys.simd_le(reach.to_bits() | LANE_BITS);
        let boxes = (keys & LANE_BITS) * GROUP as u32 + (parent * FANOUT * GROUP + query) as u32;
        boxes.compress(within).store_slice(self.boxes.get_mut(self.len..self.len + FANOUT)?);
        self.len += within.to_bitmask().count_ones() as usize;
        Some(())
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        self.boxes[..self.len].iter().map(|&packed| (packed as usize / GROUP, packed as usize % GROUP))
    }
}

/// `None` where the queries are better searched one by one.
#[inline(always)]
pub fn nearest_of_group<S: Simd, const D: usize>(
    simd: S,
    tier: &Tier,
    queries: &[Query; GROUP],
) -> Option<[One; GROUP]> {
    let done = u32x16::splat(simd, DONE);
    let (mut passed_over, mut paths) = ([[done; GROUP]; MAX_LEVELS], [[0; GROUP]; MAX_LEVELS + 1]);
    for level in (0..tier.levels).rev() {
        let nodes = &tier.nodes[tier.level_starts[level]..];
        for (at, query) in queries.iter().enumerate() {
            let keys = children::<S, D>(simd, nodes.get(paths[level + 1][at])?, query);
            let nearest = keys.reduce_min();
            passed_over[level][at] = keys.simd_eq(nearest).select(done, keys);
            paths[level][at] = paths[level + 1][at] * FANOUT + (nearest & LANE_BITS) as usize;
        }
    }
    for &leaf in &paths[0] {
        tier.leaves.get(leaf)?.prefetch::<D>();
    }
    let mut best = queries.each_ref().map(|query| One::new(query.bound));
    for at in 0..GROUP {
        scan::<S, D>(simd, &tier.leaves[paths[0][at]], &queries[at], &mut best[at]);
    }

    let [mut open, mut next] = [Worklist::EMPTY; 2];
    let (mut open, mut next) = (&mut open, &mut next);
    for level in (0..tier.levels).rev() {
        let nodes = &tier.nodes[tier.level_starts[level]..];
        next.len = 0;
        for (node, at) in open.iter() {
            next.push(children::<S, D>(simd, &nodes[node], &queries[at]), Collector::<S>::reach(&best[at]), node, at)?;
        }
        for at in 0..GROUP {
            next.push(passed_over[level][at], Collector::<S>::reach(&best[at]), paths[level + 1][at], at)?;
        }
        std::mem::swap(&mut open, &mut next);
    }
    open.iter().for_each(|(leaf, _)| tier.leaves[leaf].prefetch::<D>());
    for (leaf, at) in open.iter() {
        scan::<S, D>(simd, &tier.leaves[leaf], &queries[at], &mut best[at]);
    }
    Some(best)
}
