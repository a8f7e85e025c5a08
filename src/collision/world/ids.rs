//! Ids with a generation. They stay below 2³¹, so that C# can hold them in an `int`. Freed slots queue, and are used
//! again only once many are waiting, so a stale id stays invalid through at least 130,000 later removals.

use crate::error::check_limit;
use crate::save::List;
use crate::{Error, Result};
use std::collections::VecDeque;

const SLOT_BITS: u32 = 22;
const WAITING: usize = 256;
/// The most colliders, and the most projectiles, in a world.
pub const MAX_OBJECTS: usize = 4_000_000;
const _: () = assert!(MAX_OBJECTS + WAITING < 1 << SLOT_BITS);

/// Marks a slot's id as not issued yet.
const FREE: u32 = 1 << 31;

#[derive(Clone, Copy, Debug)]
struct Slot {
    id: u32,
    /// Where its owner keeps the object.
    place: u32,
}

#[derive(Debug, Default)]
pub struct Ids {
    slots: Vec<Slot>,
    free: VecDeque<u32>,
}

fn slot_of(id: u32) -> usize {
    id as usize % (1 << SLOT_BITS)
}

impl Ids {
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Makes room to issue this many ids.
    pub fn reserve(&mut self, argument: &'static str, count: usize) -> Result {
        check_limit(argument, self.len() + count, MAX_OBJECTS)?;
        Ok(self.slots.try_reserve(count.saturating_sub(self.free.len().saturating_sub(WAITING)))?)
    }

    /// Makes room to release this many ids.
    pub fn reserve_releases(&mut self, count: usize) -> Result {
        Ok(self.free.try_reserve(count)?)
    }

    pub fn issue(&mut self, place: u32) -> u32 {
        if self.free.len() > WAITING
            && let Some(index) = self.free.pop_front()
        {
            let slot = &mut self.slots[index as usize];
            *slot = Slot { id: slot.id & !FREE, place };
            return slot.id;
        }
        self.slots.push(Slot { id: self.slots.len() as u32, place });
        self.slots.len() as u32 - 1
    }

    pub fn release(&mut self, id: u32) {
        self.slots[slot_of(id)].id = (id + (1 << SLOT_BITS)) | FREE;
        self.free.push_back(slot_of(id) as u32);
    }

    #[inline]
    pub fn place(&self, id: u32) -> Option<u32> {
        self.slots.get(slot_of(id)).filter(|slot| slot.id == id && id < FREE).map(|slot| slot.place)
    }

    /// The id must be live.
    #[inline]
    pub fn live_place(&self, id: u32) -> u32 {
        self.slots[slot_of(id)].place
    }

    /// The id must be live.
    #[inline]
    pub fn place_mut(&mut self, id: u32) -> &mut u32 {
        &mut self.slots[slot_of(id)].place
    }

    /// Checks that every id is live, and returns the union of their places' bits.
    #[inline]
    pub fn check(&self, ids: &[u32]) -> Result<u32> {
        ids.iter()
            .enumerate()
            .try_fold(0, |places, (index, id)| Ok(places | self.place(*id).ok_or_else(|| stale(index, *id))?))
    }

    /// Like [`Ids::check`], and no id may come twice.
    pub fn check_distinct(&mut self, ids: &[u32]) -> Result<u32> {
        let places = self.check(ids)?;
        let repeat = ids.iter().position(|id| std::mem::replace(&mut self.slots[slot_of(*id)].id, FREE) == FREE);
        ids.iter().for_each(|id| self.slots[slot_of(*id)].id = *id);
        repeat.map_or(Ok(places), |index| Err(Error::invalid_item("ids", index, "repeats an earlier id")))
    }

    pub fn reserve_for(&mut self, source: &Self) -> Result {
        self.slots.try_reserve(source.slots.len().saturating_sub(self.slots.len()))?;
        Ok(self.free.try_reserve(source.free.len().saturating_sub(self.free.len()))?)
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.slots.clone_from(&source.slots);
        self.free.clone_from(&source.free);
    }

    /// Each slot's id and place.
    pub fn slots(&self) -> impl Iterator<Item = (u32, u32)> {
        self.slots.iter().map(|slot| (slot.id, slot.place))
    }

    pub fn free(&self) -> impl Iterator<Item = u32> {
        self.free.iter().copied()
    }

    /// Writes what decides the ids to come. Where each object is kept does not.
    pub fn describe(&self, name: &'static str, out: &mut crate::state::Writer) -> Result {
        let reused = self.free.iter().map(|&slot| self.slots[slot as usize].id & !FREE);
        out.some(name, &mut reused.chain([self.slots.len() as u32]))
    }

    pub fn from_parts(slots: Vec<(u32, u32)>, free: Vec<u32>) -> Result<Self> {
        let List(slots) = List::of(slots.into_iter().map(|(id, place)| Slot { id, place }))?;
        Ok(Self { slots, free: free.into() })
    }

    /// Whether a loaded table is sound, and its live ids and places are exactly these.
    pub fn matches(&self, mut live: impl Iterator<Item = (u32, u32)>) -> Result<bool> {
        let mut free = crate::batch::memory::collected(self.free.iter().map(|slot| *slot as usize))?;
        free.sort_unstable();
        let mut count = 0;
        Ok(self.slots.iter().enumerate().all(|(index, slot)| slot_of(slot.id) == index)
            && (0..self.slots.len()).filter(|index| self.slots[*index].id >= FREE).eq(free)
            && live.all(|(id, place)| (count += 1, self.place(id) == Some(place)).1)
            && count == self.len())
    }
}

#[cold]
pub fn stale(index: usize, id: u32) -> Error {
    Error::invalid_item("ids", index, format_args!("is {id}, which has been removed or was never issued"))
}
