//! Depth-first BVH traversal for one query, nearest child first. A stack entry holds all of a node's unvisited
//! children, so there is one entry per level.

use super::slab_test::{self, SlabRay, last_key, take_nearest};
use super::{Bvh, LEAF, MAX_DEPTH, Node, ROOT, WIDTH};
use crate::batch::simd::dispatch;
use crate::geometry::{Aabb, set_bits};
use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};
use std::mem::MaybeUninit;

/// The limit that ends a traversal.
pub const STOP: f32 = -1.0;

/// A stack that is not cleared first, which would cost a short query a fifth of its time.
struct Stack<T> {
    items: [MaybeUninit<T>; MAX_DEPTH + 1],
    len: usize,
}

impl<T: Copy> Stack<T> {
    #[inline(always)]
    fn new() -> Self {
        Self { items: [const { MaybeUninit::uninit() }; MAX_DEPTH + 1], len: 0 }
    }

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
}

impl Bvh {
    /// Visits the leaves that the ray meets within the limit, nearest first. Each visit returns the new limit.
    pub fn cast(&self, ray: &SlabRay, limit: f32, visit: &mut dyn FnMut(u32) -> f32) {
        dispatch!(simd => self.cast_with(simd, ray, limit, &mut *visit));
    }

    /// [`Bvh::cast`] for a visitor that is itself a SIMD kernel.
    #[inline(always)]
    pub fn cast_with<S: Simd>(&self, simd: S, ray: &SlabRay, limit: f32, visit: impl FnMut(u32) -> f32) {
        self.traverse(
            simd,
            limit,
            #[inline(always)]
            |node, limit| ray.keys(simd, node, limit),
            visit,
        );
    }

    /// Like [`Bvh::cast`], in order of distance from a box.
    pub fn near(&self, bounds: &Aabb, layers: u32, limit: f32, visit: &mut dyn FnMut(u32) -> f32) {
        dispatch!(simd => self.traverse(simd, limit, #[inline(always)] |node, limit| {
            let mut squares = f32x8::splat(simd, 0.0);
            for axis in 0..3 {
                let before = f32x8::load_array_ref(simd, &node.bounds[axis]) - bounds.max[axis];
                let after = -f32x8::load_array_ref(simd, &node.bounds[axis + 3]) + bounds.min[axis];
                let gap = before.max(after).max(0.0);
                squares += gap * gap;
            }
            slab_test::keys(simd, node, squares.sqrt() * 0.999_999, f32x8::splat(simd, limit), layers)
        }, &mut *visit));
    }

    #[inline(always)]
    fn traverse<S: Simd>(
        &self,
        simd: S,
        mut limit: f32,
        test: impl Fn(&Node, f32) -> (i32x8<S>, bool),
        mut visit: impl FnMut(u32) -> f32,
    ) {
        if self.is_empty() {
            return;
        }
        let (mut stack, mut next) = (Stack::new(), ROOT);
        loop {
            let mut level = None;
            if next < LEAF {
                let node = &self.nodes[next as usize];
                let (keys, any) = test(node, limit);
                level = any.then_some((keys, node));
            } else {
                limit = visit(next - LEAF);
            }
            next = loop {
                let Some((keys, node)) = level.take().or_else(
                    #[inline(always)]
                    || stack.pop(),
                ) else {
                    return;
                };
                let (nearest, rest, any) = take_nearest(simd, keys, last_key(limit));
                stack.push_if(any, (rest, node));
                if nearest <= last_key(limit) {
                    break node.children[nearest as usize % WIDTH];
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
        let (mut stack, mut node) = (Stack::new(), &self.nodes[ROOT as usize]);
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
