//! Agents that must change places in a passage, after Push and Swap (Luna and Bekris, 2011). They walk to a fork, the
//! outer ones into one siding and the inner ones into the other, and then go back in, whoever must go deepest first.

use super::passages::{Occupant, Passages, legs_about, passes, project};
use crate::Result;
use crate::batch::sort::CompactSort;
use crate::crowd::body::*;
use crate::crowd::frame::TICKS_PER_SECOND;
use crate::geometry::{min, xz};
use glam::Vec3;

pub const MOST_MEMBERS: usize = 32;
/// A swap in which nobody gets on for so many ticks is given up,
const MOST_WEDGED: u32 = 3 * TICKS_PER_SECOND;
/// and its fork is shunned for so many.
const SHUNNED: u32 = 20 * TICKS_PER_SECOND;
/// Routes take so many to catch up with agents that have been led off them.
const PAUSE: u32 = 5;
/// These are in sums of two radii. An agent makes room for one that comes this near behind it,
const FOLLOWED: f32 = 1.6;
/// and one that comes this near to the fork waits its turn.
const WAITING_AREA: f32 = 6.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Phase {
    #[default]
    Leaving,
    Returning,
    Failed,
}

#[derive(Clone, Copy, Default)]
pub struct Member {
    pub id: u32,
    /// Which siding it takes, and its leg of the way there.
    pub side: u8,
    pub waits: bool,
    pub leg: u16,
}

#[derive(Clone, Copy)]
pub struct Swap {
    pub phase: Phase,
    /// The agent that began it, and where that one was bound.
    pub claimant: u32,
    pub goal: Vec3,
    /// The sum of the first two's radii.
    pub radii: f32,
    /// How many points the way into each siding has, and the index of the first that is clear of the other way.
    pub lengths: [u32; 2],
    pub marks: [u32; 2],
    /// The least length that has been left to walk, and the ticks since anything got better.
    pub best: f32,
    pub ticks: u32,
    pub count: u32,
    pub members: [Member; MOST_MEMBERS],
}

#[derive(Default)]
pub struct Swaps {
    pub items: Vec<Swap>,
    /// The two ways of each in turn.
    pub points: Vec<Vec3>,
}

impl Swaps {
    fn split<'a>(swap: &Swap, points: &mut &'a [Vec3]) -> [&'a [Vec3]; 2] {
        swap.lengths.map(|length| points.split_off(..length as usize).unwrap_or_default())
    }

    /// Whether a swap has lately failed in which the outer agent was to wait at a point.
    pub fn has_failed_at(&self, point: Vec3) -> bool {
        let mut points = &self.points[..];
        self.items.iter().any(|swap| {
            let mark = Self::split(swap, &mut points)[0][swap.marks[0] as usize];
            swap.phase == Phase::Failed && mark.distance(point) < 1.1 * swap.radii
        })
    }

    /// Overrides the preferred velocity and the precedence of their members. `way` is working memory.
    pub fn advance(&mut self, passages: &mut Passages, way: &mut Vec<Vec3>) -> Result {
        let (mut index, mut first) = (0, 0);
        while let Some(swap) = self.items.get_mut(index) {
            let (ways, length) = (Self::split(swap, &mut &self.points[first..]), swap.lengths.iter().sum::<u32>());
            if swap.advance(ways, passages, way)? {
                (index, first) = (index + 1, first + length as usize);
            } else {
                self.items.remove(index);
                self.points.drain(first..first + length as usize);
            }
        }
        // Only now is it known who is taken.
        let mut points = &self.points[..];
        self.items.iter_mut().try_for_each(|swap| swap.recruit(Self::split(swap, &mut points), passages))
    }

    pub fn is_sound(&self, agents: usize) -> bool {
        let is_sound = |swap: &Swap| {
            (0..2).all(|side| swap.marks[side] < swap.lengths[side] && swap.lengths[side] <= u16::MAX.into())
                && (swap.claimant as usize) < agents
                && (1e-3..=1e7).contains(&swap.radii)
                && swap.count as usize <= MOST_MEMBERS
                && swap.members.iter().all(|member| (member.id as usize) < agents && member.side < 2)
        };
        let points = self.items.iter().flat_map(|swap| swap.lengths).map(u64::from);
        self.items.iter().all(is_sound) && points.sum::<u64>() == self.points.len() as u64
    }
}

fn can_take_part(body: &Body) -> bool {
    body.is_on_ground() && !body.is(FIXED | DRIVEN) && body.led == 0
}

fn length_of(way: &[Vec3]) -> f32 {
    way.windows(2).map(|leg| xz(leg[1] - leg[0]).length()).sum()
}

