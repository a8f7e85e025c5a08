//! Lets an opponent play perfectly once the solver can reach the end: solves the position, then the line after it.

use super::{Position, Solver};
use crate::Result;
use crate::search::engine::{Findings, Meter};
use crate::search::rules::WIN;

pub struct Finisher {
    solver: Solver,
    /// The next position of the line.
    position: Option<Position>,
    is_first: bool,
    ends_at: u64,
}

impl Finisher {
    pub fn new(table_bytes: u32) -> Result<Self> {
        Ok(Self { solver: Solver::new(table_bytes)?, position: None, is_first: true, ends_at: 0 })
    }

    /// It gives up when the meter reaches `ends_at`. Without a position it has nothing to do.
    pub fn start(&mut self, position: Option<Position>, ends_at: u64) {
        self.solver.forget();
        (self.position, self.is_first, self.ends_at) = (position, true, ends_at);
    }

    /// Replaces findings that are not exact, if it can. Returns whether it has ended.
    pub fn run(&mut self, meter: &mut Meter, findings: &mut Findings) -> bool {
        while let Some(position) = self.position
            && meter.nodes < self.ends_at
            && !(self.is_first && findings.is_exact)
        {
            if meter.nodes >= meter.limit || meter.poll() {
                return false;
            }
            let budget = (meter.limit.min(self.ends_at) - meter.nodes).min(super::NODES_BETWEEN_POLLS);
            let solution = self.solver.solve(position, budget, &|| false);
            meter.nodes += solution.nodes;
            if !solution.outcome.is_found() {
                continue;
            }
            if std::mem::take(&mut self.is_first) {
                findings.start(&[solution.best_move]);
                findings.ranking[0].1 = solution.value * (WIN - solution.plies as i32);
                findings.line.clear();
                (findings.depth, findings.is_exact) = (position.empty_cells(), true);
            }
            findings.line.push(solution.best_move);
            let goes_on = solution.plies != 1 && position.empty_cells() > 1;
            self.position = goes_on.then(|| position.after(solution.best_move));
        }
        true
    }
}
