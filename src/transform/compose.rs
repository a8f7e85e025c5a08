//! Position, rotation and scale to matrices. A step takes as many items as a vector has lanes, and transposes them
//! within 128-bit blocks only, which is cheap on every processor.

use crate::Result;
use crate::batch::memory::prefetch_past;
use crate::batch::simd::{bytes_of, dispatch};
use crate::batch::{Out, Output, pool};
use crate::error::check_length;
use bytemuck::must_cast_slice;
use fearless_simd::{prelude::*, u32x4};
use glam::{Mat4, Quat, Vec3};
use std::ops::{Add, Mul, Sub};

const ITEMS_PER_TASK: usize = 4096;

/// Stores wait for their cache lines, which the processor does not fetch early enough by itself.
const PREFETCH_AHEAD: usize = 2048;

/// Builds matrices that scale, then rotate, then translate. Rotations should be unit length.
pub fn compose(
    positions: &[Vec3],
    rotations: &[Quat],
    scales: &[Vec3],
    out: &mut (impl Output<Mat4> + ?Sized),
) -> Result {
    check_length("rotations", rotations.len(), positions.len())?;
    check_length("scales", scales.len(), positions.len())?;
    let out = out.room_for("out", positions.len())?;
    pool::for_each(2 * out.len(), out.chunks_mut(ITEMS_PER_TASK).enumerate(), |(task, out)| {
        let items = task * ITEMS_PER_TASK..task * ITEMS_PER_TASK + out.len();
        compose_chunk(&positions[items.clone()], &rotations[items.clone()], &scales[items], out);
    });
    Ok(())
}

fn compose_chunk(positions: &[Vec3], rotations: &[Quat], scales: &[Vec3], out: &mut [Out<Mat4>]) {
    let floats = [must_cast_slice(positions), must_cast_slice(rotations), must_cast_slice(scales)];
    let done = dispatch!(simd => compose_vectors(simd, floats, Out::parts(out).as_chunks_mut().0));
    for index in done..out.len() {
        out[index].set(compose_one(positions[index], rotations[index], scales[index]));
    }
}

fn compose_one(position: Vec3, rotation: Quat, scale: Vec3) -> Mat4 {
    let [x, y, z] = axes(rotation.to_array(), scale.to_array(), 1.0).map(|axis| Vec3::from(axis).extend(0.0));
    Mat4::from_cols(x, y, z, position.extend(1.0))
}

/// The first three columns, for one item or for a vector of them.
#[inline(always)]
fn axes<T>([x, y, z, w]: [T; 4], [a, b, c]: [T; 3], one: T) -> [[T; 3]; 3]
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    let [x2, y2, z2] = [x + x, y + y, z + z];
    [
        [(one - (y * y2 + z * z2)) * a, (x * y2 + w * z2) * a, (x * z2 - w * y2) * a],
        [(x * y2 - w * z2) * b, (one - (x * x2 + z * z2)) * b, (y * z2 + w * x2) * b],
        [(x * z2 + w * y2) * c, (y * z2 - w * x2) * c, (one - (x * x2 + y * y2)) * c],
    ]
}

/// Returns how many items it did. It stops where loading a whole vector would pass the end of the input.
#[inline(always)]
fn compose_vectors<S: Simd>(simd: S, [positions, rotations, scales]: [&[f32]; 3], out: &mut [[Out<f32>; 16]]) -> usize {
    let (lanes, blocks) = (S::f32s::LEN, S::f32s::LEN / 4);
    let (zero, one) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, 1.0));
    let mut done = 0;
    for (rotations, out) in rotations.chunks_exact(4 * lanes).zip(out.chunks_exact_mut(lanes)) {
        let floats = 3 * done..3 * done + 3 * lanes + blocks;
        let (Some(positions), Some(scales)) = (positions.get(floats.clone()), scales.get(floats)) else { break };
        let (mut turns, mut sizes) = ([zero; 4], [zero; 4]);
        for part in 0..4 {
            turns[part] = S::f32s::from_slice(simd, &rotations[part * lanes..][..lanes]);
            sizes[part] = one_per_block(simd, &scales[3 * part * blocks..][..lanes]);
        }
        let [a, b, c, _] = transpose(simd, sizes);
        let [x, y, z] = axes(transpose(simd, turns), [a, b, c], one);
        let x = transpose(simd, [x[0], x[1], x[2], zero]);
        let y = transpose(simd, [y[0], y[1], y[2], zero]);
        let z = transpose(simd, [z[0], z[1], z[2], zero]);
        for part in 0..4 {
            let place = last_lanes(simd).select(one, one_per_block(simd, &positions[3 * part * blocks..][..lanes]));
            store::<S>(simd, [x[part], y[part], z[part], place], &mut out[part * blocks..][..blocks]);
        }
        done += lanes;
    }
    done
}

