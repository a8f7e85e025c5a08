//! Inventories against known answers, and against a viewer that knows only the events.

mod cases;
mod properties;

use igra::inventory::*;

const ARROW: u32 = 1;
const SWORD: u32 = 2;
const POTION: u32 = 7;
const FEATHER: u32 = 900;
const KINDS: [ItemKind; 4] = [
    ItemKind { id: SWORD, item_type: 1, rarity: 2, price: 90, stack_size: 1, weight: 30 },
    ItemKind { id: ARROW, item_type: 0, rarity: 0, price: 2, stack_size: 20, weight: 1 },
    ItemKind { id: FEATHER, item_type: 0, rarity: 3, price: 1, stack_size: 9, weight: 0 },
    ItemKind { id: POTION, item_type: 2, rarity: 1, price: 15, stack_size: 5, weight: 4 },
];

/// One row of slots that hold these items and counts.
fn bag(stacks: &[(u32, u32)]) -> Inventory {
    let mut bag = Inventory::new(&Catalog::new(&KINDS).unwrap(), stacks.len() as u32, 1).unwrap();
    for (slot, &(item, count)) in (0..).zip(stacks) {
        assert!(bag.add(Stack::new(item, count), slot, Mode::AllOrNothing).unwrap().is_complete());
    }
    bag
}

fn counts(bag: &Inventory) -> Vec<u32> {
    bag.slots().iter().map(|stack| stack.count).collect()
}