impl Swap {
    fn members(&self) -> &[Member] {
        &self.members[..self.count as usize]
    }

    pub fn add(&mut self, member: Member) {
        if (self.count as usize) < MOST_MEMBERS && self.members().iter().all(|other| other.id != member.id) {
            self.members[self.count as usize] = member;
            self.count += 1;
        }
    }

    fn retain(&mut self, mut keeps: impl FnMut(&Member) -> bool) {
        let (members, count) = (std::mem::take(&mut self.members), std::mem::take(&mut self.count));
        members[..count as usize].iter().filter(|member| keeps(member)).for_each(|&member| self.add(member));
    }

    /// Returns whether it goes on.
    fn advance(&mut self, ways: [&[Vec3]; 2], passages: &mut Passages, way: &mut Vec<Vec3>) -> Result<bool> {
        let (frame, claimant) = (passages.follower.frame, &passages.bodies[self.claimant as usize]);
        self.ticks = self.ticks.saturating_add(frame.ticks.into());
        if self.phase == Phase::Failed {
            return Ok(self.ticks < SHUNNED);
        }
        let goal = passages.routes[self.claimant as usize].goal.point;
        let has_new_order = !claimant.is(TO_GOAL | ON_FIELD) || goal.distance(self.goal) > 2.0 * self.radii;
        self.retain(|member| can_take_part(&passages.bodies[member.id as usize]));
        if self.phase == Phase::Leaving {
            self.goal = goal;
            return if has_new_order { Ok(false) } else { self.leave(ways, passages).map(|()| true) };
        }
        if self.ticks >= PAUSE && frame.looks(self.claimant) {
            self.admit(ways, passages, way)?;
        }
        for member in self.members().iter().filter(|member| member.waits) {
            passages.bodies[member.id as usize].wait();
        }
        Ok(self.ticks < PAUSE + MOST_WEDGED && self.members().iter().any(|member| member.waits))
    }

    /// Each walks on until it is in its siding, and then as far as those behind it need.
    fn leave(&mut self, ways: [&[Vec3]; 2], passages: &mut Passages) -> Result {
        let locate = |member: &Member, body: &Body| {
            let way = ways[usize::from(member.side)];
            let (leg, abreast) = project(way, legs_about(member.leg.into()), body.position);
            Occupant { id: member.id, leg, abreast, along: length_of(&way[..=leg]) + xz(abreast - way[leg]).length() }
        };
        let radii = self.radii;
        self.retain(|member| {
            let body = &passages.bodies[member.id as usize];
            xz(locate(member, body).abreast).distance(body.position) < 3.0 * radii
        });
        let mut file = [(0, Occupant { id: 0, leg: 0, abreast: Vec3::ZERO, along: 0.0 }); MOST_MEMBERS];
        let file = &mut file[..self.count as usize];
        for (member, place) in self.members.iter_mut().zip(&mut *file) {
            *place = (usize::from(member.side), locate(member, &passages.bodies[member.id as usize]));
            member.leg = place.1.leg as u16;
        }
        file.sort_compact_by_key(|(side, at)| (1 - side, at.order()));
        let (priority, mut left, mut behind) = (passages.bodies[self.claimant as usize].priority, [None; 2], None);
        for (place, (side, at)) in (0..MOST_MEMBERS as u32).rev().zip(&*file) {
            let (way, body) = (ways[*side], &mut passages.bodies[at.id as usize]);
            let short = length_of(&way[..=self.marks[*side] as usize]) - at.along;
            let is_short = short > 0.05 * radii;
            let is_followed =
                behind.is_some_and(|(other, along)| other == *side && at.along - along < FOLLOWED * radii);
            behind = (is_short || is_followed).then_some((*side, at.along));
            left[*side] = left[*side].or(is_short.then_some(short));
            if is_short || is_followed && length_of(way) - at.along > 0.1 * radii {
                passages.lead(at, way, (priority, place))?;
            } else {
                body.wait();
            }
        }
        let length = left.iter().flatten().sum::<f32>();
        let stride = min(0.1 * radii, 0.1 * passages.bodies[self.claimant as usize].max_speed);
        if left == [None; 2] {
            self.members[..self.count as usize].iter_mut().for_each(|member| member.waits = true);
            (self.phase, self.ticks, self.best) = (Phase::Returning, 0, f32::MAX);
        } else if length < self.best - stride {
            (self.best, self.ticks) = (length, 0);
        } else if self.ticks > MOST_WEDGED {
            (self.phase, self.ticks) = (Phase::Failed, 0);
            self.retain(|_| false);
        }
        Ok(())
    }

