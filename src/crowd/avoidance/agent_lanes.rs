//! Agents gathered into SIMD lanes, and the ORCA half-plane that a neighbour's velocity obstacle gives each.

use super::lanes::{Floats, MOST_LANES, Mask, Vectors, Words, max_lanes, splat, transposed};
use super::linear_program::HalfPlane;
use crate::crowd::body::*;
use fearless_simd::prelude::*;
use std::mem::offset_of;
use std::ops::Deref;

/// What is seen of some agents from a distance.
#[derive(Clone, Copy)]
pub struct Outlines<S: Simd> {
    pub position: Vectors<S>,
    pub velocity: Vectors<S>,
    pub radius: Floats<S>,
    pub flags: Words<S>,
    pub group: Words<S>,
    pub priority: Words<S>,
}

/// The first cache line of some agents: all that their neighbours read.
#[derive(Clone, Copy)]
pub struct AgentLanes<S: Simd> {
    outlines: Outlines<S>,
    pub preferred: Vectors<S>,
    pub intent: Vectors<S>,
    pub mass: Floats<S>,
    pub tier: Words<S>,
    pub rank: Words<S>,
    pub avoids: Words<S>,
    pub id: Words<S>,
}

impl<S: Simd> Deref for AgentLanes<S> {
    type Target = Outlines<S>;

    #[inline(always)]
    fn deref(&self) -> &Outlines<S> {
        &self.outlines
    }
}

/// What agents need of their second cache line to choose a velocity.
pub struct PrivateLanes<S: Simd> {
    pub heading: Vectors<S>,
    pub max_speed: Floats<S>,
    pub acceleration: Floats<S>,
    pub range: Floats<S>,
    pub remaining: Floats<S>,
    pub stalled_seconds: Floats<S>,
    pub keeping_side: Floats<S>,
    pub layers: Words<S>,
}

#[inline(always)]
fn columns<S: Simd>(simd: S, agents: &[Body], ids: &[u32], line: usize) -> [Floats<S>; 16] {
    let (lines, mut rows) = (bytemuck::must_cast_slice::<_, [[f32; 16]; 2]>(agents), [&[0.0; 16]; MOST_LANES]);
    for lane in 0..Floats::<S>::LEN {
        rows[lane] = &lines[ids[lane] as usize][line];
    }
    transposed(simd, &rows)
}

macro_rules! column {
    ($columns:ident . $field:ident $(+ $words:literal)?) => {
        $columns[offset_of!(Body, $field) / 4 % 16 $(+ $words)?]
    };
}

impl<S: Simd> PrivateLanes<S> {
    #[inline(always)]
    pub fn gather(simd: S, agents: &[Body], ids: &[u32]) -> Self {
        let line = columns(simd, agents, ids, 1);
        let sides = column!(line.keeping_side).bitcast::<S::i32s>();
        Self {
            heading: Vectors { x: column!(line.heading), y: column!(line.heading + 1) },
            max_speed: column!(line.max_speed),
            acceleration: column!(line.acceleration),
            range: column!(line.range),
            remaining: column!(line.remaining),
            stalled_seconds: column!(line.stalled_seconds),
            keeping_side: (sides & 0xFFFF).to_float::<Floats<S>>() * (1.0 / f32::from(FULL_VEER)),
            layers: column!(line.layers).bitcast(),
        }
    }
}

impl<S: Simd> Outlines<S> {
    #[inline(always)]
    pub fn gather(simd: S, agents: &[Body], ids: &[u32]) -> Self {
        let line = columns(simd, agents, ids, 0);
        Self {
            position: Vectors { x: column!(line.position), y: column!(line.position + 1) },
            velocity: Vectors { x: column!(line.velocity), y: column!(line.velocity + 1) },
            radius: column!(line.radius),
            flags: column!(line.flags).bitcast(),
            group: column!(line.group).bitcast(),
            priority: column!(line.priority).bitcast(),
        }
    }

