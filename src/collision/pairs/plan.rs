//! Chooses from a sample where to cut space. Cuts lie at quantiles, so clusters and outliers do no harm, and there are
//! only as many as leave most boxes in one column.

use super::sort::sort_key;
use crate::batch::sort::CompactSort;
use crate::geometry::Aabb;

const SAMPLE: usize = 256;
pub const MAX_BINS: usize = 64;
/// How many boxes a sweep should have to test for each one.
const WINDOW: f32 = 4.0;
/// A bin's least width, in boxes.
const BIN_WIDTH: f32 = 6.0;
/// How many of the sampled boxes after each one stand for those that its sweep would meet.
const NEIGHBORS: usize = 4;

pub struct Plan {
    /// The sweep's axis, then the two across it.
    pub axes: [usize; 3],
    pub bins: [usize; 2],
    /// Finite ends, along the sweep, between which all but outliers start.
    pub range: [f32; 2],
    across: [AxisSample; 2],
    size: usize,
}

/// The sample along one axis.
#[derive(Clone, Copy)]
struct AxisSample {
    /// Its lowest coordinates, sorted, and where in the sample each comes from.
    lows: [f32; SAMPLE],
    picks: [u8; SAMPLE],
    /// The fraction of its pairs that overlap.
    overlap: f32,
}

impl AxisSample {
    fn new(boxes: &[Aabb], axis: usize, size: usize) -> Self {
        // The golden ratio's multiples fall into step with no lattice.
        let pick = |pick_index: usize| {
            &boxes[((u64::from((pick_index as u32).wrapping_mul(0x9E37_79B9)) * boxes.len() as u64) >> 32) as usize]
        };
        let (mut keys, mut lows, mut picks) = ([0; SAMPLE], [0.0; SAMPLE], [0; SAMPLE]);
        (0..size).for_each(|pick_index| keys[pick_index] = sort_key(pick(pick_index).min[axis], pick_index as u32));
        keys[..size].sort_unstable();
        for (rank, pick_index) in keys[..size].iter().map(|key| *key as u8).enumerate() {
            (lows[rank], picks[rank]) = (pick(pick_index.into()).min[axis], pick_index);
        }
        let reached: usize =
            (0..size).map(|pick_index| lows[..size].partition_point(|low| *low <= pick(pick_index).max[axis])).sum();
        let overlaps = reached - size * (size + 1) / 2;
        Self { lows, picks, overlap: (overlaps + 1) as f32 / (size * (size - 1) / 2) as f32 }
    }
}

impl Plan {
    pub fn new(boxes: &[Aabb]) -> Self {
        let size = (boxes.len() / 48).clamp(4, SAMPLE);
        let samples = [0, 1, 2].map(|axis| AxisSample::new(boxes, axis, size));
        let mut axes = [0, 1, 2];
        // Overlaps are never negative, so their bits order them.
        axes.sort_compact_by_key(|&axis| (samples[axis].overlap.to_bits(), axis));
        let along = &samples[axes[0]];
        let [low, high] = [size / 16, size - 1 - size / 16].map(|rank| along.lows[rank].clamp(-1e30, 1e30));
        let (range, across) = ([low - (high - low), high + (high - low)], [samples[axes[1]], samples[axes[2]]]);
        let mut plan = Self { axes, bins: [1; 2], range, across, size };

        let wanted = boxes.len() as f32 * along.overlap / 2.0 / WINDOW;
        plan.aim_at(wanted);
        // Boxes in clusters share a column more often than the axes, each taken alone, would say.
        for factor in [4.0, 16.0, 64.0] {
            if plan.fraction_in_same_column(along) * wanted > 2.0 {
                plan.aim_at(wanted * factor);
            }
        }
        plan
    }

    /// The coordinate at which a bin starts, on one of the axes across the sweep.
    #[inline(always)]
    pub fn cut(&self, side: usize, bin: usize) -> f32 {
        self.across[side].lows[bin * self.size / self.bins[side]]
    }

    fn aim_at(&mut self, columns: f32) {
        let (wide, narrow, most) = (self.across[0].overlap, self.across[1].overlap, MAX_BINS.min(self.size));
        let bins = |wanted: f32, overlap: f32| (wanted.min(2.0 / (BIN_WIDTH * overlap)) as usize).clamp(1, most);
        let narrow_bins = bins((columns * wide / narrow).sqrt(), narrow);
        self.bins = [bins(columns / narrow_bins as f32, wide), narrow_bins];
    }

    /// Of the boxes that are neighbours along the sweep. A few are put down to chance.
    fn fraction_in_same_column(&self, along: &AxisSample) -> f32 {
        let mut columns = [[0u8; 2]; SAMPLE];
        for (side, sample) in self.across.iter().enumerate() {
            let scale = self.bins[side] as f32 / self.size as f32;
            for (rank, pick_index) in (0u16..).zip(&sample.picks[..self.size]) {
                columns[usize::from(*pick_index)][side] = (f32::from(rank) * scale) as u8;
            }
        }
        let column = |pick_index: &u8| columns[usize::from(*pick_index)];
        let shared =
            |picks: &[u8]| picks[1..].iter().filter(|pick_index| column(pick_index) == column(&picks[0])).count();
        let count: usize = along.picks[..self.size].windows(NEIGHBORS + 1).map(shared).sum();
        count.saturating_sub(4) as f32 / (self.size * NEIGHBORS) as f32
    }
}
