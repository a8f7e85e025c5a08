//! What a character can stand on and climb. A steep contact is part of a step if level ground lies close enough above
//! the ground at its foot. A tiny ball finds both, so the answer depends on the scenery and not on the move's length.

use super::Character;
use crate::collision::convex::Convex;
use crate::collision::shape::placed::Placed;
use crate::collision::world::slide::{Blocker, ClipPlanes, Mover};
use crate::geometry::max;
use glam::DVec3;

/// In skins: the narrowest tread that counts as the foot of the step above it.
const MIN_TREAD: f64 = 2.0;
const MAX_FOOT_SWEEPS: usize = 3;
const MAX_TOP_SWEEPS: usize = 8;

/// A contact that can be stood on.
#[derive(Clone, Copy)]
pub struct Ground {
    pub contact: Blocker,
    /// The contact's own or, on a step, that of its top.
    pub normal: DVec3,
    /// The contact's normal, if the character may walk along it.
    pub slope: Option<DVec3>,
}

/// A step that is low enough.
pub struct Step {
    pub height: f64,
    pub normal: DVec3,
    /// The height that its top could have had.
    pub limit: f64,
}

impl Character<'_> {
    pub(super) fn up(&self) -> DVec3 {
        self.mover.ground.up
    }

    /// How far rounding and the skin may put a height out.
    pub(super) fn tolerance(&self) -> f64 {
        0.25 * self.mover.skin
    }

    pub(super) fn is_level(&self, normal: DVec3) -> bool {
        self.mover.ground.is_level(normal)
    }

    pub(super) fn horizontal(&self, vector: DVec3) -> DVec3 {
        vector - self.up() * vector.dot(self.up())
    }

    /// How far the shape reaches from its position, in a direction.
    pub(super) fn reach(&self, direction: DVec3) -> f64 {
        self.mover.shape.core.support(direction).dot(direction) + self.mover.shape.radius
    }

    /// The height of the flat floor that it would rest on at a position.
    pub(super) fn sole(&self, position: DVec3) -> f64 {
        position.dot(self.up()) - self.reach(-self.up()) - self.mover.skin
    }

    pub(super) fn as_ground(&self, contact: &Blocker) -> Option<Ground> {
        let (normal, sole) = (contact.impact.normal, self.sole(contact.position));
        if self.is_level(normal) {
            return Some(Ground { contact: *contact, normal, slope: self.is_slope(contact, sole).then_some(normal) });
        }
        if normal.dot(self.up()) <= 0.0 {
            return None;
        }
        let step = self.as_step(contact, sole, max(self.step_height, self.snap_distance))?;
        Some(Ground { contact: *contact, normal: step.normal, slope: None })
    }

    /// Whether it may walk straight up a contact. A wide, round foot has a level normal even on too high a step.
    pub(super) fn is_slope(&self, contact: &Blocker, sole: f64) -> bool {
        let base = contact.impact.point.dot(self.up()) - self.step_height - self.tolerance();
        self.is_level(contact.impact.normal)
            && (sole >= base
                || self.foot(&self.in_own_plane(contact), self.step_height).is_some_and(|foot| foot >= base))
    }

    /// The step that a contact is on, if its top is within `height` of its foot or within a step's height of the sole.
    pub(super) fn as_step(&self, contact: &Blocker, sole: f64, height: f64) -> Option<Step> {
        let contact = self.in_own_plane(contact);
        let from_sole = sole + self.step_height;
        let limit = self.foot(&contact, height).map_or(from_sole, |foot| max(foot + height, from_sole));
        self.top(&contact, limit + self.tolerance())
    }

    fn probe(&self) -> Mover<'_> {
        Mover { shape: Convex::ball(DVec3::ZERO, 0.0), skin: 0.4 * self.mover.skin, ..self.mover }
    }

    /// 2D shapes touch all along z, but only at z = 0 are their neighbours sure to be there too.
    fn in_own_plane(&self, contact: &Blocker) -> Blocker {
        let (mut contact, flat) = (*contact, contact.impact.point.with_z(0.0));
        if contact.position.z == 0.0
            && contact.impact.normal.z == 0.0
            && contact.impact.point != flat
            && let Some(collider) = self.mover.world.get(contact.id)
            && Placed::Convex(Convex::ball(flat, 0.01 * self.mover.skin)).touches(&Placed::new(&collider.body))
        {
            contact.impact.point = flat;
        }
        contact
    }

    /// The height of the level ground that a ball rolls down to from a contact, if that is within a depth.
    fn foot(&self, contact: &Blocker, depth: f64) -> Option<f64> {
        let (probe, up, point) = (self.probe(), self.up(), contact.impact.point);
        let tread = MIN_TREAD * self.mover.skin;
        let mut position = point + (self.horizontal(contact.impact.normal).normalize_or_zero() + up) * tread;
        let (bottom, mut slopes) =
            (point.dot(up) - depth - tread / self.mover.ground.min_cosine, ClipPlanes::default());
        for _ in 0..MAX_FOOT_SWEEPS {
            let (downhill, drop) = (slopes.clip(-up), position.dot(up) - bottom);
            if downhill.dot(up) > -1e-6 || drop <= 0.0 {
                break;
            }
            let met = probe.sweep(position, downhill * (drop / -downhill.dot(up)))?;
            let (on_ground, normal) = (met.impact.point, met.impact.normal);
            if self.is_level(normal) {
                // Ground that is straight below the ball goes on to the riser.
                let onward = if slopes.is_empty() { self.horizontal(on_ground - point) } else { DVec3::ZERO };
                return Some(on_ground.dot(up) + onward.dot(normal) / normal.dot(up));
            }
            position = met.position;
            slopes.add(normal);
        }
        None
    }

    /// The level ground above a contact and below a height. The ball is dropped ever farther in until it is past the
    /// riser, and by bisection if it has overshot a narrow top.
    fn top(&self, contact: &Blocker, limit: f64) -> Option<Step> {
        let (probe, up, point) = (self.probe(), self.up(), contact.impact.point);
        if point.dot(up) > limit {
            return None;
        }
        let outward = self.horizontal(contact.impact.normal).normalize_or_zero();
        let start = point + contact.impact.normal * (0.5 * self.mover.skin);
        let raised = probe.advance(start, up * max(limit + probe.skin - start.dot(up), 0.0));
        let (mut inward, mut short, mut past) = (0.0, 0.0, None);
        for _ in 0..MAX_TOP_SWEEPS {
            let motion = self.horizontal(point - raised) - outward * inward;
            let wall = probe.sweep(raised, motion);
            let over = wall.map_or(raised + motion, |wall| wall.position);
            let mut onward = 0.0;
            match probe.sweep(over, up * -max((over - point).dot(up), probe.skin)).map(|met| met.impact) {
                Some(met) if self.is_level(met.normal) => {
                    let height = met.point.dot(up);
                    return (height <= limit).then_some(Step { height, normal: met.normal, limit });
                }
                Some(met) if met.normal.dot(outward) > 0.0 => {
                    let run = met.normal.dot(up) / self.horizontal(met.normal).length();
                    (short, onward) = (inward, max(limit - met.point.dot(up), 0.0) * run + probe.skin);
                }
                _ => past = Some(inward),
            }
            if wall.is_some() && onward > 0.0 || past == Some(0.0) {
                break;
            }
            inward = past.map_or(inward + onward, |past| 0.5 * (short + past));
        }
        None
    }
}
