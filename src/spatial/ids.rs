//! Where each of the caller's ids is stored. The map's order never reaches a result.

use super::MAX_ITEMS;
use crate::error::check_limit;
use crate::{Error, NO_ID, Result};
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher};

/// The place of an id that a batch has claimed but not yet stored.
const CLAIMED: u32 = u32::MAX;
/// Marks a place while a batch is checked for repeats.
const SEEN: u32 = 1 << 31;

/// Ids are mostly given in sequence, so each run of eight goes to one cache line of the table.
#[derive(Default)]
struct RunHasher(u64);

impl Hasher for RunHasher {
    #[inline]
    fn write_u32(&mut self, id: u32) {
        // The table takes a place from the lowest bits, and a tag from the highest.
        let in_run = u64::from(id % 8);
        self.0 = rustc_hash::FxBuildHasher.hash_one(id / 8) ^ in_run ^ (in_run << 61);
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("ids are 32-bit");
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Clone, Debug, Default)]
pub struct Places(HashMap<u32, u32, BuildHasherDefault<RunHasher>>);

impl Places {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn reserve(&mut self, more: usize) -> Result {
        Ok(self.0.try_reserve(more)?)
    }

    /// Makes room to copy another table.
    pub fn reserve_for(&mut self, source: &Self) -> Result {
        self.reserve(source.len().saturating_sub(self.len()))
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.clear();
        source.0.iter().for_each(|(&id, &place)| self.set(id, place));
    }

    /// Places are below 2³¹. Allocates only for an id that has not been reserved or claimed.
    #[inline]
    pub fn set(&mut self, id: u32, place: u32) {
        // `insert` would grow a full table even for an id that is in it.
        self.0.entry(id).insert_entry(place);
    }

    #[inline]
    pub fn get(&self, id: u32) -> u32 {
        self.0[&id]
    }

    pub fn forget(&mut self, id: u32) -> u32 {
        self.0.remove(&id).expect("the id was checked")
    }

    /// Adds all of the ids, or none if one is taken.
    pub fn claim(&mut self, ids: &[u32]) -> Result {
        check_limit("ids", self.len() + ids.len(), MAX_ITEMS)?;
        self.reserve(ids.len())?;
        for (index, &id) in ids.iter().enumerate() {
            if id == NO_ID || self.0.contains_key(&id) {
                ids[..index].iter().for_each(|&id| _ = self.forget(id));
                let fault = if id == NO_ID { "stands for no id" } else { "is already in use" };
                return Err(Error::invalid_item("ids", index, format_args!("is {id}, which {fault}")));
            }
            self.set(id, CLAIMED);
        }
        Ok(())
    }

    pub fn check_present(&self, ids: &[u32]) -> Result {
        ids.iter().position(|id| !self.0.contains_key(id)).map_or(Ok(()), |index| Err(absent(ids, index)))
    }

    /// Like [`Self::check_present`], as if each id were removed in turn.
    pub fn check_removable(&mut self, ids: &[u32]) -> Result {
        let mut toggle = |id: &u32, from: u32| {
            self.0.get_mut(id).filter(|place| **place & SEEN == from).map(|place| *place ^= SEEN).is_some()
        };
        let good = ids.iter().take_while(|id| toggle(id, 0)).count();
        ids[..good].iter().for_each(|id| _ = toggle(id, SEEN));
        if good == ids.len() { Ok(()) } else { Err(absent(ids, good)) }
    }
}

fn absent(ids: &[u32], index: usize) -> Error {
    Error::invalid_item("ids", index, format_args!("is {}, which is not in the tree", ids[index]))
}
