use crate::{alone, assert_no_allocation_once_warm};
use igra::glam::Vec3;
use igra::motion::{Forces, step_particles};

#[test]
fn small_and_pooled_particles() {
    let _alone = alone();
    for count in [100, 50_001] {
        let (mut positions, mut velocities, masses) =
            (vec![Vec3::ZERO; count], vec![Vec3::ONE; count], vec![2.0; count]);
        let mut forces = Forces::gravity(Vec3::NEG_Y);
        forces.masses = Some(&masses);
        assert_no_allocation_once_warm(|| step_particles(&mut positions, &mut velocities, 0.01, &forces).unwrap());
    }
}
