//! Agents that touch: who gives way and how, who has come up against those that have settled, and knocks.

use super::TOUCH;
use super::agent_lanes::{AgentLanes, PrivateLanes};
use super::lanes::{Floats, Mask, Vectors, Words, max_lanes, min_lanes, set_lanes, splat};
use super::linear_program::HalfPlane;
use crate::crowd::body::*;
use fearless_simd::prelude::*;
use glam::Vec2;

/// These are fractions of the sum of two radii. Agents nearer than this are a pile.
const PILE: f32 = 0.88;
/// Agents nearer than this push each other apart.
const SNUG: f32 = 0.95;
/// An agent that gives way keeps this far off.
const COMFORT: f32 = 1.1;
/// An agent settles this near to another that has. It stays so while they are in touch.
const JOINS: f32 = 1.2;
/// What inheriting adds to a rank, from one that goes the same way and from any other. So those who follow an agent
/// through a door come before those who made way for it, and what is no longer passed on dies out.
const HOPS: [u32; 2] = [(1 << HOP_BITS) + 4, (1 << HOP_BITS) + 12];

/// How each agent stands to one of its neighbours.
pub struct Encounter<S: Simd> {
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

#[inline(always)]
fn is_jostling<S: Simd>(agents: &AgentLanes<S>) -> Mask<S> {
    (agents.tier >> LEVEL_SHIFT).simd_eq(JOSTLING_LEVEL)
}

/// Whether its range takes more than itself.
#[inline(always)]
fn has_room<S: Simd>(own: &AgentLanes<S>, private: &PrivateLanes<S>) -> Mask<S> {
    private.range.simd_gt(own.radius * ONE_PLACE)
}

/// The sum of the encounters so far.
pub struct Contacts<S: Simd> {
    simd: S,
    pub intent: Vectors<S>,
    pub push: Vectors<S>,
    /// What the foremost of those that it gives way to asks of it, and which way that one is going.
    pub demand: HalfPlane<S>,
    pub passing: Vectors<S>,
    /// Inherited from that one.
    pub tier: Words<S>,
    pub rank: Words<S>,
    /// The change of velocity from knocks.
    pub impulse: Vectors<S>,
    pub waits: Mask<S>,
    pub meets_settled: Mask<S>,
    pub is_disturbed: Mask<S>,
    pub is_piled: Mask<S>,
}

impl<S: Simd> Contacts<S> {
    #[inline(always)]
    pub fn new(simd: S, preferred: Vectors<S>) -> Self {
        let (zero, none, last) = (Vectors::zero(simd), Mask::<S>::splat(simd, false), Words::<S>::splat(simd, LAST));
        Self {
            simd,
            intent: preferred,
            push: zero,
            demand: HalfPlane { normal: zero, least: zero.x },
            passing: zero,
            tier: last,
            rank: last,
            impulse: zero,
            waits: none,
            meets_settled: none,
            is_disturbed: none,
            is_piled: none,
        }
    }

