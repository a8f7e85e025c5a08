//! Histories: rolling back, late joiners, differences and the checking mode.

use crate::arena::*;
use crate::refusal;
use igra::Result;
use igra::collision::{CastOptions, Collider, Ray, Shape, World};
use igra::crowd::Command;
use igra::glam::{Vec3, ivec2, vec3};
use igra::path::{Grid, GridOptions};
use igra::random::Random;
use igra::rollback::{History, SavedState, first_difference};
use igra::save::BitVector;

pub fn keep(history: &mut History, arena: &Arena, tick: u32) -> u64 {
    history.keep(tick, &arena.objects(), arena.data()).unwrap()
}

pub fn roll_back(history: &mut History, arena: &mut Arena, tick: u32) {
    let data = history.roll_back(tick, &mut arena.objects_mut()).unwrap();
    arena.set_data(data);
}

/// Loads a whole state, and returns its tick.
pub fn join(history: &mut History, arena: &mut Arena, save: &[u8]) -> u32 {
    let tick = history.load(save, &mut arena.objects_mut()).unwrap();
    arena.set_data(history.data(tick).unwrap());
    tick
}

#[test]
fn wrong_guesses_that_are_rolled_back_leave_no_trace() -> Result {
    for seed in seeds(4) {
        let (reference, random) = (Reference::new(seed, 100), &mut Random::new(seed));
        let (mut arena, mut history, mut hashes) = (Arena::new(seed)?, History::new(9)?, Vec::new());
        for tick in 0..100 {
            hashes.push(keep(&mut history, &arena, tick));
            if random.below(3) == 0 {
                for guess in tick..tick + random.below(9) {
                    arena.step(random.next_u64());
                    keep(&mut history, &arena, guess + 1);
                }
                let first = random.between(history.ticks().next().unwrap(), tick);
                roll_back(&mut history, &mut arena, first);
                for again in first..tick {
                    reference.follow(&mut arena, again);
                    assert_eq!(keep(&mut history, &arena, again + 1), hashes[again as usize + 1]);
                }
            }
            reference.follow(&mut arena, tick);
        }
    }
    Ok(())
}

/// The model is a plain list of ticks with a clone of everything.
#[test]
fn any_order_of_keeping_and_rolling_back_agrees_with_a_list_of_clones() -> Result {
    for seed in seeds(30) {
        let (random, length) = (&mut Random::new(seed), 1 + seed as usize % 7);
        let (mut history, mut bits, mut data) = (History::new(length as u32)?, BitVector::new(0)?, Vec::new());
        let mut model: Vec<(u32, u64, BitVector, Vec<u8>)> = Vec::new();
        for _ in 0..300 {
            bits.resize(if random.below(9) == 0 { 1 + random.below(9000) } else { bits.length().max(1) })?;
            (0..random.below(60)).try_for_each(|_| bits.set(random.below(bits.length()), random.below(2) == 0))?;
            data.resize(if random.below(4) == 0 { random.below(400) as usize } else { data.len() }, 7);
            data.iter_mut().for_each(|byte| *byte ^= u8::from(random.below(20) == 0));
            let tick = (model.last().map_or(0, |last| last.0) + random.below(4))
                .saturating_sub(random.below(2) * random.below(6));
            model.retain(|kept| kept.0 < tick);
            model.push((tick, history.keep(tick, &[&bits], &data)?, bits.clone(), data.clone()));
            model.drain(..model.len().saturating_sub(length));
            assert!(history.ticks().eq(model.iter().map(|kept| kept.0)));
            for _ in 0..random.below(3) {
                let (tick, hash, kept_bits, kept_data) = &model[random.below(model.len() as u32) as usize];
                assert_eq!(history.roll_back(*tick, &mut [&mut bits])?, kept_data);
                assert_eq!((&bits, history.hash(*tick)?), (kept_bits, *hash));
            }
        }
    }
    Ok(())
}

#[test]
fn a_late_joiner_plays_on_alike_from_any_tick() -> Result {
    for seed in seeds(3) {
        let (reference, mut host, mut joiner) = (Reference::new(seed, 100), Arena::new(seed)?, Arena::new(seed + 1)?);
        let (mut history, mut joined) = (History::new(8)?, History::new(8)?);
        for tick in 0..94 {
            keep(&mut history, &host, tick);
            if tick % 6 == 5 {
                let first = join(&mut joined, &mut joiner, &history.save(tick - 3)?);
                assert_eq!((first, joined.hash(first)), (tick - 3, history.hash(tick - 3)));
                (first..first + 8).for_each(|tick| reference.follow(&mut joiner, tick));
            }
            reference.follow(&mut host, tick);
        }
    }
    Ok(())
}

#[test]
fn a_world_can_be_queried_as_it_was() -> Result {
    let (mut world, mut past, mut history) = (World::new(), World::new(), History::new(20)?);
    let target = world.add_one(Collider::moving(Shape::sphere(0.4).at(Vec3::ZERO)))?;
    for tick in 0..30 {
        world.move_to(&[target], &[vec3(tick as f32, 0.0, 0.0)], None)?;
        history.keep(tick, &[&world], &[])?;
    }
    let shot = Ray::new(vec3(17.0, 0.0, -5.0), Vec3::Z);
    for tick in 10..30 {
        history.recall(tick, 0, &mut past)?;
        assert_eq!(past.raycast_one(&shot, igra::NO_ID, &CastOptions::default()).outcome.is_found(), tick == 17);
    }
    assert_eq!(world.get(target).unwrap().body.placement.position.x, 29.0);
    Ok(())
}

