//! The interface that every search is written over, and the scale of its values.

use super::subtree::Subtree;
use crate::Result;
use crate::error::check_count;

/// The score of a player who has won. A search reports a win after `n` more moves as `WIN - n`.
pub const WIN: i32 = 1_000_000;
/// The score of a player who has lost.
pub const LOSS: i32 = -WIN;
/// The greatest size of any score besides [`WIN`] and [`LOSS`].
pub const MAX_SCORE: i32 = 900_000;
/// No search looks further ahead than this many moves, so a game need not end.
pub const MAX_DEPTH: u32 = 500;
/// The most players in a game.
pub const MAX_PLAYERS: u32 = 8;
/// The most legal moves in one position.
pub const MAX_MOVES: usize = 4096;

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// This player, counting from 0, chooses a move.
    Player(u32),
    /// A die or a shuffled deck chooses one.
    Chance,
    /// The game has ended.
    Over,
}

/// A turn-based game and its current position. A move is any number but [`crate::NO_ID`].
///
/// A player may move several times in a row, and a pass is a move like any other.
pub trait Rules {
    /// Who acts next.
    fn turn(&self) -> Turn;

    /// Adds the legal moves to an empty list: at least one, and the likely best first. Not called after the end.
    fn moves(&self, moves: &mut Vec<u32>);

    /// Makes a legal move.
    fn play(&mut self, chosen: u32);

    /// Takes back the last move, which was `chosen`.
    fn undo(&mut self, chosen: u32);

    /// How good the position is for a player, within ±[`MAX_SCORE`]. After the end it may be [`WIN`] or [`LOSS`].
    fn score(&self, player: u32) -> i32;

    /// From 1 to [`MAX_PLAYERS`].
    fn players(&self) -> u32 {
        2
    }

    /// A number that differs between positions, whose turn it is included. Without it there is no table.
    fn hash(&self) -> Option<u64> {
        None
    }

    /// How likely chance is to make this move, against the weights of the others. At least 1.
    fn weight(&self, _chosen: u32) -> u32 {
        1
    }

    /// Stands in for [`Rules::moves`] inside alpha-beta, which then trusts the order. It may leave out moves that
    /// cannot be better within `depth` moves. Returns false, adding nothing, to let the search order the moves.
    fn ordered_moves(&self, _depth: u32, _moves: &mut Vec<u32>) -> bool {
        false
    }

    /// Whether players hold secrets. Searches then look only at positions made by [`Rules::deal`].
    fn has_secrets(&self) -> bool {
        false
    }

    /// Sets aside all that `observer` cannot see, and puts in its place a guess that agrees with what they have seen.
    /// The guess must depend on that and on `seed` alone.
    fn deal(&mut self, _observer: u32, _seed: u64) {}

    /// Puts back what [`Rules::deal`] set aside.
    fn undeal(&mut self) {}

    /// Stops the search, for rules that can fail. A `play` or `deal` that fails must change nothing.
    fn has_failed(&self) -> bool {
        false
    }

    /// Whether an opponent is to call [`Rules::search_subtree`]. Monte Carlo search never does.
    fn searches_subtrees(&self) -> bool {
        false
    }

    /// Runs the inner loop of a search in the opponent's place, and leaves the game as it found it. It may pause at
    /// any node, and a cancellation takes effect when it returns.
    fn search_subtree(&mut self, _subtree: &mut Subtree) {}

    /// The score after a move, and whether it ends the game. Most nodes are these, and cost a search one call.
    #[doc(hidden)]
    fn peek(&mut self, chosen: u32, player: u32) -> (i32, bool) {
        self.play(chosen);
        let seen = (self.score(player), self.turn() == Turn::Over);
        self.undo(chosen);
        seen
    }
}

pub(crate) fn check_players(argument: &'static str, players: u32) -> Result {
    check_count(argument, players, 1, MAX_PLAYERS)
}

/// A value as seen from one move earlier. Wins and losses shrink, so the winner hurries and the loser delays.
#[inline]
pub(super) fn one_move_earlier(value: i32) -> i32 {
    value - i32::from(value > MAX_SCORE) + i32::from(value < -MAX_SCORE)
}

/// The bounds that a value must lie between for [`one_move_earlier`] of it to lie between these.
#[inline]
pub(super) fn window_one_move_later(low: i32, high: i32) -> (i32, i32) {
    let later = |low: i32| low + i32::from(low >= MAX_SCORE) - i32::from(low < -MAX_SCORE);
    (later(low), -later(-high))
}

/// The number of moves until the win or loss that a value stands for.
pub(super) fn plies_to_end(value: i32) -> Option<u32> {
    Some((WIN - value.abs()) as u32).filter(|&plies| plies <= MAX_DEPTH)
}

/// Spreads every bit over the word, one to one.
#[inline]
pub(super) fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word ^ word >> 32
}
