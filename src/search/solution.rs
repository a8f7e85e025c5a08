//! What an exact solver finds.

use crate::Outcome;
use bytemuck::{Pod, Zeroable};

/// The result of perfect play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Solution {
    /// [`Outcome::FOUND`], or [`Outcome::NONE`] if the budget ran out first.
    pub outcome: Outcome,
    /// 1 wins, 0 draws and -1 loses.
    pub value: i32,
    /// The moves until a win or loss, with the winner hurrying and the loser delaying. Otherwise 0.
    pub plies: u32,
    /// A move that achieves the value, or any legal one while unsolved. [`crate::NO_ID`] where the game is over.
    pub best_move: u32,
    /// The positions that this call visited.
    pub nodes: u64,
}
