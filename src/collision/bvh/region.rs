//! The volume that a query can reach, for culling: all within a distance of a box, or all that a swept box meets.

use super::{Bvh, SlabRay};
use crate::collision::Ray;
use crate::geometry::{Aabb, max, min};
use glam::Vec3;

#[derive(Clone, Copy)]
pub struct Region {
    pub bounds: Aabb,
    /// With one, a limit is how far the box goes, in lengths of it. Without, a limit is a distance from the box.
    pub direction: Option<Vec3>,
    pub layers: u32,
}

impl Region {
    #[inline]
    pub fn new(bounds: Aabb, direction: Option<Vec3>, layers: u32) -> Self {
        Self { bounds: bounds.padded(), direction, layers }
    }

    /// On every layer.
    pub fn along(ray: &Ray) -> Self {
        Self::new(Aabb::new(ray.origin, ray.origin), Some(ray.direction), u32::MAX)
    }

    /// A box round all that is within a finite limit.
    #[inline]
    pub fn reach(&self, limit: f32) -> Aabb {
        let (Aabb { min, max }, limit) = (self.bounds, limit * 1.0001);
        let moved = |offset: Vec3| self.bounds.merge(&Aabb::new(min + offset, max + offset));
        self.direction.map_or(self.bounds.grown(limit), |direction| moved(direction * limit))
    }

    /// Whether anything in a box could be within the limit.
    #[inline]
    pub fn admits(&self, other: &Aabb, limit: f32) -> bool {
        let other = other.padded();
        let (low, high) = (other.min - self.bounds.max, other.max - self.bounds.min);
        let limit = limit * 1.0001;
        let Some(direction) = self.direction else {
            let gap = |axis: usize| max(max(low[axis], -high[axis]), 0.0);
            return Vec3::new(gap(0), gap(1), gap(2)).length_squared() <= limit * limit;
        };
        // Along a face, 0 / 0 gives NaN, which these comparisons pass over.
        let (mut entry, mut exit) = (0.0, limit);
        for axis in 0..3 {
            let (near, far) = if direction[axis].is_sign_negative() { (high, low) } else { (low, high) };
            entry = max(near[axis] / direction[axis], entry);
            exit = min(far[axis] / direction[axis] * 1.0001, exit);
        }
        entry <= exit
    }
}

impl Bvh {
    /// Visits the leaves within the limit, nearest first. Each visit returns the new limit, and a negative one stops.
    #[inline]
    pub fn search(&self, region: &Region, limit: f32, visit: &mut dyn FnMut(u32) -> f32) {
        let Region { bounds, direction, layers } = region;
        match direction {
            _ if limit < 0.0 || self.is_empty() => {}
            Some(direction) => self.cast(
                &SlabRay::new(bounds.center(), *direction, bounds.half_extents(), *layers),
                limit,
                None,
                visit,
            ),
            None if limit == 0.0 => self.touching(bounds, *layers, &mut |leaf| visit(leaf) >= 0.0),
            None => self.near(bounds, *layers, limit, visit),
        }
    }
}
