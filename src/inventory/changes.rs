//! Changes within one inventory.

use super::{ANY_SLOT, Inventory, MAX_AMOUNT, MAX_EXCHANGE, WHOLE_STACK};
use super::{Change, Event, EventKind, Mode, Obstacle, Stack};
use crate::error::check_limit;
use crate::{Error, Result};
use std::ops::Range;

impl Inventory {
    /// Adds items to a slot, or to [`ANY_SLOT`].
    pub fn add(&mut self, stack: Stack, slot: u32, mode: Mode) -> Result<Change> {
        self.catalog.kind(stack.item)?;
        check_limit("stack.count", stack.count, MAX_AMOUNT)?;
        let slots = self.destinations("slot", slot)?;
        self.begin(1)?;
        let change = self.place(stack, slots);
        Ok(self.finish(change, mode))
    }

    /// Removes items of a kind, whatever their values, from the last slots first.
    pub fn remove(&mut self, item: u32, amount: u32, mode: Mode) -> Result<Change> {
        self.catalog.kind(item)?;
        check_limit("amount", amount, MAX_AMOUNT)?;
        self.begin(1)?;
        let change = Change::of(self.gather(item, amount, None), amount, Obstacle::NotEnough);
        Ok(self.finish(change, mode))
    }

    /// Removes items from one slot.
    pub fn remove_at(&mut self, slot: u32, amount: u32, mode: Mode) -> Result<Change> {
        self.spend(EventKind::Removed, slot, amount, mode)
    }

    /// Uses up items of one slot. The event says which, and the host gives them their effect.
    pub fn use_at(&mut self, slot: u32, amount: u32, mode: Mode) -> Result<Change> {
        self.spend(EventKind::Used, slot, amount, mode)
    }

    /// Removes some items and adds others, all or nothing: a recipe or a purchase. A removed stack takes items of its
    /// value, and one of value 0 then takes any others. The change counts both sides.
    pub fn exchange(&mut self, removed: &[Stack], added: &[Stack]) -> Result<Change> {
        for (argument, stacks) in [("removed", removed), ("added", added)] {
            check_limit(argument, stacks.len(), MAX_EXCHANGE)?;
            for (index, stack) in stacks.iter().enumerate() {
                if self.catalog.find(stack.item).is_none() {
                    return Err(Error::invalid_item(argument, index, "has an item that is not in the catalogue"));
                } else if stack.count > MAX_AMOUNT {
                    return Err(Error::invalid_item(argument, index, "has a count not from 0 to 2,147,483,647"));
                }
            }
        }
        self.begin(removed.len() + added.len())?;
        // One that is over its limit may still trade down.
        let max_weight = self.max_weight;
        self.max_weight = max_weight.max(self.weight);
        // Named values go first, so that a stack which takes any does not take them.
        let in_turn = [false, true].into_iter().flat_map(|any| removed.iter().filter(move |it| (it.value == 0) == any));
        let paid = in_turn.fold(Change::NOTHING, |sum, stack| sum.and(self.pay(stack)));
        let change = added.iter().fold(paid, |sum, &stack| sum.and(self.place(stack, 0..self.slots.len())));
        self.max_weight = max_weight;
        Ok(self.finish(change, Mode::AllOrNothing))
    }

    /// Gives the items of a slot another value, as when they wear. They are removed and added, as events.
    pub fn set_value(&mut self, slot: u32, value: u64) -> Result {
        let at = self.index("slot", slot)?;
        let old = self.slots[at];
        if old.count == 0 {
            return Err(Error::invalid("slot", format_args!("is {slot}, which is empty")));
        }
        self.begin(0)?;
        self.slots[at].value = value;
        let new = self.slots[at];
        self.events.extend([Event::leaving(EventKind::Removed, old, at), Event::entering(EventKind::Added, new, at)]);
        Ok(())
    }

    /// Moves items to a slot that is empty or holds their like, or with [`ANY_SLOT`] to any others.
    pub fn move_items(&mut self, from: u32, to: u32, amount: u32, mode: Mode) -> Result<Change> {
        let (source, slots) = (self.index("from", from)?, self.destinations("to", to)?);
        self.shift(source, slots.filter(|&at| at != source || to != ANY_SLOT), amount, mode)
    }

    /// Moves a whole stack onto another.
    pub fn merge(&mut self, from: u32, to: u32, mode: Mode) -> Result<Change> {
        self.move_items(from, to, WHOLE_STACK, mode)
    }

    /// Moves a part of a stack to the first empty slot that takes it.
    pub fn split(&mut self, slot: u32, amount: u32, mode: Mode) -> Result<Change> {
        let source = self.index("slot", slot)?;
        let empty = (0..self.slots.len()).find(|&at| self.slots[at].count == 0 && self.takes(at, &self.slots[source]));
        self.shift(source, empty.into_iter(), amount, mode)
    }

