//! Local avoidance: turns preferred velocities into safe ones, an agent in each SIMD lane.
//!
//! It is ORCA, optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), the successor of RVO.
//! ORCA is infeasible in a crush, and deadlocks in doorways, so two things are added. Hard constraints, which standing
//! still always meets, keep each agent within its half of the gap to a neighbour. And agents that touch yield to each
//! other.

use super::agent::*;
use super::agent_lanes::{AgentLanes, Approach, PrivateLanes};
use super::contacts::{CORE, Contacts, Encounter, MERGED, RESPONSE_RATE, TOUCH};
use super::lanes::{Floats, MOST_LANES, Mask, Vectors, Words, max_lanes, set_lanes, splat};
use super::linear_program::{LinearProgram, MAX_WALLS};
use super::nearest::{GROUP, Nearest};
use super::spatial_hash::SpatialHash;
use super::step::{Step, Workspace};
use super::wall_segments::WallSegments;
use super::{Avoidance, Ground, MAX_NEIGHBORS};
use crate::Result;
use crate::batch::simd::dispatch;
use crate::geometry::min;
use crate::navmesh::Flood;
use fearless_simd::prelude::*;
use glam::{IVec2, Vec2};

/// The members of a pile gather speed from their pushes, and lose it to drag, at these rates a second: pushed at a
/// steady pace, a pile would take as long to spread as it has members.
const PILE_THRUST: f32 = 10.0;
const PILE_DRAG: f32 = 1.0;

/// The seconds without progress after which an agent that touches its arrived group joins it: where the group has
/// room, and where the agent has first walked round it to look for some.
const SETTLING_SECONDS: [f32; 2] = [0.2, 2.5];
/// The seconds without progress after which an agent leans on those who should make way.
const LEANING_SECONDS: f32 = 0.3;
/// The seconds without progress after which an agent backs away from one that stands pressed against it with the right
/// of way. Each may lean on a side of a door, where stepping aside frees neither.
const WEDGED_SECONDS: f32 = 1.0;
/// How much of its preferred velocity an agent turns aside with traffic ahead, and when that holds it up.
const VEERS: [f32; 2] = [0.28, 1.0];
/// How much of the avoiding falls to an agent against a lower, equal or higher priority.
const RESPONSIBILITIES: [f32; 3] = [0.1, 0.5, 0.9];

/// What an agent has decided.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    pub velocity: Vec2,
    pub intent: Vec2,
    /// The cell that the velocity leads to, if `is_clear`.
    pub cell: IVec2,
    pub caution: u8,
    /// It is on a grid, and no wall is in its way.
    pub is_clear: bool,
    /// It settles against an agent that has arrived at the same goal.
    pub joins_group: bool,
}

/// The state of avoidance for one SIMD vector of agents.
struct Avoider<'a, S: Simd> {
    simd: S,
    step: &'a Step<'a>,
    agents: &'a [CrowdAgent],
    ids: &'a [u32],
    own: AgentLanes<S>,
    private: PrivateLanes<S>,
    contacts: Contacts<S>,
    caution: S::i32s,
    program: &'a mut LinearProgram<S>,
}

