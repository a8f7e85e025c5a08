//! Following a flow field. A field knows nothing of holders, and has no way from where its unit does not fit, so an
//! agent that is held up takes a detour back onto it.

use super::follow::{Follower, Standing};
use super::route::{Need, Route, Waypoint};
use super::speed_limit::SpeedLimit;
use crate::batch::memory::TryVec;
use crate::crowd::agent::CrowdEventKind;
use crate::crowd::body::*;
use crate::crowd::ground::{GridTerrain, Terrain, cells_round, lifted};
use crate::geometry::{max, xz};
use crate::navmesh::Flood;
use crate::path::{FlowField, FlowSample};
use crate::{Outcome, Result};
use glam::{IVec2, Vec2, Vec3};

/// An agent looks this far for turns, and goes no faster than would take one that lay just beyond.
const CELLS_AHEAD: usize = 64;
/// A detour ends within this many cells down the field.
const CELLS_TRACED: usize = 256;
/// Fields are sampled for so many agents at a time.
pub const RUN: usize = 64;
const MOST_ENTRIES: usize = 12;
const HELD_UP_SECONDS: f32 = 0.3;

/// A field, as one size of agent follows it.
#[derive(Clone, Copy)]
struct Flow<'a> {
    grid: &'a GridTerrain<'a>,
    field: &'a FlowField,
    size: u32,
}

impl Flow<'_> {
    #[inline]
    fn next(&self, cell: IVec2) -> Option<IVec2> {
        self.field.next_for(cell, self.size).map(|step| step.0)
    }

    #[inline]
    fn centre(&self, cell: IVec2) -> Vec3 {
        self.grid.centre_of_unit(cell, self.size)
    }
}

