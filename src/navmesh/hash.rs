//! A hash of content that is the same on every machine, and a table of what one search has visited.

use crate::Result;
use crate::batch::memory::filled;

const MIX: u64 = 0x9E37_79B9_7F4A_7C15;

#[inline]
pub fn mix(hash: u64, word: u32) -> u64 {
    (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(MIX)
}

pub fn of<T: bytemuck::NoUninit>(seed: u64, items: &[T]) -> u64 {
    let hash = bytemuck::cast_slice(items).iter().copied().fold(seed ^ MIX, mix);
    hash ^ hash >> 31
}

/// A hash table with open addressing, which empties in constant time. Its size follows the search, not the mesh.
#[derive(Default)]
pub struct Visited<T = ()> {
    /// A key, the round in which it was added, and its value.
    slots: Vec<([u32; 3], u32, T)>,
    round: u32,
    count: usize,
}

impl<T: Copy + Default> Visited<T> {
    pub fn clear(&mut self) {
        if self.round == u32::MAX {
            self.slots.fill(Default::default());
            self.round = 0;
        }
        (self.round, self.count) = (self.round + 1, 0);
    }

    #[inline]
    pub fn contains(&self, key: [u32; 3]) -> bool {
        self.count > 0 && self.slots[self.slot(key)].1 == self.round
    }

    /// A key's value, which is `first` if the key is new.
    #[inline(always)]
    pub fn entry(&mut self, key: [u32; 3], first: T) -> Result<&mut T> {
        if 3 * self.count >= self.slots.len() {
            self.grow()?;
        }
        let slot = self.slot(key);
        let slot = &mut self.slots[slot];
        if slot.1 != self.round {
            (*slot, self.count) = ((key, self.round, first), self.count + 1);
        }
        Ok(&mut slot.2)
    }

    /// Whether the key is new.
    #[inline]
    pub fn insert(&mut self, key: [u32; 3]) -> Result<bool> {
        let before = self.count;
        self.entry(key, T::default())?;
        Ok(self.count > before)
    }

    /// For a key of one number.
    #[inline]
    pub fn add(&mut self, key: u32) -> Result<bool> {
        self.insert([key, 0, 0])
    }

    #[inline]
    pub fn has(&self, key: u32) -> bool {
        self.contains([key, 0, 0])
    }

    #[inline(always)]
    fn slot(&self, key: [u32; 3]) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = (key.into_iter().fold(0, mix) >> 34) as usize & mask;
        while self.slots[slot].1 == self.round && self.slots[slot].0 != key {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn grow(&mut self) -> Result {
        let larger = filled(Default::default(), (2 * self.slots.len()).max(256))?;
        self.round = self.round.max(1);
        for entry in std::mem::replace(&mut self.slots, larger).into_iter().filter(|entry| entry.1 == self.round) {
            let slot = self.slot(entry.0);
            self.slots[slot] = entry;
        }
        Ok(())
    }
}