    /// Returns who is in touch and need not give way. A fixed neighbour will not move for the agent.
    #[inline(always)]
    pub fn meet(
        &mut self,
        (own, private): (&AgentLanes<S>, &PrivateLanes<S>),
        other: &AgentLanes<S>,
        encounter: &Encounter<S>,
        [is_fixed, shares_goal]: [Mask<S>; 2],
    ) -> Mask<S> {
        let (&Encounter { away, distance, radii, .. }, zero) = (encounter, splat(self.simd, 0.0));
        let (touches, opening) = (encounter.is_within(TOUCH), (radii - distance) * RESPONSE_RATE);
        let is_piled = encounter.is_within(PILE);
        let (mut is_exempt, mut aside) = (other.is(CHASES) & other.group.simd_eq(own.id), None);
        let is_gathered = ((own.flags | other.flags) & (SETTLED | ARRIVED | JOSTLES | OUSTED | STUCK)).simd_ne(0)
            | is_jostling(other);
        if (touches & is_gathered).any_true() {
            is_exempt |= self.meet_settled((own, private), other, encounter, shares_goal);
            // Those in range make room along its edge, so that a ring fills before anyone is pushed into it.
            let slides = own.is(IN_RANGE)
                & (is_jostling(other) | shares_goal)
                & has_room(own, private)
                & !private.heading.is_zero();
            let along = private.heading.perp().times(splat(self.simd, 1.0) / private.heading.length_squared().sqrt());
            aside = Some(away.replaced(slides, along.replaced(along.dot(away).simd_lt(0.0), along * -1.0)));
        }
        self.push = self
            .push
            .replaced(encounter.is_within(SNUG) & !is_exempt | is_piled, self.push + away.times(opening * 0.5));
        self.is_piled |= is_piled;
        let contends = touches & !is_exempt;
        self.is_disturbed |= contends & !other.intent.is_zero();
        let (precedes, alike) = (other.precedes(own), own.preferred.dot(other.preferred));
        // Of two that go the same way, within 45°, the one in front goes first.
        let squares = [own.preferred.length_squared(), other.preferred.length_squared()];
        let goes_alike = (alike * alike.abs()).simd_gt(squares[0] * squares[1] * 0.5) & own.tier.simd_eq(other.tier);
        // One that only makes for where it stood would stop there, in the way.
        let goes_alike = goes_alike & ((own.flags ^ other.flags) & (NO_PATH | RETURNING)).simd_eq(0);
        let is_behind = (own.preferred + other.preferred).dot(away).simd_lt(0.0);
        let is_second = contends & (goes_alike & is_behind | !goes_alike & precedes);

        let comfort = is_fixed.select(splat(self.simd, CLEARANCE), splat(self.simd, COMFORT));
        let (pressing, room) = (other.intent.dot(away), (distance - radii * comfort) * RESPONSE_RATE);
        let pressing = min_lanes(pressing, max_lanes(other.velocity.dot(away), zero) + private.max_speed * 0.5);
        let leading = other.is(UNHINDERED).select(other.preferred.dot(away), other.velocity.dot(away));
        let least = pressing
            .simd_gt(0.0)
            .select(pressing - max_lanes(room + radii * (0.1 * RESPONSE_RATE), zero), min_lanes(leading - room, zero));
        // Among those at rest a nudge fades, so that it cannot go round for ever.
        let fades = other.tier.simd_eq(LAST) & least.simd_gt(0.0);
        let least = fades.select(max_lanes(least * 0.7 - radii * 0.1, zero), least);
        let away = aside.unwrap_or(away);
        let (lack, yields) = (least - self.intent.dot(away), is_second | contends & is_fixed);
        self.intent = self.intent.replaced(yields & lack.simd_gt(0.0), self.intent + away.times(lack));
        let overtakes = is_second & goes_alike & lack.simd_gt(0.0) & (squares[1] * 1.5).simd_lt(squares[0]);
        if overtakes.any_true() {
            let side = own.preferred.perp_dot(away).simd_gt(0.0).select(-lack, lack);
            self.intent = self.intent.replaced(overtakes, self.intent + away.perp().times(side));
        }

        let binds = is_second
            & least.simd_gt(own.preferred.dot(away) + radii * 1e-3)
            & least.simd_gt(0.0)
            & other.tier.simd_ne(LAST);
        let is_strongest = binds & least.simd_gt(self.demand.least);
        let hops = goes_alike.select(Words::<S>::splat(self.simd, HOPS[0]), Words::<S>::splat(self.simd, HOPS[1]));
        let rank = other.rank + hops;
        let is_fresh = (rank & ((1 << HOP_BITS) - 1)).simd_gt(other.rank & ((1 << HOP_BITS) - 1));
        let is_foremost = other.tier.simd_lt(self.tier) | other.tier.simd_eq(self.tier) & rank.simd_lt(self.rank);
        let inherits = contends & precedes & (binds | goes_alike) & is_fresh & is_foremost & other.tier.simd_ne(LAST);
        (self.tier, self.rank) = (inherits.select(other.tier, self.tier), inherits.select(rank, self.rank));
        let demands = binds & inherits | is_strongest & self.demand.least.simd_eq(0.0);
        self.demand = HalfPlane {
            normal: self.demand.normal.replaced(demands, away),
            least: demands.select(least, self.demand.least),
        };
        self.passing = self.passing.replaced(demands, other.intent);
        self.waits |= yields & lack.simd_gt(0.0) & !is_fixed;
        touches & !yields
    }