    /// The index of the last point that the two ways share, or nearly.
    fn fork(&self, ways: [&[Vec3]; 2]) -> usize {
        let is_shared = |&index: &usize| {
            let point = xz(ways[0][index]);
            xz(project(ways[1], legs_about(index), point).1).distance(point) < 0.3 * self.radii
        };
        (0..self.marks[0] as usize).rev().find(is_shared).unwrap_or(0)
    }

    /// One waits while it would stop on the way of another that has yet to go in.
    fn admit(&mut self, ways: [&[Vec3]; 2], passages: &mut Passages, way: &mut Vec<Vec3>) -> Result {
        let (fork, floor_gap) = (self.fork(ways), passages.follower.frame.options.floor_gap);
        let (mut ends, mut blocks, mut waits) = ([None; MOST_MEMBERS], 0u32, 0u32);
        for (index, member) in self.members().iter().enumerate() {
            let body = passages.bodies[member.id as usize];
            let (leg, abreast) = project(ways[0], 0..fork + 1, body.position);
            let is_inside = leg < fork && xz(abreast).distance(body.position) < 0.5 * self.radii;
            if body.is(TO_GOAL | ON_FIELD) && !body.is(NO_PATH) && !is_inside {
                passages.trace(member.id, way)?;
                ends[index] = way.last().copied();
                blocks |= u32::from(member.waits && passages.is_narrow(member.id, body.point(), self.radii)?) << index;
            }
        }
        let mut length = 0.0;
        for (index, member) in self.members().iter().enumerate().filter(|(index, _)| ends[*index].is_some()) {
            passages.trace(member.id, way)?;
            let (mut overtaken, mut is_shut_in) = (0, false);
            for (other, end) in ends.iter().enumerate().filter(|(other, _)| *other != index) {
                let Some(end) = *end else { continue };
                let body = &passages.bodies[self.members[other].id as usize];
                overtaken |= u32::from(passes(way, end, 0.9 * self.radii, floor_gap)) << other;
                is_shut_in |= blocks >> other & 1 == 1 && passes(way, body.point(), 0.7 * self.radii, floor_gap);
            }
            waits |= if is_shut_in { 1 << index } else { overtaken };
        }
        // Goals that overlap can leave all waiting for each other. Then the one with farthest to go sets off.
        let body = |index: usize| &passages.bodies[self.members[index].id as usize];
        let bound = || (0..self.count as usize).filter(|&index| ends[index].is_some() && !body(index).is(SETTLED));
        if bound().all(|index| waits >> index & 1 == 1) {
            waits &= !bound().max_by_key(|&index| body(index).remaining.to_bits()).map_or(0, |index| 1 << index);
        }
        for (index, member) in self.members[..self.count as usize].iter_mut().enumerate() {
            member.waits = waits >> index & 1 == 1;
            length += if ends[index].is_some() { passages.bodies[member.id as usize].remaining } else { 0.0 };
        }
        if length < self.best - 0.1 * self.radii {
            (self.best, self.ticks) = (length, PAUSE);
        }
        Ok(())
    }

    /// Takes in those who stand in a member's way, or who come to the fork.
    fn recruit(&mut self, ways: [&[Vec3]; 2], passages: &Passages) -> Result {
        let (before, radii) = (*self, self.radii);
        for member in before.members().iter().filter(|_| before.phase == Phase::Leaving) {
            let (own, way) = (&passages.bodies[member.id as usize], ways[usize::from(member.side)]);
            let reach = own.radius + passages.widest + 1.5 * radii;
            passages.for_each_near(
                own.point(),
                if own.preferred == glam::Vec2::ZERO { 0.0 } else { reach },
                &mut |id, other| {
                    let (leg, abreast) = project(way, member.leg.into()..usize::from(member.leg) + 6, other.position);
                    let is_in_way = xz(abreast).distance(other.position) < 0.8 * (own.radius + other.radius)
                        && (leg > member.leg.into() || (other.position - own.position).dot(own.preferred) > 0.0);
                    if is_in_way && can_take_part(other) && other.avoids & own.layers != 0 {
                        self.add(Member { id, leg: leg as u16, ..*member });
                    }
                    Ok(())
                },
            )?;
        }
        if self.phase == Phase::Returning && passages.follower.frame.looks(self.claimant) {
            let fork = ways[0][self.fork(ways)];
            passages.for_each_near(fork, WAITING_AREA * radii, &mut |id, other| {
                if other.can_claim() && can_take_part(other) && other.position.distance(xz(fork)) < WAITING_AREA * radii
                {
                    self.add(Member { id, ..Member::default() });
                }
                Ok(())
            })?;
        }
        self.best = if self.count > before.count { f32::MAX } else { self.best };
        Ok(())
    }
}
