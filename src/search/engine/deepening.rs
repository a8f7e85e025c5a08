//! Iterative deepening: runs a [`TreeSearch`] below each root move, one ply deeper each round.

use super::alpha_beta::UNBOUNDED;
use super::delegate::Delegate;
use super::{Analysis, Answer, Cursor, Method, NodeCounter, Query, Task, TreeSearch};
use crate::Result;
use crate::batch::sort::CompactSort;
use crate::search::rules::{one_move_earlier, plies_to_end};

#[derive(Clone, Copy)]
struct Candidate {
    chosen: u32,
    /// As seen after the move.
    value: i32,
    /// Its place in the last round, which breaks ties.
    place: usize,
    /// Whether the value, or the bound, holds at any depth.
    is_proven: bool,
}

pub struct Deepening<W> {
    tree_search: W,
    delegate: Delegate,
    task: Task,
    candidates: Vec<Candidate>,
    line: Vec<u32>,
    depth: u32,
    index: usize,
    best: i32,
    /// The query that the tree search is working on.
    asked: Option<Query>,
}

impl<W: TreeSearch> Deepening<W> {
    pub fn new(tree_search: W) -> Self {
        let (delegate, task, candidates, line) = Default::default();
        Self { tree_search, delegate, task, candidates, line, depth: 0, index: 0, best: 0, asked: None }
    }
}

impl<W: TreeSearch> Method for Deepening<W> {
    fn reserve(&mut self, moves: usize) -> Result {
        Ok(self.candidates.try_reserve(moves)?)
    }

    fn start(&mut self, task: Task, moves: &[u32]) {
        self.tree_search.clear(&task);
        self.delegate.clear();
        self.candidates.clear();
        self.candidates.extend(moves.iter().map(|&chosen| Candidate { chosen, value: 0, place: 0, is_proven: false }));
        (self.task, self.depth, self.index, self.best, self.asked) = (task, 1, 0, -UNBOUNDED, None);
    }

    fn run(&mut self, cursor: &mut Cursor, counter: &mut NodeCounter, analysis: &mut Analysis) -> Result<bool> {
        loop {
            self.tree_search.reserve(self.depth as usize)?;
            let query = self.asked.unwrap_or_else(|| {
                cursor.play(self.candidates[self.index].chosen);
                self.ask(self.first_window())
            });
            let answer = if self.task.is_delegated {
                self.delegate.search(&self.task, query, self.tree_search.table(), cursor, counter)?
            } else {
                self.tree_search.search(cursor, counter)
            };
            let Some(answer) = answer else { return Ok(false) };
            if answer.value >= query.high {
                self.ask((answer.value - 1, UNBOUNDED));
                continue;
            }
            cursor.undo();
            self.record(answer, analysis);
            if self.index == self.candidates.len() && self.end_round(analysis) {
                return Ok(true);
            }
        }
    }
}

impl<W: TreeSearch> Deepening<W> {
    /// After the first move, the others get a null window, which only tests whether they beat the best.
    fn first_window(&self) -> (i32, i32) {
        let scouts = self.index > 0 && self.depth > 1 && !self.task.values_every_move && self.tree_search.prunes();
        if scouts { (self.best, self.best + 1) } else { (-UNBOUNDED, UNBOUNDED) }
    }

    fn ask(&mut self, (low, high): (i32, i32)) -> Query {
        let query = Query { depth: self.depth - 1, low, high, wants_line: high - low > 1 };
        self.tree_search.ask(query);
        *self.asked.insert(query)
    }

    fn record(&mut self, Answer { value, is_proven }: Answer, analysis: &mut Analysis) {
        let chosen = self.candidates[self.index].chosen;
        self.candidates[self.index] = Candidate { chosen, value, place: self.index, is_proven };
        if value > self.best {
            self.best = value;
            self.line.clear();
            self.line.push(chosen);
            self.line.extend_from_slice(if self.task.is_delegated {
                &self.delegate.line
            } else {
                self.tree_search.line()
            });
            // A move that beats the last round's choice is worth having even if this round never ends.
            if self.depth == 1 || (self.index > 0 && !self.task.values_every_move) {
                let at = analysis.ranking.iter().position(|entry| entry.0 == chosen).unwrap_or(0);
                analysis.ranking[..=at].rotate_right(1);
                analysis.ranking[0].1 = one_move_earlier(value);
                analysis.line.clone_from(&self.line);
            }
        }
        (self.index, self.asked) = (self.index + 1, None);
    }

    /// Returns whether another round would add nothing.
    fn end_round(&mut self, analysis: &mut Analysis) -> bool {
        self.candidates.sort_compact_by_key(|candidate| (-candidate.value, candidate.place));
        analysis.ranking.clear();
        analysis.ranking.extend(self.candidates.iter().map(|entry| (entry.chosen, one_move_earlier(entry.value))));
        analysis.line.clone_from(&self.line);
        analysis.depth = self.depth;

        let wins_are_certain = self.tree_search.wins_are_certain() && !self.delegate.has_met_chance;
        let is_decided = |value| wins_are_certain && plies_to_end(value).is_some();
        analysis.is_exact = if self.task.values_every_move {
            self.candidates.iter().all(|candidate| candidate.is_proven || is_decided(candidate.value))
        } else {
            is_decided(self.best) || self.candidates.iter().all(|candidate| candidate.is_proven)
        };
        // Values swing with who moves last, so rounds that end as the final one does guide it best.
        let skips =
            self.tree_search.prunes() && self.task.must_reach_depth && self.depth % 2 == self.task.max_depth % 2;
        (self.depth, self.index, self.best) = (self.depth + 1 + u32::from(skips), 0, -UNBOUNDED);
        analysis.is_exact || self.depth > self.task.max_depth
    }
}