    /// Swaps what two slots hold, if each takes the other's type.
    pub fn swap(&mut self, first: u32, second: u32) -> Result<Change> {
        let (a, b) = (self.index("first", first)?, self.index("second", second)?);
        self.begin(0)?;
        if a == b {
            return Ok(Change::NOTHING);
        }
        let (of_a, of_b) = (self.slots[a], self.slots[b]);
        let total = (of_a.count + of_b.count).min(MAX_AMOUNT);
        if !(self.takes(a, &of_b) && self.takes(b, &of_a)) {
            return Ok(Change::of(0, total, Obstacle::WrongType));
        }
        self.slots.swap(a, b);
        let events = [Event::moved(of_a, a, b), Event::moved(of_b, b, a)];
        self.events.extend(events.iter().filter(|event| event.stack.count > 0));
        Ok(Change { done: total, ..Change::NOTHING })
    }

    pub(super) fn takes(&self, at: usize, stack: &Stack) -> bool {
        stack.count == 0 || self.kind_of(stack).is_among(self.slot_types[at])
    }

    /// What a slot has of an amount, and the change that taking just that would be.
    pub(super) fn offer(&self, at: usize, amount: u32) -> Result<(Stack, Change)> {
        let held = self.slots[at];
        let wanted = if amount == WHOLE_STACK { held.count } else { amount };
        check_limit("amount", wanted, MAX_AMOUNT)?;
        let mut change = Change::of(wanted.min(held.count), wanted, Obstacle::NotEnough);
        if held.count == 0 && amount == WHOLE_STACK {
            change.obstacle = Obstacle::NotEnough;
        }
        Ok((held.with_count(change.done), change))
    }

    /// Puts in as much of a stack as the slots and the weight limit allow, with an `Added` event for each slot.
    pub(super) fn place(&mut self, stack: Stack, slots: Range<usize>) -> Change {
        if stack.count == 0 {
            return Change::NOTHING;
        }
        let carried = self.can_carry(&self.kind_of(&stack)).min(stack.count.into()) as u32;
        let filled = self.fill(stack.with_count(carried), slots.clone());
        let obstacle = if slots.into_iter().all(|at| !self.takes(at, &stack)) {
            Obstacle::WrongType
        } else if filled == carried {
            Obstacle::TooHeavy
        } else {
            Obstacle::NoRoom
        };
        Change::of(filled, stack.count, obstacle)
    }

    /// Like `place`, with no thought of weight. Returns how many went in.
    fn fill(&mut self, stack: Stack, slots: impl Iterator<Item = usize> + Clone) -> u32 {
        let (kind, mut left) = (self.kind_of(&stack), stack.count);
        for into_empty in [false, true] {
            for at in slots.clone() {
                if left == 0 {
                    return stack.count;
                }
                let part = stack.with_count(self.room_in(at, &kind, stack.value).min(left));
                if part.count > 0 && (self.slots[at].count == 0) == into_empty {
                    self.put(at, part);
                    self.events.push(Event::entering(EventKind::Added, part, at));
                    left -= part.count;
                }
            }
        }
        stack.count - left
    }

    fn pay(&mut self, &Stack { item, count, value }: &Stack) -> Change {
        let alike = self.gather(item, count, Some(value));
        let others = if value == 0 { self.gather(item, count - alike, None) } else { 0 };
        Change::of(alike + others, count, Obstacle::NotEnough)
    }

    /// Returns how many it removed.
    fn gather(&mut self, item: u32, amount: u32, value: Option<u64>) -> u32 {
        let mut left = amount;
        for at in (0..self.slots.len()).rev() {
            if left > 0 && self.slots[at].item == item && value.is_none_or(|value| value == self.slots[at].value) {
                let part = self.take(at, left.min(self.slots[at].count));
                self.events.push(Event::leaving(EventKind::Removed, part, at));
                left -= part.count;
            }
        }
        amount - left
    }

    fn spend(&mut self, kind: EventKind, slot: u32, amount: u32, mode: Mode) -> Result<Change> {
        let at = self.index("slot", slot)?;
        let (stack, change) = self.offer(at, amount)?;
        self.begin(1)?;
        if stack.count > 0 {
            self.take(at, stack.count);
            self.events.push(Event::leaving(kind, stack, at));
        }
        Ok(self.finish(change, mode))
    }

    fn shift(
        &mut self,
        source: usize,
        slots: impl Iterator<Item = usize> + Clone,
        amount: u32,
        mode: Mode,
    ) -> Result<Change> {
        let (stack, mut change) = self.offer(source, amount)?;
        self.begin(1)?;
        // Items dropped where they were picked up have arrived.
        if stack.count > 0 && !slots.clone().eq([source]) {
            self.take(source, stack.count);
            let moved = self.fill(stack, slots.clone());
            self.put(source, stack.with_count(stack.count - moved));
            self.events.iter_mut().for_each(|event| *event = Event::moved(event.stack, source, event.to as usize));
            if moved < stack.count {
                let is_barred = slots.map(|at| self.takes(at, &stack)).max() == Some(false);
                let obstacle = if is_barred { Obstacle::WrongType } else { Obstacle::NoRoom };
                change = Change::of(moved, change.done + change.left_over, obstacle);
            }
        }
        Ok(self.finish(change, mode))
    }
}
