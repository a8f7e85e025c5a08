use super::*;
use igra::NO_ID;
use igra::random::Random;
use std::collections::BTreeMap;

type Ledger = BTreeMap<(u32, u64), i64>;

fn ledger<'a>(stacks: impl IntoIterator<Item = &'a Stack>) -> Ledger {
    let mut ledger = Ledger::new();
    for stack in stacks.into_iter().filter(|stack| stack.count > 0) {
        *ledger.entry((stack.item, stack.value)).or_default() += i64::from(stack.count);
    }
    ledger
}

fn replayed(before: &Inventory, events: &[Event]) -> Vec<Stack> {
    let mut slots = before.slots().to_vec();
    for Event { stack, from, .. } in events.iter().filter(|event| event.from != NO_ID) {
        let slot = &mut slots[*from as usize];
        assert!(stack.count > 0 && (slot.item, slot.value) == (stack.item, stack.value));
        slot.count -= stack.count;
    }
    slots.iter_mut().filter(|slot| slot.count == 0).for_each(|slot| *slot = Stack::EMPTY);
    for Event { stack, to, .. } in events.iter().filter(|event| event.to != NO_ID) {
        let slot = &mut slots[*to as usize];
        assert!(stack.count > 0 && (slot.count == 0 || (slot.item, slot.value) == (stack.item, stack.value)));
        *slot = Stack { count: slot.count + stack.count, ..*stack };
    }
    slots
}

fn assert_lawful(bag: &Inventory, weight_before: u64) {
    let mut weight = 0;
    for (slot, stack) in (0..).zip(bag.slots()).filter(|(_, stack)| **stack != Stack::EMPTY) {
        let kind = bag.catalog().find(stack.item).unwrap();
        assert!((1..=kind.stack_size).contains(&stack.count));
        assert_ne!(bag.slot_types(slot).unwrap() & 1 << kind.item_type, 0);
        weight += u64::from(kind.weight * stack.count);
    }
    assert!(weight == bag.info().weight && weight <= bag.info().max_weight.max(weight_before));
}

fn any_bag(random: &mut Random) -> Inventory {
    let mut bag = Inventory::new(&Catalog::new(&KINDS).unwrap(), random.between(1, 4), random.between(1, 2)).unwrap();
    for slot in 0..bag.slots().len() as u32 {
        bag.set_slot_types(slot, if random.below(4) == 0 { random.below(8) } else { ALL_TYPES }).unwrap();
    }
    bag
}

fn any_stack(random: &mut Random) -> Stack {
    Stack { item: KINDS[random.below(4) as usize].id, count: random.below(25), value: (random.below(5) / 4).into() }
}

/// Makes any change, and says whether the second inventory took part.
fn any_change(a: &mut Inventory, b: &mut Inventory, mode: Mode, random: &mut Random) -> (Change, bool) {
    let [from, near, far] = [&*a, &*a, &*b].map(|bag| random.below(bag.slots().len() as u32));
    let [near_or_any, far_or_any] = [near, far].map(|slot| if random.below(2) == 0 { ANY_SLOT } else { slot });
    let (stack, amount) = (any_stack(random), if random.below(3) == 0 { WHOLE_STACK } else { random.below(8) });
    let choice = random.below(15);
    let change = match choice {
        0 => a.transfer(from, b, far_or_any, amount, mode),
        1 => a.transfer_all(b, mode),
        2 => a.swap_with(from, b, far),
        3 => a.remove(stack.item, stack.count, mode),
        4 => a.remove_at(from, amount, mode),
        5 => a.use_at(from, amount, mode),
        6 => a.move_items(from, near_or_any, amount, mode),
        7 => a.merge(from, near, mode),
        8 => a.split(from, amount, mode),
        9 => a.swap(from, near),
        10 => a.exchange(&[Stack { count: 1, ..stack }], &[any_stack(random), any_stack(random)]),
        _ => {
            let room = a.room_for(stack.item, stack.value, near_or_any).unwrap().min(stack.count.into()) as u32;
            let change = a.add(stack, near_or_any, mode).unwrap();
            assert_eq!(change.done, if mode == Mode::Partial || room == stack.count { room } else { 0 });
            assert_eq!(change.done + change.left_over, stack.count);
            Ok(change)
        }
    };
    (change.unwrap(), choice < 3)
}

#[test]
fn items_come_and_go_only_as_the_events_say() {
    let mut effective = 0;
    for seed in 0..2000 {
        let random = &mut Random::new(seed);
        let (mut a, mut b) = (any_bag(random), any_bag(random));
        for _ in 0..40 {
            if random.below(8) == 0 {
                a.set_max_weight(random.below(150).into()).unwrap();
            }
            let (old_a, old_b) = (a.clone(), b.clone());
            let mode = [Mode::AllOrNothing, Mode::Partial][random.below(2) as usize];
            let (change, has_b) = any_change(&mut a, &mut b, mode, random);
            assert_eq!(replayed(&old_a, a.events()), a.slots(), "seed {seed}");
            assert_eq!(replayed(&old_b, if has_b { b.events() } else { &[] }), b.slots(), "seed {seed}");
            assert_lawful(&a, old_a.info().weight);
            assert_lawful(&b, old_b.info().weight);

            let of = |kinds: &'static [EventKind]| {
                a.events().iter().filter(|event| kinds.contains(&event.kind)).map(|event| &event.stack)
            };
            assert_eq!(
                ledger(old_a.slots().iter().chain(old_b.slots()).chain(of(&[EventKind::Added]))),
                ledger(a.slots().iter().chain(b.slots()).chain(of(&[EventKind::Removed, EventKind::Used])))
            );
            let reported: u32 = a.events().iter().map(|event| event.stack.count).sum();
            assert!(reported == change.done || reported == 0 && a.slots() == old_a.slots());
            assert!(change.left_over == 0 || !change.is_complete());
            assert!(change.is_complete() || mode == Mode::Partial || change.done == 0 && a.events().is_empty());
            effective += u32::from(reported > 0);
            if random.below(3) == 0 {
                std::mem::swap(&mut a, &mut b);
            }
        }

        let unsorted = a.clone();
        a.sort(SortOrder::Rarity).unwrap();
        assert!(replayed(&unsorted, a.events()) == a.slots() && ledger(a.slots()) == ledger(unsorted.slots()));
        assert_lawful(&a, unsorted.info().weight);
        a.sort(SortOrder::Rarity).unwrap();
        assert!(a.events().is_empty());

        let bytes = b.save().unwrap();
        let same = Inventory::load(b.catalog(), &bytes).unwrap();
        assert!(same.slots() == b.slots() && same.info() == b.info() && same.save().unwrap() == bytes);
        let changed = KINDS.map(|kind| ItemKind {
            id: kind.id + 1000 * u32::from(random.below(5) == 0),
            item_type: random.below(3),
            stack_size: random.between(1, 25),
            weight: random.below(9),
            ..kind
        });
        let loaded = Inventory::load(&Catalog::new(&changed).unwrap(), &bytes).unwrap();
        assert_lawful(&loaded, b.info().weight);
        let misfits = loaded.misfits().iter().map(|misfit| &misfit.stack);
        assert_eq!(ledger(loaded.slots().iter().chain(misfits)), ledger(b.slots()));
    }
    assert!(effective > 20_000, "{effective}");
}
