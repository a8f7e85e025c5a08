//! Transforms against f64 arithmetic and known answers.

mod batches;
mod known;

use igra::glam::{Mat4, Vec3};
use igra::random::Random;

fn vector(random: &mut Random) -> Vec3 {
    random.direction() * random.range(0.5, 9.0)
}

/// Any affine matrix, sheared and mirrored ones included.
fn matrix(random: &mut Random) -> Mat4 {
    Mat4::from_cols(
        vector(random).extend(0.0),
        vector(random).extend(0.0),
        vector(random).extend(0.0),
        vector(random).extend(1.0),
    )
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3) {
    assert!(actual.distance(expected) <= 1e-4 * (1.0 + expected.length()), "{actual} is not {expected}");
}
