//! Turns an agent's wish into a velocity that is safe.
//!
//! ORCA (van den Berg, Guy, Lin and Manocha, 2011) has no answer in a crush, and deadlocks in doorways. So two things
//! are added. Firm half-planes, which standing still always meets, keep each agent within its half of the gap to a
//! neighbour. And of two agents that touch, the one with farther to go makes way, which it passes on to those behind.

use super::agent::*;
use super::half_planes::{AGENTS, HalfPlanes, MAX_WALLS, Programs};
use super::neighbors::{MOST_TOGETHER, Nearest, Neighbors, Seen, Together};
use super::others::Others;
use super::step::Step;
use super::{Avoidance, Ground, greater, lesser, shortened};
use crate::Result;
use crate::batch::simd::dispatch;
use crate::navmesh::Flood;
use fearless_simd::Simd;
use glam::Vec2;

/// These are shares of the sum of two radii. Centres come no nearer than this under ORCA.
const CORE: f32 = 0.9;
/// Nearer than this, they were put there, and may pass each other on their way apart.
const MERGED: f32 = 0.8;
/// Resting agents put up with this.
const SNUG: f32 = 0.95;
/// An agent that makes way keeps this far off.
const COMFORT: f32 = 1.1;
/// Within this, agents are in touch.
const TOUCH: f32 = 1.35;
/// The seconds over which a gap is opened or closed.
const RESPONSE: f32 = 0.15;
/// Idle agents nearer than this are a pile. They gather speed from their pushes, and lose it to drag, at these rates a
/// second: pushed at a steady pace, a pile would take as long to spread as it has members.
const PILED: f32 = 0.88;
const PILE_THRUST: f32 = 10.0;
const PILE_DRAG: f32 = 1.0;

/// The seconds without headway after which an agent that touches its arrived group joins it: where the group has
/// room, and where the agent has first walked round it to look for some.
const SETTLING_SECONDS: [f32; 2] = [0.2, 2.5];
/// The seconds without headway after which an agent backs away from one that stands pressed against it with the right
/// of way. Each may lean on a side of a door, where stepping aside frees neither.
const WEDGED_SECONDS: f32 = 1.0;
/// How much of its wish an agent turns aside: with no traffic ahead, with some, and when that holds it up.
static VEERS: [f32; 3] = [0.0, 0.28, 1.0];

/// What an agent has decided.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    pub velocity: Vec2,
    pub intent: Vec2,
    pub reach: f32,
    pub caution: u8,
    /// It settles against an agent that has arrived at the same goal.
    pub joins_group: bool,
}

