//! Positions, rotations and scales: to and from matrices, and between two poses.

use super::{fill, for_all_or_each};
use crate::Result;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use crate::transform::{self, ForAllOrEach, Matrix, build_2d, rotation};
use bytemuck::Pod;
use glam::{Quat, Vec2};

unsafe fn weights_of<'a>(weights: (*const f32, u32), count: usize) -> Result<ForAllOrEach<'a, f32>> {
    // SAFETY: the caller lends `weights` to read.
    ForAllOrEach::new("weights", unsafe { for_all_or_each(["weights", "weight_count"], weights, count)? }, count)
}

unsafe fn blend<C: Pod, T: Pod + Send + Sync>(
    [from, to]: [*const C; 2],
    weights: (*const f32, u32),
    count: u32,
    out: *mut C,
    nanos_each: usize,
    between: impl Fn(T, T, f32) -> T + Sync,
) -> Result {
    let count = args::count("count", count)?;
    // SAFETY: the caller lends `from`, `to` and `weights` to read, and `out` to write.
    unsafe {
        let weights = weights_of(weights, count)?;
        let (from, to): (&[T], &[T]) = (args::slice("from", from, count)?, args::slice("to", to, count)?);
        fill(out, count, nanos_each, |index| between(from[index], to[index], *weights.get(index)))
    }
}

/// `turns` are rotations or angles, and come with their argument's name.
unsafe fn decompose<C: Pod, CVector: Pod, CTurn: Pod, M: Matrix, Turn: Pod>(
    matrices: *const C,
    count: u32,
    (positions, (name, turns), scales): (*mut CVector, (&'static str, *mut CTurn), *mut CVector),
    parts: impl Fn(&M) -> (M::Vector, Turn, M::Vector),
) -> Result {
    let count = args::count("count", count)?;
    // SAFETY: the caller lends `matrices` to read, and the other three to write.
    unsafe {
        let (matrices, positions) =
            (args::slice("matrices", matrices, count)?, args::out_slice("positions", positions, count)?);
        let (turns, scales) = (args::out_slice(name, turns, count)?, args::out_slice("scales", scales, count)?);
        for (index, matrix) in matrices.iter().enumerate() {
            let (position, turn, scale) = parts(matrix);
            positions[index].set(position);
            turns[index].set(turn);
            scales[index].set(scale);
        }
    }
    Ok(())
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
    // SAFETY: the caller lends `positions`, `rotations` and `scales` to read, and `out` to write.
    guard("igra_transform_compose", move || unsafe {
        let count = args::count("count", count)?;
        transform::compose(
            args::slice("positions", positions, count)?,
            args::slice("rotations", rotations, count)?,
            args::slice("scales", scales, count)?,
            args::out_slice("out", out, count)?,
        )
    })
}

/// `igra_transform_compose` in 2D. A positive angle turns x toward y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_compose_2d(
    positions: *const IgraVec2,
    angles: *const f32,
    scales: *const IgraVec2,
    count: u32,
    out: *mut IgraAffine2,
) -> IgraStatus {
    // SAFETY: the caller lends `positions`, `angles` and `scales` to read, and `out` to write.
    guard("igra_transform_compose_2d", move || unsafe {
        let count = args::count("count", count)?;
        let positions: &[Vec2] = args::slice("positions", positions, count)?;
        let angles: &[f32] = args::slice("angles", angles, count)?;
        let scales: &[Vec2] = args::slice("scales", scales, count)?;
        fill(out, count, 12, |index| build_2d::compose(positions[index], angles[index], scales[index]))
    })
}

/// Undoes `igra_transform_compose`. A mirror gives a negative x scale. A flattened axis gives a zero scale and still a
/// unit rotation. Shear is lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_decompose(
    matrices: *const IgraMat4,
    count: u32,
    positions: *mut IgraVec3,
    rotations: *mut IgraQuat,
    scales: *mut IgraVec3,
) -> IgraStatus {
    // SAFETY: the caller lends `matrices` to read, and `positions`, `rotations` and `scales` to write.
    guard("igra_transform_decompose", move || unsafe {
        decompose(matrices, count, (positions, ("rotations", rotations), scales), transform::decompose)
    })
}

/// `igra_transform_decompose` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_decompose_2d(
    matrices: *const IgraAffine2,
    count: u32,
    positions: *mut IgraVec2,
    angles: *mut f32,
    scales: *mut IgraVec2,
) -> IgraStatus {
    // SAFETY: the caller lends `matrices` to read, and `positions`, `angles` and `scales` to write.
    guard("igra_transform_decompose_2d", move || unsafe {
        decompose(matrices, count, (positions, ("angles", angles), scales), transform::decompose_2d)
    })
}

