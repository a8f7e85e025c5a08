//! Bins boxes into columns, by a counting sort. Most boxes stay in one column or cross a single cut on each axis. Those
//! are stored once, grouped by the cuts that they cross, and the columns past a cut refer to the group.

use super::plan::{MAX_BINS, Plan};
use super::sort::accumulate;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::simd::dispatch;
use crate::geometry::Aabb;
use fearless_simd::{f32x16, prelude::*, u32x16};

/// An entry of a column is a box's index, with a flag for each cross axis on which this is the box's first bin.
pub const FIRST_BINS: u32 = FIRST_U | FIRST_V;
const FIRST_U: u32 = 1 << 31;
const FIRST_V: u32 = 1 << 30;

/// A column's groups hold the boxes that cross no cut, the one in v, both, and the one in u; and then the large boxes.
const GROUPS: usize = 5;
/// Marks a box that crosses more cuts, and so has an entry in each of its columns.
const LARGE: u32 = 1 << 31;
const CHUNK: usize = 128;

#[derive(Default)]
pub struct Columns {
    /// Each box's group; or [`LARGE`], over a byte each for its first and last bin in u and then in v.
    groups: Vec<u32>,
    /// Where each group ends in `entries`. Empty columns come before the first bin on both axes.
    ends: Vec<u32>,
    entries: Vec<u32>,
}

/// Runs of entries, each with the flags that do not hold in this column.
pub struct Column<'a>(pub [(&'a [u32], u32); 4]);

impl Column<'_> {
    pub fn len(&self) -> usize {
        self.0.iter().map(|(entries, _)| entries.len()).sum()
    }
}

#[inline(always)]
fn first_group(u: usize, v: usize, bins: [usize; 2]) -> usize {
    ((u + 1) * (bins[1] + 1) + v + 1) * GROUPS
}

impl Columns {
    /// Drops some of the plan's cuts if its sample missed boxes that span many columns.
    pub fn distribute(&mut self, boxes: &[Aabb], plan: &mut Plan) -> Result {
        self.groups.try_resize(boxes.len().next_multiple_of(16), 0)?;
        while dispatch!(simd => find_groups(simd, boxes, plan, &mut self.groups)) > 4 * boxes.len() as u64 {
            plan.bins = plan.bins.map(|bins| bins.div_ceil(2));
        }
        let (groups, bins) = (&self.groups[..boxes.len()], plan.bins);
        self.ends.clear();
        self.ends.try_resize(first_group(bins[0] - 1, bins[1], bins) + 1, 0)?;
        let ends = &mut self.ends[..];
        groups.iter().for_each(|&own_group| for_each_group(own_group, bins, |group, _| ends[group] += 1));
        accumulate(ends);
        self.entries.try_resize(ends[ends.len() - 1] as usize, 0)?;
        let entries = &mut self.entries[..];
        for (index, &own_group) in (0..).zip(groups) {
            for_each_group(own_group, bins, |group, flags| {
                let place = ends[group];
                (entries[place as usize], ends[group]) = (index | flags, place + 1);
            });
        }
        Ok(())
    }

    pub fn iter(&self, bins: [usize; 2]) -> impl Iterator<Item = Column<'_>> {
        let run =
            |first: usize, count| &self.entries[self.ends[first - 1] as usize..self.ends[first + count - 1] as usize];
        (0..bins[0] * bins[1]).map(move |column| {
            let own = first_group(column / bins[1], column % bins[1], bins);
            let (before_u, before_v) = (own - (bins[1] + 1) * GROUPS, own - GROUPS);
            Column([
                (run(own, GROUPS), 0),
                (run(before_v + 1, 2), FIRST_V),
                (run(before_u + 2, 2), FIRST_U),
                (run(before_u - GROUPS + 2, 1), FIRST_BINS),
            ])
        })
    }
}

/// Returns how many entries the columns will have, borrowed ones included.
#[inline(always)]
fn find_groups<S: Simd>(simd: S, boxes: &[Aabb], plan: &Plan, groups: &mut [u32]) -> u64 {
    let (mut cuts, mut entries) = ([[0.0; MAX_BINS]; 2], 0);
    for (side, cuts) in cuts.iter_mut().enumerate() {
        (1..plan.bins[side]).for_each(|bin| cuts[bin] = plan.cut(side, bin));
    }
    let (axes, mut rows) = ([plan.axes[1] % 3, plan.axes[2] % 3], [[[0.0; CHUNK]; 2]; 2]);
    let (zero, one) = (u32x16::splat(simd, 0), u32x16::splat(simd, 1));
    for (boxes, groups) in boxes.chunks(CHUNK).zip(groups.chunks_mut(CHUNK)) {
        for (place, bounds) in (0..CHUNK).zip(boxes) {
            let [min, max]: &[[f32; 3]; 2] = bytemuck::must_cast_ref(bounds);
            for (rows, axis) in rows.iter_mut().zip(axes) {
                (rows[0][place], rows[1][place]) = (min[axis], max[axis]);
            }
        }
        // Lanes past the last box cross no cut, and are not counted.
        rows.as_flattened_mut().iter_mut().for_each(|row| row[boxes.len()..].fill(0.0));
        let mut count = zero;
        for (block, groups) in groups.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let mut spans = [[zero; 2]; 2];
            for (side, [first, last]) in spans.iter_mut().enumerate() {
                let low = f32x16::from_slice(simd, &rows[side][0][16 * block..][..16]);
                let high = f32x16::from_slice(simd, &rows[side][1][16 * block..][..16]);
                for &cut in &cuts[side][1..plan.bins[side]] {
                    *first += low.simd_ge(cut).select(one, zero);
                    *last += high.simd_ge(cut).select(one, zero);
                }
            }
            let [[u, last_u], [v, last_v]] = spans;
            let (past_u, past_v) = (last_u - u, last_v - v);
            let first = ((u + 1) * (plan.bins[1] as u32 + 1) + v + 1) * GROUPS as u32;
            let group = first + ((past_u << 1) | (past_u ^ past_v));
            let large = (u << 24) | (last_u << 16) | (v << 8) | last_v | LARGE;
            (past_u | past_v).simd_le(1).select(group, large).store_array(groups);
            count += past_u * past_v + past_u + past_v;
        }
        entries += u64::from(count.reduce_sum()) + boxes.len() as u64;
    }
    entries
}

#[inline(always)]
fn for_each_group(own_group: u32, bins: [usize; 2], mut visit: impl FnMut(usize, u32)) {
    if own_group < LARGE {
        return visit(own_group as usize, FIRST_BINS);
    }
    let [first_u, last_u, first_v, last_v] = (own_group - LARGE).to_be_bytes().map(usize::from);
    for u in first_u..last_u + 1 {
        for v in first_v..last_v + 1 {
            let flags = (FIRST_U * u32::from(u == first_u)) | (FIRST_V * u32::from(v == first_v));
            visit(first_group(u, v, bins) + GROUPS - 1, flags);
        }
    }
}
