//! What an agent remembers besides its route, and how it takes a new order.

use crate::crowd::agent::CrowdEventKind;
use crate::crowd::body::*;
use crate::crowd::routes::{Extent, Goal, Membership, Need, Route};
use crate::geometry::{clamp, max, min, xz};
use glam::Vec2;

/// Agents stand this much of their radii apart when they touch.
pub const RIM_TO_RIM: f32 = 1.12;
/// A goal that is moved again within this many seconds is taken to be moving.
const MOVING_GOAL_SECONDS: f32 = 0.3;
/// The timers count this many a second.
const TIMER_RATE: f32 = 65_535.0 / 2.0;
/// An agent that the game puts far back is not held up for all of the way that it walks again.
const MOST_LOST_SECONDS: f32 = 0.5;
/// Root motion may well be slower than the agent. A body that keeps less than this much of each step is held back, and
/// runs up a debt that no jitter pays off.
const LEAST_KEPT: f32 = 0.1;

#[derive(Clone, Copy, Default)]
pub struct Order {
    /// The velocity that it was set to, or that of its goal.
    pub drift: Vec2,
    /// A unit vector, if its turn rate is finite.
    pub facing: Vec2,
    pub turn_rate: f32,
    pub serial: u32,
    /// Since its goal last moved, and for how much longer the drift holds.
    pub since_moved: u16,
    pub drift_left: u16,
    /// How many had its goal when it last met one who had settled.
    pub rivals: u16,
    /// The way that the game has taken back by repositioning it, as a time at its top speed.
    pub lost: u16,
    /// Ticks for which it has jostled, and since it last did.
    pub jostled: u8,
    pub apart: u8,
    /// Ticks that are left of its escape, and how many it has tried.
    pub escape: u8,
    pub escapes: u8,
}

impl Order {
    /// Drops the old order for one of some kind.
    pub fn replace(&mut self, body: &mut Body, route: &mut Route, kind: u32, group: u32) {
        (body.flags, body.group) = (body.flags & !(ORDERS | PROGRESS | MEETS_SETTLED) | kind, group);
        (body.range, body.remaining, route.goal) = (0.0, 0.0, Goal::default());
        (self.drift, self.since_moved, self.drift_left, self.jostled) = (Vec2::ZERO, 0, 0, 0);
        (self.lost, route.membership) = (0, Membership::Shared);
        body.set_off();
        route.clear(body);
    }

    /// Gives an order with a goal. One that only moves the old goal a little keeps the route, and the agent's turn.
    pub fn pursue(&mut self, body: &mut Body, route: &mut Route, goal: Goal, range: f32) {
        let kind = TO_GOAL
            | match goal.extent {
                Extent::Agent { .. } => CHASES,
                Extent::Slot { .. } => IN_FORMATION,
                _ => 0,
            };
        let is_alike = body.flags & ORDERS == kind && route.goal.extent == goal.extent && !route.is_given;
        if is_alike && (route.goal.point, body.range) == (goal.point, range) {
            return;
        } else if is_alike && !jumps(body, route, goal) {
            let (shift, seconds) = (xz(goal.point - route.goal.point), f32::from(self.since_moved) / TIMER_RATE);
            let is_moving = seconds <= MOVING_GOAL_SECONDS && shift.length() <= 2.0 * body.max_speed * seconds;
            if seconds > 0.0 {
                self.drift = if is_moving { shift / seconds } else { Vec2::ZERO };
                (self.drift_left, self.since_moved) = (self.since_moved.saturating_add(self.since_moved / 2), 0);
            }
            route.moved += goal.point.distance(route.goal.point) + (range - body.range).abs();
            route.membership = Membership::Shared;
            // One that keeps up with a moving goal does not arrive at each step.
            body.flags &= if is_moving { u32::MAX } else { !ARRIVED };
        } else {
            let is_lost = if is_alike { body.flags & NO_PATH } else { 0 };
            self.replace(body, route, kind | is_lost, 0);
            body.remaining = body.position.distance(xz(goal.point));
            route.ask(body, Need::Path);
        }
        let words = (goal.point + 0.0).to_array().map(f32::to_bits);
        body.group = words.iter().fold(1, |hash, word| (hash ^ word).wrapping_mul(0x9E37_79B1).rotate_left(15));
        (route.goal, body.range) = (goal, range);
    }

