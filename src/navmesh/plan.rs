//! Geometry projected onto the ground plane. It is in f64, where a cross product of differences of f32 coordinates is
//! as good as exact, however far from the origin they lie.

use crate::geometry::{Aabb, clamp, max, min};
use glam::{DVec2, Vec3};

#[inline(always)]
pub fn flat(point: Vec3) -> DVec2 {
    DVec2::new(point.x.into(), point.z.into())
}

#[inline(always)]
pub fn lift(point: DVec2, height: f32) -> Vec3 {
    Vec3::new(point.x as f32 + 0.0, height, point.y as f32 + 0.0)
}

/// Positive where `point` is to the left of the line.
#[inline(always)]
pub fn orient(from: DVec2, to: DVec2, point: DVec2) -> f64 {
    (to - from).perp_dot(point - from)
}

/// The parameter t of a segment's closest point.
#[inline(always)]
pub fn closest_t(from: DVec2, to: DVec2, point: DVec2) -> f64 {
    clamp((point - from).dot(to - from) / from.distance_squared(to), 0.0, 1.0)
}

#[inline(always)]
pub fn closest_on(from: DVec2, to: DVec2, point: DVec2) -> DVec2 {
    let t = closest_t(from, to, point);
    if t == 1.0 { to } else { from + (to - from) * t }
}

/// The square of the distance between two segments.
pub fn gap_squared([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> f64 {
    if orient(a, b, c) * orient(a, b, d) < 0.0 && orient(c, d, a) * orient(c, d, b) < 0.0 {
        return 0.0;
    }
    let gaps = [(a, b, c), (a, b, d), (c, d, a), (c, d, b)];
    gaps.map(|(from, to, point)| closest_on(from, to, point).distance_squared(point))
        .into_iter()
        .fold(f64::MAX, f64::min)
}

/// How far rounding to f32 can have moved a point in this box, with room to spare.
#[inline]
pub fn rounding(bounds: &Aabb) -> f32 {
    let reach = max(max(-bounds.min.x, bounds.max.x), max(-bounds.min.z, bounds.max.z));
    max(reach, 1e-20) * (2.0 * f32::EPSILON)
}

/// The box with no floor and no ceiling.
#[inline]
pub fn column(bounds: &Aabb) -> Aabb {
    Aabb::new(bounds.min.with_y(-1e15), bounds.max.with_y(1e15))
}

/// The height of a triangle's plane at a point, kept within that of its corners.
pub fn height_on(corners: [Vec3; 3], point: DVec2) -> f32 {
    let ([a, b, c], [at_a, at_b, at_c]) = (corners.map(flat), corners.map(|corner| f64::from(corner.y)));
    let rise = ((at_b - at_a) * orient(c, a, point) + (at_c - at_a) * orient(a, b, point)) / orient(a, b, c);
    clamp(at_a + rise, min(min(at_a, at_b), at_c), max(max(at_a, at_b), at_c)) as f32
}

/// The part of a convex polygon that lies left of every line, by Sutherland and Hodgman's method.
pub fn clip(
    corners: impl IntoIterator<Item = Vec3>,
    lines: impl IntoIterator<Item = [DVec2; 2]>,
    [kept, ring]: &mut [Vec<Vec3>; 2],
) -> &[Vec3] {
    kept.clear();
    kept.extend(corners);
    for [from, to] in lines {
        std::mem::swap(kept, ring);
        kept.clear();
        for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let (at_a, at_b) = (orient(from, to, flat(a)), orient(from, to, flat(b)));
            if at_a >= 0.0 {
                kept.push(a);
            }
            if at_a * at_b < 0.0 {
                kept.push(a.as_dvec3().lerp(b.as_dvec3(), at_a / (at_a - at_b)).as_vec3());
            }
        }
    }
    kept
}
