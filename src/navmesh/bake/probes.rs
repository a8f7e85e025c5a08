//! Probes the ground outside an edge of a floor, at eight places along it at once, to tell where it is too high to step
//! onto.

use super::buffers::at_least;
use super::extent::{STEPS, union};
use super::raster::{ABSENT, Raster};
use super::triangles::Triangle;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::simd::dispatch;
use crate::geometry::{max, min};
use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*, u32x8};
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use std::hint::select_unpredictable;

/// In cells. Ground that is this near, and no lower, carries on from the edge.
pub const SEAM: f64 = 1.0 / 512.0;
/// How far apart probes are: along a brink as a share of it, and outward in cells. A narrower tread is no foothold.
pub const SPACING: f64 = 1.0 / 8.0;
/// In probes: the widest crack that is stepped over, and the widest bevel that belongs to a step.
const CRACK: u8 = 4;
const BEVEL: u8 = 12;
const REACH: f64 = BEVEL as f64 * SPACING;

/// An edge's part of one column.
pub struct Brink {
    pub ends: [DVec3; 2],
    /// Away from its floor.
    pub outward: DVec2,
    /// What lies higher is no ground.
    pub top: f32,
}

/// A value at the start of a brink, and how it changes along the whole of it and for each cell outward.
type Linear = [f32; 3];

/// A triangle that probes may meet.
struct Surface {
    /// None is negative inside it.
    sides: [Linear; 3],
    /// Over the start of the brink.
    height: Linear,
    is_floor: bool,
}

#[derive(Default)]
pub struct Prober {
    near: Vec<u32>,
    surfaces: Vec<Surface>,
    /// The triangles that have been looked at, as a hash table that forgets.
    seen: [u32; 32],
}

/// The highest surface under each probe.
struct Ground<S: Simd> {
    is_floor: mask32x8<S>,
    is_missing: mask32x8<S>,
    /// Of a floor: its height, and that of its plane at the edge.
    height: f32x8<S>,
    at_edge: f32x8<S>,
}

impl Prober {
    /// A bit for each place where it is more than a step above the ground.
    pub fn too_high(&mut self, raster: &Raster, brink: &Brink, step: f32, slack: f32) -> Result<u8> {
        self.surfaces.clear();
        self.seen = [u32::MAX; 32];
        let ([from, to], reach) = (brink.ends.map(|end| end.xz()), brink.outward * REACH);
        let (low, high) = (from.min(to) + reach.min(DVec2::ZERO), from.max(to) + reach.max(DVec2::ZERO));
        let last = raster.size * i32::from(STEPS) - 1;
        let region = [low - SEAM, high + SEAM].map(|at| (at * f64::from(STEPS)).as_ivec2().clamp(IVec2::ZERO, last));
        for list in 0..2 {
            let found = dispatch!(256: simd => self.gather(simd, raster, region, list, brink.top))?;
            (0..found).try_for_each(|place| self.add(&raster.triangles[self.near[place] as usize], brink))?;
            // Floors come first, since most often none of them is low enough to matter.
            let rise = (brink.ends[1].y - brink.ends[0].y) as f32;
            let is_low = |&Surface { height: [start, along, out], .. }: &Surface| {
                start + min(along - rise, 0.0) + min(out * REACH as f32, 0.0) < slack - step
            };
            if list == 0 && !self.surfaces.iter().any(is_low) {
                return Ok(0);
            }
        }
        Ok(dispatch!(256: simd => self.probe(simd, brink, step, slack)))
    }

    /// Finds the triangles of one list that have a fragment in a region, which is in steps. Returns how many they are.
    #[inline(always)]
    fn gather<S: Simd>(
        &mut self,
        simd: S,
        raster: &Raster,
        [low, high]: [IVec2; 2],
        list: usize,
        top: f32,
    ) -> Result<usize> {
        let (lanes, steps, mut count) = (i32x8::from_fn(simd, |lane| lane as i32), i32::from(STEPS), 0);
        for row in low.y / (2 * steps)..high.y / (2 * steps) + 1 {
            for file in low.x / (4 * steps)..high.x / (4 * steps) + 1 {
                // How far each side of an extent must reach.
                let (x, z) = (((lanes & 3) + 4 * file) * steps, ((lanes >> 2) + 2 * row) * steps);
                let mut least = i32x8::splat(simd, 0);
                for side in [-z + low.y, -x + low.x, z + (steps - 1 - high.y), x + (steps - 1 - high.x)] {
                    least = least << 8 | side.max(0).min(255);
                }
                let (least, [floors, all]) = (least.bitcast(), raster.entries((row * raster.blocks.x + file) as usize));
                let entries = if list == 0 { floors } else { &all[floors.len()..] };
                at_least(&mut self.near, count + entries.len(), 0)?;
                for entry in entries {
                    let packet = &raster.packets[entry.packet as usize];
                    let extent = u32x8::load_array_ref(simd, &packet.extent);
                    let is_near = union(extent, least).simd_eq(extent) & packet.heights(simd)[0].simd_le(top);
                    let seen = &mut self.seen[entry.triangle as usize % 32];
                    let is_new = is_near.any_true() & (*seen != entry.triangle);
                    (self.near[count], *seen) = (entry.triangle, select_unpredictable(is_new, entry.triangle, *seen));
                    count += usize::from(is_new);
                }
            }
        }
        Ok(count)
    }

