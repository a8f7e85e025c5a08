//! Ray intersection, a file for each primitive. Solids are tested in f64, in their own space.

pub mod capsule;
pub mod cuboid;
pub mod sphere;
pub mod triangle;

use super::{CastOptions, Hit, Ray};
use crate::geometry::narrow;
use glam::DVec3;

/// How a ray meets a solid.
#[derive(Clone, Copy)]
pub enum Entry {
    Never,
    StartsInside,
    /// The distance, and the outward normal.
    At(f64, DVec3),
}

impl Entry {
    #[inline(always)]
    pub fn to_hit(self, ray: &Ray, options: &CastOptions) -> Option<Hit> {
        match self {
            Self::At(distance, normal) if distance as f32 <= ray.max_distance && distance < f64::from(f32::MAX) => {
                let point = narrow(ray.origin.as_dvec3() + ray.direction.as_dvec3() * distance);
                Some(Hit { distance: distance as f32 + 0.0, point, normal: narrow(normal), ..Hit::FOUND })
            }
            Self::StartsInside if !options.skip_started_inside => {
                Some(Hit { point: ray.origin, normal: -ray.direction + 0.0, flags: Hit::STARTED_INSIDE, ..Hit::FOUND })
            }
            _ => None,
        }
    }
}
