//! Fast sweeping within one tile: its lines are relaxed forwards, over four of the eight directions, and backwards over
//! the others, until nothing changes.

use super::label::{Label, Lanes};
use crate::path::grid::lattice::opposite;
use crate::path::grid::layer::tiles::{Line, TILE_LINES};
use fearless_simd::prelude::*;
use std::hint::select_unpredictable;

/// A line's vectors, of which narrow labels use only the first two.
type Vectors<L, S> = [<L as Label>::Vector<S>; 4];

/// How a ground gives the costs of a straight and a diagonal step onto it.
#[derive(Clone, Copy)]
pub enum Prices<L> {
    Uniform([L; 2]),
    TimesByte([L; 2]),
    Table,
}

/// What steps cost: onto each ground, and onto the lanes of the tile in hand.
pub struct Weights<L> {
    prices: Prices<L>,
    pub has_diagonals: bool,
    pub table: [[L; 2]; 256],
    by_line: [[Lanes<L>; 2]; TILE_LINES],
}

impl<L: Label> Weights<L> {
    pub const NONE: Self = Self {
        prices: Prices::Table,
        has_diagonals: true,
        table: [[L::UNREACHED; 2]; 256],
        by_line: [[Lanes::UNREACHED; 2]; _],
    };

    pub fn set_prices(&mut self, prices: Prices<L>) {
        self.prices = prices;
        if let Prices::Uniform(steps) = prices {
            self.by_line.fill(steps.map(|step| Lanes([step; _])));
        }
    }

    #[inline(always)]
    fn take_up(&mut self, lines: &[Line; TILE_LINES]) {
        match self.prices {
            Prices::Uniform(_) => {}
            Prices::TimesByte(steps) => {
                for ([straight, diagonal], line) in self.by_line.iter_mut().zip(lines) {
                    let bytes = line.ground.map(|byte| L::from(byte.into()));
                    (straight.0, diagonal.0) = (bytes.map(|byte| byte * steps[0]), bytes.map(|byte| byte * steps[1]));
                }
            }
            Prices::Table => self.look_up(lines),
        }
    }

    #[inline(never)]
    fn look_up(&mut self, lines: &[Line; TILE_LINES]) {
        for ([straight, diagonal], line) in self.by_line.iter_mut().zip(lines) {
            for (lane, &byte) in line.ground.iter().enumerate() {
                [straight.0[lane], diagonal.0[lane]] = self.table[usize::from(byte)];
            }
        }
    }
}

/// Relaxes a tile in which some lines have been lowered, and returns those and the lines that it lowered. Of such
/// a set, only the first and the last count.
#[inline(always)]
pub fn relax<L: Label, S: Simd>(
    simd: S,
    labels: &mut [Lanes<L>; TILE_LINES],
    lines: &[Line; TILE_LINES],
    weights: &mut Weights<L>,
    lowered: u64,
) -> u64 {
    weights.take_up(lines);
    let (mut all, mut ahead, mut behind) = (lowered, lowered, lowered);
    // The first sweep leads away from the side where the search came in.
    let mut skips = lowered.trailing_zeros() > lowered.leading_zeros() - (64 - TILE_LINES as u32);
    while ahead | behind != 0 {
        if !std::mem::take(&mut skips) && ahead != 0 {
            let changed = sweep::<L, S, false>(simd, labels, lines, weights, std::mem::take(&mut ahead));
            (all, behind) = (all | changed, behind | changed);
        }
        if behind != 0 {
            let changed = sweep::<L, S, true>(simd, labels, lines, weights, std::mem::take(&mut behind));
            (all, ahead) = (all | changed, ahead | changed);
        }
    }
    all
}

#[inline(always)]
fn load<L: Label, S: Simd>(simd: S, line: &Lanes<L>) -> Vectors<L, S> {
    [line.load(simd, 0), line.load(simd, 1), line.load(simd, 2 % L::VECTORS), line.load(simd, 3 % L::VECTORS)]
}

/// Each row gets the value of the one that the sweep comes from. Half of them only change vectors.
#[inline(always)]
fn shift<L: Label, S: Simd, const BACK: bool>(simd: S, line: Vectors<L, S>) -> Vectors<L, S> {
    let (none, half, mut shifted) = (L::Vector::<S>::splat(simd, L::UNREACHED), L::VECTORS / 2, line);
    for even in 0..half {
        let odd = half + even;
        (shifted[even], shifted[odd]) = match BACK {
            true => (line[odd], line[even].slide::<1>(if even + 1 < half { line[even + 1] } else { none })),
            false => (L::shift_up::<S>(if even > 0 { line[odd - 1] } else { none }, line[odd]), line[even]),
        };
    }
    shifted
}

/// Goes from the first line that is `lowered` until it is out of a step's reach of the last. Returns those it lowered.
#[inline(always)]
fn sweep<L: Label, S: Simd, const BACK: bool>(
    simd: S,
    labels: &mut [Lanes<L>; TILE_LINES],
    lines: &[Line; TILE_LINES],
    weights: &Weights<L>,
    lowered: u64,
) -> u64 {
    const LAST: u64 = 1 << (TILE_LINES - 1);
    let in_order =
        |lines: u64| if BACK && lines != 0 { LAST >> lines.trailing_zeros() | LAST >> lines.ilog2() } else { lines };
    let number = |turn: usize| if BACK { TILE_LINES - 1 - turn } else { turn };
    let (lowered, mut changed) = (in_order(lowered), 0);
    let first = lowered.trailing_zeros() as usize;
    let mut last = load(simd, &labels[number(first)]);
    let mut shifted = [shift::<L, S, BACK>(simd, last); 3];
    for back in 1..3 {
        let line = if first >= back { labels[number(first - back)] } else { Lanes::UNREACHED };
        shifted[back] = shift::<L, S, BACK>(simd, load(simd, &line));
    }
    let mut bit = 1 << first;
    for turn in first + 1..TILE_LINES {
        if (lowered | changed) * 4 < bit {
            break;
        }
        bit *= 2;
        let (line, own, [straight, diagonal]) =
            (&lines[number(turn)], &mut labels[number(turn)], &weights.by_line[number(turn)]);
        let old = load(simd, own);
        let mut new = old;
        let penalties = |direction: usize, vector: usize| {
            let lanes = line.entries[if BACK { opposite(direction) } else { direction }];
            L::penalties(usize::from(lanes) >> (L::WIDTH * vector))
        };
        let from_slice = L::Vector::<S>::from_slice;
        for vector in 0..L::VECTORS {
            let across = shifted[1][vector] + from_slice(simd, penalties(3, vector));
            let along = last[vector] + from_slice(simd, penalties(2, vector));
            new[vector] = new[vector].min(across.min(along) + straight.load(simd, vector));
        }
        if weights.has_diagonals {
            for vector in 0..L::VECTORS {
                let far = shifted[2][vector] + from_slice(simd, penalties(6, vector));
                let near = shifted[0][vector] + from_slice(simd, penalties(7, vector));
                new[vector] = new[vector].min(far.min(near) + diagonal.load(simd, vector));
            }
        }
        let mut is_lower = <L::Vector<S> as SimdBase<S>>::Mask::splat(simd, false);
        for vector in 0..L::VECTORS {
            is_lower |= new[vector].simd_lt(old[vector]);
            own.store::<S>(vector, new[vector]);
        }
        last = new;
        shifted = [shift::<L, S, BACK>(simd, last), shifted[0], shifted[1]];
        changed = select_unpredictable(is_lower.any_true(), changed | bit, changed);
    }
    in_order(changed)
}