/// Blends positions or scales of `dimensions` floats each, from 1 to 4. A weight of 0 gives `from` and 1 gives `to`;
/// others extrapolate. `weight_count` is 1 or `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_lerp(
    dimensions: u32,
    from: *const f32,
    to: *const f32,
    weights: *const f32,
    weight_count: u32,
    count: u32,
    out: *mut f32,
) -> IgraStatus {
    // SAFETY: the caller lends `from`, `to` and `weights` to read, and `out` to write.
    guard("igra_transform_lerp", move || unsafe {
        let count = args::count("count", count)?;
        if !(1..=4).contains(&dimensions) {
            return Err(crate::Error::invalid("dimensions", format_args!("is {dimensions}, but must be from 1 to 4")));
        }
        let weights = weights_of((weights, weight_count), count)?;
        let (each, count) = (dimensions as usize, count * dimensions as usize);
        let from: &[f32] = args::slice("from", from, count)?;
        let to: &[f32] = args::slice("to", to, count)?;
        fill(out, count, 2, |index| transform::lerp(from[index], to[index], *weights.get(index / each)))
    })
}

/// Blends angles the short way round. `weight_count` is 1 or `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_lerp_angles(
    from: *const f32,
    to: *const f32,
    weights: *const f32,
    weight_count: u32,
    count: u32,
    out: *mut f32,
) -> IgraStatus {
    // SAFETY: the caller lends `from`, `to` and `weights` to read, and `out` to write.
    guard("igra_transform_lerp_angles", move || unsafe {
        blend([from, to], (weights, weight_count), count, out, 4, transform::lerp_angle)
    })
}

/// Blends rotations the short way round, along the arc of `igra_transform_slerp` but faster in the middle.
/// `weight_count` is 1 or `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_lerp_rotations(
    from: *const IgraQuat,
    to: *const IgraQuat,
    weights: *const f32,
    weight_count: u32,
    count: u32,
    out: *mut IgraQuat,
) -> IgraStatus {
    // SAFETY: the caller lends `from`, `to` and `weights` to read, and `out` to write.
    guard("igra_transform_lerp_rotations", move || unsafe {
        blend([from, to], (weights, weight_count), count, out, 6, transform::lerp_rotation)
    })
}

/// Blends rotations the short way round, at a steady rate. `weight_count` is 1 or `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_slerp(
    from: *const IgraQuat,
    to: *const IgraQuat,
    weights: *const f32,
    weight_count: u32,
    count: u32,
    out: *mut IgraQuat,
) -> IgraStatus {
    // SAFETY: the caller lends `from`, `to` and `weights` to read, and `out` to write.
    guard("igra_transform_slerp", move || unsafe {
        blend([from, to], (weights, weight_count), count, out, 60, transform::slerp)
    })
}

/// Euler angles in Unity's order: about z, then x, then y. x is within pi/2 of 0, and the others within pi.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_euler_angles(
    rotations: *const IgraQuat,
    count: u32,
    out: *mut IgraVec3,
) -> IgraStatus {
    // SAFETY: the caller lends `rotations` to read, and `out` to write.
    guard("igra_transform_euler_angles", move || unsafe {
        let count = args::count("count", count)?;
        let rotations: &[Quat] = args::slice("rotations", rotations, count)?;
        fill(out, count, 80, |index| rotation::to_euler(rotations[index]))
    })
}

/// Moves and turns poses in place, at steady velocities for `seconds`. Angular velocities are radians a second about
/// world axes. `positions` and `velocities` may be NULL together, as may `rotations` and `angular_velocities`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_transform_advance(
    positions: *mut IgraVec3,
    velocities: *const IgraVec3,
    rotations: *mut IgraQuat,
    angular_velocities: *const IgraVec3,
    count: u32,
    seconds: f32,
) -> IgraStatus {
    // SAFETY: the caller lends `velocities` and `angular_velocities` to read, and `positions` and `rotations` to write.
    guard("igra_transform_advance", move || unsafe {
        let count = args::count("count", count)?;
        let moved = if positions.is_null() && velocities.is_null() { 0 } else { count };
        let turned = if rotations.is_null() && angular_velocities.is_null() { 0 } else { count };
        transform::advance(
            (args::slice_mut("positions", positions, moved)?, args::slice("velocities", velocities, moved)?),
            (
                args::slice_mut("rotations", rotations, turned)?,
                args::slice("angular_velocities", angular_velocities, turned)?,
            ),
            seconds,
        )
    })
}
