use super::*;
use Mode::*;
use Obstacle::{NoRoom, NotEnough, TooHeavy, UnknownItem, WrongType};

const EMPTY: (u32, u32) = (ARROW, 0);

fn short(done: u32, left_over: u32, obstacle: Obstacle) -> igra::Result<Change> {
    Ok(Change { done, left_over, obstacle })
}

#[test]
fn arrows_top_up_their_stack_and_then_take_empty_slots() {
    for (second, added, left_over, after) in [((SWORD, 1), 8, 5, [20, 1]), (EMPTY, 30, 7, [20, 20])] {
        let (mut bag, arrows) = (bag(&[(ARROW, 17), second]), Stack::new(ARROW, added));
        assert_eq!(bag.add(arrows, ANY_SLOT, AllOrNothing), short(0, added, NoRoom));
        assert!(counts(&bag) == [17, second.1] && bag.events().is_empty());
        assert_eq!(bag.add(arrows, ANY_SLOT, Partial), short(added - left_over, left_over, NoRoom));
        assert_eq!(counts(&bag), after);
    }
}

#[test]
fn each_obstacle_is_named() {
    let mut bag = bag(&[(POTION, 3), EMPTY, EMPTY]);
    bag.set_slot_types(1, 1 << 1).unwrap();
    bag.set_max_weight(21).unwrap();
    assert_eq!(bag.move_items(0, 1, 2, Partial), short(0, 2, WrongType));
    assert_eq!(bag.swap(0, 1), short(0, 3, WrongType));
    assert_eq!(bag.add(Stack::new(POTION, 4), ANY_SLOT, Partial), short(2, 2, TooHeavy));
    assert_eq!(bag.use_at(0, 6, AllOrNothing), short(0, 6, NotEnough));
    assert_eq!(bag.remove_at(2, WHOLE_STACK, Partial), short(0, 0, NotEnough));
    assert!(bag.split(0, 2, AllOrNothing).unwrap().is_complete() && counts(&bag) == [3, 0, 2]);
    assert_eq!(bag.split(0, 1, Partial), short(0, 1, NoRoom));
    assert!(bag.merge(2, 0, AllOrNothing).unwrap().is_complete() && counts(&bag) == [5, 0, 0]);
    assert_eq!((bag.info().weight, bag.info().price, bag.info().used_slots), (20, 75, 1));
}

#[test]
fn a_recipe_may_use_the_slot_that_it_frees_and_otherwise_costs_nothing() {
    let mut bag = bag(&[(FEATHER, 3), (POTION, 1)]);
    assert_eq!(bag.exchange(&[Stack::new(FEATHER, 2)], &[Stack::new(ARROW, 6)]), short(0, 8, NoRoom));
    assert_eq!(bag.exchange(&[Stack::new(FEATHER, 4)], &[Stack::new(ARROW, 6)]), short(0, 10, NotEnough));
    assert!(bag.exchange(&[Stack::new(FEATHER, 3)], &[Stack::new(ARROW, 9)]).unwrap().is_complete());
    assert_eq!(bag.slots(), [Stack::new(ARROW, 9), Stack::new(POTION, 1)]);
}

#[test]
fn a_sale_takes_the_very_item_that_it_names_and_may_lighten_an_overweight_bag() {
    let (mut bag, sword) = (bag(&[(SWORD, 1); 3]), |value| Stack { value, ..Stack::new(SWORD, 1) });
    bag.set_value(1, 5).unwrap();
    bag.set_value(2, 100).unwrap();
    let events = bag.events().iter().map(|event| (event.kind, event.stack));
    assert!(events.eq([(EventKind::Removed, sword(0)), (EventKind::Added, sword(100))]));
    bag.set_max_weight(10).unwrap();
    assert_eq!(bag.exchange(&[sword(6)], &[]), short(0, 1, NotEnough));
    assert_eq!(bag.exchange(&[sword(5)], &[Stack::new(ARROW, 3)]), short(4, 0, Obstacle::None));
    assert_eq!(bag.slots(), [sword(0), Stack::new(ARROW, 3), sword(100)]);
    assert_eq!(bag.exchange(&[Stack::new(ARROW, 3)], &[Stack::new(POTION, 1)]), short(0, 4, TooHeavy));
    for left in [sword(100), Stack::EMPTY] {
        assert!(bag.exchange(&[sword(0)], &[]).unwrap().is_complete() && bag.slots()[2] == left);
    }
    assert!(bag.set_value(0, 1).unwrap_err().to_string().contains("empty") && bag.info().max_weight == 10);
}

#[test]
fn price_and_weight_are_different_orders() {
    let catalog = Catalog::new(&[KINDS[0], ItemKind { weight: 31, ..KINDS[1] }]).unwrap();
    let mut bag = Inventory::new(&catalog, 2, 1).unwrap();
    assert!(bag.exchange(&[], &[Stack::new(SWORD, 1), Stack::new(ARROW, 1)]).unwrap().is_complete());
    for (order, first) in [(SortOrder::Weight, ARROW), (SortOrder::Price, SWORD)] {
        bag.sort(order).unwrap();
        assert_eq!(bag.slots()[0].item, first);
    }
}

