//! The orders that a game gives.

use super::order::RIM_TO_RIM;
use crate::batch::memory::TryVec;
use crate::crowd::body::*;
use crate::crowd::routes::{Extent, Goal, Need, Waypoint};
use crate::crowd::{Crowd, FARTHEST, MAX_PATH_POINTS, check_distance, clamp_length, is_in_range};
use crate::error::{check_count, check_items, first_broken};
use crate::geometry::{Aabb, xz};
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3};

/// An order for one agent.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Command {
    agent: u32,
    kind: u32,
    vector: Vec3,
    distance: f32,
    field: u32,
}

impl Command {
    pub(crate) const STOP: u32 = 0;
    pub(crate) const MOVE_TO: u32 = 1;
    pub(crate) const FOLLOW: u32 = 2;
    pub(crate) const SET_VELOCITY: u32 = 3;
    pub(crate) const KNOCK: u32 = 4;
    pub(crate) const TELEPORT: u32 = 5;
    pub(crate) const PAUSE: u32 = 6;
    pub(crate) const RESUME: u32 = 7;
    pub(crate) const REMOVE: u32 = 8;
    pub(crate) const HOLD: u32 = 9;
    pub(crate) const CHASE: u32 = 10;
    pub(crate) const FINISH_LINK: u32 = 11;
    pub(crate) const FACE: u32 = 12;
    pub(crate) const REPOSITION: u32 = 13;

    fn new(agent: u32, kind: u32, vector: Vec3) -> Self {
        Self { agent, kind, vector, distance: 0.0, field: 0 }
    }

    /// Drop the goal, and stand.
    pub fn stop(agent: u32) -> Self {
        Self::new(agent, Self::STOP, Vec3::ZERO)
    }

    /// Find a path, and walk to within a distance of the goal. Repeating the current order changes nothing.
    pub fn move_to(agent: u32, goal: Vec3, distance: f32) -> Self {
        Self { distance, ..Self::new(agent, Self::MOVE_TO, goal) }
    }

    /// Follow one of the step's flow fields, until its cost times the cell size is within a distance.
    pub fn follow(agent: u32, field: u32, distance: f32) -> Self {
        Self { distance, field, ..Self::new(agent, Self::FOLLOW, Vec3::ZERO) }
    }

    /// Keep to a velocity, as far as the top speed, walls and others allow.
    pub fn set_velocity(agent: u32, velocity: Vec3) -> Self {
        Self::new(agent, Self::SET_VELOCITY, velocity)
    }

    /// Add to the velocity. The agent recovers at its acceleration, and keeps its orders.
    pub fn knock(agent: u32, velocity: Vec3) -> Self {
        Self::new(agent, Self::KNOCK, velocity)
    }

    /// Jump to a position, at rest, and make for the same goal from there.
    pub fn teleport(agent: u32, position: Vec3) -> Self {
        Self::new(agent, Self::TELEPORT, position)
    }

    /// Freeze. Others walk round, and nothing pushes it.
    pub fn pause(agent: u32) -> Self {
        Self::new(agent, Self::PAUSE, Vec3::ZERO)
    }

    /// Carry on after a pause.
    pub fn resume(agent: u32) -> Self {
        Self::new(agent, Self::RESUME, Vec3::ZERO)
    }

    /// Leave the crowd, and free the id.
    pub fn remove(agent: u32) -> Self {
        Self::new(agent, Self::REMOVE, Vec3::ZERO)
    }

    /// Drop the goal, and stand firm. Others route round, and only a knock moves it. The next order ends this.
    pub fn hold(agent: u32) -> Self {
        Self::new(agent, Self::HOLD, Vec3::ZERO)
    }

    /// Keep within a gap of another agent, rim to rim. If that one is removed, this one stops with `NO_PATH`.
    pub fn chase(agent: u32, quarry: u32, gap: f32) -> Self {
        Self { distance: gap, field: quarry, ..Self::new(agent, Self::CHASE, Vec3::ZERO) }
    }

    /// Land at the end of the link that the agent is on, if any, and carry on.
    pub fn finish_link(agent: u32) -> Self {
        Self::new(agent, Self::FINISH_LINK, Vec3::ZERO)
    }

    /// Turn to a direction, until it has somewhere else to look.
    pub fn face(agent: u32, direction: Vec3) -> Self {
        Self::new(agent, Self::FACE, direction)
    }

    /// Stand at a position nearby, and keep the velocity and the path, as for root motion. Not while on a link.
    pub fn reposition(agent: u32, position: Vec3) -> Self {
        Self::new(agent, Self::REPOSITION, position)
    }
}

impl Crowd {
    /// Carries out commands in order, or none if one is bad.
    pub fn command(&mut self, commands: &[Command]) -> Result {
        for (index, command) in commands.iter().enumerate() {
            self.check_id("commands", index, command.agent)?;
            if command.kind == Command::CHASE {
                self.check_id("commands", index, command.field)?;
            }
            let rules = [
                (command.kind <= Command::REPOSITION, "has an unknown kind"),
                (is_in_range(command.vector), "has a vector that is not finite, or is past 1e7"),
                ((0.0..=FARTHEST).contains(&command.distance), "has a distance that is not from 0 to 1e7"),
                (command.kind != Command::CHASE || command.field != command.agent, "tells an agent to chase itself"),
            ];
            if let Some(reason) = first_broken(rules) {
                return Err(Error::invalid_item("commands", index, reason));
            }
        }
        self.forget_places();
        commands.iter().for_each(|command| self.execute(command));
        Ok(())
    }

