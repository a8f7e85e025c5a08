//! A position with the working memory to play it: what the cascade, the bonuses, the refill and the shuffle all act on.

use super::palette::Palette;
use super::state::{Piece, State};
use super::{Bonus, Event, EventKind, MAX_SIDE, Rules};
use crate::Result;
use crate::batch::memory::filled;
use crate::geometry::set_bits;
use glam::IVec2;

#[derive(Clone, Debug)]
pub(super) struct Engine {
    pub state: State,
    pub rules: Rules,
    pub palette: Palette,
    pub events: Vec<Event>,
    pub step: u32,
    pub pool: Vec<(Piece, usize)>,
    pub wave: u32,
    /// The cells struck in this wave, in order. Those before `resolved` have been dealt with.
    pub struck: Vec<usize>,
    pub resolved: usize,
    pub is_struck: Vec<bool>,
    /// Each match of this wave: where it ends in `struck`, and the bonus that it leaves, with its cell and key.
    pub matches: Vec<(usize, Bonus, usize, u8)>,
    pub gaps: Gaps,
    /// Points that have no event yet.
    pub points: u64,
}

impl Engine {
    pub fn new(state: State, rules: Rules, palette: Palette) -> Result<Self> {
        let (is_struck, gaps) = (filled(false, state.ids.len())?, Gaps::new(state.width)?);
        let (events, pool, struck, matches) = Default::default();
        let mut engine = Self {
            state,
            rules,
            palette,
            events,
            step: 0,
            pool,
            wave: 0,
            struck,
            resolved: 0,
            is_struck,
            matches,
            gaps,
            points: 0,
        };
        engine.struck.try_reserve(engine.is_struck.len())?;
        engine.pool.try_reserve(engine.is_struck.len())?;
        engine.matches.try_reserve(engine.is_struck.len() / 3)?;
        Ok(engine)
    }

    pub fn begin(&mut self) -> Result {
        self.events.clear();
        (self.step, self.wave) = (0, 0);
        self.gaps.clear();
        self.reserve_wave()
    }

    /// No cell gives more than this many events in a wave and a shuffle, so nothing else needs to allocate.
    pub fn reserve_wave(&mut self) -> Result {
        Ok(self.events.try_reserve(10 * self.is_struck.len())?)
    }

    #[inline]
    pub fn emit(&mut self, kind: EventKind, piece: Piece, from: IVec2, to: IVec2, value: u32) {
        self.events.push(Event {
            kind,
            step: self.step,
            piece: piece.id,
            color: piece.color(),
            bonus: piece.bonus,
            from,
            to,
            value,
        });
    }

    #[inline]
    pub fn emit_at(&mut self, kind: EventKind, piece: Piece, at: usize, value: u32) {
        let cell = self.state.cell(at);
        self.emit(kind, piece, cell, cell, value);
    }

    /// The index of the first cell that repeats an earlier one.
    pub fn first_repeat(&mut self, cells: &[IVec2]) -> Option<usize> {
        let repeat = cells.iter().position(|cell| {
            let count = self.struck.len();
            self.strike(self.state.at(cell.x as usize, cell.y as usize));
            self.struck.len() == count
        });
        self.forget_struck();
        repeat
    }

    pub fn forget_struck(&mut self) {
        self.struck.iter().for_each(|&at| self.is_struck[at] = false);
        self.struck.clear();
    }

    #[inline]
    pub fn strike(&mut self, at: usize) {
        if !std::mem::replace(&mut self.is_struck[at], true) {
            self.struck.push(at);
        }
    }

    pub fn try_clone(&self) -> Result<Self> {
        Self::new(self.state.try_clone()?, self.rules, self.palette.clone())
    }
}

/// Where the board has changed since the last refill.
#[derive(Clone, Debug)]
pub(super) struct Gaps {
    /// A bit for each column with a change.
    columns: [u64; MAX_SIDE as usize / 64],
    /// For each column, 1 more than the lowest row with one.
    depths: Vec<u16>,
}

impl Gaps {
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self { columns: [0; _], depths: filled(0, width)? })
    }

    #[inline]
    pub fn mark(&mut self, cell: IVec2) {
        let x = cell.x as usize;
        self.columns[x / 64] |= 1 << (x % 64);
        self.depths[x] = self.depths[x].max(cell.y as u16 + 1);
    }

    pub fn clear(&mut self) {
        self.drain(|_, _| {});
    }

    /// Visits each changed column with its depth, from the left.
    #[inline(always)]
    pub fn drain(&mut self, mut visit: impl FnMut(usize, usize)) {
        for (word, bits) in self.columns.iter_mut().enumerate().take(self.depths.len().div_ceil(64)) {
            for x in set_bits(std::mem::take(bits)).map(|bit| 64 * word + bit) {
                visit(x, std::mem::take(&mut self.depths[x]).into());
            }
        }
    }
}
