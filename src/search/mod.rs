//! Game search: an opponent for any turn-based game, and an exact solver.

mod connect_four;
mod engine;
mod game;
mod games;
mod rules;
mod solver;

pub use game::{Game, GameOptions, MAX_TABLE_BYTES, Solution};
pub use games::in_a_row::MAX_BOARD_SIDE;
pub use rules::{LOSS, MAX_DEPTH, MAX_MOVES, MAX_PLAYERS, MAX_SCORE, Rules, Turn, WIN};
