//! The plain data that goes into an inventory and comes out of it.

use super::MAX_AMOUNT;
use crate::NO_ID;
use bytemuck::{NoUninit, Pod, Zeroable};

/// Some items of one kind and value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Stack {
    /// The id of their kind, or [`NO_ID`] in an empty slot.
    pub item: u32,
    /// How many there are.
    pub count: u32,
    /// The host's own, such as wear or an enchantment. It stays with the items, and only equal ones stack.
    pub value: u64,
}

impl Stack {
    /// What an empty slot holds.
    pub const EMPTY: Self = Self::new(NO_ID, 0);

    /// Items with a value of 0.
    pub const fn new(item: u32, count: u32) -> Self {
        Self { item, count, value: 0 }
    }

    pub(super) fn with_count(self, count: u32) -> Self {
        Self { count, ..self }
    }
}

/// What a change does when only a part of it can be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Nothing.
    AllOrNothing,
    /// That part.
    Partial,
}

/// Why a change fell short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
#[non_exhaustive]
pub enum Obstacle {
    /// It did not.
    None,
    /// The slots that take the item are full, or hold something else.
    NoRoom,
    /// It would pass the weight limit.
    TooHeavy,
    /// No slot in question takes the item's type.
    WrongType,
    /// There are fewer items than it asked for.
    NotEnough,
    /// A save names an item that the catalogue no longer has.
    UnknownItem,
}

/// What came of a change. Its counts stop at [`MAX_AMOUNT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(C)]
#[must_use = "items that were left over are lost unless the caller keeps them"]
pub struct Change {
    /// The items that were added, removed or moved.
    pub done: u32,
    /// The rest of those asked for.
    pub left_over: u32,
    /// Why there is a rest.
    pub obstacle: Obstacle,
}

impl Change {
    pub(super) const NOTHING: Self = Self { done: 0, left_over: 0, obstacle: Obstacle::None };

    /// Whether all of it was done.
    pub fn is_complete(&self) -> bool {
        self.obstacle == Obstacle::None
    }

    pub(super) fn of(done: u32, wanted: u32, obstacle: Obstacle) -> Self {
        Self { done, left_over: wanted - done, obstacle: if done == wanted { Obstacle::None } else { obstacle } }
    }

    /// Both changes as one, with the first obstacle.
    pub(super) fn and(self, next: Self) -> Self {
        Self {
            done: (self.done + next.done).min(MAX_AMOUNT),
            left_over: (self.left_over + next.left_over).min(MAX_AMOUNT),
            obstacle: if self.is_complete() { next.obstacle } else { self.obstacle },
        }
    }

    pub(super) fn undone(self) -> Self {
        Self { done: 0, left_over: (self.done + self.left_over).min(MAX_AMOUNT), ..self }
    }
}

/// What happened to some items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
#[non_exhaustive]
pub enum EventKind {
    /// They came from the host.
    Added,
    /// They went to the host.
    Removed,
    /// They were used up.
    Used,
    /// They went from one slot to another.
    Moved,
    /// They went to another inventory.
    Sent,
    /// They came from another inventory.
    Received,
}

/// One step of a change. To replay a change, take the items of all its events out of `from`, then put them in `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(C)]
pub struct Event {
    /// The items.
    pub stack: Stack,
    /// What happened to them.
    pub kind: EventKind,
    /// The slot of this inventory that they left, or [`NO_ID`].
    pub from: u32,
    /// The slot of this inventory that they entered, or [`NO_ID`].
    pub to: u32,
    /// For items sent or received, their slot in the other inventory. Otherwise [`NO_ID`].
    pub other_slot: u32,
}

impl Event {
    pub(super) fn entering(kind: EventKind, stack: Stack, to: usize) -> Self {
        Self { stack, kind, from: NO_ID, to: to as u32, other_slot: NO_ID }
    }

    pub(super) fn leaving(kind: EventKind, stack: Stack, from: usize) -> Self {
        Self { stack, kind, from: from as u32, to: NO_ID, other_slot: NO_ID }
    }

    pub(super) fn moved(stack: Stack, from: usize, to: usize) -> Self {
        Self { to: to as u32, ..Self::leaving(EventKind::Moved, stack, from) }
    }
}

/// What to sort by. Ties go by id, then by value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SortOrder {
    /// The lowest type first, and within it the rarest.
    Type,
    /// The rarest first.
    Rarity,
    /// The most expensive first.
    Price,
    /// The heaviest first.
    Weight,
    /// The lowest id first.
    Id,
}

/// Items of a save that have no place under today's catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(C)]
pub struct Misfit {
    /// The items.
    pub stack: Stack,
    /// The slot that they were saved in.
    pub slot: u32,
    /// Why they do not fit.
    pub obstacle: Obstacle,
}

/// An inventory's size and totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(C)]
pub struct Info {
    /// The weight of all that it holds.
    pub weight: u64,
    /// The weight limit.
    pub max_weight: u64,
    /// The price of all that it holds, which stops at `i64::MAX`.
    pub price: u64,
    /// Slots in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The slots that hold something.
    pub used_slots: u32,
    /// How many stacks of its save found no place.
    pub misfit_count: u32,
}
