//! Woop, Benthin and Wald, "Watertight ray/triangle intersection". Corners are sheared so that the ray is an axis, and
//! a corner's image does not depend on its triangle. The edge tests on those images are exact, so no ray slips through.

use crate::batch::simd::dispatch;
use crate::collision::Hit;
use crate::collision::bvh::{Column, RayPacket, at};
use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::Vec3;
use std::hint::select_unpredictable;

/// A ray in the form that triangles are tested against.
#[derive(Clone, Copy)]
pub struct Shear {
    /// The direction's longest axis is last.
    axes: [usize; 3],
    origin: [f32; 3],
    slope: [f32; 2],
    /// The direction along its longest axis.
    rate: f32,
}

#[derive(Clone, Copy)]
pub struct Crossing {
    /// False for a miss, whose other fields mean nothing.
    pub is_hit: bool,
    /// In lengths of the direction.
    pub distance: f32,
    pub u: f32,
    pub v: f32,
    pub is_from_behind: bool,
}

impl Shear {
    #[inline(always)]
    pub fn new(origin: Vec3, direction: Vec3) -> Self {
        let size = direction.abs();
        let (y_leads, z_leads) = (size.y > size.x, (size.z > size.x) & (size.z > size.y));
        let z = (usize::from(y_leads) + 2 * usize::from(z_leads)).min(2);
        let (x, y) = (select_unpredictable(z == 2, 0, z + 1), select_unpredictable(z == 0, 2, z.wrapping_sub(1)));
        // This lets the compiler drop every bounds check on an axis.
        let (x, y) = (x.min(2), y.min(2));
        let (origin, direction) = (origin.to_array(), direction.to_array());
        let slope = [direction[x] / direction[z], direction[y] / direction[z]];
        Self { axes: [x, y, z], origin: [origin[x], origin[y], origin[z]], slope, rate: direction[z] }
    }

    /// A bit for each of eight triangles that [`Shear::cross`] might accept. Rounding can turn an edge test to zero,
    /// but never flips it. `rows` holds nine rows of `count`: x, y and z of each corner, and may be read past them.
    #[inline(always)]
    pub fn candidates<S: Simd>(&self, simd: S, rows: &[f32], count: usize) -> u32 {
        let mut corners = [[f32x8::splat(simd, 0.0); 2]; 3];
        for (corner, image) in corners.iter_mut().enumerate() {
            let mut offset = [image[0]; 3];
            for ((offset, axis), origin) in offset.iter_mut().zip(self.axes).zip(self.origin) {
                let start = (3 * corner + axis) * count;
                *offset = f32x8::from_slice(simd, &rows[start..start + 8]) - origin;
            }
            *image = [offset[0] - offset[2] * self.slope[0], offset[1] - offset[2] * self.slope[1]];
        }
        let [a, b, c] = corners;
        let (u, v, w) = (c[0] * b[1] - c[1] * b[0], a[0] * c[1] - a[1] * c[0], b[0] * a[1] - b[1] * a[0]);
        let inside =
            (u.simd_ge(0.0) & v.simd_ge(0.0) & w.simd_ge(0.0)) | (u.simd_le(0.0) & v.simd_le(0.0) & w.simd_le(0.0));
        inside.to_bitmask() as u32 & ((1 << count) - 1)
    }

    /// Where the ray crosses a triangle, given `coordinate(corner, axis)`. A ray in the triangle's plane misses it.
    #[inline(always)]
    pub fn cross(&self, coordinate: impl Fn(usize, usize) -> f32) -> Crossing {
        let mut corners = [[0.0; 3]; 3];
        for (corner, image) in corners.iter_mut().enumerate() {
            let offset = |axis: usize| coordinate(corner, self.axes[axis]) - self.origin[axis];
            let z = offset(2);
            *image = [f64::from(offset(0) - z * self.slope[0]), f64::from(offset(1) - z * self.slope[1]), f64::from(z)];
        }
        let [a, b, c] = corners;
        let (u, v, w) = (c[0] * b[1] - c[1] * b[0], a[0] * c[1] - a[1] * c[0], b[0] * a[1] - b[1] * a[0]);
        let inside = ((u >= 0.0) & (v >= 0.0) & (w >= 0.0)) | ((u <= 0.0) & (v <= 0.0) & (w <= 0.0));
        let rate = f64::from(self.rate);
        let divisor = (u + v + w) * rate;
        let scale = 1.0 / divisor;
        let distance = ((u * a[2] + v * b[2] + w * c[2]) * scale) as f32 + 0.0;
        let (u, v) = ((v * rate * scale) as f32 + 0.0, (w * rate * scale) as f32 + 0.0);
        let is_hit = inside & (distance >= 0.0) & (distance != f32::INFINITY);
        Crossing { is_hit, distance, u, v, is_from_behind: divisor < 0.0 }
    }
}

