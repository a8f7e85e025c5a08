//! Path following. An agent makes for the farthest waypoint that it has seen, and looks ahead several times a second.
//! When it has lost sight of that waypoint, or a holder is in its way, it asks for a repair.

use super::holders::Holders;
use super::route::{Membership, Need, Route, Waypoint};
use super::speed_limit::SpeedLimit;
use crate::batch::memory::TryVec;
use crate::crowd::agent::CrowdEventKind;
use crate::crowd::body::*;
use crate::crowd::frame::Frame;
use crate::crowd::ground::{Terrain, lifted};
use crate::geometry::{max, min, xz};
use crate::navmesh::Flood;
use crate::{NO_ID, Result};
use glam::{Vec2, Vec3};

/// These are in paces. How far an agent looks for what is in its way,
pub const LOOK_AHEAD: f32 = 16.0;
/// and for a short cut to its goal or past a waypoint.
pub const SIGHT: f32 = 48.0;
/// A point is reached within this much of a radius.
const SLACK: f32 = 0.05;
/// One that has gone as near as it can to a goal out of reach may be moved this many radii aside, and stay there.
const DISPLACED: f32 = 6.0;
/// An agent comes this far into its range, so that it is still within it when it has stopped.
const DEPTH: f32 = 0.9;
/// How much of its radius must clear a grid's corners for an agent to take a way, and to keep to it.
const TAKES: f32 = 0.85;
const KEEPS: f32 = 0.5;
const MOST_TRACED: usize = 64;

/// Where an agent stands to its goal.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    UnderWay,
    InRange,
    /// It is not in range, but its route goes no nearer.
    AtEnd,
}

#[derive(Clone, Copy)]
pub struct Follower<'a> {
    pub frame: &'a Frame<'a>,
    pub holders: &'a Holders,
}

