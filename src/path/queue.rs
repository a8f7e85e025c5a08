//! A priority queue for keys that rise as a search goes on: a ring of buckets, of which only the first is sorted.
//!
//! Entries leave in order of key. Equal keys leave by node, except that one pushed into the first bucket goes ahead
//! of its equals, so that a search dives along a plateau. Keys too far ahead for the ring wait in a heap.

use crate::Result;
use crate::batch::memory::TryVec;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: usize = 4096;
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    key: u64,
    node: u32,
    next: u32,
}

#[derive(Default)]
pub struct Queue {
    /// The first bucket, with its least key last.
    first: Vec<(u64, u32)>,
    first_bucket: u64,
    shift: u32,
    sorts: bool,
    heads: Vec<u32>,
    /// A bit for each bucket that has entries, in words that `occupied_words` has a bit for.
    occupied: Vec<u64>,
    occupied_words: u64,
    links: Vec<Link>,
    free: u32,
    far: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Queue {
    /// Empties the queue. A bucket spans at most `width`, and keys start from about `least`.
    pub fn reset(&mut self, least: u64, width: u64) -> Result {
        self.heads.try_resize(BUCKETS, END)?;
        self.occupied.try_resize(BUCKETS / 64, 0)?;
        while self.occupied_words != 0 {
            self.occupied[self.occupied_words.trailing_zeros() as usize] = 0;
            self.occupied_words &= self.occupied_words - 1;
        }
        self.first.clear();
        self.links.clear();
        self.far.clear();
        self.shift = width.max(1).ilog2();
        (self.first_bucket, self.free, self.sorts) = (least >> self.shift, END, true);
        Ok(())
    }

    /// For a search whose keys rise by at least `least_step` a step, where the order within a bucket cannot matter.
    pub fn reset_unsorted(&mut self, least_step: u64) -> Result {
        self.reset(0, least_step)?;
        self.sorts = false;
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, key: u64, node: u32) -> Result {
        let bucket = key >> self.shift;
        if bucket <= self.first_bucket {
            return self.push_first(key, node);
        }
        if bucket - self.first_bucket >= BUCKETS as u64 {
            return self.push_far(key, node);
        }
        if self.free == END {
            self.links.try_push(Link { key, node, next: END })?;
            self.free = self.links.len() as u32 - 1;
        }
        let slot = bucket as usize % BUCKETS;
        let (word, head) = (&mut self.occupied[slot / 64], &mut self.heads[slot]);
        let next = std::hint::select_unpredictable(*word >> (slot % 64) & 1 != 0, *head, END);
        *word |= 1 << (slot % 64);
        self.occupied_words |= 1 << (slot / 64);
        *head = self.free;
        self.free = std::mem::replace(&mut self.links[self.free as usize], Link { key, node, next }).next;
        Ok(())
    }

    #[inline]
    fn push_first(&mut self, key: u64, node: u32) -> Result {
        let mut at = self.first.len();
        self.first.try_push((key, node))?;
        while at > 0 && self.first[at - 1].0 < key {
            self.first.swap(at - 1, at);
            at -= 1;
        }
        Ok(())
    }

    #[cold]
    fn push_far(&mut self, key: u64, node: u32) -> Result {
        self.far.try_reserve(1)?;
        self.far.push(Reverse((key, node)));
        Ok(())
    }

    /// Takes the entry with the least key. Entries whose node is not `wanted` may be dropped unsorted.
    #[inline]
    pub fn pop(&mut self, wanted: impl Fn(u32) -> bool) -> Result<Option<(u64, u32)>> {
        while self.first.is_empty() {
            let near = self.next_in_ring();
            let far = self.far.peek().map_or(u64::MAX, |Reverse((key, _))| key >> self.shift);
            if near.min(far) == u64::MAX {
                return Ok(None);
            }
            self.first_bucket = near.min(far);
            if near <= far {
                self.drain_bucket(near as usize % BUCKETS, &wanted)?;
            }
            if far <= near {
                self.drain_far()?;
            }
            if self.sorts && self.first.len() > 1 {
                self.sort_first();
            }
        }
        Ok(self.first.pop())
    }

    fn sort_first(&mut self) {
        self.first.sort_unstable_by_key(|&(key, node)| Reverse(u128::from(key) << 64 | u128::from(node)));
    }

    #[inline]
    fn next_in_ring(&self) -> u64 {
        if self.occupied_words == 0 {
            return u64::MAX;
        }
        let from = self.first_bucket as usize % BUCKETS;
        let ahead = self.occupied[from / 64] >> (from % 64);
        if ahead != 0 {
            return self.first_bucket + u64::from(ahead.trailing_zeros());
        }
        let after = from / 64 + 1;
        let word = (after + self.occupied_words.rotate_right(after as u32).trailing_zeros() as usize) % 64;
        let slot = word * 64 + self.occupied[word].trailing_zeros() as usize;
        self.first_bucket + (slot.wrapping_sub(from) % BUCKETS) as u64
    }

    #[inline]
    fn drain_bucket(&mut self, slot: usize, wanted: impl Fn(u32) -> bool) -> Result {
        let word = &mut self.occupied[slot / 64];
        *word &= !(1 << (slot % 64));
        self.occupied_words &= !(u64::from(*word == 0) << (slot / 64));
        let mut at = self.heads[slot];
        while at != END {
            let link = &mut self.links[at as usize];
            let Link { key, node, next } = *link;
            (link.next, self.free, at) = (self.free, at, next);
            let kept = self.first.len() + usize::from(wanted(node));
            self.first.try_push((key, node))?;
            self.first.truncate(kept);
        }
        Ok(())
    }

    #[cold]
    fn drain_far(&mut self) -> Result {
        while let Some(&Reverse(entry)) = self.far.peek().filter(|top| top.0.0 >> self.shift == self.first_bucket) {
            self.first.try_push(entry)?;
            self.far.pop();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn keys_leave_in_the_order_of_a_binary_heap() {
        let (mut random, mut queue) = (Random::new(1), Queue::default());
        for reach in [3, 100, 16_000, 17_000, 1 << 30] {
            queue.reset(0, 4).unwrap();
            let (mut heap, mut least) = (BinaryHeap::new(), 0);
            for node in 0..5000 {
                for _ in 0..random.below(3) {
                    let key = least + u64::from(random.below(reach));
                    heap.push(Reverse(key));
                    queue.push(key, node).unwrap();
                }
                let expected = heap.pop().map(|Reverse(key)| key);
                assert_eq!(queue.pop(|_| true).unwrap().map(|(key, _)| key), expected);
                least = expected.unwrap_or(least);
            }
        }
    }
}
