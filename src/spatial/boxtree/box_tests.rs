//! Tests of boxes against query shapes. Each test is monotonic under rounding: a box that passes has every box
//! round it pass too, so pruning by cells never loses an item.

use crate::geometry::{Aabb, max, min};
use glam::Vec3;

impl Aabb {
    pub(super) const EVERYWHERE: Self = Self { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY };

    #[inline]
    pub(super) fn cube(center: Vec3, reach: f32) -> Self {
        Self { min: center - reach, max: center + reach }
    }

    #[inline]
    pub(super) fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).bitmask() == 0b111
    }

    #[inline]
    pub(super) fn touches_branchless(&self, other: &Self) -> bool {
        // Written as a maximum, because compilers turn comparisons into branches, and these cannot be predicted.
        let gap = |axis: usize| max(self.min[axis] - other.max[axis], other.min[axis] - self.max[axis]);
        max(max(gap(0), gap(1)), gap(2)) <= 0.0
    }

    #[inline]
    pub(super) fn distance_squared(&self, point: Vec3) -> f32 {
        (point.min(self.max).max(self.min) - point).length_squared()
    }

    /// Where a ray with a unit direction enters the box: 0 if it starts inside.
    #[inline]
    pub(super) fn entry(&self, origin: Vec3, direction: Vec3, max_distance: f32) -> Option<f32> {
        let (mut enter, mut exit) = (0.0, max_distance);
        for axis in 0..3 {
            let (low, high, step) = (self.min[axis] - origin[axis], self.max[axis] - origin[axis], direction[axis]);
            if step == 0.0 {
                if low > 0.0 || high < 0.0 {
                    return None;
                }
                continue;
            }
            let (near, far) = if step > 0.0 { (low / step, high / step) } else { (high / step, low / step) };
            enter = max(near, enter);
            exit = min(far, exit);
        }
        (enter <= exit).then_some(enter)
    }

    /// Whether some of the box lies where `normal · p + offset` is not negative.
    #[inline]
    pub(super) fn reaches(&self, normal: Vec3, offset: f32) -> bool {
        normal.dot(Vec3::select(normal.cmplt(Vec3::ZERO), self.min, self.max)) + offset >= 0.0
    }
}
