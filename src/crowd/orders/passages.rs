//! What claims and swaps share: measuring a way through a narrow place, and sending agents along it.

use crate::Result;
use crate::crowd::avoidance::SpatialHash;
use crate::crowd::body::*;
use crate::crowd::routes::{Follower, Route, SIGHT};
use crate::geometry::{max, min, saturate, xz};
use crate::navmesh::Flood;
use glam::{Vec2, Vec3};

/// An agent's way is followed at most this many paces ahead.
const REACH: f32 = 2.0 * SIGHT;

pub struct Passages<'a> {
    pub follower: Follower<'a>,
    pub bodies: &'a mut [Body],
    pub routes: &'a [Route],
    pub hash: &'a SpatialHash,
    /// The largest radius.
    pub widest: f32,
    pub flood: &'a mut Flood,
}

/// One who stands on a way.
#[derive(Clone, Copy)]
pub struct Occupant {
    pub id: u32,
    pub leg: usize,
    /// The nearest point of the way, and the length to it.
    pub abreast: Vec3,
    pub along: f32,
}

impl Occupant {
    pub fn order(&self) -> (u32, u32) {
        (self.along.to_bits(), self.id)
    }

    /// From the start of its leg to the end.
    pub fn leg_of(&self, way: &[Vec3]) -> Vec2 {
        xz(way[self.leg + 1] - way[self.leg])
    }
}

impl Body {
    /// For this step, ahead of all but those with an earlier place.
    pub(super) fn send(&mut self, velocity: Vec2, priority: u32, place: u32) {
        (self.preferred, self.tier, self.rank) = (velocity, tier_of(0, priority), place << HOP_BITS);
        (self.flags, self.keeping_side) = (self.flags & !(ESCAPES | UNHINDERED), 0);
        (self.led, self.claims) = (1, 0);
    }

    /// For this step it stands, and steps aside for those who walk.
    pub(super) fn wait(&mut self) {
        let (tier, rank) = if self.is(GIVES_WAY) { (self.tier, self.rank) } else { (LAST, LAST) };
        self.send(Vec2::ZERO, 0, 0);
        (self.tier, self.rank) = (tier, rank);
    }

    pub(super) fn can_claim(&self) -> bool {
        self.is(TO_GOAL | ON_FIELD)
            && !self.is(SETTLED | NO_PATH | TRAPPED | JOSTLES | ESCAPES | PAUSED)
            && self.max_speed > 0.0
    }

    pub(super) fn shares_goal(&self, other: &Self) -> bool {
        (other.group, other.flags & ORDERS) == (self.group, self.flags & ORDERS)
    }

    /// Not those that never give way, nor what this one has come for.
    pub(super) fn can_lead(&self, other: &Self, id: u32) -> bool {
        let is_sought = self.is(CHASES) && self.group == id || self.shares_goal(other) && other.is(SETTLED);
        !other.is(FIXED | DRIVEN) && !is_sought && other.led == 0 && other.avoids & self.layers != 0
    }
}

/// The leg that is nearest to a position, of some, and its nearest point.
pub fn project(way: &[Vec3], legs: std::ops::Range<usize>, position: Vec2) -> (usize, Vec3) {
    let points = way.windows(2).enumerate().take(legs.end).skip(legs.start).map(|(leg, ends)| {
        let along = xz(ends[1] - ends[0]);
        let share = saturate((position - xz(ends[0])).dot(along) / along.length_squared());
        (leg, if share < 1.0 { ends[0].lerp(ends[1], share) } else { ends[1] })
    });
    let nearest = points.min_by_key(|(_, point)| xz(*point).distance_squared(position).to_bits());
    nearest.unwrap_or((0, way.first().copied().unwrap_or_default()))
}

pub fn legs_about(leg: usize) -> std::ops::Range<usize> {
    leg.saturating_sub(3)..leg.saturating_add(4)
}

/// Whether a way comes within a distance of a point, and goes on from there.
pub fn passes(way: &[Vec3], point: Vec3, distance: f32, floor_gap: f32) -> bool {
    let (nearest, end) = (project(way, 0..way.len(), xz(point)).1, way[way.len() - 1]);
    let is_near = xz(nearest - point).length() < distance && (nearest.y - point.y).abs() <= floor_gap;
    is_near && nearest != way[0] && xz(nearest - end).length() > 0.3 * distance
}

impl Passages<'_> {
    pub fn trace(&self, id: u32, way: &mut Vec<Vec3>) -> Result {
        let body = &self.bodies[id as usize];
        self.follower.trace(body, &self.routes[id as usize], REACH * self.follower.frame.terrain.pace(body.radius), way)
    }

    /// Visits at least those on a point's floor whose centres are within a distance of it.
    pub fn for_each_near(&self, point: Vec3, distance: f32, visit: &mut dyn FnMut(u32, &Body) -> Result) -> Result {
        let floor_gap = self.follower.frame.options.floor_gap;
        self.hash.for_each_near(xz(point), distance, &mut |id| {
            let body = &self.bodies[id as usize];
            if (body.height - point.y).abs() <= floor_gap { visit(id, body) } else { Ok(()) }
        })
    }

    /// Whether two whose radii have some sum cannot pass, at a point that an agent sees.
    pub fn is_narrow(&mut self, id: u32, point: Vec3, radii: f32) -> Result<bool> {
        let (terrain, body) = (self.follower.frame.terrain, &self.bodies[id as usize]);
        match terrain.walk(terrain.narrowed(body.footprint(), 0.1), body.place(), xz(point), self.flood)? {
            Some(place) => terrain.is_narrow(body.footprint(), place, radii, self.flood),
            None => Ok(false),
        }
    }

    /// Whether two can pass anywhere on an agent's way, after its first length.
    pub fn opens_out(&mut self, id: u32, way: &[Vec3], after: f32, radii: f32) -> Result<bool> {
        let (terrain, body) = (self.follower.frame.terrain, &self.bodies[id as usize]);
        let (mut place, mut walked, stride) = (body.place(), 0.0, max(radii, terrain.pace(body.radius)));
        for ends in way.windows(2) {
            let length = xz(ends[1] - ends[0]).length();
            let strides = min(length / stride, 16.0) as u32 + 1;
            for share in (1..=strides).map(|stride| stride as f32 / strides as f32) {
                place = terrain.advance(body.footprint(), place, xz(ends[0].lerp(ends[1], share)), self.flood)?;
                if walked + share * length > after && !terrain.is_narrow(body.footprint(), place, radii, self.flood)? {
                    return Ok(true);
                }
            }
            walked += length;
        }
        Ok(false)
    }

    /// Sends an occupant to the farthest point of the way that it sees.
    pub fn lead(&mut self, occupant: &Occupant, way: &[Vec3], (priority, place): (u32, u32)) -> Result {
        let body = &mut self.bodies[occupant.id as usize];
        let mut target = occupant.abreast;
        for &point in way.iter().skip(occupant.leg + 1).take(2).rev() {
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
}
