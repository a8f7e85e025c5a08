use crate::{alone, assert_no_allocation_once_warm};
use igra::glam::{Mat4, Quat, Vec3};
use igra::transform::{compose, transform_points};

#[test]
fn small_and_pooled_batches() {
    let _alone = alone();
    for count in [100, 500_000] {
        let (points, mut out) = (vec![Vec3::ONE; count], vec![Vec3::ZERO; count]);
        assert_no_allocation_once_warm(|| transform_points(&Mat4::IDENTITY, &points, &mut out).unwrap());
    }
    for count in [100, 110_000] {
        let (vectors, rotations) = (vec![Vec3::ONE; count], vec![Quat::IDENTITY; count]);
        let mut out = vec![Mat4::ZERO; count];
        assert_no_allocation_once_warm(|| compose(&vectors, &rotations, &vectors, &mut out).unwrap());
    }
}
