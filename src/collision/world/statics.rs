//! The static colliders, copied on write one at a time. Snapshots share a base. While they do, a collider that changes
//! is copied to a small overlay, which hides its old self. Items keep their numbers either way, so sharing changes no
//! answer. The overlay is merged once the base is no longer shared, or once it is worth a copy of the whole.

use super::reserve_for;
use super::set::{ColliderSet, Entry};
use crate::collision::bvh::Bvh;
use crate::{Result, pages};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The overlay holds up to this many colliders, and one more for each so many in all.
const OVERLAY_SHARE: usize = 32;

#[derive(Debug, Default)]
pub struct Statics {
    base: Arc<ColliderSet>,
    overlay: ColliderSet,
    /// The item that each entry of the overlay stands for, and the other way round.
    items: Vec<u32>,
    slots: FxHashMap<u32, u32>,
    len: usize,
    /// Whether changes go to the overlay. If not, it is empty.
    is_overlaid: bool,
}

/// A set as a query sees it.
#[derive(Clone, Copy)]
pub struct SetView<'a> {
    pub tree: &'a Bvh,
    /// By item of the tree, hidden ones included.
    pub entries: &'a [Entry],
    hider: Option<&'a Statics>,
}

impl<'a> SetView<'a> {
    #[inline(always)]
    pub fn of(set: &'a ColliderSet) -> Self {
        Self { tree: &set.index.tree, entries: &set.entries, hider: None }
    }

    /// The entry of an item of the tree, unless it has been changed or removed since.
    #[inline(always)]
    pub fn get(&self, item: u32) -> Option<&'a Entry> {
        (!self.hider.is_some_and(|statics| statics.hides(item))).then(|| &self.entries[item as usize])
    }
}

impl Statics {
    pub fn new(base: ColliderSet) -> Self {
        Self { len: base.entries.len(), base: Arc::new(base), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, item: usize) -> &Entry {
        self.slots
            .get(&(item as u32))
            .map_or_else(|| &self.base.entries[item], |slot| &self.overlay.entries[*slot as usize])
    }

    #[inline(never)]
    fn hides(&self, item: u32) -> bool {
        item as usize >= self.len || self.slots.contains_key(&item)
    }

    #[inline(always)]
    pub fn views(&self) -> [SetView<'_>; 2] {
        [SetView { hider: self.is_overlaid.then_some(self), ..SetView::of(&self.base) }, SetView::of(&self.overlay)]
    }

    /// Makes room to share another's colliders, so that [`Statics::share`] cannot fail.
    pub fn reserve_for(&mut self, source: &Self) -> Result {
        self.overlay.reserve_for(&source.overlay)?;
        reserve_for(&mut self.items, &source.items)?;
        Ok(self.slots.try_reserve(source.slots.len().saturating_sub(self.slots.len()))?)
    }

    pub fn share(&mut self, source: &Self) {
        self.base.clone_from(&source.base);
        self.overlay.copy_from(&source.overlay);
        self.items.clone_from(&source.items);
        self.slots.clear();
        (0..).zip(&self.items).for_each(|(slot, item)| _ = self.slots.insert(*item, slot));
        (self.len, self.is_overlaid) = (source.len, source.is_overlaid);
    }

    /// Makes some items writable, and room to push more. It changes nothing that can be seen.
    pub fn open(&mut self, mut items: impl Iterator<Item = usize> + Clone, pushes: usize) -> Result {
        let overlaid = self.items.len() + items.clone().count() + pushes;
        if Arc::get_mut(&mut self.base).is_some() || overlaid > OVERLAY_SHARE + self.len / OVERLAY_SHARE {
            self.merge()?;
            return pages::reserve(&mut owned(&mut self.base).entries, pushes);
        }
        self.is_overlaid = true;
        items.try_for_each(|item| self.lift(item))?;
        self.reserve_slots(pushes)
    }

    /// The set that holds the opened items, and where it has each.
    pub fn writable(&mut self) -> (&mut ColliderSet, impl Fn(usize) -> usize) {
        let slots = &self.slots;
        let set = if self.is_overlaid { &mut self.overlay } else { owned(&mut self.base) };
        (set, |item| slots.get(&(item as u32)).map_or(item, |slot| *slot as usize))
    }

    /// Its leaf must already be in the tree of the writable set.
    pub fn push(&mut self, entry: Entry) {
        if self.is_overlaid {
            self.cover(self.len, entry);
        } else {
            owned(&mut self.base).entries.push(entry);
        }
        self.len += 1;
    }

    /// The last item takes the number of the one that goes. Both must be open.
    pub fn swap_remove(&mut self, item: usize) {
        self.len -= 1;
        if !self.is_overlaid {
            return owned(&mut self.base).swap_remove(item);
        }
        let (item, slot) = (item as u32, self.slots[&(item as u32)]);
        let last_slot = self.slots.remove(&(self.len as u32)).expect("it is open");
        self.items[last_slot as usize] = item;
        self.relink(item, last_slot);
        self.overlay.swap_remove(slot as usize);
        self.items.swap_remove(slot as usize);
        if let Some(&moved) = self.items.get(slot as usize) {
            self.relink(moved, slot);
        }
    }

    /// Unlike an insertion, this never allocates.
    fn relink(&mut self, item: u32, slot: u32) {
        self.slots.get_mut(&item).into_iter().for_each(|old| *old = slot);
    }

    fn reserve_slots(&mut self, count: usize) -> Result {
        self.overlay.entries.try_reserve(count)?;
        self.items.try_reserve(count)?;
        Ok(self.slots.try_reserve(count)?)
    }

    fn cover(&mut self, item: usize, entry: Entry) {
        self.slots.insert(item as u32, self.items.len() as u32);
        self.items.push(item as u32);
        self.overlay.entries.push(entry);
    }

    /// Copies an item to the overlay, unless it is there.
    fn lift(&mut self, item: usize) -> Result {
        if !self.slots.contains_key(&(item as u32)) {
            self.reserve_slots(1)?;
            let entry = self.base.entries[item].clone();
            self.overlay.index.extend(&mut std::iter::once(entry.collider.leaf()), 1)?;
            self.cover(item, entry);
        }
        Ok(())
    }

    /// Stops sharing the base, and empties the overlay into it.
    fn merge(&mut self) -> Result {
        if Arc::get_mut(&mut self.base).is_none() {
            let mut own = ColliderSet::default();
            own.reserve_for(&self.base)?;
            own.copy_from(&self.base);
            self.base = Arc::new(own);
        }
        if self.is_overlaid {
            let (base, overlay) = (owned(&mut self.base), &self.overlay.entries);
            let before = base.entries.len();
            let added = (before..self.len).map(|item| &overlay[self.slots[&(item as u32)] as usize]);
            pages::reserve(&mut base.entries, added.len())?;
            base.index.extend(&mut added.clone().map(|entry| entry.collider.leaf()), added.len())?;
            base.entries.extend(added.cloned());
            (self.len..before).rev().for_each(|item| base.swap_remove(item));
            let changed = self.items.drain(..).map(|item| item as usize).enumerate();
            base.change(overlay.len(), changed, |slot, entry| entry.clone_from(&overlay[slot]));
            self.overlay.copy_from(&ColliderSet::default());
            self.slots.clear();
            self.is_overlaid = false;
        }
        Ok(())
    }
}

fn owned(base: &mut Arc<ColliderSet>) -> &mut ColliderSet {
    Arc::get_mut(base).expect("`open` comes first")
}
