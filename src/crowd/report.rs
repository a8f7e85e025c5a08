//! What a game can read of its agents.

use super::agent::{Agent, AgentDetails, AgentProgress, AgentState, AgentStatus, AgentTraits};
use super::avoidance::{Cells, Summary};
use super::body::*;
use super::routes::Need;
use super::{Crowd, check_distance, resize};
use crate::batch::memory::TryVec;
use crate::batch::sort::CompactSort;
use crate::batch::{Output, StridedMut, pool};
use crate::error::check_capacity;
use crate::navmesh::NavStep;
use crate::{NO_ID, Result};
use glam::{Vec2, Vec3};
use std::sync::PoisonError;

/// An agent that has not got on for this long is in a queue.
const QUEUED_SECONDS: f32 = 0.5;
const AGENTS_PER_TASK: usize = 4096;

impl Crowd {
    fn body(&self, id: u32) -> Result<&Body> {
        self.check_id("id", None, id).map(|()| &self.bodies[id as usize])
    }

    /// Where an agent is and what it is doing.
    pub fn state(&self, id: u32) -> Result<AgentState> {
        self.body(id).map(|body| self.describe(id as usize, body))
    }

    #[inline]
    fn describe(&self, id: usize, body: &Body) -> AgentState {
        let statuses = [
            (PAUSED, AgentStatus::PAUSED),
            (ON_LINK, AgentStatus::ON_LINK),
            (NO_PATH, AgentStatus::NO_PATH),
            (ARRIVED, AgentStatus::ARRIVED),
            (STUCK, AgentStatus::STUCK),
            (TO_GOAL | ON_FIELD | DRIVEN, AgentStatus::MOVING),
        ];
        let status =
            match statuses.into_iter().find(|&(flags, _)| body.is(flags)).map_or(AgentStatus::IDLE, |pair| pair.1) {
                AgentStatus::MOVING if body.is(WANTS_ROUTE) && self.routes[id].need == Need::Path => {
                    AgentStatus::PLANNING
                }
                status => status,
            };
        let (position, velocity) =
            (self.options.plane.swap_up(body.point()), self.options.plane.lift(body.velocity, 0.0));
        AgentState { position, velocity, status, remaining: body.remaining }
    }

    /// How an agent stands with its order, and which way it faces.
    pub fn details(&self, id: u32) -> Result<AgentDetails> {
        let (body, order, route) = (self.body(id)?, &self.orders[id as usize], &self.routes[id as usize]);
        let kinds = [
            (HOLDING, AgentProgress::HOLDING),
            (NO_PATH, AgentProgress::OUT_OF_REACH),
            (IN_RANGE, AgentProgress::IN_RANGE),
            (SETTLED, AgentProgress::BEHIND_OTHERS),
            (TRAPPED, AgentProgress::TRAPPED),
            (
                TO_GOAL | ON_FIELD,
                if body.stalled_seconds > QUEUED_SECONDS { AgentProgress::QUEUED } else { AgentProgress::UNDER_WAY },
            ),
        ];
        let progress =
            kinds.into_iter().find(|&(flags, _)| body.is(flags)).map_or(AgentProgress::NO_GOAL, |pair| pair.1);
        let facing = if body.is(TURNS) { order.facing } else { body.heading.normalize_or(Vec2::Y) };
        let goal = if body.is(TO_GOAL) { route.goal.nearest(body.position) } else { body.point() };
        let next =
            route.ahead().first().filter(|_| body.is(TO_GOAL | ON_LINK | ON_DETOUR)).map_or(goal, |next| next.point);
        let [goal, next] = [goal, next].map(|point| self.options.plane.swap_up(point));
        Ok(AgentDetails { facing: self.options.plane.lift(facing, 0.0), goal, next, progress })
    }

    /// What an agent is like, with its present position.
    pub fn settings(&self, id: u32) -> Result<Agent> {
        let body @ &Body { radius, max_speed, acceleration, priority, layers, avoids, .. } = self.body(id)?;
        let position = self.options.plane.swap_up(body.point());
        Ok(Agent { position, radius, max_speed, acceleration, priority, layers, avoids })
    }

    /// An agent's mass, turn rate and profile, and whether it crosses links by hand.
    pub fn traits(&self, id: u32) -> Result<AgentTraits> {
        let body = self.body(id)?;
        let turn_rate = if body.is(TURNS) { self.orders[id as usize].turn_rate } else { f32::INFINITY };
        Ok(AgentTraits {
            mass: body.mass,
            turn_rate,
            profile: body.profile.into(),
            manual_links: body.manual_links.into(),
        })
    }