/// The [`Shear`] of each ray of a packet.
pub struct Shears {
    axes: [Column<u32>; 3],
    origins: [Column<f32>; 3],
    slopes: [Column<f32>; 2],
    rates: Column<f32>,
}

impl Shears {
    pub const EMPTY: Self = {
        let zeros = [[0.0; 8]; _];
        Self { axes: [[[0; 8]; _]; 3], origins: [zeros; 3], slopes: [zeros; 2], rates: zeros }
    };

    /// [`Shear::new`], eight rays at a time.
    pub fn load(&mut self, rays: &RayPacket) {
        dispatch!(simd => for group in 0..rays.len.div_ceil(8) {
            let [mut origin, mut direction, mut turned] = [[f32x8::splat(simd, 0.0); 3]; 3];
            for axis in 0..3 {
                origin[axis] = f32x8::load_array_ref(simd, &rays.origins[axis][group]);
                direction[axis] = f32x8::load_array_ref(simd, &rays.directions[axis][group]);
            }
            let [x, y, z] = [direction[0].abs(), direction[1].abs(), direction[2].abs()];
            let (y_leads, z_leads) = (y.simd_gt(x), z.simd_gt(x) & z.simd_gt(y));
            for axis in 0..3 {
                let (if_x, if_y) = ((axis + 1) % 3, (axis + 2) % 3);
                let index = y_leads.select(u32x8::splat(simd, if_y as u32), u32x8::splat(simd, if_x as u32));
                z_leads.select(u32x8::splat(simd, axis as u32), index).store_array(&mut self.axes[axis][group]);
                let start = z_leads.select(origin[axis], y_leads.select(origin[if_y], origin[if_x]));
                start.store_array(&mut self.origins[axis][group]);
                turned[axis] = z_leads.select(direction[axis], y_leads.select(direction[if_y], direction[if_x]));
            }
            (turned[0] / turned[2]).store_array(&mut self.slopes[0][group]);
            (turned[1] / turned[2]).store_array(&mut self.slopes[1][group]);
            turned[2].store_array(&mut self.rates[group]);
        });
    }

    #[inline(always)]
    pub fn get(&self, ray: usize) -> Shear {
        let (axis, origin) =
            (|axis: usize| at(&self.axes[axis], ray) as usize % 4, |axis: usize| at(&self.origins[axis], ray));
        Shear {
            axes: [axis(0), axis(1), axis(2)],
            origin: [origin(0), origin(1), origin(2)],
            slope: [at(&self.slopes[0], ray), at(&self.slopes[1], ray)],
            rate: at(&self.rates, ray),
        }
    }
}

impl Crossing {
    pub const NONE: Self = Self { is_hit: false, distance: 0.0, u: 0.0, v: 0.0, is_from_behind: false };

    /// The hit on a triangle with these corners, without its ids.
    #[inline(always)]
    pub fn to_hit(self, origin: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3]) -> Hit {
        // Glam takes its root in SSE assembly, which does not belong in an AVX kernel.
        let length = |vector: glam::DVec3| vector.length_squared().sqrt();
        let normal = (b.as_dvec3() - a.as_dvec3()).cross(c.as_dvec3() - a.as_dvec3());
        let normal = if normal == glam::DVec3::ZERO {
            -direction.as_dvec3() * (1.0 / length(direction.into()))
        } else {
            normal * ((1.0 - 2.0 * f64::from(self.is_from_behind)) / length(normal))
        };
        let Self { distance, u, v, .. } = self;
        let flags = Hit::BACK_FACE * u32::from(self.is_from_behind);
        Hit {
            distance,
            point: origin + direction * distance,
            normal: normal.as_vec3() + 0.0,
            u,
            v,
            flags,
            ..Hit::FOUND
        }
    }
}
