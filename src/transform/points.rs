//! Points by one matrix. Three vectors of packed points hold each lane position once per axis, since no vector width
//! is a multiple of three. So blends and lane rotations, the cheapest shuffles, sort them by axis and back.
//! Every path adds in the order of [`transform_one`], so all give the same bits.

use crate::Result;
use crate::batch::memory::prefetch_past;
use crate::batch::simd::dispatch;
use crate::batch::{Strided, StridedMut, pool};
use crate::error::check_length;
use bytemuck::{must_cast_slice, must_cast_slice_mut};
use fearless_simd::prelude::*;
use glam::{Mat4, Vec3};

const POINTS_PER_TASK: usize = 16_384;
const PREFETCH_AHEAD: usize = 768;

/// Applies the affine part of the matrix to every point. NaN passes through.
pub fn transform_points<'a>(
    matrix: &Mat4,
    points: impl Into<Strided<'a, Vec3>>,
    out: impl Into<StridedMut<'a, Vec3>>,
) -> Result {
    let (points, out) = (points.into(), out.into());
    check_length("out", out.len(), points.len())?;
    let tasks = points.chunks(POINTS_PER_TASK).zip(out.chunks(POINTS_PER_TASK));
    pool::for_each(points.len() / 2, tasks, |(points, out)| transform_chunk(matrix, Some(points), out));
    Ok(())
}

/// Like [`transform_points`], overwriting each point with its image.
pub fn transform_points_in_place<'a>(matrix: &Mat4, points: impl Into<StridedMut<'a, Vec3>>) {
    let points = points.into();
    pool::for_each(points.len() / 2, points.chunks(POINTS_PER_TASK), |points| transform_chunk(matrix, None, points));
}

/// Without `points`, reads from `out`.
fn transform_chunk(matrix: &Mat4, points: Option<Strided<Vec3>>, mut out: StridedMut<Vec3>) {
    let vectorized = match (points.map(|points| points.as_packed()), out.as_packed()) {
        (Some(None), _) | (_, None) => 0..0,
        (points, Some(out)) => {
            // A store that straddles two cache lines costs double, so the vectors start on a line.
            let start = out.as_ptr().align_offset(64).min(out.len());
            let points = points.flatten().map(|points| must_cast_slice(&points[start..]));
            let out = must_cast_slice_mut(&mut out[start..]);
            start..start + dispatch!(simd => transform_packed(simd, matrix, points, out))
        }
    };
    let matrix = *matrix;
    for rest in [0..vectorized.start, vectorized.end..out.len()] {
        for index in rest {
            let point = points.map_or_else(|| out.get(index), |points| points.get(index));
            out.set(index, transform_one(&matrix, point));
        }
    }
}

#[inline(always)]
pub(super) fn transform_one(matrix: &Mat4, point: Vec3) -> Vec3 {
    (matrix.x_axis * point.x + matrix.y_axis * point.y + matrix.z_axis * point.z + matrix.w_axis).truncate()
}

/// Transforms whole blocks of three vectors, and returns how many points that was.
#[inline(always)]
fn transform_packed<S: Simd>(simd: S, matrix: &Mat4, points: Option<&[f32]>, out: &mut [f32]) -> usize {
    let (matrix, block) = (matrix.to_cols_array_2d(), 3 * S::f32s::LEN);
    let count = out.len() / block * S::f32s::LEN;
    if let Some(points) = points {
        for (points, out) in points.chunks_exact(block).zip(out.chunks_exact_mut(block)) {
            for line in (0..block).step_by(16) {
                prefetch_past(&points[line], PREFETCH_AHEAD);
                prefetch_past(&out[line], PREFETCH_AHEAD);
            }
            store::<S>(transform_block(simd, &matrix, points), out);
        }
    } else {
        for out in out.chunks_exact_mut(block) {
            store::<S>(transform_block(simd, &matrix, out), out);
        }
    }
    count
}

#[inline(always)]
fn store<S: Simd>(block: [S::f32s; 3], out: &mut [f32]) {
    for (vector, out) in block.iter().zip(out.chunks_exact_mut(S::f32s::LEN)) {
        vector.store_slice(out);
    }
}

#[inline(always)]
fn transform_block<S: Simd>(simd: S, matrix: &[[f32; 4]; 4], floats: &[f32]) -> [S::f32s; 3] {
    let lanes = S::f32s::LEN;
    let a = S::f32s::from_slice(simd, &floats[..lanes]);
    let b = S::f32s::from_slice(simd, &floats[lanes..2 * lanes]);
    let c = S::f32s::from_slice(simd, &floats[2 * lanes..]);
    let x = holds(simd, 0, 0).select(a, holds(simd, 1, 0).select(b, c));
    let y = holds(simd, 0, 1).select(a, holds(simd, 1, 1).select(b, c)).rotate_elements_left::<1>();
    let z = holds(simd, 0, 2).select(a, holds(simd, 1, 2).select(b, c)).rotate_elements_left::<2>();

    let mut rows = [x; 3];
    for (row, out) in rows.iter_mut().enumerate() {
        *out = x * matrix[0][row] + y * matrix[1][row] + z * matrix[2][row] + matrix[3][row];
    }
    let (x, y, z) = (rows[0], rows[1].rotate_elements_right::<1>(), rows[2].rotate_elements_right::<2>());
    for (vector, out) in rows.iter_mut().enumerate() {
        *out = holds(simd, vector, 0).select(x, holds(simd, vector, 1).select(y, z));
    }
    rows
}

/// The lanes of a block's vector that hold an axis.
#[inline(always)]
fn holds<S: Simd>(simd: S, vector: usize, axis: usize) -> S::mask32s {
    S::u32s::from_fn(
        simd,
        #[inline(always)]
        |lane| ((vector * S::f32s::LEN + lane) % 3) as u32,
    )
    .simd_eq(axis as u32)
}
