//! Position, rotation and scale to matrices. Each 128-bit block of a vector works on one item's column, so nothing
//! needs transposing: a column is two products of the quaternion's swizzled components.

use crate::Result;
use crate::batch::pool;
use crate::batch::simd::dispatch;
use crate::error::check_length;
use bytemuck::{must_cast_slice, must_cast_slice_mut};
use fearless_simd::{f32x4, f32x8, prelude::*, u8x32};
use glam::{Mat4, Quat, Vec3};

const ITEMS_PER_TASK: usize = 4096;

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
    // A pair's loads run one float into the next item, so the last item is never in a pair.
    let paired = (out.len() - 1) / 2 * 2;
    let position_pairs = must_cast_slice::<_, f32>(positions).windows(7).step_by(6);
    let scale_pairs = must_cast_slice::<_, f32>(scales).windows(7).step_by(6);
    let rotation_pairs = must_cast_slice(&rotations[..paired]).as_chunks::<8>().0;
    let out_pairs = must_cast_slice_mut(&mut out[..paired]).as_chunks_mut::<32>().0;
    dispatch!(simd => {
        for (((positions, scales), rotations), out) in position_pairs.zip(scale_pairs).zip(rotation_pairs).zip(out_pairs) {
            compose_pair(simd, positions, rotations, scales, out);
        }
    });
    for index in paired..out.len() {
        out[index] = compose_one(positions[index], rotations[index], scales[index]);
    }
}

/// The same operations as a block of [`compose_pair`].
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

#[inline(always)]
fn compose_pair<S: Simd>(simd: S, positions: &[f32], rotations: &[f32; 8], scales: &[f32], out: &mut [f32; 32]) {
    let [x, y, z, w] = [0, 1, 2, 3];
    let (q, scales) = (f32x8::load_array_ref(simd, rotations), load_pair(simd, scales));
    let first = [[[y, x, x], [y, y, z]], [[x, x, y], [y, x, z]], [[x, y, x], [z, z, x]]];
    let second = [[[z, w, w], [z, z, y]], [[w, z, w], [z, z, x]], [[w, w, y], [y, x, y]]];
    let second_signs = [[1.0, 1.0, -1.0], [-1.0, 1.0, 1.0], [1.0, -1.0, 1.0]];

    let zero = f32x8::splat(simd, 0.0);
    let mut columns = [lane(simd, w).select(f32x8::splat(simd, 1.0), load_pair(simd, positions)); 4];
    for axis in 0..3 {
        let [a, b, c] = second_signs[axis];
        let signs = f32x8::block_splat(f32x4::load_array(simd, [a, b, c, 0.0]));
        let sum = swizzle(q, first[axis][0]) * swizzle(q + q, first[axis][1])
            + swizzle(q, second[axis][0]) * swizzle(q + q, second[axis][1]) * signs;
        let rotated = lane(simd, axis).select(f32x8::splat(simd, 1.0) - sum, sum);
        columns[axis] = lane(simd, w).select(zero, rotated * swizzle(scales, [axis; 3]));
    }
    for half in 0..2 {
        let (left, right) = (columns[2 * half].split(), columns[2 * half + 1].split());
        left.0.combine(right.0).store_slice(&mut out[8 * half..][..8]);
        left.1.combine(right.1).store_slice(&mut out[16 + 8 * half..][..8]);
    }
}

#[inline(always)]
fn load_pair<S: Simd>(simd: S, floats: &[f32]) -> f32x8<S> {
    f32x4::from_slice(simd, &floats[..4]).combine(f32x4::from_slice(simd, &floats[3..7]))
}

/// One lane of each block.
#[inline(always)]
fn lane<S: Simd>(simd: S, index: usize) -> fearless_simd::mask32x8<S> {
    fearless_simd::u32x8::load_array(simd, [0, 1, 2, 3, 0, 1, 2, 3]).simd_eq(index as u32)
}

#[inline(always)]
fn swizzle<S: Simd>(vector: f32x8<S>, [a, b, c]: [usize; 3]) -> f32x8<S> {
    let bytes = u8x32::from_fn(
        vector.simd,
        #[inline(always)]
        |byte| ([a, b, c, c][byte / 4 % 4] * 4 + byte % 4) as u8,
    );
    vector.swizzle_dyn_within_blocks(bytes)
}
