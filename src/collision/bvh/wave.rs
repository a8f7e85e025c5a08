//! Many rays through a tree in turns, one step each. A lone ray waits on its own loads and mispredicts most of its
//! branches; here a step has no branch, and neighbouring steps are independent, so the processor overlaps them.
//! Each ray visits the same leaves in the same order as it would alone.

use super::probe::{MISSED, Probe, last_key, take_nearest};
use super::{Bvh, DONE, LEAF, MAX_DEPTH, ROOT, WIDTH};
use crate::Result;
use crate::batch::memory::filled_array;
use crate::batch::scratch::{Fresh, Scratch};
use fearless_simd::{i32x8, prelude::*};
use std::hint::select_unpredictable;

/// The most rays in a wave. Their state stays in the first-level cache.
pub const WAVE: usize = 64;
const LEVELS: usize = (MAX_DEPTH + 2).next_power_of_two();

#[derive(Clone, Copy, Default)]
struct Walker {
    probe: Probe,
    limit: f32,
    /// The node or leaf to visit next.
    next: u32,
    /// The highest level of the stack in use.
    top: u32,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Keys([i32; WIDTH]);

pub struct Wave {
    walkers: [Walker; WAVE],
    /// By level and then ray. Level 0 leads to node 0's first child, which ends the walk.
    keys: Box<[[Keys; WAVE]; LEVELS]>,
    parents: [[u32; WAVE]; LEVELS],
}

impl Fresh for Wave {
    fn fresh() -> Result<Self> {
        let keys = filled_array([Keys([MISSED; WIDTH]); WAVE])?;
        Ok(Self { walkers: [Walker::default(); WAVE], keys, parents: [[0; WAVE]; LEVELS] })
    }
}

/// Rays that wait for the same kind of step.
struct Queue {
    rays: [u8; 2 * WAVE],
    len: usize,
}

impl Queue {
    const EMPTY: Self = Self { rays: [0; 2 * WAVE], len: 0 };

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, ray: usize) {
        self.rays[self.len % (2 * WAVE)] = ray as u8;
        self.len += usize::from(wanted);
    }
}

impl Wave {
    /// Fewer rays than this are faster one at a time.
    pub const WORTHWHILE: usize = 4;

    pub fn with<R>(work: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        static WAVES: Scratch<Wave> = Scratch::new();
        WAVES.with(work)
    }

    /// A negative limit leaves the ray out.
    #[inline(always)]
    pub fn set(&mut self, ray: usize, probe: Probe, limit: f32) {
        self.walkers[ray] = Walker { probe, limit, next: ROOT, top: 0 };
    }

    /// Walks the first `count` rays. `visit(ray, leaf)` returns that ray's new limit, which carries over to another run.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, tree: &Bvh, count: usize, mut visit: impl FnMut(usize, u32) -> f32) {
        if tree.is_empty() {
            return;
        }
        let (mut at_nodes, mut at_leaves) = (Queue::EMPTY, Queue::EMPTY);
        for (ray, walker) in self.walkers[..count].iter_mut().enumerate() {
            (walker.next, walker.top) = (ROOT, 0);
            self.keys[0][ray] = Keys([MISSED; WIDTH]);
            at_nodes.push_if(walker.limit >= 0.0, ray);
        }
        while at_nodes.len + at_leaves.len > 0 {
            // A queue is refilled from its front while it is read, which never overtakes the reading.
            for turn in 0..std::mem::take(&mut at_nodes.len) {
                let ray = usize::from(at_nodes.rays[turn % WAVE]) % WAVE;
                let walker = &self.walkers[ray];
                let (keys, any) = walker.probe.keys(simd, &tree.nodes[walker.next as usize], walker.limit);
                let above = (walker.top as usize + 1) % LEVELS;
                keys.store_array(&mut self.keys[above][ray].0);
                self.parents[above][ray] = walker.next;
                let next = self.advance(simd, tree, ray, walker.top + u32::from(any));
                at_nodes.push_if(next < LEAF, ray);
                at_leaves.push_if((LEAF..DONE).contains(&next), ray);
            }
            for turn in 0..std::mem::take(&mut at_leaves.len) {
                let ray = usize::from(at_leaves.rays[turn % WAVE]) % WAVE;
                self.walkers[ray].limit = visit(ray, self.walkers[ray].next - LEAF);
                let next = self.advance(simd, tree, ray, self.walkers[ray].top);
                at_nodes.push_if(next < LEAF, ray);
                at_leaves.push_if((LEAF..DONE).contains(&next), ray);
            }
        }
    }

    /// Moves a ray on to the nearest child at a level of its stack, or to empty node 0 if all are out of reach.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, tree: &Bvh, ray: usize, top: u32) -> u32 {
        let (walker, level) = (&mut self.walkers[ray], top as usize % LEVELS);
        let (keys, last) = (&mut self.keys[level][ray].0, last_key(walker.limit));
        let (nearest, rest, any) = take_nearest(simd, i32x8::load_array_ref(simd, keys), last);
        rest.store_array(keys);
        let child = tree.nodes[self.parents[level][ray] as usize].children[nearest as usize % WIDTH];
        walker.next = select_unpredictable((nearest <= last) | (top == 0), child, 0);
        walker.top = top.wrapping_sub(u32::from(!any));
        walker.next
    }
}
