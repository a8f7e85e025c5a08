//! A ray against a box, by the slab test. A ray that runs along a face touches it.

use super::Entry;
use crate::geometry::{max, min};
use glam::DVec3;
use std::hint::select_unpredictable;

/// The box is round the origin.
#[inline(always)]
pub fn enter(origin: DVec3, direction: DVec3, half_extents: DVec3) -> Entry {
    let lead = half_extents.copysign(direction);
    let (near, far) = ((-lead - origin) / direction, (lead - origin) / direction);
    // Along a face, 0 / 0 gives NaN, which these comparisons pass over.
    let entry = max(near.z, max(near.y, max(near.x, f64::NEG_INFINITY)));
    let exit = min(far.z, min(far.y, min(far.x, f64::INFINITY)));
    if (entry > exit) | (exit < 0.0) {
        return Entry::Never;
    }
    if entry <= 0.0 {
        return Entry::StartsInside;
    }
    let (on_x, on_y) = (near.x == entry, (near.y == entry) & (near.x != entry));
    let outward = |is_entry: bool, along: f64| select_unpredictable(is_entry, -1f64.copysign(along), 0.0);
    Entry::At(
        entry,
        DVec3::new(outward(on_x, direction.x), outward(on_y, direction.y), outward(!(on_x | on_y), direction.z)),
    )
}
