//! Finds each agent's nearest neighbours. Agents are sorted into rows of cells, wrapped round a table whose size
//! follows their number, so a row's candidates lie side by side and far-flung crowds cost no more memory.

use super::agent::*;
use super::{greater, lesser, resize};
use crate::Result;
use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};
use glam::Vec2;

const LANES: usize = 16;
/// Rows are this many to a range, and columns are narrower, since a longer run costs little.
const ROWS_PER_RANGE: i32 = 1;
const COLUMNS_PER_RANGE: i32 = 4;
/// A pile of agents on one spot must not take quadratic time, so a row offers at most this many.
const MAX_RUN: usize = 320;
/// A key is a squared distance whose low bits are replaced by the candidate's number.
const CANDIDATES: usize = 1024;
const NUMBER_BITS: u32 = CANDIDATES as u32 - 1;
/// Past these many neighbours or candidates, it is quicker for agents to search one by one.
pub(super) const MOST_TOGETHER: usize = 10;
const SHARED_CANDIDATES: usize = 256;
const SPARE: u32 = i32::MAX as u32;

/// What neighbours see of an agent.
#[derive(Clone, Copy, Default)]
pub(super) struct Seen {
    pub velocity: Vec2,
    pub wish: Vec2,
    pub intent: Vec2,
    pub radius: f32,
    /// Of two agents with the same priority, the lower rank has the right of way.
    pub rank: f32,
    pub priority: u32,
    pub avoids: u32,
    pub flags: u32,
    pub group: u32,
    pub id: u32,
}

#[derive(Default)]
pub(super) struct Neighbors {
    pub seen: Vec<Seen>,
    /// These four are in the order of `seen`, with a vector's length to spare.
    pub xs: Vec<f32>,
    pub ys: Vec<f32>,
    heights: Vec<f32>,
    pub layers: Vec<u32>,
    /// Where each id is in `seen`.
    pub places: Vec<u32>,
    starts: Vec<u32>,
    cells_per_unit: Vec2,
    row_length: u32,
    mask: u32,
    range: f32,
}

/// Working memory for one search.
pub(super) struct Nearest {
    keys: [u32; CANDIDATES + LANES],
    candidates: [u32; CANDIDATES],
    sorted: [u32; 4 * LANES],
}

impl Nearest {
    pub fn new() -> Self {
        Self { keys: [0; _], candidates: [0; _], sorted: [0; _] }
    }

    /// Where those that were found are in `seen`, nearest first.
    #[inline(always)]
    pub fn places(&self, count: usize) -> impl Iterator<Item = u32> {
        self.sorted[..count].iter().map(|key| self.candidates[(key & NUMBER_BITS) as usize])
    }
}

/// The neighbours of a vector of agents.
pub(super) struct Together {
    keys: [[u32; LANES]; MOST_TOGETHER],
    counts: [u32; LANES],
    candidates: [u32; SHARED_CANDIDATES],
}

impl Together {
    pub fn new() -> Self {
        Self { keys: [[0; _]; _], counts: [0; _], candidates: [0; _] }
    }

    /// Where those that were found for a lane are in `seen`, nearest first.
    #[inline(always)]
    pub fn places(&self, lane: usize, count: usize) -> impl Iterator<Item = u32> {
        self.keys[..count].iter().map(move |keys| self.candidates[keys[lane] as usize % SHARED_CANDIDATES])
    }
}

#[inline(always)]
fn next_reach(farthest_key: u32) -> f32 {
    1.12 * f32::from_bits(farthest_key & !NUMBER_BITS).sqrt()
}