    fn execute(&mut self, command: &Command) {
        let (id, vector) = (command.agent as usize, self.options.plane.swap_up(command.vector));
        let quarry = (command.kind == Command::CHASE).then(|| {
            let other = command.field as usize;
            (self.bodies[other].point(), self.bodies[other].radius, self.orders[other].serial)
        });
        let (body, order, route) = (&mut self.bodies[id], &mut self.orders[id], &mut self.routes[id]);
        match (command.kind, quarry) {
            _ if !body.is(LIVE) => {}
            (_, Some((point, radius, serial))) => {
                let goal = Goal { point, extent: Extent::Agent { serial, gap: command.distance } };
                if !body.is(CHASES) || route.goal.extent != goal.extent {
                    order.pursue(body, route, goal, command.distance + RIM_TO_RIM * (body.radius + radius));
                    (body.group, self.counters.has_chasers) = (command.field, true);
                }
            }
            (Command::STOP, _) => order.replace(body, route, 0, 0),
            (Command::HOLD, _) => order.replace(body, route, HOLDING, 0),
            (Command::MOVE_TO, _) => order.pursue(body, route, Goal::at(vector), command.distance),
            (Command::FOLLOW, _) => {
                if !body.is(ON_FIELD) || (body.group, body.range) != (command.field, command.distance) {
                    order.replace(body, route, ON_FIELD, command.field);
                    body.range = command.distance;
                }
            }
            (Command::SET_VELOCITY, _) => {
                if !body.is(DRIVEN) {
                    order.replace(body, route, DRIVEN, 0);
                }
                order.drift = xz(vector);
            }
            (Command::KNOCK, _) if body.is(PAUSED | ON_LINK) => {}
            (Command::KNOCK, _) => body.knock(clamp_length(body.velocity + xz(vector), FARTHEST)),
            (Command::TELEPORT, _) => {
                body.put(vector);
                body.flags &= !(PLACED | ON_LINK | FINDINGS | PROGRESS & !NO_PATH) | UNHINDERED;
                (body.residue, order.lost) = (Vec2::ZERO, 0);
                body.halt();
                body.set_off();
                if !route.is_given {
                    route.clear(body);
                    route.ask_again(body);
                }
            }
            (Command::REPOSITION, _) if body.is(ON_LINK) => {}
            (Command::REPOSITION, _) => {
                order.lose_ground(body, xz(vector));
                body.put(vector);
                body.flags &= !PLACED;
            }
            (Command::PAUSE, _) => {
                body.flags |= PAUSED;
                body.halt();
            }
            (Command::RESUME, _) => body.flags &= !PAUSED,
            (Command::FINISH_LINK, _) => route.land(body),
            (Command::FACE, _) => body.heading = if xz(vector).length() > 1e-9 { xz(vector) } else { body.heading },
            _ => {
                body.flags = 0;
                body.events = 0;
                route.clear(body);
                self.first_free = self.first_free.min(id);
            }
        }
    }

    /// Sends agents to within a gap of a box, from their rims. The rotation turns the box about its centre.
    pub fn approach(&mut self, ids: &[u32], bounds: &Aabb, rotation: Quat, gap: f32) -> Result {
        self.check_ids(ids)?;
        check_distance("gap", gap)?;
        let plane = self.options.plane;
        if !(bounds.is_valid() && is_in_range(bounds.min) && is_in_range(bounds.max)) {
            return Err(Error::invalid("bounds", "must have its min at or below its max, and both within 1e7"));
        }
        let axis = plane.flatten(rotation * Vec3::X).try_normalize();
        let axis =
            axis.ok_or_else(|| Error::invalid("rotation", "must be finite, and leave the box's x axis lying down"))?;
        let (low, high) = (plane.swap_up(bounds.min), plane.swap_up(bounds.max));
        let goal =
            Goal { point: low.midpoint(high).with_y(low.y), extent: Extent::Box { axis, half: 0.5 * xz(high - low) } };
        for id in ids.iter().map(|&id| id as usize) {
            let range = gap + RIM_TO_RIM * self.bodies[id].radius;
            self.orders[id].pursue(&mut self.bodies[id], &mut self.routes[id], goal, range);
        }
        Ok(())
    }

    /// Sends an agent by some points in turn, to within a distance of the last. It finds its own way round what lies
    /// between two of them.
    pub fn set_path(&mut self, id: u32, points: &[Vec3], distance: f32) -> Result {
        self.check_id("id", None, id)?;
        check_count("points", points.len().try_into().unwrap_or(u32::MAX), 1, MAX_PATH_POINTS as u32)?;
        check_items("points", points, |&point| (!is_in_range(point)).then_some("is not finite, or is past 1e7"))?;
        check_distance("distance", distance)?;
        let (id, plane) = (id as usize, self.options.plane);
        let (body, order, route) = (&mut self.bodies[id], &mut self.orders[id], &mut self.routes[id]);
        let checksum = crc32fast::hash(bytemuck::cast_slice(points));
        let goal = Goal { point: plane.swap_up(points[points.len() - 1]), extent: Extent::Path { checksum } };
        if !body.is(ARRIVED | RETURNING) && (route.goal, body.range) == (goal, distance) {
            return Ok(());
        }
        route.waypoints.try_reserve(points.len())?;
        order.replace(body, route, 0, 0);
        order.pursue(body, route, goal, distance);
        route.next = if body.is(ON_LINK) { route.next } else { 0 };
        for &point in points {
            route.waypoints.try_push(Waypoint { is_kept: true, ..Waypoint::at(plane.swap_up(point)) })?;
        }
        route.is_given = true;
        route.ask(body, Need::Grounding);
        Ok(())
    }
}
