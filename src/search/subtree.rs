//! What a game is asked when it runs the inner loop of a search itself.

use super::algorithm::Algorithm;

/// A search of the current position to a fixed depth, for [`super::Rules::search_subtree`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Subtree<'a> {
    /// The kind of search. It is never Monte Carlo.
    pub algorithm: Algorithm,
    /// Whose value is wanted.
    pub player: u32,
    /// The move that the opponent has played to reach the position.
    pub first_move: u32,
    /// How many moves to look ahead. With 0, the value is the score.
    pub depth: u32,
    /// The depth that the last round will ask for, or 0 if the nodes may run out before that.
    pub last_depth: u32,
    /// A value of this or less need only be an upper bound.
    pub low: i32,
    /// A value of this or more need only be a lower bound.
    pub high: i32,
    /// Whether this begins a decision or a deal, so that all earlier findings must be forgotten.
    pub is_first: bool,
    /// Whether the last call left this same subtree unfinished.
    pub is_resumed: bool,
    /// The positions left in the slice. A search that visits more makes the slice run long.
    pub max_nodes: u64,
    /// Memory for a transposition table. It holds zeros, or what earlier calls left there.
    pub table: &'a mut [u64],
    /// Room for `depth` expected moves.
    pub line: &'a mut [u32],
    /// Set it to how many of those were written.
    pub line_count: u32,
    /// Set it to the positions that this call visited: at least 1.
    pub nodes: u64,
    /// Set it once the search has ended. A win after `n` more moves is [`super::WIN`]` - n`.
    pub value: Option<i32>,
    /// Set it if the value rests on ended games alone, and so holds at any greater depth.
    pub is_exact: bool,
    /// Set it if the search passed a turn of chance, which makes a win uncertain.
    pub has_met_chance: bool,
}
