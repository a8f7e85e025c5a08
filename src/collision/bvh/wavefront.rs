//! Wavefront traversal of a BVH: the rays of a packet take turns, one node each. A lone ray waits on its own loads and
//! mispredicts most of its branches; here a step has no branch, and neighbouring steps are independent, so the
//! processor overlaps them. Each ray visits its leaves nearest first, and when it ends the next ray takes its slot.

use super::ray_packet::RayPacket;
use super::{Bvh, Candidate, DONE, LEAF, MAX_DEPTH, Node, ROOT, WIDTH};
use crate::Result;
use crate::batch::memory::{filled_array, prefetch};
use crate::batch::scratch::{Fresh, Scratch};
use crate::batch::simd::dispatch;
use crate::batch::{Out, Output};
use crate::collision::{Hit, Ray};
use crate::geometry::set_bits;
use fearless_simd::{i32x8, i32x16, prelude::*};
use std::hint::select_unpredictable;

/// How many rays are in flight at once. A set of their slots is one `u64`, and their state stays in the first-level
/// cache.
pub const IN_FLIGHT: usize = 64;
/// The key of a child that is not worth a visit.
const MISSED: i32 = i32::MAX;
const LEVELS: usize = (MAX_DEPTH + 2).next_power_of_two();
/// Leaves and free slots wait until there are this many, since each loop ends in a mispredicted branch.
const MIN_PER_LOOP: u32 = 12;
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
type Stacks = [[Level; IN_FLIGHT]; LEVELS];

#[repr(align(64))]
struct Cursors {
    rays: [u32; IN_FLIGHT],
    /// The node or leaf to visit next.
    next: [u32; IN_FLIGHT],
    /// The highest level of the stack in use, or -1 in a free slot.
    tops: [u32; IN_FLIGHT],
}

pub struct Wavefront {
    pub rays: RayPacket,
    cursors: Cursors,
    stacks: Box<Stacks>,
}

impl Fresh for Wavefront {
    fn fresh() -> Result<Self> {
        let stacks = filled_array([Level { keys: [MISSED; WIDTH], children: [DONE; WIDTH] }; IN_FLIGHT])?;
        Ok(Self { rays: RayPacket::EMPTY, cursors: Cursors { rays: [0; _], next: [0; _], tops: [0; _] }, stacks })
    }
}

/// Tests up to [`IN_FLIGHT`] different rays against a leaf each, and lowers their limits.
pub type Visit<'a> = dyn FnMut(&[Candidate], &mut RayPacket) + 'a;

impl Wavefront {
    /// Fewer rays than this are faster one at a time.
    pub const MIN_RAYS: usize = 8;

    pub fn with<R>(work: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        static WAVEFRONTS: Scratch<Wavefront> = Scratch::new();
        WAVEFRONTS.with(work)
    }

    /// Takes up to [`PACKET_RAYS`](super::PACKET_RAYS) rays, and marks each one's hit as a miss, or as invalid.
    pub fn load<'a>(&mut self, rays: &[Ray], hits: &'a mut [Out<Hit>]) -> &'a mut [Hit] {
        self.rays.load(rays);
        let limits = &self.rays.limits.as_flattened()[..hits.len()];
        hits.init(|ray| Hit {
            outcome: if limits[ray] < 0.0 { Hit::INVALID.outcome } else { Hit::MISS.outcome },
            ..Hit::MISS
        })
    }

    /// Traces all the rays. Their limits carry over to another run.
    pub fn run(&mut self, tree: &Bvh, visit: &mut Visit) {
        if !tree.is_empty() {
            dispatch!(simd => self.run_with(simd, tree, &mut *visit));
        }
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, tree: &Bvh, visit: &mut Visit) {
        let (mut waiting, mut candidates) = (0..self.rays.len as u32, [Candidate::default(); IN_FLIGHT]);
        let (mut busy, mut at_nodes, mut at_leaves) = (0u64, 0u64, 0u64);
        let (Self { rays, cursors, stacks }, nodes) = (self, &tree.nodes[..]);
        let stacks = &mut **stacks;
        cursors.tops.fill(u32::MAX);
        while busy != 0 || !waiting.is_empty() {
            if busy.count_zeros() >= MIN_PER_LOOP {
                for (slot, ray) in set_bits(!busy).zip(&mut waiting) {
                    (cursors.rays[slot], cursors.next[slot], cursors.tops[slot]) = (ray, ROOT, 0);
                    at_nodes |= 1 << slot;
                }
                busy |= at_nodes;
            }
            if at_leaves.count_ones() >= MIN_PER_LOOP.min(busy.count_ones().div_ceil(2)) {
                for (candidate, slot) in candidates.iter_mut().zip(set_bits(at_leaves)) {
                    *candidate = Candidate { query: cursors.rays[slot], item: cursors.next[slot] - LEAF };
                }
                visit(&candidates[..at_leaves.count_ones() as usize], rays);
                at_leaves = 0;
            }
            for slot in set_bits(at_nodes) {
                cursors.descend(simd, slot, nodes, rays, stacks);
            }
            for slot in set_bits(busy & !at_leaves) {
                cursors.advance(simd, slot, rays, stacks);
            }
            busy = at_least(simd, &cursors.tops, 0);
            at_nodes = busy & at_least(simd, &cursors.next, 0);
            at_leaves = busy & !at_least(simd, &cursors.next, DONE as i32);
            if nodes.len() > CACHED_NODES {
                set_bits(at_nodes).for_each(|slot| prefetch(&nodes[cursors.next[slot] as usize]));
            }
        }
    }
}

impl Cursors {
    /// Tests a slot's node, and stacks the children that its ray meets.
    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, slot: usize, nodes: &[Node], rays: &RayPacket, stacks: &mut Stacks) {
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
    fn advance<S: Simd>(&mut self, simd: S, slot: usize, rays: &RayPacket, stacks: &mut Stacks) {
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

/// The slots whose value, taken as signed, is at least `least`.
#[inline(always)]
fn at_least<S: Simd>(simd: S, values: &[u32; IN_FLIGHT], least: i32) -> u64 {
    let blocks: &[[i32; 16]; IN_FLIGHT / 16] = bytemuck::must_cast_ref(values);
    let mut set = 0;
    for (index, block) in blocks.iter().enumerate() {
        set |= i32x16::load_array_ref(simd, block).simd_ge(least).to_bitmask() << (16 * index);
    }
    set
}
