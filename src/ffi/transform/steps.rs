//! Matrices and rotations built from a description of one step.

use crate::batch::Out;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use crate::transform::{build, build_2d, rotation};
use crate::{Outcome, Result};
use bytemuck::{Pod, Zeroable, must_cast};
use glam::{Affine2, Mat4, Quat, Vec2, Vec3};

/// Moves by `vector`.
pub const IGRA_STEP_TRANSLATE: u32 = 0;
/// Scales each axis by the factors in `vector`.
pub const IGRA_STEP_SCALE: u32 = 1;
/// Scales by `amount` along the direction `vector`.
pub const IGRA_STEP_SCALE_ALONG: u32 = 2;
/// Turns by the angle `amount` about the line along `vector`, which 2D ignores. About z, x turns toward y.
pub const IGRA_STEP_ROTATE: u32 = 3;
/// Turns by the angles in `vector`, in Unity's order: about z, then x, then y. Not in 2D.
pub const IGRA_STEP_ROTATE_EULER: u32 = 4;
/// The shortest turn from the direction `vector` to the direction `second`.
pub const IGRA_STEP_ROTATE_FROM_TO: u32 = 5;
/// Places an object at `pivot`, with its +z (in 2D, its +x) toward the point `vector` and its +y near `second`.
pub const IGRA_STEP_LOOK_AT: u32 = 6;
/// Mirrors in the plane (in 2D, the line) whose normal is `vector`.
pub const IGRA_STEP_REFLECT_IN_PLANE: u32 = 7;
/// Reflects through the line along `vector`.
pub const IGRA_STEP_REFLECT_IN_LINE: u32 = 8;
/// Reflects through `pivot`.
pub const IGRA_STEP_REFLECT_IN_POINT: u32 = 9;
/// Slides each point by `vector` times its height above the plane (in 2D, the line) whose normal is `second`.
pub const IGRA_STEP_SHEAR: u32 = 10;

/// One step of a transform. A pivot stays where it is, and directions may have any length.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraTransformStep {
    /// An IGRA_STEP_ kind. Set the fields that it names, and leave the others 0.
    pub kind: u32,
    /// As the kind says.
    pub vector: IgraVec3,
    /// As the kind says.
    pub second: IgraVec3,
    /// An angle or a factor.
    pub amount: f32,
    /// A point that stays where it is: the centre, or one on the step's line or plane.
    pub pivot: IgraVec3,
}

/// An IgraTransformStep in 2D.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraTransformStep2 {
    /// An IGRA_STEP_ kind. Set the fields that it names, and leave the others 0.
    pub kind: u32,
    /// As the kind says.
    pub vector: IgraVec2,
    /// As the kind says.
    pub second: IgraVec2,
    /// An angle or a factor.
    pub amount: f32,
    /// A point that stays where it is: the centre, or one on the step's line or plane.
    pub pivot: IgraVec2,
}

fn rotation_of(step: &IgraTransformStep) -> Option<Quat> {
    let [vector, second, pivot]: [Vec3; 3] = must_cast([step.vector, step.second, step.pivot]);
    match step.kind {
        IGRA_STEP_ROTATE => rotation::about_axis(vector, step.amount),
        IGRA_STEP_ROTATE_EULER => Some(rotation::from_euler(vector)),
        IGRA_STEP_ROTATE_FROM_TO => rotation::from_to(vector, second),
        IGRA_STEP_LOOK_AT => rotation::look(vector - pivot, second),
        _ => None,
    }
    .filter(|rotation| rotation.is_finite())
}

fn matrix_of(step: &IgraTransformStep) -> Option<Mat4> {
    let [vector, second, pivot]: [Vec3; 3] = must_cast([step.vector, step.second, step.pivot]);
    match step.kind {
        IGRA_STEP_TRANSLATE => Some(build::translate(vector)),
        IGRA_STEP_SCALE => Some(build::scale(vector, pivot)),
        IGRA_STEP_SCALE_ALONG => build::scale_along(vector, step.amount, pivot),
        IGRA_STEP_LOOK_AT => build::look_at(pivot, vector, second),
        IGRA_STEP_REFLECT_IN_PLANE => build::reflect_in_plane(vector, pivot),
        IGRA_STEP_REFLECT_IN_LINE => build::reflect_in_line(vector, pivot),
        IGRA_STEP_REFLECT_IN_POINT => Some(build::reflect_in_point(pivot)),
        IGRA_STEP_SHEAR => build::shear(vector, second, pivot),
        _ => rotation_of(step).map(|rotation| build::rotate(rotation, pivot)),
    }
    .filter(Mat4::is_finite)
}

