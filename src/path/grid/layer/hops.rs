//! Contracted corridors. A corridor is a chain of cells that have two ways onward, and each of its end cells holds the
//! hop to the junction past the other.
//!
//! Two cells side by side share a place in the table. Unless a cliff parts them, they can both be ends only of a
//! corridor of two cells, which has no hop.

use super::Steps;
use crate::Result;
use crate::batch::memory::{filled, prefetch_at, with_capacity};
use crate::path::grid::lattice::{Lattice, opposite};

/// An offset between indices, above a number of straight steps, above the direction back from where it lands.
#[derive(Clone, Copy, PartialEq)]
pub struct Hop(i32);

impl Hop {
    pub const NONE: Self = Self(0);
    pub const MOST_STEPS: usize = (1 << 10) - 1;

    fn new(from: usize, to: &End, steps: usize) -> Self {
        let offset = to.junction as i64 - from as i64;
        let packed = i32::try_from(offset << 13 | (steps << 3 | opposite(to.direction)) as i64);
        packed.ok().filter(|_| (3..=Self::MOST_STEPS).contains(&steps)).map_or(Self::NONE, Self)
    }

    #[inline(always)]
    pub fn offset(self) -> i32 {
        self.0 >> 13
    }

    #[inline(always)]
    pub fn steps(self) -> u32 {
        (self.0 >> 3) as u32 & Self::MOST_STEPS as u32
    }

    #[inline(always)]
    pub fn back(self) -> u8 {
        self.0 as u8 % 8
    }
}

/// Whether a cell with these ways onward is in a corridor.
#[inline(always)]
pub fn is_corridor(ways: u8) -> bool {
    (ways & ways.wrapping_sub(1)).is_power_of_two()
}

/// The steps from a corridor's cell to one of its junctions, or once round a ring: each direction, and where it leads.
#[inline(always)]
pub fn follow(onward: &[u8], offsets: &[usize; 8], first: usize, side: usize) -> impl Iterator<Item = (usize, usize)> {
    let step = |index: usize, ways: u8| {
        let direction = ways.trailing_zeros() as usize % 8;
        (direction, index.wrapping_add(offsets[direction]))
    };
    let ways = onward[first] & onward[first].wrapping_sub(side as u8);
    std::iter::successors(Some(step(first, ways)), move |&(direction, index)| {
        (is_corridor(onward[index]) && index != first).then(|| step(index, onward[index] ^ 1 << opposite(direction)))
    })
}

/// A corridor's last cell, and its step out.
#[derive(Clone, Copy)]
struct End {
    cell: usize,
    direction: usize,
    junction: usize,
}

pub struct Hops {
    table: Vec<Hop>,
    /// During a repair, a bit for each cell whose corridor may have changed, and the words that have had any.
    stale: Vec<u64>,
    stale_words: Vec<u32>,
}

impl Hops {
    pub fn new(lattice: &Lattice) -> Result<Self> {
        let (table, words) = (filled(Hop::NONE, lattice.len().div_ceil(2))?, lattice.len().div_ceil(64));
        Ok(Self { table, stale: filled(0, words)?, stale_words: with_capacity(words)? })
    }

    /// For a corridor's cell that has just been entered from a junction. For any other it means nothing.
    #[inline(always)]
    pub fn at(&self, index: usize) -> Hop {
        self.table[index / 2]
    }

    #[inline(always)]
    pub fn prefetch_round(&self, index: usize, stride: usize) {
        for row in [index - stride, index, index + stride] {
            prefetch_at(&self.table, row / 2);
        }
    }

    /// Takes note that a cell may have come into a corridor, or that a junction may have come beside it.
    #[inline(always)]
    pub fn mark(&mut self, index: usize) {
        if self.stale[index / 64] == 0 {
            self.stale_words.push((index / 64) as u32);
        }
        self.stale[index / 64] |= 1 << (index % 64);
    }

    /// Follows each corridor that has a marked cell, once.
    #[inline(never)]
    pub fn repair(&mut self, steps: &Steps, onward: &[u8], offsets: &[usize; 8]) {
        while let Some(word) = self.stale_words.pop().map(|word| word as usize) {
            while self.stale[word] != 0 {
                let index = 64 * word + self.stale[word].trailing_zeros() as usize;
                self.stale[word] &= self.stale[word] - 1;
                if is_corridor(onward[index]) && !steps.has_limits() {
                    self.contract(onward, offsets, index, steps.lattice.is_hex());
                }
            }
        }
    }

    fn contract(&mut self, onward: &[u8], offsets: &[usize; 8], index: usize, is_hex: bool) {
        let (mut ends, mut steps, mut is_straight) = ([End { cell: index, direction: 0, junction: index }; 2], 0, true);
        for (side, end) in ends.iter_mut().enumerate() {
            for (direction, next) in follow(onward, offsets, index, side) {
                self.stale[end.junction / 64] &= !(1 << (end.junction % 64));
                *end = End { cell: end.junction, direction, junction: next };
                (steps, is_straight) = (steps + 1, is_straight & (is_hex | (direction < 4)));
            }
            if end.junction == index {
                return;
            }
        }
        for [from, to] in [ends, [ends[1], ends[0]]] {
            self.table[from.cell / 2] = if is_straight { Hop::new(from.cell, &to, steps - 1) } else { Hop::NONE };
        }
    }
}
