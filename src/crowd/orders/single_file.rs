//! Right of way where nobody can pass. Pushing cannot drive a queue back round a bend: it wedges in the corner. So the
//! agent that goes first claims the passage, and all who are in it ahead of that one walk out along its way, foremost first.

use super::precedence::own_precedence;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::sort::CompactSort;
use crate::crowd::avoidance::SpatialHash;
use crate::crowd::body::*;
use crate::crowd::frame::TICKS_PER_SECOND;
use crate::crowd::ground::Terrain;
use crate::crowd::routes::{Follower, LOOK_AHEAD, Route, SIGHT};
use crate::geometry::{max, min, saturate, xz};
use crate::navmesh::Flood;
use crate::random::Random;
use glam::{Vec2, Vec3};

/// An agent that is held up for this long looks whether that is in single file.
const HELD_UP_SECONDS: f32 = 0.3;
/// A claim passes to the other side once its file has been wedged for so many ticks.
const MOST_WEDGED: u8 = 4 * TICKS_PER_SECOND as u8;
/// For these of them others stand clear of the mouth, by a number of radii that grows. They have the rest to get on in,
/// should the file stay wedged.
const STANDING_CLEAR: std::ops::Range<u8> = 3..40;
const CLEARED: [f32; 2] = [4.0, 20.0];
const CLEARED_PER_TICK: f32 = 0.8;
/// A claim goes at most this many paces ahead.
const REACH: f32 = 2.0 * SIGHT;
/// Two can pass where there is this much more room than they need.
const SPARE: f32 = 1.15;

impl Body {
    #[inline]
    pub fn may_claim(&self) -> bool {
        self.claims != 0 || self.stalled_seconds > HELD_UP_SECONDS && !self.is(GIVES_WAY)
    }

    /// For this step, ahead of all but those with an earlier place.
    fn send(&mut self, velocity: Vec2, priority: u32, place: u32) {
        (self.preferred, self.tier, self.rank) = (velocity, tier_of(0, priority), place << HOP_BITS);
        (self.flags, self.keeping_side) = (self.flags & !(ESCAPES | UNHINDERED), 0);
        (self.led, self.claims) = (1, 0);
    }
}

/// One who stands on a claimant's way.
#[derive(Clone, Copy)]
struct Occupant {
    id: u32,
    leg: usize,
    /// The nearest point of the way, and the length to it.
    abreast: Vec3,
    along: f32,
}

impl Occupant {
    fn order(&self) -> (u32, u32) {
        (self.along.to_bits(), self.id)
    }
}

/// Working memory.
#[derive(Default)]
pub struct SingleFile {
    /// Those for whom [`Body::may_claim`].
    pub claimants: Vec<u32>,
    way: Vec<Vec3>,
    occupants: Vec<Occupant>,
}

pub struct Passages<'a> {
    pub follower: Follower<'a>,
    pub bodies: &'a mut [Body],
    pub routes: &'a [Route],
    pub hash: &'a SpatialHash,
    /// The largest radius.
    pub widest: f32,
    pub flood: &'a mut Flood,
}

/// Who has the better right to a passage: one that holds a claim, and then by precedence.
fn standing(body: &Body) -> (bool, (u32, u32)) {
    (body.claims == 0, own_precedence(body, false))
}

impl SingleFile {
    /// Overrides the preferred velocity and the precedence of those who must walk out.
    pub fn clear(&mut self, passages: &mut Passages) -> Result {
        let frame = passages.follower.frame;
        self.claimants.retain(|&id| passages.bodies[id as usize].claims != 0 || frame.looks(id));
        self.claimants.sort_compact_by_key(|&id| (standing(&passages.bodies[id as usize]), id));
        for index in 0..self.claimants.len() {
            let id = self.claimants[index] as usize;
            let own = passages.bodies[id];
            let may = own.led == 0 && can_claim(&own) && !matches!(frame.terrain, Terrain::Open);
            passages.bodies[id].claims = if may { self.claim(id, &own, passages)? } else { 0 };
        }
        Ok(())
    }

