//! Each node's label: its g-score, the cheapest cost found so far, and whether it is open. A reset takes constant time.
//!
//! Each search stores its costs above a base that lies below everything stored before, so an old value always loses to
//! a new one. The lowest bit is set while the node is still open.

use super::around;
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

    /// Which of the eight cells round one of a grid these costs would improve, as a bit for each direction.
    #[inline(always)]
    pub fn improved_around(&self, index: usize, stride: usize, cost: Cost, steps: &[Cost; 8]) -> u8 {
        let (values, open) = (around(&self.values, index, stride), self.base + 2 * cost + 1);
        (0..8).rev().fold(0u32, |set, direction| 2 * set + u32::from(open + 2 * steps[direction] < values[direction]))
            as u8
    }

    #[inline(always)]
    pub fn view_mut(&mut self) -> LabelsMut<'_> {
        LabelsMut { values: &mut self.values, base: self.base }
    }

    #[inline(always)]
    pub fn prefetch(&self, node: usize) {
        prefetch_at(&self.values, node);
    }

    #[inline(always)]
    pub fn view(&self, nodes: usize) -> LabelView<'_> {
        LabelView { values: &self.values[..nodes], base: self.base }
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
#[derive(Clone, Copy)]
pub struct LabelView<'a> {
    values: &'a [u64],
    base: u64,
}

impl LabelView<'_> {
    /// Like [`Labels::improved_around`] on squares, where `steps` gives a straight and a diagonal step's cost for the
    /// cell in each direction. It leaves out a diagonal that a straight step from beside it is sure to beat, which
    /// would queue most cells twice.
    #[inline(always)]
    pub fn worth_stepping(&self, index: usize, stride: usize, cost: Cost, steps: impl Fn(usize) -> [Cost; 2]) -> u8 {
        let (values, open) = (around(self.values, index, stride), self.base + 2 * cost + 1);
        let mut set = 0u32;
        for corner in (0..4).rev() {
            let [straight, diagonal] = steps(4 + corner);
            let (offered, beside) = (open + 2 * diagonal, values[corner].min(values[(corner + 1) % 4]));
            set = 2 * set + u32::from((offered < values[4 + corner]) & (offered - 2 * straight <= beside | 1));
        }
        (0..4).rev().fold(set, |set, side| 2 * set + u32::from(open + 2 * steps(side)[0] < values[side])) as u8
    }
}

/// Like [`LabelView`], for writing.
pub struct LabelsMut<'a> {
    values: &'a mut [u64],
    base: u64,
}

impl LabelsMut<'_> {
    #[inline(always)]
    pub fn prefetch(&self, node: usize) {
        prefetch_at(self.values, node);
    }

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
