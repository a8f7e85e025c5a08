//! An agent as the caller describes it, and as it is reported.

use super::{MAX_PROFILES, is_in_range};
use crate::Result;
use crate::error::{check_items, first_broken};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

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
        first_broken([
            (is_in_range(agent.position), "has a position that is not finite, or is past 1e7"),
            ((1e-3..=1e6).contains(&agent.radius), "has a radius that is not from 0.001 to 1e6"),
            ((0.0..=1e6).contains(&agent.max_speed), "has a max_speed that is not from 0 to 1e6"),
            ((1e-3..=1e9).contains(&agent.acceleration), "has an acceleration that is not from 0.001 to 1e9"),
        ])
    })
}

/// The settings that most agents leave as they are.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct AgentTraits {
    /// From 0.001 to 1e9. A knock is shared by mass with those that it throws the agent against.
    pub mass: f32,
    /// In radians a second, from 0.001 up. It walks only roughly the way that it faces. Infinity turns at once.
    pub turn_rate: f32,
    /// Which of the crowd's sets of costs it walks by, below [`MAX_PROFILES`].
    pub profile: u32,
    /// 1 if it waits at the start of each link until [`Command::finish_link`](super::Command::finish_link).
    pub manual_links: u32,
}

impl Default for AgentTraits {
    fn default() -> Self {
        Self { mass: 1.0, turn_rate: f32::INFINITY, profile: 0, manual_links: 0 }
    }
}

pub(super) fn check_traits(traits: &[AgentTraits]) -> Result {
    check_items("traits", traits, |traits| {
        first_broken([
            ((1e-3..=1e9).contains(&traits.mass), "has a mass that is not from 0.001 to 1e9"),
            (traits.turn_rate >= 1e-3, "has a turn_rate that is not 0.001 or more"),
            ((traits.profile as usize) < MAX_PROFILES, "has a profile that is not below 32"),
            (traits.manual_links <= 1, "has a manual_links that is not 0 or 1"),
        ])
    })
}

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct AgentStatus(pub u32);

impl AgentStatus {
    /// It has no goal: it stands, or holds its position.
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
    /// It is waiting for a path. Meanwhile it follows its old one, or makes straight for its goal.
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

/// How an agent stands with its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct AgentProgress(pub u32);

impl AgentProgress {
    /// It has no goal.
    pub const NO_GOAL: Self = Self(0);
    /// It is getting on.
    pub const UNDER_WAY: Self = Self(1);
    /// It waits for others who are on the move, and will get on when they do.
    pub const QUEUED: Self = Self(2);
    /// Agents that are paused or hold their positions close every way. It tries again when they or the map change.
    pub const TRAPPED: Self = Self(3);
    /// The map has no way to its goal.
    pub const OUT_OF_REACH: Self = Self(4);
    /// It stands behind others who have arrived, and closes in when they leave.
    pub const BEHIND_OTHERS: Self = Self(5);
    /// It is within the order's distance of its goal, or as near as walls let it come.
    pub const IN_RANGE: Self = Self(6);
    /// It holds its position.
    pub const HOLDING: Self = Self(7);
}

/// More about an agent than its state.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct AgentDetails {
    /// A unit vector in the crowd's plane.
    pub facing: Vec3,
    /// The point of its goal that is nearest, or its own position if it has none or follows a field.
    pub goal: Vec3,
    /// The next point of its path. On a link, that is where the link ends.
    pub next: Vec3,
    /// How it stands with its order.
    pub progress: AgentProgress,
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
