//! Who goes first, and whether an agent gets on.
//!
//! The agent with the least time to go has precedence, counted less a quarter of the time that it has been on its way.
//! Getting on only strengthens that, so the first keeps its place until it arrives, and nobody waits for ever. One that
//! has precedence and still gets nowhere, as against others in a dead end, gives it up until it does better than before.

use super::order::Order;
use crate::crowd::agent::CrowdEventKind;
use crate::crowd::body::*;
use crate::crowd::frame::{Frame, TICKS_PER_SECOND};
use crate::geometry::{max, min};
use glam::Vec2;
use std::hint::select_unpredictable;

/// A rank counts this many a second, so a tick of age is worth a quarter of its time.
const RANKS_PER_SECOND: f32 = 4.0 * TICKS_PER_SECOND as f32;
/// Those who return to their places go mostly by age. Otherwise each would lose to the next that it displaced.
const RETURNING_WEIGHT: f32 = 1.0 / 16.0;
/// Strikes go round, so that two who both fail take turns.
pub const MOST_STRIKES: u8 = 5;
/// Seconds: next to none.
const MOMENT: f32 = 1e-4;
/// The first strike takes this long, and each later one as much longer.
const TICKS_PER_STRIKE: u8 = 48;

/// For an agent that wants to move at a speed, by what it did in the last step.
#[inline]
pub fn watch_progress(frame: &Frame, body: &mut Body, order: &mut Order, speed: f32) {
    let kept = order.share_kept(body, frame.seconds);
    let forward = kept * body.velocity.dot(body.preferred) / speed;
    body.setback -= forward * frame.seconds;
    body.age = body.age.saturating_add(frame.ticks.into());
    let has_got_on = body.setback < -min(0.5 * body.radius, 0.1 * body.max_speed);
    let has_no_trouble = (body.stalled_seconds == 0.0) & (body.failing | body.strikes == 0) & !body.is(STUCK);
    if has_no_trouble & (forward > 0.25 * speed) {
        // Most are here, and get on at every other step or so, which no branch predicts.
        body.setback = f32::from_bits(select_unpredictable(has_got_on, 0, body.setback.to_bits()));
    } else if has_got_on {
        (body.setback, body.stalled_seconds, body.failing, body.strikes) = (0.0, 0.0, 0, 0);
        body.flags &= !STUCK;
    } else if body.stalled_seconds == 0.0 && body.is(UNHINDERED) && kept > 0.0 && forward >= 0.0 {
        // It is only gathering speed.
    } else if forward > 0.25 * speed && (body.stalled_seconds <= MOMENT || body.setback > 0.5 * body.radius) {
        // It is making up lost ground, but counts as held up until it has. Otherwise it could go to and fro for ever.
        let least = min(body.stalled_seconds, MOMENT);
        body.stalled_seconds = max(min(body.stalled_seconds, frame.options.stuck_time) - 3.0 * frame.seconds, least);
        body.failing = body.failing.saturating_sub(frame.ticks);
        body.flags &= if body.stalled_seconds <= MOMENT { !STUCK } else { u32::MAX };
    } else {
        stall(frame, body);
    }
}

#[inline]
pub fn stall(frame: &Frame, body: &mut Body) {
    body.stalled_seconds += frame.seconds;
    // One that inherits nothing from those that it waits for may be waiting in a ring.
    let is_waiting = body.led != 0 || body.is(GIVES_WAY) && body.tier != LAST;
    body.failing = body.failing.saturating_add(if is_waiting { 0 } else { frame.ticks });
    if body.failing >= TICKS_PER_STRIKE.saturating_mul(1 + body.strikes.min(MOST_STRIKES)) {
        (body.failing, body.strikes) = (0, body.strikes % MOST_STRIKES + 1);
    }
    if body.stalled_seconds >= frame.options.stuck_time && !body.is(DRIVEN) {
        body.raise(STUCK, CrowdEventKind::STUCK);
    }
}

/// One that has precedence and is held up all the same tries ever wider angles, which upsets any balance of corners and
/// neighbours.
#[inline]
pub fn waver(frame: &Frame, id: u32, body: &Body) -> Vec2 {
    let draw = (frame.clock >> 14 ^ id.wrapping_mul(0x85EB_CA6B)).wrapping_mul(0x9E37_79B9);
    let aside = (draw ^ draw >> 15).wrapping_mul(0xC2B2_AE35) as i32 as f32 / i32::MAX as f32;
    let tangent = aside * min(1.5 * max(body.stalled_seconds - 0.1, 0.0), 2.0);
    (body.preferred + body.preferred.perp() * tangent) / (1.0 + tangent * tangent).sqrt()
}

/// The tier and rank of an agent that wants to move.
#[inline]
pub fn own_precedence(body: &Body, is_jostling: bool) -> (u32, u32) {
    let level = match () {
        () if body.is(ESCAPES) => 0,
        () if is_jostling => JOSTLING_LEVEL,
        () if body.is(NO_PATH) => JOSTLING_LEVEL - 1,
        () => 1 + 2 * u32::from(body.strikes.min(MOST_STRIKES)) + u32::from(body.is(RETURNING)),
    };
    let weight = if body.is(RETURNING) { RETURNING_WEIGHT * RANKS_PER_SECOND } else { RANKS_PER_SECOND };
    let time = min(weight * body.remaining / body.max_speed, 1e7) as u32 + u32::from(u16::MAX - body.age);
    (tier_of(level, body.priority), time << HOP_BITS)
}

/// Takes the better of its own precedence and that which it inherited in the last step.
#[inline]
pub fn set_precedence(frame: &Frame, body: &mut Body, own: (u32, u32)) {
    let inherited = (body.tier, body.rank.saturating_sub(u32::from(frame.ticks) << HOP_BITS));
    (body.tier, body.rank) = if body.tier == LAST { own } else { own.min(inherited) };
}
