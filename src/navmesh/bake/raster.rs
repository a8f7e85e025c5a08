//! Conservative rasterization. Each triangle leaves a fragment in every column that it touches, with the box that it
//! takes up there. It is also sampled at the columns' centres, by a rule that lets none slip between two triangles.
//!
//! Nothing is clipped to a cell. A linear function has its extremes on a polygon where two sides meet, so a fragment's
//! box is what three boxes share: those of the triangle's part of the row, of its part of the file, and of its plane
//! over the cell. Columns go in *blocks* of four by two, a lane each.

use super::buffers::{at_least, refill};
use super::extent::STEPS;
use super::strips::{END, Slicer, Strips};
use super::triangles::Triangle;
use crate::Result;
use crate::batch::simd::dispatch;
use crate::error::check_limit;
use fearless_simd::{f32x4, f32x8, prelude::*, u16x16, u32x4, u32x8};
use glam::{IVec2, Vec3};

/// How many triangles are set up before they are rasterized. Neither loop then waits for the other's results.
const BATCH: usize = 32;
/// Room is made for all that a batch might need, so large triangles end one early.
const BATCH_PACKETS: usize = 1024;
/// The height of what is not there.
pub const ABSENT: f32 = f32::MIN;

/// A triangle's fragments in one block.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Packet {
    pub low: [f32; 8],
    /// [`ABSENT`] in a column that it misses, and `low` is then the opposite.
    pub high: [f32; 8],
    /// The height at the column's centre, if it reaches there.
    pub centre: [f32; 8],
    pub extent: [u32; 8],
}

impl Packet {
    #[inline(always)]
    pub fn heights<S: Simd>(&self, simd: S) -> [f32x8<S>; 2] {
        [f32x8::load_array_ref(simd, &self.low), f32x8::load_array_ref(simd, &self.high)]
    }
}

/// A packet in a block's list.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub packet: u32,
    pub triangle: u32,
    pub area: u8,
    pub winding: i8,
}

#[derive(Default)]
pub struct Raster {
    pub size: IVec2,
    pub blocks: IVec2,
    pub triangles: Vec<Triangle>,
    /// In the order that they were made. Those past the last are left from other tiles.
    pub packets: Vec<Packet>,
    /// Each packet's list, its place there and its triangle. A block has a list for floors, and then one for the rest.
    made: Vec<[u32; 3]>,
    /// By list.
    entries: Vec<Entry>,
    /// While packets are made, each list's length.
    starts: Vec<u32>,
    setups: Vec<Setup>,
    /// The present triangle's rows, and its files.
    strips: [Vec<Strips>; 2],
}

/// What is worked out for a triangle before any vector is.
#[derive(Clone, Copy, Default)]
struct Setup {
    /// For rows, and for files.
    slicers: [Slicer; 2],
    plane: Plane,
    heights: [f32; 2],
    triangle: u32,
    is_floor: bool,
}

/// A triangle's heights, from the centre of its first block's first column.
#[derive(Clone, Copy, Default)]
struct Plane {
    height: f32,
    rise: [f32; 2],
    /// How far it gets from a column's centre within the column. Columns overlap here as files do.
    relief: f32,
}

impl Plane {
    #[inline(always)]
    fn new(&[a, b, c]: &[Vec3; 3], [x, z]: [u32; 2], overlap: f32) -> Self {
        let (a, b, c) = (a.as_dvec3(), b.as_dvec3(), c.as_dvec3());
        let normal = (b - a).cross(c - a);
        let is_upright = normal.y.abs() * 1e20 <= normal.x.abs() + normal.z.abs();
        let scale = if is_upright { 0.0 } else { -1.0 / normal.y };
        let rise = [normal.x * scale, normal.z * scale];
        let height = a.y + rise[0] * (f64::from(x) + 0.5 - a.x) + rise[1] * (f64::from(z) + 0.5 - a.z);
        let relief = if is_upright { 1e30 } else { (0.5 + f64::from(overlap)) * (rise[0].abs() + rise[1].abs()) };
        Self { height: height as f32, rise: [rise[0] as f32, rise[1] as f32], relief: relief as f32 }
    }
}

