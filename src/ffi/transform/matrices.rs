//! Products, inverses and hierarchies of matrices.

use super::for_all_or_each;
use crate::Result;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use crate::transform::{self, Matrix};
use bytemuck::Pod;
use glam::{Affine2, Mat4};

unsafe fn multiply<C: Pod, M: Matrix>(
    left: (*const C, u32),
    right: (*const C, u32),
    count: u32,
    out: *mut C,
) -> Result {
    let count = args::count("count", count)?;
    // SAFETY: the caller lends `left` and `right` to read, and `out` to write.
    unsafe {
        let left = for_all_or_each(["left", "left_count"], left, count)?;
        let right = for_all_or_each(["right", "right_count"], right, count)?;
        transform::multiply::<M>(left, right, args::out_slice("out", out, count)?)
    }
}

unsafe fn invert<C: Pod, M: Matrix>(matrices: *const C, count: u32, out: *mut C, outcomes: *mut IgraOutcome) -> Result {
    let count = args::count("count", count)?;
    // SAFETY: the caller lends `matrices` to read, and `out` and `outcomes` to write.
    unsafe {
        let matrices: &[M] = args::slice("matrices", matrices, count)?;
        transform::invert(matrices, args::out_slice("out", out, count)?, args::out_slice("outcomes", outcomes, count)?)
    }
}

unsafe fn world_matrices<C: Pod, M: Matrix>(locals: *const C, parents: *const u32, count: u32, out: *mut C) -> Result {
    let count = args::count("count", count)?;
    // SAFETY: the caller lends `locals` and `parents` to read, and `out` to write.
    unsafe {
        let locals: &[M] = args::slice("locals", locals, count)?;
        transform::world_matrices(locals, args::slice("parents", parents, count)?, args::out_slice("out", out, count)?)
    }
}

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
        multiply::<_, Mat4>((left, left_count), (right, right_count), count, out)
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
    guard("igra_transform_invert", move || unsafe { invert::<_, Mat4>(matrices, count, out, outcomes) })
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
    guard("igra_transform_world_matrices", move || unsafe { world_matrices::<_, Mat4>(locals, parents, count, out) })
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
        multiply::<_, Affine2>((left, left_count), (right, right_count), count, out)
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
    guard("igra_transform_invert_2d", move || unsafe { invert::<_, Affine2>(matrices, count, out, outcomes) })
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
        world_matrices::<_, Affine2>(locals, parents, count, out)
    })
}
