//! Each node's label: its g-score, the cheapest cost found so far, and whether it is open. A reset takes constant time.
//!
//! Each search stores its costs above a base that lies below everything stored before, so an old value always loses to
//! a new one. The lowest bit is set while the node is still open.

use super::cost::Cost;
use crate::batch::memory::prefetch_at;
use crate::{Result, pages};
use std::hint::select_unpredictable;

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
            self.values = pages::filled(u64::MAX, nodes)?;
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

    /// Whether a node that this search has reached costs less.
    #[inline]
    pub fn is_below(&self, node: usize, cost: Cost) -> bool {
        self.values[node] < self.base + 2 * cost
    }

    #[inline]
    pub fn open(&mut self, node: usize, cost: Cost) {
        self.values[node] = self.base + 2 * cost + 1;
    }

    #[inline(always)]
    pub fn view_mut(&mut self) -> LabelsMut<'_> {
        LabelsMut { values: &mut self.values, base: self.base }
    }

    #[inline(always)]
    pub fn prefetch(&self, node: usize) {
        prefetch_at(&self.values, node);
    }

    /// For a node that this search has reached.
    #[inline]
    pub fn is_open(&self, node: usize) -> bool {
        self.values[node] & 1 != 0
    }

    /// Closes a node that this search has reached, and returns its cost unless it was closed already.
    #[inline]
    pub fn close(&mut self, node: usize) -> Option<Cost> {
        let (cost, was_open) = self.close_anyway(node);
        was_open.then_some(cost)
    }

    /// Closes a node that this search has reached, and returns its cost and whether it was open.
    #[inline]
    pub fn close_anyway(&mut self, node: usize) -> (Cost, bool) {
        let value = self.values[node];
        self.values[node] = value & !1;
        ((value - self.base) / 2, value & 1 != 0)
    }

    #[inline]
    pub fn get(&self, node: usize) -> Option<Cost> {
        let value = self.values[node] - self.base;
        (value < self.span).then_some(value / 2)
    }
}

/// Labels in a form that a loop can keep in registers.
pub struct LabelsMut<'a> {
    values: &'a mut [u64],
    base: u64,
}

impl LabelsMut<'_> {
    #[inline(always)]
    pub fn improves(&self, node: usize, cost: Cost) -> bool {
        self.base + 2 * cost + 1 < self.values[node]
    }

    /// Opens a node if the cost improves it, without a branch, and says whether it did.
    #[inline(always)]
    pub fn offer(&mut self, node: usize, cost: Cost) -> bool {
        let (offered, value) = (self.base + 2 * cost + 1, &mut self.values[node]);
        let improves = offered < *value;
        *value = select_unpredictable(improves, offered, *value);
        improves
    }
}