impl Step<'_> {
    /// Chooses the velocities of a run of agents, in the hash's order.
    pub(super) fn avoid(
        &self,
        agents: &[CrowdAgent],
        hash: &SpatialHash,
        first: usize,
        choices: &mut [Choice],
        Workspace { flood, nearest }: &mut Workspace,
    ) -> Result {
        dispatch!(simd => {
            let mut room = (LinearProgram::new(simd), [Approach::none(simd); _]);
            for (first, choices) in (first..).step_by(GROUP).zip(choices.chunks_mut(GROUP)) {
                nearest.find(simd, hash, agents, first, &self.options);
                self.choose_group(simd, agents, nearest, &mut room, flood, choices)?;
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn choose_group<S: Simd>(
        &self,
        simd: S,
        agents: &[CrowdAgent],
        nearest: &Nearest,
        (program, approaches): &mut (LinearProgram<S>, [Approach<S>; MAX_NEIGHBORS]),
        flood: &mut Flood,
        choices: &mut [Choice],
    ) -> Result {
        let width = Floats::<S>::LEN;
        for (first_lane, choices) in (0..GROUP).step_by(width).zip(choices.chunks_mut(width)) {
            let ids = &nearest.own_ids[first_lane..][..width];
            let (own, private) = (AgentLanes::gather(simd, agents, ids), PrivateLanes::gather(simd, agents, ids));
            // One that is knocked goes faster than it could walk, and one that cannot walk can still be pushed.
            let coasting = own.velocity.length_squared().sqrt() - own.acceleration * self.seconds;
            program.start(max_lanes(max_lanes(own.max_speed, own.radius), coasting));
            let (contacts, caution) = (Contacts::new(simd, own.preferred), S::i32s::splat(simd, 0));
            let mut avoider = Avoider { simd, step: self, agents, ids, own, private, contacts, caution, program };
            let segments = avoider.consider_walls(flood)?;
            let (walls, mut others, mut rank) = (avoider.program.hard_count, [0; MOST_LANES], 0);
            while rank < MAX_NEIGHBORS.min(self.options.max_neighbors as usize) {
                let lanes = nearest.ids(simd, rank, first_lane, &mut others);
                if lanes.all_false() {
                    break;
                }
                approaches[rank] = avoider.consider_neighbor(&AgentLanes::gather(simd, agents, &others), lanes);
                rank += 1;
            }
            if self.options.avoidance == Avoidance::Orca {
                avoider.push_orca_planes(&approaches[..rank]);
            }
            avoider.decide(walls, segments, choices);
        }
        Ok(())
    }

    /// Lists the normals of the walls that an agent could touch, and the gaps to them.
    #[inline(never)]
    fn list_walls(&self, agent: &CrowdAgent, travel: f32, flood: &mut Flood, walls: &mut Walls) -> Result<usize> {
        let mut count = 0;
        self.ground.walls(agent, travel, flood, &mut |normal, gap| {
            walls[count] = (normal, gap);
            count = MAX_WALLS.min(count + 1);
        })?;
        Ok(count)
    }

    /// The lanes whose agents, by stopping here, would put the group at their goal off its centre.
    #[inline(never)]
    fn lack_room(&self, agents: &[CrowdAgent], ids: &[u32], lanes: u64) -> u64 {
        set_lanes(lanes).map(|lane| u64::from(!self.groups.has_room_for(&agents[ids[lane] as usize])) << lane).sum()
    }
}

type Walls = [(Vec2, f32); MAX_WALLS + 1];

impl<S: Simd> Avoider<'_, S> {
    #[inline(always)]
    fn consider_walls(&mut self, flood: &mut Flood) -> Result<Option<WallSegments<S>>> {
        let (step, travel) = (self.step, self.program.speed * self.step.seconds);
        let (segments, listed) = match step.ground {
            Ground::Open => return Ok(None),
            Ground::Grid(grid, _) => {
                let segments = WallSegments::new(self.simd, grid, self.own.position, self.own.radius + travel);
                segments.push_walls(&self.own, step.rate, self.program);
                let listed = !segments.fits;
                (Some(segments), listed)
            }
            Ground::Mesh(_) => (None, Mask::<S>::splat(self.simd, true)),
        };
        for lane in set_lanes(listed.to_bitmask()) {
            let mut walls = [(Vec2::ZERO, 0.0); _];
            let count = step.list_walls(&self.agents[self.ids[lane] as usize], travel[lane], flood, &mut walls)?;
            for (index, &(normal, gap)) in walls[..count].iter().enumerate() {
                self.program.set_hard(index, lane, normal, gap * step.rate);
            }
        }
        Ok(segments)
    }

    /// Takes account of one more neighbour in each of these lanes.
    #[inline(always)]
    fn consider_neighbor(&mut self, other: &AgentLanes<S>, lanes: Mask<S>) -> Approach<S> {
        let (simd, step, own) = (self.simd, self.step, &self.own);
        let (offset, radii) = (other.position - own.position, own.radius + other.radius);
        let is_fixed = other.is(PAUSED) | (other.avoids & self.private.layers).simd_eq(0);
        let (is_lower, is_higher) = (other.priority.simd_lt(own.priority), other.priority.simd_gt(own.priority));
        let responsibility = is_higher.select(splat(simd, RESPONSIBILITIES[2]), splat(simd, RESPONSIBILITIES[1]));
        let mut responsibility =
            is_fixed.select(splat(simd, 1.0), is_lower.select(splat(simd, RESPONSIBILITIES[0]), responsibility));

        // Those in the narrow cone that the agent wants to walk into warn it of traffic. Within one stream none does.
        let has_other_goal = own.has_other_goal(other);
        if (lanes & (has_other_goal | is_fixed | other.is(MAX_CAUTION << CAUTION_SHIFT))).any_true() {
            let is_ahead =
                lanes & !is_lower & offset.dot(own.preferred).simd_gt(offset.perp_dot(own.preferred).abs() * 2.0);
            let passed_on = (other.flags >> CAUTION_SHIFT & MAX_CAUTION).bitcast::<S::i32s>() - 1;
            let obstructs = has_other_goal & own.opposes(other) | is_fixed;
            let warning = obstructs.select(S::i32s::splat(simd, MAX_CAUTION as i32), passed_on);
            self.caution = is_ahead.select(self.caution.max(warning), self.caution);
        }

        let reach = max_lanes(radii * TOUCH, radii * CORE + self.program.speed * (2.0 * step.seconds));
        let is_near = lanes & offset.length_squared().simd_lt(reach * reach);
        if is_near.any_true() {
            let encounter = Encounter::new(simd, own, other, is_near);
            let (is_merged, stalled) = (encounter.is_within(MERGED), self.private.stalled_seconds);
            if step.options.avoidance == Avoidance::Orca {
                let approach = (encounter.distance - radii * CORE) * (0.5 * step.rate);
                self.program.push_hard(encounter.away, approach, is_near & !is_merged);
            }
            let goes_first = self.contacts.meet(own, other, &encounter, is_fixed);
            self.contacts.unwedge(other, &encounter, stalled.simd_gt(WEDGED_SECONDS) & !goes_first);
            responsibility =
                (is_merged | stalled.simd_gt(LEANING_SECONDS) & goes_first).select(splat(simd, 0.0), responsibility);
        }
        Approach {
            offset,
            closing: own.velocity - other.velocity,
            radii,
            responsibility: lanes.select(responsibility, splat(simd, 0.0)),
        }
    }

    /// Adds a soft constraint for each neighbour. A loop of its own is short enough for the processor to overlap the
    /// roots and divisions.
    #[inline(always)]
    fn push_orca_planes(&mut self, approaches: &[Approach<S>]) {
        let rates = [1.0 / self.step.options.time_horizon, min(self.step.rate, RESPONSE_RATE)];
        for approach in approaches {
            let (plane, exists) = approach.orca_plane(self.simd, self.own.velocity, rates);
            self.program.push_soft(plane, exists);
        }
    }

    /// Where the agents mean to go once they have made way, and who joins a group.
    #[inline(always)]
    fn intend(&self) -> (Vectors<S>, Mask<S>) {
        let Self { simd, own, contacts, .. } = self;
        let (simd, side) = (*simd, own.preferred.perp());
        let intent = contacts.intent.replaced(!contacts.retreat.is_zero(), contacts.retreat.times(own.max_speed * 0.5));
        let settles = contacts.touches_group & own.is(TO_POINT | ON_FIELD) & !own.is(ARRIVED);
        let lacks_room =
            if settles.any_true() { self.step.lack_room(self.agents, self.ids, settles.to_bitmask()) } else { 0 };
        let lacks_room = Mask::<S>::from_bitmask(simd, lacks_room);
        let patience = lacks_room.select(splat(simd, SETTLING_SECONDS[1]), splat(simd, SETTLING_SECONDS[0]));
        let round_group = side.dot(own.velocity).simd_gt(0.0).select(splat(simd, 1.0), splat(simd, -1.0));
        // Everyone keeps to the same side, which breaks symmetry and forms lanes.
        let is_held_up = own.velocity.dot(own.preferred).simd_lt(own.preferred.length_squared() * 0.5);
        let veer = is_held_up.select(splat(simd, -VEERS[1]), splat(simd, -VEERS[0]));
        let turns = lacks_room | !settles & !own.is(ARRIVED) & self.caution.simd_gt(0);
        let intent = intent.replaced(turns, intent + side.times(lacks_room.select(round_group, veer)));
        (intent.clamp_length(own.max_speed), settles & self.private.stalled_seconds.simd_gt(patience))
    }

    /// The first `walls` hard half-planes are those of walls.
    #[inline(always)]
    fn decide(&mut self, walls: usize, segments: Option<WallSegments<S>>, choices: &mut [Choice]) {
        let (intent, joins_group) = self.intend();
        let (simd, own, seconds) = (self.simd, &self.own, self.step.seconds);
        let Contacts { mut push, is_disturbed, is_piled, .. } = self.contacts;
        let (is_idle, is_knocked) = (own.preferred.is_zero(), self.private.knocked_seconds.simd_gt(0.0));
        // A pile that nobody walks into spreads far sooner if its members may shove.
        let shoves = !push.is_zero() & is_idle & !is_knocked & !is_disturbed;
        if shoves.any_true() {
            self.program.drop_hard(walls, shoves);
            let gain = (push * PILE_THRUST - own.velocity * PILE_DRAG) * min(seconds, 1.0 / PILE_THRUST);
            push = push.replaced(shoves & is_piled, own.velocity + gain);
        }
        let wanted = own.velocity + (intent + push - own.velocity).clamp_length(own.acceleration * seconds);
        // One that is only pushed must be free to pass the push on, or the middle of a pile could never spread.
        let rests = is_idle & (!push.is_zero() | wanted.is_zero() & !is_disturbed);
        let (is_paused, zero) = (own.is(PAUSED), Vectors::zero(simd));
        let velocity = self.program.solve(wanted, !is_knocked & !rests).replaced(is_paused, zero);
        let (cell, is_clear) = match segments {
            Some(segments) => segments.landing(own.position + velocity * seconds),
            None => (zero, Mask::<S>::splat(simd, false)),
        };
        let (intent, cell) = (intent.replaced(is_paused, zero), zero.replaced(is_clear, cell));
        let (columns, rows) = (cell.x.to_int::<S::i32s>(), cell.y.to_int::<S::i32s>());
        let caution = is_paused.select(Words::<S>::splat(simd, 0), self.caution.bitcast::<Words<S>>());
        let (is_clear, joins_group) = (is_clear.to_bitmask(), (joins_group & !is_paused).to_bitmask());
        for (lane, choice) in choices.iter_mut().enumerate().take(Floats::<S>::LEN) {
            *choice = Choice {
                velocity: velocity.lane(lane),
                intent: intent.lane(lane),
                cell: IVec2::new(columns[lane], rows[lane]),
                caution: caution[lane] as u8,
                is_clear: is_clear >> lane & 1 != 0,
                joins_group: joins_group >> lane & 1 != 0,
            };
        }
    }
}
