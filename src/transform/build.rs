//! Matrices for single steps in 3D. A `pivot` is a point that stays where it is. Directions may have any length, and
//! the functions give `None` for one that is zero or not finite.

use super::rotation::{self, unit};
use glam::{DMat3, DMat4, DVec3, Mat4, Quat, Vec3};

fn about(linear: DMat3, pivot: Vec3) -> Mat4 {
    let pivot = pivot.as_dvec3();
    DMat4::from_mat3_translation(linear, pivot - linear * pivot).as_mat4()
}

/// Takes `p` to `p + along * (across · p)`.
fn slide(along: DVec3, across: DVec3) -> DMat3 {
    DMat3::IDENTITY + DMat3::from_cols(along * across.x, along * across.y, along * across.z)
}

/// Moves by an offset.
pub fn translate(offset: Vec3) -> Mat4 {
    Mat4::from_translation(offset)
}

/// Scales each axis by its factor.
pub fn scale(factors: Vec3, pivot: Vec3) -> Mat4 {
    about(DMat3::from_diagonal(factors.as_dvec3()), pivot)
}

/// Scales along one direction only.
pub fn scale_along(direction: Vec3, factor: f32, pivot: Vec3) -> Option<Mat4> {
    unit(direction).map(|axis| about(slide(axis * (f64::from(factor) - 1.0), axis), pivot))
}

/// Rotates about a point. With [`rotation::about_axis`], that is about any line.
pub fn rotate(rotation: Quat, pivot: Vec3) -> Mat4 {
    about(DMat3::from_quat(rotation.as_dquat().normalize()), pivot)
}

/// Places an object at `eye` with its +z toward `target`. Its inverse is the view matrix.
pub fn look_at(eye: Vec3, target: Vec3, up: Vec3) -> Option<Mat4> {
    rotation::look(target - eye, up).map(|rotation| Mat4::from_rotation_translation(rotation, eye))
}

/// Mirrors in the plane through `pivot`.
pub fn reflect_in_plane(normal: Vec3, pivot: Vec3) -> Option<Mat4> {
    scale_along(normal, -1.0, pivot)
}

/// Reflects through the line through `pivot`, which is half a turn about it.
pub fn reflect_in_line(direction: Vec3, pivot: Vec3) -> Option<Mat4> {
    unit(direction).map(|axis| about(-slide(axis * -2.0, axis), pivot))
}

/// Reflects through a point.
pub fn reflect_in_point(pivot: Vec3) -> Mat4 {
    scale(Vec3::NEG_ONE, pivot)
}

/// Slides each point by `slide_per_unit` times its height above the plane through `pivot`.
pub fn shear(slide_per_unit: Vec3, normal: Vec3, pivot: Vec3) -> Option<Mat4> {
    unit(normal).map(|normal| about(slide(slide_per_unit.as_dvec3(), normal), pivot))
}
