//! Batched transforms.

use super::args;
use super::guard::guard;
use super::types::*;
use crate::{Error, transform};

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
    guard("igra_transform_points", || unsafe {
        let count = args::count("count", count)?;
        let matrix = *args::input("matrix", matrix)?;
        let source = args::strided(["points", "stride"], points, stride, count)?;
        let target = args::strided_mut(["out", "out_stride"], out, out_stride, count)?;
        if points != out.cast_const() || count == 0 {
            return transform::transform_points(&matrix, source, target);
        }
        if stride != out_stride {
            return Err(Error::invalid("out_stride", "must equal `stride` where `out` is `points` itself"));
        }
        transform::transform_points_in_place(&matrix, target);
        Ok(())
    })
}

/// Builds matrices that scale, then rotate, then translate. The arrays are packed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_compose(
    positions: *const IgraVec3,
    rotations: *const IgraQuat,
    scales: *const IgraVec3,
    count: u32,
    out: *mut IgraMat4,
) -> IgraStatus {
    guard("igra_transform_compose", || unsafe {
        let count = args::count("count", count)?;
        transform::compose(
            args::slice("positions", positions, count)?,
            args::slice("rotations", rotations, count)?,
            args::slice("scales", scales, count)?,
            args::slice_mut("out", out, count)?,
        )
    })
}
