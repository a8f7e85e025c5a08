//! Axis-aligned bounding boxes (AABBs).

use super::{max, min};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// An axis-aligned box, its faces included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Aabb {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Aabb {
    /// Holds nothing, and leaves a box that it is merged with unchanged.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// The box between two corners.
    #[inline]
    pub const fn new(min: Vec3, max: Vec3) -> Self {
        Self { min, max }
    }

    /// The box that reaches `half_extents` from `center`.
    #[inline]
    pub fn around(center: Vec3, half_extents: Vec3) -> Self {
        Self { min: center - half_extents, max: center + half_extents }
    }

    /// The smallest box that holds the points.
    #[inline]
    pub fn from_points(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.merge(&Self::new(point, point)))
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn merge(&self, other: &Self) -> Self {
        let each =
            |pick: fn(f32, f32) -> f32, a: Vec3, b: Vec3| Vec3::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z));
        Self { min: each(min, self.min, other.min), max: each(max, self.max, other.max) }
    }

    /// The box that reaches a margin farther on every side.
    #[inline]
    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the boxes overlap or touch.
    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// False for a box with a NaN, or one that is inside out.
    #[inline]
    pub fn is_valid(&self) -> bool {
        (self.min.x <= self.max.x) & (self.min.y <= self.max.y) & (self.min.z <= self.max.z)
    }

    /// The middle of the box.
    #[inline]
    pub fn center(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// Half the size along each axis.
    #[inline]
    pub fn half_extents(&self) -> Vec3 {
        (self.max - self.min) * 0.5
    }

    /// Half the surface area, which is proportional to the chance that a ray meets the box.
    #[inline]
    pub(crate) fn area(&self) -> f32 {
        let size = self.max - self.min;
        size.x * size.y + size.y * size.z + size.z * size.x
    }

    /// Strictly larger, by more than any test's rounding, so that a tree never culls what its leaf would accept.
    #[inline]
    pub(crate) fn padded(&self) -> Self {
        let (low, high) = (-self.min, self.max);
        let reach = max(max(max(low.x, high.x), max(low.y, high.y)), max(low.z, high.z));
        self.grown(reach * (8.0 * f32::EPSILON) + 1e-18)
    }
}
