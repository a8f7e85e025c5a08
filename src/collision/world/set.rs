//! Colliders with a tree over them, and which of them a query leaves out.

use super::groups::GROUP;
use super::{Collider, reserve_for};
use crate::Result;
use crate::collision::CastOptions;
use crate::collision::bvh::DynamicBvh;

#[derive(Clone, Debug)]
pub struct Entry {
    pub id: u32,
    /// 0 for none.
    pub group: u32,
    pub collider: Collider,
}

impl Entry {
    #[inline(always)]
    fn is_named(&self, ignore: u32) -> bool {
        (self.id == ignore) | (self.group != 0) & (self.group | GROUP == ignore)
    }

    #[inline(always)]
    pub fn is_skipped(&self, ignore: u32, options: &CastOptions) -> bool {
        self.is_named(ignore) | (self.collider.is_sensor & !options.include_sensors)
            || options.ignored().iter().any(|ignore| self.is_named(*ignore))
    }
}

/// An entry's index is its item in the tree.
#[derive(Debug, Default)]
pub struct ColliderSet {
    pub entries: Vec<Entry>,
    pub index: DynamicBvh,
}

impl ColliderSet {
    /// Makes room to copy another set, so that the copy cannot fail.
    pub fn reserve_for(&mut self, source: &Self) -> Result {
        reserve_for(&mut self.entries, &source.entries)?;
        self.index.reserve_for(&source.index)
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.entries.clone_from(&source.entries);
        self.index.copy_from(&source.index);
    }

    /// The last item takes the number of the one that goes.
    pub fn swap_remove(&mut self, item: usize) {
        self.entries.swap_remove(item);
        self.index.swap_remove(item);
    }

    /// Changes up to `count` items, each of which comes with a value for `apply`.
    #[inline]
    pub fn change(
        &mut self,
        count: usize,
        items: impl Iterator<Item = (usize, usize)>,
        mut apply: impl FnMut(usize, &mut Entry),
    ) {
        let (is_sparse, mut changes) = (self.index.is_sparse(count), 0);
        for (value, item) in items {
            apply(value, &mut self.entries[item]);
            self.index.set(item, &self.entries[item].collider.leaf(), is_sparse);
            changes += 1;
        }
        self.index.finish_update(changes, is_sparse);
    }
}
