//! The lowering of a wave: Dijkstra's search in batches. No step stays within a bucket, so the cells of one can be
//! settled in any order. Each stage is a loop over the batch, whose cache misses overlap and whose branches are few.

use super::{OPEN, Phase, Plane, REAIM};
use crate::Result;
use crate::batch::memory::prefetch_at;
use crate::batch::simd::dispatch;
use crate::geometry::{SET_BITS, set_bits};
use crate::path::around;
use crate::path::grid::flow::aim::{BATCH, Cones, Way};
use crate::path::grid::lattice::{Node, neighbor, unpack};
use crate::path::grid::rect::CellRect;
use crate::path::grid::unit::Unit;
use fearless_simd::prelude::*;
use fearless_simd::u64x4;
use std::hint::select_unpredictable;

const MOST_STEPS: usize = 8 * BATCH;
/// For each step back from a batch, its cell's place there and its direction. They are written eight at a time.
type Steps = [[u8; MOST_STEPS + 8]; 2];

/// A cell that is being settled.
#[derive(Clone, Copy, Default)]
struct Settled {
    /// As it was queued.
    entry: Node,
    index: u32,
    /// Its label plus a straight and a diagonal step. Units walk the other way, so every step pays for this cell.
    offers: [u64; 2],
    /// The directions of its cheapest steps, of the cells that its offers lower, and of those whose labels they equal.
    cheapest: u8,
    lowered: u8,
    followers: u8,
}

impl Plane {
    #[inline(never)]
    pub(super) fn lower(&mut self, unit: &Unit, budget: &mut u64) -> Result {
        let (mut room, mut cones, mut steps) = ([Settled::default(); BATCH], Cones::EMPTY, [[0; _]; 2]);
        while *budget > 0 {
            let Some(count) = self.take_batch(unit, &mut room, (*budget).min(BATCH as u64) as usize)? else {
                self.phase = Phase::Clearing(0);
                break;
            };
            *budget -= count as u64;
            let batch = &mut room[..count];
            dispatch!(256: simd => self.compare(simd, unit, batch));
            self.aim(unit, batch, &mut cones)?;
            self.spread(&room, count, &mut steps)?;
        }
        Ok(())
    }

    /// Closes some cells of the first bucket.
    #[inline(never)]
    fn take_batch(&mut self, unit: &Unit, batch: &mut [Settled; BATCH], most: usize) -> Result<Option<usize>> {
        let (lattice, labels, mut count) = (self.lattice, &mut self.labels[..], 0);
        let Some((_, mut entry)) = self.queue.pop()? else { return Ok(None) };
        loop {
            let index = lattice.index(entry & !REAIM);
            // An open cell has an entry of its own.
            let is_due = (entry & REAIM == 0) == (labels[index] & OPEN != 0);
            labels[index] &= !u64::from(is_due);
            (batch[count % BATCH].entry, batch[count % BATCH].index) = (entry, index as u32);
            count += usize::from(is_due);
            for row in [index - lattice.stride, index + lattice.stride] {
                prefetch_at(labels, row);
            }
            prefetch_at(&unit.layer.ground, index);
            prefetch_at(&self.ways, index);
            prefetch_at(&unit.layer.moves, index);
            match (count < most).then(|| self.queue.pop_due()).flatten() {
                Some(next) => entry = next.1,
                None => return Ok(Some(count)),
            }
        }
    }

    /// Sets each cell's label beside those round it.
    #[inline(always)]
    fn compare<S: Simd>(&self, simd: S, unit: &Unit, batch: &mut [Settled]) {
        let (layer, stride, labels, goal) = (unit.layer, self.lattice.stride, &self.labels[..], 2 * self.base);
        let (is_uniform, corner) = (unit.cheapest[0] == unit.costliest, usize::from(!self.lattice.is_hex()));
        let least = unit.cheapest.map(|step| u64x4::splat(simd, 2 * step));
        for cell in batch {
            let index = cell.index as usize;
            let (beside, label) = (halves(simd, around(labels, index, stride)), labels[index]);
            // What steps to the cells round it add to a label, and steps from them.
            let (mut to, mut from) = (least, least);
            if !is_uniform {
                let (grounds, own) = (around(&layer.ground, index, stride), unit.steps_onto(layer.ground[index]));
                let step = |way: usize| 2 * unit.steps[usize::from(grounds[way])][(way / 4) & corner];
                to = halves(simd, std::array::from_fn(step));
                from = [u64x4::splat(simd, 2 * own[0]), u64x4::splat(simd, 2 * own[1])];
            }
            let (mut tight, mut lowered, mut tied) = (0, 0, 0);
            for half in 0..2 {
                let offer = from[half] + label;
                tight |= (beside[half] + to[half]).simd_eq(label).to_bitmask() << (4 * half);
                lowered |= (offer + OPEN).simd_lt(beside[half]).to_bitmask() << (4 * half);
                tied |= offer.simd_eq(beside[half]).to_bitmask() << (4 * half);
                cell.offers[half] = offer[0];
            }
            cell.cheapest = if label == goal { 0 } else { tight as u8 & layer.moves[index] };
            let entries = layer.entries(index);
            (cell.lowered, cell.followers) = (lowered as u8 & entries, tied as u8 & entries);
        }
    }

