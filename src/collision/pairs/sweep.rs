//! Sweep and prune within one column. A block of sixteen boxes stays in registers, and is tested against itself and
//! against the active list: the earlier boxes that reach as far.

use super::Pair;
use super::columns::FIRST_BINS;
use super::order::Ordered;
use super::segment_tree::{Item, touching_pairs};
use crate::Result;
use crate::batch::Appender;
use crate::batch::memory::TryVec;
use crate::batch::simd::dispatch;
use crate::geometry::min;
use fearless_simd::{f32x16, prelude::*, u32x16};

const LANES: usize = 16;
const QUEUE: usize = 512;
/// A sweep gives up once it has tested blocks against more boxes than this, for each box so far and for each pair.
const TESTS_PER_BOX: u64 = 128;
const TESTS_PER_PAIR: u64 = 16;

/// A box's entry, a block, and a bit for each box of the block that it touches.
type Touches = (u32, u32, u32);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block {
    /// The lowest and highest coordinates, along the sweep and then across it.
    rows: [[f32; LANES]; 6],
    entries: [u32; LANES],
}

impl Block {
    /// Its lanes start after every box, and their NaN touches none, not even an infinite one.
    const EMPTY: Self = {
        let mut rows = [[f32::NAN; LANES]; 6];
        rows[0] = [f32::INFINITY; LANES];
        Self { rows, entries: [0; LANES] }
    };
}

#[derive(Default)]
pub struct Sweep {
    blocks: Vec<Block>,
    /// For each block, the lowest coordinate along the sweep in any later one.
    floors: Vec<f32>,
    /// The places of the boxes that may touch the next block.
    active: Vec<u32>,
    queue: Vec<Touches>,
    /// The segment tree's two lists.
    items: [Vec<Item>; 2],
}

impl Sweep {
    /// Adds the column's pairs to the `found` that there are. Once they no longer fit, it only counts them.
    pub fn run(&mut self, axes: [usize; 3], column: &Ordered, pairs: &mut Appender<Pair>, found: u64) -> Result<u64> {
        let (count, axes) = (column.places.len().div_ceil(LANES), axes.map(|axis| axis % 3));
        self.blocks.try_resize(self.blocks.len().max(count), Block::EMPTY)?;
        self.floors.try_resize(count, 0.0)?;
        self.active.try_resize(self.active.len().max(count * LANES), 0)?;
        self.queue.try_resize(QUEUE, (0, 0, 0))?;
        self.blocks[count - 1] = Block::EMPTY;
        for (block, places) in self.blocks.iter_mut().zip(column.places.chunks(LANES)) {
            for (lane, &place) in (0..LANES).zip(places) {
                let [min, max]: &[[f32; 3]; 2] = bytemuck::must_cast_ref(&column.boxes[place as usize]);
                for (side, axis) in axes.into_iter().enumerate() {
                    (block.rows[2 * side][lane], block.rows[2 * side + 1][lane]) = (min[axis], max[axis]);
                }
                block.entries[lane] = column.entries[place as usize];
            }
        }
        let (found, swept) = dispatch!(simd => self.sweep(simd, pairs, found));
        if swept < column.places.len() { self.finish(column, swept, pairs, found) } else { Ok(found) }
    }

    /// Adds the pairs that are not among the first boxes, which have been swept.
    #[cold]
    fn finish(&mut self, column: &Ordered, swept: usize, pairs: &mut Appender<Pair>, mut found: u64) -> Result<u64> {
        for items in &mut self.items {
            items.clear();
            items.try_reserve(column.places.len())?;
            items
                .extend((0..).zip(column.places).map(|(id, place)| Item { bounds: column.boxes[*place as usize], id }));
        }
        let [intervals, points] = &mut self.items;
        touching_pairs(intervals, points, &mut |first, second| {
            let [a, b] = [first, second].map(|rank| column.entries[column.places[rank as usize] as usize]);
            if first.max(second) as usize >= swept && a | b >= FIRST_BINS {
                let (a, b) = (a & !FIRST_BINS, b & !FIRST_BINS);
                pairs.push(Pair { a: a.min(b), b: a.max(b) });
                found += 1;
            }
        });
        Ok(found)
    }

