//! Warm calls of the inventory domain.

use igra::inventory::{ANY_SLOT, Catalog, Inventory, ItemKind, Mode, SortOrder, Stack};

#[test]
fn changes_and_sorting() {
    let _alone = crate::alone();
    let arrow = ItemKind { id: 1, item_type: 0, rarity: 0, price: 2, stack_size: 20, weight: 1 };
    let catalog = Catalog::new(&[arrow]).unwrap();
    let [mut bag, mut chest] = [8, 30].map(|width| Inventory::new(&catalog, width, 4).unwrap());
    crate::assert_no_allocation_once_warm(|| {
        assert!(bag.add(Stack::new(1, 500), ANY_SLOT, Mode::Partial).unwrap().is_complete());
        assert!(bag.split(0, 7, Mode::Partial).unwrap().is_complete());
        bag.sort(SortOrder::Type).unwrap();
        assert!(bag.transfer_all(&mut chest, Mode::AllOrNothing).unwrap().is_complete());
        assert!(chest.remove(1, 500, Mode::AllOrNothing).unwrap().is_complete());
    });
}
