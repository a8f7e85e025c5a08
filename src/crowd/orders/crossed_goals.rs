//! Finds those whom a claim cannot get out of the way, since the passage goes on to the claimant's goal, and starts a
//! swap with them.

use super::passages::{Occupant, Passages, passes};
use super::swap::{MOST_MEMBERS, Member, Phase, Swap, Swaps};
use super::taken_goals::end_of;
use crate::batch::memory::TryVec;
use crate::crowd::body::*;
use crate::crowd::ground::Footprint;
use crate::crowd::routes::{Fork, Pair, PassingSearch, Shaper};
use crate::geometry::{max, xz};
use crate::{NO_ID, Result};
use glam::Vec3;

/// Two swap only once they have come within this much of their radii.
const MET: f32 = 1.7;

/// A claimant's way, and the file that stands on it.
pub struct Claim<'a> {
    pub id: u32,
    pub way: &'a [Vec3],
    pub file: &'a [Occupant],
    /// Driving the file on has been in vain.
    pub is_wedged: bool,
}

/// Working memory.
#[derive(Default)]
pub struct CrossedGoals {
    /// Members of one formation need not change places: they exchange their slots.
    pub exchanges: Vec<[u32; 2]>,
    /// A step has one search at most.
    has_searched: bool,
    /// From the claimant's end, and from the other's.
    searches: [PassingSearch; 2],
    way: Vec<Vec3>,
}

impl Claim<'_> {
    /// Whether an occupant is of the claimant's formation.
    fn is_mate(&self, occupant: &Occupant, passages: &Passages) -> bool {
        let [formation, others] = [self.id, occupant.id].map(|id| passages.routes[id as usize].goal.formation());
        formation.is_some() && formation == others
    }

    /// Whether an occupant stays, or has less far to go this way than the claimant.
    fn has_later_slot_than(&self, occupant: &Occupant, passages: &Passages) -> bool {
        let [own, other] = [self.id, occupant.id].map(|id| &passages.bodies[id as usize]);
        let onward =
            if other.heading.dot(occupant.leg_of(self.way)) < 0.0 { -other.remaining } else { other.remaining };
        let stays = other.is(SETTLED | RETURNING) || onward < 0.0;
        let is_known = !own.is(WANTS_ROUTE) && !other.is(WANTS_ROUTE);
        stays && is_known && occupant.along + onward + own.radius < own.remaining
    }

    /// Whether an occupant would come back if it were driven past the claimant's goal.
    fn is_crossed(&self, occupant: &Occupant, passages: &Passages) -> bool {
        let [(own, own_end), (other, end)] = [self.id, occupant.id].map(|id| {
            let body = &passages.bodies[id as usize];
            (body, end_of(body, &passages.routes[id as usize]))
        });
        let is_chaser = other.is(CHASES) && other.group == self.id;
        if !other.is(TO_GOAL | ON_FIELD) || other.is(NO_PATH) || is_chaser {
            // One that is only pushed off the goal may be pushed back by whoever stands beyond.
            return self.is_wedged || own.is(RETURNING) && !is_chaser;
        }
        let overlap = own.is(TO_GOAL)
            && other.is(TO_GOAL)
            && own_end.distance(end) < own.radius + other.radius - own.range - other.range;
        let stays = other.is(IN_RANGE) || !other.is(SETTLED) && other.heading.dot(occupant.leg_of(self.way)) < 0.0;
        stays && !overlap && !own.shares_goal(other) && !own.is(OUSTED) && !other.is(OUSTED)
    }
}

impl CrossedGoals {
    pub fn start_step(&mut self) {
        self.exchanges.clear();
        self.has_searched = false;
    }

    /// Returns how many of its file a claim is to drive on, or `None` if it is to be dropped.
    pub fn resolve(&mut self, claim: &Claim, swaps: &mut Swaps, passages: &mut Passages) -> Result<Option<usize>> {
        let all = Some(claim.file.len());
        if let Some(mate) = claim.file.first().filter(|first| claim.is_mate(first, passages)) {
            if claim.has_later_slot_than(mate, passages) {
                // So that nobody else takes them in this step.
                [claim.id, mate.id].into_iter().for_each(|id| passages.bodies[id as usize].wait());
                return self.exchanges.try_push([claim.id, mate.id]).map(|()| None);
            } else if passages.bodies[mate.id as usize].is(SETTLED) {
                // It stands behind others, who cover the claimant's slot too.
                return Ok(None);
            }
        }
        let is_crossed = |occupant: &Occupant| claim.is_crossed(occupant, passages);
        let Some(first) = claim.file.iter().position(is_crossed).filter(|_| claim.file.len() < MOST_MEMBERS) else {
            return Ok(all);
        };
        let (rival, count) = (claim.file[first], claim.file.iter().rposition(is_crossed).unwrap_or(first) + 1);
        let [own, other] = [claim.id, rival.id].map(|id| passages.bodies[id as usize]);
        let radii = own.radius + other.radius;
        if passages.opens_out(claim.id, claim.way, rival.along, radii)? {
            return Ok(all);
        } else if first > 0 || rival.along > MET * radii {
            // It is for the two that meet.
            return Ok((first > 0).then_some(first));
        } else if other.can_claim() {
            passages.trace(rival.id, &mut self.way)?;
            if passages.opens_out(rival.id, &self.way, rival.along, radii)? {
                passages.bodies[rival.id as usize].claims = 1;
                return Ok(None);
            }
        }
        if !passages.follower.frame.looks(claim.id) {
            return Ok(all);
        } else if std::mem::replace(&mut self.has_searched, true) {
            return Ok(all.filter(|_| claim.is_wedged));
        }
        let behind = self.search(0, claim, (count, f32::MAX), swaps, passages)?;
        let most_cost = behind.map_or(f32::MAX, |fork| fork.cost);
        let ahead = self.search(1, claim, (1, most_cost), swaps, passages)?;
        match ahead.map(|fork| (1, fork)).or(behind.map(|fork| (0, fork))) {
            Some(found) => self.start(found, claim, swaps, passages).map(|()| None),
            None => Ok(all),
        }
    }

