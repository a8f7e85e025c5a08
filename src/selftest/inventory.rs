use super::{Digest, Part};
use crate::Result;
use crate::inventory::{ANY_SLOT, Catalog, Inventory, ItemKind, Mode, SortOrder, Stack};
use crate::random::Random;
use crate::save::BitVector;

pub const PARTS: &[Part] = &[Part { name: "inventory", expected: 0x379a_bd5a_72c0_1a8a, run }];

fn run(digest: &mut Digest) -> Result {
    let kind = |id| ItemKind { id, item_type: id % 3, rarity: id % 2, price: id, stack_size: 1 + 4 * id, weight: id };
    let (mut bag, mut seen) = (Inventory::new(&Catalog::new(&[0, 1, 2, 3, 4].map(kind))?, 6, 4)?, BitVector::new(99)?);
    let mut random = Random::new(5);
    bag.set_max_weight(400)?;
    for _ in 0..40 {
        let stack = Stack { item: random.below(5), count: random.below(9), value: random.below(2).into() };
        digest.add(&[bag.add(stack, ANY_SLOT, Mode::Partial)?, bag.split(random.below(24), 2, Mode::AllOrNothing)?]);
        bag.sort(SortOrder::Type)?;
        digest.add(bag.events());
        seen.set(random.below(99), true)?;
        seen.shift(random.below(9) as i32 - 4);
    }
    digest.add(&bag.save()?);
    digest.add(&seen.save()?);
    Ok(())
}