impl Follower<'_> {
    #[inline]
    pub fn limit(&self, body: &Body, speed: f32) -> SpeedLimit {
        let leeway = self.frame.terrain.leeway(body.radius);
        SpeedLimit { speed, leeway, acceleration: body.acceleration, rate: self.frame.rate }
    }

    /// Only on a mesh can a goal be on another floor.
    #[inline]
    fn rise(&self, body: &Body) -> f32 {
        if matches!(self.frame.terrain, Terrain::Mesh(_)) {
            max(self.frame.options.floor_gap, body.range)
        } else {
            f32::MAX
        }
    }

    /// Sets the preferred velocity, heading and remaining distance of an agent whose goal moves at `drift`.
    #[inline]
    pub fn seek(
        &self,
        id: u32,
        body: &mut Body,
        route: &mut Route,
        (speed, drift): (f32, Vec2),
        flood: &mut Flood,
    ) -> Result<Standing> {
        let goal = route.goal.nearest(body.position);
        let ahead = xz(goal) - body.position;
        let distance = ahead.length();
        let is_in_range =
            distance <= max(body.range, SLACK * body.radius) && (goal.y - body.height).abs() <= self.rise(body);
        if is_in_range && (!route.is_given || route.ahead().len() <= 1) {
            if route.need != Need::Nothing || !route.waypoints.is_empty() {
                route.clear(body);
            }
            body.flags &= !(NO_PATH | TRAPPED);
            (body.remaining, body.heading) = (distance, if distance > body.radius { ahead } else { body.heading });
            if distance > 0.5 * body.range && drift.dot(ahead) > 0.0 {
                body.preferred = ahead * (min(drift.dot(ahead) / distance, speed) / distance);
            }
            return Ok(Standing::InRange);
        }
        if self.frame.looks(id) {
            self.look(body, route, goal, flood)?;
        }
        if !route.waypoints.is_empty() {
            return self.follow(id, body, route, speed, flood);
        }
        if distance > 0.0 {
            // It closes on the goal as if that stood still, and moves with it besides.
            let (direction, mut limit) = (ahead / distance, self.limit(body, speed));
            limit.stop(max(distance - DEPTH * body.range, 0.0));
            let drift = drift - direction * min(drift.dot(direction), 0.0);
            body.preferred = crate::crowd::clamp_length(limit.along(direction, body.velocity - drift) + drift, speed);
            body.heading = ahead;
        }
        body.remaining = distance;
        Ok(Standing::UnderWay)
    }

    /// Whether the straight line into range of a near goal is as cheap as any way can be.
    pub fn sees_goal(&self, body: &Body, goal: Vec3, is_taken: bool, flood: &mut Flood) -> Result<bool> {
        let (terrain, ahead) = (self.frame.terrain, xz(goal) - body.position);
        if matches!(terrain, Terrain::Open) {
            return Ok(true);
        } else if ahead.length() > body.range + SIGHT * terrain.pace(body.radius) * if is_taken { 2.0 } else { 1.0 } {
            return Ok(false);
        }
        // Where the goal is near a wall, only a route knows how near the agent can come.
        let (footprint, end) =
            (body.footprint(), lifted(short_of(body.position, xz(goal), DEPTH * body.range), goal.y));
        let fits = !matches!(terrain, Terrain::Grid(grid) if xz(grid.fit(footprint, xz(end))) != xz(end));
        let scaled = terrain.narrowed(footprint, if is_taken { KEEPS } else { TAKES });
        let price = terrain.price(scaled, body.place(), end, self.rise(body), flood)?;
        Ok(fits && price.is_some_and(|price| price <= 1.001 * terrain.least_price(footprint)))
    }

    /// Whether a holder is in view on the way by some points, within a length.
    pub(super) fn meets_holder(&self, body: &Body, points: impl Iterator<Item = Vec3>, length: f32) -> bool {
        let (mut from, mut left) = (body.point(), min(length, view(self.frame.terrain, body)));
        let is_level = matches!(self.frame.terrain, Terrain::Open);
        !self.holders.items.is_empty()
            && points
                .map_while(|point| {
                    let (to, leg) = (if is_level { point.with_y(from.y) } else { point }, xz(point - from).length());
                    let ends = (left > 0.0).then(|| [from, if leg > left { from.lerp(to, left / leg) } else { to }]);
                    (from, left) = (to, left - leg);
                    ends
                })
                .any(|ends| self.holders.block(body.radius, body.avoids, ends))
    }

    /// Whether the first part of the way to a waypoint is clear of walls.
    pub fn sees(&self, body: &Body, point: Vec3, flood: &mut Flood) -> Result<bool> {
        let (terrain, length) = (self.frame.terrain, body.position.distance(xz(point)));
        let beyond = length - LOOK_AHEAD * terrain.pace(body.radius);
        let end = lifted(short_of(body.position, xz(point), beyond), point.y);
        let rise = if beyond > 0.0 { f32::MAX } else { self.frame.options.floor_gap };
        terrain.is_clear(terrain.narrowed(body.footprint(), KEEPS), body.place(), end, rise, flood)
    }

    /// Lists an agent's way for up to a length, from where it stands, in legs of a few paces.
    pub fn trace(&self, body: &Body, route: &Route, length: f32, way: &mut Vec<Vec3>) -> Result {
        let waypoints = if body.is(ON_FIELD) && !body.is(ON_DETOUR) { &[] } else { route.ahead() };
        let goal = (waypoints.is_empty() && body.is(TO_GOAL)).then(|| route.goal.nearest(body.position));
        let beyond = self.cells_ahead(body, waypoints.last().map_or(body.position, |end| xz(end.point)));
        let mut points = walkable(waypoints).chain(goal).chain(beyond);
        // On a detour from a field, what remains is that of the detour alone.
        let rest = if body.is(ON_DETOUR) { length } else { body.remaining - body.range + body.radius };
        let (mut left, longest) = (min(length, rest), 8.0 * self.frame.terrain.pace(body.radius));
        way.clear();
        way.try_push(body.point())?;
        let (mut from, mut to) = (body.point(), points.next());
        while let Some(point) = to.filter(|_| left > 0.0 && way.len() < MOST_TRACED) {
            let leg = xz(point - from).length();
            from = if leg > longest { from.lerp(point, longest / leg) } else { point };
            (left, to) = (left - min(leg, longest), if leg > longest { to } else { points.next() });
            if leg > 0.0 {
                way.try_push(from)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn look(&self, body: &mut Body, route: &mut Route, goal: Vec3, flood: &mut Flood) -> Result {
        if route.need != Need::Nothing {
            return Ok(());
        } else if body.is(TRAPPED) && route.moved <= 0.25 * body.remaining {
            if route.retry == 0 {
                route.ask(body, Need::Detour);
            }
            return Ok(());
        }
        let is_direct = route.ahead().is_empty();
        if is_direct || route.moved > 0.0 {
            let sees_goal = self.sees_goal(body, goal, is_direct, flood)?;
            let meets_holder =
                sees_goal && self.meets_holder(body, [goal].into_iter(), body.position.distance(xz(goal)) - body.range);
            if sees_goal && !meets_holder {
                route.clear(body);
                body.flags &= !NO_PATH;
                return Ok(());
            } else if is_direct && meets_holder {
                route.ask(body, Need::Detour);
                return Ok(());
            } else if is_direct || route.moved > 0.25 * (body.remaining - body.range) || body.is(NO_PATH) {
                route.ask_again(body);
                return Ok(());
            }
        }
        self.look_along(body, route, flood)
    }

    pub(super) fn look_along(&self, body: &mut Body, route: &mut Route, flood: &mut Flood) -> Result {
        let Some(&here) = route.ahead().first() else { return Ok(()) };
        if self.sees(body, here.point, flood)? {
            let end = route.waypoints[route.waypoints.len() - 1].point;
            let range =
                if body.is(ON_FIELD) { 0.0 } else { body.range - xz(end - route.goal.nearest(xz(end))).length() };
            let length = body.position.distance(xz(here.point)) + here.rest - max(range, 0.0);
            if self.meets_holder(body, walkable(route.ahead()), length) {
                route.ask(body, Need::Detour);
            }
            return Ok(());
        }
        // One that is shoved off a corner usually still sees the corner. One that keeps losing ground so needs another.
        let before = route.waypoints.get((route.next as usize).wrapping_sub(1)).filter(|before| {
            let distance = body.position.distance(xz(before.point));
            let is_near = distance < 0.5 * LOOK_AHEAD * self.frame.terrain.pace(body.radius);
            is_near
                && !body.is(JOSTLES)
                && body.setback < 6.0 * body.radius
                && distance > 2.0 * before.room
                && before.link == NO_ID
                && here.price < Waypoint::BLOCKED
        });
        match before {
            Some(before) if self.sees(body, before.point, flood)? => (route.next, route.lane) = (route.next - 1, 0),
            _ if body.is(ON_FIELD) => route.clear(body),
            _ => route.ask(body, Need::Rejoin),
        }
        Ok(())
    }

    /// Moves on from each waypoint that is no longer needed, and starts over a link.
    fn advance(&self, looks: bool, body: &mut Body, route: &mut Route, flood: &mut Flood) -> Result {
        let (terrain, stride) = (self.frame.terrain, body.max_speed * self.frame.seconds);
        for _ in 0..4 {
            let &[here, after, ..] = route.ahead() else { break };
            let distance = body.position.distance(xz(here.point));
            if here.link != NO_ID {
                if distance <= body.radius + stride && self.sees(body, here.point, flood)? {
                    route.next += 1;
                    body.raise(ON_LINK, CrowdEventKind::LINK);
                }
                break;
            }
            // One that has reached its place in the gate and sees no further closes in on the corner.
            if body.position.distance(xz(here.point) + here.gate * (f32::from(route.lane) / 255.0))
                < body.radius + stride
            {
                // The gate narrows each time, or traffic could keep sending it back there.
                route.waypoints[route.next as usize].gate *= if route.lane > 0 { 0.5 } else { 1.0 };
                (route.lane, route.traffic) = (0, 0);
            }
            let is_near = distance <= 2.0 * (stride + here.room);
            let sight = match here.is_kept {
                true if body.stalled_seconds > 0.5 => 6.0 * body.radius,
                true => 0.0,
                false => SIGHT * terrain.pace(body.radius),
            };
            if !(is_near || looks && distance < sight) {
                break;
            }
            // A leg that has yet to be found never comes into view.
            let reach = if after.price < Waypoint::BLOCKED { 0.1 * here.room } else { here.room + stride };
            if distance > reach + 4.0 * f32::EPSILON * body.position.abs().max_element() {
                let share = if is_near && body.stalled_seconds > 0.0 { KEEPS } else { TAKES };
                let (footprint, rise) = (terrain.narrowed(body.footprint(), share), self.frame.options.floor_gap);
                let Some(price) = terrain.price(footprint, body.place(), after.point, rise, flood)? else { break };
                let by_here = distance * here.price + xz(after.point - here.point).length() * after.price;
                let pays = price * body.position.distance(xz(after.point)) <= 1.02 * by_here;
                if !(is_near || pays)
                    || distance > max(2.0 * here.room, 0.5 * body.radius)
                        && self.meets_holder(body, [after.point].into_iter(), f32::MAX)
                {
                    break;
                }
            }
            (route.next, route.lane) = (route.next + 1, 0);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn follow(
        &self,
        id: u32,
        body: &mut Body,
        route: &mut Route,
        speed: f32,
        flood: &mut Flood,
    ) -> Result<Standing> {
        let (looks, next) = (self.frame.looks(id), route.next);
        self.advance(looks, body, route, flood)?;
        if looks || route.next != next {
            self.choose_lane(id, body, route, flood)?;
        }
        let [here, later @ ..] = route.ahead() else { return Ok(Standing::UnderWay) };
        let (ahead, end) = (xz(here.point) - body.position, later.last().unwrap_or(here).point);
        let (direction, distance) = (ahead.normalize_or_zero(), ahead.length());
        // A way that has grown longer is ground lost.
        let lost = distance + here.rest - body.remaining - 2.0 * body.max_speed * self.frame.seconds;
        if lost > 0.0 && !body.is(ON_FIELD) && route.moved == 0.0 {
            body.setback = max(body.setback, min(body.setback + lost, LOOK_AHEAD * body.radius));
        }
        body.remaining = distance + here.rest;
        if body.is(ON_LINK) {
            return Ok(Standing::UnderWay);
        } else if later.is_empty()
            && distance <= body.radius * if body.is(NO_PATH) && body.is(SETTLED) { DISPLACED } else { SLACK }
        {
            let is_final = body.is(NO_PATH) || route.need != Need::Path && route.moved == 0.0;
            if is_final && route.group().is_some() {
                route.leave_group(body, Membership::Finishing);
                return Ok(Standing::UnderWay);
            }
            return Ok(if is_final { Standing::AtEnd } else { Standing::UnderWay });
        }
        let mut limit = self.limit(body, speed);
        if !later.is_empty() {
            limit.leeway = min(limit.leeway, here.room + 0.25 * distance);
        }
        if ahead.dot(body.velocity) < 0.0 {
            limit.stop(distance);
        }
        for (corner, after) in route.ahead().iter().zip(later) {
            let to_corner = max(body.remaining - corner.rest, 0.0);
            if !limit.is_affected_at(to_corner) {
                break;
            } else if let Some(leg) = xz(after.point - corner.point).try_normalize() {
                limit.turn(to_corner, direction, leg, corner.room);
            }
        }
        if !body.is(ON_FIELD) {
            let short = DEPTH * body.range - xz(end - route.goal.nearest(xz(end))).length() - route.moved;
            limit.stop(max(body.remaining - max(short, 0.0), 0.1 * body.remaining));
        }
        // A lane would lead one that has come up to its gathering away from it.
        let lane = if body.is(JOSTLES) { 0 } else { route.lane };
        let direction = (ahead + here.gate * (f32::from(lane) / 255.0)).normalize_or_zero();
        (body.heading, body.preferred) = (ahead, limit.along(direction, body.velocity));
        Ok(Standing::UnderWay)
    }
}

/// The way ends for now at a link, or at a leg that has yet to be found.
fn walkable(waypoints: &[Waypoint]) -> impl Iterator<Item = Vec3> {
    let legs = waypoints.windows(2).take_while(|leg| leg[0].link == NO_ID && leg[1].price < Waypoint::BLOCKED);
    waypoints.first().into_iter().chain(legs.map(|leg| &leg[1])).map(|waypoint| waypoint.point)
}

/// The point of a segment that lies a distance before its end, or that end if the distance is not positive.
pub fn short_of(from: Vec2, to: Vec2, distance: f32) -> Vec2 {
    let length = from.distance(to);
    match distance {
        ..=0.0 => to,
        _ if distance >= length => from,
        _ => from + (to - from) * (1.0 - distance / length),
    }
}

/// How far an agent looks for holders. One that is held up looks ever farther, to the head of its queue.
pub fn view(terrain: &Terrain, body: &Body) -> f32 {
    LOOK_AHEAD * terrain.pace(body.radius) * min(1.0 + 0.5 * body.stalled_seconds, 8.0)
}
