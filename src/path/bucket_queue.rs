//! A bucket queue (Dial, 1969), for keys that rise as a search goes on: a ring of buckets, each a stack. It has almost
//! no branches.
//!
//! Entries leave bucket by bucket, so one may overtake another whose key is less by under a bucket's width. The latest
//! leaves first, which makes a search dive along a plateau. Keys too far ahead for the ring wait in a heap.

use crate::Result;
use crate::batch::memory::TryVec;
use crate::state::{Reader, Writer, record, require};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

const BUCKETS: usize = 4096;
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    key: u64,
    node: u32,
    next: u32,
}

pub struct BucketQueue {
    /// The number of the first bucket, counted from key 0.
    first: u64,
    shift: u32,
    /// A bit for each bucket that has entries. Only their heads mean anything.
    occupied: [u64; BUCKETS / 64],
    /// Allocated with the first links. In place, it would take 16 KB of stack each time that its owner moved.
    heads: Vec<u32>,
    links: Vec<Link>,
    free: u32,
    near: usize,
    far: BinaryHeap<Reverse<(u64, u32)>>,
    first_far: u64,
}

impl Default for BucketQueue {
    fn default() -> Self {
        let (occupied, heads, links, far) = ([0; BUCKETS / 64], Vec::new(), Vec::new(), BinaryHeap::new());
        Self { first: 0, shift: 0, occupied, heads, links, free: END, near: 0, far, first_far: u64::MAX }
    }
}

impl BucketQueue {
    /// Empties the queue. A bucket spans at most `width`, and keys start from about `least`.
    pub fn reset(&mut self, least: u64, width: u64) {
        self.occupied.fill(0);
        self.links.clear();
        self.far.clear();
        self.shift = width.max(1).ilog2();
        (self.first, self.free, self.near, self.first_far) = (least >> self.shift, END, 0, u64::MAX);
    }

    /// Whether a key belongs in the bucket that entries are leaving, or an earlier one.
    #[inline]
    pub fn is_due(&self, key: u64) -> bool {
        key >> self.shift <= self.first
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, node: u32) -> Result {
        if self.try_link(key, node) { Ok(()) } else { self.push_slowly(key, node) }
    }

    #[inline(always)]
    fn try_link(&mut self, key: u64, node: u32) -> bool {
        let bucket = (key >> self.shift).max(self.first);
        let has_room = bucket - self.first < BUCKETS as u64 && (self.free as usize) < self.links.len();
        if has_room {
            self.link(bucket, key, node);
        }
        has_room
    }

    #[inline(always)]
    fn link(&mut self, bucket: u64, key: u64, node: u32) {
        let slot = bucket as usize % BUCKETS;
        // SAFETY: there is a free link, and the heads are made before any. A check costs flow fields 2%.
        let (word, head) = (&mut self.occupied[slot / 64], unsafe { self.heads.get_unchecked_mut(slot) });
        let next = select_unpredictable(*word >> (slot % 64) & 1 != 0, *head, END);
        *word |= 1 << (slot % 64);
        *head = self.free;
        self.free = std::mem::replace(&mut self.links[self.free as usize], Link { key, node, next }).next;
        self.near += 1;
    }

    #[cold]
    fn push_slowly(&mut self, key: u64, node: u32) -> Result {
        const LINKS_AT_A_TIME: u32 = 32;
        let bucket = (key >> self.shift).max(self.first);
        if bucket - self.first >= BUCKETS as u64 {
            self.far.try_reserve(1)?;
            self.far.push(Reverse((key, node)));
            self.first_far = self.first_far.min(bucket);
            return Ok(());
        }
        self.heads.try_resize(BUCKETS, 0)?;
        for _ in 0..LINKS_AT_A_TIME {
            self.links.try_push(Link { key, node, next: self.free })?;
            self.free = self.links.len() as u32 - 1;
        }
        self.link(bucket, key, node);
        Ok(())
    }

    /// Takes the latest entry of the first bucket that has any.
    #[inline(always)]
    pub fn pop(&mut self) -> Result<Option<(u64, u32)>> {
        Ok((self.step_to_next() || self.seek()?).then(|| self.unlink()))
    }

    /// Fills as much of `entries` as it can, and returns how many that is.
    #[inline(never)]
    pub fn pop_into(&mut self, entries: &mut [(u64, u32)]) -> Result<usize> {
        let mut taken = 0;
        while taken < entries.len() {
            // With no call in this loop, the ring's fields stay in registers.
            while taken < entries.len() && self.step_to_next() {
                entries[taken] = self.unlink();
                taken += 1;
            }
            if taken < entries.len() && !self.seek()? {
                break;
            }
        }
        Ok(taken)
    }

    /// Moves on to the next bucket that has entries, if it is close by.
    #[inline(always)]
    fn step_to_next(&mut self) -> bool {
        let slot = self.first as usize % BUCKETS;
        let ahead = self.occupied[slot / 64] >> (slot % 64);
        let next = self.first + u64::from(ahead.trailing_zeros());
        let is_close = ahead != 0 && next < self.first_far;
        self.first = if is_close { next } else { self.first };
        is_close
    }