#[test]
fn each_order_merges_and_leaves_special_slots_alone() {
    for (order, items) in [
        (SortOrder::Type, [FEATHER, ARROW, SWORD, POTION]),
        (SortOrder::Rarity, [FEATHER, SWORD, POTION, ARROW]),
        (SortOrder::Price, [SWORD, POTION, ARROW, FEATHER]),
        (SortOrder::Weight, [SWORD, POTION, ARROW, FEATHER]),
        (SortOrder::Id, [ARROW, SWORD, POTION, FEATHER]),
    ] {
        let mut bag = bag(&[(ARROW, 2), EMPTY, (ARROW, 5), (POTION, 1), (FEATHER, 1), (ARROW, 6), (SWORD, 1)]);
        bag.set_slot_types(0, 1).unwrap();
        bag.sort(order).unwrap();
        assert!(bag.slots()[1..5].iter().map(|stack| stack.item).eq(items), "{order:?}");
        assert_eq!((counts(&bag)[0], &counts(&bag)[5..], bag.count_of(ARROW)), (2, &[0, 0][..], Ok(13)));
    }
}

#[test]
fn the_greatest_amounts_do_not_overflow() {
    let gold = ItemKind { price: MAX_AMOUNT, stack_size: MAX_AMOUNT, weight: MAX_AMOUNT, ..KINDS[1] };
    let mut vault = Inventory::new(&Catalog::new(&[gold]).unwrap(), 5, 1).unwrap();
    let mut other = vault.clone();
    let added = [(); 3].map(|()| vault.add(Stack::new(ARROW, MAX_AMOUNT), ANY_SLOT, Partial).unwrap().done);
    assert_eq!(added, [MAX_AMOUNT, MAX_AMOUNT, 4]);
    assert_eq!(vault.transfer_all(&mut other, AllOrNothing).unwrap().done, MAX_AMOUNT);
    assert_eq!(other.count_of(ARROW), Ok(2 * u64::from(MAX_AMOUNT) + 4));
}

#[test]
fn mistakes_are_errors_that_name_their_cause() {
    fn refuses<T>(result: igra::Result<T>, cause: &str) {
        let message = result.err().expect(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
    let mut bag = bag(&[(SWORD, 1)]);
    refuses(Catalog::new(&[KINDS[0], KINDS[1], KINDS[0]]), "`kinds[2]` has the id 2, as `kinds[0]`");
    refuses(Catalog::new(&[ItemKind { stack_size: 0, ..KINDS[0] }]), "stack size");
    refuses(bag.add(Stack::new(3, 1), ANY_SLOT, Partial), "`item` is 3");
    refuses(bag.move_items(0, 1, 1, Partial), "`to` is 1");
    refuses(bag.set_slot_types(0, 1), "item 2");
    refuses(Inventory::new(bag.catalog(), 200, 200), "past the limit");
    let mut stranger = Inventory::new(&Catalog::new(&KINDS[1..]).unwrap(), 1, 1).unwrap();
    refuses(bag.transfer_all(&mut stranger, Partial), "other kinds");
    assert_eq!((counts(&bag), bag.events().len()), (vec![1], 1));
}

#[test]
fn the_first_releases_save_loads_under_a_catalogue_that_has_changed() {
    let bytes = include_bytes!("saves/inventory.save");
    let worn_sword = Stack { value: 1 << 40, ..Stack::new(SWORD, 1) };
    let same = Inventory::load(&Catalog::new(&KINDS).unwrap(), bytes).unwrap();
    let held = [worn_sword, Stack::new(ARROW, 17), Stack::new(POTION, 5), Stack::new(FEATHER, 2)];
    assert_eq!((&same.slots()[..4], &counts(&same)[4..], same.misfits()), (&held[..], &[0, 0][..], &[][..]));
    assert_eq!((same.info().width, same.info().max_weight, same.slot_types(0)), (3, 100, Ok(1 << 1)));

    let changed = [
        ItemKind { item_type: 5, ..KINDS[0] },
        ItemKind { stack_size: 5, ..KINDS[1] },
        ItemKind { weight: 14, ..KINDS[3] },
        ItemKind { id: 44, ..KINDS[2] },
    ];
    let loaded = Inventory::load(&Catalog::new(&changed).unwrap(), bytes).unwrap();
    assert_eq!(counts(&loaded), [0, 5, 5, 5, 5, 2]);
    let misfits = [(worn_sword, 0, TooHeavy), (held[3], 3, UnknownItem)];
    assert_eq!(loaded.misfits(), misfits.map(|(stack, slot, obstacle)| Misfit { stack, slot, obstacle }));
}
