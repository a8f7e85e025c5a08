//! Keeps those who share a goal centred on it: while more are coming, those who have arrived shuffle on together.

use super::agent::*;
use super::shortened;
use glam::Vec2;

const SLOTS: usize = 256;
/// A group that finds no slot in this many tries settles as it comes.
const PROBES: usize = 4;
/// The square of a settled group's radius, over the sum of its members' squares.
const LOOSENESS: f32 = 1.8;

#[derive(Clone, Copy, Default)]
struct Group {
    key: u32,
    arrived: u32,
    is_growing: bool,
    squared_radii: f32,
    /// Summed from each arrived member to the goal.
    to_goal: Vec2,
}

pub(super) struct Groups([Group; SLOTS]);

impl Groups {
    pub fn of(walkers: &[Walker]) -> Self {
        let mut groups = Self([Group::default(); SLOTS]);
        for walker in walkers.iter().filter(|walker| walker.is(ARRIVED)) {
            let Some(slot) = groups.slot(walker) else { continue };
            let group = &mut groups.0[slot];
            (group.key, group.arrived) = (walker.group, group.arrived + 1);
            group.squared_radii += walker.radius * walker.radius;
            group.to_goal += flat(walker.target) - walker.position;
        }
        let is_coming = |walker: &&Walker| walker.is(TO_POINT) && !walker.is(ARRIVED | STUCK | NO_PATH | PAUSED);
        for walker in walkers.iter().filter(is_coming) {
            if let Some(slot) = groups.slot(walker) {
                groups.0[slot].is_growing = true;
            }
        }
        groups
    }

    /// Whether an agent is near enough to its goal to settle without making its group lopsided.
    pub fn has_room_for(&self, walker: &Walker) -> bool {
        let Some(slot) = self.slot(walker) else { return true };
        walker.remaining
            <= walker.arrival_distance + 2.0 * walker.radius + (LOOSENESS * self.0[slot].squared_radii).sqrt()
    }

    /// The wish of an agent that has arrived.
    pub fn shuffle(&self, walker: &Walker) -> Vec2 {
        let Some(group) = self.slot(walker).map(|slot| &self.0[slot]) else { return Vec2::ZERO };
        if !group.is_growing || group.arrived < 2 || !walker.is(TO_POINT) {
            return Vec2::ZERO;
        }
        let to_goal = group.to_goal / group.arrived as f32;
        let excess = to_goal - shortened(to_goal, walker.arrival_distance + 2.0 * walker.radius);
        shortened(excess * (0.25 * walker.max_speed / walker.radius), 0.5 * walker.max_speed)
    }

    fn slot(&self, walker: &Walker) -> Option<usize> {
        let mut slots = (0..PROBES).map(|probe| (walker.group as usize % SLOTS + probe) % SLOTS);
        slots.find(|&slot| self.0[slot].arrived == 0 || self.0[slot].key == walker.group)
    }
}
