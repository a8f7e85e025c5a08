//! Inventories: a grid of slots that hold stacks of a catalogue's items.
//!
//! Items enter a slot through `put` and leave through `take`, and each such step has an event, so the events of a
//! change account for every item, and are also the journal that takes back one which must be all or nothing.

mod catalog;
mod changes;
mod save;
mod sort;
mod state;
mod transfer;
mod types;

pub use catalog::{Catalog, ItemKind};
pub use types::{Change, Event, EventKind, Info, Misfit, Mode, Obstacle, SortOrder, Stack};

use crate::batch::memory::filled;
use crate::error::{check_count, check_limit};
use crate::{Error, NO_ID, Result};

/// The most slots in an inventory.
pub const MAX_SLOTS: u32 = 16_384;
/// The greatest stack size, price or weight of an item, and the most items that one call names.
pub const MAX_AMOUNT: u32 = i32::MAX as u32;
/// The most stacks on either side of an exchange.
pub const MAX_EXCHANGE: u32 = 1024;
/// The greatest weight limit, which stands for none.
pub const MAX_WEIGHT: u64 = i64::MAX as u64;
/// As a destination: stacks of the same item first, then empty slots, each in order.
pub const ANY_SLOT: u32 = NO_ID;
/// As an amount: all that the slot holds.
pub const WHOLE_STACK: u32 = u32::MAX;
/// The mask of a slot that takes every type.
pub const ALL_TYPES: u32 = u32::MAX;

/// A grid of slots, numbered `y * width + x`.
#[derive(Clone, Debug)]
pub struct Inventory {
    catalog: Catalog,
    width: u32,
    slots: Vec<Stack>,
    slot_types: Vec<u32>,
    weight: u64,
    max_weight: u64,
    events: Vec<Event>,
    misfits: Vec<Misfit>,
}

impl Inventory {
    /// An empty inventory with no weight limit, whose slots take every type.
    pub fn new(catalog: &Catalog, width: u32, height: u32) -> Result<Self> {
        check_count("width", width, 1, MAX_SLOTS)?;
        check_count("height", height, 1, MAX_SLOTS)?;
        check_limit("width * height", width * height, MAX_SLOTS)?;
        let size = (width * height) as usize;
        Ok(Self {
            catalog: catalog.clone(),
            width,
            slots: filled(Stack::EMPTY, size)?,
            slot_types: filled(ALL_TYPES, size)?,
            weight: 0,
            max_weight: MAX_WEIGHT,
            events: Vec::new(),
            misfits: Vec::new(),
        })
    }

    /// The kinds of item that it can hold.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Its size and totals.
    pub fn info(&self) -> Info {
        let held = || self.slots.iter().filter(|stack| stack.count > 0);
        let prices = held().map(|stack| u64::from(self.kind_of(stack).price) * u64::from(stack.count));
        Info {
            weight: self.weight,
            max_weight: self.max_weight,
            price: prices.fold(0, u64::saturating_add).min(i64::MAX as u64),
            width: self.width,
            height: self.slots.len() as u32 / self.width,
            used_slots: held().count() as u32,
            misfit_count: self.misfits.len() as u32,
        }
    }

    /// What every slot holds.
    pub fn slots(&self) -> &[Stack] {
        &self.slots
    }

    /// What one slot holds.
    pub fn slot(&self, slot: u32) -> Result<Stack> {
        Ok(self.slots[self.index("slot", slot)?])
    }

    /// The types that a slot takes, with bit `n` set for type `n`.
    pub fn slot_types(&self, slot: u32) -> Result<u32> {
        Ok(self.slot_types[self.index("slot", slot)?])
    }

    /// What the last change did.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What [`Inventory::load`] found no place for.
    pub fn misfits(&self) -> &[Misfit] {
        &self.misfits
    }

    /// How many of an item it holds, whatever their values.
    pub fn count_of(&self, item: u32) -> Result<u64> {
        self.catalog.kind(item)?;
        Ok(self.slots.iter().filter(|stack| stack.item == item).map(|stack| u64::from(stack.count)).sum())
    }

