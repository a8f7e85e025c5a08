//! What a query is looking for, and the test of a leaf against it.

use super::layout::{Leaf, halves, lane_bits};
use crate::NO_ID;
use crate::spatial::neighbor::{Rank, last_rank_within};
use crate::spatial::{ALL_LAYERS, Point};
use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::Vec3;
use std::f32::consts::PI;

/// A query for points, with its own range, view cone and layers. A 2D tree ignores z.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Seeker {
    /// Where the search starts.
    pub position: Vec3,
    /// Inclusive, and may be infinite.
    pub range: f32,
    /// The view cone's axis, of any length. Zero sees all round.
    pub forward: Vec3,
    /// The angle from the cone's axis to its edge, in radians.
    pub half_angle: f32,
    /// Finds points that share a bit with this.
    pub layers: u32,
    /// An id to leave out, such as the seeker's own, or [`NO_ID`].
    pub ignore: u32,
}

impl Seeker {
    /// Sees every point from a position.
    pub fn at(position: impl Point) -> Self {
        let position = position.widen();
        Self { position, range: f32::INFINITY, forward: Vec3::ZERO, half_angle: 0.0, layers: ALL_LAYERS, ignore: NO_ID }
    }

    /// `None` if the seeker is invalid.
    #[inline(always)]
    pub(super) fn to_query<P: Point>(self) -> Option<Query> {
        let [position, forward] = [self.position, self.forward].map(|vector| P::narrow(vector).widen());
        let mut cone = None;
        if forward != Vec3::ZERO {
            let axis = forward.as_dvec3().try_normalize().filter(|_| self.half_angle >= 0.0)?.as_vec3();
            cone = (self.half_angle < PI).then(|| (axis, libm::cosf(self.half_angle)));
        }
        let bound = last_rank_within(self.range).filter(|_| position.is_finite())?;
        Some(Query { position, bound, layers: self.layers, ignore: self.ignore, only: NO_ID, cone })
    }
}

#[derive(Clone, Copy)]
pub struct Query {
    pub position: Vec3,
    pub bound: Rank,
    pub layers: u32,
    pub ignore: u32,
    /// The one id to find, or [`NO_ID`] for any.
    pub only: u32,
    /// A unit axis, and the cosine of the half angle.
    pub cone: Option<(Vec3, f32)>,
}

/// Lets a point on the cone's very edge count, in spite of rounding.
const CONE_SLACK: f32 = 4e-7;

impl Query {
    #[inline(always)]
    pub fn is_filtered(&self) -> bool {
        self.layers & self.ignore & self.only != u32::MAX || self.cone.is_some()
    }

    /// The lanes that pass every test but the range.
    #[inline(always)]
    pub fn passing<S: Simd>(&self, simd: S, leaf: &Leaf, distances: [f32x16<S>; 2]) -> u32 {
        let [low, high] = halves::<S, u32x16<S>>(simd, &leaf.ids);
        let mut passing = lane_bits(low.simd_ne(self.ignore), high.simd_ne(self.ignore));
        if self.only != NO_ID {
            passing &= lane_bits(low.simd_eq(self.only), high.simd_eq(self.only));
        }
        if self.layers != ALL_LAYERS {
            let [low, high] = halves::<S, u32x16<S>>(simd, &leaf.layers);
            passing &= lane_bits((low & self.layers).simd_ne(0), (high & self.layers).simd_ne(0));
        }
        if let Some((forward, cosine)) = self.cone {
            let mut ahead = [f32x16::splat(simd, 0.0); 2];
            for axis in 0..3 {
                let [low, high] = halves::<S, f32x16<S>>(simd, &leaf.axes[axis]);
                ahead[0] += (low - self.position[axis]) * forward[axis];
                ahead[1] += (high - self.position[axis]) * forward[axis];
            }
            let least = [distances[0].sqrt() * (cosine - CONE_SLACK), distances[1].sqrt() * (cosine - CONE_SLACK)];
            passing &= lane_bits(ahead[0].simd_ge(least[0]), ahead[1].simd_ge(least[1]));
        }
        passing
    }
}
