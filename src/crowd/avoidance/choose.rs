//! Chooses velocities, an agent in each SIMD lane.

use super::agent_lanes::{AgentLanes, Approach, Outlines, PrivateLanes};
use super::choice::Choice;
use super::contacts::{Contacts, Encounter};
use super::guards::Guard;
use super::lanes::{Floats, MOST_LANES, Mask, Vectors, Words, max_lanes, set_lanes, splat};
use super::large::{Pair, Pairs};
use super::linear_program::{LinearProgram, MAX_WALLS};
use super::nearest::{GROUP, Nearest};
use super::spatial_hash::SpatialHash;
use super::wall_segments::WallSegments;
use super::{CORE, MERGED, MOST_CONSIDERED, TOUCH};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::simd::dispatch;
use crate::crowd::MAX_NEIGHBORS;
use crate::crowd::body::*;
use crate::crowd::frame::Frame;
use crate::crowd::ground::Terrain;
use crate::crowd::options::Avoidance;
use crate::geometry::{min, set_bits};
use crate::navmesh::Flood;
use fearless_simd::prelude::*;
use glam::Vec2;

/// The members of a pile gather speed from their pushes, and lose it to drag, at these rates a second: pushed at a
/// steady pace, a pile would take as long to spread as it has members.
const PILE_THRUST: f32 = 10.0;
const PILE_DRAG: f32 = 1.0;
/// How much of the avoiding falls to an agent against a lower, equal or higher priority.
const RESPONSIBILITIES: [f32; 3] = [0.1, 0.5, 0.9];
/// The tangents of the angles at which an agent veers from oncoming traffic, while it gets on and when it is held up.
const VEERS: [f32; 2] = [0.28, 1.0];

#[derive(Default)]
pub struct Workspace {
    pub flood: Flood,
    nearest: Nearest,
}

pub struct Avoider<'a> {
    pub frame: &'a Frame<'a>,
    pub bodies: &'a [Body],
    pub hash: &'a SpatialHash,
    pub pairs: &'a Pairs,
}

/// A neighbour that agents count on moving away.
#[derive(Clone, Copy)]
struct Reliance<S: Simd> {
    away: Vectors<S>,
    /// The speed at which they may close, or infinity in other lanes.
    closing: Floats<S>,
    id: Words<S>,
}

struct Room<S: Simd> {
    program: LinearProgram<S>,
    approaches: [Approach<S>; MOST_CONSIDERED],
    reliances: [Reliance<S>; MOST_CONSIDERED],
}

/// The state of avoidance for one SIMD vector of agents.
struct Chooser<'a, S: Simd> {
    simd: S,
    frame: &'a Frame<'a>,
    own: AgentLanes<S>,
    private: PrivateLanes<S>,
    contacts: Contacts<S>,
    caution: S::i32s,
    room: &'a mut Room<S>,
    considered: usize,
    relied_on: usize,
}

