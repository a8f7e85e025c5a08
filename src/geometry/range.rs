//! The range of coordinates, and checks of numbers against ranges. NaN fails them all.

use crate::error::check_items;
use crate::{Error, Result};
use glam::Vec3;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// The greatest size of a coordinate or a length. It keeps every product in the tests finite.
pub const MAX_COORDINATE: f32 = 1e9;
/// The sizes that a length, a speed or a time may have.
pub const MAGNITUDES: RangeInclusive<f32> = 0.0..=MAX_COORDINATE;
/// Completes an error's sentence where [`is_in_range`] fails.
pub const OUT_OF_RANGE: &str = "is not finite, or is past 1e9";

/// Whether no coordinate is larger than the limit.
#[inline]
pub fn is_within(vector: Vec3, limit: f32) -> bool {
    (vector.x.abs() <= limit) & (vector.y.abs() <= limit) & (vector.z.abs() <= limit)
}

#[inline]
pub fn is_in_range(vector: Vec3) -> bool {
    is_within(vector, MAX_COORDINATE)
}

pub fn check_vector(argument: &'static str, vector: Vec3) -> Result {
    if is_in_range(vector) { Ok(()) } else { Err(Error::invalid(argument, OUT_OF_RANGE)) }
}

#[inline]
pub fn check_vectors(argument: &'static str, vectors: impl IntoIterator<Item = Vec3>) -> Result {
    check_items(argument, vectors, |vector| (!is_in_range(vector)).then_some(OUT_OF_RANGE))
}

#[inline]
pub fn check_finite(argument: &'static str, vectors: impl IntoIterator<Item = Vec3>) -> Result {
    check_items(argument, vectors, |vector| (!vector.is_finite()).then_some("is not finite"))
}

#[inline]
pub fn check_range<T: PartialOrd + Display>(argument: &'static str, value: T, range: RangeInclusive<T>) -> Result {
    let (low, high) = (range.start(), range.end());
    require(range.contains(&value), argument, &value, format_args!("from {low} to {high}"))
}

/// For a length that must not be 0.
pub fn check_positive(argument: &'static str, value: f32) -> Result {
    require(value > 0.0 && value <= MAX_COORDINATE, argument, value, "above 0 and at most 1e9")
}

/// For a limit that may be infinite.
#[inline]
pub fn check_not_negative(argument: &'static str, value: f32) -> Result {
    require(value >= 0.0, argument, value, "0 or more")
}

#[inline]
fn require(holds: bool, argument: &'static str, value: impl Display, rule: impl Display) -> Result {
    if holds { Ok(()) } else { Err(Error::invalid(argument, format_args!("is {value}, but must be {rule}"))) }
}
