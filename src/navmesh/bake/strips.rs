//! A triangle's part of each row of a window, or of each file, eight at a time. Rows run along x, and files along z.

use super::extent::STEPS;
use crate::geometry::{clamp, max};
use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::{IVec2, Vec3};

/// Beyond the last step of any window.
pub const END: u32 = 0xff00;
/// Adding this rounds a float to an integer.
const ROUNDER: f32 = 12_582_912.0;
/// In steps. It is under a half so that rounding errors do not spill into the next cell.
const OUTWARD: f32 = 0.49;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Strips {
    pub low: [f32; 8],
    pub high: [f32; 8],
    /// In steps along the strip: from its part's start to [`END`], and in the upper half where its part ends.
    pub reach: [u32; 8],
    /// Where the strip's middle line enters and leaves the triangle. Both triangles of an edge get the same crossing.
    pub enters: [f32; 8],
    pub leaves: [f32; 8],
}

/// A triangle with z across the strips and x along them.
#[derive(Clone, Copy, Default)]
pub struct Slicer {
    /// In order of z.
    corners: [Vec3; 3],
    /// How the long edge, the lower one and the upper one change along z.
    slopes: [Vec3; 3],
    /// How far each strip reaches into the next.
    pub overlap: f32,
    /// The strips that it lies in. Where it only ends on a strip's side, it is not in that strip.
    pub first: u32,
    pub end: u32,
}

impl Slicer {
    /// Sets up one for the rows of a window, and one for its files.
    #[inline(always)]
    pub fn set_up(slicers: &mut [Self; 2], corners: &[Vec3; 3], size: IVec2) {
        const ORDERS: [[u8; 3]; 8] =
            [[0, 1, 2], [1, 0, 2], [0, 2, 1], [0, 1, 2], [0, 1, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        for (slicer, across) in slicers.iter_mut().zip([2, 0]) {
            let is_after = |a: usize, b: usize| usize::from(corners[a][across] > corners[b][across]);
            let order = &ORDERS[is_after(0, 1) + 2 * is_after(1, 2) + 4 * is_after(0, 2)];
            let corner = |place: usize| {
                let corner = &corners[usize::from(order[place])];
                Vec3::new(corner[2 - across], corner.y, corner[across])
            };
            let (a, b, c) = (corner(0), corner(1), corner(2));
            let slope = |run: Vec3| run * (1.0 / max(run.z, 1e-20));
            (slicer.corners, slicer.slopes) = ([a, b, c], [slope(c - a), slope(b - a), slope(c - b)]);
        }
        let [rows, files] = slicers;
        // Rows say which cells it touches. Files overlap, so that they hold all that rows do, however those round.
        let (left, right) = (files.corners[0].z, files.corners[2].z);
        (rows.overlap, files.overlap) = (0.0, 2e-4 + 1e-6 * max(-left, right));
        let floors = [rows.corners[0].z, left - files.overlap, -rows.corners[2].z, -right - files.overlap].map(|at| {
            let rounded = clamp(at, -1e3, 1e3) + ROUNDER;
            rounded.to_bits() as i32 - ROUNDER.to_bits() as i32 - i32::from(rounded - ROUNDER > at)
        });
        for (slicer, axis) in [(rows, 0), (files, 1)] {
            let strips = [floors[axis], (-floors[axis + 2]).max(floors[axis] + 1)];
            [slicer.first, slicer.end] = strips.map(|strip| clamp(strip, 0, size[1 - axis]) as u32);
        }
    }

    /// Fills `strips`, which start at `first` and are `length` cells long. Those that it misses get its nearest corner.
    /// Their middle lines are crossed only if it `is_sampled`.
    #[inline(always)]
    pub fn slice<S: Simd>(&self, simd: S, first: u32, length: i32, is_sampled: bool, strips: &mut [Strips]) {
        let &Self { corners: [a, b, c], slopes: [long, lower, upper], overlap, .. } = self;
        let splat = |value: f32| f32x8::splat(simd, value);
        let mut z = f32x8::from_fn(simd, |lane| lane as f32) + first as i32 as f32;
        for strips in strips {
            let (near, far) = ((z - overlap).max(a.z).min(c.z), (z + 1.0 + overlap).max(a.z).min(c.z));
            let [left, right] = self.bounds(simd, 0, near, far);
            let [low, high] = self.bounds(simd, 1, near, far);
            low.store_array(&mut strips.low);
            high.store_array(&mut strips.high);

            let (steps, length) = (f32::from(STEPS), (length * i32::from(STEPS)) as f32);
            let start = left * steps - OUTWARD + ROUNDER;
            let end = (right * steps + OUTWARD + ROUNDER).max(start + 1.0);
            let start = start.max(ROUNDER).min(ROUNDER + length).bitcast::<u32x8<S>>();
            let end = end.max(ROUNDER).min(ROUNDER + length).bitcast::<u32x8<S>>();
            ((u32x8::splat(simd, END + ROUNDER.to_bits()) - start) | end << 16).store_array(&mut strips.reach);

            let middle = z + 0.5;
            z += 8.0;
            if !is_sampled {
                continue;
            }
            let (is_crossed, is_below) = (middle.simd_ge(a.z) & middle.simd_lt(c.z), middle.simd_lt(b.z));
            let short = is_below.select((middle - a.z) * lower.x + a.x, (middle - b.z) * upper.x + b.x);
            let long = (middle - a.z) * long.x + a.x;
            is_crossed.select(long.min(short), splat(f32::MAX)).store_array(&mut strips.enters);
            long.max(short).store_array(&mut strips.leaves);
        }
    }

    /// The least and the greatest of one coordinate between two z. The near side is worked out from the lower ends of
    /// edges and the far side from the upper, so that every corner is exact.
    #[inline(always)]
    fn bounds<S: Simd>(&self, simd: S, axis: usize, near: f32x8<S>, far: f32x8<S>) -> [f32x8<S>; 2] {
        let ([a, b, c], [long, lower, upper]) = (self.corners, self.slopes);
        let splat = |value: f32| f32x8::splat(simd, value);
        let (is_below, is_above) = (near.simd_lt(b.z), far.simd_gt(b.z));
        let rise = near - is_below.select(splat(a.z), splat(b.z));
        let fall = far - is_above.select(splat(c.z), splat(b.z));
        let (lower, upper, bend) = (splat(lower[axis]), splat(upper[axis]), splat(b[axis]));
        let start = is_below.select(lower, upper) * rise + is_below.select(splat(a[axis]), bend);
        let end = is_above.select(upper, lower) * fall + is_above.select(splat(c[axis]), bend);
        let bend = (near.simd_le(b.z) & far.simd_ge(b.z)).select(bend, end);
        let long = [(near - a.z) * long[axis] + a[axis], (far - c.z) * long[axis] + c[axis]];
        [long[0].min(long[1]).min(start.min(end)).min(bend), long[0].max(long[1]).max(start.max(end)).max(bend)]
    }
}
