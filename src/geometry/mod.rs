//! The small pieces that the domains share. It knows none of them, and they export its public types.

mod aabb;
mod bits;
pub mod closest;
mod ground_plane;
mod range;
pub mod union_find;

pub use aabb::Aabb;
pub use bits::{SET_BITS, set_bits};
pub use ground_plane::*;
pub use range::*;

use glam::{DVec3, Vec3};

/// Compare and select: `b` on a tie or a NaN. Unlike `f32::min`, it picks the same zero on every machine.
#[inline(always)]
pub fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// Like [`min`].
#[inline(always)]
pub fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// NaN gives `low`.
#[inline(always)]
pub fn clamp<T: PartialOrd>(value: T, low: T, high: T) -> T {
    min(max(value, low), high)
}

/// Clamps to the range from 0 to 1.
#[inline(always)]
pub fn saturate(value: f32) -> f32 {
    clamp(value, 0.0, 1.0)
}

/// A result as f32, with no negative zero.
#[inline]
pub fn narrow(vector: DVec3) -> Vec3 {
    vector.as_vec3() + 0.0
}

/// For hash tables of corners. Both zeros hash alike, since they are equal.
#[inline(always)]
pub fn hash_point(point: Vec3) -> u32 {
    let [x, y, z] = (point + 0.0).to_array().map(|at| u64::from(at.to_bits()));
    let mixed = (x << 32 | z).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ y;
    ((mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}
