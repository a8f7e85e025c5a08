//! The open nodes of a grid search, handed out a few at a time so that their expansions overlap in the processor.
//!
//! The order is only roughly that of the keys. A search stays exact by opening a node again when its cost falls, and
//! by ending only when no lesser key waits.

use super::ring::Ring;
use crate::Result;
use std::ops::Range;

const MOST_AT_ONCE: usize = 32;
/// A batch is this small a share of the open nodes, so that few of them improve one another.
const OPEN_PER_TAKEN: usize = 16;

#[derive(Default)]
pub struct Frontier {
    ring: Ring,
    batch: [(u64, u32); MOST_AT_ONCE],
    waiting: Range<usize>,
}

impl Frontier {
    /// Empties it. A bucket spans at most `width`, and keys start from about `least`.
    pub fn reset(&mut self, least: u64, width: u64) {
        self.ring.reset(least, width);
        self.waiting = 0..0;
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, node: u32) -> Result {
        self.ring.push(key, node)
    }

    /// Takes a node with about the least key. Those that are not `wanted` may be dropped.
    #[inline(always)]
    pub fn pop(&mut self, wanted: impl Fn(u32) -> bool) -> Result<Option<u32>> {
        self.pop_with(wanted, |ring| (ring.len() / OPEN_PER_TAKEN).clamp(1, MOST_AT_ONCE), Ring::pop)
    }

    /// Like [`Frontier::pop`], but never takes from a bucket before the earlier ones are done with.
    #[inline(always)]
    pub fn pop_by_bucket(&mut self, wanted: impl Fn(u32) -> bool) -> Result<Option<u32>> {
        self.pop_with(wanted, |_| MOST_AT_ONCE, |ring| Ok(ring.pop_due()))
    }

    #[inline(always)]
    fn pop_with(
        &mut self,
        wanted: impl Fn(u32) -> bool,
        batch_size: impl Fn(&Ring) -> usize,
        further: impl Fn(&mut Ring) -> Result<Option<(u64, u32)>>,
    ) -> Result<Option<u32>> {
        while self.waiting.start == self.waiting.end {
            let Some(first) = self.ring.pop()? else { return Ok(None) };
            self.batch[0] = first;
            let mut kept = usize::from(wanted(first.1));
            for _ in 1..batch_size(&self.ring) {
                let Some(entry) = further(&mut self.ring)? else { break };
                self.batch[kept % MOST_AT_ONCE] = entry;
                kept += usize::from(wanted(entry.1));
            }
            self.waiting = 0..kept;
        }
        self.waiting.start += 1;
        Ok(Some(self.batch[(self.waiting.start - 1) % MOST_AT_ONCE].1))
    }

    /// If the node that has just left overtook a lesser key, puts it back behind that and returns true.
    pub fn put_back_if_early(&mut self, key: u64, node: u32) -> Result<bool> {
        let batch = self.batch[self.waiting.clone()].iter().map(|&(key, _)| key);
        let is_early = batch.chain(self.ring.due_keys()).any(|other| other < key);
        if is_early {
            self.ring.push(self.ring.first_key_not_due(), node)?;
        }
        Ok(is_early)
    }
}
