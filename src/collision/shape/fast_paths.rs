//! Fast paths for the commonest shapes in the world's hottest loops. None changes an answer.

use super::{Body, Shape};
use crate::geometry::Aabb;
use crate::geometry::closest::{in_box, on_segment};
use glam::{DVec3, Vec3};

impl Body {
    /// Whether it touches a ball, unless that is too close to call or its shape has no short cut.
    #[inline(always)]
    pub(in crate::collision) fn quick_touches_sphere(&self, ball: DVec3, ball_radius: f64) -> Option<bool> {
        let offset = ball - self.placement.position.as_dvec3();
        let local = || {
            let rotation = self.placement.rotation.as_dquat();
            let twist = offset.cross(rotation.xyz());
            offset + (twist * rotation.w + twist.cross(rotation.xyz())) * (2.0 / rotation.length_squared())
        };
        let (squared, radius) = match self.shape {
            Shape::Sphere { center: Vec3::ZERO, radius } => (offset.length_squared(), radius),
            Shape::Capsule { a, b, radius } => {
                let point = local();
                (point.distance_squared(on_segment(point, [a.into(), b.into()])), radius)
            }
            Shape::Box { center, half_extents, radius } => {
                let point = local() - center.as_dvec3();
                (point.distance_squared(in_box(point, half_extents.into())), radius)
            }
            _ => return None,
        };
        let reach = ball_radius + f64::from(radius);
        let excess = squared - reach * reach;
        (excess.abs() > 1e-6 * (reach * reach + offset.length_squared()) + 1e-9).then_some(excess < 0.0)
    }

    /// [`Body::bounds`], or a hair more, in f32 for shapes that are centred on their position.
    #[inline(always)]
    pub(in crate::collision) fn quick_bounds(&self) -> Aabb {
        let [x, y, z, w] = self.placement.rotation.to_array();
        let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
        let axes = || {
            [
                Vec3::new(0.5 * (ww + xx - yy - zz), x * y + w * z, x * z - w * y),
                Vec3::new(x * y - w * z, 0.5 * (ww - xx + yy - zz), y * z + w * x),
                Vec3::new(x * z + w * y, y * z - w * x, 0.5 * (ww - xx - yy + zz)),
            ]
        };
        let (reach, radius) = match self.shape {
            Shape::Sphere { center: Vec3::ZERO, radius } => {
                return Aabb::around(self.placement.position, Vec3::splat(radius));
            }
            Shape::Box { center: Vec3::ZERO, half_extents: half, radius } => {
                let [along_x, along_y, along_z] = axes();
                (along_x.abs() * half.x + along_y.abs() * half.y + along_z.abs() * half.z, radius)
            }
            Shape::Capsule { a, b, radius } if a == -b => {
                let [along_x, along_y, along_z] = axes();
                ((along_x * a.x + along_y * a.y + along_z * a.z).abs(), radius)
            }
            _ => return self.bounds_unchecked(),
        };
        let reach = reach * (2.0 / (xx + yy + zz + ww));
        Aabb::around(self.placement.position, reach + (radius + 1e-6 * reach.element_sum()))
    }
}
