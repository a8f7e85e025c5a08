//! What a loaded crowd must hold to, for its steps to stay within their numbers.

use crate::crowd::body::*;
use crate::crowd::orders::Order;
use crate::crowd::routes::{Extent, Goal, Job, Request, Route, Waypoint};
use crate::crowd::{Agent, AgentTraits, Crowd, agent};
use bytemuck::cast_slice;
use glam::{Vec2, Vec3};

/// Far past what play can reach, and short of where a step's squares would overflow.
const MOST_DISTANCE: f32 = 1e15;
const MOST_SPEED: f32 = 1e12;

pub fn is_sound(crowd: &Crowd) -> bool {
    let mut agents = crowd.bodies.iter().zip(&crowd.orders).zip(&crowd.routes);
    agents.all(|((body, order), route)| is_sound_agent(body, order) && is_sound_route(route))
        && crowd.planner.jobs.iter().all(is_sound_job)
        && crowd.swaps.is_sound(crowd.bodies.len())
        && are_within(MOST_DISTANCE, &[cast_slice(&crowd.swaps.points)])
        && crowd.widths.iter().all(|width| (0.0..=1e6).contains(&width.0))
}

fn are_within(limit: f32, numbers: &[&[f32]]) -> bool {
    numbers.iter().copied().flatten().all(|number| number.abs() <= limit)
}

fn is_sound_agent(body: &Body, order: &Order) -> bool {
    let &Body { radius, max_speed, acceleration, mass, range, remaining, setback, stalled_seconds, .. } = body;
    let velocities = [body.velocity, body.preferred, body.intent, order.drift, order.facing];
    let traits = AgentTraits { mass, profile: body.profile.into(), ..AgentTraits::default() };
    are_within(
        MOST_DISTANCE,
        &[body.point().as_ref(), body.heading.as_ref(), &[range, remaining, setback, stalled_seconds]],
    ) && body.keeping_side <= FULL_VEER
        && are_within(MOST_SPEED, &[cast_slice(&velocities), body.residue.as_ref()])
        && (0.0..=f32::MAX).contains(&order.turn_rate)
        && (body.is(LIVE) || body.flags == 0)
        && agent::check_all(&[Agent { radius, max_speed, acceleration, ..Agent::at(Vec3::ZERO) }]).is_ok()
        && agent::check_traits(&[traits]).is_ok()
}

fn is_sound_goal(goal: &Goal) -> bool {
    let extent = match goal.extent {
        Extent::Point | Extent::Path { .. } => [Vec2::ZERO; 2],
        Extent::Box { axis, half } => [axis * 1e14, half],
        Extent::Agent { gap, .. } => [Vec2::splat(gap); 2],
        Extent::Slot { offset, .. } => [offset; 2],
    };
    are_within(MOST_DISTANCE, &[goal.point.as_ref(), cast_slice(&extent)])
}

fn is_sound_route(route: &Route) -> bool {
    let is_sound = |at: &Waypoint| {
        are_within(MOST_DISTANCE, &[at.point.as_ref(), at.gate.as_ref(), &[at.price, at.room, at.rest]])
    };
    route.waypoints.iter().all(is_sound) && is_sound_goal(&route.goal) && route.moved.is_finite()
}

fn is_sound_job(job: &Job) -> bool {
    let Request { start, footprint, goal, range, .. } = job.request;
    are_within(MOST_DISTANCE, &[start.point.as_ref(), &[range]])
        && (job.nodes == 0 || (1e-3..=1e6).contains(&footprint.radius))
        && is_sound_goal(&goal)
        && job.targets.iter().all(|target| are_within(MOST_DISTANCE, &[target.point.as_ref(), &[target.range]]))
        && job
            .holders
            .items
            .iter()
            .all(|at| are_within(MOST_DISTANCE, &[at.position.as_ref(), &[at.height, at.radius]]))
}
