//! Collision queries: touching boxes, and rays against meshes.
//!
//! Shapes are closed, so touching counts. Ties go to the lowest id.

mod aabb;
mod bvh;
mod cast;
mod mesh;
mod pairs;
mod ray;

pub use aabb::Aabb;
pub use cast::{CastOptions, Hit, Ray};
pub use mesh::{Heightfield, MAX_TRIANGLES, Mesh};
pub use pairs::{Pair, aabb_pairs};

use glam::Vec3;

/// The greatest size of a coordinate or a length. It keeps every product in the tests finite.
pub const MAX_COORDINATE: f32 = 1e9;

/// Completes an error's sentence where [`is_in_range`] fails.
const OUT_OF_RANGE: &str = "is not finite, or is past 1e9";

#[inline]
fn is_in_range(vector: Vec3) -> bool {
    (vector.x.abs() <= MAX_COORDINATE) & (vector.y.abs() <= MAX_COORDINATE) & (vector.z.abs() <= MAX_COORDINATE)
}

/// Unlike `min`, this picks the same zero everywhere.
#[inline]
pub(crate) fn lesser<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// Unlike `max`, this picks the same zero everywhere.
#[inline]
pub(crate) fn greater<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// The positions of a mask's set bits, lowest first.
#[inline(always)]
fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
