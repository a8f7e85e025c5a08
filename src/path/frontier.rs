//! The open list of a flow field's Dijkstra search, handed out a few nodes at a time so that their expansions overlap
//! in the processor.

use super::bucket_queue::BucketQueue;
use crate::Result;
use std::ops::Range;

const MOST_AT_ONCE: usize = 32;

#[derive(Default)]
pub struct Frontier {
    buckets: BucketQueue,
    batch: [u32; MOST_AT_ONCE],
    waiting: Range<usize>,
}

impl Frontier {
    /// Empties it. A bucket spans at most `width`, and keys start from about `least`.
    pub fn reset(&mut self, least: u64, width: u64) {
        self.buckets.reset(least, width);
        self.waiting = 0..0;
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, node: u32) -> Result {
        self.buckets.push(key, node)
    }

    /// Takes a node from the first bucket. Those that are not `wanted` may be dropped.
    #[inline(always)]
    pub fn pop(&mut self, wanted: impl Fn(u32) -> bool) -> Result<Option<u32>> {
        while self.waiting.start == self.waiting.end {
            let Some((_, first)) = self.buckets.pop()? else { return Ok(None) };
            self.batch[0] = first;
            let mut kept = usize::from(wanted(first));
            for _ in 1..MOST_AT_ONCE {
                let Some((_, node)) = self.buckets.pop_due() else { break };
                self.batch[kept % MOST_AT_ONCE] = node;
                kept += usize::from(wanted(node));
            }
            self.waiting = 0..kept;
        }
        self.waiting.start += 1;
        Ok(Some(self.batch[(self.waiting.start - 1) % MOST_AT_ONCE]))
    }
}