impl Avoider<'_> {
    /// Chooses the velocities of a run of agents in the hash's order, which are all large or all not.
    pub fn choose(
        &self,
        first: usize,
        choices: &mut [Choice],
        guards: &mut Vec<Guard>,
        workspace: &mut Workspace,
    ) -> Result {
        guards.clear();
        dispatch!(simd => {
            let reliance = Reliance { away: Vectors::zero(simd), closing: splat(simd, 0.0), id: SimdBase::splat(simd, 0) };
            let mut room = Room { program: LinearProgram::new(simd), approaches: [Approach::none(simd); _], reliances: [reliance; _] };
            for (first, choices) in (first..).step_by(GROUP).zip(choices.chunks_mut(GROUP)) {
                self.choose_group(simd, first, choices, &mut room, guards, workspace)?;
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn choose_group<S: Simd>(
        &self,
        simd: S,
        first: usize,
        choices: &mut [Choice],
        room: &mut Room<S>,
        guards: &mut Vec<Guard>,
        Workspace { flood, nearest }: &mut Workspace,
    ) -> Result {
        let (&Self { frame, bodies, hash, .. }, width) = (self, Floats::<S>::LEN);
        let is_large = first >= hash.usual_count;
        if is_large {
            nearest.own_ids = std::array::from_fn(|lane| hash.ids[first + lane.min(choices.len() - 1)]);
        } else {
            nearest.find(simd, hash, bodies, first, &frame.options);
        }
        for (first_lane, choices) in (0..GROUP).step_by(width).zip(choices.chunks_mut(width)) {
            let (ids, first) = (&nearest.own_ids[first_lane..][..width], first + first_lane);
            let own = Outlines::gather(simd, bodies, ids).fill_in(simd, bodies, ids);
            let private = PrivateLanes::gather(simd, bodies, ids);
            // One that is knocked goes faster than it could walk, and one that cannot walk can still be pushed.
            let coasting = own.velocity.length_squared().sqrt() - private.acceleration * frame.seconds;
            room.program.start(max_lanes(max_lanes(private.max_speed, own.radius), coasting));
            let (contacts, caution) = (Contacts::new(simd, own.preferred), S::i32s::splat(simd, 0));
            let mut chooser =
                Chooser { simd, frame, own, private, contacts, caution, room, considered: 0, relied_on: 0 };
            let segments = chooser.consider_walls(bodies, ids, flood)?;
            let walls = chooser.room.program.hard_count;
            let (mut others, mut pairs) =
                ([0; MOST_LANES], Listed::new(self.pairs.between(first, first + choices.len()), first));
            let mut ranks = 0..if is_large { 0 } else { MAX_NEIGHBORS.min(frame.options.max_neighbors as usize) };
            loop {
                let near = ranks.next().map(|rank| nearest.ids(simd, rank, first_lane, &mut others));
                let lanes = match near.filter(|lanes| lanes.any_true()) {
                    Some(lanes) => lanes,
                    None if pairs.pairs.is_empty() => break,
                    None => {
                        ranks = 0..0;
                        Mask::<S>::from_bitmask(simd, pairs.next(Pairs::most(is_large), &mut others))
                    }
                };
                if lanes.all_false() {
                    break;
                }
                chooser.consider_neighbor(bodies, &others, lanes, hash.cells.all_meet);
            }
            let velocity = chooser.decide(walls, segments, choices);
            chooser.guard(velocity, first..first + choices.len(), hash, guards)?;
        }
        Ok(())
    }
}

/// The listed neighbours of a vector of agents, a rank at a time.
struct Listed<'a> {
    pairs: &'a [Pair],
    first: usize,
    rank: usize,
}

impl<'a> Listed<'a> {
    #[inline(always)]
    fn new(pairs: &'a [Pair], first: usize) -> Self {
        Self { pairs, first, rank: 0 }
    }

    /// Writes the ids, and returns the lanes that have one.
    #[inline(never)]
    fn next(&mut self, most: usize, ids: &mut [u32; MOST_LANES]) -> u64 {
        let (mut lanes, mut rest) = (0, if self.rank < most { self.pairs } else { &[] });
        while let Some(&(place, ..)) = rest.first() {
            let (own, lane) = (rest.partition_point(|pair| pair.0 == place), place as usize - self.first);
            if self.rank < own {
                (ids[lane], lanes) = (rest[self.rank].2, lanes | 1 << lane);
            }
            rest = &rest[own..];
        }
        self.rank += 1;
        lanes
    }
}

type Walls = [(Vec2, f32); MAX_WALLS];

/// Lists the normals of the nearest walls that an agent could touch, and the gaps to them.
#[inline(never)]
fn list_walls(terrain: &Terrain, body: &Body, travel: f32, flood: &mut Flood, walls: &mut Walls) -> Result<usize> {
    let mut count = 0;
    terrain.walls(body, travel, flood, &mut |normal, gap| {
        if count < MAX_WALLS {
            (walls[count], count) = ((normal, gap), count + 1);
        } else if let Some(farthest) = walls.iter_mut().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|wall| wall.1 > gap) {
            *farthest = (normal, gap);
        }
    })?;
    Ok(count)
}

impl<S: Simd> Chooser<'_, S> {
    #[inline(always)]
    fn consider_walls(&mut self, bodies: &[Body], ids: &[u32], flood: &mut Flood) -> Result<Option<WallSegments<S>>> {
        let (frame, program) = (self.frame, &mut self.room.program);
        let travel = program.speed * frame.seconds;
        let (segments, listed) = match frame.terrain {
            Terrain::Open => return Ok(None),
            Terrain::Grid(grid) if !grid.is_hex => {
                let bars = |lane: &usize| grid.profiles.get(bodies[ids[*lane] as usize].profile).bars_terrain;
                let barring = if grid.profiles.0.is_empty() {
                    0
                } else {
                    (0..ids.len()).filter(bars).map(|lane| 1 << lane).sum()
                };
                let plain = !Mask::<S>::from_bitmask(self.simd, barring);
                let segments = WallSegments::new(self.simd, grid, self.own.position, self.own.radius + travel, plain);
                segments.push_walls(&self.own, frame.rate, program);
                let listed = !segments.fits;
                (Some(segments), listed)
            }
            _ => (None, Mask::<S>::splat(self.simd, true)),
        };
        for lane in set_lanes(listed.to_bitmask()) {
            let mut walls = [(Vec2::ZERO, 0.0); _];
            let count = list_walls(frame.terrain, &bodies[ids[lane] as usize], travel[lane], flood, &mut walls)?;
            for (index, &(normal, gap)) in walls[..count].iter().enumerate() {
                program.set_hard(index, lane, normal, gap * frame.rate);
            }
        }
        Ok(segments)
    }

    /// Takes account of one more neighbour in each of these lanes.
    #[inline(always)]
    fn consider_neighbor(&mut self, bodies: &[Body], ids: &[u32], lanes: Mask<S>, all_meet: bool) {
        let (simd, own, other) = (self.simd, self.own, Outlines::gather(self.simd, bodies, ids));
        let (offset, radii) = (other.position - own.position, own.radius + other.radius);
        let (is_lower, is_higher) = (other.priority.simd_lt(own.priority), other.priority.simd_gt(own.priority));
        let is_thrown = ((own.flags | other.flags) & KNOCKED).simd_ne(0);
        let speed = is_thrown
            .select(self.room.program.speed + other.velocity.x.abs() + other.velocity.y.abs(), self.room.program.speed);
        let reach = max_lanes(radii * TOUCH, radii * CORE + speed * (2.0 * self.frame.seconds));
        let is_near = lanes & offset.length_squared().simd_lt(reach * reach);
        // Those in the narrow cone that the agent wants to walk into warn it of traffic. Within one stream none does.
        let shares_goal = own.shares_goal(&other);
        let may_warn = lanes & (!shares_goal | other.is(CAUTIOUS));

        let (mut is_fixed, mut is_dodged) = (other.is(FIXED), lanes);
        if !all_meet || (is_near | may_warn).any_true() {
            let other = other.fill_in(simd, bodies, ids);
            is_fixed |= (other.avoids & self.private.layers).simd_eq(0);
            if may_warn.any_true() {
                let is_ahead =
                    lanes & !is_lower & offset.dot(own.preferred).simd_gt(offset.perp_dot(own.preferred).abs() * 2.0);
                let passed_on = (other.flags >> CAUTION_SHIFT).bitcast::<S::i32s>() - 1;
                let obstructs = !shares_goal & own.opposes(&other);
                let warning = obstructs.select(S::i32s::splat(simd, MAX_CAUTION as i32), passed_on);
                self.caution = is_ahead.select(self.caution.max(warning), self.caution);
            }
            if is_near.any_true() {
                is_dodged &= !self.meet(&other, is_near, [is_thrown, is_fixed, shares_goal]);
            }
        }
        let share = is_higher.select(splat(simd, RESPONSIBILITIES[2]), splat(simd, RESPONSIBILITIES[1]));
        let share = is_fixed.select(splat(simd, 1.0), is_lower.select(splat(simd, RESPONSIBILITIES[0]), share));
        let (closing, responsibility) = (own.velocity - other.velocity, is_dodged.select(share, splat(simd, 0.0)));
        self.room.approaches[self.considered] = Approach { offset, closing, radii, responsibility };
        self.considered += 1;
    }

    /// Keeps clear of a near neighbour, and settles who gives way. Returns who need not dodge it from afar as well.
    #[inline(always)]
    fn meet(&mut self, other: &AgentLanes<S>, is_near: Mask<S>, kinds: [Mask<S>; 3]) -> Mask<S> {
        let (simd, frame, own, zero) = (self.simd, self.frame, &self.own, splat(self.simd, 0.0));
        let ([is_thrown, is_fixed, shares_goal], encounter) = (kinds, Encounter::new(simd, own, other, is_near));
        let is_merged = encounter.is_within(MERGED) | is_near & (own.flags & other.flags & PILED).simd_ne(0);
        if frame.options.avoidance == Avoidance::Orca {
            let (closing, is_solid) =
                (max_lanes(encounter.distance - encounter.radii * CORE, zero) * frame.rate, is_near & !is_merged);
            // A wall can stop the other short, so one that is already too near counts on nothing.
            let leaving =
                encounter.is_within(0.995 * CORE).select(zero, max_lanes(-other.velocity.dot(encounter.away), zero));
            self.room.program.push_hard(encounter.away, closing * 0.5 + leaving, is_solid);
            let relies = is_solid & leaving.simd_gt(0.0) & (closing * 0.5).simd_lt(self.room.program.speed);
            let closing = relies.select(closing, splat(simd, f32::INFINITY));
            self.room.reliances[self.relied_on] = Reliance { away: encounter.away, closing, id: other.id };
            self.relied_on += usize::from(relies.any_true());
        }
        if (is_near & is_thrown).any_true() {
            self.contacts.collide(own, other, &encounter, [is_near & is_thrown & !is_merged, is_fixed], frame.seconds);
        }
        let goes_first = self.contacts.meet((own, &self.private), other, &encounter, [is_fixed, shares_goal]);
        // Those in touch go by precedence. Only round a fixed one is ORCA still of use.
        is_merged | goes_first | encounter.is_within(TOUCH) & !is_fixed
    }

    /// Adds a soft constraint for each neighbour. A loop of its own is short enough for the processor to overlap the
    /// roots and divisions.
    #[inline(always)]
    fn push_orca_planes(&mut self) {
        let rates = [1.0 / self.frame.options.time_horizon, min(self.frame.rate, RESPONSE_RATE)];
        for approach in &self.room.approaches[..self.considered] {
            let (plane, exists) = approach.orca_plane(self.simd, self.own.velocity, rates);
            self.room.program.push_soft(plane, exists);
        }
    }

    /// Where the agents mean to go once they have given way.
    #[inline(always)]
    fn intend(&self, walls: usize) -> Vectors<S> {
        let Self { simd, own, private, contacts, .. } = self;
        let simd = *simd;
        // Everyone keeps to the same side of oncoming traffic, which breaks symmetry and forms lanes.
        let is_held_up = own.velocity.dot(own.preferred).simd_lt(own.preferred.length_squared() * 0.5);
        let veer = is_held_up.select(splat(simd, -VEERS[1]), splat(simd, -VEERS[0])) * private.keeping_side;
        let is_almost_there = !own.is(DRIVEN) & private.remaining.simd_lt(private.range + own.radius * 6.0);
        let veers = !own.is(SETTLED) & !is_almost_there & self.caution.simd_gt(0);
        let mut intent = contacts.intent.replaced(veers, contacts.intent + own.preferred.perp().times(veer));
        let (is_pushed, demand) = (contacts.demand.least.simd_gt(0.0), contacts.demand);
        if is_pushed.any_true() {
            // Stepping aside clears the way sooner than being driven along it.
            let (is_left, aside) = (contacts.passing.perp_dot(demand.normal).simd_ge(0.0), demand.least * 0.7);
            intent = intent.replaced(is_pushed, intent + demand.normal.perp().times(is_left.select(aside, -aside)));
        }
        self.room.program.solve_with(walls, intent.clamp_length(private.max_speed), demand, is_pushed)
    }

    /// The first `walls` hard half-planes are those of walls.
    #[inline(always)]
    fn decide(&mut self, walls: usize, segments: Option<WallSegments<S>>, choices: &mut [Choice]) -> Vectors<S> {
        let is_held_up = self.private.stalled_seconds.simd_gt(0.0);
        if self.frame.options.avoidance == Avoidance::Orca && !is_held_up.all_true() {
            self.push_orca_planes();
        }
        let intent = self.intend(walls);
        let (simd, own, seconds, zero) = (self.simd, &self.own, self.frame.seconds, Vectors::zero(self.simd));
        let Contacts { mut push, is_disturbed, is_piled, meets_settled, impulse, tier, rank, .. } = self.contacts;
        let (is_idle, is_knocked, is_fixed) = (own.preferred.is_zero(), own.is(KNOCKED), own.is(FIXED));
        // A pile that nobody walks into spreads far sooner if its members may shove.
        let shoves = !push.is_zero() & is_idle & !is_knocked & !is_disturbed & !is_fixed;
        if shoves.any_true() {
            self.room.program.drop_hard(walls, shoves & is_piled);
            let gain = (push * PILE_THRUST - own.velocity * PILE_DRAG) * min(seconds, 1.0 / PILE_THRUST);
            push = push.replaced(shoves & is_piled, own.velocity + gain);
        }
        let (intent, push) = (intent.replaced(is_fixed, zero), push.replaced(is_fixed, zero));
        let slack = self.room.program.speed * self.room.program.speed * 1e-6;
        let is_plain = (intent + push - own.preferred).length_squared().simd_le(slack) & !is_knocked;
        let eased = own.velocity + (intent + push - own.velocity).clamp_length(self.private.acceleration * seconds);
        let wanted = eased.replaced(is_plain & own.is(UNHINDERED), own.velocity);
        // One that is only pushed must be free to pass the push on, or the middle of a pile could never spread.
        let rests = is_idle & (!push.is_zero() | wanted.is_zero() & !is_disturbed);
        let presses = self.contacts.demand.least.simd_gt(0.0) | is_held_up;
        let looks_ahead = !(is_knocked | rests | is_fixed | presses);
        let velocity = self.room.program.solve(wanted, looks_ahead).replaced(own.is(PAUSED), zero);

        let cells = segments.map_or(Words::<S>::splat(simd, u32::MAX), |segments| {
            let (cell, is_clear) = segments.landing(own.position + velocity * seconds);
            let cell = zero.replaced(is_clear, cell);
            let packed = (cell.x.to_int::<S::i32s>() | cell.y.to_int::<S::i32s>() << 16).bitcast::<Words<S>>();
            is_clear.select(packed, Words::<S>::splat(simd, u32::MAX))
        });
        // One that is thrown keeps its momentum while others hold it up, until it has passed that on or recovered.
        let has_recovered = (eased - intent - push).length_squared().simd_le(slack);
        let is_thrown = is_knocked & !has_recovered | !impulse.is_zero() & !is_fixed;
        let intent = match is_thrown.any_true() {
            true => intent.replaced(is_thrown, self.room.program.solve_first(walls, wanted, !is_thrown) + impulse),
            false => intent,
        };
        let is_unhindered = is_plain & (velocity - wanted).length_squared().simd_le(slack);
        let found = [
            (is_unhindered, UNHINDERED),
            (meets_settled, MEETS_SETTLED),
            (is_thrown, KNOCKED),
            (is_piled, PILED),
            (self.contacts.waits, GIVES_WAY),
        ];
        let mut flags = self.caution.bitcast::<Words<S>>() << CAUTION_SHIFT;
        for (lanes, flag) in found {
            flags = lanes.select(flags | flag, flags);
        }
        let tier = is_fixed.select(Words::<S>::splat(simd, LAST), tier);
        for (lane, choice) in choices.iter_mut().enumerate().take(Floats::<S>::LEN) {
            let (velocity, intent) = (velocity.lane(lane), intent.lane(lane));
            *choice =
                Choice { velocity, intent, tier: tier[lane], rank: rank[lane], flags: flags[lane], cell: cells[lane] };
        }
        velocity
    }

    /// Lists the pairs in which an agent has gone past its half of the gap, in an order that no vector width changes.
    #[inline(always)]
    fn guard(
        &self,
        velocity: Vectors<S>,
        places: std::ops::Range<usize>,
        hash: &SpatialHash,
        guards: &mut Vec<Guard>,
    ) -> Result {
        let mut exceeded = Words::<S>::splat(self.simd, 0);
        for (index, reliance) in self.room.reliances[..self.relied_on].iter().enumerate() {
            let exceeds = (velocity.dot(reliance.away) * -2.0).simd_gt(reliance.closing);
            exceeded = exceeds.select(exceeded | 1 << index, exceeded);
        }
        for lane in set_lanes(exceeded.simd_ne(0).to_bitmask()).filter(|&lane| lane < places.len()) {
            for reliance in set_bits(exceeded[lane]).map(|index| &self.room.reliances[index]) {
                let places = [(places.start + lane) as u32, hash.places[reliance.id[lane] as usize]];
                guards.try_push(Guard {
                    places,
                    toward: -reliance.away.lane(lane),
                    closing: reliance.closing[lane],
                })?;
            }
        }
        Ok(())
    }
}