    /// Returns the pairs so far, and how many boxes it has dealt with.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, pairs: &mut Appender<Pair>, mut found: u64) -> (u64, usize) {
        let (blocks, active) = (&self.blocks[..self.floors.len()], &mut self.active[..]);
        let queue: &mut [Touches; QUEUE] = self.queue.first_chunk_mut().expect("it was just sized");
        let mut lowest = f32::INFINITY;
        for (block, floor) in blocks.iter().zip(&mut self.floors).rev() {
            (*floor, lowest) = (lowest, min(lowest, f32x16::load_array_ref(simd, &block.rows[0]).reduce_min()));
        }
        let (mut queued, mut reaching, mut tests, found_before) = (0, 0, 0, found);
        for (index, (block, &floor)) in (0..).zip(blocks.iter().zip(&self.floors)) {
            let swept = index as usize * LANES;
            tests += reaching as u64;
            if tests > TESTS_PER_BOX * swept as u64 + TESTS_PER_PAIR * (found - found_before) {
                return (drain(&mut queue[..queued], blocks, pairs, found), swept);
            }
            let mut rows = [f32x16::splat(simd, 0.0); 6];
            for (row, stored) in rows.iter_mut().zip(&block.rows) {
                *row = f32x16::load_array_ref(simd, stored);
            }
            let (entries, earlier) = (u32x16::load_array_ref(simd, &block.entries), std::mem::take(&mut reaching));
            // Each round leaves room in the queue for the block's own boxes.
            for start in (0..earlier.max(1)).step_by(QUEUE / 4) {
                if queued > QUEUE / 2 {
                    (found, queued) = (drain(&mut queue[..queued], blocks, pairs, found), 0);
                    if found > u64::from(u32::MAX) {
                        return (found, usize::MAX);
                    }
                }
                for turn in start..earlier.min(start + QUEUE / 4) {
                    let place = active[turn];
                    let (other, lane) = (&blocks[place as usize / LANES], place as usize % LANES);
                    let touches = touching(&rows, entries, other, lane);
                    queue[queued % QUEUE] = (other.entries[lane], index, touches);
                    queued += usize::from(touches != 0);
                    active[reaching] = place;
                    reaching += usize::from(other.rows[1][lane] >= floor);
                }
            }
            for lane in 0..LANES - 1 {
                let touches = touching(&rows, entries, block, lane) & (!1 << lane);
                queue[queued % QUEUE] = (block.entries[lane], index, touches);
                queued += usize::from(touches != 0);
            }
            let reaches = rows[1].simd_ge(floor);
            let places = u32x16::load_array(simd, std::array::from_fn(|lane| lane as u32)) + index * LANES as u32;
            places.compress(reaches).store_slice(&mut active[reaching..][..LANES]);
            reaching += reaches.to_bitmask().count_ones() as usize;
        }
        (drain(&mut queue[..queued], blocks, pairs, found), usize::MAX)
    }
}

/// A bit for each of sixteen boxes that touches another, in a pair that is this column's to report.
#[inline(always)]
fn touching<S: Simd>(rows: &[f32x16<S>; 6], entries: u32x16<S>, other: &Block, lane: usize) -> u32 {
    let mut touches = (entries | other.entries[lane]).simd_ge(FIRST_BINS);
    for low in [0, 2, 4] {
        touches &= rows[low].simd_le(other.rows[low + 1][lane]) & rows[low + 1].simd_ge(other.rows[low][lane]);
    }
    touches.to_bitmask() as u32
}

/// Takes one pair from each of the queue's items, round after round, since a loop over each one's bits mispredicts.
#[inline(always)]
fn drain(mut queue: &mut [Touches], blocks: &[Block], pairs: &mut Appender<Pair>, found: u64) -> u64 {
    let total = found + queue.iter().map(|touches| u64::from(touches.2.count_ones())).sum::<u64>();
    while total <= pairs.capacity() as u64 && !queue.is_empty() {
        let mut kept = 0;
        pairs.push_many(queue.len(), |turn| {
            let (entry, block, touches) = queue[turn];
            let other = blocks[block as usize].entries[touches.trailing_zeros() as usize % LANES];
            let (a, b) = (entry & !FIRST_BINS, other & !FIRST_BINS);
            queue[kept] = (entry, block, touches & (touches - 1));
            kept += usize::from(touches & (touches - 1) != 0);
            Pair { a: a.min(b), b: a.max(b) }
        });
        queue = &mut queue[..kept];
    }
    total
}
