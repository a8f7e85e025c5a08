//! Depth-first BVH traversal for one query, nearest child first. Most nodes have one child to visit or none, and each
//! count takes its own branch, so that the processor runs ahead to the next node while it still waits for this one.

use super::slab_test::{self, SlabRay};
use super::{Bvh, LEAF, MAX_DEPTH, Node, ROOT, WIDTH};
use crate::batch::memory::prefetch_line;
use crate::batch::simd::dispatch;
use crate::geometry::{Aabb, set_bits};
use fearless_simd::{f32x8, prelude::*, u32x8};
use std::hint::select_unpredictable;
use std::mem::MaybeUninit;

/// The limit that ends a traversal.
pub const STOP: f32 = -1.0;

/// Where visits will find what they read, so that it can be fetched ahead. It is only a hint.
#[derive(Clone, Copy)]
pub struct LeafData {
    start: *const i8,
    stride: usize,
    /// A quarter of what a visit reads.
    quarter: usize,
}

impl LeafData {
    /// A visit reads `size` bytes, at `stride` times its leaf's number into the items.
    #[inline(always)]
    pub fn new<T>(items: &[T], stride: usize, size: usize) -> Self {
        Self { start: items.as_ptr().cast(), stride, quarter: size / 4 }
    }
}

/// A stack that is not cleared first, which would cost a short query a fifth of its time.
struct Stack<'a, T> {
    /// Apart from the length, which can then stay in a register.
    items: &'a mut [MaybeUninit<T>],
    len: usize,
}

impl<T: Copy> Stack<'_, T> {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, item: T) {
        self.items[self.len].write(item);
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        // SAFETY: `len` grows only past an item that has been written.
        Some(unsafe { self.items[self.len].assume_init() })
    }

    #[inline(always)]
    fn since(&mut self, first: usize) -> impl Iterator<Item = &mut T> {
        // SAFETY: as in `pop`.
        self.items[first..self.len].iter_mut().map(|item| unsafe { item.assume_init_mut() })
    }
}

impl Bvh {
    /// Visits the leaves that the ray meets within the limit, nearest first. Each visit returns the new limit.
    pub fn cast(&self, ray: &SlabRay, limit: f32, data: Option<LeafData>, visit: &mut dyn FnMut(u32) -> f32) {
        dispatch!(simd => self.cast_with(simd, *ray, limit, data, &mut *visit));
    }

    /// [`Bvh::cast`] for a visitor that is itself a SIMD kernel.
    #[inline(always)]
    pub fn cast_with<S: Simd>(
        &self,
        simd: S,
        ray: SlabRay,
        limit: f32,
        data: Option<LeafData>,
        visit: impl FnMut(u32) -> f32,
    ) {
        self.traverse(
            limit,
            data,
            #[inline(always)]
            |node, limit| ray.enter(simd, node, limit),
            visit,
        );
    }

    /// Like [`Bvh::cast`], in order of distance from a box.
    pub fn near(&self, bounds: &Aabb, layers: u32, limit: f32, visit: &mut dyn FnMut(u32) -> f32) {
        dispatch!(simd => self.traverse(limit, None, #[inline(always)] |node, limit| {
            let mut squares = f32x8::splat(simd, 0.0);
            for axis in 0..3 {
                let before = f32x8::load_array_ref(simd, &node.bounds[axis]) - bounds.max[axis];
                let after = -f32x8::load_array_ref(simd, &node.bounds[axis + 3]) + bounds.min[axis];
                let gap = before.max(after).max(0.0);
                squares += gap * gap;
            }
            let distances = squares.sqrt() * 0.999_999;
            (distances, slab_test::within(simd, node, distances, f32x8::splat(simd, limit), layers))
        }, &mut *visit));
    }

    #[inline(always)]
    fn traverse<S: Simd>(
        &self,
        mut limit: f32,
        data: Option<LeafData>,
        test: impl Fn(&Node, f32) -> (f32x8<S>, u32),
        mut visit: impl FnMut(u32) -> f32,
    ) {
        if self.is_empty() {
            return;
        }
        let (nodes, mut next) = (&self.nodes[..], ROOT);
        let of_nodes = LeafData::new(nodes, size_of::<Node>(), size_of::<Node>());
        let of_leaves = data.unwrap_or(LeafData::new(nodes, 0, 0));
        // Each waiting child has its distance above it, so that they order as integers.
        let mut stack = Stack { items: &mut [MaybeUninit::<i64>::uninit(); (MAX_DEPTH + 1) * (WIDTH - 1)], len: 0 };
        loop {
            if next >= LEAF {
                limit = visit(next - LEAF);
            } else {
                let node = &nodes[next as usize];
                let (distances, met) = test(node, limit);
                if met != 0 {
                    let (lane, others) = (met.trailing_zeros() as usize % WIDTH, met & (met - 1));
                    next = node.children[lane];
                    if others != 0 {
                        let (distances, first) = (distances.to_array(), stack.len);
                        let key =
                            |lane: usize| i64::from(distances[lane].to_bits()) << 32 | i64::from(node.children[lane]);
                        let mut nearest = key(lane);
                        for lane in set_bits(others as u8) {
                            let mut other = key(lane);
                            (nearest, other) = (nearest.min(other), nearest.max(other));
                            let LeafData { start, stride, quarter } =
                                select_unpredictable(other as u32 >= LEAF, of_leaves, of_nodes);
                            let start = start.wrapping_add(((other as u32 & !LEAF) as usize).wrapping_mul(stride));
                            (0..4).for_each(|part| prefetch_line(start.wrapping_add(part * quarter)));
                            for waiting in stack.since(first) {
                                (other, *waiting) = (other.min(*waiting), other.max(*waiting));
                            }
                            stack.push_if(true, other);
                        }
                        next = nearest as u32;
                    }
                    continue;
                }
            }
            next = loop {
                let Some(key) = stack.pop() else { return };
                if f32::from_bits((key >> 32) as u32) <= limit {
                    break key as u32;
                }
            };
        }
    }

    /// Visits the leaves that touch a box, until a visit returns false.
    pub fn touching(&self, bounds: &Aabb, layers: u32, visit: &mut dyn FnMut(u32) -> bool) {
        if !self.is_empty() {
            dispatch!(simd => self.touching_with(simd, bounds, layers, visit));
        }
    }

    #[inline(always)]
    fn touching_with<S: Simd>(&self, simd: S, bounds: &Aabb, layers: u32, visit: &mut dyn FnMut(u32) -> bool) {
        let mut stack = Stack { items: &mut [MaybeUninit::uninit(); MAX_DEPTH + 1], len: 0 };
        let mut node = &self.nodes[ROOT as usize];
        loop {
            let leaves = u32x8::load_array_ref(simd, &node.children).simd_ge(LEAF).to_bitmask() as u32;
            let met = node.touching(simd, bounds, layers);
            if !set_bits(met & leaves).all(|lane| visit(node.children[lane % WIDTH] - LEAF)) {
                return;
            }
            stack.push_if(met & !leaves != 0, (met & !leaves, node));
            let Some((lanes, parent)) = stack.pop() else { return };
            stack.push_if(lanes & (lanes - 1) != 0, (lanes & (lanes - 1), parent));
            node = &self.nodes[parent.children[lanes.trailing_zeros() as usize % WIDTH] as usize];
        }
    }
}
