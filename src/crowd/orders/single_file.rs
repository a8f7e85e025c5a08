//! Right of way where nobody can pass. Pushing cannot drive a queue back round a bend: it wedges in the corner. So the
//! agent that goes first claims the passage, and all who are in it ahead of that one walk out along its way, foremost first.

use super::precedence::own_precedence;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::crowd::avoidance::SpatialHash;
use crate::crowd::body::*;
use crate::crowd::ground::Terrain;
use crate::crowd::routes::{Follower, LOOK_AHEAD, Route, SIGHT};
use crate::geometry::{max, min, saturate, xz};
use crate::navmesh::Flood;
use glam::{Vec2, Vec3};

/// An agent that is held up for this long looks whether that is in single file.
const HELD_UP_SECONDS: f32 = 0.3;
/// A claim goes at most this many paces ahead.
const REACH: f32 = 2.0 * SIGHT;
/// Two can pass where there is this much more room than they need.
const SPARE: f32 = 1.15;

impl Body {
    #[inline]
    pub fn may_claim(&self) -> bool {
        self.claims != 0 || self.stalled_seconds > HELD_UP_SECONDS && !self.is(GIVES_WAY)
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

impl SingleFile {
    /// Overrides the preferred velocity and the precedence of those who must walk out.
    pub fn clear(&mut self, passages: &mut Passages) -> Result {
        let frame = passages.follower.frame;
        let standing = |body: &Body| (body.claims == 0, own_precedence(body, false));
        self.claimants.retain(|&id| passages.bodies[id as usize].claims != 0 || frame.looks(id));
        self.claimants.sort_unstable_by_key(|&id| (standing(&passages.bodies[id as usize]), id));
        for index in 0..self.claimants.len() {
            let id = self.claimants[index] as usize;
            let own = passages.bodies[id];
            if own.led != 0 {
                continue;
            }
            passages.bodies[id].claims = 0;
            if !can_claim(&own) || matches!(frame.terrain, Terrain::Open) {
                continue;
            }
            let reach = REACH * frame.terrain.pace(own.radius);
            passages.follower.trace(&own, &passages.routes[id], reach, &mut self.way)?;
            self.find_occupants(id, passages)?;
            let (way, bodies) = (&self.way, &*passages.bodies);
            let oncoming =
                self.occupants.iter().map(|other| (other, &bodies[other.id as usize])).filter(|(other, body)| {
                    body.is(SETTLED) || body.preferred.dot(xz(way[other.leg + 1] - way[other.leg])) <= 0.0
                });
            let rivals = oncoming.map(|(other, body)| (!can_claim(body), own_precedence(body, false), other.id));
            match rivals.min() {
                None => {}
                Some((false, precedence, rival)) if own.claims == 0 && precedence < standing(&own).1 => {
                    passages.bodies[rival as usize].claims = 1;
                }
                Some(_) => {
                    passages.bodies[id].claims = 1;
                    for (place, occupant) in (0..).zip(self.occupants.iter().rev()) {
                        passages.lead(occupant, way, (own.priority, place))?;
                    }
                }
            }
        }
        Ok(())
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
            self.occupants[first..].sort_unstable_by_key(|other| (other.along.to_bits(), other.id));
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
    body.is(TO_GOAL | ON_FIELD) && !body.is(SETTLED | TRAPPED | JOSTLES | ESCAPES | PAUSED) && body.max_speed > 0.0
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
        (body.preferred, body.led) = (ahead.normalize_or_zero() * speed, 1);
        (body.tier, body.rank) = (tier_of(0, priority), place << HOP_BITS);
        (body.flags, body.keeping_side, body.claims) = (body.flags & !(ESCAPES | UNHINDERED), 0, 0);
        Ok(())
    }
}
