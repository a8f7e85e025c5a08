//! Changes between two inventories. Each gets its own half of the events.

use super::{Change, Event, EventKind, Inventory, MAX_AMOUNT, Mode, Obstacle, Stack};
use crate::{Error, Result};
use std::ops::Range;

impl Inventory {
    /// Moves items to a slot of another inventory, or to [`ANY_SLOT`](super::ANY_SLOT). What does not fit stays.
    pub fn transfer(&mut self, from: u32, target: &mut Self, to: u32, amount: u32, mode: Mode) -> Result<Change> {
        let (source, slots) = (self.index("from", from)?, target.destinations("to", to)?);
        let (stack, offered) = self.offer(source, amount)?;
        self.begin_with(target)?;
        let sent = self.send(source, stack, target, slots);
        let wanted = offered.done + offered.left_over;
        let change = if sent.is_complete() { offered } else { Change::of(sent.done, wanted, sent.obstacle) };
        Ok(self.finish_with(target, change, mode))
    }

    /// Moves every stack to another inventory, in the order of their slots.
    pub fn transfer_all(&mut self, target: &mut Self, mode: Mode) -> Result<Change> {
        self.begin_with(target)?;
        let change = (0..self.slots.len())
            .fold(Change::NOTHING, |sum, at| sum.and(self.send(at, self.slots[at], target, 0..target.slots.len())));
        Ok(self.finish_with(target, change, mode))
    }

    /// Swaps what a slot holds with a slot of another inventory, if both can take the other's.
    pub fn swap_with(&mut self, first: u32, target: &mut Self, second: u32) -> Result<Change> {
        let (ours, theirs) = (self.index("first", first)?, target.index("second", second)?);
        self.begin_with(target)?;
        let (leaving, coming) = (self.slots[ours], target.slots[theirs]);
        let total = (leaving.count + coming.count).min(MAX_AMOUNT);
        if let Some(obstacle) = self.objection(ours, &coming).or(target.objection(theirs, &leaving)) {
            return Ok(Change::of(0, total, obstacle));
        }
        self.replace(ours, coming, second);
        target.replace(theirs, leaving, first);
        Ok(Change { done: total, ..Change::NOTHING })
    }

    fn objection(&self, at: usize, replacement: &Stack) -> Option<Obstacle> {
        let weight = self.weight - self.weight_of(&self.slots[at]) + self.weight_of(replacement);
        if !self.takes(at, replacement) {
            return Some(Obstacle::WrongType);
        }
        (weight > self.max_weight.max(self.weight)).then_some(Obstacle::TooHeavy)
    }

    fn replace(&mut self, at: usize, stack: Stack, other_slot: u32) {
        let old = self.take(at, self.slots[at].count);
        self.put(at, stack);
        let events = [Event::leaving(EventKind::Sent, old, at), Event::entering(EventKind::Received, stack, at)];
        let real = events.into_iter().filter(|event| event.stack.count > 0);
        self.events.extend(real.map(|event| Event { other_slot, ..event }));
    }

    fn send(&mut self, source: usize, stack: Stack, target: &mut Self, slots: Range<usize>) -> Change {
        let first = target.events.len();
        let change = target.place(stack, slots);
        self.take(source, change.done);
        for arrival in &mut target.events[first..] {
            (arrival.kind, arrival.other_slot) = (EventKind::Received, source as u32);
            let departure = Event::leaving(EventKind::Sent, arrival.stack, source);
            self.events.push(Event { other_slot: arrival.to, ..departure });
        }
        change
    }

    fn begin_with(&mut self, target: &mut Self) -> Result {
        if self.catalog != target.catalog {
            return Err(Error::invalid("target", "has a catalogue of other kinds than the first inventory's"));
        }
        self.begin(target.slots.len())?;
        target.begin(self.slots.len())
    }

    fn finish_with(&mut self, target: &mut Self, change: Change, mode: Mode) -> Change {
        let _ = target.finish(change, mode);
        self.finish(change, mode)
    }
}