impl Step<'_> {
    /// Chooses for a run of agents, in the order of `neighbors.seen`.
    pub(super) fn avoid(
        &self,
        walkers: &[Walker],
        neighbors: &Neighbors,
        first: usize,
        choices: &mut [Choice],
        flood: &mut Flood,
    ) -> Result {
        let (mut nearest, mut programs, mut others) = (Nearest::new(), Programs::new(), [Others::default(); AGENTS]);
        let (most, floor_gap) = (self.options.max_neighbors as usize, self.options.floor_gap);
        let (mut together, is_orca) = (Together::new(), self.options.avoidance == Avoidance::Orca);
        dispatch!(simd => {
            for (first, choices) in (first..).step_by(AGENTS).zip(choices.chunks_mut(AGENTS)) {
                let (mut avoids, mut shared_reach) = ([0; AGENTS], 0.0);
                for (avoids, own) in avoids.iter_mut().zip(&neighbors.seen[first..]) {
                    *avoids = own.avoids;
                    shared_reach = greater(shared_reach, neighbors.first_reach(&walkers[own.id as usize]));
                }
                let are_together = is_orca
                    && choices.len() == AGENTS
                    && (1..=MOST_TOGETHER).contains(&most)
                    && neighbors.find_together(simd, first, &avoids, (shared_reach, floor_gap), &mut together);
                for (lane, (choice, others)) in choices.iter_mut().zip(&mut others).enumerate() {
                    if let Some(later) = neighbors.seen.get(first + lane + AGENTS) {
                        walkers[later.id as usize].prefetch();
                    }
                    let walker = &walkers[neighbors.seen[first + lane].id as usize];
                    let found = if are_together { neighbors.found_together(&together, lane, most, shared_reach) } else { None };
                    let reach = if let Some((count, reach)) = found {
                        others.fill(walker, neighbors, together.places(lane, count));
                        reach
                    } else {
                        let (count, reach) = neighbors.find(simd, first + lane, walker, most, floor_gap, &mut nearest);
                        others.fill(walker, neighbors, nearest.places(count));
                        reach
                    };
                    *choice = Choice { reach, ..Choice::default() };
                }
                for (lane, (choice, others)) in choices.iter_mut().zip(&mut others).enumerate() {
                    let own = &neighbors.seen[first + lane];
                    let walker = &walkers[own.id as usize];
                    if walker.is(PAUSED) {
                        programs.start(lane, 0.0).finish(Vec2::ZERO, 0);
                    } else {
                        let planes = programs.start(lane, self.top_speed(walker));
                        self.choose(simd, (walker, own), neighbors, others, planes, flood, choice)?;
                    }
                }
                programs.solve(simd);
                for (lane, choice) in choices.iter_mut().enumerate() {
                    choice.velocity = programs.answer(lane);
                }
            }
            Ok(())
        })
    }

    /// One that is knocked goes faster than it could walk, and one that cannot walk can still be pushed.
    #[inline(always)]
    fn top_speed(&self, walker: &Walker) -> f32 {
        let coasting = walker.velocity.length() - walker.acceleration * self.seconds;
        greater(greater(walker.max_speed, walker.radius), coasting)
    }

    /// Writes the agent's program, and all of its choice but the velocity.
    #[inline(always)]
    fn choose<S: Simd>(
        &self,
        simd: S,
        (walker, own): (&Walker, &Seen),
        neighbors: &Neighbors,
        others: &mut Others,
        mut planes: HalfPlanes,
        flood: &mut Flood,
        choice: &mut Choice,
    ) -> Result {
        let (travel, is_orca) = (planes.speed * self.seconds, self.options.avoidance == Avoidance::Orca);
        if !matches!(self.ground, Ground::Open) {
            let (mut walls, mut count) = ([(Vec2::ZERO, 0.0); MAX_WALLS + 1], 0);
            self.ground.walls(walker, travel, flood, &mut |normal, gap| {
                walls[count] = (normal, gap);
                count = MAX_WALLS.min(count + 1);
            })?;
            for &(normal, gap) in &walls[..count] {
                planes.push(normal, lesser(-gap * self.rate, 0.0));
            }
        }
        let (walls, mut caution) = (planes.count, 0);
        for lane in others.ahead(simd, walker) {
            let other = &neighbors.seen[others.places[lane] as usize];
            let passed_on = (other.flags >> CAUTION_SHIFT & MAX_CAUTION).saturating_sub(1);
            let warning = if own.opposes(other) | (others.shares[lane] == 1.0) { MAX_CAUTION } else { passed_on };
            caution = caution.max(if other.priority >= own.priority { warning } else { 0 });
        }
        let mut contacts = Contacts { intent: walker.wish, ..Contacts::default() };
        for lane in others.within(simd, walker, [(TOUCH, 0.0), (CORE, 2.0 * travel)]) {
            let (other, offset) = (&neighbors.seen[others.places[lane] as usize], others.offset(walker, lane));
            let (radii, distance) = (own.radius + other.radius, offset.length());
            let away = if distance > 1e-3 * radii { offset / -distance } else { parting(own.id, other.id) };
            if is_orca && distance > MERGED * radii {
                planes.push(away, lesser((CORE * radii - distance) * 0.5 * self.rate, 0.0));
            }
            let goes_first = contacts.meet(own, other, away, distance, others.shares[lane] == 1.0);
            if walker.stalled_seconds > WEDGED_SECONDS && !goes_first && other.is_wedged(distance, radii) {
                contacts.retreat += away - other.wish.normalize_or_zero();
            }
            // One that is held up leans on those who should make way.
            if distance < MERGED * radii || walker.stalled_seconds > 0.3 && goes_first {
                others.shares[lane] = 0.0;
            }
        }
        let Contacts { mut intent, mut push, touches_group, is_disturbed, is_piled, retreat } = contacts;
        if retreat != Vec2::ZERO {
            intent = retreat * (0.5 * walker.max_speed);
        }
        if push != Vec2::ZERO && walker.wish == Vec2::ZERO && walker.knocked_seconds <= 0.0 && !is_disturbed {
            // A pile that nobody walks into spreads far sooner if its members may shove.
            planes.count = walls;
            if is_piled {
                let seconds = lesser(self.seconds, 1.0 / PILE_THRUST);
                push = walker.velocity + (push * PILE_THRUST - walker.velocity * PILE_DRAG) * seconds;
            }
        }
        if touches_group && walker.is_under_way() {
            let has_room = self.groups.has_room_for(walker);
            choice.joins_group = walker.stalled_seconds > SETTLING_SECONDS[usize::from(!has_room)];
            if !has_room {
                let side = walker.wish.perp();
                intent += if side.dot(walker.velocity) > 0.0 { side } else { -side };
            }
        } else if !walker.is(ARRIVED) {
            // Everyone keeps to the same side, which breaks symmetry and forms lanes.
            let is_held_up = walker.velocity.dot(walker.wish) < 0.5 * walker.wish.length_squared();
            intent -= walker.wish.perp() * VEERS[usize::from(caution > 0) << usize::from(is_held_up)];
        }
        intent = shortened(intent, walker.max_speed);
        let wanted = walker.velocity + shortened(intent + push - walker.velocity, walker.acceleration * self.seconds);
        let firm = planes.count;
        // One that is only pushed must be free to pass the push on, or the middle of a pile could never spread.
        let rests = walker.wish == Vec2::ZERO && (push != Vec2::ZERO || wanted == Vec2::ZERO && !is_disturbed);
        if is_orca && walker.knocked_seconds <= 0.0 && !rests {
            let rates = [1.0 / self.options.time_horizon, lesser(self.rate, 1.0 / RESPONSE)];
            others.push_obstacles(simd, walker, rates, &mut planes);
        }
        planes.finish(wanted, firm);
        (choice.intent, choice.caution) = (intent, caution as u8);
        Ok(())
    }
}

