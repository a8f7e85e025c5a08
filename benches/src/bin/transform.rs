//! Transforms against plain glam loops.

use glam::{Affine3, Mat4, Quat, Vec3};
use igra_bench::{Row, Suite, call};
use std::hint::black_box;

fn vectors(count: usize, seed: u64) -> Vec<Vec3> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| Vec3::new(random.f32(), random.f32(), random.f32()) * 4.0 - 2.0).collect()
}

fn points(suite: &Suite, name: &str, count: usize, target: f64) {
    let matrix = Mat4::from_scale_rotation_translation(Vec3::splat(2.0), Quat::from_scaled_axis(Vec3::ONE), Vec3::Y);
    let (affine, points) = (Affine3::from_mat4(matrix), vectors(count, 1));
    let igra = |out: &mut [Vec3]| {
        let (from, to) = (points.as_ptr().cast(), out.as_mut_ptr().cast());
        call!(igra_transform_points((&raw const matrix).cast(), from, 12, count as u32, to, 12));
    };
    let glam = |out: &mut [Vec3]| {
        let affine = black_box(affine);
        out.iter_mut().zip(&points).for_each(|(out, point)| *out = affine.transform_point3(*point));
    };
    let (mut ours, mut theirs) = (points.clone(), points.clone());
    igra(&mut ours);
    glam(&mut theirs);
    assert!(ours.iter().zip(&theirs).all(|(a, b)| a.abs_diff_eq(*b, 1e-4)));
    suite.race(Row { name, peer: "glam", items: count, target }, || igra(&mut ours), || glam(black_box(&mut theirs)));
    let row = Row { name, peer: "memcpy", items: count, target: 0.0 };
    suite.race(row, || igra(&mut ours), || black_box(&mut theirs).copy_from_slice(&points));
}

fn compose(suite: &Suite) {
    let count = 100_000;
    let (positions, scales) = (vectors(count, 1), vectors(count, 2));
    let rotations: Vec<Quat> = vectors(count, 3).into_iter().map(Quat::from_scaled_axis).collect();
    let igra = |out: &mut [Mat4]| {
        let (positions, rotations, scales) = (positions.as_ptr(), rotations.as_ptr(), scales.as_ptr());
        call!(igra_transform_compose(
            positions.cast(),
            rotations.cast(),
            scales.cast(),
            count as u32,
            out.as_mut_ptr().cast()
        ));
    };
    let glam = |out: &mut [Mat4]| {
        for (((out, position), rotation), scale) in out.iter_mut().zip(&positions).zip(&rotations).zip(&scales) {
            *out = Mat4::from_scale_rotation_translation(*scale, *rotation, *position);
        }
    };
    let (mut ours, mut theirs) = (vec![Mat4::ZERO; count], vec![Mat4::NAN; count]);
    igra(&mut ours);
    glam(&mut theirs);
    assert!(ours.iter().zip(&theirs).all(|(a, b)| a.abs_diff_eq(*b, 1e-4)));
    let row = Row { name: "100k position-rotation-scale to matrices", peer: "glam", items: count, target: 1.5 };
    suite.race(row, || igra(&mut ours), || glam(black_box(&mut theirs)));
}

fn main() {
    let suite = Suite::start();
    points(&suite, "10k points by one matrix", 10_000, 1.4);
    points(&suite, "1M points by one matrix", 1_000_000, 1.0);
    compose(&suite);
}
