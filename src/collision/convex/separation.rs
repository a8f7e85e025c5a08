//! The signed distance between two convex pieces: their separation, or their penetration depth.

use super::gjk::{Simplex, TOUCHING};
use super::{Convex, Core, Separation, epa};
use crate::geometry::closest::{between_segments, in_box, on_segment, on_triangle};
use crate::geometry::max;
use glam::DVec3;

impl Separation {
    #[inline]
    pub fn on_second(&self) -> DVec3 {
        self.on_first + self.normal * self.distance
    }

    #[inline]
    fn flipped(self) -> Self {
        Self { distance: self.distance, normal: -self.normal, on_first: self.on_second() }
    }

    /// Fails where the points are too close to give a direction.
    #[inline]
    fn between(on_first: DVec3, offset: DVec3, size_squared: f64) -> Option<Self> {
        let squared = offset.length_squared();
        let distance = squared.sqrt();
        (squared > TOUCHING * TOUCHING * size_squared).then(|| Self {
            distance,
            normal: offset * (1.0 / distance),
            on_first,
        })
    }
}

impl Convex<'_> {
    #[inline]
    pub fn gap(&self, other: &Convex) -> Separation {
        let cores = closed_form(&self.core, &other.core).unwrap_or_else(|| general(&self.core, &other.core));
        let on_first = cores.on_first + cores.normal * self.radius;
        Separation { distance: minus_radii(cores.distance, self.radius + other.radius), normal: cores.normal, on_first }
    }

    /// Whether [`Convex::gap`] is at most 0, without finding the depth.
    #[inline]
    pub fn touches(&self, other: &Convex) -> bool {
        let radii = self.radius + other.radius;
        let distance = closed_form(&self.core, &other.core).map(|gap| gap.distance).unwrap_or_else(|| {
            let simplex = Simplex::search(&self.core, &other.core, radii);
            if simplex.touches() { 0.0 } else { simplex.closest.difference.length() }
        });
        minus_radii(distance, radii) <= 0.0
    }
}

/// Rounding must not part shapes that touch exactly.
#[inline]
fn minus_radii(distance: f64, radii: f64) -> f64 {
    if (distance - radii).abs() <= TOUCHING * radii { 0.0 } else { distance - radii }
}

fn general(first: &Core, second: &Core) -> Separation {
    let simplex = Simplex::search(first, second, f64::INFINITY);
    let apart =
        Separation::between(simplex.closest.on_first, -simplex.closest.difference, 0.0).filter(|_| !simplex.touches());
    apart.unwrap_or_else(|| epa::penetration(first, second, simplex))
}

#[inline]
fn closed_form(first: &Core, second: &Core) -> Option<Separation> {
    match (first, second) {
        (&Core::Plane(normal, distance), _) => Some(from_plane(normal, distance, second)),
        (_, &Core::Plane(normal, distance)) => Some(from_plane(normal, distance, first).flipped()),
        (&Core::Point(point), _) => from_point(point, second),
        (_, &Core::Point(point)) => from_point(point, first).map(Separation::flipped),
        (&Core::Segment(first), &Core::Segment(second)) => {
            let [from, to] = between_segments(first, second);
            Separation::between(
                from,
                to - from,
                first[0].length_squared() + first[1].length_squared() + second[0].length_squared(),
            )
        }
        _ => None,
    }
}

fn from_point(point: DVec3, core: &Core) -> Option<Separation> {
    let (closest, corner) = match *core {
        Core::Point(other) => (other, other),
        Core::Segment(ends) => (on_segment(point, ends), ends[0]),
        Core::Triangle(corners) => (on_triangle(point, corners), corners[0]),
        Core::Box(ref frame, half_extents) => {
            let local = frame.along_axes(point - frame.origin);
            let outside =
                Separation::between(point, frame.axes * (in_box(local, half_extents) - local), local.length_squared());
            return outside.or_else(|| {
                let depths = half_extents - local.abs();
                let axis = depths.min_position();
                let normal = frame.axes.col(axis) * -1f64.copysign(local[axis]);
                Some(Separation { distance: -max(depths[axis], 0.0), normal, on_first: point })
            });
        }
        Core::Hull(..) | Core::Plane(..) => return None,
    };
    // Rounding grows with the distance from the world's origin, but far more slowly than `TOUCHING` would allow.
    Separation::between(point, closest - point, point.distance_squared(corner) + 1e-6 * point.length_squared()).or_else(
        || {
            // A point on a triangle leaves by the front, so that neighbouring triangles agree on the way out.
            let Core::Triangle([a, b, c]) = *core else { return None };
            Some(Separation { distance: 0.0, normal: (c - a).cross(b - a).try_normalize()?, on_first: point })
        },
    )
}

fn from_plane(normal: DVec3, distance: f64, other: &Core) -> Separation {
    let deepest = other.support(-normal);
    let height = match *other {
        // Half-spaces overlap without end unless they face each other.
        Core::Plane(facing, _) if (normal + facing).length_squared() > 1e-14 => 0.0,
        _ => minus_radii(normal.dot(deepest) + distance + distance.abs(), distance.abs()),
    };
    Separation { distance: height, normal, on_first: deepest - normal * height }
}