    /// How many more of an item with this value would fit in a slot, or with [`ANY_SLOT`] in all.
    pub fn room_for(&self, item: u32, value: u64, slot: u32) -> Result<u64> {
        let kind = self.catalog.kind(item)?;
        let room: u64 = self.destinations("slot", slot)?.map(|at| u64::from(self.room_in(at, &kind, value))).sum();
        Ok(room.min(self.can_carry(&kind)))
    }

    /// Makes a slot take only some types, with bit `n` set for type `n`. It must still take what it holds.
    pub fn set_slot_types(&mut self, slot: u32, types: u32) -> Result {
        let at = self.index("slot", slot)?;
        let held = self.slots[at];
        if held.count > 0 && !self.kind_of(&held).is_among(types) {
            return Err(Error::invalid("types", format_args!("leaves out item {}, which the slot holds", held.item)));
        }
        self.slot_types[at] = types;
        Ok(())
    }

    /// Sets the weight limit. Below the present weight nothing falls out, but nothing that adds weight gets in.
    pub fn set_max_weight(&mut self, max_weight: u64) -> Result {
        check_limit("max_weight", max_weight, MAX_WEIGHT)?;
        self.max_weight = max_weight;
        Ok(())
    }

    fn index(&self, argument: &'static str, slot: u32) -> Result<usize> {
        let size = self.slots.len();
        if slot < size as u32 {
            return Ok(slot as usize);
        }
        Err(Error::invalid(argument, format_args!("is {}, but the slots go from 0 to {}", slot as i32, size - 1)))
    }

    fn destinations(&self, argument: &'static str, slot: u32) -> Result<std::ops::Range<usize>> {
        if slot == ANY_SLOT { Ok(0..self.slots.len()) } else { self.index(argument, slot).map(|at| at..at + 1) }
    }

    fn kind_of(&self, held: &Stack) -> ItemKind {
        self.catalog.find(held.item).expect("slots hold only the catalogue's items")
    }

    fn weight_of(&self, stack: &Stack) -> u64 {
        if stack.count == 0 { 0 } else { u64::from(self.kind_of(stack).weight) * u64::from(stack.count) }
    }

    fn can_carry(&self, kind: &ItemKind) -> u64 {
        self.max_weight.saturating_sub(self.weight).checked_div(kind.weight.into()).unwrap_or(u64::MAX)
    }

    fn room_in(&self, at: usize, kind: &ItemKind, value: u64) -> u32 {
        let held = self.slots[at];
        let suits = held.count == 0 || (held.item, held.value) == (kind.id, value);
        if suits && kind.is_among(self.slot_types[at]) { kind.stack_size - held.count } else { 0 }
    }

    fn put(&mut self, at: usize, stack: Stack) {
        if stack.count > 0 {
            self.weight += self.weight_of(&stack);
            self.slots[at] = stack.with_count(self.slots[at].count + stack.count);
        }
    }

    fn take(&mut self, at: usize, count: u32) -> Stack {
        let held = self.slots[at];
        self.weight -= self.weight_of(&held.with_count(count));
        self.slots[at] = if count == held.count { Stack::EMPTY } else { held.with_count(held.count - count) };
        held.with_count(count)
    }

    /// Starts a change of up to `stacks` stacks. Each of its events fills a slot, empties one or ends a stack, so
    /// nothing can fail after this.
    fn begin(&mut self, stacks: usize) -> Result {
        let most = 2 * self.slots.len() + stacks;
        self.events.try_reserve(most.saturating_sub(self.events.len()))?;
        self.events.clear();
        Ok(())
    }

    fn roll_back(&mut self) {
        while let Some(event) = self.events.pop() {
            if event.to != NO_ID {
                self.take(event.to as usize, event.stack.count);
            }
            if event.from != NO_ID {
                self.put(event.from as usize, event.stack);
            }
        }
    }

    /// Ends a change, taking it back if it fell short and must not.
    fn finish(&mut self, change: Change, mode: Mode) -> Change {
        if change.is_complete() || mode == Mode::Partial {
            return change;
        }
        self.roll_back();
        change.undone()
    }
}
