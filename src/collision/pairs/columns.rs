//! Cuts space into columns along the sweep. Cuts lie at quantiles of a sample, so clusters and outliers do no harm,
//! and there are only as many as leave most boxes in one column.

use super::Aabb;
use super::sort::accumulate;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::simd::dispatch;
use crate::batch::sort::sort_short;
use fearless_simd::{f32x16, prelude::*};

const SAMPLE: usize = 256;
const MAX_BINS: usize = 64;
/// How many boxes a sweep should have to test for each one.
const WINDOW: f32 = 5.0;
/// A bin's least width, in boxes.
const BIN_WIDTH: f32 = 8.0;

/// An entry of a column is a box's index, with a flag for each cross axis on which this is the box's first bin.
pub const FIRST_BINS: u32 = 3 << 30;

#[derive(Default)]
pub struct Columns {
    bins: [usize; 2],
    /// Each box's first and last bin on one cross axis, then on the other.
    spans: Vec<[u8; 4]>,
    /// Where each column ends in `entries`.
    ends: Vec<u32>,
    entries: Vec<u32>,
}

/// A sample's lowest coordinates along an axis, sorted, and the share of its pairs that overlap there.
fn survey(boxes: &[Aabb], axis: usize, size: usize) -> ([f32; SAMPLE], f32) {
    // The golden ratio's multiples fall into step with no lattice.
    let pick = |turn: usize| {
        &boxes[((u64::from((turn as u32).wrapping_mul(0x9E37_79B9)) * boxes.len() as u64) >> 32) as usize]
    };
    let mut lows = [0.0; SAMPLE];
    let sorted = &mut lows[..size];
    sorted.iter_mut().enumerate().for_each(|(turn, low)| *low = pick(turn).min[axis]);
    sorted.sort_unstable_by(f32::total_cmp);
    let reached: usize = (0..size).map(|turn| sorted.partition_point(|low| *low <= pick(turn).max[axis])).sum();
    let overlaps = reached - size * (size + 1) / 2;
    (lows, (overlaps + 1) as f32 / (size * (size - 1) / 2) as f32)
}

impl Columns {
    /// Chooses the cuts and finds each box's bins. Returns the sweep's axis, then the two across it.
    pub fn plan(&mut self, boxes: &[Aabb]) -> Result<[usize; 3]> {
        let size = (boxes.len() / 24).clamp(4, SAMPLE);
        let surveys = [0, 1, 2].map(|axis| survey(boxes, axis, size));
        let mut axes = [0, 1, 2];
        // Overlaps are never negative, so their bits order them.
        sort_short(&mut axes, |&axis| surveys[axis].1.to_bits());
        let [along, wide, narrow] = axes.map(|axis| surveys[axis].1);
        let wanted = boxes.len() as f32 * along / 2.0 / WINDOW;
        let bins =
            |wanted: f32, overlap: f32| (wanted.min(2.0 / (BIN_WIDTH * overlap)) as usize).clamp(1, MAX_BINS.min(size));
        let narrow_bins = bins((wanted * wide / narrow).sqrt(), narrow);
        self.bins = [bins(wanted / narrow_bins as f32, wide), narrow_bins];
        self.spans.try_resize(boxes.len(), [0; 4])?;
        loop {
            let mut cuts = [[f32::NAN; MAX_BINS]; 2];
            for ((cuts, bins), axis) in cuts.iter_mut().zip(self.bins).zip(&axes[1..]) {
                (1..bins).for_each(|bin| cuts[bin - 1] = surveys[*axis].0[bin * size / bins]);
            }
            // The sample can miss boxes that span many columns.
            if dispatch!(simd => self.find_spans(simd, boxes, axes, &cuts)) <= 4 * boxes.len() as u64 {
                return Ok(axes);
            }
            self.bins = self.bins.map(|bins| bins.div_ceil(2));
        }
    }

    /// Returns how many entries the columns will have.
    #[inline(always)]
    fn find_spans<S: Simd>(&mut self, simd: S, boxes: &[Aabb], axes: [usize; 3], cuts: &[[f32; MAX_BINS]; 2]) -> u64 {
        let (mut entries, blocks) = (0, self.bins.map(|bins| (bins - 1).div_ceil(16)));
        for (span, bounds) in self.spans.iter_mut().zip(boxes) {
            let (bounds, mut bins): (&[[f32; 3]; 2], _) = (bytemuck::must_cast_ref(bounds), [0; 4]);
            for side in 0..2 {
                for block in &cuts[side].as_chunks::<16>().0[..blocks[side]] {
                    let block = f32x16::load_array_ref(simd, block);
                    bins[2 * side] += block.simd_le(bounds[0][axes[side + 1]]).to_bitmask().count_ones();
                    bins[2 * side + 1] += block.simd_le(bounds[1][axes[side + 1]]).to_bitmask().count_ones();
                }
            }
            *span = [bins[0] as u8, bins[1] as u8, bins[2] as u8, bins[3] as u8];
            entries += u64::from((bins[1] - bins[0] + 1) * (bins[3] - bins[2] + 1));
        }
        entries
    }

    /// Fills the columns, each in the given order.
    pub fn deal(&mut self, order: &[u64]) -> Result {
        // Boxes that stay in one column or cross one cut are most, and which they do is chance. So a box always
        // touches four columns, without a branch, and those that it does not reach get nothing.
        let row = self.bins[1] + 1;
        self.ends.clear();
        self.ends.try_resize((self.bins[0] + 1) * row + 1, 0)?;
        let (ends, spans) = (&mut self.ends[..], &self.spans[..]);
        for &span in spans {
            for_each_column(span, row, |column, _, is_reached| ends[column] += u32::from(is_reached));
        }
        accumulate(ends);
        let spill = ends[ends.len() - 1];
        self.entries.try_resize(spill as usize + 1, 0)?;
        let entries = &mut self.entries[..];
        for index in order.iter().map(|key| *key as u32) {
            for_each_column(spans[index as usize], row, |column, flags, is_reached| {
                entries[std::hint::select_unpredictable(is_reached, ends[column], spill) as usize] = index | flags;
                ends[column] += u32::from(is_reached);
            });
        }
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(&self.entries[std::mem::replace(start, end as usize)..end as usize]))
    }
}

#[inline(always)]
fn for_each_column(span: [u8; 4], row: usize, mut visit: impl FnMut(usize, u32, bool)) {
    let [u, last_u, v, last_v] = [span[0], span[1], span[2], span[3]].map(usize::from);
    let flags = |first_u: bool, first_v: bool| u32::from(first_u) << 31 | u32::from(first_v) << 30;
    if (last_u - u) | (last_v - v) <= 1 {
        visit(u * row + v, FIRST_BINS, true);
        visit(u * row + v + 1, flags(true, false), last_v > v);
        visit((u + 1) * row + v, flags(false, true), last_u > u);
        visit((u + 1) * row + v + 1, 0, (last_u > u) & (last_v > v));
    } else {
        for at_u in u..last_u + 1 {
            (v..last_v + 1).for_each(|at_v| visit(at_u * row + at_v, flags(at_u == u, at_v == v), true));
        }
    }
}
