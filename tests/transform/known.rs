use crate::assert_near;
use igra::glam::{Mat3, Mat4, Quat, Vec3};
use igra::transform::{Matrix, build, decompose, rotation};
use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

fn turn(axis: Vec3, degrees: f32) -> Mat4 {
    build::rotate(rotation::about_axis(axis, degrees.to_radians()).unwrap(), Vec3::ZERO)
}

#[test]
fn the_right_matrix_applies_first() {
    let matrix = turn(Vec3::Z, -27.0) * turn(Vec3::Y, -70.0) * turn(Vec3::X, 30.0);
    let rows = [[0.3047, -0.0255, -0.9521], [-0.1553, 0.9849, -0.0760], [0.9397, 0.1710, 0.2962]];
    (0..3).for_each(|row| assert_near(matrix.row(row).truncate(), rows[row].into()));

    let (shift, quarter) = (build::translate(Vec3::new(1.0, 2.0, 3.0)), turn(Vec3::Z, 90.0));
    assert_near((quarter * shift).point(Vec3::ZERO), Vec3::new(-2.0, 1.0, 3.0));
    assert_near((shift * quarter).point(Vec3::ZERO), Vec3::new(1.0, 2.0, 3.0));
}

#[test]
fn mirrors_and_flattened_axes_decompose() {
    let with_second_column = |second| Mat4::from_mat3(Mat3::from_cols(Vec3::Y * 2.0, second, Vec3::Z * 4.0));
    let (_, rotation, scale) = decompose(&with_second_column(Vec3::X * 3.0));
    assert_eq!(scale, Vec3::new(-2.0, 3.0, 4.0));
    assert!(rotation.abs_diff_eq(Quat::from_xyzw(0.0, 0.0, -FRAC_1_SQRT_2, FRAC_1_SQRT_2), 1e-6));

    let (_, rotation, scale) = decompose(&with_second_column(Vec3::ZERO));
    assert!(scale == Vec3::new(2.0, 0.0, 4.0) && rotation.is_normalized());
    assert_eq!(with_second_column(Vec3::ZERO).inverted(), None);
}

#[test]
fn euler_angles_follow_unity_even_at_the_pole() {
    let too_long = FRAC_1_SQRT_2.next_up();
    assert_near(rotation::to_euler(Quat::from_xyzw(too_long, 0.0, 0.0, too_long)), Vec3::X * FRAC_PI_2);
    let rotation = rotation::from_euler(Vec3::new(90.0, 50.0, 20.0).map(f32::to_radians));
    assert!(rotation.abs_diff_eq(Quat::from_xyzw(0.68301, 0.18301, -0.18301, 0.68301), 1e-5));
}

#[test]
fn opposite_and_parallel_directions_still_give_a_rotation() {
    assert_near(rotation::from_to(Vec3::Z, -Vec3::Z).unwrap() * Vec3::Z, -Vec3::Z);
    assert_near(rotation::look(-Vec3::Y, Vec3::Y).unwrap() * Vec3::Z, -Vec3::Y);
    assert_eq!(rotation::look(Vec3::ZERO, Vec3::Y), None);
}

#[test]
fn projection_divides_by_w() {
    let perspective = Mat4::from_cols_array_2d(&[
        [2.0, 0.0, 0.0, 0.0],
        [0.0, 2.0, 0.0, 0.0],
        [0.0, 0.0, 1.0, 1.0],
        [0.0, 0.0, -1.0, 0.0],
    ]);
    assert_eq!(perspective.project(Vec3::new(1.0, 2.0, 4.0)), Vec3::new(0.5, 1.0, 0.75));
    assert_eq!(perspective.inverted().unwrap().project(Vec3::new(0.5, 1.0, 0.75)), Vec3::new(1.0, 2.0, 4.0));
}
