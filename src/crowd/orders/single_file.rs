//! Right of way where nobody can pass. Pushing cannot drive a queue back round a bend: it wedges in the corner. So the
//! agent that goes first claims the passage, and all who are in it ahead of that one walk out along its way, foremost first.

use super::crossed_goals::{Claim, CrossedGoals};
use super::passages::{Occupant, Passages, legs_about, project};
use super::precedence::own_precedence;
use super::swap::Swaps;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::sort::CompactSort;
use crate::crowd::body::*;
use crate::crowd::frame::TICKS_PER_SECOND;
use crate::crowd::ground::Terrain;
use crate::crowd::routes::LOOK_AHEAD;
use crate::geometry::{min, xz};
use crate::random::Random;
use glam::Vec3;

/// An agent that is held up for this long looks whether that is in single file.
const HELD_UP_SECONDS: f32 = 0.3;
/// A claim passes to the other side once its file has been wedged for so many ticks.
const MOST_WEDGED: u8 = 4 * TICKS_PER_SECOND as u8;
/// For these of them others stand clear of the mouth, by a number of radii that grows. They have the rest to get on in,
/// should the file stay wedged.
const STANDING_CLEAR: std::ops::Range<u8> = 3..40;
const CLEARED: [f32; 2] = [4.0, 20.0];
const CLEARED_PER_TICK: f32 = 0.8;

impl Body {
    #[inline]
    fn has_right_of_way(&self) -> bool {
        self.claims != 0 || !self.is(GIVES_WAY)
    }

    /// One that gives way cannot claim, but may find that it has to swap with the one that it faces.
    #[inline]
    pub fn may_claim(&self) -> bool {
        let faces_another = self.flags & CAUTIOUS == CAUTIOUS;
        self.claims != 0 || self.stalled_seconds > HELD_UP_SECONDS && (self.has_right_of_way() || faces_another)
    }
}

/// Working memory.
#[derive(Default)]
pub struct SingleFile {
    way: Vec<Vec3>,
    occupants: Vec<Occupant>,
    pub crossed_goals: CrossedGoals,
}

/// Who has the better right to a passage: one that holds a claim, and then by precedence.
fn standing(body: &Body) -> (bool, (u32, u32)) {
    (body.claims == 0, own_precedence(body, false))
}

impl SingleFile {
    /// Overrides the preferred velocity and the precedence of those who must walk out. The claimants are those for whom
    /// [`Body::may_claim`].
    pub fn clear(&mut self, claimants: &mut Vec<u32>, swaps: &mut Swaps, passages: &mut Passages) -> Result {
        let frame = passages.follower.frame;
        swaps.advance(passages, &mut self.way)?;
        self.crossed_goals.start_step();
        claimants.retain(|&id| passages.bodies[id as usize].claims != 0 || frame.looks(id));
        claimants.sort_compact_by_key(|&id| (standing(&passages.bodies[id as usize]), id));
        for id in claimants.iter().map(|&id| id as usize) {
            let own = passages.bodies[id];
            let may = own.led == 0 && own.can_claim() && !matches!(frame.terrain, Terrain::Open);
            passages.bodies[id].claims = if may { self.claim(id, &own, swaps, passages)? } else { 0 };
        }
        Ok(())
    }

    /// Returns the agent's new `claims`.
    fn claim(&mut self, id: usize, own: &Body, swaps: &mut Swaps, passages: &mut Passages) -> Result<u8> {
        let frame = passages.follower.frame;
        passages.trace(id as u32, &mut self.way)?;
        self.find_occupants(id, passages)?;
        let claim =
            Claim { id: id as u32, way: &self.way, file: &self.occupants, is_wedged: own.claims > MOST_WEDGED / 4 };
        let driven = self.crossed_goals.resolve(&claim, swaps, passages)?;
        let Some(driven) = driven.filter(|_| own.has_right_of_way()) else { return Ok(0) };
        self.occupants.truncate(driven);
        let body_of = |other: &Occupant| &passages.bodies[other.id as usize];
        let way_at = |other: &Occupant| other.leg_of(&self.way).normalize_or_zero();
        let is_oncoming =
            |other: &&Occupant| body_of(other).is(SETTLED) || body_of(other).preferred.dot(way_at(other)) <= 0.0;
        let oncoming = self.occupants.iter().filter(is_oncoming);
        let rivals = oncoming.map(|other| (!body_of(other).can_claim(), standing(body_of(other)), other.id));
        let Some((is_idle, right, rival)) = rivals.min() else {
            // It keeps its claim until it is out of the traffic, or the two sides would take turns at each step.
            return Ok(u8::from(own.claims != 0 && !own.is(UNHINDERED)));
        };
        // A claimant may well get about while the file ahead of it is wedged, so it is the file that is watched.
        let (first, wedged) = (&self.occupants[0], own.claims.saturating_sub(1));
        let wedged = match body_of(first).velocity.dot(way_at(first)) > 0.25 * body_of(first).max_speed {
            true => wedged.saturating_sub(2 * frame.ticks),
            false => wedged.saturating_add(frame.ticks),
        };
        if wedged > MOST_WEDGED || !is_idle && own.claims == 0 && right < standing(own) {
            passages.bodies[rival as usize].claims = u8::from(!is_idle);
            return Ok(0);
        }
        // Of two that are nearly abreast, the hinder may be the only one that can move. So they take turns.
        let doubt = if wedged > MOST_WEDGED / 3 { own.radius } else { 0.0 };
        let lot = |id: u32| Random::with_stream(frame.second().into(), id.into()).range(-1.0, 1.0);
        self.occupants.iter_mut().for_each(|other| other.along += own.radius + doubt * lot(other.id));
        self.occupants.sort_compact_by_key(Occupant::order);
        // One that stands on the goal has nowhere to be led, and is left to be pushed.
        let end = xz(self.way[self.way.len() - 1]);
        let is_short = |other: &&Occupant| xz(other.abreast).distance(end) > own.radius;
        for (place, occupant) in (0..).zip(self.occupants.iter().rev().filter(is_short)) {
            passages.lead(occupant, &self.way, (own.priority, place))?;
        }
        if let Some(last) = self.occupants.last().filter(|_| STANDING_CLEAR.contains(&wedged)) {
            passages.stand_clear(
                id,
                last.abreast,
                min(CLEARED[0] + CLEARED_PER_TICK * f32::from(wedged), CLEARED[1]),
            )?;
        }
        Ok(1 + wedged)
    }

