//! The searches. Each keeps its stack on the heap, so it can stop before any node and carry on from there later.

pub mod alpha_beta;
pub mod deepening;
mod table;

use super::rules::Rules;

/// Counts nodes, and says when to stop.
pub struct Meter<'a> {
    pub nodes: u64,
    pub limit: u64,
    cancelled: &'a dyn Fn() -> bool,
    pub was_stopped: bool,
}

impl<'a> Meter<'a> {
    const POLL_INTERVAL: u64 = 32;

    /// Counts on from `nodes`, for `budget` more. A budget of 0 sets no limit.
    pub fn new(nodes: u64, budget: u64, cancelled: &'a dyn Fn() -> bool) -> Self {
        let limit = if budget == 0 { u64::MAX } else { nodes.saturating_add(budget) };
        Self { nodes, limit, cancelled, was_stopped: false }
    }

    /// Counts one node, unless the search must stop first.
    #[inline]
    pub fn spend(&mut self, rules: &dyn Rules) -> bool {
        if self.nodes >= self.limit {
            return false;
        }
        if self.nodes.is_multiple_of(Self::POLL_INTERVAL) && ((self.cancelled)() || rules.has_failed()) {
            self.was_stopped = true;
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

/// A position to find the value of, for the searching player.
#[derive(Clone, Copy, Default)]
pub struct Question {
    pub depth: u32,
    /// A value outside `low < value < high` need only be a bound.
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
pub trait Walker {
    /// Forgets everything, and takes the side of `player`.
    fn clear(&mut self, player: u32);
    fn ask(&mut self, question: Question);
    /// `None` if the meter stopped it.
    fn walk(&mut self, cursor: &mut Cursor, meter: &mut Meter) -> Option<Answer>;
    /// The expected moves after the last answer's position, up to the first turn of chance.
    fn line(&self) -> &[u32];
    fn has_met_chance(&self) -> bool;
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
