//! Points by one matrix. Packed points stay interleaved: each output float gathers its point's x, y and z and meets
//! its own row of the matrix. Every path adds in the order of [`transform_one`], so all give the same bits.

use super::shuffle::{load, shuffle};
use crate::Result;
use crate::batch::simd::dispatch;
use crate::batch::{Strided, StridedMut, pool};
use crate::error::check_length;
use bytemuck::{must_cast_slice, must_cast_slice_mut};
use fearless_simd::prelude::*;
use glam::{Mat4, Vec3};

const POINTS_PER_TASK: usize = 16_384;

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
    let done = match (points.map(|points| points.as_packed()), out.as_packed()) {
        (Some(Some(points)), Some(out)) => {
            dispatch!(simd => transform_packed(simd, matrix, Some(must_cast_slice(points)), must_cast_slice_mut(out)))
        }
        (None, Some(out)) => dispatch!(simd => transform_packed(simd, matrix, None, must_cast_slice_mut(out))),
        _ => 0,
    };
    let matrix = *matrix;
    for index in done..out.len() {
        let point = points.map_or_else(|| out.get(index), |points| points.get(index));
        out.set(index, transform_one(&matrix, point));
    }
}

#[inline(always)]
fn transform_one(matrix: &Mat4, point: Vec3) -> Vec3 {
    (matrix.x_axis * point.x + matrix.y_axis * point.y + matrix.z_axis * point.z + matrix.w_axis).truncate()
}

/// Transforms whole blocks of three vectors, and returns how many points that was.
#[inline(always)]
fn transform_packed<S: Simd>(simd: S, matrix: &Mat4, points: Option<&[f32]>, out: &mut [f32]) -> usize {
    let lanes = S::f32s::LEN;
    let rows = [rows_for::<S, 0>(simd, matrix), rows_for::<S, 1>(simd, matrix), rows_for::<S, 2>(simd, matrix)];
    let blocks = out.len() / (3 * lanes);
    for (index, out) in out.chunks_exact_mut(3 * lanes).enumerate() {
        let block = load::<S, 3>(simd, points.map_or(out, |points| &points[index * 3 * lanes..][..3 * lanes]));
        transform_vector::<S, 0>(simd, &rows[0], block, out);
        transform_vector::<S, 1>(simd, &rows[1], block, out);
        transform_vector::<S, 2>(simd, &rows[2], block, out);
    }
    blocks * lanes
}

/// For each column of the matrix, the row that each lane of a block's vector `V` needs.
#[inline(always)]
fn rows_for<S: Simd, const V: usize>(simd: S, matrix: &Mat4) -> [S::f32s; 4] {
    let mut rows = [S::f32s::splat(simd, 0.0); 4];
    for (rows, column) in rows.iter_mut().zip(matrix.to_cols_array_2d()) {
        *rows = S::f32s::from_fn(simd, |lane| column[(V * S::f32s::LEN + lane) % 3]);
    }
    rows
}

#[inline(always)]
fn transform_vector<S: Simd, const V: usize>(simd: S, rows: &[S::f32s; 4], block: [S::f32s; 3], out: &mut [f32]) {
    let x = shuffle(simd, block, |lane| (V * S::f32s::LEN + lane) / 3 * 3);
    let y = shuffle(simd, block, |lane| (V * S::f32s::LEN + lane) / 3 * 3 + 1);
    let z = shuffle(simd, block, |lane| (V * S::f32s::LEN + lane) / 3 * 3 + 2);
    (rows[0] * x + rows[1] * y + rows[2] * z + rows[3]).store_slice(&mut out[V * S::f32s::LEN..][..S::f32s::LEN]);
}
