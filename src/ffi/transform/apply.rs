//! Matrices applied to vectors and boxes.

use super::for_all_or_each;
use crate::batch::{Strided, StridedMut};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use crate::transform::{self, Matrix, VectorKind};
use crate::{Error, Result};
use bytemuck::Pod;
use glam::{Affine2, Mat4};

/// A vector that the affine part of a matrix moves.
pub const IGRA_VECTOR_POINT: u32 = 0;
/// A vector that is neither moved nor normalised.
pub const IGRA_VECTOR_DIRECTION: u32 = 1;
/// A vector kept perpendicular to its surface and on the same side. It comes out unit length, or zero if flattened.
pub const IGRA_VECTOR_NORMAL: u32 = 2;
/// A point that goes through the whole matrix, and is divided by its w.
pub const IGRA_VECTOR_PROJECTED: u32 = 3;
const KINDS: [VectorKind; 4] = [VectorKind::Point, VectorKind::Direction, VectorKind::Normal, VectorKind::Projected];

/// The input, unless it is the output itself, and the output.
unsafe fn input_and_output<'a, C: Pod, T: Pod>(
    name: &'static str,
    (input, stride): (*const C, u32),
    count: usize,
    (out, out_stride): (*mut C, u32),
) -> Result<(Option<Strided<'a, T>>, StridedMut<'a, T>)> {
    // SAFETY: the caller lends `input` to read. A view holds no reference, and this one is dropped if it is `out` too.
    let source = unsafe { args::strided([name, "stride"], input, stride, count)? };
    // SAFETY: the caller lends `out` to write.
    let target = unsafe { args::strided_mut(["out", "out_stride"], out, out_stride, count)? };
    let in_place = input == out.cast_const() && count > 0;
    if in_place && stride != out_stride {
        return Err(Error::invalid("out_stride", format_args!("must equal `stride` where `out` is `{name}` itself")));
    }
    Ok(((!in_place).then_some(source), target))
}

unsafe fn transform_vectors<C: Pod, V: Pod, M: Matrix>(
    kind: u32,
    matrices: (*const C, u32),
    vectors: (*const V, u32),
    count: u32,
    out: (*mut V, u32),
) -> Result {
    let count = args::count("count", count)?;
    // SAFETY: the caller lends `matrices` to read.
    let matrices: &[M] = unsafe { for_all_or_each(["matrices", "matrix_count"], matrices, count)? };
    // SAFETY: the caller lends `vectors` to read, and `out` to write.
    let arrays = unsafe { input_and_output("vectors", vectors, count, out)? };
    let kind = args::choice("kind", kind, &KINDS)?;
    match arrays {
        (Some(vectors), out) => transform::transform_vectors(kind, matrices, vectors, out),
        (None, vectors) => transform::transform_vectors_in_place(kind, matrices, vectors),
    }
}

unsafe fn transform_boxes<C: Pod, B: Pod, M: Matrix>(
    matrices: (*const C, u32),
    boxes: *const B,
    count: u32,
    out: *mut B,
) -> Result {
    let count = args::count("count", count)?;
    // SAFETY: the caller lends `matrices` and `boxes` to read, and `out` to write.
    unsafe {
        let matrices: &[M] = for_all_or_each(["matrices", "matrix_count"], matrices, count)?;
        transform::transform_boxes(matrices, args::slice("boxes", boxes, count)?, args::out_slice("out", out, count)?)
    }
}

/// Applies the affine part of the matrix. Strides are in bytes. `out` may be `points` itself, with the same stride.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_points(
    matrix: *const IgraMat4,
    points: *const IgraVec3,
    stride: u32,
    count: u32,
    out: *mut IgraVec3,
    out_stride: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `matrix` and `points` to read, and `out` to write.
    guard("igra_transform_points", move || unsafe {
        let count = args::count("count", count)?;
        let matrix = *args::input("matrix", matrix)?;
        match input_and_output("points", (points, stride), count, (out, out_stride))? {
            (Some(points), out) => transform::transform_points(&matrix, points, out)?,
            (None, points) => transform::transform_points_in_place(&matrix, points),
        }
        Ok(())
    })
}

/// Transforms vectors of an IGRA_VECTOR_ kind. `matrix_count` is 1, or `count` for a matrix each.
/// `out` may be `vectors` itself, with the same stride.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_vectors(
    kind: u32,
    matrices: *const IgraMat4,
    matrix_count: u32,
    vectors: *const IgraVec3,
    stride: u32,
    count: u32,
    out: *mut IgraVec3,
    out_stride: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `matrices` and `vectors` to read, and `out` to write.
    guard("igra_transform_vectors", move || unsafe {
        transform_vectors::<_, _, Mat4>(kind, (matrices, matrix_count), (vectors, stride), count, (out, out_stride))
    })
}

/// The tightest box round each transformed box. `matrix_count` is 1, or `count` for a matrix each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_boxes(
    matrices: *const IgraMat4,
    matrix_count: u32,
    boxes: *const IgraAabb,
    count: u32,
    out: *mut IgraAabb,
) -> IgraStatus {
    // SAFETY: the caller lends `matrices` and `boxes` to read, and `out` to write.
    guard("igra_transform_boxes", move || unsafe {
        transform_boxes::<_, _, Mat4>((matrices, matrix_count), boxes, count, out)
    })
}

/// `igra_transform_vectors` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_vectors_2d(
    kind: u32,
    matrices: *const IgraAffine2,
    matrix_count: u32,
    vectors: *const IgraVec2,
    stride: u32,
    count: u32,
    out: *mut IgraVec2,
    out_stride: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `matrices` and `vectors` to read, and `out` to write.
    guard("igra_transform_vectors_2d", move || unsafe {
        transform_vectors::<_, _, Affine2>(kind, (matrices, matrix_count), (vectors, stride), count, (out, out_stride))
    })
}

/// `igra_transform_boxes` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_boxes_2d(
    matrices: *const IgraAffine2,
    matrix_count: u32,
    boxes: *const IgraAabb2,
    count: u32,
    out: *mut IgraAabb2,
) -> IgraStatus {
    // SAFETY: the caller lends `matrices` and `boxes` to read, and `out` to write.
    guard("igra_transform_boxes_2d", move || unsafe {
        transform_boxes::<_, _, Affine2>((matrices, matrix_count), boxes, count, out)
    })
}