    /// Lists in order those on the way, from the first that cannot be passed to the last of its file.
    fn find_occupants(&mut self, id: usize, passages: &mut Passages) -> Result {
        let (own, frame) = (passages.bodies[id], passages.follower.frame);
        let gap = LOOK_AHEAD * frame.terrain.pace(own.radius);
        let (mut start, mut until, mut file) = (0.0, gap, 0..0);
        self.occupants.clear();
        'legs: for (leg, ends) in self.way.windows(2).enumerate() {
            let (first, length) = (self.occupants.len(), xz(ends[1] - ends[0]).length());
            let (middle, reach) = (xz(ends[0].midpoint(ends[1])), 0.5 * length + own.radius + passages.widest);
            passages.hash.for_each_near(middle, reach, &mut |other| {
                let body = &passages.bodies[other as usize];
                let (nearest, abreast) = project(&self.way, legs_about(leg), body.position);
                let is_on_way = nearest == leg
                    && abreast != self.way[0]
                    && (abreast != self.way[self.way.len() - 1] || !body.is(TO_GOAL | ON_FIELD))
                    && xz(abreast).distance(body.position) < CLEARANCE * (own.radius + body.radius)
                    && (abreast.y - body.height).abs() <= frame.options.floor_gap;
                if is_on_way && other != id as u32 && own.avoids & body.layers != 0 {
                    let along = start + xz(abreast - ends[0]).length();
                    self.occupants.try_push(Occupant { id: other, leg, abreast, along })?;
                }
                Ok(())
            })?;
            self.occupants[first..].sort_compact_by_key(Occupant::order);
            for (index, occupant) in self.occupants.iter().enumerate().skip(first) {
                let other = &passages.bodies[occupant.id as usize];
                if occupant.along > until
                    || !own.can_lead(other, occupant.id)
                    || !frame.terrain.fits_way_of(other.footprint(), own.footprint())
                {
                    break 'legs;
                }
                let radii = own.radius + other.radius;
                if passages.is_narrow(occupant.id, occupant.abreast, radii)? {
                    (file, until) = (if file.is_empty() { index } else { file.start }..index + 1, occupant.along + gap);
                } else {
                    until = min(until, occupant.along + 2.0 * radii);
                }
            }
            start += length;
            if start > until {
                break;
            }
        }
        self.occupants.truncate(file.end);
        self.occupants.drain(..file.start);
        Ok(())
    }
}

impl Passages<'_> {
    /// Sends back those who press towards the mouth of a passage, outermost first, so that the file can come out.
    fn stand_clear(&mut self, claimant: usize, mouth: Vec3, radii: f32) -> Result {
        let (own, floor_gap) = (self.bodies[claimant], self.follower.frame.options.floor_gap);
        self.hash.for_each_near(xz(mouth), radii * own.radius, &mut |id| {
            let body = &mut self.bodies[id as usize];
            let offset = body.position - xz(mouth);
            let depth = 1.0 - offset.length() / (radii * min(own.radius, body.radius));
            let presses = body.preferred.dot(offset) < 0.0 && body.stalled_seconds > 0.0;
            let is_near = depth > 0.0 && (body.height - mouth.y).abs() <= floor_gap;
            if presses && is_near && id as usize != claimant && own.can_lead(body, id) {
                let velocity = offset.normalize_or_zero() * (0.5 * body.max_speed);
                body.send(velocity, own.priority, 256 + (256.0 * depth) as u32);
            }
            Ok(())
        })
    }
}
