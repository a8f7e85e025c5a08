//! The plain data of inventories.

use crate::inventory::{self, Catalog, EventKind, Obstacle};
use bytemuck::{Pod, Zeroable};

/// The most kinds in a catalogue.
pub const IGRA_MAX_ITEM_KINDS: u32 = 1_048_576;
const _: () = assert!(IGRA_MAX_ITEM_KINDS == Catalog::MAX_KINDS);
/// The most slots in an inventory.
pub const IGRA_MAX_INVENTORY_SLOTS: u32 = 16_384;
const _: () = assert!(IGRA_MAX_INVENTORY_SLOTS == inventory::MAX_SLOTS);
/// The greatest id, rarity, price, stack size or weight of an item, and the most items that one call names.
pub const IGRA_MAX_ITEM_AMOUNT: u32 = 2_147_483_647;
const _: () = assert!(IGRA_MAX_ITEM_AMOUNT == inventory::MAX_AMOUNT);
/// The most stacks on either side of an exchange.
pub const IGRA_MAX_EXCHANGE_STACKS: u32 = 1024;
const _: () = assert!(IGRA_MAX_EXCHANGE_STACKS == inventory::MAX_EXCHANGE);
/// As a destination: stacks of the same item first, then empty slots, each in order.
pub const IGRA_ANY_SLOT: u32 = 0xFFFF_FFFF;
const _: () = assert!(IGRA_ANY_SLOT == inventory::ANY_SLOT);
/// As an amount to take from a slot: all that it holds.
pub const IGRA_WHOLE_STACK: u32 = 0xFFFF_FFFF;
const _: () = assert!(IGRA_WHOLE_STACK == inventory::WHOLE_STACK);

/// A change that cannot be done in full changes nothing.
pub const IGRA_CHANGE_MODE_ALL_OR_NOTHING: u32 = 0;
/// A change does as much as it can, and says what was left over.
pub const IGRA_CHANGE_MODE_PARTIAL: u32 = 1;

/// The change did not fall short.
pub const IGRA_ITEM_OBSTACLE_NONE: u32 = 0;
/// The slots that take the item are full, or hold something else.
pub const IGRA_ITEM_OBSTACLE_NO_ROOM: u32 = 1;
/// It would pass the weight limit.
pub const IGRA_ITEM_OBSTACLE_TOO_HEAVY: u32 = 2;
/// No slot in question takes the item's type.
pub const IGRA_ITEM_OBSTACLE_WRONG_TYPE: u32 = 3;
/// There are fewer items than the change asked for.
pub const IGRA_ITEM_OBSTACLE_NOT_ENOUGH: u32 = 4;
/// A save names an item that the catalogue no longer has.
pub const IGRA_ITEM_OBSTACLE_UNKNOWN_ITEM: u32 = 5;
const _: () = assert!(IGRA_ITEM_OBSTACLE_UNKNOWN_ITEM == Obstacle::UnknownItem as u32);

/// The items came from the host.
pub const IGRA_INVENTORY_EVENT_ADDED: u32 = 0;
/// The items went to the host.
pub const IGRA_INVENTORY_EVENT_REMOVED: u32 = 1;
/// The items were used up.
pub const IGRA_INVENTORY_EVENT_USED: u32 = 2;
/// The items went from one slot to another.
pub const IGRA_INVENTORY_EVENT_MOVED: u32 = 3;
/// The items went to another inventory.
pub const IGRA_INVENTORY_EVENT_SENT: u32 = 4;
/// The items came from another inventory.
pub const IGRA_INVENTORY_EVENT_RECEIVED: u32 = 5;
const _: () = assert!(IGRA_INVENTORY_EVENT_RECEIVED == EventKind::Received as u32);

/// The lowest type first, and within it the rarest.
pub const IGRA_ITEM_ORDER_TYPE: u32 = 0;
/// The rarest first.
pub const IGRA_ITEM_ORDER_RARITY: u32 = 1;
/// The costliest first.
pub const IGRA_ITEM_ORDER_PRICE: u32 = 2;
/// The heaviest first.
pub const IGRA_ITEM_ORDER_WEIGHT: u32 = 3;
/// The lowest id first.
pub const IGRA_ITEM_ORDER_ID: u32 = 4;

/// What all items of one id share.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraItemKind {
    /// Saves name items by it, so it must keep its meaning between releases.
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

/// Some items of one kind and value.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraItemStack {
    /// The id of their kind, or IGRA_NO_ID in an empty slot.
    pub item: u32,
    /// How many there are.
    pub count: u32,
    /// The host's own, such as wear or an enchantment. It stays with the items, and only equal ones stack.
    pub value: u64,
}

/// What came of a change. Its counts stop at IGRA_MAX_ITEM_AMOUNT.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraInventoryChange {
    /// The items that were added, removed or moved.
    pub done: u32,
    /// The rest of those asked for.
    pub left_over: u32,
    /// Why there is a rest. One of IGRA_ITEM_OBSTACLE_*.
    pub obstacle: u32,
}

/// One step of a change. To replay a change, take the items of all its events out of `from`, then put them in `to`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraInventoryEvent {
    /// The items.
    pub stack: IgraItemStack,
    /// What happened to them. One of IGRA_INVENTORY_EVENT_*.
    pub kind: u32,
    /// The slot of this inventory that they left, or IGRA_NO_ID.
    pub from: u32,
    /// The slot of this inventory that they entered, or IGRA_NO_ID.
    pub to: u32,
    /// For items sent or received, their slot in the other inventory. Otherwise IGRA_NO_ID.
    pub other_slot: u32,
}

/// Items of a save that have no place under today's catalogue.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraItemMisfit {
    /// The items.
    pub stack: IgraItemStack,
    /// The slot that they were saved in.
    pub slot: u32,
    /// Why they do not fit. One of IGRA_ITEM_OBSTACLE_*.
    pub obstacle: u32,
}

/// An inventory's size and totals.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraInventoryInfo {
    /// The weight of all that it holds.
    pub weight: u64,
    /// The weight limit.
    pub max_weight: u64,
    /// The price of all that it holds.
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
