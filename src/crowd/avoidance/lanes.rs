//! Arithmetic on as many agents as the processor's vectors hold, a lane each. No lane may affect another, since the
//! width differs between machines.

use crate::geometry::set_bits;
use fearless_simd::prelude::*;
use std::ops::{Add, Mul, Sub};

/// The widest vector has this many lanes.
pub const MOST_LANES: usize = 16;

pub type Floats<S> = <S as Simd>::f32s;
pub type Words<S> = <S as Simd>::u32s;
pub type Mask<S> = <S as Simd>::mask32s;

/// A vector in the plane for each lane.
#[derive(Clone, Copy)]
pub struct Vectors<S: Simd> {
    pub x: Floats<S>,
    pub y: Floats<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: glam::Vec2) -> Self {
        Self { x: splat(simd, vector.x), y: splat(simd, vector.y) }
    }

    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self::splat(simd, glam::Vec2::ZERO)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Floats<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> Floats<S> {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline(always)]
    pub fn length_squared(self) -> Floats<S> {
        self.dot(self)
    }

    #[inline(always)]
    pub fn times(self, factors: Floats<S>) -> Self {
        Self { x: self.x * factors, y: self.y * factors }
    }

    #[inline(always)]
    pub fn is_zero(self) -> Mask<S> {
        self.x.simd_eq(0.0) & self.y.simd_eq(0.0)
    }

    /// Takes the other's value in the lanes of the mask.
    #[inline(always)]
    pub fn replaced(self, mask: Mask<S>, other: Self) -> Self {
        Self { x: mask.select(other.x, self.x), y: mask.select(other.y, self.y) }
    }

    #[inline(always)]
    pub fn clamp_length(self, length: Floats<S>) -> Self {
        let squared = self.length_squared();
        self.replaced(squared.simd_gt(length * length), self.times(length / squared.sqrt()))
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> glam::Vec2 {
        glam::Vec2::new(self.x[lane], self.y[lane])
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, vector: glam::Vec2) {
        (self.x[lane], self.y[lane]) = vector.into();
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<S: Simd> Mul<f32> for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: f32) -> Floats<S> {
    Floats::<S>::splat(simd, value)
}

/// The second on a tie or a NaN. Only x86's own instruction promises that.
#[inline(always)]
pub fn max_lanes<S: Simd, F: SimdFloat<S>>(a: F, b: F) -> F {
    if cfg!(target_arch = "x86_64") { a.max(b) } else { a.simd_gt(b).select(a, b) }
}

#[inline(always)]
pub fn min_lanes<S: Simd, F: SimdFloat<S>>(a: F, b: F) -> F {
    if cfg!(target_arch = "x86_64") { a.min(b) } else { a.simd_lt(b).select(a, b) }
}

/// Turns a row for each lane into a vector for each column.
#[inline(always)]
pub fn transposed<S: Simd>(simd: S, rows: &[&[f32; 16]; MOST_LANES]) -> [Floats<S>; 16] {
    let (width, mut columns) = (Floats::<S>::LEN, [splat(simd, 0.0); 16]);
    for block in 0..16 / width {
        let square = &mut columns[block * width..][..width];
        #[cfg(target_arch = "x86_64")]
        if let (8, Some(avx2)) = (width, simd.level().as_avx2()) {
            for quad in 0..2 {
                let four = transposed_quads(avx2, rows, 2 * block + quad);
                for column in 0..4 {
                    square[4 * quad + column] = Floats::<S>::from_slice(simd, &four[column]);
                }
            }
            continue;
        }
        for lane in 0..width {
            square[lane] = Floats::<S>::from_slice(simd, &rows[lane][block * width..][..width]);
        }
        // Each round swaps one bit of the row's number for one of the column's.
        for round in 0..width.ilog2() {
            let half = width >> (round + 1);
            for pair in 0..width / 2 {
                let low = pair + (pair & !(half - 1));
                (square[low], square[low + half]) = square[low].interleave(square[low + half]);
            }
        }
    }
    columns
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// Four columns of eight rows. AVX2 is slow to shuffle across the halves of a vector, so the loads do that part.
    #[inline(always)]
    fn transposed_quads(avx2: Avx2, rows: &[&[f32; 16]; MOST_LANES], quad: usize) -> [[f32; 8]; 4] {
        use std::arch::x86_64::{_mm256_set_m128, _mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};
        let load = |row: usize| bytemuck::must_cast(rows[row].as_chunks::<4>().0[quad]);
        let pair = |row: usize| _mm256_set_m128(load(row + 4), load(row));
        let (a, b, c, d) = (pair(0), pair(1), pair(2), pair(3));
        let (low, high) = (
            [_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d)],
            [_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d)],
        );
        bytemuck::must_cast([
            _mm256_shuffle_ps::<0x44>(low[0], low[1]),
            _mm256_shuffle_ps::<0xEE>(low[0], low[1]),
            _mm256_shuffle_ps::<0x44>(high[0], high[1]),
            _mm256_shuffle_ps::<0xEE>(high[0], high[1]),
        ])
    }
);

/// The lanes that are set in a mask, lowest first.
#[inline(always)]
pub fn set_lanes(mask: u64) -> impl Iterator<Item = usize> {
    set_bits(mask as u16)
}