    /// Tells the agent that has an id, if any, from others that had it. It counts the crowd's agents from 1.
    pub fn serial(&self, id: u32) -> Option<u32> {
        self.bodies.get(id as usize).filter(|body| body.is(LIVE)).map(|_| self.orders[id as usize].serial)
    }

    /// An agent's way, from where it is to where it will stop. It is empty for one without a goal, or on a field.
    pub fn path(&self, id: u32) -> Result<impl Iterator<Item = NavStep> + Clone> {
        let (body, route, plane) = (self.body(id)?, &self.routes[id as usize], self.options.plane);
        let start = route.waypoints.get((route.next as usize).wrapping_sub(1)).filter(|_| body.is(ON_LINK));
        let straight = route.ahead().is_empty().then(|| (route.goal.nearest(body.position), NO_ID));
        let points = [(body.point(), start.map_or(NO_ID, |start| start.link))].into_iter();
        let points = points.chain(route.ahead().iter().map(|waypoint| (waypoint.point, waypoint.link))).chain(straight);
        Ok(points.filter(|_| body.is(TO_GOAL)).map(move |(point, link)| NavStep { point: plane.swap_up(point), link }))
    }

    /// The agents on its floor whose rims are within a gap of an agent's, nearest first. Writes as many as fit, and
    /// returns how many there are. It sees those that a step has put on the ground.
    pub fn neighbors(&self, id: u32, gap: f32, ids: &mut (impl Output<u32> + ?Sized)) -> Result<usize> {
        let own = self.body(id)?;
        check_distance("gap", gap)?;
        let mut places = self.places.lock().unwrap_or_else(PoisonError::into_inner);
        let super::Places { hash, largest, found } = &mut *places;
        if largest.is_none() {
            let mut summary = Summary::default();
            self.bodies.iter().for_each(|body| summary.add(body));
            let cells = Cells::new(&summary, &self.options);
            resize(&mut hash.places, self.bodies.len(), NO_ID)?;
            hash.places.iter_mut().zip(&self.bodies).for_each(|(bucket, body)| *bucket = cells.bucket(body));
            hash.sort(&self.bodies, cells)?;
            *largest = Some(
                self.bodies.iter().filter(|body| body.is(LIVE)).map(|body| body.radius).fold(0.0, crate::geometry::max),
            );
        }
        found.clear();
        for (is_large, radius) in [(false, hash.cells.usual_radius), (true, largest.unwrap_or(0.0))] {
            hash.for_each_within(is_large, own.position, 1.001 * (own.radius + radius + gap), |place| {
                let (other_id, other) = (hash.ids[place], &self.bodies[hash.ids[place] as usize]);
                let apart = other.position.distance(own.position) - (own.radius + other.radius);
                let is_near =
                    other_id != id && apart <= gap && (other.height - own.height).abs() <= self.options.floor_gap;
                if is_near { found.try_push((apart, other_id)) } else { Ok(()) }
            })?;
        }
        found.sort_compact_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        ids.set_each(found.iter().map(|pair| pair.1));
        Ok(found.len())
    }

    /// Writes each agent's position, and velocity if asked, at its id. Elements of free ids are left as they are.
    pub fn write(&self, positions: StridedMut<Vec3>, velocities: Option<StridedMut<Vec3>>) -> Result {
        check_capacity("positions", positions.len(), self.bodies.len())?;
        check_capacity("velocities", velocities.as_ref().map_or(usize::MAX, StridedMut::len), self.bodies.len())?;
        let mut velocities = velocities.map(|velocities| velocities.chunks(AGENTS_PER_TASK));
        let tasks = self.bodies.chunks(AGENTS_PER_TASK).zip(positions.chunks(AGENTS_PER_TASK));
        let tasks = tasks.map(|task| (task, velocities.as_mut().and_then(Iterator::next)));
        pool::for_each(6 * self.bodies.len(), tasks, |((bodies, mut positions), mut velocities)| {
            for (at, body) in bodies.iter().enumerate().filter(|(_, body)| body.is(LIVE)) {
                positions.set(at, self.options.plane.lift(body.position, body.height));
                if let Some(velocities) = &mut velocities {
                    velocities.set(at, self.options.plane.lift(body.velocity, 0.0));
                }
            }
        });
        Ok(())
    }

    /// Writes each agent's state at its id. Elements of free ids are left as they are.
    pub fn write_states(&self, mut states: StridedMut<AgentState>) -> Result {
        check_capacity("states", states.len(), self.bodies.len())?;
        let live = self.bodies.iter().enumerate().filter(|(_, body)| body.is(LIVE));
        live.for_each(|(id, body)| states.set(id, self.describe(id, body)));
        Ok(())
    }
}
