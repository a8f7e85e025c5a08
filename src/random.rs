//! Seeded random numbers. A seed gives the same sequence on every machine and in every release.

use crate::batch::Output;
use crate::{Error, Result};
use glam::{Vec2, Vec3};

/// O'Neill's PCG32. It is written out here because its state is part of the C ABI and of saves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random {
    pub(crate) state: u64,
    pub(crate) increment: u64,
}

impl Random {
    /// Starts the sequence of a seed.
    pub fn new(seed: u64) -> Self {
        Self::with_stream(seed, 0)
    }

    /// Starts one of a seed's many separate sequences.
    pub fn with_stream(seed: u64, stream: u64) -> Self {
        let increment = stream << 1 | 1;
        let mut random = Self { state: seed.wrapping_add(increment), increment };
        random.next_u32();
        random
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let old = self.state;
        // The increment must be odd even in a state that came from outside, or the sequence could stick.
        self.state = old.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(self.increment | 1);
        (((old >> 18 ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) | u64::from(self.next_u32()) << 32
    }

    /// An unbiased integer in `0..bound`, by Lemire's method. A bound of 0 gives 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.next_u32()) * u64::from(bound);
            let remainder = product as u32;
            if remainder >= bound || remainder >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// An unbiased integer in `low..=high`. Panics if `low` is greater than `high`.
    #[inline]
    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        assert!(low <= high, "empty range");
        match (high - low).checked_add(1) {
            Some(span) => low + self.below(span),
            None => self.next_u32(),
        }
    }

    /// Fills `out` with unbiased integers in `low..=high`.
    pub fn integers(&mut self, low: i32, high: i32, out: &mut (impl Output<i32> + ?Sized)) -> Result {
        if low > high {
            return Err(Error::invalid("high", format_args!("is {high}, which is below `low`, {low}")));
        }
        out.init(|_| low.wrapping_add_unsigned(self.between(0, high.abs_diff(low))));
        Ok(())
    }

    /// A multiple of 2⁻²⁴ in `[0, 1)`.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number from `low` to `high`.
    #[inline]
    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// A point on the unit circle.
    pub fn direction_2d(&mut self) -> Vec2 {
        Vec2::from_angle(self.range(-std::f32::consts::PI, std::f32::consts::PI))
    }

    /// A point on the unit sphere.
    pub fn direction(&mut self) -> Vec3 {
        let z = self.range(-1.0, 1.0);
        (self.direction_2d() * (1.0 - z * z).sqrt()).extend(z)
    }

    /// Puts the items in an unbiased order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
