//! Steering and path following: the preferred velocity of each agent, which it would take if it were alone, and whether
//! it is stuck.

use super::agent::*;
use super::flow_samples::FlowStep;
use super::ground::cell_of;
use super::speed_limit::SpeedLimit;
use super::step::Step;
use super::{Ground, clamp_length};
use crate::geometry::{max, min, xz};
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
    /// Sets the agent's preferred velocity and the distance that it has to go.
    #[inline]
    pub(super) fn steer(
        &self,
        id: u32,
        agent: &mut CrowdAgent,
        flow: impl FnOnce() -> Option<FlowStep>,
        path: &[NavStep],
        flood: &mut Flood,
    ) -> Result {
        (agent.preferred, agent.rank) = (Vec2::ZERO, f32::MAX);
        if agent.is(PAUSED | ON_LINK) {
            return Ok(());
        }
        if agent.is(ARRIVED) {
            agent.preferred = self.groups.shuffle(agent);
        } else if agent.is(DRIVEN) {
            agent.preferred = clamp_length(xz(agent.target), agent.max_speed);
        } else if agent.is(ON_FIELD) {
            self.follow_field(agent, flow());
        } else if agent.is(TO_POINT) && matches!(self.ground, Ground::Open) {
            agent.flags &= !(WANTS_PATH | NO_PATH);
            self.approach(agent, xz(agent.target));
        } else if agent.is(TO_POINT) {
            self.follow_path(id, agent, path, flood)?;
        }
        if agent.is_under_way() {
            self.watch_progress(agent);
        }
        if (agent.is_under_way() || agent.is(DRIVEN)) && agent.preferred != Vec2::ZERO {
            agent.rank = agent.remaining;
        }
        Ok(())
    }

    #[inline]
    fn follow_field(&self, agent: &mut CrowdAgent, flow: Option<FlowStep>) {
        agent.remaining = 0.0;
        let Ground::Grid(grid, fields) = self.ground else { return };
        let Some(field) = fields.get(agent.group as usize) else { return };
        let Some(FlowStep { costs, next, direction, distance }) = flow else {
            return self.seek_field(agent, grid, field);
        };
        let cell_size = grid.layout().cell_size;
        agent.remaining = costs[1] * cell_size + distance;
        if costs[0] * cell_size <= agent.arrival_distance {
            agent.raise(ARRIVED, CrowdEventKind::ARRIVED);
        } else {
            let mut limit = self.limit(agent);
            if limit.is_affected_at(distance) {
                limit.speed = field_speed_limit(self.limit(agent), field, cell_size, (next, distance, direction));
            }
            agent.preferred = limit.along(direction, agent.velocity);
        }
    }

    /// A field for wide units has no direction beside a wall, so step away from it.
    #[cold]
    fn seek_field(&self, agent: &mut CrowdAgent, grid: &Grid, field: &FlowField) {
        let layout = grid.layout();
        let has_flow = |&way: &Vec2| {
            let there = agent.position + way * layout.cell_size;
            grid.is_open(cell_of(grid, there)) && field.sample(layout.plane.lift(there, 0.0)).outcome.is_found()
        };
        if let Some(way) = AROUND.into_iter().map(IVec2::as_vec2).find(has_flow) {
            let mut limit = self.limit(agent);
            limit.stop(layout.cell_size);
            agent.preferred = way.normalize() * limit.speed;
        }
    }

    #[inline(never)]
    fn follow_path(&self, id: u32, agent: &mut CrowdAgent, path: &[NavStep], flood: &mut Flood) -> Result {
        let turn = self.number.wrapping_add(id);
        let Some([here, rest @ ..]) = path.get(agent.waypoint as usize..) else { return Ok(()) };
        let (mut here, mut rest) = (here, rest);
        let mut limit = self.limit(agent);
        let reach = max(0.25 * agent.radius, min(agent.max_speed * self.seconds, 0.5 * limit.leeway));
        if let [next, later @ ..] = rest {
            let (ahead, stride) = (xz(here.point) - agent.position, agent.max_speed * self.seconds);
            let distance = ahead.length();
            if here.link != NO_ID {
                if distance <= agent.radius + stride {
                    agent.waypoint += 1;
                    agent.raise(ON_LINK, CrowdEventKind::LINK);
                    return Ok(());
                }
            } else {
                // Cutting a corner from afar could cross costly ground that the path went round.
                let may_cut = distance < max(6.0 * agent.radius, 2.0 * limit.leeway)
                    || agent.stalled_seconds > 0.5
                    || ahead.dot(agent.velocity) < 0.0 && distance < 4.0 * limit.leeway;
                let looks = distance <= stride + reach || may_cut && turn.is_multiple_of(STEPS_PER_LOOK);
                if distance <= reach || looks && self.ground.sees(agent, next.point, self.open_areas, flood)? {
                    (here, rest) = (next, later);
                    agent.waypoint += 1;
                }
            }
        }
        let checks = agent.stalled_seconds > 0.25 && turn.is_multiple_of(4 * STEPS_PER_LOOK) && !agent.is(SEARCHING);
        if checks && !self.ground.sees(agent, here.point, self.open_areas, flood)? {
            agent.ask_for_path();
        }
        if rest.is_empty() {
            self.approach(agent, xz(here.point));
        } else {
            let ahead = xz(here.point) - agent.position;
            let (direction, mut distance, mut from) = (ahead.normalize_or_zero(), ahead.length(), here.point);
            // A long step must land within reach of the waypoint.
            limit.speed = min(limit.speed, (distance + 0.5 * reach) * self.rate);
            for step in rest {
                if limit.is_affected_at(distance)
                    && let Some(leg) = xz(step.point - from).try_normalize()
                {
                    limit.turn(distance, direction, leg);
                }
                distance += std::mem::replace(&mut from, step.point).distance(step.point);
            }
            limit.stop(distance);
            (agent.remaining, agent.preferred) = (distance, limit.along(direction, agent.velocity));
        }
        Ok(())
    }

    /// Walks the last leg, braking in time.
    #[inline]
    fn approach(&self, agent: &mut CrowdAgent, goal: Vec2) {
        let ahead = goal - agent.position;
        let distance = ahead.length();
        agent.remaining = distance;
        // A goal beside a wall is as near as the agent's radius lets it come.
        let slack = if agent.stalled_seconds > 0.5 { 1.5 } else { 0.05 } * agent.radius;
        if distance > max(agent.arrival_distance, slack) {
            let mut limit = self.limit(agent);
            limit.stop(distance);
            agent.preferred = limit.along(ahead / distance, agent.velocity);
        } else if !agent.is(NO_PATH | WANTS_PATH | SEARCHING) {
            agent.raise(ARRIVED, CrowdEventKind::ARRIVED);
        }
    }

    #[inline]
    fn watch_progress(&self, agent: &mut CrowdAgent) {
        let progress = min(0.5 * agent.radius, 0.1 * agent.max_speed);
        let CrowdAgent { remaining, least_remaining, stalled_seconds, .. } = *agent;
        let (low, high) = (least_remaining - progress, least_remaining + 4.0 * agent.radius);
        let waits = agent.is(NO_PATH | WANTS_PATH | SEARCHING) && agent.preferred == Vec2::ZERO;
        let (gains, stalled_seconds) = (remaining < low, stalled_seconds + if waits { 0.0 } else { self.seconds });
        // A new goal or a detour starts the count of progress afresh. One comparison compiles to no branch.
        let high = if least_remaining == 0.0 { -1.0 } else { high };
        agent.least_remaining = if max(low - remaining, remaining - high) > 0.0 { remaining } else { least_remaining };
        agent.stalled_seconds = if gains { 0.0 } else { stalled_seconds };
        agent.flags &= select_unpredictable(gains, !STUCK, u32::MAX);
        if agent.stalled_seconds >= self.options.stuck_time && !agent.is(STUCK) {
            agent.raise(STUCK, CrowdEventKind::STUCK);
            agent.ask_for_path();
        }
    }
}

/// The speed for a field's goal and its turns beside walls, from a cell at a distance and in a direction. In the open
/// a turn may be taken wide, since the field leads on from wherever that ends.
#[inline(never)]
fn field_speed_limit(mut limit: SpeedLimit, field: &FlowField, cell_size: f32, start: (IVec2, f32, Vec2)) -> f32 {
    let (mut cell, mut distance, direction) = start;
    for _ in 0..CELLS_AHEAD {
        let Some((next, _)) = field.next(cell).filter(|&(next, _)| next != cell) else { break };
        let leg = (next - cell).as_vec2();
        let (length, before) = (leg.length(), limit.speed);
        limit.turn(distance, direction, leg / length);
        if limit.speed < before && AROUND.iter().all(|&way| field.next(cell + way).is_some()) {
            limit.speed = before;
        }
        (cell, distance) = (next, distance + length * cell_size);
        if !limit.is_affected_at(distance) {
            return limit.speed;
        }
    }
    limit.turn(distance, direction, Vec2::ZERO);
    limit.speed
}
