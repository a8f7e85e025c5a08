//! Exact solving: by the Connect Four solver where it applies, and otherwise by deepening until the value is proven.

use super::Solution;
use super::connect_four;
use super::engine::alpha_beta::AlphaBeta;
use super::engine::deepening::Deepening;
use super::engine::{Analysis, Cursor, Method, NodeCounter, Task};
use super::games::BuiltIn;
use super::rules::{MAX_DEPTH, Turn, plies_to_end};
use crate::{NO_ID, Outcome, Result};

/// A game uses one of the two, which is made by its first solve.
pub struct Solver {
    table_bytes: u32,
    connect_four: Option<connect_four::Solver>,
    general: Option<General>,
}

struct General {
    deepening: Deepening<AlphaBeta>,
    analysis: Analysis,
    moves: Vec<u32>,
    path: Vec<u32>,
    /// The hash of the position under way.
    position: Option<u64>,
    has_ended: bool,
}

impl Solver {
    pub fn new(table_bytes: u32) -> Self {
        Self { table_bytes, connect_four: None, general: None }
    }

    pub fn forget(&mut self) {
        self.connect_four.iter_mut().for_each(connect_four::Solver::forget);
        self.general.iter_mut().for_each(|general| general.position = None);
    }

    pub fn solve(&mut self, game: &mut dyn BuiltIn, max_nodes: u64, cancelled: &dyn Fn() -> bool) -> Result<Solution> {
        let Turn::Player(player) = game.turn() else {
            let value = game.score(game.next_player()).signum();
            return Ok(Solution { outcome: Outcome::FOUND, value, plies: 0, best_move: NO_ID, nodes: 0 });
        };
        if let Some(position) = game.as_connect_four() {
            let solver = match &mut self.connect_four {
                Some(solver) => solver,
                empty => empty.insert(connect_four::Solver::new(self.table_bytes)?),
            };
            return Ok(solver.solve(position, max_nodes, cancelled));
        }
        let general = match &mut self.general {
            Some(general) => general,
            empty => empty.insert(General::new(self.table_bytes)?),
        };
        general.solve(game, player, NodeCounter::new(0, max_nodes, cancelled))
    }
}

impl General {
    fn new(table_bytes: u32) -> Result<Self> {
        let (deepening, analysis) = (Deepening::new(AlphaBeta::new(table_bytes)?), Analysis::default());
        Ok(Self { deepening, analysis, moves: Vec::new(), path: Vec::new(), position: None, has_ended: false })
    }

    fn solve(&mut self, game: &mut dyn BuiltIn, player: u32, mut counter: NodeCounter) -> Result<Solution> {
        if self.position != game.hash() {
            self.moves.clear();
            self.path.clear();
            if !game.ordered_moves(MAX_DEPTH, &mut self.moves) {
                game.moves(&mut self.moves);
            }
            self.analysis.start(&self.moves);
            self.deepening.start(Task { player, max_depth: MAX_DEPTH, ..Task::default() }, &self.moves);
            (self.position, self.has_ended) = (game.hash(), false);
        }
        if !self.has_ended {
            let analysis = &mut self.analysis;
            self.has_ended = Cursor::visit(game, &mut self.path, |at| self.deepening.run(at, &mut counter, analysis))?;
        }
        let ((best_move, value), nodes) = (self.analysis.ranking[0], counter.nodes);
        Ok(if self.analysis.is_exact {
            let plies = plies_to_end(value).unwrap_or(0);
            Solution { outcome: Outcome::FOUND, value: value.signum(), plies, best_move, nodes }
        } else {
            Solution { outcome: Outcome::NONE, value: 0, plies: 0, best_move, nodes }
        })
    }
}
