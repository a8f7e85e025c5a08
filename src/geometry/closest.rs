//! Closest points on segments, triangles and boxes, in closed form. Segments and triangles of no size act as the
//! simpler shape.

use super::clamp;
use glam::DVec3;

#[inline]
fn fraction(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { clamp(part / whole, 0.0, 1.0) } else { 0.0 }
}

/// The parameter t of the segment's closest point, from 0 to 1.
#[inline]
pub fn along_segment(point: DVec3, [a, b]: [DVec3; 2]) -> f64 {
    fraction((point - a).dot(b - a), (b - a).length_squared())
}

#[inline]
pub fn on_segment(point: DVec3, [a, b]: [DVec3; 2]) -> DVec3 {
    a + (b - a) * along_segment(point, [a, b])
}

/// The closest point of each segment.
#[inline]
pub fn between_segments(first: [DVec3; 2], second: [DVec3; 2]) -> [DVec3; 2] {
    let (along, other) = (first[1] - first[0], second[1] - second[0]);
    let normal = along.cross(other);
    let guess = first[0] + along * fraction((second[0] - first[0]).cross(other).dot(normal), normal.length_squared());
    let on_second = on_segment(guess, second);
    [on_segment(on_second, first), on_second]
}

/// The barycentric coordinates of the triangle's closest point.
#[inline]
pub fn barycentric(point: DVec3, corners: [DVec3; 3]) -> [f64; 3] {
    let [a, b, c] = corners;
    let (ab, ac, offset) = (b - a, c - a, point - a);
    let normal = ab.cross(ac);
    let (area, v, w) = (normal.length_squared(), offset.cross(ac).dot(normal), ab.cross(offset).dot(normal));
    let areas = [area - v - w, v, w];
    let is_flat = area <= 1e-22 * ab.length_squared() * ac.length_squared();
    if !is_flat && areas.iter().all(|area| *area >= 0.0) {
        let scale = 1.0 / area;
        return [areas[0] * scale, v * scale, w * scale];
    }
    let (mut least, mut weights) = (f64::INFINITY, [1.0, 0.0, 0.0]);
    for (opposite, from, to) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
        if is_flat || areas[opposite] < 0.0 {
            let along = along_segment(point, [corners[from], corners[to]]);
            let distance = point.distance_squared(corners[from] + (corners[to] - corners[from]) * along);
            if distance < least {
                (least, weights[opposite], weights[from], weights[to]) = (distance, 0.0, 1.0 - along, along);
            }
        }
    }
    weights
}

#[inline]
pub fn on_triangle(point: DVec3, [a, b, c]: [DVec3; 3]) -> DVec3 {
    let [_, v, w] = barycentric(point, [a, b, c]);
    a + (b - a) * v + (c - a) * w
}

/// The closest point of a box round the origin.
#[inline]
pub fn in_box(point: DVec3, half_extents: DVec3) -> DVec3 {
    let along = |axis: usize| clamp(point[axis], -half_extents[axis], half_extents[axis]);
    DVec3::new(along(0), along(1), along(2))
}
