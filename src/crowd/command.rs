//! Orders for agents.

use super::agent::*;
use super::{Crowd, is_in_range};
use crate::geometry::xz;
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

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
}

impl Crowd {
    /// Carries out commands in order, or none if one is bad.
    pub fn command(&mut self, commands: &[Command]) -> Result {
        for (index, command) in commands.iter().enumerate() {
            self.check_id("commands", index, command.agent)?;
            let rules = [
                (command.kind <= Command::REMOVE, "has an unknown kind"),
                (is_in_range(command.vector), "has a vector that is not finite, or is past 1e7"),
                ((0.0..=1e7).contains(&command.distance), "has a distance that is not from 0 to 1e7"),
            ];
            if let Some((_, reason)) = rules.into_iter().find(|(holds, _)| !holds) {
                return Err(Error::invalid_item("commands", index, reason));
            }
        }
        commands.iter().for_each(|command| self.execute(command));
        Ok(())
    }

    fn execute(&mut self, command: &Command) {
        let (id, vector) = (command.agent as usize, self.options.plane.swap_up(command.vector));
        let agent = &mut self.agents[id];
        if !agent.is(LIVE) {
            return;
        }
        let mut order = |mode: u32, group: u32| {
            let same_mode = agent.is(mode);
            if same_mode && (agent.target, agent.group, agent.arrival_distance) == (vector, group, command.distance) {
                return;
            }
            // A goal that moves every step must not starve its own search.
            let kept = if same_mode { SEARCHING | NO_PATH } else { 0 };
            if !same_mode && !agent.is(ON_LINK) {
                self.paths[id].clear();
            }
            agent.flags = agent.flags & (LIVE | PLACED | PAUSED | ON_LINK | kept) | mode;
            (agent.target, agent.group, agent.arrival_distance) = (vector, group, command.distance);
            (agent.remaining, agent.least_remaining, agent.stalled_seconds) = (0.0, 0.0, 0.0);
            agent.ask_for_path();
        };
        match command.kind {
            Command::STOP => order(0, 0),
            Command::MOVE_TO => {
                let bits = (vector + 0.0).to_array().map(f32::to_bits);
                order(
                    TO_POINT,
                    bits.iter().fold(1, |hash, bits| (hash ^ bits).wrapping_mul(0x9E37_79B1).rotate_left(15)),
                );
            }
            Command::FOLLOW => order(ON_FIELD, command.field),
            Command::SET_VELOCITY => order(DRIVEN, 0),
            Command::KNOCK if agent.is(PAUSED | ON_LINK) => {}
            Command::KNOCK => {
                agent.velocity = super::clamp_length(agent.velocity + xz(vector), 1e7);
                agent.knocked_seconds = xz(vector).length() / agent.acceleration;
            }
            Command::TELEPORT => {
                agent.put(vector);
                agent.flags &= !(PLACED | ARRIVED | STUCK | ON_LINK | SEARCHING);
                (agent.velocity, agent.intent) = (Vec2::ZERO, Vec2::ZERO);
                (agent.least_remaining, agent.stalled_seconds, agent.knocked_seconds) = (0.0, 0.0, 0.0);
                agent.ask_for_path();
                self.paths[id].clear();
            }
            Command::PAUSE => {
                agent.flags |= PAUSED;
                (agent.velocity, agent.intent) = (Vec2::ZERO, Vec2::ZERO);
            }
            Command::RESUME => agent.flags &= !PAUSED,
            _ => {
                agent.flags = 0;
                self.first_free = self.first_free.min(id);
            }
        }
    }
}