#[test]
fn a_planted_fault_is_named_with_both_values() -> Result {
    type Fault = fn(&mut Arena) -> Result;
    let faults: [(Fault, &str); 9] = [
        (|arena| arena.grid.set_cells(&[ivec2(3, 4)], &[77]), "object 0 (grid), terrain (3, 4): 5 against 77"),
        (
            |arena| arena.crowd.command(&[Command::teleport(7, vec3(2.5, 0.0, 2.0))]),
            "object 5 (crowd), agent 7, position.x: 2.0 against 2.5",
        ),
        (|arena| arena.graph.set_weights(&[400], &[2.0]), "object 6 (graph), edge 400, weight: 1.0 against 2.0"),
        (
            |arena| arena.world.move_to(&[5], &[vec3(0.0, -0.0, 0.0)], None),
            "(collision world), collider 5, placement.position.y: 0.0 against -0.0",
        ),
        (|arena| arena.world.remove(&[2]), "collider 2: present against absent"),
        (|arena| arena.mesh.remove_obstacles(&[1]), "object 10 (navigation mesh), obstacle 1: present against absent"),
        (|arena| arena.boxes.insert(&[70], &[[Vec3::ONE; 2]], None), "(box tree), item 70: absent against present"),
        (|arena| arena.game.play(12), "(game), move 0: absent against present"),
        (
            |arena| {
                arena.own.gold = 9;
                Ok(())
            },
            "the game's data, byte 40: 0 against 9",
        ),
    ];
    let (mut ours, mut theirs, mut history) = (Arena::new(1)?, Arena::new(1)?, History::new(1)?);
    ours.grid.set_cells(&[ivec2(3, 4)], &[5])?;
    ours.crowd.command(&[Command::teleport(7, vec3(2.0, 0.0, 2.0))])?;
    ours.graph.set_weights(&[400], &[1.0])?;
    ours.world.move_to(&[5], &[Vec3::ZERO], None)?;
    let (hash, save) = (keep(&mut history, &ours, 90), history.save(90)?);
    assert_eq!(first_difference(&save, &save)?, None);
    for (fault, expected) in faults {
        theirs.copy_from(&ours);
        fault(&mut theirs)?;
        assert_ne!(keep(&mut history, &theirs, 90), hash);
        let text = first_difference(&save, &history.save(90)?)?.unwrap().to_string();
        assert!(text.starts_with("tick 90, ") && text.ends_with(expected), "{text}");
    }
    Ok(())
}

#[test]
fn the_checking_mode_finds_state_that_a_game_keeps_outside_the_history() -> Result {
    let (mut arena, mut history, mut data, mut bonus_is_due) = (Arena::new(2)?, History::new(10)?, Vec::new(), true);
    let mut step = |arena: &mut Arena, tick: u32| {
        arena.step(input(2, tick));
        arena.own.gold += u32::from(tick == 13 && std::mem::take(&mut bonus_is_due));
    };
    for tick in 0..=14 {
        let hash = keep(&mut history, &arena, tick);
        let found = history.check(4, &mut *arena, &mut data, Arena::objects_mut, |arena, data, tick| {
            arena.set_data(data);
            step(arena, tick);
            data.copy_from_slice(arena.data());
            Ok(())
        })?;
        arena.set_data(&data);
        assert_eq!(found.map(|found| (found.tick, found.item)), (tick == 14).then_some((14, Some(40))));
        assert_eq!(keep(&mut history, &arena, tick), hash);
        step(&mut arena, tick);
    }
    Ok(())
}

#[test]
fn bad_input_is_refused_with_its_cause_and_changes_nothing() -> Result {
    let grid = |width: u32| Grid::new(width, 1, &vec![1; width as usize], &GridOptions::default());
    let (mut own, mut bits, mut history) = (grid(4)?, BitVector::new(9)?, History::new(3)?);
    assert!(refusal(history.hash(0)).contains("no tick has been kept"));
    for tick in [1, 2, 4, 5] {
        bits.set(tick, true)?;
        history.keep(tick, &[&bits, &own], &[])?;
    }
    let before = (bits.clone(), own.hash()?, history.save(5)?);
    for (tick, cause) in [(1, "is 1, which is too long ago"), (3, "which was skipped"), (6, "has not been kept yet")] {
        let message = refusal(history.roll_back(tick, &mut [&mut bits, &mut own]));
        assert!(message.contains(cause) && message.ends_with("holds ticks 2 to 5"), "{message}");
    }
    assert!(
        refusal(history.roll_back(2, &mut [&mut own, &mut bits]))
            .contains("`objects[0]` is of another kind (grid of 4 x 1)")
    );
    assert!(refusal(history.keep(2, &[&bits], &[])).contains("`objects` has 1 elements"));
    assert!(refusal(history.recall(2, 1, &mut bits)).contains("than the grid that was kept"));

    let save_of = |objects: &[&dyn igra::rollback::State]| {
        let mut other = History::new(1)?;
        other.keep(7, objects, &[]).and_then(|_| other.save(7))
    };
    let (wider, mut damaged) = (save_of(&[&BitVector::new(1)?, &grid(5)?])?, before.2.clone());
    damaged[30] ^= 1;
    for (save, cause) in [
        (&wider, "does not fit object 1: it has grid of 5 x 1 for grid of 4 x 1"),
        (&save_of(&[&BitVector::new(1)?])?, "holds 1 objects, but the history has 2"),
        (&own.save()?, "holds no whole state"),
        (&damaged, "checksum"),
    ] {
        assert!(refusal(history.load(save, &mut [&mut bits, &mut own])).contains(cause), "{cause}");
    }
    assert!(refusal(first_difference(&before.2, &wider)).contains("is of tick 7, but `ours` is of tick 5"));
    assert_eq!((SavedState::read(&wider)?.objects, history.ticks().len()), (2, 3));
    assert_eq!((bits, own.hash()?, history.save(5)?), before);
    Ok(())
}
