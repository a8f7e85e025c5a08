//! Replays: recording, seeking, verifying and comparing.

use crate::arena::*;
use crate::history::{join, keep};
use crate::refusal;
use igra::Result;
use igra::glam::ivec2;
use igra::replay::Replay;
use igra::rollback::History;

/// Ticks 3 to 39 of a match, in which `meddle` may change the arena or the input before each.
fn record(meddle: impl Fn(u32, &mut Arena, &mut u64)) -> Result<Replay> {
    let (mut arena, mut history, mut replay) = (Arena::new(4)?, History::new(2)?, Replay::new(10)?);
    for tick in 3..40 {
        let mut input = input(4, tick);
        meddle(tick, &mut arena, &mut input);
        keep(&mut history, &arena, tick);
        replay.record(&mut history, tick, b"a guess, which is then replaced")?;
        replay.record(&mut history, tick, &input.to_le_bytes())?;
        arena.step(input);
    }
    Replay::load(&replay.save()?)
}

#[test]
fn a_replay_seeks_plays_back_and_verifies() -> Result {
    let (replay, mut arena, mut history) = (record(|_, _, _| {})?, Arena::new(9)?, History::new(1)?);
    assert_eq!(replay.ticks(), 3..40);
    for (wanted, keyframe) in [(39, 33), (3, 3), (22, 13), (23, 23)] {
        assert_eq!(join(&mut history, &mut arena, replay.keyframe(wanted)?), keyframe);
        for tick in keyframe..wanted {
            arena.step(u64::from_le_bytes(replay.inputs(tick)?.try_into().unwrap()));
            keep(&mut history, &arena, tick + 1);
            assert_eq!(replay.verify(&mut history, tick + 1)?, None);
        }
    }
    arena.flags.resize(101)?;
    for (tick, expected) in [(23, "tick 23, object 20 (bit vector), length: 100 against 101"), (24, "tick 24, object ")]
    {
        keep(&mut history, &arena, tick);
        assert!(replay.verify(&mut history, tick)?.unwrap().to_string().starts_with(expected));
    }
    assert!(refusal(replay.inputs(40)).contains("holds ticks 3 to 39"));
    Ok(())
}

#[test]
fn two_replays_name_the_first_tick_that_differs() -> Result {
    let plain = record(|_, _, _| {})?;
    assert_eq!(plain.first_difference(&plain)?, None);
    let edited = record(|tick, arena, _| _ = (tick == 16).then(|| arena.grid.set_cells(&[ivec2(0, 0)], &[99])))?;
    let text = plain.first_difference(&edited)?.unwrap().to_string();
    assert!(
        text.starts_with("tick 16, object 0 (grid); by tick 23, terrain (0, 0): ") && text.ends_with("against 99"),
        "{text}"
    );
    let mistyped = record(|tick, _, input| *input ^= u64::from(tick == 20) << 8)?;
    assert_eq!(plain.first_difference(&mistyped)?.unwrap().to_string(), "tick 20, the inputs, byte 1: 0 against 1");
    Ok(())
}

#[test]
fn another_igras_replay_is_refused_by_name() -> Result {
    let (save, release) = (Replay::new(1)?.save()?, env!("CARGO_PKG_VERSION"));
    // The body starts with the release and the self-test's hash.
    for (at, named) in [(21, release.replacen('1', "3", 1)), (21 + release.len(), release.into())] {
        let mut bytes = save.clone();
        bytes[at] ^= 2;
        let checksum = crc32fast::hash(&bytes[8..]);
        bytes[4..8].copy_from_slice(&checksum.to_le_bytes());
        assert!(refusal(Replay::load(&bytes)).contains(&format!("was recorded by Igra {named} with self-test hash")));
    }
    Ok(())
}
