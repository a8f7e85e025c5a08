//! 2D rays that only touch a polygon or a chain: at a corner, or along an edge. Such a ray crosses no triangle, or loses
//! its crossing when its direction is rounded, so corners are tested against it as well.

use super::Mesh;
use crate::collision::bvh::Region;
use crate::collision::{CastOptions, Hit, Ray};
use crate::geometry::Aabb;
use glam::{DVec2, Vec2, Vec3};

/// How far rounding may turn a ray, in radians.
const ROUNDING: f64 = 2.0 * f32::EPSILON as f64;

/// A touch counts apart from a crossing only within this share of its distance.
pub const CLEARLY_BEFORE: f32 = 1.0 - 1e-5;

/// The third corner of the triangle that stands for a chain's edge.
pub fn fin_tip(from: Vec2, to: Vec2) -> Vec3 {
    from.midpoint(to).extend(from.distance(to))
}

pub fn is_fin([a, b, c]: [Vec3; 3]) -> bool {
    a.z == 0.0 && b.z == 0.0 && c == fin_tip(a.truncate(), b.truncate())
}

impl Mesh {
    /// Whether it is a chain or a polygon, and the ray is in its plane.
    #[inline]
    pub(super) fn can_be_grazed(&self, ray: &Ray) -> bool {
        let Aabb { min, max } = self.bounds;
        (ray.direction.z == 0.0 && ray.origin.z == 0.0)
            && (self.is_chain || !self.hull.is_empty() && max.z == -min.z && max.z > (max.x - min.x) + (max.y - min.y))
    }

    /// The first corner that the ray touches, if that is clearly before its first crossing, and otherwise the crossing.
    #[inline(never)]
    pub(super) fn graze(&self, ray: &Ray, options: &CastOptions, crossing: Hit) -> Hit {
        if crossing.is_found() && crossing.distance == 0.0 {
            return crossing;
        }
        let mut limit = if crossing.is_found() { crossing.distance * CLEARLY_BEFORE } else { ray.max_distance };
        let mut best = Hit::MISS;
        self.triangles_in(&Region::along(ray), limit, &mut |corners, triangle| {
            if let Some(hit) = self.graze_triangle(ray, corners)
                && !(options.skip_back_faces && hit.flags != 0)
                && (hit.distance, triangle) < (limit, best.triangle)
            {
                (limit, best) = (hit.distance, Hit { triangle, ..hit });
            }
            limit
        });
        match best.is_found() {
            false => crossing,
            true if options.any_hit => Hit::FOUND,
            true => best,
        }
    }

    /// Where the ray first touches a triangle's corners, without its id.
    pub(super) fn graze_triangle(&self, ray: &Ray, [a, b, c]: [Vec3; 3]) -> Option<Hit> {
        let (origin, direction) = (ray.origin.truncate().as_dvec2(), ray.direction.truncate().as_dvec2());
        let on_line = |corner: Vec3| {
            let offset = corner.truncate().as_dvec2() - origin;
            let along = direction.dot(offset);
            (direction.perp_dot(offset).abs() <= ROUNDING * along.abs()).then(|| along / direction.length_squared())
        };
        let mut first = None::<Hit>;
        let mut offer = |along: f64, u: f64, flags: u32| {
            let distance = along as f32 + 0.0;
            if along >= 0.0 && first.is_none_or(|first| distance < first.distance) {
                let (point, normal) = (ray.origin + ray.direction * distance, -ray.direction.normalize() + 0.0);
                first = Some(Hit { distance, point, normal, u: u as f32, flags, ..Hit::FOUND });
            }
        };
        if !self.is_chain {
            let is_upright = |&(from, to): &(Vec3, Vec3)| from.with_z(-from.z) == to;
            let uprights = [(a, b), (b, c), (c, a)].into_iter().filter(is_upright);
            uprights.filter_map(|(from, _)| on_line(from)).for_each(|along| offer(along, 0.0, 0));
            return first;
        }
        let edge: DVec2 = (b - a).truncate().into();
        let flags = Hit::BACK_FACE * u32::from(direction.perp_dot(edge) > 0.0);
        match (on_line(a), on_line(b)) {
            (Some(from), Some(to)) if from * to < 0.0 => offer(0.0, from / (from - to), 0),
            (Some(from), Some(to)) => [(from, 0.0), (to, 1.0)].into_iter().for_each(|(at, u)| offer(at, u, 0)),
            (Some(from), None) => offer(from, 0.0, flags),
            (None, Some(to)) => offer(to, 1.0, flags),
            (None, None) => {}
        }
        first
    }
}
