//! Finds the floors in the eight columns of a block at once, and what is in the way above each.
//!
//! A *tread* is a walkable fragment. A floor is the highest of the treads that lie within a step of each other. Those
//! at the column's centre come first, but any will do, so that a crack is no hole.

use super::buffers::at_least;
use super::extent::{WHOLE, only_if, union};
use super::patch::{BURIED, Patch};
use super::raster::{ABSENT, Entry, Raster};
use super::recipe::Limits;
use crate::Result;
use crate::batch::memory::TryVec;
use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*, u32x8};

/// The heights of a packet's treads that no floor has taken yet.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Treads {
    centre: [f32; 8],
    /// Half way up each.
    middle: [f32; 8],
    packet: u32,
    area: i32,
}

/// A floor in each column.
#[derive(Clone, Copy)]
struct Floors<S: Simd> {
    exists: mask32x8<S>,
    height: f32x8<S>,
    span: [f32x8<S>; 2],
    extent: u32x8<S>,
    area: i32x8<S>,
    /// What lies between these heights is in the way.
    band: [f32x8<S>; 2],
    /// The solids above this height may enclose it.
    inside_from: f32x8<S>,
}

/// Adds a block's patches. `columns` has each lane's x, and its z in the upper half.
#[inline(always)]
pub fn find<S: Simd>(
    simd: S,
    (raster, limits): (&Raster, &Limits),
    (block, columns): (usize, u32x8<S>),
    treads: &mut Vec<Treads>,
    patches: &mut Vec<Patch>,
) -> Result {
    let ([walkable, all], absent) = (raster.entries(block), f32x8::splat(simd, ABSENT));
    at_least(treads, walkable.len(), Treads::default())?;
    let (mut treads, mut highest) = (&mut treads[..walkable.len()], [absent; 2]);
    for (entry, treads) in walkable.iter().zip(&mut *treads) {
        let packet = &raster.packets[entry.packet as usize];
        let [low, high] = packet.heights(simd);
        let middle = ((low + high) * 0.5).min(high);
        let area = entry.area.into();
        *treads = Treads { centre: packet.centre, middle: middle.to_array(), packet: entry.packet, area };
        highest = [highest[0].max(f32x8::load_array_ref(simd, &packet.centre)), highest[1].max(middle)];
    }
    let mut plane = limits.plane;
    loop {
        let floors = if let Some([height, low, high]) = plane.take() {
            let (height, band) = (f32x8::splat(simd, height), [f32x8::splat(simd, low), f32x8::splat(simd, high)]);
            let exists =
                (columns & 0xffff).simd_lt(raster.size.x as u32) & (columns >> 16).simd_lt(raster.size.y as u32);
            let (extent, area) = (u32x8::splat(simd, WHOLE.0), i32x8::splat(simd, 0));
            Floors { exists, height, span: [height; 2], extent, area, band, inside_from: height }
        } else if !treads.is_empty() {
            take_highest(simd, raster, limits, &mut treads, &mut highest)
        } else {
            return Ok(());
        };
        survey(simd, raster, limits, all, floors, columns, patches)?;
    }
}

