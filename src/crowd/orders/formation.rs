//! Moves a group as one: each member gets a slot round the goal, and keeps pace with the others on its way there.

use super::order::Order;
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::batch::sort::CompactSort;
use crate::crowd::body::Body;
use crate::crowd::ground::lifted;
use crate::crowd::routes::{Extent, Goal, Membership, Route};
use crate::crowd::{Crowd, check_distance, is_in_range};
use crate::geometry::{max, xz};
use crate::{Error, Result};
use glam::{DVec2, Vec2, Vec3};

/// Slots lie at least this many of the largest radius apart.
const LEAST_SPACING: f32 = 2.4;

/// The shape in which a group moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Formation {
    /// As it stands now.
    #[default]
    Present,
    /// Side by side.
    Line,
    /// One behind another.
    Column,
    /// In about as many rows as columns.
    Box,
}

/// How a group moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GroupOptions {
    /// Its shape.
    pub formation: Formation,
    /// Between the centres of neighbours in a line, column or box. It is raised to 2.4 times the largest radius.
    pub spacing: f32,
    /// The way that a line, column or box faces. Zero is from the group to its goal.
    pub facing: Vec3,
    /// How near to its slot is near enough for a member.
    pub distance: f32,
}

impl Crowd {
    /// Sends agents to slots round a goal, with one search. They keep to the pace of the slowest, close up where the way
    /// is narrow, and form again beyond.
    pub fn move_group(&mut self, ids: &[u32], goal: Vec3, options: &GroupOptions) -> Result {
        static MEMBERS: Scratch<Vec<(u32, Vec2)>> = Scratch::new();
        self.check_ids(ids)?;
        check_distance("options.spacing", options.spacing)?;
        check_distance("options.distance", options.distance)?;
        for (argument, vector) in [("goal", goal), ("options.facing", options.facing)] {
            is_in_range(vector)
                .then_some(())
                .ok_or_else(|| Error::invalid(argument, "is not finite, or is past 1e7"))?;
        }
        MEMBERS.with(|members| {
            members.clear();
            ids.iter().try_for_each(|&id| members.try_push((id, self.bodies[id as usize].position)))?;
            members.sort_compact_by_key(|member| member.0);
            members.dedup_by_key(|member| member.0);
            let goal = self.options.plane.swap_up(goal);
            let (formation, largest) = (
                identity(members, options),
                members.iter().map(|member| self.bodies[member.0 as usize].radius).fold(0.0, max),
            );
            let spacing = max(options.spacing, LEAST_SPACING * largest);
            // The same order, or one for a goal that has moved a little, keeps the slots.
            let slot_of = |id: u32| match self.routes[id as usize].goal {
                Goal { point, extent: Extent::Slot { offset, formation: own } } if own == formation => {
                    Some(offset).filter(|_| point.distance(goal + lifted(offset, 0.0)) <= spacing)
                }
                _ => None,
            };
            if members.iter().all(|member| slot_of(member.0).is_some()) {
                members.iter_mut().for_each(|member| member.1 = slot_of(member.0).unwrap_or_default());
            } else {
                let sum = members.iter().fold(DVec2::ZERO, |sum, member| sum + member.1.as_dvec2());
                let middle = (sum / members.len() as f64).as_vec2();
                members.iter_mut().for_each(|member| member.1 -= middle);
                let facing = self.options.plane.flatten(options.facing).try_normalize();
                arrange(
                    members,
                    options.formation,
                    facing.unwrap_or((xz(goal) - middle).normalize_or(Vec2::Y)),
                    spacing,
                );
            }
            for &(id, offset) in members.iter() {
                let extent = Extent::Slot { offset, formation };
                let (id, slot) = (id as usize, Goal { point: goal + lifted(offset, 0.0), extent });
                self.orders[id].pursue(&mut self.bodies[id], &mut self.routes[id], slot, options.distance);
            }
            Ok(())
        })
    }
}

pub fn exchange_slots(ids: [u32; 2], bodies: &mut [Body], orders: &mut [Order], routes: &mut [Route]) {
    let ids = ids.map(|id| id as usize);
    for (id, slot) in ids.into_iter().rev().zip(ids.map(|id| routes[id].goal)) {
        let range = bodies[id].range;
        orders[id].pursue(&mut bodies[id], &mut routes[id], slot, range);
        routes[id].membership = Membership::Finishing;
    }
}

/// Tells a group from others, and from itself in another shape.
fn identity(members: &[(u32, Vec2)], options: &GroupOptions) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    sum.update(bytemuck::cast_slice(&options.facing.extend(options.spacing).to_array()));
    sum.update(&[options.formation as u8]);
    members.iter().for_each(|member| sum.update(&member.0.to_le_bytes()));
    sum.finalize()
}

/// Turns each member's offset from the middle into that of its slot. Those in front take the front row, in their order
/// from side to side, so that few ways cross.
fn arrange(members: &mut [(u32, Vec2)], formation: Formation, facing: Vec2, spacing: f32) {
    let count = members.len();
    let width = match formation {
        Formation::Present => return,
        Formation::Line => count.max(1),
        Formation::Column => 1,
        Formation::Box => count.saturating_sub(1).isqrt() + 1,
    };
    let sort = |members: &mut [(u32, Vec2)], axis: Vec2| {
        members.sort_compact_by(|a, b| axis.dot(a.1).total_cmp(&axis.dot(b.1)).then(a.0.cmp(&b.0)));
    };
    let from_middle = |place: usize, count: usize| (place as f32 - 0.5 * (count - 1) as f32) * spacing;
    sort(members, -facing);
    for (row, members) in members.chunks_mut(width).enumerate() {
        sort(members, facing.perp());
        let length = members.len();
        for (place, member) in members.iter_mut().enumerate() {
            member.1 = facing.perp() * from_middle(place, length) - facing * from_middle(row, count.div_ceil(width));
        }
    }
}