fn matrix_of_2d(step: &IgraTransformStep2) -> Option<Affine2> {
    let [vector, second, pivot]: [Vec2; 3] = must_cast([step.vector, step.second, step.pivot]);
    match step.kind {
        IGRA_STEP_TRANSLATE => Some(build_2d::translate(vector)),
        IGRA_STEP_SCALE => Some(build_2d::scale(vector, pivot)),
        IGRA_STEP_SCALE_ALONG => build_2d::scale_along(vector, step.amount, pivot),
        IGRA_STEP_ROTATE => Some(build_2d::rotate(step.amount, pivot)),
        IGRA_STEP_ROTATE_FROM_TO => build_2d::angle_from_to(vector, second).map(|angle| build_2d::rotate(angle, pivot)),
        IGRA_STEP_LOOK_AT => build_2d::look_at(pivot, vector),
        IGRA_STEP_REFLECT_IN_PLANE => build_2d::scale_along(vector, -1.0, pivot),
        IGRA_STEP_REFLECT_IN_LINE => build_2d::reflect_in_line(vector, pivot),
        IGRA_STEP_REFLECT_IN_POINT => Some(build_2d::reflect_in_point(pivot)),
        IGRA_STEP_SHEAR => build_2d::shear(vector, second, pivot),
        _ => None,
    }
    .filter(Affine2::is_finite)
}

/// `T`'s default is the identity.
unsafe fn build_each<S: Pod, C: Pod, T: Pod + Default>(
    steps: *const S,
    count: u32,
    out: *mut C,
    outcomes: *mut IgraOutcome,
    build: fn(&S) -> Option<T>,
) -> Result {
    let count = args::count("count", count)?;
    let (steps, out): (&[S], &mut [Out<T>]) =
        // SAFETY: the caller lends `steps` to read, and `out` to write.
        unsafe { (args::slice("steps", steps, count)?, args::out_slice("out", out, count)?) };
    let outcomes: &mut [Out<Outcome>] =
        // SAFETY: the caller lends `outcomes` to write.
        unsafe { args::out_slice("outcomes", outcomes, if outcomes.is_null() { 0 } else { count })? };
    for (index, (built, out)) in steps.iter().map(build).zip(out).enumerate() {
        out.set(built.unwrap_or_default());
        if let Some(outcome) = outcomes.get_mut(index) {
            outcome.set(if built.is_some() { Outcome::FOUND } else { Outcome::INVALID_ITEM });
        }
    }
    Ok(())
}

/// The matrix of each step. A step of an unknown kind, with a zero direction or not finite gives the identity, and the
/// outcome IGRA_INVALID_ITEM. `outcomes` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_build(
    steps: *const IgraTransformStep,
    count: u32,
    out: *mut IgraMat4,
    outcomes: *mut IgraOutcome,
) -> IgraStatus {
    // SAFETY: the caller lends `steps` to read, and `out` and `outcomes` to write.
    guard("igra_transform_build", move || unsafe { build_each(steps, count, out, outcomes, matrix_of) })
}

/// `igra_transform_build` in 2D. `outcomes` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_build_2d(
    steps: *const IgraTransformStep2,
    count: u32,
    out: *mut IgraAffine2,
    outcomes: *mut IgraOutcome,
) -> IgraStatus {
    // SAFETY: the caller lends `steps` to read, and `out` and `outcomes` to write.
    guard("igra_transform_build_2d", move || unsafe { build_each(steps, count, out, outcomes, matrix_of_2d) })
}

/// Like `igra_transform_build`, giving quaternions. Only the rotating kinds and IGRA_STEP_LOOK_AT are valid. `outcomes`
/// may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_build_rotations(
    steps: *const IgraTransformStep,
    count: u32,
    out: *mut IgraQuat,
    outcomes: *mut IgraOutcome,
) -> IgraStatus {
    // SAFETY: the caller lends `steps` to read, and `out` and `outcomes` to write.
    guard("igra_transform_build_rotations", move || unsafe { build_each(steps, count, out, outcomes, rotation_of) })
}
