//! Keeps those who share a goal centred on it: while more are coming, those who have arrived shuffle on together.

use super::agent::*;
use super::clamp_length;
use crate::geometry::xz;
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
    pub fn of(agents: &[CrowdAgent]) -> Self {
        let mut groups = Self([Group::default(); SLOTS]);
        for agent in agents.iter().filter(|agent| agent.is(ARRIVED)) {
            let Some(slot) = groups.slot(agent) else { continue };
            let group = &mut groups.0[slot];
            (group.key, group.arrived) = (agent.group, group.arrived + 1);
            group.squared_radii += agent.radius * agent.radius;
            group.to_goal += xz(agent.target) - agent.position;
        }
        let is_coming = |agent: &&CrowdAgent| agent.is(TO_POINT) && !agent.is(ARRIVED | STUCK | NO_PATH | PAUSED);
        for agent in agents.iter().filter(is_coming) {
            if let Some(slot) = groups.slot(agent) {
                groups.0[slot].is_growing = true;
            }
        }
        groups
    }

    /// Whether an agent is near enough to its goal to settle without making its group lopsided.
    pub fn has_room_for(&self, agent: &CrowdAgent) -> bool {
        let Some(slot) = self.slot(agent) else { return true };
        agent.remaining <= agent.arrival_distance + 2.0 * agent.radius + (LOOSENESS * self.0[slot].squared_radii).sqrt()
    }

    /// The preferred velocity of an agent that has arrived.
    pub fn shuffle(&self, agent: &CrowdAgent) -> Vec2 {
        let Some(group) = self.slot(agent).map(|slot| &self.0[slot]) else { return Vec2::ZERO };
        if !group.is_growing || group.arrived < 2 || !agent.is(TO_POINT) {
            return Vec2::ZERO;
        }
        let to_goal = group.to_goal / group.arrived as f32;
        let excess = to_goal - clamp_length(to_goal, agent.arrival_distance + 2.0 * agent.radius);
        clamp_length(excess * (0.25 * agent.max_speed / agent.radius), 0.5 * agent.max_speed)
    }

    fn slot(&self, agent: &CrowdAgent) -> Option<usize> {
        let mut slots = (0..PROBES).map(|probe| (agent.group as usize % SLOTS + probe) % SLOTS);
        slots.find(|&slot| self.0[slot].arrived == 0 || self.0[slot].key == agent.group)
    }
}
