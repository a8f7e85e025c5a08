//! The cheapest cost found so far for each node, reset in constant time.
//!
//! Each search stores its costs above a base that lies below everything stored before, so an old value always loses
//! to a new one. The lowest bit is set while the node is still open.

use super::cost::Cost;
use crate::Result;

#[derive(Default)]
pub struct Labels {
    values: Vec<u64>,
    base: u64,
    span: u64,
}

impl Labels {
    /// Forgets all costs. No cost of the coming search may exceed `greatest`, which is below 2⁶².
    pub fn reset(&mut self, nodes: usize, greatest: Cost) -> Result {
        if self.values.len() < nodes {
            self.values.try_reserve_exact(nodes - self.values.len())?;
            self.values.resize(nodes, u64::MAX);
        }
        self.span = 2 * greatest + 2;
        if self.base < self.span {
            self.values.fill(u64::MAX);
            self.base = u64::MAX - 1;
        }
        self.base -= self.span;
        Ok(())
    }

    #[inline]
    pub fn improves(&self, node: usize, cost: Cost) -> bool {
        self.base + 2 * cost + 1 < self.values[node]
    }

    #[inline]
    pub fn open(&mut self, node: usize, cost: Cost) {
        self.values[node] = self.base + 2 * cost + 1;
    }

    /// Which of the eight cells round one of a grid these costs would improve, as a bit for each direction.
    #[inline(always)]
    pub fn improved_around(&self, index: usize, stride: usize, cost: Cost, steps: &[Cost; 8]) -> u8 {
        let (values, open) = (super::grid::lattice::around(&self.values, index, stride), self.base + 2 * cost + 1);
        (0..8).rev().fold(0u32, |set, direction| 2 * set + u32::from(open + 2 * steps[direction] < values[direction]))
            as u8
    }

    /// For a node that this search has reached.
    #[inline]
    pub fn is_open(&self, node: usize) -> bool {
        self.values[node] & 1 != 0
    }

    /// Closes a node that this search has reached, and returns its cost unless it was closed already.
    #[inline]
    pub fn close(&mut self, node: usize) -> Option<Cost> {
        let value = self.values[node];
        self.values[node] = value & !1;
        (value & 1 != 0).then(|| (value - self.base) / 2)
    }

    #[inline]
    pub fn get(&self, node: usize) -> Option<Cost> {
        let value = self.values[node] - self.base;
        (value < self.span).then_some(value / 2)
    }
}
