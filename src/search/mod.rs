//! Game search: an [`Opponent`] for the built-in [`Game`]s or for your own [`Rules`], and an exact solver.

mod algorithm;
mod checker;
mod connect_four;
mod engine;
mod game;
mod games;
mod guarded;
mod opponent;
mod options;
mod rules;
mod save;
mod solution;
mod solver;
mod subtree;

pub use algorithm::Algorithm;
pub use checker::check_rules;
pub use game::{Game, GameKind, GameOptions, MAX_TABLE_BYTES};
pub use games::in_a_row::MAX_BOARD_SIDE;
pub use games::reversi::REVERSI_PASS;
pub use games::tree::{MAX_TREE_NODES, TreeNode};
pub use opponent::{Decision, Opponent};
pub use options::{MAX_DEALS, OpponentOptions};
pub(crate) use rules::check_players;
pub use rules::{LOSS, MAX_DEPTH, MAX_MOVES, MAX_PLAYERS, MAX_SCORE, Rules, Turn, WIN};
pub use solution::Solution;
pub use subtree::Subtree;
