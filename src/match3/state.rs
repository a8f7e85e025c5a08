//! A position: all that undo restores. Cells lie in a padded sheet, so that lines end without bounds tests, and
//! many cells are compared at once as the lanes of a vector.

use super::{Bonus, Goal, GoalKind, Rules, Square};
use crate::batch::memory::filled;
use crate::batch::simd::dispatch;
use crate::random::Random;
use crate::{NO_ID, Result};
use fearless_simd::{prelude::*, u8x64};
use glam::IVec2;
use std::hint::select_unpredictable;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub id: u32,
    /// The colour plus 1, or 0 for none.
    pub key: u8,
    pub bonus: Bonus,
}

impl Piece {
    pub const NONE: Self = Self { id: NO_ID, key: 0, bonus: Bonus::None };

    pub fn color(&self) -> u32 {
        u32::from(self.key).wrapping_sub(1)
    }
}

const BLOCKER: usize = 0;
const ICE: usize = 1;
const HOLE: usize = 2;
pub(super) const BONUS: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct State {
    pub width: usize,
    pub height: usize,
    pub keys: Vec<u8>,
    pub ids: Vec<u32>,
    pub traits: Vec<[u8; 4]>,
    pub goals: Vec<Goal>,
    pub random: Random,
    pub score: u64,
    pub moves: u32,
    pub next_id: u32,
    pub has_blockers: bool,
}

/// How many cells are compared at once.
pub(super) const LANES: usize = 64;

#[inline]
pub(super) fn takes_piece(traits: [u8; 4]) -> bool {
    traits[BLOCKER] | traits[HOLE] == 0
}

#[inline]
pub(super) fn issue_id(next_id: &mut u32) -> u32 {
    std::mem::replace(next_id, next_id.wrapping_add(1) & (u32::MAX >> 1))
}

impl State {
    /// A board of nothing but holes.
    pub fn new(width: usize, height: usize, random: Random) -> Result<Self> {
        let size = (width + 1) * (height + 4) + 1;
        let (keys, ids, traits) = (filled(0, size + LANES)?, filled(NO_ID, size)?, filled([0, 0, 1, 0], size)?);
        Ok(Self {
            width,
            height,
            keys,
            ids,
            traits,
            goals: Vec::new(),
            random,
            score: 0,
            moves: 0,
            next_id: 0,
            has_blockers: false,
        })
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut copy = Self::new(self.width, self.height, self.random.clone())?;
        copy.copy_from(self);
        Ok(copy)
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.keys.copy_from_slice(&other.keys);
        self.ids.copy_from_slice(&other.ids);
        self.traits.copy_from_slice(&other.traits);
        self.copy_standing_from(other);
    }

    pub fn copy_cell_from(&mut self, other: &Self, at: usize) {
        (self.keys[at], self.ids[at], self.traits[at]) = (other.keys[at], other.ids[at], other.traits[at]);
    }

    /// Copies all but the cells.
    pub fn copy_standing_from(&mut self, other: &Self) {
        self.goals.clone_from(&other.goals);
        (self.random, self.score, self.moves) = (other.random.clone(), other.score, other.moves);
        (self.next_id, self.has_blockers) = (other.next_id, other.has_blockers);
    }

    pub fn stride(&self) -> usize {
        self.width + 1
    }

    pub fn at(&self, x: usize, y: usize) -> usize {
        (y + 2) * self.stride() + x
    }

