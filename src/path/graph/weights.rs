//! What searches need to know about a graph's weights as a whole, kept up to date one edge at a time.

use super::{Edge, Graph};
use crate::error::check_limit;
use crate::path::cost::{self, Cost};
use crate::{Error, Result};
use glam::Vec3;

pub const CLOSED: i64 = i64::MAX;

pub fn fixed(weight: f32) -> i64 {
    if weight == f32::INFINITY { CLOSED } else { cost::from_float(weight) }
}

/// What a weight adds to the total.
pub fn magnitude(weight: f32) -> u128 {
    if weight == f32::INFINITY { 0 } else { fixed(weight).unsigned_abs().into() }
}

pub fn check(argument: &'static str, index: usize, weight: f32) -> Result {
    if weight == f32::INFINITY || weight.abs() <= Graph::MAX_TOTAL_WEIGHT as f32 {
        return Ok(());
    }
    let reason = format_args!("has weight {weight:?}, but a weight is within 2^36 of 0, or infinite to close an edge");
    Err(Error::invalid_item(argument, index, reason))
}

pub fn check_total(total: u128) -> Result {
    check_limit("the sum of all weights", total.div_ceil(cost::ONE.into()), Graph::MAX_TOTAL_WEIGHT)
}

#[inline]
fn distance(a: Vec3, b: Vec3) -> f64 {
    a.as_dvec3().distance(b.as_dvec3())
}

#[derive(Clone, Copy, Default)]
pub struct Weights {
    /// The sum of the open edges' magnitudes.
    pub total: Cost,
    negative: u32,
    /// The sum and the number of the logarithms of weights other than 0.
    logarithms: (u64, u64),
    /// The least weight per unit of length, and how many edges have it.
    least_rate: (f64, u32),
}

impl Weights {
    pub fn of(edges: &[Edge], positions: &[Vec3]) -> Self {
        let mut weights = Self::default();
        edges.iter().for_each(|edge| weights.count(edge, positions, 1));
        weights
    }

    /// Returns false if the edge was the last with the least rate, so that all must be counted again.
    pub fn replace(&mut self, old: &Edge, new: &Edge, positions: &[Vec3]) -> bool {
        let had_rate = self.least_rate.1 != 0;
        self.count(new, positions, 1);
        self.count(old, positions, -1);
        !had_rate || self.least_rate.1 != 0
    }

    fn count(&mut self, edge: &Edge, positions: &[Vec3], sign: i32) {
        let weight = fixed(edge.weight);
        if weight == CLOSED {
            return;
        }
        let add = |sum: u64, term: i64| sum.wrapping_add_signed(term * i64::from(sign));
        self.total = add(self.total, weight.abs());
        self.negative = self.negative.wrapping_add_signed(sign * i32::from(weight < 0));
        if let Some(logarithm) = weight.abs().checked_ilog2() {
            self.logarithms = (add(self.logarithms.0, logarithm.into()), add(self.logarithms.1, 1));
        }
        let ends = positions.get(edge.from as usize).zip(positions.get(edge.to as usize));
        if let Some(length) = ends.map(|(&from, &to)| distance(from, to)).filter(|&length| length > 0.0) {
            let (rate, (least, edges)) = (weight as f64 / length, self.least_rate);
            if sign > 0 && (edges == 0 || rate < least) {
                self.least_rate = (rate, 1);
            } else if rate == least {
                self.least_rate.1 = edges.wrapping_add_signed(sign);
            }
        }
    }

    pub fn has_negative(&self) -> bool {
        self.negative != 0
    }

    /// About the geometric mean, which a few huge weights do not move.
    pub fn typical(&self) -> Cost {
        1 << (self.logarithms.0 / self.logarithms.1.max(1))
    }

    /// A cost per unit of length that no edge undercuts, with a margin for rounding.
    pub fn rate(&self) -> f64 {
        if self.least_rate.1 == 0 { 0.0 } else { self.least_rate.0 * (1.0 - 1e-6) }
    }
}

impl Graph {
    /// A*'s heuristic: a lower bound on the cost between two nodes, at a rate that no edge undercuts.
    #[inline]
    pub(super) fn estimate(&self, rate: f64, from: u32, to: u32) -> Cost {
        if rate == 0.0 {
            return 0;
        }
        let estimate = rate * distance(self.positions[from as usize], self.positions[to as usize]);
        (estimate as i64).min(1 << 60) as Cost
    }

    pub(super) fn refuse_negative_weights(&self, algorithm: &str) -> Result {
        if !self.weights.has_negative() {
            return Ok(());
        }
        let index = self.edges.iter().position(|edge| fixed(edge.weight) < 0).expect("one was counted");
        let Edge { from, to, weight } = self.edges[index];
        let reason = format_args!("from {from} to {to} has weight {weight}, but {algorithm} takes no negative ones");
        Err(Error::invalid_item("edges", index, reason))
    }
}