    /// Looks behind the claimant (end 0) or behind the first of its file.
    fn search(
        &mut self,
        end: usize,
        claim: &Claim,
        (count, most_cost): (usize, f32),
        swaps: &Swaps,
        passages: &mut Passages,
    ) -> Result<Option<Fork>> {
        let (ids, frame) = ([claim.id, claim.file[0].id], passages.follower.frame);
        let [outer, inner] = [ids[end], ids[1 - end]].map(|id| passages.bodies[id as usize]);
        let (radii, mut flood) = (outer.radius + inner.radius, std::mem::take(passages.flood));
        let occupant = |point: Vec3| {
            let mut nearest = ((0.7 * radii).to_bits(), NO_ID);
            passages.for_each_near(point, 0.7 * radii, &mut |id, body| {
                if !ids.contains(&id) && outer.avoids & body.layers != 0 {
                    nearest = nearest.min((body.position.distance(xz(point)).to_bits(), id));
                }
                Ok(())
            })?;
            Ok(nearest.1)
        };
        let penalty = |point| match swaps.has_failed_at(point) {
            true => f32::MAX,
            false => f32::from(u8::from(passes(claim.way, point, 0.5 * radii, frame.options.floor_gap))) * radii,
        };
        let pair = Pair {
            outer: outer.place(),
            inner: inner.position,
            radii,
            avoids: outer.avoids,
            holders: passages.follower.holders,
            inner_count: count as u32,
            most_moved: MOST_MEMBERS as u32,
            occupant: &occupant,
            penalty: &penalty,
        };
        let (terrain, footprint) =
            (frame.terrain, Footprint { radius: max(outer.radius, inner.radius), ..outer.footprint() });
        let mut shaper = Shaper { terrain, footprint, floor_gap: frame.options.floor_gap, flood: &mut flood, work: 0 };
        let fork = self.searches[end].find(&pair, &mut shaper, most_cost);
        *passages.flood = flood;
        fork
    }

    fn start(
        &mut self,
        (end, fork): (usize, Fork),
        claim: &Claim,
        swaps: &mut Swaps,
        passages: &mut Passages,
    ) -> Result {
        let (frame, file) = (passages.follower.frame, &claim.file[..fork.takes as usize]);
        let (last, ids) = (file[file.len() - 1], [claim.id, file[0].id]);
        let [outer, inner] = [ids[end], ids[1 - end]].map(|id| passages.bodies[id as usize]);
        let (terrain, floor_gap, radii) = (frame.terrain, frame.options.floor_gap, outer.radius + inner.radius);
        let mut shaper = Shaper { terrain, footprint: outer.footprint(), floor_gap, flood: passages.flood, work: 0 };
        let (mut lengths, mut marks) = ([0; 2], [0; 2]);
        self.way.clear();
        for side in 0..2 {
            let first = self.way.len();
            // From the innermost to just short of the outer one, where the flood began.
            match end {
                0 => [last.abreast]
                    .iter()
                    .chain(claim.way[1..=last.leg].iter().rev())
                    .try_for_each(|&point| self.way.try_push(point))?,
                _ => claim.way[..=last.leg].iter().try_for_each(|&point| self.way.try_push(point))?,
            }
            marks[side] =
                (self.searches[end].write_siding((fork, side), radii, &mut shaper, &mut self.way)? - first) as u32;
            lengths[side] = (self.way.len() - first) as u32;
        }
        let goal = passages.routes[claim.id as usize].goal.point;
        let members = Default::default();
        let mut swap = Swap {
            phase: Phase::Leaving,
            claimant: claim.id,
            goal,
            radii,
            lengths,
            marks,
            best: f32::MAX,
            ticks: 0,
            count: 0,
            members,
        };
        let member = |id, side, leg: usize| Member { id, side, waits: false, leg: leg as u16 };
        swap.add(member(ids[end], 0, last.leg));
        match end {
            0 => file.iter().for_each(|other| swap.add(member(other.id, 1, last.leg - other.leg))),
            _ => swap.add(member(claim.id, 1, 0)),
        }
        swaps.items.try_reserve(1)?;
        swaps.points.try_reserve(self.way.len())?;
        swaps.points.extend_from_slice(&self.way);
        swaps.items.push(swap);
        // So that nobody else takes them in this step.
        file.iter().map(|other| other.id).chain([claim.id]).for_each(|id| passages.bodies[id as usize].wait());
        Ok(())
    }
}