    /// Two triangles get opposite values for a side that they share, so no probe slips between them.
    #[inline(never)]
    fn add(&mut self, triangle: &Triangle, &Brink { ends: [from, to], outward, .. }: &Brink) -> Result {
        let (along, [a, b, c]) = ((to - from).xz(), triangle.corners.map(|corner| corner.as_dvec3() - from));
        let side = |p: DVec3, q: DVec3| {
            let run = (q - p).xz();
            DVec3::new(p.xz().perp_dot(q.xz()), run.perp_dot(along), run.perp_dot(outward))
        };
        let sides = [side(b, c), side(c, a), side(a, b)];
        let whole = (b - a).xz().perp_dot((c - a).xz());
        let sign = whole.signum();
        let is_met = |side: DVec3| side.x + max(side.y, 0.0) + max(side.z * REACH, 0.0) >= 0.0;
        if (whole == 0.0) | !(is_met(sides[0] * sign) & is_met(sides[1] * sign) & is_met(sides[2] * sign)) {
            return Ok(());
        }
        let height = (sides[0] * a.y + sides[1] * b.y + sides[2] * c.y) * (1.0 / whole);
        let narrow = |value: DVec3| value.to_array().map(|part| min(max(part, -1e37), 1e37) as f32);
        let sides = sides.map(|side| narrow(side * sign));
        self.surfaces.try_push(Surface { sides, height: narrow(height), is_floor: triangle.is_floor() })
    }

    /// Goes outward to the first floor. Where there is no ground at all, the edge is a ledge, which erosion finds.
    #[inline(always)]
    fn probe<S: Simd>(&self, simd: S, brink: &Brink, step: f32, slack: f32) -> u8 {
        let places = f32x8::from_fn(simd, |lane| (lane as f32 + 0.5) * SPACING as f32);
        let edge = places * (brink.ends[1].y - brink.ends[0].y) as f32;
        let top = (f64::from(brink.top) - brink.ends[0].y) as f32;
        let (mut is_seeking, mut is_high) = (mask32x8::splat(simd, true), mask32x8::splat(simd, false));
        let mut foot = edge;
        for count in 0..BEVEL + 1 {
            let distance = max(f32::from(count) * SPACING as f32, SEAM as f32);
            let ground = self.ground(simd, places, distance, top);
            if count == 0 {
                is_seeking = !(ground.is_floor & ground.at_edge.simd_ge(edge - slack));
            } else {
                let is_far_side = ground.is_floor & ground.at_edge.simd_ge((edge - step).max(foot + 0.5 * step));
                is_high &= !(is_far_side & mask32x8::splat(simd, count <= CRACK));
                foot = is_seeking.select(if count == 1 { ground.at_edge } else { ground.height }, foot);
                is_high |= is_seeking & ground.is_floor & (edge - foot).simd_gt(step);
                is_seeking &= !(ground.is_floor | ground.is_missing);
            }
            if !(is_seeking | is_high & mask32x8::splat(simd, count < CRACK)).any_true() {
                break;
            }
        }
        is_high.to_bitmask() as u8
    }

    #[inline(always)]
    fn ground<S: Simd>(&self, simd: S, places: f32x8<S>, distance: f32, top: f32) -> Ground<S> {
        let absent = f32x8::splat(simd, ABSENT);
        let (mut floor, mut floor_at_edge, mut highest) = (absent, absent, absent);
        for Surface { sides: [a, b, c], height, is_floor } in &self.surfaces {
            let [a, b, c] = [a, b, c].map(|side| [side[0] + side[2] * distance, side[1]]);
            let inside = (places * a[1] + a[0]).min(places * b[1] + b[0]).min(places * c[1] + c[0]);
            let at_edge = places * height[1] + height[0];
            let height = at_edge + height[2] * distance;
            let height = (inside.simd_ge(0.0) & height.simd_le(top)).select(height, absent);
            highest = highest.max(height);
            let is_higher = height.simd_gt(floor) | height.simd_eq(floor) & at_edge.simd_gt(floor_at_edge);
            let is_higher = is_higher & mask32x8::splat(simd, *is_floor);
            (floor, floor_at_edge) = (is_higher.select(height, floor), is_higher.select(at_edge, floor_at_edge));
        }
        let is_missing = highest.simd_eq(absent);
        Ground { is_floor: floor.simd_eq(highest) & !is_missing, is_missing, height: floor, at_edge: floor_at_edge }
    }
}
