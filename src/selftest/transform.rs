use super::{Digest, Part, repeated, scatter};
use crate::Result;
use crate::batch::memory::{collected, filled};
use crate::math;
use crate::random::Random;
use crate::transform::{Matrix, compose, decompose, rotation, slerp, transform_points_in_place};
use glam::{Mat4, Quat};

pub const PARTS: &[Part] = &[
    Part { name: "transform", expected: 0x24f6_541e_e114_d6d8, run },
    Part { name: "maths", expected: 0xe909_5fa4_305b_c0ef, run: maths },
];

fn run(digest: &mut Digest) -> Result {
    let random = &mut Random::new(1);
    let rotations = collected(scatter(random, 1001, 2.0)?.into_iter().map(Quat::from_scaled_axis))?;
    let mut matrices = filled(Mat4::ZERO, rotations.len())?;
    compose(&scatter(random, 1001, 100.0)?, &rotations, &scatter(random, 1001, 3.0)?, &mut matrices)?;
    digest.add(&matrices);

    let mut points = repeated(&scatter(random, 1001, 100.0)?, 401)?;
    transform_points_in_place(&matrices[0], &mut points);
    digest.add(&points);

    // These results are denormal, so a mode that flushes them shows.
    let mut specks = scatter(random, 101, 1e-39)?;
    transform_points_in_place(&Mat4::from_quat(rotations[0]), &mut specks);
    digest.add(&specks);
    Ok(())
}

fn maths(digest: &mut Digest) -> Result {
    let random = &mut Random::new(4);
    for [a, b, c] in scatter(random, 600, 9.0)?.as_chunks().0 {
        let turned = slerp(rotation::from_euler(*a), rotation::look(*b, *c).unwrap_or_default(), random.unit());
        let matrix = Mat4::from_scale_rotation_translation(*c, turned, *a).inverted().unwrap_or_default();
        digest.add(&[rotation::to_euler(decompose(&matrix).1), matrix.normal(*b), matrix.project(random.direction())]);
        let unit = random.unit();
        digest.add(&[math::tan(a.x), math::exp(a.y), math::atan2(b.x, b.y), math::pow(unit, a.z), math::acos(unit)]);
    }
    Ok(())
}
