//! The two kinds of number in which sweeps count costs, and their vectors.

use crate::path::grid::layer::tiles::LANES;
use fearless_simd::prelude::*;
use fearless_simd::{f64x4, i32x8};
use std::ops::{Add, Mul, Sub};

pub trait Label:
    Copy + Default + PartialOrd + Add<Output = Self> + Mul<Output = Self> + From<i32> + Into<f64> + 'static
{
    /// Above every label. It can be added to itself and to a step.
    const UNREACHED: Self;
    const WIDTH: usize;
    /// In a line.
    const VECTORS: usize = LANES / Self::WIDTH;
    type Vector<S: Simd>: SimdBase<S, Element = Self>
        + Add<Output = Self::Vector<S>>
        + Sub<Output = Self::Vector<S>>
        + Mul<Output = Self::Vector<S>>;

    /// For a number that the type can hold.
    fn from_f64(value: f64) -> Self;
    /// 0 in each lane whose bit is set, and `UNREACHED` in the others.
    fn penalties(lanes: usize) -> &'static [Self];
    /// The lanes of `high`, moved up by one, with the last of `low` first.
    fn shift_up<S: Simd>(low: Self::Vector<S>, high: Self::Vector<S>) -> Self::Vector<S>;
}

#[repr(C, align(32))]
struct Aligned<T>(T);

macro_rules! label {
    ($(#[$doc:meta])* $number:ident in $vector:ident of $width:literal, below $unreached:expr) => {
        $(#[$doc])*
        impl Label for $number {
            const UNREACHED: Self = $unreached;
            const WIDTH: usize = $width;
            type Vector<S: Simd> = $vector<S>;

            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn penalties(lanes: usize) -> &'static [Self] {
                static TABLE: Aligned<[[$number; $width]; 1 << $width]> = {
                    let (mut table, mut bit) = ([[$number::UNREACHED; $width]; 1 << $width], 0);
                    while bit < $width << $width {
                        if (bit / $width) >> (bit % $width) & 1 != 0 {
                            table[bit / $width][bit % $width] = 0 as $number;
                        }
                        bit += 1;
                    }
                    Aligned(table)
                };
                &TABLE.0[lanes % (1 << $width)]
            }

            #[inline(always)]
            fn shift_up<S: Simd>(low: $vector<S>, high: $vector<S>) -> $vector<S> {
                low.slide::<{ $width - 1 }>(high)
            }
        }
    };
}

label! {
    /// Twice as many fit a vector, but costs must be small multiples of one.
    i32 in i32x8 of 8, below (1 << 30) - (1 << 23)
}

label! {
    /// Fixed-point costs as they are: no processor lacks a vector minimum for this type. They are exact below 2⁵³, which
    /// is a cost of 2²⁹, and beyond it round alike everywhere.
    f64 in f64x4 of 4, below f64::INFINITY
}

/// A value for each lane of a line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Lanes<L>(pub [L; LANES]);

impl<L: Label> Lanes<L> {
    pub const UNREACHED: Self = Self([L::UNREACHED; LANES]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, vector: usize) -> L::Vector<S> {
        L::Vector::<S>::from_slice(simd, &self.0[vector * L::WIDTH..][..L::WIDTH])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: usize, values: L::Vector<S>) {
        values.store_slice(&mut self.0[vector * L::WIDTH..][..L::WIDTH]);
    }
}
