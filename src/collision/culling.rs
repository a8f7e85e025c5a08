//! Frustum culling: which side of some planes a box or a sphere is on, eight planes at a time.

use super::Sphere;
use crate::Result;
use crate::batch::simd::dispatch;
use crate::batch::{Out, Output, pool};
use crate::error::{check_length, check_limit};
use crate::geometry::Aabb;
use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x8, prelude::*};
use glam::{Mat4, Vec3};

/// The most planes in one test.
pub const MAX_PLANES: usize = 32;
const ITEMS_PER_TASK: usize = 8192;

/// The points where `normal · p + distance` is 0. Its front is where that is positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Plane {
    /// Any length.
    pub normal: Vec3,
    /// In lengths of the normal.
    pub distance: f32,
}

/// Where something lies against a set of planes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Side(pub u8);

impl Side {
    /// Wholly behind one of the planes, so outside a frustum.
    pub const BEHIND: Self = Self(0);
    /// Neither of the others: it touches a plane, or has a NaN.
    pub const CROSSING: Self = Self(1);
    /// Wholly in front of every plane.
    pub const IN_FRONT: Self = Self(2);
}

/// The planes of a view-projection matrix, facing in: left, right, bottom, top, near, far. Clip depth runs from 0 to 1
/// if `depth_from_zero`, or else from −1 to 1. A far plane at infinity has a zero normal, and culls nothing.
pub fn frustum_planes(view_projection: &Mat4, depth_from_zero: bool) -> [Plane; 6] {
    let [x, y, z, w] = [0, 1, 2, 3].map(|row| view_projection.row(row).as_dvec4());
    [w + x, w - x, w + y, w - y, if depth_from_zero { z } else { w + z }, w - z].map(|plane| {
        let length = plane.truncate().length();
        bytemuck::must_cast((if length > 0.0 { plane / length } else { plane }).as_vec4().to_array())
    })
}

/// Writes each box's side. A box beyond a frustum's corner may be called crossing, but a visible one is never behind.
pub fn cull_boxes(planes: &[Plane], boxes: &[Aabb], sides: &mut (impl Output<Side> + ?Sized)) -> Result {
    cull(planes, boxes, sides.room(), |bounds| (bounds.center(), bounds.half_extents(), 0.0))
}

/// Like [`cull_boxes`]. A radius of 0 tests a point.
pub fn cull_spheres(planes: &[Plane], spheres: &[Sphere], sides: &mut (impl Output<Side> + ?Sized)) -> Result {
    cull(planes, spheres, sides.room(), |sphere| (sphere.center, Vec3::ZERO, sphere.radius))
}

fn cull<T: Sync>(
    planes: &[Plane],
    items: &[T],
    sides: &mut [Out<Side>],
    measure: impl Fn(&T) -> (Vec3, Vec3, f32) + Sync,
) -> Result {
    check_limit("planes", planes.len(), MAX_PLANES)?;
    check_length("sides", sides.len(), items.len())?;
    // Spare lanes repeat a plane, which changes no answer.
    let mut blocks = [[[0.0; 8]; 5]; MAX_PLANES / 8];
    let blocks = &mut blocks[..planes.len().div_ceil(8)];
    for (lane, Plane { normal, distance }) in planes.iter().cycle().take(8 * blocks.len()).enumerate() {
        for (row, value) in blocks[lane / 8].iter_mut().zip([normal.x, normal.y, normal.z, *distance, normal.length()])
        {
            row[lane % 8] = value;
        }
    }
    pool::for_each(
        2 * items.len(),
        items.chunks(ITEMS_PER_TASK).zip(sides.chunks_mut(ITEMS_PER_TASK)),
        |(items, sides)| {
            dispatch!(simd => for (item, side) in items.iter().zip(&mut *sides) {
                side.set(classify(simd, blocks, measure(item)));
            });
        },
    );
    Ok(())
}

#[inline(always)]
fn classify<S: Simd>(simd: S, blocks: &[[[f32; 8]; 5]], (center, half, radius): (Vec3, Vec3, f32)) -> Side {
    let (mut is_behind, mut is_in_front) = (false, true);
    for [x, y, z, distance, length] in blocks {
        let (x, y, z) =
            (f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y), f32x8::load_array_ref(simd, z));
        let height = x * center.x + y * center.y + z * center.z + f32x8::load_array_ref(simd, distance);
        let reach =
            x.abs() * half.x + y.abs() * half.y + z.abs() * half.z + f32x8::load_array_ref(simd, length) * radius;
        is_behind |= height.simd_lt(-reach).any_true();
        is_in_front &= height.simd_gt(reach).all_true();
    }
    Side(u8::from(!is_behind) * (1 + u8::from(is_in_front)))
}
