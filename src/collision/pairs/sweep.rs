//! Sweeps one column, testing each box against the sixteen after it at once.

use super::columns::FIRST_BINS;
use super::{Aabb, Pair};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::simd::dispatch;
use fearless_simd::{f32x16, prelude::*, u32x16};

const LANES: usize = 16;
const QUEUE: usize = 512;

/// A box, the first of sixteen others, and a bit for each that it touches.
type Touches = (u32, u32, u32);

#[derive(Default)]
pub struct Sweep {
    /// The column's lowest and highest coordinates, along the sweep and then across it, and then its entries.
    rows: Vec<f32>,
    queue: Vec<Touches>,
}

impl Sweep {
    /// Adds the column's pairs to the `found` that there are. Once they no longer fit, it only counts them.
    pub fn run(
        &mut self,
        boxes: &[Aabb],
        axes: [usize; 3],
        column: &[u32],
        pairs: &mut [Pair],
        found: u64,
    ) -> Result<u64> {
        let length = column.len() + LANES;
        self.rows.try_resize(self.rows.len().max(7 * length), 0.0)?;
        self.queue.try_resize(QUEUE, (0, 0, 0))?;
        let mut rows = self.rows.chunks_exact_mut(length);
        let rows: [&mut [f32]; 7] = std::array::from_fn(|_| rows.next().expect("there is room for seven"));
        for (place, entry) in column.iter().enumerate() {
            let [min, max]: &[[f32; 3]; 2] = bytemuck::must_cast_ref(&boxes[(entry & !FIRST_BINS) as usize]);
            for (side, axis) in axes.into_iter().enumerate() {
                (rows[2 * side][place], rows[2 * side + 1][place]) = (min[axis], max[axis]);
            }
        }
        // NaN ends every sweep, even an infinite box's.
        rows[0][column.len()..].fill(f32::NAN);
        bytemuck::cast_slice_mut(rows[6])[..column.len()].copy_from_slice(column);
        let queue = self.queue.first_chunk_mut().expect("it was just sized");
        Ok(dispatch!(simd => sweep(simd, rows.map(|row| &row[..length]), queue, pairs, found)))
    }
}

#[inline(always)]
fn sweep<S: Simd>(simd: S, rows: [&[f32]; 7], queue: &mut [Touches; QUEUE], pairs: &mut [Pair], mut found: u64) -> u64 {
    let length = rows[0].len();
    let [low, high, low_u, high_u, low_v, high_v, entries] = rows.map(|row| &row[..length]);
    let entries: &[u32] = bytemuck::cast_slice(entries);
    let mut queued = 0;
    for first in 0..length - LANES {
        let mut others = first + 1;
        loop {
            let lanes = others..others + LANES;
            let touches = f32x16::from_slice(simd, &low[lanes.clone()]).simd_le(high[first])
                & f32x16::from_slice(simd, &low_u[lanes.clone()]).simd_le(high_u[first])
                & f32x16::from_slice(simd, &high_u[lanes.clone()]).simd_ge(low_u[first])
                & f32x16::from_slice(simd, &low_v[lanes.clone()]).simd_le(high_v[first])
                & f32x16::from_slice(simd, &high_v[lanes.clone()]).simd_ge(low_v[first])
                & (u32x16::from_slice(simd, &entries[lanes]) | entries[first]).simd_ge(FIRST_BINS);
            let touches = touches.to_bitmask() as u32;
            queue[queued % QUEUE] = (first as u32, others as u32, touches);
            queued += usize::from(touches != 0);
            if queued == QUEUE {
                (found, queued) = (drain(queue, entries, pairs, found), 0);
                if found > u64::from(u32::MAX) {
                    return found;
                }
            }
            others += LANES;
            let goes_on = low[others - 1] <= high[first];
            if !goes_on {
                break;
            }
        }
    }
    drain(&mut queue[..queued], entries, pairs, found)
}

/// Takes one pair from each of the queue's items, round after round, since a loop over each one's bits mispredicts.
#[inline(always)]
fn drain(mut queue: &mut [Touches], entries: &[u32], pairs: &mut [Pair], found: u64) -> u64 {
    let total = found + queue.iter().map(|touches| u64::from(touches.2.count_ones())).sum::<u64>();
    let mut place = found as usize;
    while total <= pairs.len() as u64 && !queue.is_empty() {
        let mut kept = 0;
        for turn in 0..queue.len() {
            let (first, others, touches) = queue[turn];
            let a = entries[first as usize] & !FIRST_BINS;
            let b = entries[(others + touches.trailing_zeros()) as usize] & !FIRST_BINS;
            pairs[place + turn] = Pair { a: a.min(b), b: a.max(b) };
            queue[kept] = (first, others, touches & (touches - 1));
            kept += usize::from(touches & (touches - 1) != 0);
        }
        place += queue.len();
        queue = &mut queue[..kept];
    }
    total
}
