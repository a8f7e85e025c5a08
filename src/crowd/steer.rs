//! Where an agent would go if it were alone, and whether it is getting there.

use super::agent::*;
use super::ground::cell_of;
use super::leads::Lead;
use super::pace::Pace;
use super::step::Step;
use super::{Ground, greater, lesser, shortened};
use crate::navmesh::{Flood, NavStep};
use crate::path::{FlowField, Grid};
use crate::{NO_ID, Result};
use glam::{IVec2, Vec2};
use std::hint::select_unpredictable;

/// An agent looks for its next waypoint once in this many steps, and checks its current one a quarter as often.
const STEPS_PER_LOOK: u32 = 4;
/// An agent on a flow field looks this far for turns, and goes no faster than would take one that lay just beyond.
const CELLS_AHEAD: usize = 64;
const AROUND: [IVec2; 8] =
    [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y, IVec2::ONE, IVec2::NEG_ONE, IVec2::new(-1, 1), IVec2::new(1, -1)];

impl Step<'_> {
    /// Sets the agent's wish and the distance that it has to go.
    #[inline]
    pub(super) fn steer(
        &self,
        id: u32,
        walker: &mut Walker,
        lead: impl FnOnce() -> Option<Lead>,
        path: &[NavStep],
        flood: &mut Flood,
    ) -> Result {
        (walker.wish, walker.rank) = (Vec2::ZERO, f32::MAX);
        if walker.is(PAUSED | ON_LINK) {
            return Ok(());
        }
        if walker.is(ARRIVED) {
            walker.wish = self.groups.shuffle(walker);
        } else if walker.is(DRIVEN) {
            walker.wish = shortened(flat(walker.target), walker.max_speed);
        } else if walker.is(ON_FIELD) {
            self.follow_field(walker, lead());
        } else if walker.is(TO_POINT) && matches!(self.ground, Ground::Open) {
            walker.flags &= !(WANTS_PATH | NO_PATH);
            self.approach(walker, flat(walker.target));
        } else if walker.is(TO_POINT) {
            self.follow_path(id, walker, path, flood)?;
        }
        if walker.is_under_way() {
            self.watch_headway(walker);
        }
        if (walker.is_under_way() || walker.is(DRIVEN)) && walker.wish != Vec2::ZERO {
            walker.rank = walker.remaining;
        }
        Ok(())
    }

    #[inline]
    fn follow_field(&self, walker: &mut Walker, lead: Option<Lead>) {
        walker.remaining = 0.0;
        let Ground::Grid(grid, fields) = self.ground else { return };
        let Some(field) = fields.get(walker.group as usize) else { return };
        let Some(Lead { costs, next, direction, distance }) = lead else { return self.seek_field(walker, grid, field) };
        let cell_size = grid.layout().cell_size;
        walker.remaining = costs[1] * cell_size + distance;
        if costs[0] * cell_size <= walker.arrival_distance {
            walker.raise(ARRIVED, CrowdEventKind::ARRIVED);
        } else {
            let mut pace = self.pace(walker);
            if pace.minds(distance) {
                pace.speed = heed_field(self.pace(walker), field, cell_size, (next, distance, direction));
            }
            walker.wish = pace.along(direction, walker.velocity);
        }
    }

    /// A field for wide units has nothing to say beside a wall, so step away from it.
    #[cold]
    fn seek_field(&self, walker: &mut Walker, grid: &Grid, field: &FlowField) {
        let layout = grid.layout();
        let leads_on = |&way: &Vec2| {
            let there = walker.position + way * layout.cell_size;
            grid.is_open(cell_of(grid, there)) && field.sample(layout.plane.lift(there, 0.0)).outcome.is_found()
        };
        if let Some(way) = AROUND.into_iter().map(IVec2::as_vec2).find(leads_on) {
            let mut pace = self.pace(walker);
            pace.stop(layout.cell_size);
            walker.wish = way.normalize() * pace.speed;
        }
    }

    #[inline(never)]
    fn follow_path(&self, id: u32, walker: &mut Walker, path: &[NavStep], flood: &mut Flood) -> Result {
        let turn = self.number.wrapping_add(id);
        let Some([here, rest @ ..]) = path.get(walker.waypoint as usize..) else { return Ok(()) };
        let (mut here, mut rest) = (here, rest);
        let mut pace = self.pace(walker);
        let reach = greater(0.25 * walker.radius, lesser(walker.max_speed * self.seconds, 0.5 * pace.leeway));
        if let [next, later @ ..] = rest {
            let (ahead, stride) = (flat(here.point) - walker.position, walker.max_speed * self.seconds);
            let distance = ahead.length();
            if here.link != NO_ID {
                if distance <= walker.radius + stride {
                    walker.waypoint += 1;
                    walker.raise(ON_LINK, CrowdEventKind::LINK);
                    return Ok(());
                }
            } else {
                // Cutting a corner from afar could cross dear ground that the path went round.
                let may_cut = distance < greater(6.0 * walker.radius, 2.0 * pace.leeway)
                    || walker.stalled_seconds > 0.5
                    || ahead.dot(walker.velocity) < 0.0 && distance < 4.0 * pace.leeway;
                let looks = distance <= stride + reach || may_cut && turn.is_multiple_of(STEPS_PER_LOOK);
                if distance <= reach || looks && self.ground.sees(walker, next.point, self.open_areas, flood)? {
                    (here, rest) = (next, later);
                    walker.waypoint += 1;
                }
            }
        }
        let checks = walker.stalled_seconds > 0.25 && turn.is_multiple_of(4 * STEPS_PER_LOOK) && !walker.is(SEARCHING);
        if checks && !self.ground.sees(walker, here.point, self.open_areas, flood)? {
            walker.ask_for_path();
        }
        if rest.is_empty() {
            self.approach(walker, flat(here.point));
        } else {
            let ahead = flat(here.point) - walker.position;
            let (direction, mut distance, mut from) = (ahead.normalize_or_zero(), ahead.length(), here.point);
            // A long step must land within reach of the waypoint.
            pace.speed = lesser(pace.speed, (distance + 0.5 * reach) * self.rate);
            for step in rest {
                if pace.minds(distance)
                    && let Some(leg) = flat(step.point - from).try_normalize()
                {
                    pace.turn(distance, direction, leg);
                }
                distance += std::mem::replace(&mut from, step.point).distance(step.point);
            }
            pace.stop(distance);
            (walker.remaining, walker.wish) = (distance, pace.along(direction, walker.velocity));
        }
        Ok(())
    }

    /// Walks the last leg, braking in time.
    #[inline]
    fn approach(&self, walker: &mut Walker, goal: Vec2) {
        let ahead = goal - walker.position;
        let distance = ahead.length();
        walker.remaining = distance;
        // A goal beside a wall is as near as the agent's radius lets it come.
        let slack = if walker.stalled_seconds > 0.5 { 1.5 } else { 0.05 } * walker.radius;
        if distance > greater(walker.arrival_distance, slack) {
            let mut pace = self.pace(walker);
            pace.stop(distance);
            walker.wish = pace.along(ahead / distance, walker.velocity);
        } else if !walker.is(NO_PATH | WANTS_PATH | SEARCHING) {
            walker.raise(ARRIVED, CrowdEventKind::ARRIVED);
        }
    }

    #[inline]
    fn watch_headway(&self, walker: &mut Walker) {
        let headway = lesser(0.5 * walker.radius, 0.1 * walker.max_speed);
        let Walker { remaining, least_remaining, stalled_seconds, .. } = *walker;
        let (low, high) = (least_remaining - headway, least_remaining + 4.0 * walker.radius);
        let waits = walker.is(NO_PATH | WANTS_PATH | SEARCHING) && walker.wish == Vec2::ZERO;
        let (gains, stalled_seconds) = (remaining < low, stalled_seconds + if waits { 0.0 } else { self.seconds });
        // A new goal or a detour starts the count of headway afresh. One comparison compiles to no branch.
        let high = if least_remaining == 0.0 { -1.0 } else { high };
        walker.least_remaining =
            if greater(low - remaining, remaining - high) > 0.0 { remaining } else { least_remaining };
        walker.stalled_seconds = if gains { 0.0 } else { stalled_seconds };
        walker.flags &= select_unpredictable(gains, !STUCK, u32::MAX);
        if walker.stalled_seconds >= self.options.stuck_time && !walker.is(STUCK) {
            walker.raise(STUCK, CrowdEventKind::STUCK);
            walker.ask_for_path();
        }
    }
}

/// The speed for a field's goal and its turns beside walls, from a cell at a distance and in a direction. In the open
/// a turn may be taken wide, since the field leads on from wherever that ends.
#[inline(never)]
fn heed_field(mut pace: Pace, field: &FlowField, cell_size: f32, start: (IVec2, f32, Vec2)) -> f32 {
    let (mut cell, mut distance, direction) = start;
    for _ in 0..CELLS_AHEAD {
        let Some((next, _)) = field.next(cell).filter(|&(next, _)| next != cell) else { break };
        let leg = (next - cell).as_vec2();
        let (length, unheeded) = (leg.length(), pace.speed);
        pace.turn(distance, direction, leg / length);
        if pace.speed < unheeded && AROUND.iter().all(|&way| field.next(cell + way).is_some()) {
            pace.speed = unheeded;
        }
        (cell, distance) = (next, distance + length * cell_size);
        if !pace.minds(distance) {
            return pace.speed;
        }
    }
    pace.turn(distance, direction, Vec2::ZERO);
    pace.speed
}