    /// The velocity of a goal that the game moves.
    #[inline]
    pub fn drift_over(&mut self, seconds: f32) -> Vec2 {
        let (elapsed, drift) = (min(seconds * TIMER_RATE + 0.5, 65_535.0) as u16, self.drift);
        let holds = self.drift_left > 0;
        (self.since_moved, self.drift_left) =
            (self.since_moved.saturating_add(elapsed), self.drift_left.saturating_sub(elapsed));
        if holds { drift } else { Vec2::ZERO }
    }

    /// Notes how much of its walk the game is about to take back. A length of walk, unlike ground along its way, is
    /// still right if that way has turned by the next step.
    pub fn lose_ground(&mut self, body: &Body, to: Vec2) {
        if let Some(walk) =
            body.velocity.try_normalize().filter(|_| body.preferred != Vec2::ZERO && body.max_speed > 0.0)
        {
            let (back, way) = (body.position - to, body.heading.normalize_or_zero());
            // What it keeps by sliding across its way is no gain.
            let length = if walk.dot(way) > 0.25 { back.dot(way) / walk.dot(way) } else { back.dot(walk) };
            let lost = f32::from(self.lost) + length / (1.0 - LEAST_KEPT) / body.max_speed * TIMER_RATE;
            self.lost = clamp(lost + 0.5, 0.0, MOST_LOST_SECONDS * TIMER_RATE) as u16;
        }
    }

    /// The share of the last step that is left once it has gone towards the lost ground.
    #[inline]
    pub fn share_kept(&mut self, body: &Body, seconds: f32) -> f32 {
        if self.lost == 0 || body.velocity == Vec2::ZERO {
            return 1.0;
        }
        let walked = body.velocity.length() * seconds * TIMER_RATE / body.max_speed;
        let lost = self.lost;
        self.lost = lost.saturating_sub((walked + 0.5) as u16);
        max(1.0 - f32::from(lost) / walked, 0.0)
    }
}

/// Whether a goal moves so far that the old route is of no use.
fn jumps(body: &Body, route: &Route, goal: Goal) -> bool {
    goal.point.distance(route.goal.point) > 0.25 * body.remaining + 2.0 * body.radius + 0.2 * body.max_speed
}

/// Moves the goal of each chaser to its quarry. One whose quarry has left the crowd stops, and says so. Returns
/// whether any is left.
pub fn track_quarries(bodies: &mut [Body], orders: &mut [Order], routes: &mut [Route]) -> bool {
    let mut is_any_left = false;
    for id in 0..bodies.len() {
        let (true, Extent::Agent { serial, gap }) = (bodies[id].is(CHASES), routes[id].goal.extent) else { continue };
        let other = bodies[id].group as usize;
        let quarry = bodies.get(other).filter(|quarry| quarry.is(LIVE) && orders[other].serial == serial);
        let quarry = quarry.map(|quarry| (quarry.point(), quarry.velocity, quarry.radius));
        let (body, order, route) = (&mut bodies[id], &mut orders[id], &mut routes[id]);
        let Some((point, velocity, radius)) = quarry else {
            order.replace(body, route, 0, 0);
            body.raise(NO_PATH, CrowdEventKind::NO_PATH);
            continue;
        };
        let goal = Goal { point, ..route.goal };
        route.moved += point.distance(route.goal.point);
        if jumps(body, route, goal) {
            route.clear(body);
            route.ask(body, Need::Path);
        }
        (route.goal, order.drift, body.range) = (goal, velocity, gap + RIM_TO_RIM * (body.radius + radius));
        is_any_left = true;
    }
    is_any_left
}
