//! The cascade: one change and all that follows from it. Each wave finds matches, marks (strikes) the cells that they
//! and any bonuses hit, clears those, places new bonuses, and refills.

use super::engine::Engine;
use super::state::{LANES, Piece};
use super::{Bonus, EventKind, GoalKind};
use crate::geometry::set_bits;
use crate::{NO_ID, Result};
use std::hint::select_unpredictable;
use std::ops::Range;

impl Engine {
    /// Makes a legal swap, as far as the end of its first clearing.
    pub fn swap(&mut self, a: usize, b: usize) {
        let (moved, displaced) = (self.state.piece(a), self.state.piece(b));
        let (from, to) = (self.state.cell(a), self.state.cell(b));
        self.state.put(a, displaced);
        self.state.put(b, moved);
        self.state.moves = self.state.moves.saturating_add(1);
        self.emit(EventKind::Swapped, moved, from, to, 0);
        self.emit(EventKind::Swapped, displaced, to, from, 0);
        self.step += 1;
        self.find_matches(a.min(b) - 2 * self.state.stride()..a.max(b) + 1, [b, a]);
        if self.state.is_combo(a, b, &self.rules) {
            self.combine(a, b);
        }
        self.clear_struck();
    }

    /// Refills and clears until the board is still, and has a move if the rules promise one.
    pub fn settle(&mut self) -> Result {
        loop {
            self.reserve_wave()?;
            let changed_rows = self.refill();
            if self.wave >= self.rules.max_waves && self.state.has_match() {
                self.shuffle();
                return Ok(());
            }
            self.find_matches(self.state.at(0, 0)..self.state.at(0, changed_rows), [0; 2]);
            if self.struck.is_empty() {
                break;
            }
            self.clear_struck();
        }
        if self.rules.auto_shuffle && !self.state.has_move(&self.rules) {
            self.shuffle();
        }
        Ok(())
    }

    /// Strikes the matches that start among some cells, which must include all that can start a new one.
    fn find_matches(&mut self, cells: Range<usize>, swapped: [usize; 2]) {
        for first in cells.step_by(LANES) {
            for at in set_bits(self.state.triples(first)).map(|lane| first + lane) {
                if !self.is_struck[at] {
                    self.strike_match(at, swapped);
                }
            }
        }
    }

    /// A match is a set of lines that share cells.
    fn strike_match(&mut self, start: usize, swapped: [usize; 2]) {
        let (first, key, stride) = (self.struck.len(), self.state.keys[start], self.state.stride());
        if let Some(step) = self.state.lone_triple(start) {
            let members = [start, start + step, start + 2 * step];
            members.into_iter().for_each(|at| self.strike(at));
            let place = swapped.into_iter().rev().fold(members[1], |place, at| {
                select_unpredictable((at == members[0]) | (at == members[1]) | (at == members[2]), at, place)
            });
            self.matches.push((self.struck.len(), Bonus::None, place, key));
            return;
        }
        let (mut longest, mut crossing, mut next) = ([0; 2], None, first);
        self.strike(start);
        while let Some(&at) = self.struck.get(next) {
            let mut lines = 0;
            for (axis, step) in [(0, 1), (1, stride)] {
                let (mut member, last) = self.state.line(at, key, step);
                if last - member >= 2 * step {
                    let mut length = 0;
                    while member <= last {
                        self.strike(member);
                        (member, length) = (member + step, length + 1);
                    }
                    (longest[axis], lines) = (length.max(longest[axis]), lines + 1);
                }
            }
            crossing = crossing.or((lines == 2).then_some(at));
            next += 1;
        }
        let bonus = match longest[0].max(longest[1]) {
            5.. if self.rules.color_bombs => Bonus::ColorBomb,
            _ if crossing.is_some() && self.rules.bombs => Bonus::Bomb,
            4.. if self.rules.line_bonuses => [Bonus::Column, Bonus::Row][usize::from(longest[0] >= longest[1])],
            _ => Bonus::None,
        };
        let members = &self.struck[first..];
        let place =
            swapped.into_iter().find(|at| members.contains(at)).or(crossing).unwrap_or(members[members.len() / 2]);
        self.matches.push((self.struck.len(), bonus, place, key));
    }

    pub fn clear_struck(&mut self) {
        if self.state.has_blockers {
            for index in 0..self.matches.last().map_or(0, |last| last.0) {
                let (at, stride) = (self.struck[index], self.state.stride());
                for neighbor in [at - stride, at - 1, at + 1, at + stride] {
                    if *self.state.blocker(neighbor) > 0 {
                        self.strike(neighbor);
                    }
                }
            }
        }
        for index in 0..self.matches.len() {
            let (end, bonus, place, _) = self.matches[index];
            self.resolve_to(end);
            self.points += if bonus == Bonus::None { 0 } else { self.rules.bonus_score.into() };
            self.score(place);
        }
        if let Some(&first_blasted) = self.struck.get(self.resolved) {
            while self.resolved < self.struck.len() {
                self.resolve_to(self.struck.len());
            }
            self.score(first_blasted);
        }
        for index in 0..self.matches.len() {
            let (_, bonus, place, key) = self.matches[index];
            if bonus != Bonus::None {
                let piece = self.state.new_piece(key, bonus);
                self.state.put(place, piece);
                self.emit_at(EventKind::Created, piece, place, 0);
            }
        }
        self.forget_struck();
        self.matches.clear();
        (self.resolved, self.wave, self.step) = (0, self.wave + 1, self.step + 1);
    }

    #[inline(always)]
    fn resolve_next(&mut self) {
        let at = self.struck[self.resolved];
        let (piece, cell) = (self.state.piece(at), self.state.cell(at));
        self.resolved += 1;
        let (layers, kind, goal) = if piece.id == NO_ID {
            (self.state.blocker(at), EventKind::BlockerHit, GoalKind::Blockers)
        } else {
            self.state.put(at, Piece::NONE);
            if piece.bonus != Bonus::None {
                self.trigger(piece, at);
            }
            self.emit(EventKind::Cleared, piece, cell, cell, 0);
            self.state.count(GoalKind::Color, piece.color(), 1);
            self.points += u64::from(self.rules.piece_score);
            (self.state.ice(at), EventKind::IceHit, GoalKind::Ice)
        };
        if *layers > 0 {
            *layers -= 1;
            let left = *layers;
            self.emit(kind, Piece::NONE, cell, cell, left.into());
            self.state.count(goal, 0, 1);
            self.points += u64::from(self.rules.layer_score);
        }
        self.gaps.mark(cell);
    }

    #[inline(never)]
    fn resolve_to(&mut self, end: usize) {
        while self.resolved < end {
            self.resolve_next();
        }
    }

    fn score(&mut self, at: usize) {
        let percent = 100 + u64::from(self.wave) * u64::from(self.rules.cascade_percent);
        let points = (std::mem::take(&mut self.points).saturating_mul(percent) / 100).min(i32::MAX as u64) as u32;
        if points > 0 {
            self.state.score = self.state.score.saturating_add(points.into());
            self.state.count(GoalKind::Score, 0, points);
            self.emit_at(EventKind::Scored, Piece::NONE, at, points);
        }
    }
}
