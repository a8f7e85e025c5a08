use super::{Digest, Part, scatter};
use crate::Result;
use crate::random::Random;
use crate::transform::{compose, transform_points_in_place};
use glam::{Mat4, Quat};

pub const PARTS: &[Part] = &[Part { name: "transform", expected: 0x24f6_541e_e114_d6d8, run }];

fn run(digest: &mut Digest) -> Result {
    let random = &mut Random::new(1);
    let rotations: Vec<Quat> = scatter(random, 1001, 2.0).into_iter().map(Quat::from_scaled_axis).collect();
    let mut matrices = vec![Mat4::ZERO; rotations.len()];
    compose(&scatter(random, 1001, 100.0), &rotations, &scatter(random, 1001, 3.0), &mut matrices)?;
    digest.add(&matrices);

    let mut points = scatter(random, 1001, 100.0).repeat(401);
    transform_points_in_place(&matrices[0], &mut points);
    digest.add(&points);

    // These results are denormal, so a mode that flushes them shows.
    let mut specks = scatter(random, 101, 1e-39);
    transform_points_in_place(&Mat4::from_quat(rotations[0]), &mut specks);
    digest.add(&specks);
    Ok(())
}
