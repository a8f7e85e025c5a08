//! The searches. Each keeps its stack on the heap, so it can stop before any node and carry on from there later.

pub mod alpha_beta;
pub mod deepening;
mod delegate;
pub mod minimax;
pub mod monte_carlo;
mod table;

use super::algorithm::Algorithm;
use super::rules::Rules;
use crate::Result;

/// Counts nodes, and says when to stop.
pub struct NodeCounter<'a> {
    pub nodes: u64,
    pub limit: u64,
    cancelled: &'a dyn Fn() -> bool,
    pub was_stopped: bool,
}

impl<'a> NodeCounter<'a> {
    const POLL_INTERVAL: u64 = 32;

    /// Counts on from `nodes`, for `budget` more. A budget of 0 sets no limit.
    pub fn new(nodes: u64, budget: u64, cancelled: &'a dyn Fn() -> bool) -> Self {
        let limit = if budget == 0 { u64::MAX } else { nodes.saturating_add(budget) };
        Self { nodes, limit, cancelled, was_stopped: false }
    }

    /// Whether the search has been cancelled.
    pub fn poll(&mut self) -> bool {
        self.was_stopped |= (self.cancelled)();
        self.was_stopped
    }

    /// Whether the search has been cancelled, or the rules have failed.
    pub fn must_stop(&mut self, rules: &dyn Rules) -> bool {
        self.was_stopped |= rules.has_failed();
        self.poll()
    }

    /// Counts one node, unless the search must stop first.
    #[inline]
    pub fn spend(&mut self, rules: &dyn Rules) -> bool {
        if self.nodes >= self.limit || (self.nodes.is_multiple_of(Self::POLL_INTERVAL) && self.must_stop(rules)) {
            return false;
        }
        self.nodes += 1;
        true
    }
}

/// The game, and the moves that a search has made in it. They are taken back between slices.
pub struct Cursor<'a> {
    pub rules: &'a mut dyn Rules,
    path: &'a mut Vec<u32>,
}

impl<'a> Cursor<'a> {
    /// Runs `work` at the end of the path, and leaves the game where it was.
    pub fn visit<R>(rules: &'a mut dyn Rules, path: &'a mut Vec<u32>, work: impl FnOnce(&mut Self) -> R) -> R {
        path.iter().for_each(|&chosen| rules.play(chosen));
        let mut cursor = Self { rules, path };
        let result = work(&mut cursor);
        cursor.path.iter().rev().for_each(|&chosen| cursor.rules.undo(chosen));
        result
    }

    pub fn depth(&self) -> u32 {
        self.path.len() as u32
    }

    #[inline]
    pub fn last_move(&self) -> u32 {
        self.path.last().copied().unwrap_or(0)
    }

    #[inline]
    pub fn play(&mut self, chosen: u32) {
        self.rules.play(chosen);
        self.path.push(chosen);
    }

    #[inline]
    pub fn undo(&mut self) {
        if let Some(chosen) = self.path.pop() {
            self.rules.undo(chosen);
        }
    }
}

/// What a search knows so far. It has a legal move from the start.
#[derive(Default)]
pub struct Analysis {
    /// Every legal move and its value, best first. Only the first value holds unless all were asked for.
    pub ranking: Vec<(u32, i32)>,
    /// The principal variation: the expected moves, starting with the best.
    pub line: Vec<u32>,
    pub depth: u32,
    pub is_exact: bool,
}

impl Analysis {
    pub fn start(&mut self, moves: &[u32]) {
        self.ranking.clear();
        self.ranking.extend(moves.iter().map(|&chosen| (chosen, 0)));
        self.line.clear();
        self.line.extend(moves.first());
        (self.depth, self.is_exact) = (0, false);
    }
}

/// What one search is to do.
#[derive(Clone, Copy, Default)]
pub struct Task {
    pub algorithm: Algorithm,
    /// Whether the game searches its own subtrees.
    pub is_delegated: bool,
    pub player: u32,
    pub seed: u64,
    pub max_depth: u32,
    /// Whether only the depth limits the search, so that no earlier round is likely to be the last.
    pub must_reach_depth: bool,
    pub values_every_move: bool,
}

impl Task {
    /// The depth of the last round's queries, or 0 if the nodes may run out before that.
    pub fn last_depth(&self) -> u32 {
        if self.must_reach_depth { self.max_depth - 1 } else { 0 }
    }
}

/// A way to choose among the first moves.
pub trait Method {
    /// Makes room to start with this many moves.
    fn reserve(&mut self, moves: usize) -> Result;
    /// Of moves that are equally good, the earlier is chosen.
    fn start(&mut self, task: Task, moves: &[u32]);
    /// Returns whether the search has ended.
    fn run(&mut self, cursor: &mut Cursor, counter: &mut NodeCounter, analysis: &mut Analysis) -> Result<bool>;
}

/// A position to find the value of, for the searching player.
#[derive(Clone, Copy, Default)]
pub struct Query {
    pub depth: u32,
    /// The alpha-beta window. A value outside `low < value < high` need only be a bound.
    pub low: i32,
    pub high: i32,
    pub wants_line: bool,
}

#[derive(Clone, Copy)]
pub struct Answer {
    pub value: i32,
    /// Whether it rests on ended games alone, and so holds at any greater depth.
    pub is_proven: bool,
}

/// A search to a fixed depth.
pub trait TreeSearch {
    /// Forgets everything, and takes the side of the task's player.
    fn clear(&mut self, task: &Task);
    /// The memory of its table, for a delegated task.
    fn table(&mut self) -> &mut [u64] {
        &mut []
    }
    /// Makes room for a query of this depth.
    fn reserve(&mut self, depth: usize) -> Result;
    fn ask(&mut self, query: Query);
    /// `None` if the counter stopped it.
    fn search(&mut self, cursor: &mut Cursor, counter: &mut NodeCounter) -> Option<Answer>;
    /// The expected moves after the last answer's position, up to the first turn of chance.
    fn line(&self) -> &[u32];
    /// Whether it makes use of a query's bounds.
    fn prunes(&self) -> bool;
    /// Whether a value that stands for a win or a loss holds at any greater depth.
    fn wins_are_certain(&self) -> bool;
}

/// The weighted mean of the values after a turn of chance.
#[derive(Clone, Copy, Default)]
pub struct Mean {
    sum: i128,
    weight: u64,
}

impl Mean {
    pub fn add(&mut self, value: i32, weight: u32) {
        self.sum += i128::from(value) * i128::from(weight);
        self.weight += u64::from(weight);
    }

    /// Rounds towards zero, so that opposite scores stay opposite.
    pub fn value(self) -> i32 {
        (self.sum / i128::from(self.weight.max(1))) as i32
    }
}