impl Raster {
    /// Rasterizes `triangles` into so many columns, except those below `bottom`.
    pub fn fill(&mut self, size: IVec2, bottom: f32) -> Result {
        (self.size, self.blocks) = (size, (size + IVec2::new(3, 1)) / IVec2::new(4, 2));
        for strips in &mut self.strips {
            at_least(strips, size.max_element() as usize / 8 + 1, Strips::default())?;
        }
        at_least(&mut self.setups, BATCH, Setup::default())?;
        refill(&mut self.starts, 2 * self.blocks.element_product() as usize + 1, 0)?;
        let (mut count, mut next) = (0, 0);
        while next < self.triangles.len() {
            let (batch, most) = self.set_up(&mut next, bottom);
            at_least(&mut self.made, count + most, [0; 3])?;
            at_least(&mut self.packets, count + most, Packet::default())?;
            count = dispatch!(256: simd => self.add_batch(simd, batch, count));
        }
        check_limit("the fragments of one tile at this `options.tile_cells`", count, u32::MAX)?;
        self.sort(count)
    }

    /// Finishes a counting sort by list.
    fn sort(&mut self, count: usize) -> Result {
        at_least(&mut self.entries, count, Entry::default())?;
        let (starts, entries, mut end) = (&mut self.starts[..], &mut self.entries[..], 0);
        starts.iter_mut().for_each(|start| (*start, end) = (end, end + *start));
        for (packet, &[list, place, triangle]) in (0..).zip(&self.made[..count]) {
            let Triangle { area, winding, .. } = self.triangles[triangle as usize];
            entries[(starts[list as usize] + place) as usize] = Entry { packet, triangle, area, winding };
        }
        Ok(())
    }

    /// Those of floors, and all, in no fixed order.
    #[inline(always)]
    pub fn entries(&self, block: usize) -> [&[Entry]; 2] {
        let starts = &self.starts[2 * block..][..3];
        let all = &self.entries[starts[0] as usize..starts[2] as usize];
        [&all[..(starts[1] - starts[0]) as usize], all]
    }

    #[inline(always)]
    pub fn block_of(&self, column: IVec2) -> usize {
        ((column.y >> 1) * self.blocks.x + (column.x >> 2)) as usize
    }

    /// Sets up the next batch. Returns how many of its triangles matter, and the most packets that they can make.
    #[inline(never)]
    fn set_up(&mut self, next: &mut usize, bottom: f32) -> (usize, usize) {
        let (mut count, mut most) = (0, 0);
        while let (Some(triangle), Some(setup)) = (self.triangles.get(*next), self.setups.get_mut(count))
            && most < BATCH_PACKETS
        {
            Slicer::set_up(&mut setup.slicers, &triangle.corners, self.size);
            let [rows, files] = &setup.slicers;
            setup.plane = Plane::new(&triangle.corners, [files.first & !3, rows.first & !1], files.overlap);
            (setup.heights, setup.triangle, setup.is_floor) = (triangle.heights(), *next as u32, triangle.is_floor());
            *next += 1;
            count += usize::from((rows.first < rows.end) & (files.first < files.end) & (setup.heights[1] >= bottom));
            most += ((rows.end.div_ceil(2) - rows.first / 2) * (files.end.div_ceil(4) - files.first / 4)) as usize;
        }
        (count, most)
    }

