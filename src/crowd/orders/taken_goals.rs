//! Goals that differ but overlap, as a group's slots do against a wall. Their agents would displace each other for ever,
//! so one that finds such a place taken when it comes back is *ousted*: it stands behind the others, as if they had one goal.

use crate::Result;
use crate::crowd::avoidance::SpatialHash;
use crate::crowd::body::*;
use crate::crowd::frame::Frame;
use crate::crowd::routes::Route;
use crate::geometry::xz;
use glam::Vec3;

/// In radii. One that is stuck this near to a taken place need not see it.
const LONGEST_QUEUE: f32 = 32.0;

impl Body {
    #[inline]
    pub fn may_be_ousted(&self) -> bool {
        self.is(OUSTED) || self.flags & (TO_GOAL | IN_RANGE) == TO_GOAL && self.is(RETURNING | STUCK)
    }
}

pub fn end_of(body: &Body, route: &Route) -> Vec3 {
    route.waypoints.last().map_or(route.goal.nearest(body.position), |end| end.point)
}

/// Sets or clears `OUSTED` for some agents. `widest` is the largest radius.
pub fn check_places(
    ids: &[u32],
    frame: &Frame,
    (bodies, routes): (&mut [Body], &[Route]),
    (hash, widest): (&SpatialHash, f32),
) -> Result {
    for id in ids.iter().filter(|&&id| frame.looks(id)).map(|&id| id as usize) {
        let (own, end) = (&bodies[id], end_of(&bodies[id], &routes[id]));
        let (reach, mut is_covered, mut is_contested) = (own.radius + widest - own.range, false, false);
        if reach > 0.0 {
            hash.for_each_near(xz(end), 2.0 * reach, &mut |other| {
                let (other, route) = (&bodies[other as usize], &routes[other as usize]);
                if other.group != own.group
                    && other.is(SETTLED | RETURNING | STUCK)
                    && (own.is(NO_PATH) || !other.is(NO_PATH))
                    && own.avoids & other.layers != 0
                    && (other.height - end.y).abs() <= frame.options.floor_gap
                {
                    let overlaps = |point| xz(end).distance(point) < own.radius + other.radius - own.range;
                    is_covered |= overlaps(other.position);
                    let means_to_move =
                        other.is(TO_GOAL) && !other.is(OUSTED) && other.flags & (SETTLED | IN_RANGE) != SETTLED;
                    is_contested |= overlaps(if means_to_move { xz(end_of(other, route)) } else { other.position });
                }
                Ok(())
            })?;
        }
        let is_near = routes[id].ahead().len() <= 1 || own.is(STUCK) && own.remaining < LONGEST_QUEUE * own.radius;
        let is_ousted = is_covered && (own.is(OUSTED) || is_contested && is_near);
        bodies[id].flags = own.flags & !OUSTED | if is_ousted { OUSTED } else { 0 };
    }
    Ok(())
}
