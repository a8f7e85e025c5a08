use super::{Digest, Part, repeated, scatter};
use crate::Result;
use crate::motion::*;
use crate::random::Random;
use glam::Vec3;

pub const PARTS: &[Part] = &[Part { name: "motion", expected: 0x8607_1fbb_06e9_b54b, run }];

fn run(digest: &mut Digest) -> Result {
    let (random, gravity) = (&mut Random::new(4), Vec3::new(0.0, -9.81, 0.0));
    let (targets, drifts) = (scatter(random, 200, 50.0)?, scatter(random, 200, 9.0)?);
    for (&target, &drift) in targets.iter().zip(&drifts) {
        digest.add(&[Shot { from: Vec3::ZERO, speed: 25.0, target, target_velocity: drift, gravity }.aim()]);
        digest.add(&[Launch { position: target, velocity: drift, gravity, drop: target.y }.trajectory()]);
        let mut impact =
            Impact { velocity_a: drift, mass_a: 2.0, mass_b: 3.0, normal: target, friction: 0.2, ..Impact::default() };
        digest.add(&[impact.collide()]);
        digest.add(&[impact]);
    }
    let (mut positions, mut velocities, forces) =
        (repeated(&targets, 251)?, repeated(&drifts, 251)?, repeated(&targets, 251)?);
    step_particles(
        &mut positions,
        &mut velocities,
        0.3,
        &Forces { drag: 0.7, forces: Some(&forces), ..Forces::gravity(gravity) },
    )?;
    digest.add(&positions);
    digest.add(&velocities);
    Ok(())
}
