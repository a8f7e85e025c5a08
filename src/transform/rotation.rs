//! Rotations from angles and directions, worked out in f64. Directions may have any length, and the functions give
//! `None` for one that is zero or not finite. Euler angles are radians in Unity's order: about z, then x, then y.

use glam::{DMat3, DQuat, DVec3, Quat, Vec3};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

pub(super) fn unit(direction: Vec3) -> Option<DVec3> {
    direction.as_dvec3().try_normalize()
}

/// Turns about an axis. A positive angle about z turns x toward y.
pub fn about_axis(axis: Vec3, angle: f32) -> Option<Quat> {
    Some(DQuat::from_axis_angle(unit(axis)?, angle.into()).as_quat())
}

/// The rotation of three Euler angles.
pub fn from_euler(angles: Vec3) -> Quat {
    let angles = angles.as_dvec3();
    (DQuat::from_rotation_y(angles.y) * DQuat::from_rotation_x(angles.x) * DQuat::from_rotation_z(angles.z)).as_quat()
}

/// Euler angles with x within ±π/2, and y and z within ±π. Where x is ±π/2, only one of the others matters, and z is 0.
pub fn to_euler(rotation: Quat) -> Vec3 {
    // Bernardes and Viollet's method, which has no arcsine to go wrong near the poles.
    let [x, y, z, w] = rotation.as_dquat().to_array();
    let (up, down) = (libm::hypot(w + x, y - z), libm::hypot(w - x, y + z));
    let (mut half_sum, mut half_difference) = (libm::atan2(y + z, w - x), libm::atan2(y - z, w + x));
    if down < 1e-6 * up {
        half_sum = half_difference;
    } else if up < 1e-6 * down {
        half_difference = half_sum;
    }
    let pitch = 2.0 * libm::atan2(up, down) - FRAC_PI_2;
    DVec3::new(pitch, wrap(half_sum + half_difference), wrap(half_sum - half_difference)).as_vec3()
}

/// The same angle within ±π.
pub(super) fn wrap(angle: f64) -> f64 {
    if angle.abs() <= PI { angle } else { libm::remainder(angle, TAU) }
}

/// The shortest turn from one direction to another.
pub fn from_to(from: Vec3, to: Vec3) -> Option<Quat> {
    let (from, to) = (unit(from)?, unit(to)?);
    let halfway = from + to;
    let halfway = if halfway.length_squared() < 1e-18 { from.any_orthonormal_vector() } else { halfway.normalize() };
    Some(DQuat::from_vec4(from.cross(halfway).extend(from.dot(halfway))).normalize().as_quat())
}

/// Turns +z to `forward`, with +y as near to `up` as it can be. Where `up` says nothing, it is the shortest turn.
pub fn look(forward: Vec3, up: Vec3) -> Option<Quat> {
    let ahead = unit(forward).filter(|_| up.is_finite())?;
    let right = unit(up).map(|up| up.cross(ahead)).filter(|right| right.length_squared() > 1e-14);
    match right.map(DVec3::normalize) {
        Some(right) => Some(DQuat::from_mat3(&DMat3::from_cols(right, ahead.cross(right), ahead)).as_quat()),
        None => from_to(Vec3::Z, forward),
    }
}

/// Carries a rotation on by an angular velocity, in radians a second about world axes. The result is unit length.
pub fn turn(rotation: Quat, angular_velocity: Vec3, seconds: f32) -> Quat {
    (Quat::from_scaled_axis(angular_velocity * seconds) * rotation).normalize()
}
