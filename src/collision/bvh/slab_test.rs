//! The slab test of a ray, or of a box moving along one, against a node's eight boxes. It is widened so that rounding
//! never culls a hit (Ize, "Robust BVH ray traversal", 2013).

use super::Node;
use crate::geometry::min;
use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::Vec3;

const SLACK: f32 = 16.0 * f32::EPSILON;
/// Stands for 1 / 0. It is finite, so that no product is NaN.
const MAX_INVERSE: f32 = 1e37;

#[derive(Clone, Copy, Default)]
pub struct SlabRay {
    near_origin: [f32; 3],
    far_origin: [f32; 3],
    near_scale: [f32; 3],
    far_scale: [f32; 3],
    /// Which rows of a node's bounds the ray meets first, and last.
    near_row: [u8; 3],
    far_row: [u8; 3],
    layers: u32,
}

impl SlabRay {
    /// Distances are in lengths of `direction`.
    #[inline(always)]
    pub fn new(origin: Vec3, direction: Vec3, half_extents: Vec3, layers: u32) -> Self {
        let mut ray = Self { layers, ..Self::default() };
        for axis in 0..3 {
            let scale = min(1.0 / direction[axis].abs(), MAX_INVERSE).copysign(direction[axis]);
            let (lead, backward) = (half_extents[axis].copysign(scale), 3 * u8::from(scale.is_sign_negative()));
            (ray.near_origin[axis], ray.far_origin[axis]) = (origin[axis] + lead, origin[axis] - lead);
            (ray.near_scale[axis], ray.far_scale[axis]) = (scale * (1.0 - SLACK), scale * (1.0 + SLACK));
            (ray.near_row[axis], ray.far_row[axis]) = (axis as u8 + backward, axis as u8 + 3 - backward);
        }
        ray
    }

    /// The distance at which it enters each child, and a bit for each that it meets within the limit.
    #[inline(always)]
    pub(super) fn enter<S: Simd>(&self, simd: S, node: &Node, limit: f32) -> (f32x8<S>, u32) {
        let rows: &[[f32; 8]; 8] = bytemuck::must_cast_ref(node);
        let (mut enter, mut leave) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, limit));
        for axis in 0..3 {
            let near = f32x8::load_array_ref(simd, &rows[usize::from(self.near_row[axis] & 7)]);
            let far = f32x8::load_array_ref(simd, &rows[usize::from(self.far_row[axis] & 7)]);
            enter = enter.max((near - self.near_origin[axis]) * self.near_scale[axis]);
            leave = leave.min((far - self.far_origin[axis]) * self.far_scale[axis]);
        }
        (enter, within(simd, node, enter, leave, self.layers))
    }
}

/// A bit for each child on one of the layers whose distance is within its limit.
#[inline(always)]
pub(super) fn within<S: Simd>(simd: S, node: &Node, distances: f32x8<S>, limits: f32x8<S>, layers: u32) -> u32 {
    let is_on_layer = (u32x8::load_array_ref(simd, &node.layers) & layers).simd_ne(0);
    (distances.simd_le(limits) & is_on_layer).to_bitmask() as u32
}
