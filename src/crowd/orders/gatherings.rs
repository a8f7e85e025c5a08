//! Totals over the agents that share a goal or a formation, by which each judges its own place.

use crate::crowd::body::*;
use crate::crowd::ground::Terrain;
use crate::crowd::routes::{Extent, Route};
use crate::geometry::{clamp, max, min};
use crate::navmesh::Flood;
use crate::{NO_ID, Result};
use rustc_hash::FxHashMap;
use std::f32::consts::{FRAC_2_PI, PI};

/// The square of the radius of a settled crowd, over the sum of its members' squares.
const LOOSENESS: f32 = 1.5;
/// A member that is this many seconds ahead of its group would stop, if it did not keep a least speed.
const CATCH_UP_SECONDS: f32 = 1.0;
const LEAST_PACE: f32 = 0.4;

/// Those who share a goal.
#[derive(Clone, Copy, Default)]
pub struct Gathering {
    pub members: u32,
    is_jostled: bool,
    /// Of the radii of those in range.
    width: f32,
    /// Sums of squared radii: of those that have settled, and of those in range.
    settled: f32,
    in_range: f32,
    /// The radius of the quarry in their midst.
    hole: f32,
    /// The length round a box, as the radius of a circle.
    pub rim: f32,
    /// The two nearest of those that have settled: what remains, as bits, and their ids.
    foremost: Option<[(u32, u32); 2]>,
    /// They stand in single file, before a goal that takes one.
    is_file: bool,
}

/// The members of a formation that are on their way.
#[derive(Clone, Copy)]
struct March {
    members: u32,
    remaining: f64,
    hindmost: f32,
    slowest: f32,
}

#[derive(Default)]
pub struct Gatherings {
    goals: FxHashMap<(u32, u32), Gathering>,
    marches: FxHashMap<u32, March>,
}

fn key(body: &Body) -> (u32, u32) {
    (body.group, body.flags & (ON_FIELD | TO_GOAL | CHASES))
}

impl Gatherings {
    /// Counts only the goals at which someone has met those who have settled. `flags` are those that any agent has.
    pub fn count(
        &mut self,
        (bodies, routes): (&[Body], &[Route]),
        flags: u32,
        terrain: &Terrain,
        flood: &mut Flood,
    ) -> Result {
        self.goals.clear();
        self.marches.clear();
        if flags & MEETS_SETTLED != 0 {
            for (body, route) in bodies.iter().zip(routes).filter(|pair| pair.0.is(MEETS_SETTLED)) {
                let rim =
                    if let Extent::Box { half, .. } = route.goal.extent { half.element_sum() * FRAC_2_PI } else { 0.0 };
                let quarry = bodies.get(body.group as usize).filter(|_| body.is(CHASES));
                self.goals.try_reserve(1)?;
                self.goals.insert(
                    key(body),
                    Gathering { rim, hole: quarry.map_or(0.0, |quarry| quarry.radius), ..Gathering::default() },
                );
            }
            let mut end = 0;
            for same in bodies.chunk_by(|a, b| key(a) == key(b)) {
                end += same.len() as u32;
                let Some(gathering) = self.goals.get_mut(&key(&same[0])) else { continue };
                for (id, body) in (end - same.len() as u32..).zip(same) {
                    if body.is(SETTLED) && body.range <= ONE_PLACE * body.radius {
                        let [first, second] = gathering.foremost.unwrap_or([(u32::MAX, NO_ID); 2]);
                        let own = (body.remaining.to_bits(), id);
                        gathering.foremost = Some([first.min(own), second.min(first.max(own))]);
                    }
                    gathering.members += 1;
                    gathering.is_jostled |= body.flags & (JOSTLES | MEETS_SETTLED | SETTLED) == JOSTLES | MEETS_SETTLED;
                    gathering.width += if body.is(IN_RANGE) { body.radius } else { 0.0 };
                    gathering.settled += if body.is(SETTLED) { body.radius * body.radius } else { 0.0 };
                    gathering.in_range += if body.is(IN_RANGE) { body.radius * body.radius } else { 0.0 };
                }
            }
            for gathering in self.goals.values_mut() {
                let Some(ids) = gathering.foremost.filter(|ids| ids[1].1 != NO_ID) else { continue };
                let [first, second] = ids.map(|(_, id)| &bodies[id as usize]);
                let mut is_narrow = |body: &Body| {
                    terrain.is_narrow(body.footprint(), body.place(), first.radius + second.radius, flood)
                };
                gathering.is_file =
                    first.is_on_ground() && second.is_on_ground() && is_narrow(second)? && is_narrow(first)?;
            }
        }
        let marches = |body: &Body| {
            body.is(IN_FORMATION) && body.max_speed > 0.0 && !body.is(SETTLED | RETURNING | STUCK | TRAPPED | PAUSED)
        };
        for (body, route) in
            bodies.iter().zip(routes).take_while(|_| flags & IN_FORMATION != 0).filter(|pair| marches(pair.0))
        {
            self.marches.try_reserve(1)?;
            let march = March { members: 0, remaining: 0.0, hindmost: 0.0, slowest: f32::MAX };
            let march = self.marches.entry(route.goal.formation().unwrap_or(0)).or_insert(march);
            (march.members, march.remaining) = (march.members + 1, march.remaining + f64::from(body.remaining));
            march.hindmost = max(march.hindmost, body.remaining);
            march.slowest = min(march.slowest, body.max_speed);
        }
        Ok(())
    }

    pub fn at_goal_of(&self, body: &Body) -> Gathering {
        self.goals.get(&key(body)).copied().unwrap_or_default()
    }

    /// The speed at which a member of a formation draws level with the rest.
    #[inline(never)]
    pub fn pace(&self, body: &Body, route: &Route) -> f32 {
        let march = route.goal.formation().and_then(|formation| self.marches.get(&formation));
        let Some(march) = march.filter(|_| !body.is(RETURNING)) else { return body.max_speed };
        let level = ((march.remaining / f64::from(march.members)) as f32).midpoint(march.hindmost);
        let (lag, pace) = (body.remaining - level, min(march.slowest, body.max_speed));
        clamp(pace + lag / CATCH_UP_SECONDS, LEAST_PACE * pace, body.max_speed)
    }
}

impl Gathering {
    /// Which way an agent in range should go to make room: in (1) if the rows round it are full and another fits, or out
    /// (-1) to the edge of the range, where a single row is longest.
    pub fn room_from(&self, body: &Body) -> f32 {
        let rows = (self.width / (0.8 * PI * (body.range + self.rim))).floor();
        let inner = max(body.range - 2.0 * body.radius * rows, self.hole + body.radius);
        match body.range > self.hole + 4.5 * body.radius {
            true if self.is_jostled && rows >= 1.0 && body.remaining > inner => 1.0,
            false if self.is_jostled && body.range > 2.5 * body.radius && body.remaining < 0.9 * body.range => -1.0,
            _ => 0.0,
        }
    }

    /// Whether an agent at the edge could find a better place: one in range, or on a side that is less built up.
    pub fn has_room_for(&self, body: &Body) -> bool {
        let radius =
            |squares: f32| (LOOSENESS * squares + self.hole * self.hole + self.rim * self.rim).sqrt() - self.rim;
        let fits_in_range = radius(self.in_range + body.radius * body.radius) < body.range + body.radius;
        self.settled > 0.0
            && !self.is_file
            && (fits_in_range || body.remaining > radius(self.settled) + 2.0 * body.radius)
    }
}
