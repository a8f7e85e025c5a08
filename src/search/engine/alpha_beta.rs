//! Negamax with alpha-beta pruning, as principal variation search (PVS), with a transposition table and the history
//! heuristic. All other players count as one opponent (paranoid search), and a turn of chance takes the weighted mean
//! (expectimax). The value always equals that of plain minimax at the same depth.
//!
//! Where only the depth limits the search of a game with no hash, the moves that lead to a position are its key. Only
//! the last round reads those entries. The others rank the first moves, and so decide between equals, as with no table.
//!
//! `csharp/Igra/Games/AlphaBetaSearch.cs` must visit the same nodes, and the C# tests hold it to that.

use super::table::{Entry, Table};
use super::{Answer, Cursor, Mean, NodeCounter, Query, Task, TreeSearch};
use crate::search::rules::{Rules, Turn, WIN, mix, one_move_earlier, window_one_move_later};
use crate::{NO_ID, Result};
use std::hint::select_unpredictable;

pub const UNBOUNDED: i32 = 2 * WIN;
const HISTORY_SLOTS: usize = 1024;
/// Later moves seldom cut off, so finding the best of them is not worth a scan.
const MOVES_PICKED_BY_HISTORY: usize = 8;

/// A position being searched. Its values are for the side that moves there, as seen after the move.
#[derive(Default)]
struct Frame {
    moves: Vec<u32>,
    line: Vec<u32>,
    index: usize,
    /// Moves from this index on are in no known order.
    unordered_from: usize,
    /// 1 where the searching player or chance moves, and -1 where an opponent does.
    sign: i32,
    is_chance: bool,
    wants_line: bool,
    is_scouting: bool,
    is_proven: bool,
    depth: u32,
    key: Option<u64>,
    first_alpha: i32,
    alpha: i32,
    beta: i32,
    best: i32,
    best_move: u32,
    mean: Mean,
}

impl Frame {
    #[inline]
    fn query(&self) -> Query {
        let (alpha, beta) = (self.alpha, if self.is_scouting { self.alpha + 1 } else { self.beta });
        let (low, high) = if self.sign > 0 { (alpha, beta) } else { (-beta, -alpha) };
        Query { depth: self.depth - 1, low, high, wants_line: self.wants_line && !self.is_scouting }
    }

    /// Brings the most promising of the remaining moves forward, and returns it.
    #[inline]
    fn pick(&mut self, history: &[u32; HISTORY_SLOTS]) -> u32 {
        let index = self.index;
        if (self.unordered_from..MOVES_PICKED_BY_HISTORY).contains(&index) {
            let (mut best, mut best_merit) = (index, 0);
            for (at, &chosen) in self.moves.iter().enumerate().skip(index) {
                let merit = history[self.history_slot(chosen)];
                (best, best_merit) = select_unpredictable(merit > best_merit, (at, merit), (best, best_merit));
            }
            (index..best).rev().for_each(|at| self.moves.swap(at, at + 1));
        }
        self.moves[index]
    }

    #[inline]
    fn history_slot(&self, chosen: u32) -> usize {
        (chosen.wrapping_mul(0x9E37_79B1) >> 23) as usize * 2 + usize::from(self.sign > 0)
    }
}

pub struct AlphaBeta {
    table: Table,
    /// The history heuristic: how often each move has cut a search off, weighted by depth.
    history: Box<[u32; HISTORY_SLOTS]>,
    frames: Vec<Frame>,
    height: usize,
    /// Whether the top frame is in [`AlphaBeta::scan_leaves`], where no move of its own is on the board.
    is_at_leaves: bool,
    query: Query,
    player: u32,
    last_depth: u32,
    is_last_round: bool,
    has_met_chance: bool,
}

impl AlphaBeta {
    pub fn new(table_bytes: u32) -> Result<Self> {
        Ok(Self {
            table: Table::new(table_bytes)?,
            history: Box::new([0; HISTORY_SLOTS]),
            frames: Vec::new(),
            height: 0,
            is_at_leaves: false,
            query: Query::default(),
            player: 0,
            last_depth: 0,
            is_last_round: false,
            has_met_chance: false,
        })
    }

