//! What avoidance leaves for the rest of a step.

use crate::crowd::body::UNHINDERED;
use glam::{IVec2, Vec2};

/// What an agent has decided.
#[derive(Clone, Copy, Default)]
pub struct Choice {
    pub velocity: Vec2,
    /// Or, if it is thrown, the velocity with which it goes on after this step.
    pub intent: Vec2,
    /// Inherited.
    pub tier: u32,
    pub rank: u32,
    /// Those of `FINDINGS`, and `KNOCKED` if it is thrown.
    pub flags: u32,
    /// The cell of a grid that the velocity leads to, if no wall can be in its way.
    pub(super) cell: u32,
}

impl Choice {
    #[inline]
    pub fn clear_cell(&self) -> Option<IVec2> {
        (self.cell != u32::MAX).then(|| IVec2::new(self.cell as i32 & 0xFFFF, self.cell as i32 >> 16))
    }

    pub(super) fn slow(&mut self, factor: f32) {
        (self.velocity, self.flags, self.cell) = (self.velocity * factor, self.flags & !UNHINDERED, u32::MAX);
    }
}
