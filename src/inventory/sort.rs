//! Sorting. Slots that take the same types are sorted among themselves, so no item lands where it may not lie.

use super::{Event, Inventory, SortOrder, Stack};
use crate::Result;
use crate::batch::sort::CompactSort;
use std::cmp::Reverse;

impl Inventory {
    /// Merges stacks and puts them in order, with the empty slots last.
    pub fn sort(&mut self, order: SortOrder) -> Result {
        let size = self.slots.len();
        self.begin(size)?;
        // The first events list the slots in the order that they are to have, and give way to the real ones at the end.
        let mut events = std::mem::take(&mut self.events);
        events.extend(self.slots.iter().enumerate().map(|(at, &stack)| Event::moved(stack, at, at)));
        events.sort_compact_by_key(|Event { stack, from, .. }| {
            let rank = (stack.count > 0).then(|| self.rank(stack, order));
            (self.slot_types[*from as usize], rank.is_none(), rank, stack.value, Reverse(stack.count), *from)
        });
        self.slots.fill(Stack::EMPTY);
        self.weight = 0;

        let (mut at, mut types) = (0, None);
        for index in 0..size {
            let Event { mut stack, from, .. } = events[index];
            let group = self.slot_types[from as usize];
            if types.replace(group) != Some(group) {
                at = 0;
            }
            while stack.count > 0 {
                let room = self.room_in(at, &self.kind_of(&stack), stack.value);
                if room == 0 || self.slot_types[at] != group {
                    at += 1;
                    continue;
                }
                let part = stack.with_count(room.min(stack.count));
                self.put(at, part);
                events.extend((at != from as usize).then(|| Event::moved(part, from as usize, at)));
                stack.count -= part.count;
            }
        }
        events.drain(..size);
        self.events = events;
        Ok(())
    }

    fn rank(&self, stack: &Stack, order: SortOrder) -> (u32, Reverse<u32>, u32) {
        let kind = self.kind_of(stack);
        let (rising, falling) = match order {
            SortOrder::Type => (kind.item_type, kind.rarity),
            SortOrder::Rarity => (0, kind.rarity),
            SortOrder::Price => (0, kind.price),
            SortOrder::Weight => (0, kind.weight),
            SortOrder::Id => (0, 0),
        };
        (rising, Reverse(falling), kind.id)
    }
}