    /// Answers the query at once, or else opens a frame for it.
    #[inline]
    fn enter(&mut self, cursor: &Cursor) -> Option<Answer> {
        let (Query { depth, low, high, wants_line }, rules) = (self.query, &*cursor.rules);
        if self.frames.len() == self.height {
            self.frames.push(Frame::default());
        }
        let (above, [frame, ..]) = self.frames.split_at_mut(self.height) else { unreachable!("it was just added") };
        frame.line.clear();
        let turn = rules.turn();
        if turn == Turn::Over || depth == 0 {
            return Some(Answer { value: rules.score(self.player), is_proven: turn == Turn::Over });
        }
        let is_chance = turn == Turn::Chance;
        let sign = if is_chance || turn == Turn::Player(self.player) { 1 } else { -1 };
        let (alpha, beta) = if sign > 0 { (low, high) } else { (-high, -low) };
        // No later round needs the last one's entries, and near the horizon they cost more than they save.
        let least_depth = if self.is_last_round { 2 } else { 1 };
        let hash = if depth >= least_depth { rules.hash() } else { None };
        let path = || above.last().and_then(|parent| parent.key).unwrap_or(1).wrapping_add(cursor.last_move().into());
        let key = hash.or_else(|| (self.last_depth > 0 && depth >= 2 * least_depth).then(path)).map(mix);
        let known = key.filter(|_| hash.is_some() || self.is_last_round).and_then(|key| self.table.get(key));
        if let Some(entry) = known
            && (is_chance || !wants_line)
            && (entry.depth == depth || (entry.is_proven && entry.depth < depth))
            && (entry.is_lower_bound || entry.value <= alpha)
            && (entry.is_upper_bound || entry.value >= beta)
        {
            return Some(Answer { value: sign * entry.value, is_proven: entry.is_proven });
        }

        frame.moves.clear();
        let is_ordered = !is_chance && rules.ordered_moves(depth, &mut frame.moves);
        if !is_ordered {
            rules.moves(&mut frame.moves);
        }
        frame.unordered_from = if is_ordered || is_chance { usize::MAX } else { 0 };
        if let Some(at) = known.and_then(|entry| frame.moves.iter().position(|&other| other == entry.best_move)) {
            (0..at).rev().for_each(|index| frame.moves.swap(index, index + 1));
            frame.unordered_from = frame.unordered_from.max(1);
        }
        (frame.alpha, frame.beta) =
            if is_chance { (-UNBOUNDED, UNBOUNDED) } else { window_one_move_later(alpha, beta) };
        (frame.sign, frame.depth, frame.key, frame.first_alpha) = (sign, depth, key, frame.alpha);
        (frame.is_chance, frame.wants_line, frame.is_proven) = (is_chance, wants_line && !is_chance, true);
        (frame.index, frame.best, frame.best_move) = (0, -UNBOUNDED, known.map_or(NO_ID, |entry| entry.best_move));
        if is_chance {
            (frame.mean, self.has_met_chance) = (Mean::default(), true);
        }
        (self.height, self.is_at_leaves) = (self.height + 1, depth == 1 && !is_chance);
        None
    }

    /// Plays the top frame's next move.
    #[inline]
    fn descend(&mut self, cursor: &mut Cursor) {
        let frame = &mut self.frames[self.height - 1];
        let (index, chosen) = (frame.index, frame.pick(&self.history));
        frame.is_scouting = index > 0 && !frame.is_chance && frame.beta - frame.alpha > 1;
        self.query = frame.query();
        cursor.play(chosen);
    }

