//! Lifts: one-way colliders that move. One that has risen past a character's feet looks just like one that the character
//! is jumping through. So the world notes the lift below each character, and sweeps the character as that lift saw it move.

use super::riding::motion_of;
use super::{CharacterOptions, Footing};
use crate::collision::world::slide::{GroundRule, Mover};
use crate::collision::world::{Collider, World};
use crate::geometry::{is_in_range, narrow};
use crate::{NO_ID, Result};
use glam::DVec3;

impl Collider {
    pub(in crate::collision::world) fn is_lift(&self) -> bool {
        self.is_one_way && !self.is_static
    }
}

/// How far a lift can rise past the feet and still be in the character.
fn height(mover: &Mover) -> f64 {
    let (core, up) = (&mover.shape.core, mover.ground.up);
    (core.support(up) - core.support(-up)).dot(up) + 2.0 * mover.shape.radius
}

impl World {
    /// Notes the nearest lift below a character, other than its ground.
    pub(super) fn note_lift(&mut self, id: u32, ground: u32, options: &CharacterOptions, rule: GroundRule) -> Result {
        let body = &self.live(0, id)?.body;
        let mover = self.character_mover(id, body, options, rule);
        let is_lift = |other: u32| other != ground && self.get(other).is_some_and(Collider::is_lift);
        let below = mover.first_among(body.placement.position.into(), rule.up * -height(&mover), &is_lift);
        let lift = below.and_then(|below| Some(Footing::new(id, below.id, self.get(below.id)?.body.placement)));
        match (Footing::find(&self.lifts, id), lift) {
            (Ok(index), Some(lift)) => self.lifts[index] = lift,
            (Ok(index), None) => self.lifts[index].ground = NO_ID,
            (Err(index), Some(lift)) => self.lifts.insert(index, lift),
            (Err(_), None) => {}
        }
        Ok(())
    }

    /// Lets the lift that was below a character pick it up. `start` is where the character was before any ride.
    pub(super) fn meet_lift(&mut self, id: u32, start: DVec3, options: &CharacterOptions, rule: GroundRule) -> Result {
        let Ok(index) = Footing::find(&self.lifts, id) else { return Ok(()) };
        let noted = self.lifts[index];
        let Some(lift) = self.get(noted.ground) else { return Ok(()) };
        self.lifts[index].placement = lift.body.placement;
        self.keep_above(&noted, start, options, rule)
    }

    /// Raises a character onto a one-way collider that has passed its feet since it was noted. A ceiling stops that.
    pub(super) fn keep_above(
        &mut self,
        noted: &Footing,
        start: DVec3,
        options: &CharacterOptions,
        rule: GroundRule,
    ) -> Result {
        let (id, before, up) = (noted.character, noted.placement, rule.up);
        let now = self.get(noted.ground).filter(|lift| lift.is_one_way).map(|lift| lift.body.placement);
        let Some(now) = now.filter(|now| *now != before) else { return Ok(()) };
        let body = &self.live(0, id)?.body;
        let (mover, position) = (self.character_mover(id, body, options, rule), body.placement.position.as_dvec3());

        // The character does not turn with the lift, so it starts higher by the most that a corner can dip.
        let bounds = mover.shape.bounds();
        let tilt = motion_of(start + up, &before, &now) - motion_of(start, &before, &now);
        let dip = tilt.length() * f64::from(bounds.min.abs().max(bounds.max.abs()).length());
        let from = start + motion_of(start, &before, &now) + up * dip;
        let Some(met) = mover.first_among(from, position - from, &|other| other == noted.ground) else { return Ok(()) };
        let normal = met.impact.normal;
        let gap = (position + mover.shape.core.support(-normal) - met.impact.point).dot(normal) - mover.shape.radius;
        let rise = (mover.skin - gap) / normal.dot(up);
        if gap >= 0.5 * mover.skin || rise > height(&mover) {
            return Ok(());
        }
        let end = narrow(mover.advance(position, up * rise));
        if is_in_range(end) { self.move_to(&[id], &[end], None) } else { Ok(()) }
    }
}
