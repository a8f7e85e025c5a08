//! The kinds of item that a game has. Their names, descriptions and icons stay with the host.

use super::MAX_AMOUNT;
use crate::batch::memory::copied;
use crate::batch::sort::CompactSort;
use crate::error::check_limit;
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable};
use std::sync::Arc;

/// What all items of one id share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ItemKind {
    /// Any number up to [`MAX_AMOUNT`]. Saves name items by it, so it must keep its meaning between releases.
    pub id: u32,
    /// From 0 to 31. Slots choose what they take by it.
    pub item_type: u32,
    /// Greater is rarer.
    pub rarity: u32,
    /// The price of one.
    pub price: u32,
    /// How many one slot holds, at least 1.
    pub stack_size: u32,
    /// The weight of one, in a whole unit such as grams.
    pub weight: u32,
}

impl ItemKind {
    pub(super) fn is_among(&self, types: u32) -> bool {
        types >> self.item_type & 1 == 1
    }

    fn fault(&self) -> Option<&'static str> {
        if self.item_type > 31 {
            Some("has a type that is not from 0 to 31")
        } else if self.stack_size == 0 {
            Some("has a stack size of 0, where an item that does not stack has 1")
        } else if [self.id, self.rarity, self.price, self.stack_size, self.weight].iter().any(|&n| n > MAX_AMOUNT) {
            Some("has an id, rarity, price, stack size or weight that is not from 0 to 2,147,483,647")
        } else {
            None
        }
    }
}

/// A fixed set of item kinds. Clones share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Catalog(Arc<Vec<ItemKind>>, u64);

impl Catalog {
    /// The most kinds.
    pub const MAX_KINDS: u32 = 1 << 20;

    /// Copies the kinds, whose ids must all differ.
    pub fn new(kinds: &[ItemKind]) -> Result<Self> {
        check_limit("kinds", kinds.len(), Self::MAX_KINDS)?;
        let mut seen = rustc_hash::FxHashMap::default();
        seen.try_reserve(kinds.len())?;
        for (index, kind) in kinds.iter().enumerate() {
            if let Some(fault) = kind.fault() {
                return Err(Error::invalid_item("kinds", index, fault));
            }
            if let Some(first) = seen.insert(kind.id, index) {
                let reason = format_args!("has the id {}, as `kinds[{first}]` does", kind.id);
                return Err(Error::invalid_item("kinds", index, reason));
            }
        }
        let mut sorted = copied(kinds)?;
        sorted.sort_compact_by_key(|kind| kind.id);
        let digest = crate::state::digest(&sorted);
        Ok(Self(Arc::new(sorted), digest))
    }

    pub(super) fn digest(&self) -> u64 {
        self.1
    }

    /// Every kind, by rising id.
    pub fn kinds(&self) -> &[ItemKind] {
        &self.0
    }

    /// The kind with an id, if there is one.
    pub fn find(&self, item: u32) -> Option<ItemKind> {
        self.0.binary_search_by_key(&item, |kind| kind.id).ok().map(|index| self.0[index])
    }

    pub(super) fn kind(&self, item: u32) -> Result<ItemKind> {
        let unknown = || Error::invalid("item", format_args!("is {}, which is not in the catalogue", item as i32));
        self.find(item).ok_or_else(unknown)
    }
}
