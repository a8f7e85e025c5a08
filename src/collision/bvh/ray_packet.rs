//! A ray packet in structure-of-arrays (SoA) form. Rays are checked and prepared for the slab test eight at a time.

use super::{Node, STOP, WIDTH};
use crate::batch::simd::dispatch;
use crate::collision::Ray;
use crate::geometry::MAX_COORDINATE;
use fearless_simd::{f32x8, f64x4, i32x8, prelude::*, u32x8};
use glam::Vec3;

/// The most rays in a packet.
pub const PACKET_RAYS: usize = 256;
/// Stands for 1 / 0. Its product with an origin is finite, so that no distance is NaN.
const MAX_INVERSE: f32 = 1e29;
/// With the padding of boxes, this many units in the last place cover the rounding of a distance.
const SLACK: i32 = 64;

/// A value for each ray, in the groups of eight that are made together.
pub type Column<T> = [[T; 8]; PACKET_RAYS / 8];

#[repr(C, align(64))]
pub struct RayPacket {
    /// How far each ray still reaches. It is negative for one that is invalid or has stopped.
    pub limits: Column<f32>,
    pub origins: [Column<f32>; 3],
    /// Unit length, with the bits that [`Ray::checked`] gives.
    pub directions: [Column<f32>; 3],
    pub layers: Column<u32>,
    /// A plane's distance is its coordinate times the scale, plus the shift.
    scales: [Column<f32>; 3],
    shifts: [Column<f32>; 3],
    /// The rows of a node that each ray meets first, and then last.
    rows: [Column<Row>; 6],
    pub len: usize,
}

/// Where a row starts in a node. As an enum, it needs no bounds check.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Row {
    LowX = 0,
    LowY = 8,
    LowZ = 16,
    HighX = 24,
    HighY = 32,
    HighZ = 40,
}

#[inline(always)]
pub fn at<T: Copy>(column: &Column<T>, ray: usize) -> T {
    column.as_flattened()[ray % PACKET_RAYS]
}

#[inline(always)]
pub fn at_mut<T>(column: &mut Column<T>, ray: usize) -> &mut T {
    &mut column.as_flattened_mut()[ray % PACKET_RAYS]
}

impl RayPacket {
    pub const EMPTY: Self = {
        let zeros = [[0.0; 8]; PACKET_RAYS / 8];
        Self {
            limits: zeros,
            origins: [zeros; 3],
            directions: [zeros; 3],
            layers: [[0; 8]; _],
            scales: [zeros; 3],
            shifts: [zeros; 3],
            rows: [[[Row::LowX; 8]; _]; 6],
            len: 0,
        }
    };

    /// Takes up to [`PACKET_RAYS`] rays.
    pub fn load(&mut self, rays: &[Ray]) {
        let (groups, rest) = rays.as_chunks::<8>();
        let mut last = [Ray::new(Vec3::ZERO, Vec3::X); 8];
        last[..rest.len()].copy_from_slice(rest);
        self.len = rays.len();
        dispatch!(simd => for group in 0..rays.len().div_ceil(8) {
            self.load_group(simd, group, groups.get(group).unwrap_or(&last));
        });
    }

