//! The part of an agent that every step reads, and through which orders, routes and avoidance speak to each other.

use super::agent::{Agent, CrowdEventKind};
use crate::geometry::{GridPlane, xz};
use crate::navmesh::{CellId, MeshPosition};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

pub const LIVE: u32 = 1;
/// It has been put on the ground since it was added or teleported.
pub const PLACED: u32 = 1 << 1;
pub const PAUSED: u32 = 1 << 2;
pub const ON_LINK: u32 = 1 << 3;
pub const KNOCKED: u32 = 1 << 4;
/// Its turn rate is finite.
pub const TURNS: u32 = 1 << 5;
/// It was put on top of others, and has yet to come free.
pub const PILED: u32 = 1 << 6;

pub const HOLDING: u32 = 1 << 7;
pub const DRIVEN: u32 = 1 << 8;
pub const ON_FIELD: u32 = 1 << 9;
pub const TO_GOAL: u32 = 1 << 10;
/// With `TO_GOAL`: the goal is the agent whose id is `group`.
pub const CHASES: u32 = 1 << 11;
/// With `TO_GOAL`: it keeps pace with a group.
pub const IN_FORMATION: u32 = 1 << 27;
pub const ORDERS: u32 = HOLDING | DRIVEN | ON_FIELD | TO_GOAL | CHASES | IN_FORMATION;
/// Nothing pushes it, and routes go round it.
pub const FIXED: u32 = PAUSED | HOLDING;

/// It has come as near as it can for now, and stands.
pub const SETTLED: u32 = 1 << 12;
/// It has been reported to have arrived.
pub const ARRIVED: u32 = 1 << 13;
pub const IN_RANGE: u32 = 1 << 14;
/// It had settled under this order.
pub const RETURNING: u32 = 1 << 15;
pub const STUCK: u32 = 1 << 16;
pub const NO_PATH: u32 = 1 << 17;
pub const TRAPPED: u32 = 1 << 18;
pub const WANTS_ROUTE: u32 = 1 << 19;
/// It follows a field, but is on a detour from it.
pub const ON_DETOUR: u32 = 1 << 20;
/// It had to change its course for another.
pub const GIVES_WAY: u32 = 1 << 21;
/// It is at the back of a gathering round its goal, or has been lately.
pub const JOSTLES: u32 = 1 << 22;
/// It is breaking out of a jam.
pub const ESCAPES: u32 = 1 << 23;
/// Another has arrived on the spot where its goal is.
pub const OUSTED: u32 = 1 << 26;
pub const PROGRESS: u32 =
    SETTLED | ARRIVED | IN_RANGE | RETURNING | STUCK | NO_PATH | TRAPPED | ON_DETOUR | JOSTLES | ESCAPES | OUSTED;

/// Avoidance left its last velocity as it preferred.
pub const UNHINDERED: u32 = 1 << 24;
/// One that has settled stands between it and its goal.
pub const MEETS_SETTLED: u32 = 1 << 25;
/// Four bits that say how near it is to oncoming traffic, counted along the queue that it stands in.
pub const CAUTION_SHIFT: u32 = 28;
pub const MAX_CAUTION: u32 = 15;
pub const CAUTIOUS: u32 = MAX_CAUTION << CAUTION_SHIFT;
/// What avoidance reports.
pub const FINDINGS: u32 = GIVES_WAY | PILED | UNHINDERED | MEETS_SETTLED | CAUTIOUS;

/// Who goes first: the lower tier, and then the lower rank. A tier is a level above the inverse of a priority.
pub const LEVEL_SHIFT: u32 = 28;
/// Only those with the same goal give way at this level.
pub const JOSTLING_LEVEL: u32 = 14;
/// The tier and rank of one that wants to go nowhere.
pub const LAST: u32 = u32::MAX;
/// A rank's lowest bits count how often it has been inherited.
pub const HOP_BITS: u32 = 8;
/// How strongly an agent veers from oncoming traffic until it is well on its own side.
pub const FULL_VEER: u16 = 256;

#[inline]
pub fn tier_of(level: u32, priority: u32) -> u32 {
    let most_priority = (1 << LEVEL_SHIFT) - 1;
    level << LEVEL_SHIFT | (most_priority - priority.min(most_priority))
}

