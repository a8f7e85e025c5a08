//! A built-in game in progress. It checks every move, so it is always in a legal position.

use super::games::BuiltIn;
use super::games::in_a_row::InARow;
use super::rules::Turn;
use super::solver::Solver;
use crate::error::check_limit;
use crate::{Error, Outcome, Result};
use bytemuck::{Pod, Zeroable};

/// The most memory that a search's table may be given, in bytes.
pub const MAX_TABLE_BYTES: u32 = 1 << 30;

/// How to make a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOptions {
    /// The most memory for the table of [`Game::solve`], which the first solve allocates.
    pub table_bytes: u32,
}

impl Default for GameOptions {
    fn default() -> Self {
        Self { table_bytes: 16 << 20 }
    }
}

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

/// One of the built-in games, and its position.
pub struct Game {
    rules: Box<dyn BuiltIn>,
    legal_moves: Vec<u32>,
    solver: Solver,
}

impl Game {
    /// k in a row. A move is a cell, `y * width + x`, or with gravity a column.
    pub fn in_a_row(width: u32, height: u32, k: u32, gravity: bool, options: &GameOptions) -> Result<Self> {
        check_limit("options.table_bytes", options.table_bytes, MAX_TABLE_BYTES)?;
        let rules = Box::new(InARow::new(width, height, k, gravity)?);
        let mut game = Self { rules, legal_moves: Vec::new(), solver: Solver::new(options.table_bytes) };
        game.list_moves();
        Ok(game)
    }

    /// Makes a move, if it is legal.
    pub fn play(&mut self, chosen: u32) -> Result {
        if !self.legal_moves.contains(&chosen) {
            let is_over = self.legal_moves.is_empty();
            let reason = if is_over { "the game is over".into() } else { self.rules.why_illegal(chosen) };
            return Err(Error::invalid("move", format_args!("is {chosen}, but {reason}")));
        }
        self.rules.play(chosen);
        self.list_moves();
        Ok(())
    }

    /// Goes back to the first position, and forgets what earlier solves learned.
    pub fn reset(&mut self) {
        self.rules.reset();
        self.solver.forget();
        self.list_moves();
    }

    /// Works out the result of perfect play. A `max_nodes` of 0 sets no limit; otherwise another call carries on.
    pub fn solve(&mut self, max_nodes: u64) -> Result<Solution> {
        self.solve_until(max_nodes, &|| false)
    }

    /// Like [`Game::solve`], but also stops soon after `cancelled` returns true.
    pub fn solve_until(&mut self, max_nodes: u64, cancelled: &dyn Fn() -> bool) -> Result<Solution> {
        self.solver.solve(&mut *self.rules, max_nodes, cancelled)
    }

    fn list_moves(&mut self) {
        self.legal_moves.clear();
        if self.rules.turn() != Turn::Over {
            self.rules.moves(&mut self.legal_moves);
            self.legal_moves.sort_unstable();
        }
    }
}
