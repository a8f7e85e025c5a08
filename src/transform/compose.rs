//! Position, rotation and scale to matrices. Each 128-bit block of a vector works on one item's column, so the inputs
//! need no transposing: a column is two products of the quaternion's swizzled components.

use crate::Result;
use crate::batch::memory::prefetch_past;
use crate::batch::pool;
use crate::batch::simd::{bytes_of, dispatch};
use crate::error::check_length;
use bytemuck::{must_cast_slice, must_cast_slice_mut};
use fearless_simd::{f32x4, prelude::*, u32x4};
use glam::{Mat4, Quat, Vec3};

const ITEMS_PER_TASK: usize = 4096;

/// Stores wait for their cache lines, which the processor does not fetch early enough by itself.
const PREFETCH_AHEAD: usize = 2048;

const X: usize = 0;
const Y: usize = 1;
const Z: usize = 2;
const W: usize = 3;

/// Builds matrices that scale, then rotate, then translate. Rotations should be unit length.
pub fn compose(positions: &[Vec3], rotations: &[Quat], scales: &[Vec3], out: &mut [Mat4]) -> Result {
    check_length("rotations", rotations.len(), positions.len())?;
    check_length("scales", scales.len(), positions.len())?;
    check_length("out", out.len(), positions.len())?;
    pool::for_each(2 * out.len(), out.chunks_mut(ITEMS_PER_TASK).enumerate(), |(task, out)| {
        let items = task * ITEMS_PER_TASK..task * ITEMS_PER_TASK + out.len();
        compose_chunk(&positions[items.clone()], &rotations[items.clone()], &scales[items], out);
    });
    Ok(())
}

fn compose_chunk(positions: &[Vec3], rotations: &[Quat], scales: &[Vec3], out: &mut [Mat4]) {
    let floats = [must_cast_slice(positions), must_cast_slice(rotations), must_cast_slice(scales)];
    let done = dispatch!(simd => compose_vectors(simd, floats, must_cast_slice_mut(out)));
    for index in done..out.len() {
        out[index] = compose_one(positions[index], rotations[index], scales[index]);
    }
}

/// The same operations as a block of [`compose_vectors`].
fn compose_one(position: Vec3, rotation: Quat, scale: Vec3) -> Mat4 {
    let [x, y, z, w] = rotation.to_array();
    let [x2, y2, z2] = [x + x, y + y, z + z];
    Mat4::from_cols(
        (Vec3::new(1.0 - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2) * scale.x).extend(0.0),
        (Vec3::new(x * y2 - w * z2, 1.0 - (x * x2 + z * z2), y * z2 + w * x2) * scale.y).extend(0.0),
        (Vec3::new(x * z2 + w * y2, y * z2 - w * x2, 1.0 - (x * x2 + y * y2)) * scale.z).extend(0.0),
        position.extend(1.0),
    )
}

/// Returns how many items it did. It stops where loading a whole vector would pass the end of the input.
#[inline(always)]
fn compose_vectors<S: Simd>(simd: S, [positions, rotations, scales]: [&[f32]; 3], out: &mut [[f32; 16]]) -> usize {
    let (lanes, items) = (S::f32s::LEN, S::f32s::LEN / 4);
    let mut done = 0;
    for (q, out) in rotations.chunks_exact(lanes).zip(out.chunks_exact_mut(items)) {
        let floats = 3 * done..3 * done + lanes;
        let (Some(positions), Some(scales)) = (positions.get(floats.clone()), scales.get(floats)) else { break };
        let (q, scales) = (S::f32s::from_slice(simd, q), one_per_block(simd, scales));
        let columns = [
            column::<S, X>(simd, q, scales, [[Y, X, X], [Y, Y, Z], [Z, W, W], [Z, Z, Y]], [1.0, 1.0, -1.0, 0.0]),
            column::<S, Y>(simd, q, scales, [[X, X, Y], [Y, X, Z], [W, Z, W], [Z, Z, X]], [-1.0, 1.0, 1.0, 0.0]),
            column::<S, Z>(simd, q, scales, [[X, Y, X], [Z, Z, X], [W, W, Y], [Y, X, Y]], [1.0, -1.0, 1.0, 0.0]),
            lane(simd, W).select(S::f32s::splat(simd, 1.0), one_per_block(simd, positions)),
        ];
        store::<S>(simd, columns, out);
        done += items;
    }
    done
}