/// An agent, and so its route, passes no nearer to one that is fixed than this much of their radii.
pub const CLEARANCE: f32 = 0.92;
/// A range of up to so many radii has room for one agent.
pub const ONE_PLACE: f32 = 1.5;
/// One over the seconds in which a gap is opened or closed.
pub const RESPONSE_RATE: f32 = 1.0 / 0.15;

/// Two cache lines, of which neighbours read only the first, and distant ones half of that. Vectors have y up.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub flags: u32,
    /// The index of its field, the id of its quarry, or a hash of its goal.
    pub group: u32,
    pub priority: u32,
    /// The velocity that it would take if it were alone.
    pub preferred: Vec2,
    /// Its last preferred velocity after giving way. Those that give way to it go by this.
    pub intent: Vec2,
    pub avoids: u32,
    pub tier: u32,
    pub rank: u32,
    pub mass: f32,

    pub max_speed: f32,
    pub acceleration: f32,
    pub height: f32,
    /// What rounding has taken off the position. Far from the origin, that is most of a step.
    pub residue: Vec2,
    /// To the point that it makes for, or last did.
    pub heading: Vec2,
    /// How near to the goal is near enough.
    pub range: f32,
    pub remaining: f32,
    /// How far it has fallen back from the best that it has done.
    pub setback: f32,
    pub stalled_seconds: f32,
    pub layers: u32,
    pub cell: u32,
    /// Ticks since it set off.
    pub age: u16,
    /// Ticks for which it has gone first, or been cornered, in vain.
    pub failing: u8,
    /// How often it has lost its precedence since it last got on.
    pub strikes: u8,
    /// A bit for each kind of event that is yet to be reported.
    pub events: u8,
    pub profile: u8,
    /// Which of a mesh's surfaces it stands on.
    pub surface: u8,
    pub manual_links: u8,
    /// How strongly it veers, up to `FULL_VEER`.
    pub keeping_side: u16,
    /// Not 0 if it has claimed a passage in which nobody can pass: 1 more than the ticks for which that has been in vain.
    pub claims: u8,
    /// 1 if it walks out of such a passage, ahead of the claimant.
    pub led: u8,
}

impl Body {
    pub fn new(description: &Agent, plane: GridPlane) -> Self {
        let mut body = Self {
            flags: LIVE | UNHINDERED,
            mass: 1.0,
            keeping_side: FULL_VEER,
            heading: Vec2::Y,
            tier: LAST,
            rank: LAST,
            ..Self::default()
        };
        body.put(plane.swap_up(description.position));
        body.set_parameters(description);
        body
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

    #[inline]
    pub fn point(&self) -> Vec3 {
        Vec3::new(self.position.x, self.height, self.position.y)
    }

    /// Its cell means something only on a mesh.
    #[inline]
    pub fn place(&self) -> MeshPosition {
        MeshPosition { point: self.point(), cell: CellId(self.cell) }
    }

    #[inline]
    pub fn put(&mut self, point: Vec3) {
        (self.position, self.height) = (xz(point), point.y);
    }

    #[inline]
    pub fn put_at(&mut self, place: MeshPosition) {
        self.put(place.point);
        self.cell = place.cell.0;
    }

    /// Sets a flag, with an event if it was not set.
    #[inline]
    pub fn raise(&mut self, flag: u32, event: CrowdEventKind) {
        if !self.is(flag) {
            self.flags |= flag;
            self.events |= 1 << event.0;
        }
    }

    /// Starts the count of its progress afresh.
    pub fn set_off(&mut self) {
        (self.setback, self.stalled_seconds, self.age, self.failing, self.strikes) = (0.0, 0.0, 0, 0, 0);
        self.claims = 0;
    }

    /// Others need make way no further than it is going.
    #[inline]
    pub fn set_intent(&mut self, intent: Vec2) {
        let is_bounded = self.is(TO_GOAL) && !self.is(GIVES_WAY | ESCAPES | SETTLED);
        let most = (self.remaining - 0.9 * self.range).abs() * RESPONSE_RATE + 0.5 * self.radius;
        self.intent = if is_bounded { super::clamp_length(intent, most) } else { intent };
    }

    /// Throws it, at a velocity from which it recovers at its acceleration.
    pub fn knock(&mut self, velocity: Vec2) {
        (self.velocity, self.flags) = (velocity, self.flags & !UNHINDERED | KNOCKED);
    }

    pub fn halt(&mut self) {
        (self.velocity, self.intent) = (Vec2::ZERO, Vec2::ZERO);
        self.flags &= !KNOCKED;
    }
}