    /// Adds the rest, for the same ids.
    #[inline(always)]
    pub fn fill_in(self, simd: S, agents: &[Body], ids: &[u32]) -> AgentLanes<S> {
        let line = columns(simd, agents, ids, 0);
        AgentLanes {
            outlines: self,
            preferred: Vectors { x: column!(line.preferred), y: column!(line.preferred + 1) },
            intent: Vectors { x: column!(line.intent), y: column!(line.intent + 1) },
            mass: column!(line.mass),
            tier: column!(line.tier).bitcast(),
            rank: column!(line.rank).bitcast(),
            avoids: column!(line.avoids).bitcast(),
            id: Words::<S>::from_slice(simd, &ids[..Words::<S>::LEN]),
        }
    }

    /// Who has any of the flags.
    #[inline(always)]
    pub fn is(&self, flags: u32) -> Mask<S> {
        (self.flags & flags).simd_ne(0)
    }

    /// Who has the same goal as the other, and can reach it as well.
    #[inline(always)]
    pub fn shares_goal(&self, other: &Self) -> Mask<S> {
        const KIND: u32 = TO_GOAL | ON_FIELD | CHASES | NO_PATH;
        ((self.group ^ other.group) | (self.flags ^ other.flags) & KIND).simd_eq(0) & self.is(TO_GOAL | ON_FIELD)
    }
}

impl<S: Simd> AgentLanes<S> {
    /// Who wants to go more than 120° from the other's way.
    #[inline(always)]
    pub fn opposes(&self, other: &Self) -> Mask<S> {
        let along = self.preferred.dot(other.preferred);
        (along * along.abs()).simd_lt(self.preferred.length_squared() * -0.25 * other.preferred.length_squared())
    }

    /// Who has the right of way over the other.
    #[inline(always)]
    pub fn precedes(&self, other: &Self) -> Mask<S> {
        let is_before = self.rank.simd_lt(other.rank) | self.rank.simd_eq(other.rank) & self.id.simd_lt(other.id);
        self.tier.simd_lt(other.tier) | self.tier.simd_eq(other.tier) & is_before
    }
}

/// How each agent moves towards one of its neighbours.
#[derive(Clone, Copy)]
pub struct Approach<S: Simd> {
    pub offset: Vectors<S>,
    pub closing: Vectors<S>,
    pub radii: Floats<S>,
    /// How much of the avoiding falls to the agent. 0 where there is no neighbour.
    pub responsibility: Floats<S>,
}

impl<S: Simd> Approach<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let zero = Vectors::zero(simd);
        Self { offset: zero, closing: zero, radii: zero.x, responsibility: zero.x }
    }

    /// The ORCA half-plane, which touches the neighbour's velocity obstacle nearest to the present velocity, and
    /// whether there is one. The rates are one over the seconds in which to avoid a collision, and to end an overlap.
    #[inline(always)]
    pub fn orca_plane(&self, simd: S, velocity: Vectors<S>, rates: [f32; 2]) -> (HalfPlane<S>, Mask<S>) {
        let Self { offset, closing, radii, responsibility } = *self;
        let square = offset.length_squared();
        let overlaps = square.simd_le(radii * radii);
        let rate = overlaps.select(splat(simd, rates[1]), splat(simd, rates[0]));
        let from_cap = closing - offset.times(rate);
        let (cap_square, toward) = (from_cap.length_squared(), from_cap.dot(offset));
        let on_cap = overlaps | toward.simd_lt(0.0) & (toward * toward).simd_gt(radii * radii * cap_square);
        let root = on_cap.select(cap_square, square - radii * radii).sqrt();
        let leg = (offset.x * from_cap.y).simd_gt(offset.y * from_cap.x).select(root, -root);
        // The division does not wait for the root.
        let inverse = splat(simd, 1.0) / max_lanes(on_cap.select(cap_square, square), splat(simd, 1e-20));
        let normal =
            (offset.perp().times(leg) - offset.times(radii)).replaced(on_cap, from_cap.times(root)).times(inverse);
        let depth = on_cap.select(radii * rate - root, -closing.dot(normal));
        (
            HalfPlane { normal, least: normal.dot(velocity) + responsibility * depth },
            responsibility.simd_gt(0.0) & root.simd_gt(1e-10),
        )
    }
}