/// `highest` has the greatest centre and middle of the treads that are left.
#[inline(always)]
fn take_highest<S: Simd>(
    simd: S,
    raster: &Raster,
    limits: &Limits,
    treads: &mut &mut [Treads],
    highest: &mut [f32x8<S>; 2],
) -> Floors<S> {
    let absent = f32x8::splat(simd, ABSENT);
    let has_centre = highest[0].simd_gt(absent);
    // Processors differ on which zero is the greater.
    let height = has_centre.select(highest[0], highest[1]) + 0.0;
    let near = [height - limits.stride, height + limits.stride];
    let (mut span, mut top, mut extent, mut area) = ([height; 2], height, u32x8::splat(simd, 0), i32x8::splat(simd, 0));
    // Several treads of a stair may share a column, and each that is taken brings others within a step.
    loop {
        let (reach, mut is_any_left) = ([span[0] - limits.step, span[1] + limits.step], mask32x8::splat(simd, false));
        *highest = [absent; 2];
        let (all, mut kept) = (std::mem::take(treads), 0);
        for index in 0..all.len() {
            let own = all[index];
            let packet = &raster.packets[own.packet as usize];
            let [low, high] = packet.heights(simd);
            let (centre, middle) = (f32x8::load_array_ref(simd, &own.centre), f32x8::load_array_ref(simd, &own.middle));
            let is_near = middle.simd_gt(absent) & low.simd_le(near[1]) & high.simd_ge(near[0]);
            let is_taken = is_near & low.simd_le(reach[1]) & high.simd_ge(reach[0]);
            let is_best = has_centre.select(centre, middle).simd_eq(height) & is_taken;
            is_any_left |= is_near ^ is_taken;
            span = [span[0].min(is_taken.select(low, height)), span[1].max(is_taken.select(high, height))];
            top = top.max(is_best.select(high, height));
            area = area.max(is_best.to_vector() & own.area);
            extent = union(extent, only_if(u32x8::load_array_ref(simd, &packet.extent), is_taken));
            let (centre, middle) = (is_taken.select(absent, centre), is_taken.select(absent, middle));
            all[kept] = Treads { centre: centre.to_array(), middle: middle.to_array(), ..own };
            kept += usize::from(middle.simd_gt(absent).any_true());
            *highest = [highest[0].max(centre), highest[1].max(middle)];
        }
        *treads = &mut all[..kept];
        let has_grown = (span[0] - limits.step).simd_lt(reach[0]) | (span[1] + limits.step).simd_gt(reach[1]);
        if !(is_any_left & has_grown).any_true() {
            break;
        }
    }
    let (exists, clear) = (
        height.simd_ge(limits.heights[0]) & height.simd_le(limits.heights[1]),
        (span[1] + limits.slack).max(top + limits.step),
    );
    Floors { exists, height, span, extent, area, band: [clear, height + limits.height], inside_from: clear }
}

/// Finds what is in the way of the floors, and keeps those that are free.
#[inline(always)]
fn survey<S: Simd>(
    simd: S,
    raster: &Raster,
    limits: &Limits,
    entries: &[Entry],
    Floors { exists, height, span, extent: mut floor, area, band, inside_from }: Floors<S>,
    columns: u32x8<S>,
    patches: &mut Vec<Patch>,
) -> Result {
    let (sky, steps) = (f32x8::splat(simd, -ABSENT), [height - limits.step, height + limits.step]);
    let (mut ceiling, mut wall, mut winding) = (sky, u32x8::splat(simd, 0), i32x8::splat(simd, 0));
    for entry in entries {
        let packet = &raster.packets[entry.packet as usize];
        let [low, high] = packet.heights(simd);
        let (is_above, extent) = (low.simd_ge(band[1]), u32x8::load_array_ref(simd, &packet.extent));
        let is_over = f32x8::load_array_ref(simd, &packet.centre).simd_gt(inside_from);
        winding += is_over.to_vector() & i32::from(entry.winding);
        ceiling = ceiling.min(is_above.select(low, sky));
        wall = union(wall, only_if(extent, high.simd_gt(band[0]) & !is_above));
        floor = union(floor, only_if(extent, is_foot([low, high], height, steps)));
    }
    // A sample with a wall in its column stays even if it is enclosed, to tell its neighbours where the wall is.
    let is_buried = winding.simd_gt(0);
    let is_free = exists & !(wall.simd_eq(WHOLE.0) | wall.simd_eq(0) & is_buried);
    if !is_free.any_true() {
        return Ok(());
    }
    patches.try_push(Patch {
        column: columns.to_array(),
        height: is_free.select(height, f32x8::splat(simd, 0.0)).to_array(),
        low: is_free.select(span[0], sky).to_array(),
        high: is_free.select(span[1], -sky).to_array(),
        ceiling: is_free.select(ceiling, -sky).to_array(),
        floor: floor.to_array(),
        kind: (area | is_buried.to_vector() & BURIED as i32).bitcast::<u32x8<S>>().to_array(),
        wall: only_if(wall, is_free).to_array(),
    })
}

/// Whether fragments rise from a floor by no more than a step, as a skirting or the foot of a bank does. However steep
/// that is, an agent may overhang it. `steps` are the heights a step below the floor and a step above.
#[inline(always)]
pub fn is_foot<S: Simd>([low, high]: [f32x8<S>; 2], floor: f32x8<S>, steps: [f32x8<S>; 2]) -> mask32x8<S> {
    low.max(floor).simd_lt(high) & high.simd_le(steps[1]) & low.simd_ge(steps[0])
}
