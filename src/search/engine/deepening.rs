//! Iterative deepening: asks a [`Walker`] about each first move, one move deeper each round.

use super::alpha_beta::UNBOUNDED;
use super::{Answer, Cursor, Meter, Question, Walker};
use crate::search::rules::{one_move_earlier, plies_to_end};

/// What a search knows so far. It has a legal move from the start.
#[derive(Default)]
pub struct Findings {
    /// Every legal move and its value, best first. Only the first value holds unless all were asked for.
    pub ranking: Vec<(u32, i32)>,
    /// The expected moves, starting with the best.
    pub line: Vec<u32>,
    pub depth: u32,
    pub is_exact: bool,
}

impl Findings {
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
    pub player: u32,
    pub max_depth: u32,
    pub values_every_move: bool,
}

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
    walker: W,
    task: Task,
    candidates: Vec<Candidate>,
    line: Vec<u32>,
    depth: u32,
    index: usize,
    best: i32,
    /// The question that the walker is working on.
    asked: Option<Question>,
}

impl<W: Walker> Deepening<W> {
    pub fn new(walker: W) -> Self {
        let (candidates, line) = (Vec::new(), Vec::new());
        Self { walker, task: Task::default(), candidates, line, depth: 0, index: 0, best: 0, asked: None }
    }

    pub fn start(&mut self, task: Task, moves: &[u32]) {
        self.walker.clear(task.player);
        self.candidates.clear();
        self.candidates.extend(moves.iter().map(|&chosen| Candidate { chosen, value: 0, place: 0, is_proven: false }));
        (self.task, self.depth, self.index, self.best, self.asked) = (task, 1, 0, -UNBOUNDED, None);
    }

    /// Returns whether the search has ended.
    pub fn run(&mut self, cursor: &mut Cursor, meter: &mut Meter, findings: &mut Findings) -> bool {
        loop {
            let question = self.asked.unwrap_or_else(|| {
                cursor.play(self.candidates[self.index].chosen);
                self.ask(self.index > 0 && !self.task.values_every_move && self.depth > 1)
            });
            let Some(answer) = self.walker.walk(cursor, meter) else { return false };
            if !question.wants_line && answer.value > self.best {
                self.ask(false);
                continue;
            }
            cursor.undo();
            self.record(answer, findings);
            if self.index == self.candidates.len() && self.end_round(findings) {
                return true;
            }
        }
    }

    /// A scout only asks whether the move beats the best so far.
    fn ask(&mut self, scouts: bool) -> Question {
        let low = if self.task.values_every_move { -UNBOUNDED } else { self.best };
        let high = if scouts { low + 1 } else { UNBOUNDED };
        let question = Question { depth: self.depth - 1, low, high, wants_line: !scouts };
        self.walker.ask(question);
        *self.asked.insert(question)
    }

    fn record(&mut self, Answer { value, is_proven }: Answer, findings: &mut Findings) {
        let chosen = self.candidates[self.index].chosen;
        self.candidates[self.index] = Candidate { chosen, value, place: self.index, is_proven };
        if value > self.best {
            self.best = value;
            self.line.clear();
            self.line.push(chosen);
            self.line.extend_from_slice(self.walker.line());
            // A move that beats the last round's choice is worth having even if this round never ends.
            if self.depth == 1 || (self.index > 0 && !self.task.values_every_move) {
                let at = findings.ranking.iter().position(|entry| entry.0 == chosen).unwrap_or(0);
                findings.ranking[..=at].rotate_right(1);
                findings.ranking[0].1 = one_move_earlier(value);
                findings.line.clone_from(&self.line);
            }
        }
        (self.index, self.asked) = (self.index + 1, None);
    }

    /// Returns whether another round would add nothing.
    fn end_round(&mut self, findings: &mut Findings) -> bool {
        self.candidates.sort_unstable_by_key(|candidate| (-candidate.value, candidate.place));
        findings.ranking.clear();
        findings.ranking.extend(self.candidates.iter().map(|entry| (entry.chosen, one_move_earlier(entry.value))));
        findings.line.clone_from(&self.line);
        findings.depth = self.depth;

        let is_decided = |value| !self.walker.has_met_chance() && plies_to_end(value).is_some();
        findings.is_exact = if self.task.values_every_move {
            self.candidates.iter().all(|candidate| candidate.is_proven || is_decided(candidate.value))
        } else {
            is_decided(self.best) || self.candidates.iter().all(|candidate| candidate.is_proven)
        };
        (self.depth, self.index, self.best) = (self.depth + 1, 0, -UNBOUNDED);
        findings.is_exact || self.depth > self.task.max_depth
    }
}