impl Neighbors {
    /// The range is the least distance, or so many of the largest radius.
    pub fn sort(&mut self, walkers: &[Walker], least_range: f32, radii: f32) -> Result {
        let takes_part = |walker: &Walker| walker.flags & (LIVE | PLACED | ON_LINK) == LIVE | PLACED;
        let (mut count, mut largest, mut left, mut right) = (0usize, 1e-3, f32::MAX, f32::MIN);
        for walker in walkers.iter().filter(|walker| takes_part(walker)) {
            (count, largest) = (count + 1, greater(largest, walker.radius));
            (left, right) = (lesser(left, walker.position.x), greater(right, walker.position.x));
        }
        self.range = greater(least_range, radii * largest);
        self.cells_per_unit = Vec2::new(COLUMNS_PER_RANGE as f32, ROWS_PER_RANGE as f32) / self.range;
        let size = count.next_power_of_two().max(256);
        self.mask = size as u32 - 1;
        self.row_length = (((right - left) * self.cells_per_unit.x) as u32).clamp(16, size as u32 / 8) + 3;
        self.starts.clear();
        resize(&mut self.starts, size + 2, 0)?;
        resize(&mut self.places, walkers.len(), 0)?;
        resize(&mut self.seen, count, Seen::default())?;
        resize(&mut self.layers, count + LANES, 0)?;
        for floats in [&mut self.xs, &mut self.ys, &mut self.heights] {
            resize(floats, count + LANES, 0.0)?;
        }
        for (id, walker) in walkers.iter().enumerate() {
            self.places[id] = crate::NO_ID;
            if takes_part(walker) {
                let cell = (walker.position * self.cells_per_unit).as_ivec2();
                let bucket = self.bucket(cell.x, cell.y);
                self.places[id] = bucket as u32;
                self.starts[bucket + 2] += 1;
            }
        }
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        // Scattered writes are dear, so only ids are scattered, into `layers`, and the rest is fetched in order.
        for (id, place) in self.places.iter_mut().enumerate().filter(|(_, bucket)| **bucket != crate::NO_ID) {
            let next = &mut self.starts[*place as usize + 1];
            (*place, *next) = (*next, *next + 1);
            self.layers[*place as usize] = id as u32;
        }
        for place in 0..count {
            if let Some(later) = walkers.get(self.layers[place + LANES] as usize) {
                later.prefetch();
            }
            let id = self.layers[place] as usize;
            let walker = &walkers[id];
            let &Walker { velocity, wish, intent, radius, priority, avoids, flags, group, .. } = walker;
            let has_way = walker.is_under_way() || walker.is(DRIVEN);
            let rank = if has_way && walker.wish != Vec2::ZERO { walker.remaining } else { f32::MAX };
            self.seen[place] =
                Seen { velocity, wish, intent, radius, rank, priority, avoids, flags, group, id: id as u32 };
            (self.xs[place], self.ys[place]) = walker.position.into();
            (self.heights[place], self.layers[place]) = (walker.height, walker.layers);
        }
        Ok(())
    }

    #[inline(always)]
    fn bucket(&self, column: i32, row: i32) -> usize {
        ((row as u32).wrapping_mul(self.row_length).wrapping_add(column as u32) & self.mask) as usize
    }

    /// Like [`Self::find`] for a vector of agents from `first` on, a lane each, if they are close enough together to
    /// share their candidates. No agent's reach may be more than this one. Returns whether it did.
    #[inline(always)]
    pub fn find_together<S: Simd>(
        &self,
        simd: S,
        first: usize,
        avoids: &[u32; LANES],
        (reach, floor_gap): (f32, f32),
        together: &mut Together,
    ) -> bool {
        let (xs, ys) = (
            f32x16::from_slice(simd, &self.xs[first..first + LANES]),
            f32x16::from_slice(simd, &self.ys[first..first + LANES]),
        );
        let low = ((Vec2::new(xs.reduce_min(), ys.reduce_min()) - reach) * self.cells_per_unit).as_ivec2();
        let high = ((Vec2::new(xs.reduce_max(), ys.reduce_max()) + reach) * self.cells_per_unit).as_ivec2();
        let span = high.saturating_sub(low);
        if span.y > 2 * ROWS_PER_RANGE || span.x as u32 >= self.row_length {
            return false;
        }
        let (mut runs, mut total) = ([(0, 0); 2 * ROWS_PER_RANGE as usize + 1], 0);
        for (run, row) in runs.iter_mut().zip(0..=span.y) {
            let bucket = self.bucket(low.x, low.y.wrapping_add(row));
            if bucket + span.x as usize > self.mask as usize {
                return false;
            }
            *run = (self.starts[bucket] as usize, self.starts[bucket + span.x as usize + 1] as usize);
            total += run.1 - run.0;
        }
        if total > SHARED_CANDIDATES {
            return false;
        }
        let (heights, avoids) =
            (f32x16::from_slice(simd, &self.heights[first..first + LANES]), u32x16::from_slice(simd, avoids));
        let (places, spare) = (u32x16::from_fn(simd, |lane| lane as u32) + first as u32, u32x16::splat(simd, SPARE));
        let (mut best, mut number) = ([spare; MOST_TOGETHER], 0);
        for (start, end) in runs {
            let columns = self.xs[start..end]
                .iter()
                .zip(&self.ys[start..end])
                .zip(&self.heights[start..end])
                .zip(&self.layers[start..end]);
            for (place, (((&x, &y), &height), &layers)) in (start as u32..).zip(columns) {
                let (x, y) = (xs - x, ys - y);
                let squares = x * x + y * y;
                let near = (heights - height).abs().simd_le(floor_gap)
                    & !(avoids & layers).simd_eq(0)
                    & !places.simd_eq(place)
                    & squares.simd_le(reach * reach);
                let mut key = near.select(squares.bitcast::<u32x16<S>>() & !NUMBER_BITS | number, spare);
                for kept in &mut best {
                    (*kept, key) = ((*kept).min(key), (*kept).max(key));
                }
                together.candidates[number as usize % SHARED_CANDIDATES] = place;
                number += 1;
            }
        }
        let mut counts = u32x16::splat(simd, 0);
        for (keys, kept) in together.keys.iter_mut().zip(best) {
            kept.store_slice(keys);
            counts = kept.simd_eq(SPARE).select(counts, counts + 1);
        }
        counts.store_slice(&mut together.counts);
        true
    }