    /// Returns who need not give way: settled agents only do so to others with their goal while those jostle, and
    /// nobody else does to those.
    #[inline(always)]
    fn meet_settled(
        &mut self,
        (own, private): (&AgentLanes<S>, &PrivateLanes<S>),
        other: &AgentLanes<S>,
        encounter: &Encounter<S>,
        shares_goal: Mask<S>,
    ) -> Mask<S> {
        let (away, heading) = (encounter.away, private.heading);
        let is_near = encounter.is_within(JOINS) | encounter.is_within(TOUCH) & own.is(SETTLED);
        let toward = -away.dot(heading);
        let is_ahead = (toward * toward.abs()).simd_gt(heading.length_squared() * 0.06);
        // The rank of one that has settled is its distance, so that no two can stand behind each other.
        let is_nearer = other.rank.simd_lt(private.remaining.bitcast::<Words<S>>()) | other.tier.simd_ne(LAST);
        let has_stopped = own.is(SETTLED) | private.stalled_seconds.simd_gt(0.5);
        // Among those who are ousted, or wedged round their goal, none may have a place to settle on first.
        let covers_goal = private.remaining.simd_lt(private.range + own.radius) & !own.is(IN_RANGE);
        let is_blocked =
            own.is(OUSTED) & other.is(OUSTED) & has_stopped | shares_goal & covers_goal & own.is(STUCK | SETTLED);
        // If a nudge to the foremost set off all behind it, they would press it off its place again.
        let stands = other.is(SETTLED) | other.is(ARRIVED | JOSTLES) & has_stopped;
        self.meets_settled |= is_near & is_ahead & (stands & (shares_goal & is_nearer | own.is(OUSTED)) | is_blocked);
        // It breaks out of a jam, or is led out of a passage.
        let (jostles, is_urgent) = (is_jostling(other), (other.tier >> LEVEL_SHIFT).simd_eq(0));
        // An idle agent is most likely what those in range have come for.
        let is_beset = other.is(IN_RANGE) & !is_urgent & !own.is(ORDERS)
            | own.is(IN_RANGE) & !other.is(ORDERS) & other.tier.simd_eq(LAST);
        // One that fills the range by itself has no room to make, and gets its place back if it loses it.
        let is_on_spot = own.is(IN_RANGE) & shares_goal & !has_room(own, private) & !is_urgent;
        let reclaims = other.is(RETURNING) & !other.is(MEETS_SETTLED | SETTLED);
        is_beset
            | is_on_spot
            | (jostles | other.is(SETTLED) & other.tier.simd_eq(LAST)) & !shares_goal
            | own.is(SETTLED)
                & (shares_goal | other.is(OUSTED))
                & !(jostles | is_urgent | other.is(GIVES_WAY) | reclaims & shares_goal)
                & other.tier.simd_ne(LAST)
    }

    /// An inelastic collision, where either has been thrown and they meet within the step.
    #[inline(always)]
    pub fn collide(
        &mut self,
        own: &AgentLanes<S>,
        other: &AgentLanes<S>,
        encounter: &Encounter<S>,
        [lanes, is_fixed]: [Mask<S>; 2],
        seconds: f32,
    ) {
        let closing = (other.velocity - own.velocity).dot(encounter.away);
        let strikes = lanes
            & closing.simd_gt(encounter.radii)
            & (closing * seconds).simd_gt(encounter.distance - encounter.radii);
        let change = encounter.away.times(is_fixed.select(closing, closing * other.mass / (own.mass + other.mass)));
        self.impulse = self.impulse.replaced(strikes, self.impulse + change);
    }
}
