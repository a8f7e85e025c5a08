//! A ray against a capsule: first its endless cylinder, then the cap at whichever end that lies beyond.

use super::{Entry, sphere};
use crate::geometry::closest::on_segment;
use glam::DVec3;

/// The capsule runs from the origin to `end`.
#[inline]
pub fn enter(origin: DVec3, direction: DVec3, end: DVec3, radius: f64) -> Entry {
    let length_squared = end.length_squared();
    if length_squared == 0.0 {
        return sphere::enter(origin, direction, radius);
    }
    if origin.distance_squared(on_segment(origin, [DVec3::ZERO, end])) <= radius * radius {
        return Entry::StartsInside;
    }
    let (start, rate) = (origin.dot(end) / length_squared, direction.dot(end) / length_squared);
    let along = match sphere::enter(origin - end * start, direction - end * rate, radius) {
        Entry::Never => return Entry::Never,
        Entry::StartsInside => start,
        side @ Entry::At(distance, _) if (0.0..=1.0).contains(&(start + rate * distance)) => return side,
        Entry::At(distance, _) => start + rate * distance,
    };
    if (0.0..=1.0).contains(&along) {
        return Entry::StartsInside;
    }
    sphere::enter(if along < 0.0 { origin } else { origin - end }, direction, radius)
}
