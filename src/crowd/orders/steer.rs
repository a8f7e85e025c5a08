//! Asks whether an agent's order is met, and sets the velocity that it would take if it were alone.

use super::gatherings::Gatherings;
use super::order::Order;
use super::precedence::{MOST_STRIKES, own_precedence, set_precedence, stall, watch_progress, waver};
use crate::Result;
use crate::crowd::agent::CrowdEventKind;
use crate::crowd::body::*;
use crate::crowd::clamp_length;
use crate::crowd::frame::TICKS_PER_SECOND;
use crate::crowd::routes::{Follower, RUN, Route, Standing};
use crate::geometry::{min, saturate};
use crate::navmesh::Flood;
use crate::path::FlowSample;
use crate::random::Random;
use glam::Vec2;

const SECOND: u8 = TICKS_PER_SECOND as u8;
/// An agent that has arrived is reported to have left once it is this much of its radius out of range.
const LEEWAY: f32 = 0.5;

pub struct Steering<'a> {
    pub follower: Follower<'a>,
    pub gatherings: &'a Gatherings,
    /// The ground or the holders differ from the last step's.
    pub is_changed: bool,
}

impl Steering<'_> {
    /// For up to [`RUN`] agents from an id on. Each loop is short enough for the processor to overlap several agents.
    pub fn steer(
        &self,
        first: u32,
        (bodies, orders, routes): (&mut [Body], &mut [Order], &mut [Route]),
        samples: &[FlowSample; RUN],
        flood: &mut Flood,
    ) -> Result {
        let (orders, routes, mut jostles) = (&mut orders[..bodies.len()], &mut routes[..bodies.len()], [false; RUN]);
        for (at, body) in bodies.iter_mut().enumerate().take(RUN).filter(|(_, body)| body.is(PLACED)) {
            jostles[at] = self.aim(first + at as u32, (body, &mut orders[at], &mut routes[at]), &samples[at], flood)?;
        }
        let walks = |(_, body): &(usize, &mut Body)| body.flags & (PLACED | PAUSED | ON_LINK) == PLACED;
        for (at, body) in bodies.iter_mut().enumerate().take(RUN).filter(walks) {
            self.contend(first + at as u32, (body, &mut orders[at], &routes[at]), jostles[at]);
        }
        for (_, body) in bodies.iter_mut().enumerate().filter(walks) {
            gather_speed(body, self.follower.frame.seconds);
        }
        Ok(())
    }

    /// Sets the preferred velocity. Returns whether it jostles for a place.
    #[inline]
    fn aim(
        &self,
        id: u32,
        (body, order, route): (&mut Body, &mut Order, &mut Route),
        sample: &FlowSample,
        flood: &mut Flood,
    ) -> Result<bool> {
        let (frame, mut is_jostling) = (self.follower.frame, false);
        body.preferred = Vec2::ZERO;
        if body.is(PAUSED | ON_LINK) {
            (body.tier, body.rank) = (LAST, LAST);
            return Ok(false);
        } else if body.is(ON_FIELD | TO_GOAL) {
            let standing = if body.is(ON_FIELD) {
                self.follower.follow_field(id, body, route, sample, flood)?
            } else {
                let speed = if body.is(IN_FORMATION) { self.gatherings.pace(body, route) } else { body.max_speed };
                let drift = if body.is(CHASES) { order.drift } else { order.drift_over(frame.seconds) };
                self.follower.seek(id, body, route, (speed, drift), flood)?
            };
            if standing != Standing::UnderWay || body.is(SETTLED | ARRIVED | MEETS_SETTLED | JOSTLES | TRAPPED) {
                is_jostling = self.judge(body, order, route, standing);
            }
        } else if body.is(DRIVEN) {
            body.preferred = clamp_length(order.drift, body.max_speed);
            body.heading = if order.drift == Vec2::ZERO { body.heading } else { order.drift };
        }
        self.follower.keep_side(id, body, flood)?;
        if body.is(TURNS) {
            self.turn(body, order);
        }
        Ok(is_jostling)
    }

    /// Watches how it gets on, and sets its precedence.
    #[inline]
    fn contend(&self, id: u32, (body, order, route): (&mut Body, &mut Order, &Route), is_jostling: bool) {
        let (frame, speed) = (self.follower.frame, body.preferred.length());
        let mut own = (LAST, if body.is(SETTLED) { body.remaining.to_bits() } else { LAST });
        let is_walking = speed > 0.0 && !body.is(SETTLED);
        if body.is(ESCAPES) && self.escape(body, order) {
            own = own_precedence(body, false);
        } else if is_walking {
            let strikes = body.strikes;
            if !body.is(TRAPPED) {
                watch_progress(frame, body, order, speed);
            }
            // In a queue that all goes one way, breaking out only delays it, so that is the last resort.
            let enough = || if body.is(CAUTIOUS) || route.has_met_traffic() { 2 } else { MOST_STRIKES };
            if body.strikes > strikes && body.strikes >= enough() && !body.is(DRIVEN) {
                break_out(body, order);
            }
            if body.stalled_seconds > 0.0 && !body.is(GIVES_WAY | DRIVEN | TRAPPED) {
                body.preferred = waver(frame, id, body);
            }
            own = own_precedence(body, is_jostling);
        } else if body.max_speed == 0.0 && body.is(TO_GOAL | ON_FIELD) && !body.is(SETTLED | TRAPPED) {
            stall(frame, body);
        }
        set_precedence(frame, body, own);
        // One that was led will most likely be led again, so it must not gather speed towards its own goal.
        if std::mem::take(&mut body.led) != 0 {
            body.flags &= !UNHINDERED;
        }
    }

    /// Settles an agent, or sets it off again. Returns whether it jostles for a place.
    fn judge(&self, body: &mut Body, order: &mut Order, route: &mut Route, standing: Standing) -> bool {
        let is_met = standing != Standing::UnderWay;
        body.flags = body.flags & !IN_RANGE | if is_met && !body.is(NO_PATH) { IN_RANGE } else { 0 };
        let is_jostling = !is_met && body.is(MEETS_SETTLED | JOSTLES) && self.jostle(body, order);
        if is_met || body.is(MEETS_SETTLED) && !is_jostling {
            body.preferred = if is_met { body.preferred } else { Vec2::ZERO };
            body.flags = body.flags & !STUCK | SETTLED;
            if standing == Standing::InRange {
                let inward = self.gatherings.at_goal_of(body).room_from(body);
                body.preferred += body.heading.normalize_or_zero() * (0.3 * inward * body.max_speed);
            }
            if !body.is(NO_PATH) {
                body.raise(ARRIVED, CrowdEventKind::ARRIVED);
            }
        } else {
            if body.is(SETTLED) {
                body.flags = body.flags & !SETTLED | RETURNING;
                body.set_off();
            }
            if body.remaining > body.range + LEEWAY * body.radius && (!body.is(JOSTLES) || order.apart > SECOND / 2)
                || body.is(NO_PATH)
            {
                body.flags &= !ARRIVED;
            }
        }
        if body.is(TRAPPED) {
            self.wait_in_trap(body, route);
        }
        is_jostling
    }

    /// One that meets those who have settled at its goal works its way round them while there is room, for as long as
    /// that could take.
    fn jostle(&self, body: &mut Body, order: &mut Order) -> bool {
        let ticks = self.follower.frame.ticks;
        if !body.is(MEETS_SETTLED) {
            order.apart = order.apart.saturating_add(ticks);
            if order.apart >= 2 * SECOND {
                (order.jostled, body.flags) = (0, body.flags & !JOSTLES);
            }
            return false;
        }
        let gathering = self.gatherings.at_goal_of(body);
        let members = gathering.members.min(u16::MAX.into()) as u16;
        let has_left = members < std::mem::replace(&mut order.rivals, members);
        let patience = f32::from(SECOND) * min(2.0 + 4.0 * (body.remaining + gathering.rim) / body.max_speed, 15.0);
        order.jostled = if has_left { 0 } else { order.jostled.saturating_add(ticks) };
        (order.apart, body.flags) = (0, body.flags | JOSTLES);
        if f32::from(order.jostled) >= patience || !gathering.has_room_for(body) {
            order.jostled = u8::MAX;
            return false;
        }
        let side = body.heading.perp().normalize_or_zero();
        let round = if side.dot(body.velocity) > 0.0 { side } else { -side };
        body.preferred = (round - side.perp()).normalize_or_zero() * (0.6 * body.max_speed);
        true
    }

    /// One that finds no way round holders walks up to them, and then stands and tries now and then.
    #[inline(never)]
    fn wait_in_trap(&self, body: &mut Body, route: &mut Route) {
        let frame = self.follower.frame;
        route.retry =
            if self.is_changed { route.retry.min(SECOND / 2) } else { route.retry }.saturating_sub(frame.ticks);
        if body.stalled_seconds > 1.0 {
            body.preferred = Vec2::ZERO;
        }
        if body.velocity.dot(body.preferred) < 0.25 * body.max_speed * body.max_speed && !body.is(SETTLED) {
            stall(frame, body);
        }
    }

    /// It walks at full speed within about 40° of the way that it faces, and not at all past 75°.
    #[inline(never)]
    fn turn(&self, body: &mut Body, order: &mut Order) {
        let Some(way) = body.heading.try_normalize() else { return };
        let (sine, cosine) = libm::sincosf(min(order.turn_rate * self.follower.frame.seconds, std::f32::consts::PI));
        let side = if order.facing.perp_dot(way) < 0.0 { -sine } else { sine };
        let turned = order.facing.rotate(Vec2::new(cosine, side)).normalize_or(way);
        order.facing = if order.facing.dot(way) >= cosine { way } else { turned };
        body.preferred *= saturate(2.0 * order.facing.dot(way) - 0.5);
    }

    /// An agent that fails again and again breaks out in some direction, and ever further.
    /// That undoes any jam in the end. Returns whether it is doing so.
    #[cold]
    fn escape(&self, body: &mut Body, order: &mut Order) -> bool {
        order.escape = order.escape.saturating_sub(self.follower.frame.ticks);
        body.flags &= if order.escape == 0 { !ESCAPES } else { u32::MAX };
        let way = Random::with_stream(order.serial.into(), order.escapes.into()).direction_2d();
        // One with somewhere to go has failed to get there, so it backs out.
        let backs = body.is(TO_GOAL | ON_FIELD) && !body.is(SETTLED) && way.dot(body.heading) > 0.0;
        body.preferred = if backs { -way } else { way } * body.max_speed;
        body.is(ESCAPES)
    }
}

/// Those who set off together would otherwise each wait to see the one ahead move.
#[inline]
fn gather_speed(body: &mut Body, seconds: f32) {
    if body.is(UNHINDERED) {
        body.velocity += clamp_length(body.preferred - body.velocity, body.acceleration * seconds);
        body.set_intent(body.preferred);
    }
}

fn break_out(body: &mut Body, order: &mut Order) {
    order.escapes = order.escapes.wrapping_add(1);
    (order.escape, body.flags) = ((SECOND / 2) << (order.escapes % 4), body.flags | ESCAPES);
}
