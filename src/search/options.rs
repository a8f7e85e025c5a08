//! How an opponent searches, and what its difficulty does to that.

use super::algorithm::Algorithm;
use super::game::MAX_TABLE_BYTES;
use super::rules::MAX_DEPTH;
use crate::error::{check_count, check_limit};
use crate::geometry::check_range;
use crate::random::Random;
use crate::{Error, Result};

/// The most deals in one search.
pub const MAX_DEALS: u32 = 65_536;

/// How an opponent searches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpponentOptions {
    /// The kind of search.
    pub algorithm: Algorithm,
    /// From 0, a beginner, to 1, full strength.
    pub difficulty: f32,
    /// Varies mistakes, playouts, deals and the choice among equal moves. With 0, equal moves go by what
    /// shallower searches found, and then by the game's order.
    pub seed: u64,
    /// The positions to visit for one decision, over all its slices. 0 sets no limit.
    pub max_nodes: u64,
    /// How many moves to look ahead. 0 is [`MAX_DEPTH`].
    pub max_depth: u32,
    /// The memory for the transposition table, or for the Monte Carlo tree.
    pub table_bytes: u32,
    /// In a game with secrets, how many guesses at them share the nodes.
    pub deals: u32,
    /// Whether to find a value for every legal move, for hints. The search is then less deep.
    pub values_every_move: bool,
}

impl Default for OpponentOptions {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::AlphaBeta,
            difficulty: 1.0,
            seed: 0,
            max_nodes: 500_000,
            max_depth: 0,
            table_bytes: 4 << 20,
            deals: 32,
            values_every_move: false,
        }
    }
}

impl OpponentOptions {
    pub(super) fn check(&self) -> Result {
        check_limit("options.max_depth", self.max_depth, MAX_DEPTH)?;
        check_limit("options.table_bytes", self.table_bytes, MAX_TABLE_BYTES)?;
        check_count("options.deals", self.deals, 1, MAX_DEALS)?;
        check_range("options.difficulty", self.difficulty, 0.0..=1.0)?;
        if self.algorithm == Algorithm::MonteCarlo && self.max_nodes == 0 {
            return Err(Error::invalid("options.max_nodes", "is 0, but Monte Carlo search needs a limit"));
        }
        Ok(())
    }

    pub(super) fn wants_perfect_play(&self) -> bool {
        self.algorithm == Algorithm::AlphaBeta
            && self.difficulty == 1.0
            && self.max_depth == 0
            && !self.values_every_move
    }

    /// A weaker player looks less far ahead: 1, 2, 4 and 6 moves at 0, ¼, ½ and ¾.
    pub(super) fn depth_at_difficulty(&self) -> u32 {
        let asked = if self.max_depth == 0 { MAX_DEPTH } else { self.max_depth };
        let is_capped = self.difficulty < 1.0 && self.algorithm != Algorithm::MonteCarlo;
        if is_capped { asked.min(1 + (7.0 * self.difficulty) as u32) } else { asked }
    }

    /// A weaker player thinks less, but enough to see each move once.
    pub(super) fn nodes_at_difficulty(&self) -> u64 {
        const LEAST: u64 = 4096;
        let difficulty = f64::from(self.difficulty);
        let scaled = (self.max_nodes as f64 * (difficulty * difficulty * difficulty)) as u64;
        if self.max_nodes == 0 { u64::MAX } else { scaled.max(LEAST).min(self.max_nodes) }
    }

    /// How many better moves a weaker player overlooks this time. Ranks suit any scale of scores.
    pub(super) fn draw_mistakes(&self, random: &mut Random) -> usize {
        (0..8).take_while(|_| random.unit() < 0.5 * (1.0 - self.difficulty)).count()
    }
}
