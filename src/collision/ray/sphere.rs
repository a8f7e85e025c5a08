//! A ray against a sphere, from the ray's closest approach, which keeps its precision far from a small sphere.

use super::Entry;
use crate::geometry::max;
use glam::DVec3;

/// The sphere is round the origin. The direction may have any length; if it is zero, the ray never enters.
#[inline(always)]
pub fn enter(origin: DVec3, direction: DVec3, radius: f64) -> Entry {
    if origin.length_squared() <= radius * radius {
        return Entry::StartsInside;
    }
    let scale = 1.0 / direction.length_squared();
    let approach = -origin.dot(direction) * scale;
    let closest = origin + direction * approach;
    let room = radius * radius - closest.length_squared();
    if (approach > 0.0) & (room >= 0.0) {
        let half_chord = (room * scale).sqrt();
        let normal =
            if radius > 0.0 { (closest - direction * half_chord) * (1.0 / radius) } else { -direction * scale.sqrt() };
        Entry::At(max(approach - half_chord, 0.0), normal)
    } else {
        Entry::Never
    }
}
