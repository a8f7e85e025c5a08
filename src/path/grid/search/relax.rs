//! Fast sweeping within one tile: its lines are relaxed forwards, over four of the eight directions, and backwards over
//! the others, until nothing changes.
//!
//! Costs are whole numbers held in `f64`, which every processor can add and compare in vectors. They are exact below
//! 2⁵³, which is a cost of 2²⁹, and beyond it round alike everywhere.

use crate::path::grid::lattice::opposite;
use crate::path::grid::layer::tiles::{LANES, Line, TILE_LINES};
use fearless_simd::f64x4;
use fearless_simd::prelude::*;

pub const VECTORS: usize = LANES / 4;
pub const UNREACHED: f64 = f64::INFINITY;

/// A value for each lane of a line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Lanes(pub [[f64; 4]; VECTORS]);

impl Lanes {
    pub const UNREACHED: Self = Self([[UNREACHED; 4]; VECTORS]);

    #[inline(always)]
    pub fn get(&self, lane: usize) -> f64 {
        self.0.as_flattened()[lane]
    }

    #[inline(always)]
    pub fn at(&mut self, lane: usize) -> &mut f64 {
        &mut self.0.as_flattened_mut()[lane]
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> [f64x4<S>; VECTORS] {
        let [a, b, c, d] = &self.0;
        [load(simd, a), load(simd, b), load(simd, c), load(simd, d)]
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f64; 4]) -> f64x4<S> {
    f64x4::load_array_ref(simd, values)
}

/// What a step adds to its cost for each set of four lanes that it may enter.
#[repr(C, align(32))]
struct Penalties([[f64; 4]; 16]);

static PENALTIES: Penalties = {
    let (mut penalties, mut bit) = ([[UNREACHED; 4]; 16], 0);
    while bit < 64 {
        if (bit / 4) >> (bit % 4) & 1 != 0 {
            penalties[bit / 4][bit % 4] = 0.0;
        }
        bit += 1;
    }
    Penalties(penalties)
};

/// What steps cost: onto each ground, and onto the lanes of the tile in hand.
pub struct Weights {
    pub by_ground: [[f64; 2]; 256],
    by_line: [[Lanes; 2]; TILE_LINES],
    /// The lines of `by_line` that are filled in.
    known: u64,
    is_uniform: bool,
}

impl Weights {
    pub const NONE: Self =
        Self { by_ground: [[0.0; 2]; 256], by_line: [[Lanes::UNREACHED; 2]; _], known: 0, is_uniform: false };

    /// Takes the steps' costs if they are the same everywhere.
    pub fn set_uniform(&mut self, steps: Option<[f64; 2]>) {
        self.is_uniform = steps.is_some();
        if let Some(steps) = steps {
            self.by_line.fill(steps.map(|step| Lanes([[step; 4]; VECTORS])));
        }
    }

