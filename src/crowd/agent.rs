//! An agent as the caller describes it, as the crowd keeps it, and as it is reported.

use super::is_in_range;
use crate::Result;
use crate::error::check_items;
use crate::geometry::{GridPlane, xz};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use std::mem::offset_of;
use std::ops::Range;

/// What an agent is like.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Agent {
    /// Where its feet are.
    pub position: Vec3,
    /// From 0.001 to 1e6.
    pub radius: f32,
    /// From 0 to 1e6.
    pub max_speed: f32,
    /// How fast it changes velocity of its own accord, from 0.001 to 1e9. It may brake harder to avoid a collision.
    pub acceleration: f32,
    /// Agents make way for those with a higher priority.
    pub priority: u32,
    /// The layers that it is on.
    pub layers: u32,
    /// The layers that it keeps away from.
    pub avoids: u32,
}

impl Agent {
    /// A person: radius 0.5, speed 3.5 and acceleration 20, on layer 1 and avoiding all.
    pub fn at(position: Vec3) -> Self {
        Self { position, radius: 0.5, max_speed: 3.5, acceleration: 20.0, priority: 0, layers: 1, avoids: u32::MAX }
    }
}

pub(super) fn check_all(agents: &[Agent]) -> Result {
    check_items("agents", agents, |agent| {
        let rules = [
            (is_in_range(agent.position), "has a position that is not finite, or is past 1e7"),
            ((1e-3..=1e6).contains(&agent.radius), "has a radius that is not from 0.001 to 1e6"),
            ((0.0..=1e6).contains(&agent.max_speed), "has a max_speed that is not from 0 to 1e6"),
            ((1e-3..=1e9).contains(&agent.acceleration), "has an acceleration that is not from 0.001 to 1e9"),
        ];
        rules.into_iter().find(|(holds, _)| !holds).map(|(_, reason)| reason)
    })
}

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct AgentStatus(pub u32);

impl AgentStatus {
    /// It has no orders.
    pub const IDLE: Self = Self(0);
    /// It is on its way.
    pub const MOVING: Self = Self(1);
    /// It has reached its goal, or the group that stands round it.
    pub const ARRIVED: Self = Self(2);
    /// It has made no progress for the crowd's `stuck_time`, and keeps trying.
    pub const STUCK: Self = Self(3);
    /// Its goal is out of reach, so it goes as near as it can.
    pub const NO_PATH: Self = Self(4);
    /// It is crossing a link.
    pub const ON_LINK: Self = Self(5);
    /// It is paused.
    pub const PAUSED: Self = Self(6);
    /// It is waiting for a new path, and follows its old one meanwhile.
    pub const PLANNING: Self = Self(7);
}

/// An agent as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct AgentState {
    /// Where its feet are.
    pub position: Vec3,
    /// In the crowd's plane.
    pub velocity: Vec3,
    /// What it is doing.
    pub status: AgentStatus,
    /// About how far it has to go, or the cost on a flow field. 0 without a goal or a way to it.
    pub remaining: f32,
}

/// What can happen to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct CrowdEventKind(pub u32);

impl CrowdEventKind {
    /// It reached its goal, or the group that stands round it.
    pub const ARRIVED: Self = Self(0);
    /// It has made no progress for the crowd's `stuck_time`.
    pub const STUCK: Self = Self(1);
    /// Its goal turned out to be out of reach.
    pub const NO_PATH: Self = Self(2);
    /// It began to cross a link.
    pub const LINK: Self = Self(3);
}

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct CrowdEvent {
    /// To whom.
    pub agent: u32,
    /// What.
    pub kind: CrowdEventKind,
    /// The link's index, or [`crate::NO_ID`].
    pub link: u32,
}

pub(super) const LIVE: u32 = 1;
/// It has been put on the ground since it was added, teleported or the ground changed.
pub(super) const PLACED: u32 = 1 << 1;
pub(super) const PAUSED: u32 = 1 << 2;
pub(super) const ARRIVED: u32 = 1 << 3;
pub(super) const STUCK: u32 = 1 << 4;
pub(super) const NO_PATH: u32 = 1 << 5;
pub(super) const ON_LINK: u32 = 1 << 6;
pub(super) const WANTS_PATH: u32 = 1 << 7;
pub(super) const SEARCHING: u32 = 1 << 8;
pub(super) const TO_POINT: u32 = 1 << 9;
pub(super) const ON_FIELD: u32 = 1 << 10;
pub(super) const DRIVEN: u32 = 1 << 11;
/// Four bits that say how near it is to oncoming traffic, counted along the queue that it stands in.
pub(super) const CAUTION_SHIFT: u32 = 12;
pub(super) const MAX_CAUTION: u32 = 15;
/// From here up, a bit for each kind of event that is yet to be reported.
pub(super) const FIRST_EVENT: u32 = 16;

