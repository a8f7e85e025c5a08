//! The searches that prune nothing and keep no table: plain minimax, and max^n, in which each player takes what is
//! best for themselves. Both take the weighted mean at a turn of chance.

use super::{Answer, Cursor, Mean, NodeCounter, Query, Task, TreeSearch};
use crate::Result;
use crate::search::rules::{MAX_PLAYERS, Rules, Turn, one_move_earlier};

/// By player. Minimax fills in only the searching player's.
type Values = [i32; MAX_PLAYERS as usize];

#[derive(Default)]
struct Frame {
    moves: Vec<u32>,
    line: Vec<u32>,
    index: usize,
    /// `None` for chance.
    mover: Option<usize>,
    best: Values,
    means: [Mean; MAX_PLAYERS as usize],
}

#[derive(Default)]
pub struct Minimax {
    is_max_n: bool,
    player: usize,
    frames: Vec<Frame>,
    height: usize,
    depth: u32,
    has_met_horizon: bool,
    has_met_chance: bool,
}

impl Minimax {
    pub fn new(is_max_n: bool) -> Self {
        Self { is_max_n, ..Self::default() }
    }

    /// Scores a leaf, or else opens a frame.
    fn enter(&mut self, rules: &dyn Rules) -> Option<Values> {
        if self.frames.len() == self.height {
            self.frames.push(Frame::default());
        }
        let (frame, turn) = (&mut self.frames[self.height], rules.turn());
        frame.line.clear();
        if turn == Turn::Over || self.height == self.depth as usize {
            self.has_met_horizon |= turn != Turn::Over;
            let mut values = Values::default();
            let players = if self.is_max_n { 0..rules.players() as usize } else { self.player..self.player + 1 };
            players.for_each(|player| values[player] = rules.score(player as u32));
            return Some(values);
        }
        frame.moves.clear();
        rules.moves(&mut frame.moves);
        frame.index = 0;
        frame.mover = if let Turn::Player(mover) = turn { Some(mover as usize) } else { None };
        if frame.mover.is_none() {
            (frame.means, self.has_met_chance) = (Default::default(), true);
        }
        self.height += 1;
        None
    }

    /// Gives the top frame the values of its move, and returns its own if that was the last.
    fn receive(&mut self, values: Values, rules: &dyn Rules) -> Option<Values> {
        let [frame, child, ..] = &mut self.frames[self.height - 1..] else { unreachable!("a child has answered") };
        let chosen = frame.moves[frame.index];
        if let Some(mover) = frame.mover {
            // Between equals, an opponent takes what is worse for the searching player. In minimax all are equal.
            let merit = |values: &Values| (values[mover], -values[self.player]);
            if frame.index == 0 || merit(&values) > merit(&frame.best) {
                frame.best = values;
                frame.line.clear();
                frame.line.push(chosen);
                frame.line.extend_from_slice(&child.line);
            }
        } else {
            let weight = rules.weight(chosen);
            frame.means.iter_mut().zip(values).for_each(|(mean, value)| mean.add(value, weight));
        }
        frame.index += 1;
        if frame.index < frame.moves.len() {
            return None;
        }
        self.height -= 1;
        Some(if frame.mover.is_some() { frame.best } else { frame.means.map(Mean::value) }.map(one_move_earlier))
    }
}

impl TreeSearch for Minimax {
    fn clear(&mut self, task: &Task) {
        (self.player, self.has_met_chance) = (task.player as usize, false);
    }

    fn reserve(&mut self, depth: usize) -> Result {
        Ok(self.frames.try_reserve((depth + 1).saturating_sub(self.frames.len()))?)
    }

    fn ask(&mut self, query: Query) {
        (self.depth, self.height, self.has_met_horizon) = (query.depth, 0, false);
    }

    fn search(&mut self, cursor: &mut Cursor, counter: &mut NodeCounter) -> Option<Answer> {
        while counter.spend(cursor.rules) {
            let mut pending = self.enter(cursor.rules);
            while let Some(values) = pending {
                if self.height == 0 {
                    return Some(Answer { value: values[self.player], is_proven: !self.has_met_horizon });
                }
                cursor.undo();
                pending = self.receive(values, cursor.rules);
            }
            let frame = &self.frames[self.height - 1];
            cursor.play(frame.moves[frame.index]);
        }
        None
    }

    fn line(&self) -> &[u32] {
        &self.frames[0].line
    }

    fn prunes(&self) -> bool {
        false
    }

    fn wins_are_certain(&self) -> bool {
        // In max^n a win may rest on a choice that another player makes by a guess at the horizon.
        !self.has_met_chance && !self.is_max_n
    }
}