    /// How far to look first for an agent's neighbours.
    #[inline(always)]
    pub fn first_reach(&self, walker: &Walker) -> f32 {
        if walker.reach > 0.0 { lesser(walker.reach, self.range) } else { self.range }
    }

    /// What [`Self::find`] would return for a lane, unless it has to look further than the reach.
    #[inline(always)]
    pub fn found_together(&self, together: &Together, lane: usize, most: usize, reach: f32) -> Option<(usize, f32)> {
        let count = together.counts[lane] as usize;
        if count < most {
            return (reach == self.range).then_some((count, reach));
        }
        Some((most, next_reach(together.keys[most - 1][lane])))
    }

    /// Finds up to `most` neighbours, and returns how many, with how far to look first next time.
    #[inline(always)]
    pub fn find<S: Simd>(
        &self,
        simd: S,
        place: usize,
        walker: &Walker,
        most: usize,
        floor_gap: f32,
        nearest: &mut Nearest,
    ) -> (usize, f32) {
        if most == 0 {
            return (0, 0.0);
        }
        let mut reach = self.first_reach(walker);
        let count = loop {
            let count = self.gather(simd, place, walker, reach, floor_gap, nearest);
            if count >= most || reach == self.range {
                break count;
            }
            reach = lesser(greater(1.4 * reach, 0.25 * self.range), self.range);
        };
        let Nearest { keys, sorted, .. } = nearest;
        let mut count = count;
        if count > 3 * LANES {
            keys[..count].select_nth_unstable(most);
            count = most;
        }
        // Counting the keys below each one sorts them without a branch. Spare lanes rank last.
        for first in (0..count).step_by(LANES) {
            let is_used = u32x16::from_fn(simd, |lane| lane as u32).simd_lt((count - first) as u32);
            let own = is_used.select(u32x16::from_slice(simd, &keys[first..first + LANES]), u32x16::splat(simd, SPARE));
            let (signed, mut ranks) = (own.bitcast::<i32x16<S>>(), i32x16::splat(simd, 0));
            for &key in &keys[..count] {
                ranks = signed.simd_gt(key as i32).select(ranks + 1, ranks);
            }
            for (rank, key) in ranks.to_array().into_iter().zip(own.to_array()) {
                sorted[rank as usize % (4 * LANES)] = key;
            }
        }
        if count < most { (count, self.range) } else { (most, next_reach(sorted[most - 1])) }
    }

    #[inline(always)]
    fn gather<S: Simd>(
        &self,
        simd: S,
        place: usize,
        walker: &Walker,
        reach: f32,
        floor_gap: f32,
        nearest: &mut Nearest,
    ) -> usize {
        let (position, mut count) = (walker.position, 0);
        let (low, high) = (
            ((position - reach) * self.cells_per_unit).as_ivec2(),
            ((position + reach) * self.cells_per_unit).as_ivec2(),
        );
        let columns = high.x.saturating_sub(low.x).clamp(0, 2 * COLUMNS_PER_RANGE + 1) as usize + 1;
        let (size, numbers) = (self.mask as usize + 1, u32x16::from_fn(simd, |lane| lane as u32));
        for row in 0..=high.y.saturating_sub(low.y).clamp(0, 2 * ROWS_PER_RANGE) {
            let (mut first, mut columns) = (self.bucket(low.x, low.y.wrapping_add(row)), columns);
            while columns > 0 {
                let last = size.min(first + columns);
                let (mut at, mut end) = (self.starts[first] as usize, self.starts[last] as usize);
                (columns, first) = (columns - (last - first), 0);
                if end - at > MAX_RUN {
                    let middle = if (at..end).contains(&place) { place } else { (at + end) / 2 };
                    at = middle.saturating_sub(MAX_RUN / 2).clamp(at, end - MAX_RUN);
                    end = at + MAX_RUN;
                }
                while at < end && count + LANES <= CANDIDATES {
                    let floats = |column: &[f32]| f32x16::from_slice(simd, &column[at..at + LANES]);
                    let (x, y) = (floats(&self.xs) - position.x, floats(&self.ys) - position.y);
                    let (squares, places) = (x * x + y * y, numbers + at as u32);
                    let layers = u32x16::from_slice(simd, &self.layers[at..at + LANES]);
                    let near = squares.simd_le(reach * reach)
                        & (floats(&self.heights) - walker.height).abs().simd_le(floor_gap)
                        & !(layers & walker.avoids).simd_eq(0)
                        & !places.simd_eq(place as u32)
                        & places.simd_lt(end as u32);
                    let keys =
                        (squares.bitcast::<u32x16<S>>() & !NUMBER_BITS).compress(near) | (numbers + count as u32);
                    keys.store_slice(&mut nearest.keys[count..count + LANES]);
                    places.compress(near).store_slice(&mut nearest.candidates[count..count + LANES]);
                    count += near.to_bitmask().count_ones() as usize;
                    at += LANES;
                }
            }
        }
        count
    }
}
