//! Time of impact (TOI) of a convex cast, by conservative advancement, which for a translation is Newton's method on
//! the distance. That distance is a convex function of the travel, so a step never passes the impact, and once it stops
//! falling there is none.

use super::Convex;
use glam::DVec3;

/// Steps aim this far short, where the closest points still give a normal.
const CLEARANCE: f64 = 5e-8;
/// A graze halves its travel to go with each step; anything else takes a few.
const MAX_STEPS: usize = 64;

#[derive(Clone, Copy)]
pub struct Impact {
    pub travel: f64,
    /// On the piece that was hit.
    pub point: DVec3,
    /// Out of the piece that was hit.
    pub normal: DVec3,
    pub started_inside: bool,
}

impl Convex<'_> {
    /// `direction` is unit length. The answer does not depend on `limit`, other than being within it.
    pub fn time_of_impact(&self, direction: DVec3, other: &Convex, limit: f32) -> Option<Impact> {
        if limit < f32::MAX && self.stays_clear(other, direction * f64::from(limit), 0.0) {
            return None;
        }
        let mut gap = self.gap(other);
        let (mut travel, started_inside) = (0.0, gap.distance <= 0.0);
        for _ in 0..if started_inside { 0 } else { MAX_STEPS } {
            let closing = gap.normal.dot(direction);
            // Head on, the closest points stay the same all the way.
            let is_there = gap.distance <= 2.0 * CLEARANCE || closing > 1.0 - 1e-15;
            if is_there && closing > 1e-3 {
                travel += gap.distance / closing;
            }
            if is_there && (closing > 1e-3 || travel > 0.0) {
                break;
            }
            if closing <= 1e-12 {
                return None;
            }
            travel += (gap.distance - if is_there { 0.0 } else { CLEARANCE }) / closing;
            if travel as f32 > limit {
                return None;
            }
            let (normal, next) = (gap.normal, self.moved(direction * travel).gap(other));
            gap = next;
            if gap.distance <= 0.0 {
                (gap.on_first, gap.distance, gap.normal) = (gap.on_second(), 0.0, normal);
                break;
            }
        }
        (travel as f32 <= limit).then(|| Impact { travel, point: gap.on_second(), normal: -gap.normal, started_inside })
    }
}