/// Two cache lines, of which neighbours read only the first. Every field is four bytes wide.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct CrowdAgent {
    pub priority: u32,
    pub avoids: u32,
    pub flags: u32,
    /// The index of its field, or a hash of its goal. Agents that share it settle together.
    pub group: u32,
    pub position: Vec2,
    pub velocity: Vec2,
    /// The preferred velocity, which it would take if it were alone.
    pub preferred: Vec2,
    /// Its last preferred velocity after yielding to others. Those behind yield to this in turn.
    pub intent: Vec2,
    pub radius: f32,
    /// Of two agents with the same priority, the lower rank has the right of way.
    pub rank: f32,
    pub max_speed: f32,
    pub acceleration: f32,

    pub height: f32,
    /// The goal or the set velocity, with y up.
    pub target: Vec3,
    pub arrival_distance: f32,
    pub remaining: f32,
    pub least_remaining: f32,
    pub stalled_seconds: f32,
    pub knocked_seconds: f32,
    pub layers: u32,
    pub waypoint: u32,
    pub cell: u32,
    pub padding: [u32; 4],
}

impl CrowdAgent {
    /// Which of its words are floats.
    pub const FLOATS: Range<usize> = offset_of!(Self, position) / 4..offset_of!(Self, layers) / 4;

    pub fn new(description: &Agent, plane: GridPlane) -> Self {
        let mut agent = Self { flags: LIVE, ..Self::default() };
        agent.put(plane.swap_up(description.position));
        agent.set_parameters(description);
        agent
    }

    pub fn set_parameters(&mut self, agent: &Agent) {
        (self.radius, self.max_speed, self.acceleration) = (agent.radius, agent.max_speed, agent.acceleration);
        (self.priority, self.layers, self.avoids) = (agent.priority, agent.layers, agent.avoids);
    }

    /// Whether it has any of the flags.
    #[inline(always)]
    pub fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// Whether it takes part in avoidance.
    #[inline(always)]
    pub fn is_on_ground(&self) -> bool {
        self.flags & (LIVE | PLACED | ON_LINK) == LIVE | PLACED
    }

    #[inline(always)]
    pub fn is_under_way(&self) -> bool {
        self.is(TO_POINT | ON_FIELD) && !self.is(ARRIVED)
    }

    /// With y up.
    #[inline]
    pub fn point(&self) -> Vec3 {
        Vec3::new(self.position.x, self.height, self.position.y)
    }

    #[inline]
    pub fn put(&mut self, point: Vec3) {
        (self.position, self.height) = (xz(point), point.y);
    }

    pub fn ask_for_path(&mut self) {
        if self.is(TO_POINT) && !self.is(ARRIVED) {
            self.flags |= WANTS_PATH;
        }
    }

    /// Sets a flag, with an event if it was not set.
    pub fn raise(&mut self, flag: u32, event: CrowdEventKind) {
        if !self.is(flag) {
            self.flags |= flag | 1 << (FIRST_EVENT + event.0);
        }
    }

    pub fn describe(&self, plane: GridPlane) -> AgentState {
        let statuses = [
            (PAUSED, AgentStatus::PAUSED),
            (ON_LINK, AgentStatus::ON_LINK),
            (ARRIVED, AgentStatus::ARRIVED),
            (NO_PATH, AgentStatus::NO_PATH),
            (STUCK, AgentStatus::STUCK),
            (WANTS_PATH | SEARCHING, AgentStatus::PLANNING),
            (TO_POINT | ON_FIELD | DRIVEN, AgentStatus::MOVING),
        ];
        AgentState {
            position: plane.lift(self.position, self.height),
            velocity: plane.lift(self.velocity, 0.0),
            status: statuses.into_iter().find(|&(flags, _)| self.is(flags)).map_or(AgentStatus::IDLE, |pair| pair.1),
            remaining: self.remaining,
        }
    }
}