#[inline(always)]
fn store<S: Simd>(simd: S, columns: [S::f32s; 4], out: &mut [[f32; 16]]) {
    out.iter().for_each(|out| prefetch_past(out, PREFETCH_AHEAD));
    if S::f32s::LEN == 16 {
        // A vector is as wide as a matrix, so four stores do the work of sixteen.
        let (even, odd) = (zip_blocks(simd, columns[0], columns[2]), zip_blocks(simd, columns[1], columns[3]));
        let matrices = [zip_blocks(simd, even[0], odd[0]), zip_blocks(simd, even[1], odd[1])];
        for (out, matrix) in out.iter_mut().zip(matrices.as_flattened()) {
            matrix.store_slice(out);
        }
        return;
    }
    for (item, out) in out.iter_mut().enumerate() {
        for (out, column) in out.as_chunks_mut::<4>().0.iter_mut().zip(&columns) {
            out.copy_from_slice(&column.as_slice()[4 * item..][..4]);
        }
    }
}

/// The blocks of two vectors, taken in turns.
#[inline(always)]
fn zip_blocks<S: Simd>(simd: S, a: S::f32s, b: S::f32s) -> [S::f32s; 2] {
    let lanes = S::f32s::LEN;
    let first = S::u32s::from_fn(
        simd,
        #[inline(always)]
        |lane| bytes_of(lane / 4 % 2 * lanes + lane / 8 * 4 + lane % 4),
    );
    let second = first + (bytes_of(lanes / 2) - bytes_of(0));
    [a.concat_swizzle_dyn(b, first.to_bytes()), a.concat_swizzle_dyn(b, second.to_bytes())]
}

/// Sums `a × 2b ± c × 2d` over four swizzles of the quaternion, takes the diagonal's sum from 1, and scales.
#[inline(always)]
fn column<S: Simd, const AXIS: usize>(
    simd: S,
    q: S::f32s,
    scales: S::f32s,
    [a, b, c, d]: [[usize; 3]; 4],
    signs: [f32; 4],
) -> S::f32s {
    let (doubled, signs) = (q + q, S::f32s::block_splat(f32x4::load_array(simd, signs)));
    let sum = swizzle(simd, q, a) * swizzle(simd, doubled, b) + swizzle(simd, q, c) * swizzle(simd, doubled, d) * signs;
    let rotated = lane(simd, AXIS).select(S::f32s::splat(simd, 1.0) - sum, sum);
    lane(simd, W).select(S::f32s::splat(simd, 0.0), rotated * swizzle(simd, scales, [AXIS; 3]))
}

/// Spreads packed 3D vectors out to one for each block.
#[inline(always)]
fn one_per_block<S: Simd>(simd: S, floats: &[f32]) -> S::f32s {
    let packed = S::f32s::from_slice(simd, floats);
    if S::f32s::LEN == 4 { packed } else { packed.expand(!lane(simd, W)) }
}

/// One lane of each block.
#[inline(always)]
fn lane<S: Simd>(simd: S, index: usize) -> S::mask32s {
    S::u32s::block_splat(u32x4::load_array(simd, [0, 1, 2, 3])).simd_eq(index as u32)
}

#[inline(always)]
fn swizzle<S: Simd>(simd: S, vector: S::f32s, [a, b, c]: [usize; 3]) -> S::f32s {
    if S::f32s::LEN == 4 {
        // SSE2 has no byte shuffle, but the compiler finds the float one in this.
        return S::f32s::from_slice(simd, &[vector[a], vector[b], vector[c], vector[W]]);
    }
    let indices = S::u32s::block_splat(u32x4::load_array(simd, [bytes_of(a), bytes_of(b), bytes_of(c), bytes_of(W)]));
    vector.swizzle_dyn_within_blocks(indices.to_bytes())
}