#[inline(always)]
fn store<S: Simd>(simd: S, columns: [S::f32s; 4], out: &mut [[Out<f32>; 16]]) {
    out.iter().for_each(|out| prefetch_past(out, PREFETCH_AHEAD));
    if S::f32s::LEN == 16 {
        // A vector is as wide as a matrix, so four stores do the work of sixteen.
        let (even, odd) = (zip_blocks(simd, columns[0], columns[2]), zip_blocks(simd, columns[1], columns[3]));
        let matrices = [zip_blocks(simd, even[0], odd[0]), zip_blocks(simd, even[1], odd[1])];
        for (out, matrix) in out.iter_mut().zip(matrices.as_flattened()) {
            out[..].copy_from(matrix.as_slice());
        }
        return;
    }
    for (item, out) in out.iter_mut().enumerate() {
        for (out, column) in out.as_chunks_mut::<4>().0.iter_mut().zip(&columns) {
            out[..].copy_from(&column.as_slice()[4 * item..][..4]);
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

/// Transposes the 4 by 4 floats that lie in each block.
#[inline(always)]
fn transpose<S: Simd>(simd: S, [a, b, c, d]: [S::f32s; 4]) -> [S::f32s; 4] {
    let (even, odd) = (zip_in_blocks(simd, a, c), zip_in_blocks(simd, b, d));
    let ([a, b], [c, d]) = (zip_in_blocks(simd, even[0], odd[0]), zip_in_blocks(simd, even[1], odd[1]));
    [a, b, c, d]
}

/// The lanes of two vectors, taken in turns within each block. The compiler finds one shuffle for each half.
#[inline(always)]
fn zip_in_blocks<S: Simd>(simd: S, a: S::f32s, b: S::f32s) -> [S::f32s; 2] {
    if S::f32s::LEN == 4 {
        return [a.zip_low(b), a.zip_high(b)];
    }
    let low = per_block(simd, [bytes_of(0), bytes_of(0), bytes_of(1), bytes_of(1)]).to_bytes();
    let high = per_block(simd, [bytes_of(2), bytes_of(2), bytes_of(3), bytes_of(3)]).to_bytes();
    let is_even = per_block(simd, [0, 1, 0, 1]).simd_eq(0);
    [
        is_even.select(a.swizzle_dyn_within_blocks(low), b.swizzle_dyn_within_blocks(low)),
        is_even.select(a.swizzle_dyn_within_blocks(high), b.swizzle_dyn_within_blocks(high)),
    ]
}

/// Spreads packed 3D vectors out to one for each block. Its last lane is of no use.
#[inline(always)]
fn one_per_block<S: Simd>(simd: S, floats: &[f32]) -> S::f32s {
    let packed = S::f32s::from_slice(simd, floats);
    if S::f32s::LEN == 4 { packed } else { packed.expand(!last_lanes(simd)) }
}

#[inline(always)]
fn last_lanes<S: Simd>(simd: S) -> S::mask32s {
    per_block(simd, [0, 1, 2, 3]).simd_eq(3)
}

#[inline(always)]
fn per_block<S: Simd>(simd: S, lanes: [u32; 4]) -> S::u32s {
    S::u32s::block_splat(u32x4::load_array(simd, lanes))
}