    /// Adds to `count` packets, and returns how many there are then.
    #[inline(always)]
    fn add_batch<S: Simd>(&mut self, simd: S, batch: usize, mut count: usize) -> usize {
        let (packets, size) = (&mut self.packets[..], self.size.to_array());
        let (made, lengths) = (&mut self.made[..packets.len()], &mut self.starts[..]);
        let splat = |value: f32| f32x8::splat(simd, value);
        let (across, along) =
            (f32x8::from_fn(simd, |lane| (lane % 4) as f32), f32x8::from_fn(simd, |lane| (lane / 4) as f32));
        // Taking a cell's offset from a strip's reach leaves two sides of an extent.
        let offset = |cell: usize| (cell as u32 * u32::from(STEPS)).wrapping_mul(0xffff);
        let origin = END - u32::from(STEPS);
        let offsets = [
            u32x8::from_fn(simd, |lane| origin + offset(lane % 4)),
            u32x8::from_fn(simd, |lane| origin + offset(lane / 4)),
        ];
        for &Setup { ref slicers, ref plane, heights: [bottom, top], triangle, is_floor } in &self.setups[..batch] {
            for (axis, slicer) in slicers.iter().enumerate() {
                let start = slicer.first & !(1 + 2 * axis as u32);
                let strips = &mut self.strips[axis][..(slicer.end - start).div_ceil(8) as usize];
                slicer.slice(simd, start, size[axis], axis == 0, strips);
            }
            let ([rows, files], [first_row, end_row]) =
                (&self.strips, [slicers[0].first as usize, slicers[0].end as usize]);
            let (first_pair, first_block, end_block) =
                (first_row / 2, slicers[1].first as usize / 4, slicers[1].end.div_ceil(4) as usize);
            for pair in first_pair..end_row.div_ceil(2) {
                let (strips, lane) = (&rows[(pair - first_pair) / 4], (pair - first_pair) % 4 * 2);
                let reach = [
                    strips.reach[lane] * u32::from(2 * pair >= first_row),
                    strips.reach[lane + 1] * u32::from(2 * pair + 1 < end_row),
                ];
                // The blocks that either row reaches.
                let steps = 4 * u32::from(STEPS);
                let start = ((END - (reach[0] & 0xffff).max(reach[1] & 0xffff)) / steps) as usize;
                let end = (reach[0].max(reach[1]) >> 16).div_ceil(steps) as usize;
                let reach = u32x4::splat(simd, reach[0]).combine(u32x4::splat(simd, reach[1]));
                let (row_low, row_high) =
                    (by_row(simd, &strips.low, lane).max(bottom), by_row(simd, &strips.high, lane).min(top));
                let (enters, leaves) = (by_row(simd, &strips.enters, lane), by_row(simd, &strips.leaves, lane));
                let heights = (along + (2 * (pair - first_pair)) as i32 as f32) * plane.rise[1] + plane.height;
                let lists = 2 * (pair as u32 * self.blocks.x as u32) + u32::from(!is_floor);
                for block in start.max(first_block)..end.min(end_block) {
                    let (strips, half) = (&files[(block - first_block) / 2], (block - first_block) % 2 * 4);
                    let x = sides(reach, offsets[0] + offset(4 * block));
                    let z = u32x8::block_splat(u32x4::from_slice(simd, &strips.reach[half..half + 4]));
                    let z = sides(z, offsets[1] + offset(2 * pair));
                    // It misses a column if it ends before either side.
                    let is_there = x.bitcast::<u16x16<S>>().simd_eq(0).to_vector().bitcast::<u32x8<S>>().simd_eq(0);

                    let shift = across + (4 * (block - first_block)) as i32 as f32;
                    let (height, ceiling) =
                        (shift * plane.rise[0] + heights, row_high.min(by_file(simd, &strips.high, half)));
                    let low = (height - plane.relief).max(row_low.max(by_file(simd, &strips.low, half))).min(ceiling);
                    let high = (height + plane.relief).min(ceiling).max(low);
                    let middle = shift + ((4 * first_block) as i32 as f32 + 0.5);
                    let has_centre = enters.simd_le(middle) & middle.simd_lt(leaves) & is_there;

                    let packet = &mut packets[count];
                    is_there.select(low, splat(-ABSENT)).store_array(&mut packet.low);
                    is_there.select(high, splat(ABSENT)).store_array(&mut packet.high);
                    has_centre.select(height.max(low).min(high), splat(ABSENT)).store_array(&mut packet.centre);
                    ((x | z << 8) & is_there.to_vector().bitcast::<u32x8<S>>()).store_array(&mut packet.extent);
                    let list = lists + 2 * block as u32;
                    let length = &mut lengths[list as usize];
                    (made[count], *length, count) = ([list, *length, triangle], *length + 1, count + 1);
                }
            }
        }
        count
    }
}

/// Two rows' values, for the lanes of a block.
#[inline(always)]
fn by_row<S: Simd>(simd: S, values: &[f32; 8], first: usize) -> f32x8<S> {
    f32x4::splat(simd, values[first]).combine(f32x4::splat(simd, values[first + 1]))
}

/// Four files' values, for the lanes of a block.
#[inline(always)]
fn by_file<S: Simd>(simd: S, values: &[f32; 8], first: usize) -> f32x8<S> {
    f32x8::block_splat(f32x4::from_slice(simd, &values[first..first + 4]))
}

/// Two sides of an extent, in the first byte and the third.
#[inline(always)]
fn sides<S: Simd>(reach: u32x8<S>, offset: u32x8<S>) -> u32x8<S> {
    reach.bitcast::<u16x16<S>>().saturating_sub(offset.bitcast::<u16x16<S>>()).min(u16::from(STEPS)).bitcast()
}