    /// Returns the agent's new `claims`.
    fn claim(&mut self, id: usize, own: &Body, passages: &mut Passages) -> Result<u8> {
        let frame = passages.follower.frame;
        passages.follower.trace(own, &passages.routes[id], REACH * frame.terrain.pace(own.radius), &mut self.way)?;
        self.find_occupants(id, passages)?;
        let body_of = |other: &Occupant| &passages.bodies[other.id as usize];
        let way_at = |other: &Occupant| xz(self.way[other.leg + 1] - self.way[other.leg]).normalize_or_zero();
        let is_oncoming =
            |other: &&Occupant| body_of(other).is(SETTLED) || body_of(other).preferred.dot(way_at(other)) <= 0.0;
        let oncoming = self.occupants.iter().filter(is_oncoming);
        let rivals = oncoming.map(|other| (!can_claim(body_of(other)), standing(body_of(other)), other.id));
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
        for (place, occupant) in (0..).zip(self.occupants.iter().rev()) {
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
            for is_large in [false, true] {
                passages.hash.for_each_within(is_large, middle, reach, |place| {
                    let other = passages.hash.entries[place].id;
                    let body = &passages.bodies[other as usize];
                    let (nearest, abreast) = project(&self.way, leg, body.position);
                    let is_on_way = nearest == leg
                        && abreast != self.way[0]
                        && abreast != self.way[self.way.len() - 1]
                        && xz(abreast).distance(body.position) < own.radius + body.radius
                        && (abreast.y - body.height).abs() <= frame.options.floor_gap;
                    if is_on_way && other != id as u32 && own.avoids & body.layers != 0 {
                        let along = start + xz(abreast - ends[0]).length();
                        self.occupants.try_push(Occupant { id: other, leg, abreast, along })?;
                    }
                    Ok(())
                })?;
            }
            self.occupants[first..].sort_compact_by_key(Occupant::order);
            for (index, occupant) in self.occupants.iter().enumerate().skip(first) {
                let other = &passages.bodies[occupant.id as usize];
                if occupant.along > until
                    || !can_be_led(other, &own, occupant.id)
                    || !frame.terrain.fits_way_of(other.footprint(), own.footprint())
                {
                    break 'legs;
                }
                let radii = own.radius + other.radius;
                if passages.is_narrow(occupant, radii)? {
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

fn can_claim(body: &Body) -> bool {
    body.is(TO_GOAL | ON_FIELD)
        && !body.is(SETTLED | NO_PATH | TRAPPED | JOSTLES | ESCAPES | PAUSED)
        && body.max_speed > 0.0
}

/// Not those that never give way, nor what the claimant has come for.
fn can_be_led(other: &Body, claimant: &Body, id: u32) -> bool {
    let has_same_goal = (other.group, other.flags & ORDERS) == (claimant.group, claimant.flags & ORDERS);
    let is_sought = claimant.is(CHASES) && claimant.group == id || has_same_goal && other.is(SETTLED);
    !other.is(FIXED | DRIVEN) && !is_sought && other.led == 0 && other.avoids & claimant.layers != 0
}

/// The leg that is nearest to a position, of those about one, and its nearest point.
fn project(way: &[Vec3], about: usize, position: Vec2) -> (usize, Vec3) {
    let legs = way.windows(2).enumerate().take(about + 4).skip(about.saturating_sub(3));
    let points = legs.map(|(leg, ends)| {
        let along = xz(ends[1] - ends[0]);
        let share = saturate((position - xz(ends[0])).dot(along) / along.length_squared());
        (leg, if share < 1.0 { ends[0].lerp(ends[1], share) } else { ends[1] })
    });
    points.min_by_key(|(_, point)| xz(*point).distance_squared(position).to_bits()).unwrap_or_default()
}

impl Passages<'_> {
    /// Whether some line across the way is too short for two. At a corner, only a diagonal is.
    fn is_narrow(&mut self, occupant: &Occupant, radii: f32) -> Result<bool> {
        let (terrain, body) = (self.follower.frame.terrain, &self.bodies[occupant.id as usize]);
        let Some(middle) =
            terrain.walk(terrain.narrowed(body.footprint(), 0.1), body.place(), xz(occupant.abreast), self.flood)?
        else {
            return Ok(false);
        };
        // A mesh has a radius taken off each side already.
        let needed = SPARE * radii * if matches!(terrain, Terrain::Mesh(_)) { 1.0 } else { 2.0 };
        for axis in [Vec2::X, Vec2::Y, Vec2::ONE, Vec2::new(1.0, -1.0)].map(Vec2::normalize) {
            let lacking = needed - terrain.room(body.footprint(), middle, axis * needed, self.flood)?;
            if lacking > 0.01 * needed && terrain.room(body.footprint(), middle, axis * -needed, self.flood)? < lacking
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Sends an occupant to the farthest point of the way that it sees.
    fn lead(&mut self, occupant: &Occupant, way: &[Vec3], (priority, place): (u32, u32)) -> Result {
        let body = &mut self.bodies[occupant.id as usize];
        let mut target = occupant.abreast;
        for &point in way[occupant.leg + 1..].iter().take(2).rev() {
            if self.follower.sees(body, point, self.flood)? {
                target = point;
                break;
            }
        }
        let ahead = xz(target) - body.position;
        let speed = min(body.max_speed, max(ahead.length(), body.radius) * self.follower.frame.rate);
        body.send(ahead.normalize_or_zero() * speed, priority, place);
        Ok(())
    }

    /// Sends back those who press towards the mouth of a passage, outermost first, so that the file can come out.
    fn stand_clear(&mut self, claimant: usize, mouth: Vec3, radii: f32) -> Result {
        let (own, floor_gap) = (self.bodies[claimant], self.follower.frame.options.floor_gap);
        for is_large in [false, true] {
            self.hash.for_each_within(is_large, xz(mouth), radii * own.radius, |place| {
                let id = self.hash.entries[place].id;
                let body = &mut self.bodies[id as usize];
                let offset = body.position - xz(mouth);
                let depth = 1.0 - offset.length() / (radii * min(own.radius, body.radius));
                let presses = body.preferred.dot(offset) < 0.0 && body.stalled_seconds > 0.0;
                let is_near = depth > 0.0 && (body.height - mouth.y).abs() <= floor_gap;
                if presses && is_near && id as usize != claimant && can_be_led(body, &own, id) {
                    let velocity = offset.normalize_or_zero() * (0.5 * body.max_speed);
                    body.send(velocity, own.priority, 256 + (256.0 * depth) as u32);
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
