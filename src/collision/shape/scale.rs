//! Scaling a shape as Unity scales its colliders.

use super::Shape;
use crate::geometry::max;
use crate::{Error, Result};
use glam::Vec3;

impl Shape {
    /// The shape under a scale, which may be uneven or negative. Round parts stay round, and take the greatest factor
    /// that applies to them. A compound cannot be scaled: scale its parts.
    pub fn scaled(&self, scale: Vec3) -> Result<Self> {
        let greatest = |factors: Vec3| max(max(factors.x.abs(), factors.y.abs()), factors.z.abs());
        Ok(match *self {
            Self::Sphere { center, radius } => {
                Self::Sphere { center: center * scale, radius: radius * greatest(scale) }
            }
            Self::Capsule { a, b, radius } => {
                let axis = (b - a).normalize_or(Vec3::Y);
                let (across, height) =
                    (scale * (1.0 - axis * axis), (a.distance(b) + 2.0 * radius) * (axis * scale).length());
                Self::capsule_unchecked(
                    (a + b) * 0.5 * scale,
                    (axis * scale).normalize_or(axis),
                    radius * greatest(across),
                    height,
                )
            }
            Self::Box { center, half_extents, radius } => Self::Box {
                center: center * scale,
                half_extents: half_extents * scale.abs(),
                radius: radius * greatest(scale),
            },
            Self::Triangle { a, b, c } if scale.element_product() < 0.0 => {
                Self::Triangle { a: a * scale, b: c * scale, c: b * scale }
            }
            Self::Triangle { a, b, c } => Self::Triangle { a: a * scale, b: b * scale, c: c * scale },
            Self::Plane { normal, distance } => Self::Plane { normal: normal / scale, distance },
            Self::Mesh { ref mesh, scale: own } => Self::Mesh { mesh: mesh.clone(), scale: own * scale },
            Self::Compound(_) => return Err(Error::invalid("shape", "is a compound: scale its parts")),
        })
    }
}
