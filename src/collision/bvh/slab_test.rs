//! The slab test of a ray, or of a box moving along one, against a node's eight boxes. It is widened so that rounding
//! never culls a hit (Ize, "Robust BVH ray traversal", 2013).

use super::Node;
use crate::geometry::min;
use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};
use glam::Vec3;

/// The key of a child that is not worth a visit.
pub(super) const MISSED: i32 = i32::MAX;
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

    #[inline(always)]
    pub(super) fn keys<S: Simd>(&self, simd: S, node: &Node, limit: f32) -> (i32x8<S>, bool) {
        let rows: &[[f32; 8]; 8] = bytemuck::must_cast_ref(node);
        let (mut enter, mut leave) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, limit));
        for axis in 0..3 {
            let near = f32x8::load_array_ref(simd, &rows[usize::from(self.near_row[axis] & 7)]);
            let far = f32x8::load_array_ref(simd, &rows[usize::from(self.far_row[axis] & 7)]);
            enter = enter.max((near - self.near_origin[axis]) * self.near_scale[axis]);
            leave = leave.min((far - self.far_origin[axis]) * self.far_scale[axis]);
        }
        keys(simd, node, enter, leave, self.layers)
    }
}

/// For each child on one of the layers whose distance is within `limit`, that distance's bits with the child's lane
/// in place of the lowest three, so that one minimum finds the nearest. Also says whether there are any.
#[inline(always)]
pub(super) fn keys<S: Simd>(
    simd: S,
    node: &Node,
    distances: f32x8<S>,
    limit: f32x8<S>,
    layers: u32,
) -> (i32x8<S>, bool) {
    let met = distances.simd_le(limit) & (u32x8::load_array_ref(simd, &node.layers) & layers).simd_ne(0);
    let keys = (distances.bitcast::<i32x8<S>>() & (MISSED - 7)) | i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
    (met.select(keys, i32x8::splat(simd, MISSED)), met.any_true())
}

/// The greatest key within the limit. It is negative for a negative limit.
#[inline(always)]
pub(super) fn last_key(limit: f32) -> i32 {
    limit.to_bits() as i32 | 7
}

/// Takes out the lowest key. Returns it, the others that are at most `last`, and whether there are any.
#[inline(always)]
pub(super) fn take_nearest<S: Simd>(simd: S, keys: i32x8<S>, last: i32) -> (i32, i32x8<S>, bool) {
    let nearest = keys.reduce_min();
    let kept = keys.simd_gt(nearest) & keys.simd_le(last);
    (nearest, kept.select(keys, i32x8::splat(simd, MISSED)), kept.any_true())
}