impl<'a> Follower<'a> {
    #[inline]
    fn flow(&self, body: &Body) -> Option<Flow<'a>> {
        let Terrain::Grid(grid) = self.frame.terrain else { return None };
        let field = grid.fields.get(body.group as usize).filter(|_| body.is(ON_FIELD))?;
        Some(Flow { grid, field, size: field.size_for(grid.unit_size(body.radius)) })
    }

    /// The centres of the cells down an agent's field.
    pub(super) fn cells_ahead(&self, body: &Body, from: Vec2) -> impl Iterator<Item = Vec3> {
        self.flow(body).into_iter().flat_map(move |flow| {
            let first = flow.next(flow.grid.unit_at(from, flow.size));
            std::iter::successors(first, move |&cell| flow.next(cell).filter(|&next| next != cell))
                .map(move |cell| flow.centre(cell))
        })
    }

    /// Samples for up to [`RUN`] agents, alike ones together.
    #[inline(never)]
    pub fn sample_fields(&self, bodies: &[Body], mut samples: &mut [FlowSample]) {
        let (kind, mut positions) = (|body: &Body| (body.group, body.radius, body.is(ON_FIELD)), [Vec2::ZERO; RUN]);
        for alike in bodies.chunk_by(|a, b| kind(a) == kind(b)) {
            if let Some((samples, flow)) = samples.split_off_mut(..alike.len()).zip(self.flow(&alike[0])) {
                positions.iter_mut().zip(alike).for_each(|(position, body)| *position = body.position);
                flow.field.sample_run(&mut positions[..alike.len()], flow.size, samples);
            }
        }
    }

    /// Like [`Self::seek`].
    #[inline]
    pub fn follow_field(
        &self,
        id: u32,
        body: &mut Body,
        route: &mut Route,
        sample: &FlowSample,
        flood: &mut Flood,
    ) -> Result<Standing> {
        let Some(flow) = self.flow(body) else { return Ok(lose(body)) };
        let is_on_detour =
            body.is(ON_DETOUR) && self.follow_detour(id, body, route, sample.outcome.is_found(), flood)?;
        if is_on_detour || sample.outcome == Outcome::IN_PROGRESS {
            return Ok(Standing::UnderWay);
        } else if !sample.outcome.is_found() {
            return self.seek_field(body, route, flow);
        }
        let (direction, cost) = (self.frame.options.plane.flatten(sample.direction), sample.cost * flow.grid.size);
        let distance = (flow.grid.flat_centre(sample.next, flow.size) - body.position).dot(direction);
        body.remaining = max(cost + distance - flow.grid.size, 0.5 * cost);
        body.heading = if direction == Vec2::ZERO { body.heading } else { direction * body.remaining };
        body.flags &= !NO_PATH;
        if cost <= body.range {
            body.flags &= !TRAPPED;
            return Ok(Standing::InRange);
        }
        let mut limit = self.limit(body, body.max_speed);
        if limit.is_affected_at(max(distance, 0.0) + 2.0 * limit.leeway) {
            limit.speed = speed_limit(limit, flow, (sample.next, max(distance, 0.0), direction));
        }
        body.preferred = limit.along(direction, body.velocity);
        if body.stalled_seconds > HELD_UP_SECONDS && self.frame.looks(id) && route.may_search(body) {
            self.look_down_field(body, route, flow)?;
        }
        Ok(Standing::UnderWay)
    }

    /// Whether it is still on it.
    #[cold]
    fn follow_detour(
        &self,
        id: u32,
        body: &mut Body,
        route: &mut Route,
        has_flow: bool,
        flood: &mut Flood,
    ) -> Result<bool> {
        if self.frame.looks(id) && route.need == Need::Nothing {
            self.look_along(body, route, flood)?;
        }
        let remaining = body.remaining;
        let is_at_end = self.follow(id, body, route, body.max_speed, flood)? == Standing::AtEnd;
        let is_near =
            body.remaining <= 2.0 * self.frame.terrain.pace(body.radius) + body.max_speed * self.frame.seconds;
        if is_at_end || route.ahead().is_empty() || is_near && has_flow && route.ahead().len() == 1 {
            route.clear(body);
        }
        body.remaining = remaining;
        Ok(body.is(ON_DETOUR))
    }

    /// Asks for a detour if it is a wall or a holder that holds the agent up.
    #[cold]
    fn look_down_field(&self, body: &mut Body, route: &mut Route, flow: Flow) -> Result {
        let grid = flow.grid;
        let ahead = body.position + body.preferred.normalize_or_zero() * body.radius;
        let meets_holder = self.holders.block(body.radius, body.avoids, [body.point(), lifted(ahead, body.height)])
            || self.meets_holder(
                body,
                self.cells_ahead(body, body.position).take(CELLS_TRACED),
                body.remaining - body.range,
            );
        if !meets_holder
            && !body.is(TRAPPED)
            && (body.is(GIVES_WAY) || grid.price(body.footprint(), body.position, ahead).is_some())
        {
            return Ok(());
        }
        let (mut cell, mut way) = (grid.unit_at(body.position, flow.size), IVec2::MAX);
        route.waypoints.clear();
        for _ in 0..CELLS_TRACED {
            let next = flow.next(cell).unwrap_or(cell);
            if std::mem::replace(&mut way, next - cell) != way || grid.is_hex && next != cell {
                route.waypoints.try_push(Waypoint::at(flow.centre(cell)))?;
            }
            cell = next;
        }
        route.waypoints.try_push(Waypoint::at(flow.centre(cell)))?;
        route.splice(Some(0), &[Waypoint::at(body.point()), route.waypoints[0]])?;
        route.ask(body, Need::Detour);
        Ok(())
    }

    /// From a cell that the field has no way from, to one near by that it has.
    #[cold]
    fn seek_field(&self, body: &mut Body, route: &mut Route, flow: Flow) -> Result<Standing> {
        let (grid, middle) = (flow.grid, flow.grid.unit_at(body.position, flow.size));
        let near = (1..=2 * flow.size as i32).flat_map(|ring| cells_round(middle, ring));
        let entries = near.filter(|&cell| flow.next(cell).is_some()).map(|cell| flow.centre(cell));
        if let Some(entry) = entries
            .clone()
            .take(MOST_ENTRIES)
            .find(|&entry| grid.price(body.footprint(), body.position, xz(entry)).is_some())
        {
            let (ahead, mut limit) = (xz(entry) - body.position, self.limit(body, body.max_speed));
            limit.stop(ahead.length() + limit.leeway);
            (body.heading, body.preferred) = (ahead, limit.along(ahead.normalize_or_zero(), body.velocity));
            return Ok(Standing::UnderWay);
        }
        if !route.may_search(body) {
            return Ok(if body.is(TRAPPED) { lose(body) } else { Standing::UnderWay });
        }
        route.waypoints.clear();
        for point in [body.point()].into_iter().chain(entries.take(MOST_ENTRIES)) {
            route.waypoints.try_push(Waypoint { price: Waypoint::BLOCKED, ..Waypoint::at(point) })?;
        }
        if route.waypoints.len() == 1 {
            return Ok(lose(body));
        }
        route.next = 1;
        route.ask(body, Need::Detour);
        Ok(Standing::UnderWay)
    }
}

fn lose(body: &mut Body) -> Standing {
    body.remaining = 0.0;
    body.raise(NO_PATH, CrowdEventKind::NO_PATH);
    Standing::AtEnd
}

/// The speed for a field's goal and its turns beside walls, from a cell at a distance and in a direction. In the open
/// a turn may be taken wide, since the field leads on from wherever that ends.
#[inline(never)]
fn speed_limit(mut limit: SpeedLimit, flow: Flow, start: (IVec2, f32, Vec2)) -> f32 {
    let (mut cell, mut distance, direction) = start;
    for _ in 0..CELLS_AHEAD {
        let Some(next) = flow.next(cell).filter(|&next| next != cell) else { break };
        let leg = flow.grid.flat_centre(next, 1) - flow.grid.flat_centre(cell, 1);
        let (length, before) = (leg.length(), limit.speed);
        limit.turn(distance, direction, leg / length, limit.leeway);
        if limit.speed < before && cells_round(cell, 1).all(|beside| flow.next(beside).is_some()) {
            limit.speed = before;
        }
        (cell, distance) = (next, distance + length);
        if !limit.is_affected_at(distance + 2.0 * limit.leeway) {
            return limit.speed;
        }
    }
    limit.turn(distance, direction, Vec2::ZERO, limit.leeway);
    limit.speed
}
