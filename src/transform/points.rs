//! Points by one matrix, three vectors of packed floats at a time.
//! Every path adds in the order of [`transform_one`], so all give the same bits.

use crate::Result;
use crate::batch::simd::{bytes_of, dispatch};
use crate::batch::{Out, Output, Strided, StridedMut, pool};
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
    // A store that straddles two cache lines costs double, so the vectors start on a line.
    let start = out.packed_room().map_or(0, |out| out.as_ptr().align_offset(64).min(out.len()));
    let done = match points {
Some(points) => points.as_packed().zip(out.packed_room()).map(|(points, out)| {
let (points, out) = (must_cast_slice(&points[start..]), Out::parts(&mut out[start..]));
dispatch!(simd => transform_packed(simd, matrix, points, out))
}),
None => out.as_packed().map(|points| {
dispatch!(simd => transform_packed_in_place(simd, matrix, must_cast_slice_mut(&mut points[start..])))
}),
};
    let vectorized = start..start + done.unwrap_or(0);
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
fn transform_packed<S: Simd>(simd: S, matrix: &Mat4, points: &[f32], out: &mut [Out<f32>]) -> usize {
    let (matrix, block) = (matrix.to_cols_array_2d(), 3 * S::f32s::LEN);
    let mut blocks = points.chunks_exact(block);
    let Some(first) = blocks.next() else { return 0 };
    let mut loaded = load(simd, first);
    for out in out.chunks_exact_mut(block) {
        // Loading a block ahead keeps the arithmetic from waiting for the cache.
        let next = load(simd, blocks.next().unwrap_or(first));
        store::<S>(transform_block(simd, &matrix, loaded), out);
        loaded = next;
    }
    out.len() / block * S::f32s::LEN
}

#[inline(always)]
fn transform_packed_in_place<S: Simd>(simd: S, matrix: &Mat4, points: &mut [f32]) -> usize {
    let (matrix, block) = (matrix.to_cols_array_2d(), 3 * S::f32s::LEN);
    for points in points.chunks_exact_mut(block) {
        store::<S>(transform_block(simd, &matrix, load(simd, points)), points.room());
    }
    points.len() / block * S::f32s::LEN
}

#[inline(always)]
fn store<S: Simd>(block: [S::f32s; 3], out: &mut [Out<f32>]) {
    for (vector, out) in block.iter().zip(out.chunks_exact_mut(S::f32s::LEN)) {
        out.copy_from(vector.as_slice());
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, floats: &[f32]) -> [S::f32s; 3] {
    let lanes = S::f32s::LEN;
    [
        S::f32s::from_slice(simd, &floats[..lanes]),
        S::f32s::from_slice(simd, &floats[lanes..2 * lanes]),
        S::f32s::from_slice(simd, &floats[2 * lanes..]),
    ]
}

#[inline(always)]
fn transform_block<S: Simd>(simd: S, matrix: &[[f32; 4]; 4], block: [S::f32s; 3]) -> [S::f32s; 3] {
    if S::f32s::LEN == 16 { transform_interleaved(simd, matrix, block) } else { transform_by_axis(simd, matrix, block) }
}

/// Brings each lane the x, y and z of its own point. Only AVX-512 shuffles two vectors in one instruction.
#[inline(always)]
fn transform_interleaved<S: Simd>(simd: S, matrix: &[[f32; 4]; 4], block: [S::f32s; 3]) -> [S::f32s; 3] {
    [
        interleaved_vector::<S, 0>(simd, matrix, block),
        interleaved_vector::<S, 1>(simd, matrix, block),
        interleaved_vector::<S, 2>(simd, matrix, block),
    ]
}

#[inline(always)]
fn interleaved_vector<S: Simd, const VECTOR: usize>(simd: S, matrix: &[[f32; 4]; 4], block: [S::f32s; 3]) -> S::f32s {
    let mut columns = [block[0]; 4];
    for (out, &[x, y, z, _]) in columns.iter_mut().zip(matrix) {
        let (x, y, z) = (S::f32s::splat(simd, x), S::f32s::splat(simd, y), S::f32s::splat(simd, z));
        *out = holds(simd, VECTOR, 0).select(x, holds(simd, VECTOR, 1).select(y, z));
    }
    own_point::<S, VECTOR, 0>(simd, block) * columns[0]
        + own_point::<S, VECTOR, 1>(simd, block) * columns[1]
        + own_point::<S, VECTOR, 2>(simd, block) * columns[2]
        + columns[3]
}

/// For each lane of a block's vector, one axis of the point that the lane belongs to.
#[inline(always)]
fn own_point<S: Simd, const VECTOR: usize, const AXIS: usize>(simd: S, block: [S::f32s; 3]) -> S::f32s {
    let lanes = S::f32s::LEN;
    let first = ((VECTOR * lanes / 3 * 3 + AXIS) / lanes).min(1);
    let bytes = S::u32s::from_fn(
        simd,
        #[inline(always)]
        |lane| bytes_of((VECTOR * lanes + lane) / 3 * 3 + AXIS - first * lanes),
    );
    block[first].concat_swizzle_dyn(block[first + 1], bytes.to_bytes())
}

/// Three vectors of packed points hold each lane position once per axis, since no vector width is a multiple of three.
/// So blends and lane rotations, the cheapest shuffles, sort them by axis and back.
#[inline(always)]
fn transform_by_axis<S: Simd>(simd: S, matrix: &[[f32; 4]; 4], [a, b, c]: [S::f32s; 3]) -> [S::f32s; 3] {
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
