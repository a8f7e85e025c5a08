//! A search that the caller runs, one subtree at a time.

use crate::search::Subtree;
use std::ffi::c_void;

/// A search of the current position to a fixed depth. The fields from `is_done` on are the answer, and start at 0.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct IgraSubtree {
    /// Memory for a transposition table, aligned to 8. It holds zeros, or what earlier calls left there.
    pub table: *mut c_void,
    /// Room for `depth` expected moves.
    pub line: *mut u32,
    /// The size of `table`, which may be 0.
    pub table_bytes: u64,
    /// The positions left in the slice. A search that visits more makes the slice run long.
    pub max_nodes: u64,
    /// The kind of search, which is never Monte Carlo. One of IGRA_GAME_SEARCH_*.
    pub algorithm: u32,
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
    pub is_first: u32,
    /// Whether the last call left this same subtree unfinished.
    pub is_resumed: u32,
    /// Whether the search has ended. If not, a later call carries on.
    pub is_done: u32,
    /// The value, once it has ended. A win after n more moves is IGRA_SCORE_WIN - n.
    pub value: i32,
    /// How many moves were written to `line`.
    pub line_count: u32,
    /// Whether the value rests on ended games alone, and so holds at any greater depth.
    pub is_exact: u32,
    /// Whether the search passed a turn of chance, which makes a win uncertain.
    pub has_met_chance: u32,
    /// The positions that this call visited: at least 1.
    pub nodes: u64,
}

/// The inner loop of a search, for `igra_opponent_think_subtrees`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct IgraSubtreeSearch {
    /// Searches the subtree, and leaves the game as it found it. `user` is that of the rules. It may pause at any
    /// node, and a cancellation takes effect when it returns.
    pub search: Option<unsafe extern "C" fn(user: *mut c_void, subtree: *mut IgraSubtree)>,
}

impl IgraSubtree {
    /// Lends `subtree` to `search`, and takes its answer.
    pub(super) fn exchange(subtree: &mut Subtree, search: impl FnOnce(&mut Self)) {
        let mut lent = Self {
            table: subtree.table.as_mut_ptr().cast(),
            line: subtree.line.as_mut_ptr(),
            table_bytes: size_of_val(subtree.table) as u64,
            max_nodes: subtree.max_nodes,
            algorithm: subtree.algorithm as u32,
            player: subtree.player,
            first_move: subtree.first_move,
            depth: subtree.depth,
            last_depth: subtree.last_depth,
            low: subtree.low,
            high: subtree.high,
            is_first: subtree.is_first.into(),
            is_resumed: subtree.is_resumed.into(),
            is_done: 0,
            value: 0,
            line_count: 0,
            is_exact: 0,
            has_met_chance: 0,
            nodes: 0,
        };
        search(&mut lent);
        (subtree.nodes, subtree.line_count) = (lent.nodes, lent.line_count);
        subtree.value = (lent.is_done != 0).then_some(lent.value);
        (subtree.is_exact, subtree.has_met_chance) = (lent.is_exact != 0, lent.has_met_chance != 0);
    }
}