    /// Gives the top frame the answer for its move. Returns the frame's own answer, or else asks the next query.
    #[inline]
    fn receive(&mut self, answer: Answer, cursor: &mut Cursor) -> Option<Answer> {
        let [frame, child, ..] = &mut self.frames[self.height - 1..] else { unreachable!("a child has answered") };
        let (chosen, value) = (frame.moves[frame.index], frame.sign * answer.value);
        if frame.is_scouting && frame.alpha < value && value < frame.beta {
            frame.is_scouting = false;
            self.query = frame.query();
            return None;
        }
        cursor.undo();
        frame.is_proven &= answer.is_proven;
        frame.index += 1;
        if frame.is_chance {
            frame.mean.add(value, cursor.rules.weight(chosen));
            frame.best = frame.mean.value();
        } else if value > frame.best {
            frame.best = value;
            if value > frame.alpha {
                (frame.alpha, frame.best_move) = (value, chosen);
                if frame.wants_line {
                    frame.line.clear();
                    frame.line.push(chosen);
                    frame.line.extend_from_slice(&child.line);
                }
            }
        }
        if frame.best >= frame.beta {
            frame.is_proven = answer.is_proven;
        } else if frame.index < frame.moves.len() {
            self.descend(cursor);
            return None;
        }
        Some(self.close())
    }

    /// Tries the moves of a frame one move from the horizon, with no frames for them. `None` if the counter stops it.
    #[inline]
    fn scan_leaves(&mut self, rules: &mut dyn Rules, counter: &mut NodeCounter) -> Option<Answer> {
        let frame = &mut self.frames[self.height - 1];
        while frame.index < frame.moves.len() {
            if !counter.spend(rules) {
                return None;
            }
            let chosen = if frame.index == 0 { frame.pick(&self.history) } else { frame.moves[frame.index] };
            let (score, is_over) = rules.peek(chosen, self.player);
            let value = frame.sign * score;
            frame.best_move = select_unpredictable(value > frame.best, chosen, frame.best_move);
            (frame.best, frame.index) = (frame.best.max(value), frame.index + 1);
            frame.is_proven &= is_over;
            if value >= frame.beta {
                frame.is_proven = is_over;
                break;
            }
        }
        if frame.wants_line {
            frame.line.push(frame.best_move);
        }
        self.is_at_leaves = false;
        Some(self.close())
    }

    /// Remembers what the top frame has found, and drops it.
    #[inline]
    fn close(&mut self) -> Answer {
        let frame = &self.frames[self.height - 1];
        if frame.best >= frame.beta {
            let merit = &mut self.history[frame.history_slot(frame.best_move)];
            *merit = merit.saturating_add(frame.depth * frame.depth);
        }
        let Frame { best, best_move, depth, is_proven, .. } = *frame;
        let value = one_move_earlier(best);
        if let Some(key) = frame.key {
            let (is_lower_bound, is_upper_bound) = (best > frame.first_alpha, best < frame.beta);
            self.table.put(key, Entry { best_move, value, depth, is_lower_bound, is_upper_bound, is_proven });
        }
        self.height -= 1;
        Answer { value: frame.sign * value, is_proven }
    }
}

impl TreeSearch for AlphaBeta {
    fn clear(&mut self, task: &Task) {
        self.table.clear(task.is_delegated);
        self.history.fill(0);
        (self.player, self.last_depth, self.has_met_chance) = (task.player, task.last_depth(), false);
    }

    fn table(&mut self) -> &mut [u64] {
        self.table.words()
    }

    fn reserve(&mut self, depth: usize) -> Result {
        Ok(self.frames.try_reserve((depth + 1).saturating_sub(self.frames.len()))?)
    }

    fn ask(&mut self, query: Query) {
        (self.query, self.height, self.is_at_leaves) = (query, 0, false);
        self.is_last_round = query.depth == self.last_depth;
    }

    fn search(&mut self, cursor: &mut Cursor, counter: &mut NodeCounter) -> Option<Answer> {
        while self.is_at_leaves || counter.spend(cursor.rules) {
            let mut pending = if self.is_at_leaves { None } else { self.enter(cursor) };
            if self.is_at_leaves {
                pending = Some(self.scan_leaves(cursor.rules, counter)?);
            } else if pending.is_none() {
                self.descend(cursor);
            }
            while let Some(answer) = pending {
                if self.height == 0 {
                    return Some(answer);
                }
                pending = self.receive(answer, cursor);
            }
        }
        None
    }

    fn line(&self) -> &[u32] {
        &self.frames[0].line
    }

    fn prunes(&self) -> bool {
        true
    }

    fn wins_are_certain(&self) -> bool {
        !self.has_met_chance
    }
}
