//! The signed distance between two convex pieces: their separation, or their penetration depth.

use super::gjk::{Simplex, TOUCHING};
use super::{Convex, Core, Separation, epa};
use crate::geometry::closest::{between_segments, in_box, on_segment, on_triangle};
use crate::geometry::{max, min};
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

    /// Whether one of the other piece's planes shows that this one keeps more than a gap from it all through a motion.
    /// That is far cheaper than finding the gap. False means nothing.
    #[inline]
    pub fn stays_clear(&self, other: &Convex, motion: DVec3, gap: f64) -> bool {
        if matches!(self.core, Core::Plane(..)) {
            return false;
        }
        let margin = (self.radius + other.radius + gap) * (1.0 + 1e-6) + 1e-6 * (1.0 + motion.abs().element_sum());
        let is_beyond = |normal: DVec3, point: DVec3, offset: f64| {
            let height = (self.core.support(-normal) - point).dot(normal) + min(motion.dot(normal), 0.0) - offset;
            height > 0.0 && height * height > margin * margin * normal.length_squared()
        };
        let middle = self.core.middle();
        match other.core {
            Core::Triangle([a, b, c]) => {
                let front = (b - a).cross(c - a);
                // A sliver's normal is mostly rounding.
                front.length_squared() > 1e-12 * a.distance_squared(b) * a.distance_squared(c)
                    && (is_beyond(front * 1f64.copysign((middle - a).dot(front)), a, 0.0)
                        || [(a, b), (b, c), (c, a)].into_iter().any(|(from, to)| {
                            let outward = (to - from).cross(front);
                            (middle - from).dot(outward) > 0.0 && is_beyond(outward, from, 0.0)
                        }))
            }
            Core::Box(ref frame, half_extents) => {
                let local = frame.along_axes(middle - frame.origin);
                (0..3).any(|axis| {
                    let outward = frame.axes.col(axis) * 1f64.copysign(local[axis]);
                    local[axis].abs() > half_extents[axis] && is_beyond(outward, frame.origin, half_extents[axis])
                })
            }
            _ => false,
        }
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
        (&Core::Segment(ends), Core::Triangle(_) | Core::Box(..)) => from_end(ends, second),
        (Core::Box(frame, _), &Core::Triangle(corners)) => over_face(first, frame.origin, corners),
        _ => None,
    }
}

/// The gap from a segment, if one of its ends is nearest, as a capsule's foot is to the ground.
#[inline]
fn from_end([a, b]: [DVec3; 2], core: &Core) -> Option<Separation> {
    let toward = match *core {
        Core::Triangle([p, q, r]) => {
            let front = (q - p).cross(r - p);
            front * (p - a).dot(front)
        }
        _ => core.middle() - a,
    };
    let (near, far) = if (b - a).dot(toward) > 0.0 { (b, a) } else { (a, b) };
    from_point(near, core).filter(|gap| gap.distance > 0.0 && (far - near).dot(gap.normal) < -1e-9)
}

/// The gap to a triangle, if the core's lowest corner is over its face.
#[inline]
fn over_face(core: &Core, middle: DVec3, [a, b, c]: [DVec3; 3]) -> Option<Separation> {
    let front = (b - a).cross(c - a);
    let down = front * 1f64.copysign((a - middle).dot(front));
    let corner = core.support(down);
    let is_over =
        [(a, b), (b, c), (c, a)].into_iter().all(|(from, to)| (to - from).cross(corner - from).dot(front) > 0.0);
    let height = (a - corner).dot(down);
    (is_over && height > 0.0)
        .then(|| Separation::between(corner, down * (height / down.length_squared()), corner.distance_squared(a)))?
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