    #[inline(always)]
    fn load_group<S: Simd>(&mut self, simd: S, group: usize, rays: &[Ray; 8]) {
        let mut fields = [f32x8::splat(simd, 0.0); 8];
        for (field, ray) in fields.iter_mut().zip(rays) {
            *field = f32x8::load_array_ref(simd, bytemuck::must_cast_ref(ray));
        }
        for _ in 0..3 {
            let before = fields;
            for pair in 0..4 {
                (fields[pair], fields[pair + 4]) = before[2 * pair].deinterleave(before[2 * pair + 1]);
            }
        }
        let [x, y, z] = [fields[3].widen(), fields[4].widen(), fields[5].widen()];
        let one = f64x4::splat(simd, 1.0);
        let low = one / (x.0 * x.0 + y.0 * y.0 + z.0 * z.0).sqrt();
        let high = one / (x.1 * x.1 + y.1 * y.1 + z.1 * z.1).sqrt();
        let mut is_valid = fields[6].simd_ge(0.0);
        for (axis, wide) in [x, y, z].into_iter().enumerate() {
            // A length that is zero or not finite leaves a NaN on some axis.
            let (origin, direction) = (fields[axis], (wide.0 * low).narrow(wide.1 * high));
            is_valid &= origin.abs().simd_le(MAX_COORDINATE) & direction.simd_eq(direction);
            let scale = (f32x8::splat(simd, 1.0) / direction.abs()).min(MAX_INVERSE).copysign(direction);
            origin.store_array(&mut self.origins[axis][group]);
            direction.store_array(&mut self.directions[axis][group]);
            scale.store_array(&mut self.scales[axis][group]);
            (-origin * scale).store_array(&mut self.shifts[axis][group]);
            let (low, high) = [(Row::LowX, Row::HighX), (Row::LowY, Row::HighY), (Row::LowZ, Row::HighZ)][axis];
            for (lane, bits) in direction.bitcast::<i32x8<S>>().to_array().into_iter().enumerate() {
                self.rows[axis][group][lane] = if bits < 0 { high } else { low };
                self.rows[axis + 3][group][lane] = if bits < 0 { low } else { high };
            }
        }
        is_valid.select(fields[6] + 0.0, f32x8::splat(simd, STOP)).store_array(&mut self.limits[group]);
        fields[7].bitcast::<u32x8<S>>().store_array(&mut self.layers[group]);
    }

    /// A ray as it now stands.
    #[inline(always)]
    pub fn ray(&self, ray: usize) -> Ray {
        let vector = |[x, y, z]: &[Column<f32>; 3]| Vec3::new(at(x, ray), at(y, ray), at(z, ray));
        let (max_distance, layers) = (at(&self.limits, ray), at(&self.layers, ray));
        Ray { origin: vector(&self.origins), direction: vector(&self.directions), max_distance, layers }
    }

    /// The bits of the distance at which a ray enters each child, and whether it does so within its limit and layers.
    /// Distances are compared as integers, which orders all but the negative ones, and those never count.
    #[inline(always)]
    pub(super) fn enter<S: Simd>(&self, simd: S, ray: usize, node: &Node) -> (i32x8<S>, fearless_simd::mask32x8<S>) {
        let floats: &[f32; 8 * WIDTH] = bytemuck::must_cast_ref(node);
        let (mut enter, mut leave) =
            (i32x8::splat(simd, 0), f32x8::splat(simd, at(&self.limits, ray)).bitcast::<i32x8<S>>());
        for axis in 0..3 {
            let (scale, shift) = (at(&self.scales[axis], ray), at(&self.shifts[axis], ray));
            let near = f32x8::from_slice(simd, &floats[at(&self.rows[axis], ray) as usize..][..WIDTH]);
            let far = f32x8::from_slice(simd, &floats[at(&self.rows[axis + 3], ray) as usize..][..WIDTH]);
            // Fused or not, these only cull, and reach no result.
            enter = enter.max(near.mul_add(scale, shift).bitcast::<i32x8<S>>());
            leave = leave.min(far.mul_add(scale, shift).bitcast::<i32x8<S>>());
        }
        let is_on_layer = (u32x8::load_array_ref(simd, &node.layers) & at(&self.layers, ray)).simd_ne(0);
        (enter, enter.simd_le(leave + SLACK) & is_on_layer)
    }

    /// The greatest key that is within a ray's limit, in every lane.
    #[inline(always)]
    pub(super) fn last_key<S: Simd>(&self, simd: S, ray: usize) -> i32x8<S> {
        f32x8::splat(simd, at(&self.limits, ray)).bitcast::<i32x8<S>>() + (SLACK + WIDTH as i32)
    }
}