    pub fn index(&self, cell: IVec2) -> Option<usize> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (x < self.width && y < self.height).then(|| self.at(x, y))
    }

    #[inline]
    pub fn cell(&self, at: usize) -> IVec2 {
        let (at, stride) = (at as u32, self.stride() as u32);
        IVec2::new((at % stride) as i32, (at / stride) as i32 - 2)
    }

    /// Every cell, and the hole that ends each row.
    pub fn span(&self) -> Range<usize> {
        self.at(0, 0)..self.at(0, self.height)
    }

    #[inline]
    pub fn piece(&self, at: usize) -> Piece {
        Piece { id: self.ids[at], key: self.keys[at], bonus: Bonus::ALL[usize::from(self.traits[at][BONUS])] }
    }

    #[inline]
    pub fn put(&mut self, at: usize, piece: Piece) {
        (self.ids[at], self.keys[at], self.traits[at][BONUS]) = (piece.id, piece.key, piece.bonus as u8);
    }

    #[inline]
    pub fn new_piece(&mut self, key: u8, bonus: Bonus) -> Piece {
        Piece { id: issue_id(&mut self.next_id), key: if bonus == Bonus::ColorBomb { 0 } else { key }, bonus }
    }

    pub fn blocker(&mut self, at: usize) -> &mut u8 {
        &mut self.traits[at][BLOCKER]
    }

    pub fn ice(&mut self, at: usize) -> &mut u8 {
        &mut self.traits[at][ICE]
    }

    pub fn square(&self, at: usize) -> Square {
        let (piece, [blocker, ice, hole, _]) = (self.piece(at), self.traits[at].map(u32::from));
        Square { piece: piece.id, color: piece.color(), bonus: piece.bonus, blocker, ice, hole }
    }

    /// In reading order.
    pub fn squares(&self) -> impl ExactSizeIterator<Item = Square> {
        (0..self.width * self.height).map(|index| self.square(self.at(index % self.width, index / self.width)))
    }

    /// Sets all of a cell but its piece, and leaves it without one.
    pub fn set_ground(&mut self, at: usize, square: &Square) {
        self.traits[at] = [square.blocker as u8, square.ice as u8, square.hole as u8, 0];
        self.has_blockers |= square.blocker > 0;
        self.put(at, Piece::NONE);
    }

    #[inline]
    pub fn count(&mut self, kind: GoalKind, color: u32, amount: u32) {
        for goal in
            self.goals.iter_mut().filter(|goal| goal.kind == kind && (kind != GoalKind::Color || goal.color == color))
        {
            goal.progress = goal.progress.saturating_add(amount).min(goal.target);
        }
    }

    /// The first and last cells of the line of `key` through `at`, were that cell to have the key.
    #[inline]
    pub fn line(&self, at: usize, key: u8, step: usize) -> (usize, usize) {
        let (mut first, mut last) = (at, at);
        while self.keys[first - step] == key {
            first -= step;
        }
        while self.keys[last + step] == key {
            last += step;
        }
        (first, last)
    }

    /// The step along the line that starts at `at`, if that is the commonest match: three that no other line crosses.
    #[inline]
    pub fn lone_triple(&self, at: usize) -> Option<usize> {
        let same = |other: usize| self.keys[other] == self.keys[at];
        let is_row = same(at + 1) & same(at + 2);
        let (along, across) = select_unpredictable(is_row, (1, self.stride()), (self.stride(), 1));
        let is_crossed = |at: usize| {
            same(at - across) & (same(at - 2 * across) | same(at + across)) | same(at + across) & same(at + 2 * across)
        };
        let is_more = same(at + 3 * along) | is_crossed(at) | is_crossed(at + along) | is_crossed(at + 2 * along);
        (!is_more).then_some(along)
    }

    /// Whether a key at `at` would make a line that does not pass through `vacated`.
    pub fn would_match(&self, at: usize, key: u8, vacated: usize) -> bool {
        let same = |at: usize| (self.keys[at] == key) & (at != vacated);
        let along =
            |step| same(at - step) & (same(at - 2 * step) | same(at + step)) | same(at + step) & same(at + 2 * step);
        key != 0 && along(1) | along(self.stride())
    }

    #[inline(always)]
    fn lanes<S: Simd>(&self, simd: S, at: usize) -> u8x64<S> {
        u8x64::from_slice(simd, &self.keys[at..at + LANES])
    }

    /// A bit for each of the [`LANES`] cells from `at` at which three in a line start.
    pub fn triples(&self, at: usize) -> u64 {
        dispatch!(simd => {
            let (here, mut starts) = (self.lanes(simd, at), 0);
            for step in [1, self.stride()] {
                let differs = (here ^ self.lanes(simd, at + step)) | (here ^ self.lanes(simd, at + 2 * step));
                starts |= differs.simd_eq(0).to_bitmask();
            }
            starts & !here.simd_eq(0).to_bitmask()
        })
    }

    /// Whether a neighbour's piece would make a line at one of the [`LANES`] cells from `at`.
    fn can_complete_a_line(&self, at: usize) -> bool {
        dispatch!(simd => {
            let mut completed = 0;
            for (along, across) in [(1, self.stride()), (self.stride(), 1)] {
                let (before, after) = (self.lanes(simd, at - along), self.lanes(simd, at + along));
                let (left, right) = (self.lanes(simd, at - across), self.lanes(simd, at + across));
                for (key, mate, end) in [
                    (before, self.lanes(simd, at - 2 * along), after),
                    (after, self.lanes(simd, at + 2 * along), before),
                    (before, after, left),
                ] {
                    let is_fed = key.simd_eq(left) | key.simd_eq(right) | key.simd_eq(end);
                    completed |= (is_fed & key.simd_eq(mate) & !key.simd_eq(0)).to_bitmask();
                }
            }
            completed & !self.lanes(simd, at).simd_eq(0).to_bitmask() != 0
        })
    }

    pub fn has_match(&self) -> bool {
        self.first_match().is_some()
    }

    pub fn first_match(&self) -> Option<usize> {
        let start = |at| Some(at + std::num::NonZero::new(self.triples(at))?.trailing_zeros() as usize);
        self.span().step_by(LANES).find_map(start)
    }

    pub fn is_combo(&self, a: usize, b: usize, rules: &Rules) -> bool {
        let bonuses = [self.piece(a).bonus, self.piece(b).bonus];
        if bonuses.contains(&Bonus::None) {
            bonuses.contains(&Bonus::ColorBomb)
        } else {
            rules.combos || bonuses.contains(&Bonus::ColorBomb)
        }
    }

    pub fn is_legal(&self, a: usize, b: usize, rules: &Rules) -> bool {
        self.ids[a] != NO_ID
            && self.ids[b] != NO_ID
            && (self.would_match(b, self.keys[a], a)
                || self.would_match(a, self.keys[b], b)
                || self.is_combo(a, b, rules))
    }

    pub fn legal_moves(&self, rules: &Rules) -> impl Iterator<Item = [usize; 2]> {
        self.span().flat_map(|at| [[at, at + 1], [at, at + self.stride()]]).filter(|&[a, b]| self.is_legal(a, b, rules))
    }

    pub fn has_move(&self, rules: &Rules) -> bool {
        self.span().step_by(LANES).any(|at| self.can_complete_a_line(at)) || self.legal_moves(rules).next().is_some()
    }
}
