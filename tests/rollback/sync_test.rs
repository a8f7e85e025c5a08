//! The `ggrs` crate's sync test, which rolls back and replays every tick and compares checksums, drives the arena.

use crate::arena::*;
use crate::history::{keep, roll_back};
use ggrs::{Config, GgrsError, GgrsRequest, SessionBuilder};
use igra::rollback::History;

struct Session;

impl Config for Session {
    type Input = u32;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// The history has the state, so a cell holds only its tick.
    type State = u32;
    type Address = u8;
}

/// `meddle` runs after each step. Returns how many times the session rolled back.
fn play(ticks: u32, mut meddle: impl FnMut(&mut Arena)) -> Result<u32, GgrsError> {
    let builder = SessionBuilder::<Session>::new().with_num_players(2)?.with_max_prediction_window(9);
    let mut session = builder.with_check_distance(8).start_synctest_session()?;
    let (mut arena, mut history, mut rollbacks) = (Arena::new(3).unwrap(), History::new(10).unwrap(), 0);
    for tick in 0..ticks {
        (0..2).try_for_each(|player| session.add_local_input(player, tick * 2 + player as u32))?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(frame as u32), Some(keep(&mut history, &arena, frame as u32).into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    roll_back(&mut history, &mut arena, cell.load().unwrap());
                    rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    arena.step(input(inputs[0].0.into(), inputs[1].0));
                    meddle(&mut arena);
                }
            }
        }
    }
    Ok(rollbacks)
}

#[test]
fn every_object_passes_the_sync_test_of_ggrs() {
    assert!(play(100, |_| {}).unwrap() > 85);
}

#[test]
fn the_sync_test_notices_a_step_that_does_not_repeat() {
    let mut calls = 0;
    let outcome = play(20, |arena| {
        calls += 1;
        arena.flags.set(99, calls % 7 == 0).unwrap();
    });
    assert!(matches!(outcome, Err(GgrsError::MismatchedChecksum { .. })), "{outcome:?}");
}
