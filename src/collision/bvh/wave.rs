//! Many rays through a tree in turns, one step each. A lone ray waits on its own loads and mispredicts most of its
//! branches; here a step has no branch, and neighbouring steps are independent, so the processor overlaps them.
//! Each ray visits its leaves nearest first, and when it ends the next ray takes its slot.

use super::bundle::Bundle;
use super::probe::MISSED;
use super::{Bvh, DONE, LEAF, MAX_DEPTH, Meeting, Node, ROOT, WIDTH};
use crate::Result;
use crate::batch::memory::{filled_array, prefetch};
use crate::batch::scratch::{Fresh, Scratch};
use crate::batch::simd::dispatch;
use crate::collision::{Hit, Ray};
use fearless_simd::{i32x8, i32x16, prelude::*};
use std::hint::select_unpredictable;

/// How many rays walk at once. A set of their slots is one `u64`, and their state stays in the first-level cache.
pub const WAVE: usize = 64;
const LEVELS: usize = (MAX_DEPTH + 2).next_power_of_two();
/// Leaves and free slots wait until there are this many, since each loop ends in a mispredicted branch.
const WORTH_A_LOOP: u32 = 12;
/// A larger tree may not stay in the second-level cache, so its nodes are asked for ahead.
const CACHED_NODES: usize = 1024;

/// A node's children, and the keys of those that a ray has yet to visit.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Level {
    keys: [i32; WIDTH],
    children: [u32; WIDTH],
}

/// By level and then slot. Level 0 is always empty.
type Stacks = [[Level; WAVE]; LEVELS];

#[repr(align(64))]
struct Walkers {
    rays: [u32; WAVE],
    /// The node or leaf to visit next.
    next: [u32; WAVE],
    /// The highest level of the stack in use, or -1 in a free slot.
    tops: [u32; WAVE],
}

pub struct Wave {
    pub rays: Bundle,
    walkers: Walkers,
    stacks: Box<Stacks>,
}

impl Fresh for Wave {
    fn fresh() -> Result<Self> {
        let stacks = filled_array([Level { keys: [MISSED; WIDTH], children: [DONE; WIDTH] }; WAVE])?;
        Ok(Self { rays: Bundle::EMPTY, walkers: Walkers { rays: [0; _], next: [0; _], tops: [0; _] }, stacks })
    }
}

/// Tests up to [`WAVE`] different rays against a leaf each, and lowers their limits.
pub type Visit<'a> = dyn FnMut(&[Meeting], &mut Bundle) + 'a;

impl Wave {
    /// Fewer rays than this are faster one at a time.
    pub const WORTHWHILE: usize = 8;

    pub fn with<R>(work: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        static WAVES: Scratch<Wave> = Scratch::new();
        WAVES.with(work)
    }

    /// Takes up to [`BUNDLE`](super::BUNDLE) rays, and marks each one's hit as a miss, or as invalid.
    pub fn load(&mut self, rays: &[Ray], hits: &mut [Hit]) {
        self.rays.load(rays);
        for (hit, limit) in hits.iter_mut().zip(self.rays.limits.as_flattened()) {
            *hit = Hit { outcome: if *limit < 0.0 { Hit::INVALID.outcome } else { Hit::MISS.outcome }, ..Hit::MISS };
        }
    }

    /// Walks all the rays. Their limits carry over to another run.
    pub fn run(&mut self, tree: &Bvh, visit: &mut Visit) {
        if !tree.is_empty() {
            dispatch!(simd => self.run_with(simd, tree, &mut *visit));
        }
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, tree: &Bvh, visit: &mut Visit) {
        let (mut waiting, mut meetings) = (0..self.rays.len as u32, [Meeting::default(); WAVE]);
        let (mut busy, mut at_nodes, mut at_leaves) = (0u64, 0u64, 0u64);
        let (Self { rays, walkers, stacks }, nodes) = (self, &tree.nodes[..]);
        let stacks = &mut **stacks;
        walkers.tops.fill(u32::MAX);
        while busy != 0 || !waiting.is_empty() {
            if busy.count_zeros() >= WORTH_A_LOOP {
                for (slot, ray) in slots(!busy).zip(&mut waiting) {
                    (walkers.rays[slot], walkers.next[slot], walkers.tops[slot]) = (ray, ROOT, 0);
                    at_nodes |= 1 << slot;
                }
                busy |= at_nodes;
            }
            if at_leaves.count_ones() >= WORTH_A_LOOP.min(busy.count_ones().div_ceil(2)) {
                for (meeting, slot) in meetings.iter_mut().zip(slots(at_leaves)) {
                    *meeting = Meeting { query: walkers.rays[slot], item: walkers.next[slot] - LEAF };
                }
                visit(&meetings[..at_leaves.count_ones() as usize], rays);
                at_leaves = 0;
            }
            for slot in slots(at_nodes) {
                walkers.descend(simd, slot, nodes, rays, stacks);
            }
            for slot in slots(busy & !at_leaves) {
                walkers.advance(simd, slot, rays, stacks);
            }
            busy = at_least(simd, &walkers.tops, 0);
            at_nodes = busy & at_least(simd, &walkers.next, 0);
            at_leaves = busy & !at_least(simd, &walkers.next, DONE as i32);
            if nodes.len() > CACHED_NODES {
                slots(at_nodes).for_each(|slot| prefetch(&nodes[walkers.next[slot] as usize]));
            }
        }
    }
}

impl Walkers {
    /// Tests a slot's node, and stacks the children that its ray meets.
    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, slot: usize, nodes: &[Node], rays: &Bundle, stacks: &mut Stacks) {
        let (node, top) = (&nodes[self.next[slot] as usize], self.tops[slot]);
        let (distances, met) = rays.enter(simd, self.rays[slot] as usize, node);
        // A key is a distance with the lane in place of its lowest bits, so that one minimum finds the nearest child.
        let keys = (distances & !7) | i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        stacks[(top as usize + 1) % LEVELS][slot] =
            Level { keys: met.select(keys, i32x8::splat(simd, MISSED)).to_array(), children: node.children };
        self.tops[slot] = top + u32::from(met.any_true());
    }

    /// Takes the nearest child from the top of a slot's stack, or [`DONE`] if all there are out of reach.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, slot: usize, rays: &Bundle, stacks: &mut Stacks) {
        let top = self.tops[slot];
        let level = &mut stacks[top as usize % LEVELS][slot];
        let keys = i32x8::load_array_ref(simd, &level.keys);
        let within = keys.simd_le(rays.last_key(simd, self.rays[slot] as usize)).to_bitmask() as u32;
        let lane = keys.reduce_min() as usize % WIDTH;
        level.keys[lane] = MISSED;
        self.next[slot] = select_unpredictable(within != 0, level.children[lane], DONE);
        self.tops[slot] = top.wrapping_sub(u32::from(within & within.wrapping_sub(1) == 0));
    }
}

#[inline(always)]
fn slots(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (set != 0).then(|| set.trailing_zeros() as usize % WAVE);
        set &= set.wrapping_sub(1);
        slot
    })
}

/// The slots whose value, taken as signed, is at least `least`.
#[inline(always)]
fn at_least<S: Simd>(simd: S, values: &[u32; WAVE], least: i32) -> u64 {
    let blocks: &[[i32; 16]; WAVE / 16] = bytemuck::must_cast_ref(values);
    let mut set = 0;
    for (index, block) in blocks.iter().enumerate() {
        set |= i32x16::load_array_ref(simd, block).simd_ge(least).to_bitmask() << (16 * index);
    }
    set
}
