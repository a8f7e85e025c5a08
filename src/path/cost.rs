//! Fixed-point costs with 24 fractional bits. Sums are exact, so ties are ties on every machine.

use crate::Result;
use crate::geometry::check_not_negative;

pub type Cost = u64;

pub const ONE: Cost = 1 << 24;
/// Above the cost of any path, and small enough that a few such values can be added.
pub const UNREACHED: Cost = 1 << 62;

/// `straight` times √2, for a cost of at most 2³⁴. Whole costs and halves are not rounded, so two diagonals over 1 tie
/// with one over 2.
pub const fn diagonal(straight: Cost) -> Cost {
    const SQRT_2: u64 = 23_726_566;
    (straight * SQRT_2 + ONE / 2) / ONE
}

pub fn from_float(cost: f32) -> i64 {
    libm::round(f64::from(cost) * ONE as f64) as i64
}

pub fn to_float(cost: i64) -> f32 {
    cost as f32 / ONE as f32
}

/// The greatest cost that is reported as `max_cost` or less, so that a cost just reported is within its own limit.
pub fn limit(argument: &'static str, max_cost: f32) -> Result<Cost> {
    check_not_negative(argument, max_cost).map(|()| checked_limit(max_cost))
}

/// Like [`limit`], for a cost that is known not to be negative.
pub fn checked_limit(max_cost: f32) -> Cost {
    let halfway = (f64::from(max_cost) + f64::from(max_cost.next_up())) / 2.0;
    let limit = ((halfway * ONE as f64) as Cost).min(UNREACHED - 1);
    limit - Cost::from(to_float(limit as i64) > max_cost)
}

/// A budget as the API states it, where 0 sets no limit.
pub fn budget(max_nodes: u64) -> u64 {
    if max_nodes == 0 { u64::MAX } else { max_nodes }
}
