//! An exact monotone priority queue: a bucket queue whose first bucket is sorted.
//!
//! Equal keys leave by node, except that one pushed into the first bucket goes ahead of its equals.

use super::bucket_queue::BucketQueue;
use crate::Result;
use crate::batch::memory::TryVec;
use std::cmp::Reverse;

#[derive(Default)]
pub struct Queue {
    /// The first bucket, with its least key last.
    first: Vec<(u64, u32)>,
    buckets: BucketQueue,
}

impl Queue {
    /// Empties the queue. A bucket spans at most `width`, and keys start from about `least`.
    pub fn reset(&mut self, least: u64, width: u64) {
        self.first.clear();
        self.buckets.reset(least, width);
    }

    #[inline]
    pub fn push(&mut self, key: u64, node: u32) -> Result {
        if !self.buckets.is_due(key) {
            return self.buckets.push(key, node);
        }
        let mut at = self.first.len();
        self.first.try_push((key, node))?;
        while at > 0 && self.first[at - 1].0 < key {
            self.first.swap(at - 1, at);
            at -= 1;
        }
        Ok(())
    }

    /// Takes the entry with the least key. Entries whose node is not `wanted` may be dropped unsorted.
    #[inline]
    pub fn pop(&mut self, wanted: impl Fn(u32) -> bool) -> Result<Option<(u64, u32)>> {
        while self.first.is_empty() {
            let Some(mut entry) = self.buckets.pop()? else { return Ok(None) };
            loop {
                let kept = self.first.len() + usize::from(wanted(entry.1));
                self.first.try_push(entry)?;
                self.first.truncate(kept);
                let Some(next) = self.buckets.pop_due() else { break };
                entry = next;
            }
            if self.first.len() > 1 {
                self.sort_first();
            }
        }
        Ok(self.first.pop())
    }

    fn sort_first(&mut self) {
        self.first.sort_unstable_by_key(|&(key, node)| Reverse(u128::from(key) << 64 | u128::from(node)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use std::collections::BinaryHeap;

    #[test]
    fn keys_leave_in_the_order_of_a_binary_heap() {
        let (mut random, mut queue) = (Random::new(1), Queue::default());
        for reach in [3, 100, 16_000, 17_000, 1 << 30] {
            queue.reset(0, 4);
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
