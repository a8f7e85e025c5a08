//! An inventory's save: its slots, their types and its weight limit. Items go by id, so the catalogue may change.

use super::{Catalog, Inventory, MAX_AMOUNT, MAX_WEIGHT, Misfit, Obstacle, Stack};
use crate::Result;
use crate::batch::memory::{TryVec, filled};
use crate::save::{Body, Format, List};
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"INVT", name: "inventory" };

/// The types that a slot refuses, then any count, item and value. An empty, open slot takes two bytes.
type SlotV1 = (u32, Option<(u32, u32, u64)>);
/// The width, the weight limit, the weight and the slots.
#[derive(Serialize, Deserialize)]
struct InventoryV1(u32, u64, u64, List<SlotV1>);

impl Body<'_> for InventoryV1 {}

impl Inventory {
    /// The inventory, as bytes that load on any machine.
    pub fn save(&self) -> Result<Vec<u8>> {
        let held = |stack: &Stack| (stack.count > 0).then_some((stack.count, stack.item, stack.value));
        let slots = self.slots.iter().zip(&self.slot_types).map(|(stack, types)| (!types, held(stack)));
        FORMAT.write(&InventoryV1(self.width, self.max_weight, self.weight, List::of(slots)?))
    }

    /// Makes an inventory from what [`Inventory::save`] gave. Items keep their slots where today's catalogue allows,
    /// others move to where there is room, and the rest are listed in [`Inventory::misfits`].
    pub fn load(catalog: &Catalog, bytes: &[u8]) -> Result<Self> {
        let InventoryV1(width, max_weight, weight, List(slots)) = FORMAT.read(bytes)?;
        let height = (slots.len() as u32).checked_div(width).unwrap_or(0);
        let has_bad_count = slots.iter().flat_map(|slot| slot.1).any(|(count, ..)| !(1..=MAX_AMOUNT).contains(&count));
        if (width * height) as usize != slots.len() || max_weight.max(weight) > MAX_WEIGHT || has_bad_count {
            return Err(FORMAT.damaged("its size, its weight or a count is wrong"));
        }
        let mut inventory = Self::new(catalog, width, height).map_err(|error| FORMAT.blame(error))?;
        // One that was saved over its limit keeps what it had.
        inventory.max_weight = max_weight.max(weight);
        let mut rests = filled(Stack::EMPTY, slots.len())?;
        for (at, &(refused, held)) in slots.iter().enumerate() {
            inventory.slot_types[at] = !refused;
            if let Some((count, item, value)) = held {
                rests[at] = Stack { item, count, value };
                rests[at].count -= inventory.restore(rests[at], at..at + 1)?.0;
            }
        }
        for (slot, rest) in (0..).zip(rests).filter(|(_, rest)| rest.count > 0) {
            let (placed, obstacle) = inventory.restore(rest, 0..slots.len())?;
            if placed < rest.count {
                inventory.misfits.try_push(Misfit { stack: rest.with_count(rest.count - placed), slot, obstacle })?;
            }
        }
        inventory.max_weight = max_weight;
        inventory.events.clear();
        Ok(inventory)
    }

    fn restore(&mut self, stack: Stack, slots: std::ops::Range<usize>) -> Result<(u32, Obstacle)> {
        if self.catalog.find(stack.item).is_none() {
            return Ok((0, Obstacle::UnknownItem));
        }
        self.begin(1)?;
        let change = self.place(stack, slots);
        Ok((change.done, change.obstacle))
    }
}
