//! Rectangles within one cell, packed so that a vector holds one in each lane.

use fearless_simd::{mask32x8, prelude::*, u8x32, u32x8};
use std::array::from_fn;
use std::ops::{BitOr, BitOrAssign};

/// The steps along a cell.
pub const STEPS: u8 = 128;

/// A byte for each side: how far the least x and z are from the cell's far sides, and then the greatest x and z. So a
/// union is the greater of each byte, and nothing is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent(pub u32);

pub const NOTHING: Extent = Extent(0);
pub const WHOLE: Extent = Extent(u32::from_le_bytes([STEPS; 4]));

impl Extent {
    /// From the least x and z, and then the greatest.
    #[inline(always)]
    pub fn new([left, near, right, far]: [u8; 4]) -> Self {
        Self(u32::from_le_bytes([STEPS - left, STEPS - near, right, far]))
    }

    /// How far it gets across the cell toward the east, north, west or south.
    #[inline(always)]
    pub fn reach(self, direction: usize) -> u8 {
        (self.0 >> (8 * (direction ^ 2))) as u8
    }

    /// Pressed into a line that lies across a direction, so far along it.
    #[inline(always)]
    pub fn flattened(self, direction: usize, reach: u8) -> Self {
        let (ahead, behind) = (8 * (direction ^ 2), 8 * direction);
        Self(
            self.0 & !(0xff << ahead | 0xff << behind) | u32::from(reach) << ahead | u32::from(STEPS - reach) << behind,
        )
    }
}

/// The least rectangle round both.
impl BitOr for Extent {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        let (a, b) = (self.0.to_le_bytes(), other.0.to_le_bytes());
        Self(u32::from_le_bytes(from_fn(|side| a[side].max(b[side]))))
    }
}

impl BitOrAssign for Extent {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// Of the extents in each lane.
#[inline(always)]
pub fn union<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> u32x8<S> {
    a.bitcast::<u8x32<S>>().max(b.bitcast::<u8x32<S>>()).bitcast()
}

/// Each lane, or 0, which is [`NOTHING`].
#[inline(always)]
pub fn only_if<S: Simd>(values: u32x8<S>, holds: mask32x8<S>) -> u32x8<S> {
    values & holds.to_vector().bitcast::<u32x8<S>>()
}
