//! The open list: a binary heap of keys that hold an estimate, a kind and an index, and so have a total order.

use crate::Result;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const INDEX_BITS: u32 = 30;
const INDEX: u32 = (1 << INDEX_BITS) - 1;

/// On a tie the lowest kind, and the latest entry, go first.
#[derive(Clone, Copy)]
pub enum Entry {
    Arrival,
    Wedge,
    Root,
}

#[derive(Default)]
pub struct Queue {
    heap: BinaryHeap<Reverse<u64>>,
    /// The best entry since the last was taken, which is often the next, and so need not pass through the heap.
    held: Option<u64>,
    limit: f32,
}

impl Queue {
    /// From now on, it ignores estimates above the limit.
    pub fn clear(&mut self, limit: f32) {
        self.heap.clear();
        (self.held, self.limit) = (None, limit);
    }

    #[inline(always)]
    pub fn push(&mut self, estimate: f32, kind: Entry, index: usize) -> Result {
        let key =
            u64::from(estimate.to_bits()) << 32 | u64::from((kind as u32) << INDEX_BITS | !(index as u32) & INDEX);
        if estimate <= self.limit
            && let Some(held) = self.held.replace(key)
        {
            self.heap.try_reserve(1)?;
            self.heap.push(Reverse(held.max(key)));
            self.held = Some(held.min(key));
        }
        Ok(())
    }

    /// The entry with the least estimate, its index, and that estimate.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Entry, u32, f32)> {
        let key = match self.held.take() {
            None => self.heap.pop()?.0,
            Some(held) => match self.heap.peek_mut() {
                Some(mut top) if top.0 < held => std::mem::replace(&mut top.0, held),
                _ => held,
            },
        };
        let kind = match key as u32 >> INDEX_BITS {
            0 => Entry::Arrival,
            1 => Entry::Wedge,
            _ => Entry::Root,
        };
        Some((kind, !key as u32 & INDEX, f32::from_bits((key >> 32) as u32)))
    }
}
