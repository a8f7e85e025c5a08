//! Turns an agent's wish into a velocity that is safe.
//!
//! ORCA (van den Berg, Guy, Lin and Manocha, 2011) has no answer in a crush, and deadlocks in doorways. So two things
//! are added. Firm half-planes, which standing still always meets, keep each agent within its half of the gap to a
//! neighbour. And of two agents that touch, the one with farther to go makes way, which it passes on to those behind.

use super::agent::*;
use super::half_planes::{HalfPlanes, MAX_WALLS};
use super::neighbors::{Nearest, Neighbors, Seen};
use super::step::Step;
use super::{Avoidance, MAX_NEIGHBORS, greater, lesser, shortened};
use crate::Result;
use crate::batch::memory::prefetch;
use crate::batch::simd::dispatch;
use crate::navmesh::Flood;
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

/// The seconds without headway after which an agent that touches its arrived group joins it: where the group has
/// room, and where the agent has first walked round it to look for some.
const SETTLING_SECONDS: [f32; 2] = [0.2, 2.5];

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

/// An agent's neighbours relative to it, a lane each.
#[derive(Default)]
struct Others {
    xs: [f32; MAX_NEIGHBORS],
    ys: [f32; MAX_NEIGHBORS],
    closing_xs: [f32; MAX_NEIGHBORS],
    closing_ys: [f32; MAX_NEIGHBORS],
    radii: [f32; MAX_NEIGHBORS],
    /// How much of the avoiding falls to this agent.
    shares: [f32; MAX_NEIGHBORS],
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
        let (mut nearest, mut planes, mut others) = (Nearest::new(), HalfPlanes::new(), Others::default());
        dispatch!(_simd => {
            for (place, choice) in (first..).zip(choices) {
                if let Some(later) = neighbors.seen.get(place + 4) {
                    prefetch(&walkers[later.id as usize]);
                }
                let walker = &walkers[neighbors.seen[place].id as usize];
                *choice = Choice::default();
                if !walker.is(PAUSED) {
                    let most = self.options.max_neighbors as usize;
                    let (count, reach) = neighbors.find(place, walker, most, self.options.floor_gap, &mut nearest);
                    let found = &nearest.found[..count];
                    *choice = Choice { reach, ..self.choose(walker, neighbors, place, found, &mut others, &mut planes, flood)? };
                }
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn choose(
        &self,
        walker: &Walker,
        neighbors: &Neighbors,
        place: usize,
        found: &[u32],
        others: &mut Others,
        planes: &mut HalfPlanes,
        flood: &mut Flood,
    ) -> Result<Choice> {
        let (own, is_orca) = (&neighbors.seen[place], self.options.avoidance == Avoidance::Orca);
        let speed = greater(
            greater(walker.max_speed, walker.radius),
            walker.velocity.length() - walker.acceleration * self.seconds,
        );
        planes.count = 0;
        self.ground.walls(walker, speed * self.seconds, flood, &mut |normal, gap| {
            if planes.count < MAX_WALLS {
                planes.push(normal, lesser(-gap * self.rate, 0.0), speed);
            }
        })?;
        let walls = planes.count;
        let mut contacts = Contacts { intent: walker.wish, ..Contacts::default() };
        let (mut caution, own_layers) = (0, walker.layers);
        let near = 2.0 * speed * self.seconds;
        for (lane, &other_place) in (0..MAX_NEIGHBORS).zip(found) {
            let other_place = other_place as usize;
            let other = &neighbors.seen[other_place];
            let offset = Vec2::new(neighbors.xs[other_place], neighbors.ys[other_place]) - walker.position;
            let (radii, closing) = (own.radius + other.radius, own.velocity - other.velocity);
            let is_fixed = (other.flags & PAUSED != 0) | (other.avoids & own_layers == 0);
            let by_priority = 0.5 + 0.4 * f32::from(other.priority.cmp(&own.priority) as i8);
            (others.xs[lane], others.ys[lane], others.radii[lane]) = (offset.x, offset.y, radii);
            (others.closing_xs[lane], others.closing_ys[lane]) = closing.into();
            others.shares[lane] = if is_fixed { 1.0 } else { by_priority };
            let ahead = offset.dot(walker.wish);
            let is_ahead = (ahead > 2.0 * offset.perp_dot(walker.wish).abs()) & (other.priority >= own.priority);
            let is_oncoming = own.opposes(other);
            let warning = if is_oncoming | is_fixed {
                MAX_CAUTION
            } else {
                (other.flags >> CAUTION_SHIFT & MAX_CAUTION).saturating_sub(1)
            };
            caution = caution.max(if is_ahead { warning } else { 0 });
            let heeded = greater(TOUCH * radii, CORE * radii + near);
            if offset.length_squared() < heeded * heeded {
                let distance = offset.length();
                let away = if distance > 1e-3 * radii { offset / -distance } else { parting(own.id, other.id) };
                if is_orca && distance > MERGED * radii {
                    planes.push(away, lesser((CORE * radii - distance) * 0.5 * self.rate, 0.0), speed);
                }
                let goes_first = contacts.meet(own, other, away, distance, is_fixed);
                // One that is held up leans on those who should make way.
                if distance < MERGED * radii || goes_first && walker.stalled_seconds > 0.3 {
                    others.shares[lane] = 0.0;
                }
            }
        }
        let Contacts { mut intent, push, touches_group, is_disturbed } = contacts;
        if push != Vec2::ZERO && walker.wish == Vec2::ZERO && walker.knocked_seconds <= 0.0 && !is_disturbed {
            // A pile that nobody walks into spreads far sooner if its members may shove.
            planes.count = walls;
        }
        let mut joins_group = false;
        if touches_group && walker.is_under_way() {
            let has_room = self.groups.has_room_for(walker);
            joins_group = walker.stalled_seconds > SETTLING_SECONDS[usize::from(!has_room)];
            if !has_room {
                let side = walker.wish.perp();
                intent += if side.dot(walker.velocity) > 0.0 { side } else { -side };
            }
        } else if caution > 0 && !walker.is(ARRIVED) {
            // Everyone keeps to the same side, which breaks symmetry and forms lanes.
            let is_held_up = walker.velocity.dot(walker.wish) < 0.5 * walker.wish.length_squared();
            intent -= walker.wish.perp() * if is_held_up { 1.0 } else { 0.28 };
        }
        intent = shortened(intent, walker.max_speed);
        let wanted = walker.velocity + shortened(intent + push - walker.velocity, walker.acceleration * self.seconds);
        let firm = planes.count;
        // One that is only pushed must be free to pass the push on, or the middle of a pile could never spread.
        let rests = walker.wish == Vec2::ZERO && (push != Vec2::ZERO || wanted == Vec2::ZERO && !is_disturbed);
        if is_orca && walker.knocked_seconds <= 0.0 && !rests {
            self.push_velocity_obstacles(others, found.len(), walker.velocity, speed, planes);
        }
        Ok(Choice {
            velocity: planes.solve(wanted, speed, firm),
            intent,
            reach: 0.0,
            caution: caution as u8,
            joins_group,
        })
    }

    /// For each neighbour, the half-plane that touches its velocity obstacle nearest to the present velocity.
    #[inline(always)]
    fn push_velocity_obstacles(
        &self,
        others: &Others,
        count: usize,
        velocity: Vec2,
        speed: f32,
        planes: &mut HalfPlanes,
    ) {
        let (far_rate, near_rate) = (1.0 / self.options.time_horizon, lesser(self.rate, 1.0 / RESPONSE));
        let [mut xs, mut ys, mut leasts] = [[0.0; MAX_NEIGHBORS]; 3];
        for lane in 0..MAX_NEIGHBORS {
            let (x, y, radii) = (others.xs[lane], others.ys[lane], others.radii[lane]);
            let (closing_x, closing_y) = (others.closing_xs[lane], others.closing_ys[lane]);
            let square = x * x + y * y;
            let overlaps = square <= radii * radii;
            let rate = if overlaps { near_rate } else { far_rate };
            let (from_cap_x, from_cap_y) = (closing_x - rate * x, closing_y - rate * y);
            let (cap_square, toward) =
                (from_cap_x * from_cap_x + from_cap_y * from_cap_y, from_cap_x * x + from_cap_y * y);
            let on_cap = overlaps | (toward < 0.0) & (toward * toward > radii * radii * cap_square);
            let root = (if on_cap { cap_square } else { square - radii * radii }).sqrt();
            let leg = if x * from_cap_y - y * from_cap_x > 0.0 { root } else { -root };
            let scale = 1.0 / greater(if on_cap { root } else { square }, 1e-20);
            xs[lane] = scale * if on_cap { from_cap_x } else { -y * leg - x * radii };
            ys[lane] = scale * if on_cap { from_cap_y } else { x * leg - y * radii };
            let depth = if on_cap { radii * rate - root } else { -(closing_x * xs[lane] + closing_y * ys[lane]) };
            let least = velocity.x * xs[lane] + velocity.y * ys[lane] + others.shares[lane] * depth;
            leasts[lane] = if (others.shares[lane] > 0.0) & (root > 1e-10) { least } else { f32::MIN };
        }
        for lane in 0..count.min(MAX_NEIGHBORS) {
            planes.push(Vec2::new(xs[lane], ys[lane]), leasts[lane], speed);
        }
    }
}

/// What comes of the neighbours that an agent touches.
#[derive(Default)]
struct Contacts {
    intent: Vec2,
    push: Vec2,
    touches_group: bool,
    is_disturbed: bool,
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
