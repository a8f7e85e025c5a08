//! What a search came to.

use crate::Outcome;
use bytemuck::{Pod, Zeroable};

impl Outcome {
    /// The goal is out of reach, and the path ends as close to it as it can.
    pub const PARTIAL: Self = Self(2);
    /// The budget ran out first. Another call carries on.
    pub const IN_PROGRESS: Self = Self(3);
    /// A cycle of negative cost can be reached, so no path is the cheapest.
    pub const NEGATIVE_CYCLE: Self = Self(4);
    /// The start is off the grid, or is not a node of the graph.
    pub const START_OUTSIDE: Self = Self(-2);
    /// The unit cannot stand at the start.
    pub const START_BLOCKED: Self = Self(-3);
    /// The goal is off the grid, or is not a node of the graph.
    pub const GOAL_OUTSIDE: Self = Self(-4);
    /// The unit cannot stand at the goal.
    pub const GOAL_BLOCKED: Self = Self(-5);
}

/// One answer of a batch. Its steps lie in the buffer that the whole batch shares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Path {
    /// Whether there is a path, or what was wrong with the request.
    pub outcome: Outcome,
    /// The sum of its steps' costs, or 0 without a path.
    pub cost: f32,
    /// Where its steps start in the buffer.
    pub offset: u32,
    /// How many steps it has there, both ends included.
    pub count: u32,
}

crate::state::record! { pub struct StoredPath for Path { outcome: Outcome, cost: f32, offset: u32, count: u32 } }

impl Path {
    /// This path's part of the batch's buffer.
    pub fn range(&self) -> std::ops::Range<usize> {
        self.offset as usize..self.offset as usize + self.count as usize
    }

    pub(crate) fn without_steps(outcome: Outcome) -> Self {
        Self { outcome, ..Self::default() }
    }
}
