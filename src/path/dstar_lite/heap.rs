//! An indexed binary heap, whose entries can be given new keys and removed.

use crate::Result;
use crate::batch::memory::TryVec;
use crate::path::cost::Cost;

const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub key: (Cost, Cost),
    pub node: u32,
    pub index: u32,
}

#[derive(Default)]
pub struct Heap {
    entries: Vec<Entry>,
    places: Vec<u32>,
}

impl Heap {
    pub fn reset(&mut self, indices: usize) -> Result {
        self.entries.drain(..).for_each(|entry| self.places[entry.index as usize] = ABSENT);
        self.places.try_resize(indices, ABSENT)
    }

    /// In no order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// After this, a reset and so many entries cannot fail.
    pub fn reserve(&mut self, indices: usize, entries: usize) -> Result {
        self.places.try_reserve(indices.saturating_sub(self.places.len()))?;
        Ok(self.entries.try_reserve(entries.saturating_sub(self.entries.len()))?)
    }

    pub fn least(&self) -> Option<Entry> {
        self.entries.first().copied()
    }

    pub fn set(&mut self, entry: Entry) -> Result {
        if self.places[entry.index as usize] == ABSENT {
            self.entries.try_push(entry)?;
            self.sift(self.entries.len() - 1, entry);
        } else {
            self.sift(self.places[entry.index as usize] as usize, entry);
        }
        Ok(())
    }

    pub fn remove(&mut self, index: usize) {
        let place = std::mem::replace(&mut self.places[index], ABSENT);
        if place != ABSENT {
            self.entries.swap_remove(place as usize);
            if let Some(&moved) = self.entries.get(place as usize) {
                self.sift(place as usize, moved);
            }
        }
    }

    fn sift(&mut self, mut place: usize, entry: Entry) {
        while place > 0 && entry < self.entries[(place - 1) / 2] {
            self.put(place, self.entries[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        while let Some(left) = self.entries.get(2 * place + 1) {
            let child = 2 * place + 1 + usize::from(self.entries.get(2 * place + 2).is_some_and(|right| right < left));
            if entry <= self.entries[child] {
                break;
            }
            self.put(place, self.entries[child]);
            place = child;
        }
        self.put(place, entry);
    }

    fn put(&mut self, place: usize, entry: Entry) {
        self.entries[place] = entry;
        self.places[entry.index as usize] = place as u32;
    }
}