    #[inline(always)]
    fn of<S: Simd>(&mut self, simd: S, number: usize, line: &Line) -> &[Lanes; 2] {
        if self.known >> number & 1 == 0 {
            self.known |= 1 << number;
            for vector in 0..VECTORS {
                let steps = |lane: usize| self.by_ground[usize::from(line.ground[4 * vector + lane])];
                let ([a, b], [c, d], [e, f], [g, h]) = (steps(0), steps(1), steps(2), steps(3));
                load(simd, &[a, c, e, g]).store_array(&mut self.by_line[number][0].0[vector]);
                load(simd, &[b, d, f, h]).store_array(&mut self.by_line[number][1].0[vector]);
            }
        }
        &self.by_line[number]
    }
}

/// Relaxes a tile in which some lines have been lowered, and returns those and the lines that it lowered.
#[inline(always)]
pub fn relax<S: Simd>(
    simd: S,
    labels: &mut [Lanes; TILE_LINES],
    lines: &[Line; TILE_LINES],
    weights: &mut Weights,
    lowered: u64,
) -> u64 {
    weights.known = if weights.is_uniform { u64::MAX } else { 0 };
    let (mut all, mut ahead, mut behind) = (lowered, lowered, lowered);
    // The first sweep leads away from the side where the search came in.
    let mut skips = lowered.trailing_zeros() > lowered.leading_zeros() - (64 - TILE_LINES as u32);
    while ahead | behind != 0 {
        if !std::mem::take(&mut skips) && ahead != 0 {
            let changed = sweep::<S, false>(simd, labels, lines, weights, std::mem::take(&mut ahead));
            (all, behind) = (all | changed, behind | changed);
        }
        if behind != 0 {
            let changed = sweep::<S, true>(simd, labels, lines, weights, std::mem::take(&mut behind));
            (all, ahead) = (all | changed, ahead | changed);
        }
    }
    all
}

/// Each lane gets the value of the one that the sweep comes from.
#[inline(always)]
fn shift<S: Simd, const BACK: bool>(simd: S, [a, b, c, d]: [f64x4<S>; VECTORS]) -> [f64x4<S>; VECTORS] {
    let none = f64x4::splat(simd, UNREACHED);
    match BACK {
        true => [a.slide::<1>(b), b.slide::<1>(c), c.slide::<1>(d), d.slide::<1>(none)],
        false => [none.slide::<3>(a), a.slide::<3>(b), b.slide::<3>(c), c.slide::<3>(d)],
    }
}

/// Goes from the first line that is `lowered` until it is out of a step's reach of the last. Returns those it lowered.
#[inline(always)]
fn sweep<S: Simd, const BACK: bool>(
    simd: S,
    labels: &mut [Lanes; TILE_LINES],
    lines: &[Line; TILE_LINES],
    weights: &mut Weights,
    lowered: u64,
) -> u64 {
    let in_order = |lines: u64| if BACK { lines.reverse_bits() >> (64 - TILE_LINES) } else { lines };
    let number = |turn: usize| if BACK { TILE_LINES - 1 - turn } else { turn };
    let (lowered, mut changed) = (in_order(lowered), 0);
    let first = lowered.trailing_zeros() as usize;
    let mut last = labels[number(first)].load(simd);
    let mut shifted = [shift::<S, BACK>(simd, last); 3];
    for back in 1..3 {
        let line = if first >= back { &labels[number(first - back)] } else { &Lanes::UNREACHED };
        shifted[back] = shift::<S, BACK>(simd, line.load(simd));
    }
    for turn in first + 1..TILE_LINES {
        if (lowered | changed) >> turn.saturating_sub(3) == 0 {
            break;
        }
        let (line, own) = (&lines[number(turn)], &mut labels[number(turn)]);
        let [straight, diagonal] = weights.of(simd, number(turn), line);
        let mut is_lower = <f64x4<S> as SimdBase<S>>::Mask::splat(simd, false);
        for vector in 0..VECTORS {
            let penalty = |direction: usize| {
                let lanes = line.entries[if BACK { opposite(direction) } else { direction }];
                &PENALTIES.0[usize::from(lanes) >> (4 * vector) & 15]
            };
            let (straight, diagonal) = (load(simd, &straight.0[vector]), load(simd, &diagonal.0[vector]));
            let old = load(simd, &own.0[vector]);
            // What depends on the line before comes last, so that lines overlap in the processor.
            let early = old
                .min(shifted[1][vector] + (straight + load(simd, penalty(3))))
                .min(shifted[2][vector] + (diagonal + load(simd, penalty(6))));
            let new = early
                .min(last[vector] + (straight + load(simd, penalty(2))))
                .min(shifted[0][vector] + (diagonal + load(simd, penalty(7))));
            is_lower |= new.simd_lt(old);
            new.store_array(&mut own.0[vector]);
            last[vector] = new;
        }
        shifted = [shift::<S, BACK>(simd, last), shifted[0], shifted[1]];
        changed |= u64::from(is_lower.any_true()) << turn;
    }
    in_order(changed)
}