    /// Takes another entry from the bucket that the last one left.
    #[inline]
    pub fn pop_due(&mut self) -> Option<(u64, u32)> {
        self.has_due().then(|| self.unlink())
    }

    #[inline]
    fn has_due(&self) -> bool {
        let slot = self.first as usize % BUCKETS;
        self.occupied[slot / 64] >> (slot % 64) & 1 != 0
    }

    #[inline(always)]
    fn unlink(&mut self) -> (u64, u32) {
        let slot = self.first as usize % BUCKETS;
        let head = &mut self.heads[slot];
        let link = &mut self.links[*head as usize];
        let Link { key, node, next } = *link;
        (link.next, self.free, *head) = (self.free, *head, next);
        self.occupied[slot / 64] ^= u64::from(next == END) << (slot % 64);
        self.near -= 1;
        (key, node)
    }

    /// Moves on to the next bucket that has entries, and brings in those from the heap that the ring now reaches.
    fn seek(&mut self) -> Result<bool> {
        if self.near == 0 && self.far.is_empty() {
            return Ok(false);
        }
        let mut next = if self.near == 0 { u64::MAX } else { self.first };
        while next != u64::MAX {
            let slot = next as usize % BUCKETS;
            let ahead = self.occupied[slot / 64] >> (slot % 64);
            next += u64::from(ahead.trailing_zeros()).min(64 - slot as u64 % 64);
            if ahead != 0 {
                break;
            }
        }
        self.first = next.min(self.first_far);
        while self.first_far - self.first < BUCKETS as u64 {
            let Some(Reverse((key, node))) = self.far.pop() else { break };
            self.first_far = self.far.peek().map_or(u64::MAX, |Reverse((key, _))| key >> self.shift);
            self.push(key, node)?;
        }
        Ok(true)
    }

    /// Drops entries from the bucket that they are leaving until the next is below a key, and says whether one is.
    pub fn skip_to_due_below(&mut self, key: u64) -> bool {
        while self.has_due() {
            if self.links[self.heads[self.first as usize % BUCKETS] as usize].key < key {
                return true;
            }
            self.unlink();
        }
        false
    }

    /// How many entries the ring holds, besides those that are too far ahead.
    #[inline]
    pub fn len(&self) -> usize {
        self.near
    }
}

record! { struct Ring { first: u64, shift: u32 } }
record! { struct StoredEntry { node: u32, bucket: u64 } }
record! { struct FarEntry { node: u32, key: u64 } }

/// For a user that reads no keys, so that an entry of the ring needs only its bucket.
impl BucketQueue {
    pub fn describe(&self, out: &mut Writer) -> Result {
        out.one("queue", Ring { first: self.first, shift: self.shift })?;
        let slots = (0..)
            .zip(self.occupied)
            .flat_map(|(word, bits)| crate::geometry::set_bits(bits).map(move |bit| 64 * word + bit));
        let entries = |slot: usize| {
            let bucket = self.first + (slot as u64).wrapping_sub(self.first) % BUCKETS as u64;
            let links = std::iter::successors(Some(self.links[self.heads[slot] as usize]), |link| {
                self.links.get(link.next as usize).copied()
            });
            links.map(move |link| StoredEntry { node: link.node, bucket })
        };
        out.some("queued", &mut slots.flat_map(entries))?;
        out.set("queued far ahead", &mut self.far.iter().map(|&Reverse((key, node))| FarEntry { node, key }))
    }

    /// `is_sound` checks each node, in the pass that commits.
    pub fn restore(&mut self, from: &mut Reader, is_sound: &dyn Fn(u32) -> bool) -> Result {
        let (Ring { first, shift }, near, far) = (from.one()?, from.rows::<StoredEntry>()?, from.rows::<FarEntry>()?);
        if !from.commits() {
            require(shift < 64 && first < (u64::MAX / 2) >> shift, "the queue")?;
            let is_near = |entry: StoredEntry| entry.bucket.wrapping_sub(first) < BUCKETS as u64;
            require(
                near.iter().all(is_near)
                    && far.iter().all(|entry| (first..u64::MAX / 2).contains(&(entry.key >> shift))),
                "a queued key",
            )?;
            self.heads.try_resize(BUCKETS, 0)?;
            self.links.try_reserve(near.len().saturating_sub(self.links.len()))?;
            return Ok(self.far.try_reserve(far.len().saturating_sub(self.far.len()))?);
        }
        self.reset(first << shift, 1 << shift);
        for StoredEntry { node, bucket } in near.iter().rev() {
            self.links.push(Link { key: 0, node, next: END });
            self.free = self.links.len() as u32 - 1;
            self.link(bucket, bucket << shift, node);
        }
        self.far.extend(far.iter().map(|FarEntry { node, key }| Reverse((key, node))));
        self.first_far = self.far.peek().map_or(u64::MAX, |Reverse((key, _))| key >> shift);
        require(
            near.iter().map(|entry| entry.node).chain(far.iter().map(|entry| entry.node)).all(is_sound),
            "a queued cell",
        )
    }
}
