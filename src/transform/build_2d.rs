//! Matrices for single steps in 2D, under the rules of [`build`]. A positive angle turns x toward y.

use super::build;
use super::matrix::flatten;
use glam::{Affine2, DAffine2, Vec2};

/// Moves by an offset.
pub fn translate(offset: Vec2) -> Affine2 {
    Affine2::from_translation(offset)
}

/// Scales each axis by its factor.
pub fn scale(factors: Vec2, pivot: Vec2) -> Affine2 {
    flatten(build::scale(factors.extend(1.0), pivot.extend(0.0)))
}

/// Scales along one direction only.
pub fn scale_along(direction: Vec2, factor: f32, pivot: Vec2) -> Option<Affine2> {
    build::scale_along(direction.extend(0.0), factor, pivot.extend(0.0)).map(flatten)
}

/// Rotates about a point.
pub fn rotate(angle: f32, pivot: Vec2) -> Affine2 {
    let [to_origin, back] = [-pivot, pivot].map(|offset| DAffine2::from_translation(offset.as_dvec2()));
    (back * DAffine2::from_angle(angle.into()) * to_origin).as_affine2()
}

/// The angle of the shortest turn from one direction to another.
pub fn angle_from_to(from: Vec2, to: Vec2) -> Option<f32> {
    let (from, to) = (from.as_dvec2().try_normalize()?, to.as_dvec2().try_normalize()?);
    Some(libm::atan2(from.perp_dot(to), from.dot(to)) as f32)
}

/// Places an object at `eye` with its +x toward `target`.
pub fn look_at(eye: Vec2, target: Vec2) -> Option<Affine2> {
    let ahead = (target - eye).as_dvec2().try_normalize()?.as_vec2();
    Some(Affine2::from_cols(ahead, ahead.perp(), eye))
}

/// Mirrors in the line through `pivot`.
pub fn reflect_in_line(direction: Vec2, pivot: Vec2) -> Option<Affine2> {
    scale_along(direction.perp(), -1.0, pivot)
}

/// Reflects through a point.
pub fn reflect_in_point(pivot: Vec2) -> Affine2 {
    scale(Vec2::NEG_ONE, pivot)
}

/// Slides each point by `slide_per_unit` times its height above the line through `pivot` with this normal.
pub fn shear(slide_per_unit: Vec2, normal: Vec2, pivot: Vec2) -> Option<Affine2> {
    build::shear(slide_per_unit.extend(0.0), normal.extend(0.0), pivot.extend(0.0)).map(flatten)
}

/// Scales, then rotates, then translates.
pub fn compose(position: Vec2, angle: f32, scale: Vec2) -> Affine2 {
    Affine2::from_scale_angle_translation(scale, angle, position)
}