/// What comes of the neighbours that an agent touches.
#[derive(Default)]
struct Contacts {
    intent: Vec2,
    push: Vec2,
    touches_group: bool,
    is_disturbed: bool,
    is_piled: bool,
    retreat: Vec2,
}

impl Contacts {
    /// Returns whether the agent has the right of way.
    #[inline(always)]
    fn meet(&mut self, own: &Seen, other: &Seen, away: Vec2, distance: f32, is_fixed: bool) -> bool {
        let radii = own.radius + other.radius;
        if distance > TOUCH * radii {
            return false;
        }
        if distance < SNUG * radii {
            self.push += away * ((radii - distance) * 0.5 / RESPONSE);
            self.is_piled |= distance < PILED * radii;
        }
        let same_goal = own.group == other.group && own.flags & other.flags & (TO_POINT | ON_FIELD) != 0;
        self.touches_group |= same_goal && other.flags & ARRIVED != 0;
        if same_goal && (own.flags | other.flags) & ARRIVED != 0 {
            if own.flags & ARRIVED == 0 {
                self.intent += away * greater((radii - distance) / RESPONSE - self.intent.dot(away), 0.0);
            }
            return false;
        }
        self.is_disturbed |= other.intent != Vec2::ZERO;
        let order = |seen: &Seen| (!seen.priority, seen.rank.to_bits(), seen.id);
        if order(own) < order(other) && !is_fixed {
            return true;
        }
        let (pressing, room) = (other.intent.dot(away), (distance - COMFORT * radii) / RESPONSE);
        let least =
            if pressing > 0.0 { pressing - greater(room, 0.0) } else { lesser(other.velocity.dot(away) - room, 0.0) };
        // Among those at rest a nudge fades, so that it cannot go round for ever.
        let least = if other.rank == f32::MAX && least > 0.0 { greater(0.7 * least - 0.1 * radii, 0.0) } else { least };
        self.intent += away * greater(least - self.intent.dot(away), 0.0);
        false
    }
}

impl Seen {
    /// Whether it is stuck and still, and pressed against an agent this far off.
    #[inline(always)]
    fn is_wedged(&self, distance: f32, radii: f32) -> bool {
        let is_still = self.velocity.length_squared() < 1e-4 * self.wish.length_squared();
        self.flags & (STUCK | PAUSED) == STUCK && is_still && (MERGED * radii..SNUG * radii).contains(&distance)
    }

    /// Whether they want to go more than 120° apart, to different goals.
    #[inline(always)]
    fn opposes(&self, other: &Self) -> bool {
        let along = self.wish.dot(other.wish);
        (along * along.abs() < -0.25 * self.wish.length_squared() * other.wish.length_squared())
            & ((self.group != other.group) | ((self.flags ^ other.flags) & ON_FIELD != 0) | (self.flags & DRIVEN != 0))
    }
}

/// Opposite directions for two agents on one spot.
#[cold]
fn parting(own: u32, other: u32) -> Vec2 {
    let direction = crate::random::Random::with_stream(own.min(other).into(), own.max(other).into()).direction_2d();
    if own < other { direction } else { -direction }
}
