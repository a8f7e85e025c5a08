//! Crowds so large that threads share every pass of a step.

use super::*;
use igra::batch::pool::set_thread_uses_pool;

const COUNT: usize = 36_000;

/// Each walks a little way by itself, but for some who hold their positions or leave. Returns who arrived, in order.
fn play(uses_pool: bool) -> (Vec<u32>, Vec<u8>) {
    set_thread_uses_pool(uses_pool);
    let starts: Vec<_> = block(Vec3::ZERO, 200, COUNT).into_iter().map(|start| start * 5.0).collect();
    let mut crowd = crowd_of(&CrowdOptions::default(), &starts, |id| match id % 101 {
        0 => Command::hold(id),
        1 => Command::remove(id),
        _ => Command::move_to(id, starts[id as usize] + at(0.3 + (id / 300 % 4) as f32 * 0.2, 0.0), 0.1),
    });
    let (mut written, mut arrived) = ([vec![Vec3::NAN; COUNT], vec![Vec3::NAN; COUNT]], Vec::new());
    for step in 0..12 {
        let far = 101 * (30 * step + 1);
        crowd.command(&[Command::teleport(far, starts[far as usize] + at(0.0, 1.0))]).unwrap();
        crowd.step(0.1, Ground::Open).unwrap();
        assert!(crowd.events().iter().all(|event| event.kind == CrowdEventKind::ARRIVED));
        arrived.extend(crowd.events().iter().map(|event| event.agent));
    }
    let [positions, velocities] = &mut written;
    crowd.write(positions.into(), Some(velocities.into())).unwrap();
    for id in 0..COUNT {
        match crowd.state(id as u32) {
            Ok(state) => assert_eq!((positions[id], velocities[id]), (state.position, state.velocity)),
            Err(_) => assert!(positions[id].is_nan() && velocities[id].is_nan()),
        }
    }
    (arrived, crowd.save().unwrap())
}

#[test]
fn everyone_in_a_horde_arrives_once_whichever_threads_step_it() {
    let (alone, mut shared) = (play(false), play(true));
    assert!(alone == shared);
    shared.0.sort_unstable();
    assert!(shared.0.into_iter().eq((0..COUNT as u32).filter(|id| id % 101 > 1)));
}
