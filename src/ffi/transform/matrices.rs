//! Products, inverses and hierarchies of matrices.

use super::for_all_or_each;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use crate::transform;
use glam::{Affine2, Mat4};

/// left * right, in which the right one applies first. Each side's count is 1 or `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_multiply(
    left: *const IgraMat4,
    left_count: u32,
    right: *const IgraMat4,
    right_count: u32,
    count: u32,
    out: *mut IgraMat4,
) -> IgraStatus {
    // SAFETY: the caller lends `left` and `right` to read, and `out` to write.
    guard("igra_transform_multiply", move || unsafe {
        let count = args::count("count", count)?;
        let left = for_all_or_each(["left", "left_count"], left, left_count, count)?;
        let right = for_all_or_each(["right", "right_count"], right, right_count, count)?;
        transform::multiply::<Mat4>(left, right, args::slice_mut("out", out, count)?)
    })
}

/// Inverts each matrix. One that is singular, or so nearly that its inverse would be noise, has the outcome IGRA_NONE,
/// and one that is not finite IGRA_INVALID_ITEM. Both give zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_invert(
    matrices: *const IgraMat4,
    count: u32,
    out: *mut IgraMat4,
    outcomes: *mut IgraOutcome,
) -> IgraStatus {
    // SAFETY: the caller lends `matrices` to read, and `out` and `outcomes` to write.
    guard("igra_transform_invert", move || unsafe {
        let count = args::count("count", count)?;
        transform::invert::<Mat4>(
            args::slice("matrices", matrices, count)?,
            args::slice_mut("out", out, count)?,
            args::slice_mut("outcomes", outcomes, count)?,
        )
    })
}

/// World matrices: out[i] = out[parents[i]] * locals[i], where a root's parent is IGRA_NO_ID. Nodes may come in any
/// order and to any depth. A cycle fails the call, and the message names a node of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_world_matrices(
    locals: *const IgraMat4,
    parents: *const u32,
    count: u32,
    out: *mut IgraMat4,
) -> IgraStatus {
    // SAFETY: the caller lends `locals` and `parents` to read, and `out` to write.
    guard("igra_transform_world_matrices", move || unsafe {
        let count = args::count("count", count)?;
        transform::world_matrices::<Mat4>(
            args::slice("locals", locals, count)?,
            args::slice("parents", parents, count)?,
            args::slice_mut("out", out, count)?,
        )
    })
}

/// `igra_transform_multiply` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_multiply_2d(
    left: *const IgraAffine2,
    left_count: u32,
    right: *const IgraAffine2,
    right_count: u32,
    count: u32,
    out: *mut IgraAffine2,
) -> IgraStatus {
    // SAFETY: the caller lends `left` and `right` to read, and `out` to write.
    guard("igra_transform_multiply_2d", move || unsafe {
        let count = args::count("count", count)?;
        let left = for_all_or_each(["left", "left_count"], left, left_count, count)?;
        let right = for_all_or_each(["right", "right_count"], right, right_count, count)?;
        transform::multiply::<Affine2>(left, right, args::slice_mut("out", out, count)?)
    })
}

/// `igra_transform_invert` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_invert_2d(
    matrices: *const IgraAffine2,
    count: u32,
    out: *mut IgraAffine2,
    outcomes: *mut IgraOutcome,
) -> IgraStatus {
    // SAFETY: the caller lends `matrices` to read, and `out` and `outcomes` to write.
    guard("igra_transform_invert_2d", move || unsafe {
        let count = args::count("count", count)?;
        transform::invert::<Affine2>(
            args::slice("matrices", matrices, count)?,
            args::slice_mut("out", out, count)?,
            args::slice_mut("outcomes", outcomes, count)?,
        )
    })
}

/// `igra_transform_world_matrices` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_world_matrices_2d(
    locals: *const IgraAffine2,
    parents: *const u32,
    count: u32,
    out: *mut IgraAffine2,
) -> IgraStatus {
    // SAFETY: the caller lends `locals` and `parents` to read, and `out` to write.
    guard("igra_transform_world_matrices_2d", move || unsafe {
        let count = args::count("count", count)?;
        transform::world_matrices::<Affine2>(
            args::slice("locals", locals, count)?,
            args::slice("parents", parents, count)?,
            args::slice_mut("out", out, count)?,
        )
    })
}
