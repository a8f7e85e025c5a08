//! Separation and right of way between agents that touch. Of two, the one with farther to go yields, and passes that on
//! to those behind it.

use super::agent::*;
use super::agent_lanes::AgentLanes;
use super::lanes::{Floats, Mask, Vectors, max_lanes, min_lanes, set_lanes, splat};
use fearless_simd::prelude::*;
use glam::Vec2;

/// These are fractions of the sum of two radii. Centres come no nearer than this under ORCA.
pub(super) const CORE: f32 = 0.9;
/// Agents overlap this much only if they were added or teleported so. They may pass through each other to separate.
pub(super) const MERGED: f32 = 0.8;
/// Idle agents nearer than this are a pile.
const PILED: f32 = 0.88;
/// Agents nearer than this push each other apart.
const SNUG: f32 = 0.95;
/// An agent that makes way keeps this far off.
const COMFORT: f32 = 1.1;
/// Within this, agents are in touch.
pub(super) const TOUCH: f32 = 1.35;
/// One over the seconds in which a gap is opened or closed.
pub(super) const RESPONSE_RATE: f32 = 1.0 / 0.15;

/// How each agent stands to one of its neighbours.
pub(super) struct Encounter<S: Simd> {
    /// The unit vector from the neighbour.
    pub away: Vectors<S>,
    pub distance: Floats<S>,
    pub radii: Floats<S>,
    pub lanes: Mask<S>,
}

impl<S: Simd> Encounter<S> {
    #[inline(always)]
    pub fn new(simd: S, own: &AgentLanes<S>, other: &AgentLanes<S>, lanes: Mask<S>) -> Self {
        let (offset, radii) = (other.position - own.position, own.radius + other.radius);
        let distance = offset.length_squared().sqrt();
        let mut away = offset.times(splat(simd, -1.0) / distance);
        let coincide = lanes & !distance.simd_gt(radii * 1e-3);
        if coincide.any_true() {
            let (mut parted, own_ids, other_ids) = (away, own.id, other.id);
            for lane in set_lanes(coincide.to_bitmask()) {
                parted.set_lane(lane, tie_break_direction(own_ids[lane], other_ids[lane]));
            }
            away = parted;
        }
        Self { away, distance, radii, lanes }
    }

    #[inline(always)]
    pub fn is_within(&self, fraction: f32) -> Mask<S> {
        self.lanes & self.distance.simd_lt(self.radii * fraction)
    }
}

/// Opposite directions for two agents on one spot.
#[cold]
fn tie_break_direction(own: u32, other: u32) -> Vec2 {
    let direction = crate::random::Random::with_stream(own.min(other).into(), own.max(other).into()).direction_2d();
    if own < other { direction } else { -direction }
}

/// The sum of the encounters so far.
pub(super) struct Contacts<S: Simd> {
    simd: S,
    pub intent: Vectors<S>,
    pub push: Vectors<S>,
    pub retreat: Vectors<S>,
    pub touches_group: Mask<S>,
    pub is_disturbed: Mask<S>,
    pub is_piled: Mask<S>,
}

impl<S: Simd> Contacts<S> {
    #[inline(always)]
    pub fn new(simd: S, preferred: Vectors<S>) -> Self {
        let (zero, none) = (Vectors::zero(simd), Mask::<S>::splat(simd, false));
        Self {
            simd,
            intent: preferred,
            push: zero,
            retreat: zero,
            touches_group: none,
            is_disturbed: none,
            is_piled: none,
        }
    }

    /// Returns who has the right of way. A fixed neighbour will not move for the agent.
    #[inline(always)]
    pub fn meet(
        &mut self,
        own: &AgentLanes<S>,
        other: &AgentLanes<S>,
        encounter: &Encounter<S>,
        is_fixed: Mask<S>,
    ) -> Mask<S> {
        let (&Encounter { away, distance, radii, .. }, zero) = (encounter, splat(self.simd, 0.0));
        let (touches, opening) = (encounter.is_within(TOUCH), (radii - distance) * RESPONSE_RATE);
        self.push = self.push.replaced(encounter.is_within(SNUG), self.push + away.times(opening * 0.5));
        self.is_piled |= encounter.is_within(PILED);

        let same_goal = own.group.simd_eq(other.group) & (own.flags & other.flags & (TO_POINT | ON_FIELD)).simd_ne(0);
        let settles = touches & same_goal & (own.is(ARRIVED) | other.is(ARRIVED));
        self.touches_group |= settles & other.is(ARRIVED);
        let contends = touches & !settles;
        self.is_disturbed |= contends & !other.intent.is_zero();
        let goes_first = contends & own.precedes(other) & !is_fixed;

        let (pressing, room) = (other.intent.dot(away), (distance - radii * COMFORT) * RESPONSE_RATE);
        let least = pressing
            .simd_gt(0.0)
            .select(pressing - max_lanes(room, zero), min_lanes(other.velocity.dot(away) - room, zero));
        // Among those at rest a nudge fades, so that it cannot go round for ever.
        let fades = other.rank.simd_eq(f32::MAX) & least.simd_gt(0.0);
        let least = settles.select(opening, fades.select(max_lanes(least * 0.7 - radii * 0.1, zero), least));
        let (lack, yields) = (least - self.intent.dot(away), contends & !goes_first | settles & !own.is(ARRIVED));
        self.intent = self.intent.replaced(yields & lack.simd_gt(0.0), self.intent + away.times(lack));
        goes_first
    }

    /// Backs these lanes away from a neighbour that is stuck and still, and pressed against them.
    #[inline(always)]
    pub fn unwedge(&mut self, other: &AgentLanes<S>, encounter: &Encounter<S>, lanes: Mask<S>) {
        let is_pressed = encounter.is_within(SNUG) & !encounter.is_within(MERGED);
        let is_wedged = lanes & is_pressed & (other.flags & (STUCK | PAUSED)).simd_eq(STUCK);
        if is_wedged.any_true() {
            let preferred_squared = other.preferred.length_squared();
            let is_still = other.velocity.length_squared().simd_lt(preferred_squared * 1e-4);
            let back = encounter.away - other.preferred.times(splat(self.simd, 1.0) / preferred_squared.sqrt());
            self.retreat = self.retreat.replaced(is_wedged & is_still, self.retreat + back);
        }
    }
}
