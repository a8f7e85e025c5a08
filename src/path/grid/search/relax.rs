//! Fast sweeping within one tile: its lines are relaxed forwards, over four of the eight directions, and backwards over
//! the others, until nothing changes.

use super::label::{Label, Lanes};
use crate::path::grid::lattice::opposite;
use crate::path::grid::layer::tiles::{Line, TILE_LINES};
use fearless_simd::prelude::*;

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
    pub table: [[L; 2]; 256],
    by_line: [[Lanes<L>; 2]; TILE_LINES],
    /// The lines of `by_line` that are filled in.
    known: u64,
}

impl<L: Label> Weights<L> {
    pub const NONE: Self =
        Self { prices: Prices::Table, table: [[L::UNREACHED; 2]; 256], by_line: [[Lanes::UNREACHED; 2]; _], known: 0 };

    pub fn set_prices(&mut self, prices: Prices<L>) {
        self.prices = prices;
        if let Prices::Uniform(steps) = prices {
            self.by_line.fill(steps.map(|step| Lanes([step; _])));
        }
    }

    #[inline(always)]
    fn of<S: Simd>(&mut self, simd: S, number: usize, line: &Line) -> &[Lanes<L>; 2] {
        if self.known >> number & 1 == 0 {
            self.known |= 1 << number;
            for vector in 0..L::VECTORS {
                let grounds = &line.ground[vector * L::WIDTH..][..L::WIDTH];
                for kind in 0..2 {
                    let steps = match self.prices {
                        Prices::TimesByte(steps) => {
                            L::Vector::<S>::from_fn(
                                simd,
                                #[inline(always)]
                                |lane| i32::from(grounds[lane]).into(),
                            ) * L::Vector::<S>::splat(simd, steps[kind])
                        }
                        _ => L::Vector::<S>::from_fn(
                            simd,
                            #[inline(always)]
                            |lane| self.table[usize::from(grounds[lane])][kind],
                        ),
                    };
                    self.by_line[number][kind].store::<S>(vector, steps);
                }
            }
        }
        &self.by_line[number]
    }
}

/// Relaxes a tile in which some lines have been lowered, and returns those and the lines that it lowered.
#[inline(always)]
pub fn relax<L: Label, S: Simd>(
    simd: S,
    labels: &mut [Lanes<L>; TILE_LINES],
    lines: &[Line; TILE_LINES],
    weights: &mut Weights<L>,
    lowered: u64,
) -> u64 {
    weights.known = if matches!(weights.prices, Prices::Uniform(_)) { u64::MAX } else { 0 };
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

/// Each lane gets the value of the one that the sweep comes from.
#[inline(always)]
fn shift<L: Label, S: Simd, const BACK: bool>(simd: S, line: Vectors<L, S>) -> Vectors<L, S> {
    let (none, mut shifted) = (L::Vector::<S>::splat(simd, L::UNREACHED), line);
    for vector in 0..L::VECTORS {
        shifted[vector] = match BACK {
            true => line[vector].slide::<1>(if vector + 1 < L::VECTORS { line[vector + 1] } else { none }),
            false => L::shift_up::<S>(if vector > 0 { line[vector - 1] } else { none }, line[vector]),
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
    weights: &mut Weights<L>,
    lowered: u64,
) -> u64 {
    let in_order = |lines: u64| if BACK { lines.reverse_bits() >> (64 - TILE_LINES) } else { lines };
    let number = |turn: usize| if BACK { TILE_LINES - 1 - turn } else { turn };
    let (lowered, mut changed) = (in_order(lowered), 0);
    let first = lowered.trailing_zeros() as usize;
    let mut last = load(simd, &labels[number(first)]);
    let mut shifted = [shift::<L, S, BACK>(simd, last); 3];
    for back in 1..3 {
        let line = if first >= back { labels[number(first - back)] } else { Lanes::UNREACHED };
        shifted[back] = shift::<L, S, BACK>(simd, load(simd, &line));
    }
    for turn in first + 1..TILE_LINES {
        if (lowered | changed) >> turn.saturating_sub(3) == 0 {
            break;
        }
        let (line, own) = (&lines[number(turn)], &mut labels[number(turn)]);
        let [straight, diagonal] = weights.of(simd, number(turn), line);
        let mut is_lower = <L::Vector<S> as SimdBase<S>>::Mask::splat(simd, false);
        for vector in 0..L::VECTORS {
            let penalties = |direction: usize| {
                let lanes = line.entries[if BACK { opposite(direction) } else { direction }];
                L::penalties(usize::from(lanes) >> (L::WIDTH * vector))
            };
            let (straight, diagonal, old) =
                (straight.load(simd, vector), diagonal.load(simd, vector), own.load(simd, vector));
            let from_slice = L::Vector::<S>::from_slice;
            // What depends on the line before comes last, so that lines overlap in the processor.
            let new = old
                .min(shifted[1][vector] + (straight + from_slice(simd, penalties(3))))
                .min(shifted[2][vector] + (diagonal + from_slice(simd, penalties(6))))
                .min(last[vector] + (straight + from_slice(simd, penalties(2))))
                .min(shifted[0][vector] + (diagonal + from_slice(simd, penalties(7))));
            is_lower |= new.simd_lt(old);
            own.store::<S>(vector, new);
            last[vector] = new;
        }
        shifted = [shift::<L, S, BACK>(simd, last), shifted[0], shifted[1]];
        changed |= u64::from(is_lower.any_true()) << turn;
    }
    in_order(changed)
}
