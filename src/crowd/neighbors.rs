//! Finds each agent's nearest neighbours. Agents are sorted into rows of cells, wrapped round a table whose size
//! follows their number, so a row's candidates lie side by side and far-flung crowds cost no more memory.

use super::agent::*;
use super::{MAX_NEIGHBORS, greater, lesser};
use crate::Result;
use crate::batch::memory::TryVec;
use glam::Vec2;

const LANES: usize = 16;
/// Rows are this many to a range, and columns are narrower, since a longer run costs little.
const ROWS_PER_RANGE: i32 = 2;
const COLUMNS_PER_RANGE: i32 = 4;
/// A pile of agents on one spot must not take quadratic time, so a row offers at most this many.
const MAX_RUN: usize = 176;
/// A key is a squared distance whose low bits are replaced by the candidate's number.
const CANDIDATES: usize = 1024;
const NUMBER_BITS: u32 = CANDIDATES as u32 - 1;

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
    /// Places in `seen`, nearest first. The last takes those that are not wanted.
    pub found: [u32; MAX_NEIGHBORS + 1],
}

impl Nearest {
    pub fn new() -> Self {
        Self { keys: [0; _], candidates: [0; _], found: [0; _] }
    }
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
        let size = (2 * count).next_power_of_two().max(256);
        self.mask = size as u32 - 1;
        self.row_length = (((right - left) * self.cells_per_unit.x) as u32).clamp(16, size as u32 / 8) + 3;
        self.starts.clear();
        self.starts.try_resize(size + 2, 0)?;
        self.places.try_resize(walkers.len(), 0)?;
        self.seen.try_resize(count, Seen::default())?;
        self.layers.try_resize(count + LANES, 0)?;
        for floats in [&mut self.xs, &mut self.ys, &mut self.heights] {
            floats.try_resize(count + LANES, 0.0)?;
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
        for (id, walker) in walkers.iter().enumerate().filter(|(_, walker)| takes_part(walker)) {
            let next = &mut self.starts[self.places[id] as usize + 1];
            let place = *next as usize;
            (self.places[id], *next) = (*next, *next + 1);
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

    /// Finds up to `most` neighbours, and returns how many, with how far to look first next time.
    #[inline(always)]
    pub fn find(
        &self,
        place: usize,
        walker: &Walker,
        most: usize,
        floor_gap: f32,
        nearest: &mut Nearest,
    ) -> (usize, f32) {
        if most == 0 {
            return (0, 0.0);
        }
        let mut reach = if walker.reach > 0.0 { lesser(walker.reach, self.range) } else { self.range };
        let count = loop {
            let count = self.gather(place, walker, reach, floor_gap, nearest);
            if count >= most || reach == self.range {
                break count;
            }
            reach = lesser(greater(1.4 * reach, 0.25 * self.range), self.range);
        };
        let Nearest { keys, candidates, found } = nearest;
        let mut count = count;
        if count > 3 * LANES {
            keys[..count].select_nth_unstable(most);
            count = most;
        }
        // Counting the keys below each one sorts them without a branch.
        let mut farthest = [0; MAX_NEIGHBORS + 1];
        for first in (0..count).step_by(LANES) {
            let own: [u32; LANES] = *keys[first..].first_chunk().expect("keys have a vector to spare");
            let mut ranks = [0u32; LANES];
            for &key in &keys[..count] {
                for lane in 0..LANES {
                    ranks[lane] += u32::from((key as i32) < own[lane] as i32);
                }
            }
            for lane in 0..LANES.min(count - first) {
                let rank = (ranks[lane] as usize).min(MAX_NEIGHBORS);
                (found[rank], farthest[rank]) = (candidates[(own[lane] & NUMBER_BITS) as usize], own[lane]);
            }
        }
        if count < most { (count, self.range) } else { (most, 1.12 * f32::from_bits(farthest[most - 1]).sqrt()) }
    }

    #[inline(always)]
    fn gather(&self, place: usize, walker: &Walker, reach: f32, floor_gap: f32, nearest: &mut Nearest) -> usize {
        let (position, mut count) = (walker.position, 0);
        let (low, high) = (
            ((position - reach) * self.cells_per_unit).as_ivec2(),
            ((position + reach) * self.cells_per_unit).as_ivec2(),
        );
        let columns = high.x.saturating_sub(low.x).clamp(0, 2 * COLUMNS_PER_RANGE + 1) as usize + 1;
        let size = self.mask as usize + 1;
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
                    let (xs, ys, heights) = (lanes(&self.xs, at), lanes(&self.ys, at), lanes(&self.heights, at));
                    let layers = lanes(&self.layers, at);
                    let (mut squares, mut near) = ([0.0; LANES], 0u32);
                    for lane in 0..LANES {
                        let (x, y) = (xs[lane] - position.x, ys[lane] - position.y);
                        squares[lane] = x * x + y * y;
                        let is_near = (squares[lane] <= reach * reach)
                            & ((heights[lane] - walker.height).abs() <= floor_gap)
                            & (layers[lane] & walker.avoids != 0)
                            & (at as u32 + lane as u32 != place as u32);
                        near |= if is_near { 1 << lane } else { 0 };
                    }
                    near &= (1 << LANES.min(end - at)) - 1;
                    while near != 0 {
                        let lane = near.trailing_zeros() as usize % LANES;
                        nearest.keys[count % CANDIDATES] = squares[lane].to_bits() & !NUMBER_BITS | count as u32;
                        nearest.candidates[count % CANDIDATES] = (at + lane) as u32;
                        (count, near) = (count + 1, near & (near - 1));
                    }
                    at += LANES;
                }
            }
        }
        count
    }
}

#[inline(always)]
fn lanes<T>(items: &[T], at: usize) -> &[T; LANES] {
    items[at..].first_chunk().expect("the arrays have a vector to spare")
}