    /// Gives each cell its way. A goal has no cheapest step, nor has a cell that an edit has cut off during the wave.
    #[inline(never)]
    fn aim(&mut self, unit: &Unit, batch: &[Settled], cones: &mut Cones) -> Result {
        let cells = batch.iter().map(|cell| (cell.entry & !REAIM, cell.index as usize, cell.cheapest));
        let mut settled = CellRect::default();
        for (way, cell) in cones.ways_from(unit.layer, &self.ways, cells).iter().map(|&way| Way(way)).zip(batch) {
            let old = std::mem::replace(&mut self.ways[cell.index as usize], way);
            settled.include(unpack(cell.entry & !REAIM));
            if !self.is_first_wave && (cell.entry & REAIM == 0 || old != way) {
                self.queue_followers(cell)?;
            }
        }
        (self.reached, self.touched) = (self.reached.join(settled), self.touched.join(settled));
        Ok(())
    }

    /// Those of a cell that has changed may need a new aim.
    #[inline(never)]
    fn queue_followers(&mut self, &Settled { entry, offers, followers, .. }: &Settled) -> Result {
        set_bits(followers)
            .filter(|way| offers[way / 4] <= self.limit)
            .try_for_each(|way| self.queue.push(offers[way / 4] / 2 - self.base, neighbor(entry & !REAIM, way) | REAIM))
    }

    /// Lowers the cells round the batch, and queues them.
    #[inline(never)]
    fn spread(&mut self, batch: &[Settled; BATCH], cells: usize, [places, ways]: &mut Steps) -> Result {
        let (mut count, mut kept) = (0, 0);
        for (place, cell) in (0..).zip(&batch[..cells]) {
            let (directions, more) = SET_BITS[usize::from(cell.lowered)];
            places[count % MOST_STEPS..][..8].fill(place);
            ways[count % MOST_STEPS..][..8].copy_from_slice(&directions);
            count += usize::from(more);
        }
        let step = |place: u8, way: u8| (&batch[usize::from(place) % BATCH], usize::from(way % 8));
        let (offsets, limit) = (self.lattice.offsets(), self.limit);
        // Several cells of the batch may make offers to one.
        for at in 0..count.min(MOST_STEPS) {
            let (cell, way) = step(places[at], ways[at]);
            let (offer, index) = (cell.offers[way / 4], (cell.index as usize).wrapping_add(offsets[way]));
            let label = self.labels[index];
            let is_lower = (offer <= limit) & (offer + OPEN < label);
            self.labels[index] = select_unpredictable(is_lower, offer + OPEN, label);
            if !self.is_first_wave {
                self.drop_stale_way(index, label);
            }
            (places[kept % MOST_STEPS], ways[kept % MOST_STEPS]) = (places[at], ways[at]);
            kept += usize::from(is_lower);
        }
        places.iter().zip(&ways[..kept]).try_for_each(|(&place, &way)| {
            let (cell, way) = step(place, way);
            self.queue.push(cell.offers[way / 4] / 2 - self.base, neighbor(cell.entry & !REAIM, way))
        })
    }
}

/// The sides and the corners.
#[inline(always)]
fn halves<S: Simd>(simd: S, [a, b, c, d, e, f, g, h]: [u64; 8]) -> [u64x4<S>; 2] {
    [[a, b, c, d].simd_into(simd), [e, f, g, h].simd_into(simd)]
}
