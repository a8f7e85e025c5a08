//! The endgame: lets an opponent play perfectly once the solver can reach the end. It solves the position, and then
//! each one along the principal variation.

use super::{Position, Solver};
use crate::Result;
use crate::search::engine::{Analysis, NodeCounter};
use crate::search::rules::WIN;

pub struct Endgame {
    solver: Solver,
    /// The next position of the line.
    position: Option<Position>,
    is_first: bool,
    ends_at: u64,
}

impl Endgame {
    pub fn new(table_bytes: u32) -> Result<Self> {
        Ok(Self { solver: Solver::new(table_bytes)?, position: None, is_first: true, ends_at: 0 })
    }

    /// It gives up when the counter reaches `ends_at`. Without a position it has nothing to do.
    pub fn start(&mut self, position: Option<Position>, ends_at: u64) {
        self.solver.forget();
        (self.position, self.is_first, self.ends_at) = (position, true, ends_at);
    }

    /// Replaces an analysis that is not exact, if it can. Returns whether it has ended.
    pub fn run(&mut self, counter: &mut NodeCounter, analysis: &mut Analysis) -> bool {
        while let Some(position) = self.position
            && counter.nodes < self.ends_at
            && !(self.is_first && analysis.is_exact)
        {
            if counter.nodes >= counter.limit || counter.poll() {
                return false;
            }
            let budget = (counter.limit.min(self.ends_at) - counter.nodes).min(super::NODES_BETWEEN_POLLS);
            let solution = self.solver.solve(position, budget, &|| false);
            counter.nodes += solution.nodes;
            if !solution.outcome.is_found() {
                continue;
            }
            if std::mem::take(&mut self.is_first) {
                analysis.start(&[solution.best_move]);
                analysis.ranking[0].1 = solution.value * (WIN - solution.plies as i32);
                analysis.line.clear();
                (analysis.depth, analysis.is_exact) = (position.empty_cells(), true);
            }
            analysis.line.push(solution.best_move);
            let goes_on = solution.plies != 1 && position.empty_cells() > 1;
            self.position = goes_on.then(|| position.after(solution.best_move));
        }
        true
    }
}
