//! The k nearest neighbours of a group of agents that are consecutive in the spatial hash, one in each SIMD lane.
//!
//! The agents just before and after the group give each lane a bound on its search, and then only the cells within the
//! bounds are read. A candidate that beats any lane's bound is merged into all the lanes' sorted lists by a sorting
//! network, without a branch.

use super::lanes::{MOST_LANES, Mask, max_lanes, min_lanes};
use super::spatial_hash::{COLUMNS_PER_RANGE, Cells, LAST_CELL, LEAST_ROW_LENGTH, SpatialHash};
use crate::batch::memory::prefetch;
use crate::crowd::body::Body;
use crate::crowd::{CrowdOptions, MAX_NEIGHBORS};
use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*};
use std::ops::Range;

/// It is the same on every machine, since it decides ties.
pub const GROUP: usize = 16;
/// How many on each side of the group give the first bounds.
const MARGIN: usize = 8;
/// Lanes this few buckets apart share their candidates. Their runs in different rows cannot overlap.
const SHARED_BUCKETS: i32 = LEAST_ROW_LENGTH as i32 - 4 * COLUMNS_PER_RANGE;
/// A pile of agents on one spot must not take quadratic time, so a row offers at most this many.
const MAX_RUN: usize = 2800;
/// A key is a squared distance whose low bits are replaced by the candidate's number.
const CANDIDATES: usize = 4096;
const NUMBER_BITS: i32 = CANDIDATES as i32 - 1;
/// Bounds are tightened after this many candidates.
const BATCH: usize = 64;
/// The network merges four candidates into a list of ten. What one list rejects goes on to the next.
const MERGED: usize = 4;
const LIST: usize = 10;

type Keys = [i32; GROUP];

#[repr(C, align(64))]
pub struct Nearest {
    lists: [[Keys; LIST]; MAX_NEIGHBORS.div_ceil(LIST)],
    waiting: [Keys; BATCH + MERGED],
    pub own_ids: [u32; GROUP],
    /// By number.
    ids: [u32; CANDIDATES],
    /// The key of no neighbour.
    limit: i32,
}

impl Default for Nearest {
    fn default() -> Self {
        Self { lists: [[[0; _]; _]; _], waiting: [[0; _]; _], own_ids: [0; _], ids: [0; _], limit: 0 }
    }
}

struct Search<'a, S: Simd> {
    simd: S,
    nearest: &'a mut Nearest,
    hash: &'a SpatialHash,
    agents: &'a [Body],
    most: usize,
    floor_gap: f32,
    xs: f32x16<S>,
    ys: f32x16<S>,
    heights: f32x16<S>,
    avoids: i32x16<S>,
    ids: i32x16<S>,
    /// What a key must be below, without its number, to enter a lane's list.
    bounds: i32x16<S>,
    merged: usize,
    waiting: usize,
}

impl Nearest {
    /// Among the agents of the usual size. Lanes past their end repeat the last.
    #[inline(always)]
    pub fn find<S: Simd>(
        &mut self,
        simd: S,
        hash: &SpatialHash,
        agents: &[Body],
        first: usize,
        options: &CrowdOptions,
    ) {
        let (mut floats, mut avoids, count) = ([[0.0; GROUP]; 3], [0; GROUP], hash.usual_count);
        for (lane, own_id) in self.own_ids.iter_mut().enumerate() {
            let place = (first + lane).min(count - 1);
            let entry = &hash.entries[place];
            (floats[0][lane], floats[1][lane], floats[2][lane]) = (entry.position.x, entry.position.y, entry.height);
            *own_id = hash.ids[place];
            prefetch(&agents[*own_id as usize]);
        }
        let most = options.max_neighbors as usize;
        if most == 0 {
            return;
        }
        if !hash.cells.all_meet {
            avoids = self.own_ids.map(|id| agents[id as usize].avoids as i32);
        }
        self.limit = (hash.cells.range * hash.cells.range).to_bits() as i32 | NUMBER_BITS;
        for list in &mut self.lists[..most.div_ceil(LIST)] {
            *list = [[self.limit; _]; _];
        }
        let mut search = Search {
            simd,
            hash,
            agents,
            most,
            floor_gap: options.floor_gap,
            xs: f32x16::from_slice(simd, &floats[0]),
            ys: f32x16::from_slice(simd, &floats[1]),
            heights: f32x16::from_slice(simd, &floats[2]),
            avoids: i32x16::from_slice(simd, &avoids),
            ids: i32x16::from_slice(simd, bytemuck::must_cast_slice(&self.own_ids)),
            bounds: i32x16::splat(simd, self.limit),
            merged: 0,
            waiting: 0,
            nearest: self,
        };
        let window = first.saturating_sub(MARGIN)..count.min(first + GROUP + MARGIN);
        search.offer::<true>(window.clone(), i32x16::splat(simd, 0));
        search.merge();
        search.offer_cells(window);
        search.merge();
    }

    /// Writes the ids of one rank of neighbours for a vector of lanes, and returns which lanes have one. The rest get
    /// the id of some agent.
    #[inline(always)]
    pub fn ids<S: Simd>(&self, simd: S, rank: usize, first_lane: usize, ids: &mut [u32; MOST_LANES]) -> Mask<S> {
        let keys = &self.lists.as_flattened()[rank][first_lane..][..S::i32s::LEN];
        for (id, key) in ids.iter_mut().zip(keys) {
            *id = self.ids[(key & NUMBER_BITS) as usize];
        }
        S::i32s::from_slice(simd, keys).simd_lt(self.limit)
    }
}

impl<S: Simd> Search<'_, S> {
    /// Offers everyone outside the window whose cell lies within a lane's bound.
    #[inline(always)]
    fn offer_cells(&mut self, window: Range<usize>) {
        let (simd, Cells { range, per_unit, row_length, mask, .. }) = (self.simd, self.hash.cells);
        let reach = min_lanes((self.bounds | NUMBER_BITS).bitcast::<f32x16<S>>().sqrt(), f32x16::splat(simd, range));
        let (columns, rows) = (cell(simd, self.xs * per_unit.x), cell(simd, self.ys * per_unit.y));
        let buckets = (rows * row_length as i32 + columns) & mask as i32;
        let lows = buckets - (columns - cell(simd, (self.xs - reach) * per_unit.x)).min(COLUMNS_PER_RANGE + 1);
        let highs = buckets + (cell(simd, (self.xs + reach) * per_unit.x) - columns).min(COLUMNS_PER_RANGE + 1);
        let below = cell(simd, (self.ys - reach) * per_unit.y).simd_lt(rows).to_bitmask();
        let above = cell(simd, (self.ys + reach) * per_unit.y).simd_gt(rows).to_bitmask();
        let (mut left, firsts) = ((1u64 << GROUP) - 1, buckets.to_array());
        while left != 0 {
            let lanes =
                left & buckets.simd_lt(firsts[left.trailing_zeros() as usize % GROUP] + SHARED_BUCKETS).to_bitmask();
            left &= !lanes;
            let (sharing, most) = (mask32x16::from_bitmask(simd, lanes), i32x16::splat(simd, i32::MAX));
            let (low, high) = (sharing.select(lows, most).reduce_min(), sharing.select(highs, !most).reduce_max());
            let mut runs = Runs { runs: [(0, 0); _], count: 0 };
            runs.list(self.hash, &window, low..high + 1, [lanes & below != 0, lanes & above != 0]);
            for &(start, end) in &runs.runs[..runs.count] {
                self.offer::<false>(start as usize..end as usize, sharing.select(i32x16::splat(simd, 0), most));
            }
        }
    }

    /// Offers some entries as candidates, except to lanes where `shut` is `i32::MAX`. The window is the group and its
    /// margins: all of it is queued, and only there can an agent meet itself.
    #[inline(always)]
    fn offer<const IS_WINDOW: bool>(&mut self, mut places: Range<usize>, shut: i32x16<S>) {
        while !places.is_empty() {
            let some = places.start..places.end.min(places.start + BATCH - self.waiting);
            places.start = some.end;
            if self.hash.cells.all_meet {
                self.queue::<IS_WINDOW, true>(some, shut);
            } else {
                self.queue::<IS_WINDOW, false>(some, shut);
            }
            if !IS_WINDOW && self.waiting > BATCH - MERGED * 2 {
                self.merge();
            }
        }
    }

    #[inline(always)]
    fn queue<const IS_WINDOW: bool, const ALL_MEET: bool>(&mut self, places: Range<usize>, shut: i32x16<S>) {
        let Self { xs, ys, bounds, merged, mut waiting, .. } = *self;
        let never = i32x16::splat(self.simd, i32::MAX);
        for (entry, &id) in self.hash.entries[places.clone()].iter().zip(&self.hash.ids[places]) {
            let (x, y) = (xs - entry.position.x, ys - entry.position.y);
            let mut keys = (x * x + y * y).bitcast::<i32x16<S>>() & (i32::MAX - NUMBER_BITS) | shut;
            if IS_WINDOW {
                keys = self.ids.simd_eq(id as i32).select(never, keys);
            }
            if !ALL_MEET {
                let meets = (self.heights - entry.height).abs().simd_le(self.floor_gap)
                    & (self.avoids & entry.layers as i32).simd_ne(0);
                keys = meets.select(keys, never);
            }
            (keys | (merged + waiting) as i32).store_slice(&mut self.nearest.waiting[waiting % BATCH]);
            self.nearest.ids[(merged + waiting) % CANDIDATES] = id;
            waiting += usize::from(IS_WINDOW || keys.simd_lt(bounds).any_true());
        }
        self.waiting = waiting;
    }

    #[inline(always)]
    fn merge(&mut self) {
        let (simd, count, Nearest { lists, waiting, ids, .. }) = (self.simd, self.waiting, &mut *self.nearest);
        for &id in &ids[self.merged..][..count] {
            self.agents.get(id as usize).inspect(|agent| prefetch(&agent.position));
        }
        waiting[count..][..MERGED].fill([i32::MAX; _]);
        let batches = &mut waiting.as_chunks_mut().0[..count.div_ceil(MERGED)];
        for list in &mut lists[..self.most.div_ceil(LIST)] {
            for first_lane in (0..GROUP).step_by(S::i32s::LEN) {
                merge_lanes(simd, list, batches, first_lane..first_lane + S::i32s::LEN);
            }
        }
        (self.merged, self.waiting) = (self.merged + count, 0);
        ids[NUMBER_BITS as usize] = ids[0];
        // Once the numbers run out, nobody else is let in.
        let kept = if self.merged + BATCH < CANDIDATES { !NUMBER_BITS } else { 0 };
        self.bounds = i32x16::from_slice(simd, &lists.as_flattened()[self.most - 1]) & kept;
    }
}

#[inline(always)]
fn cell<S: Simd>(simd: S, at: f32x16<S>) -> i32x16<S> {
    min_lanes(max_lanes(at, f32x16::splat(simd, -LAST_CELL)), f32x16::splat(simd, LAST_CELL)).to_int()
}

/// Leaves the rejected keys in the batches.
#[inline(always)]
fn merge_lanes<S: Simd>(simd: S, list: &mut [Keys; LIST], batches: &mut [[Keys; MERGED]], lanes: Range<usize>) {
    let mut keys = [S::i32s::splat(simd, 0); LIST + MERGED];
    macro_rules! order {
        ($($low:literal $high:literal),*) => {
            $((keys[$low], keys[$high]) = (keys[$low].min(keys[$high]), keys[$low].max(keys[$high]));)*
        };
    }
    for rank in 0..LIST {
        keys[rank] = S::i32s::from_slice(simd, &list[rank][lanes.clone()]);
    }
    for batch in batches {
        for index in 0..MERGED {
            keys[LIST + index] = S::i32s::from_slice(simd, &batch[index][lanes.clone()]);
        }
        order!(10 11, 12 13, 10 12, 11 13, 11 12);
        // This leaves the least ten rising and then falling, which a bitonic merge sorts (Batcher, 1968).
        order!(9 10, 8 11, 7 12, 6 13);
        order!(0 8, 1 9, 2 6, 3 7, 4 8, 5 9, 2 4, 3 5, 6 8, 7 9, 0 1, 2 3, 4 5, 6 7, 8 9);
        for index in 0..MERGED {
            keys[LIST + index].store_slice(&mut batch[index][lanes.clone()]);
        }
    }
    for rank in 0..LIST {
        keys[rank].store_slice(&mut list[rank][lanes.clone()]);
    }
}

/// Stretches of the hash's entries: three rows, each of which the hash's end and the window may cut.
struct Runs {
    runs: [(u32, u32); 16],
    count: usize,
}

impl Runs {
    /// Lists some buckets, and those in the rows below and above if asked.
    #[inline(never)]
    fn list(&mut self, hash: &SpatialHash, window: &Range<usize>, buckets: Range<i32>, [below, above]: [bool; 2]) {
        let (Cells { row_length, mask, .. }, size) = (hash.cells, hash.cells.mask as usize + 1);
        for (shift, is_wanted) in [(0, true), (row_length.wrapping_neg(), below), (row_length, above)] {
            let first = ((buckets.start as u32).wrapping_add(shift) & mask) as usize;
            let end = first + if is_wanted { buckets.len() } else { 0 };
            self.push(hash.starts[first] as usize..hash.starts[end.min(size)] as usize, window);
            if end > size {
                self.push(0..hash.starts[end - size] as usize, window);
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, Range { mut start, mut end }: Range<usize>, window: &Range<usize>) {
        if end - start > MAX_RUN {
            let middle = if (start..end).contains(&window.start) { window.start } else { (start + end) / 2 };
            start = middle.saturating_sub(MAX_RUN / 2).clamp(start, end - MAX_RUN);
            end = start + MAX_RUN;
        }
        for (start, end) in [(start, end.min(window.start)), (start.max(window.end), end)] {
            self.runs[self.count % 16] = (start as u32, end as u32);
            self.count += usize::from(start < end);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::spatial_hash::Summary;
    use super::*;
    use crate::batch::simd::dispatch;
    use crate::crowd::{agent::Agent, body::PLACED};
    use crate::random::Random;
    use glam::Vec3;

    fn neighbors(agents: &[Body], options: &CrowdOptions) -> Vec<Vec<u32>> {
        let (mut summary, mut hash, mut nearest) = (Summary::default(), SpatialHash::default(), Nearest::default());
        agents.iter().for_each(|agent| summary.add(agent));
        let cells = Cells::new(&summary, options);
        hash.places = agents.iter().map(|agent| cells.bucket(agent)).collect();
        hash.sort(agents, cells).unwrap();
        let mut found = vec![Vec::new(); agents.len()];
        for first in (0..agents.len()).step_by(GROUP) {
            dispatch!(simd => nearest.find(simd, &hash, agents, first, options));
            for lane in 0..GROUP.min(agents.len() - first) {
                let keys = nearest.lists.as_flattened()[..options.max_neighbors as usize].iter().map(|keys| keys[lane]);
                found[nearest.own_ids[lane] as usize] = keys
                    .filter(|&key| key < nearest.limit)
                    .map(|key| nearest.ids[(key & NUMBER_BITS) as usize])
                    .collect();
            }
        }
        found
    }

    #[test]
    fn neighbours_are_those_that_comparing_everyone_finds() {
        let random = &mut Random::new(1);
        for case in 0..96 {
            let (width, depth) =
                [(4.0, 4.0), (30.0, 30.0), (400.0, 2.0), (2.0, 400.0), (150.0, 150.0), (9.0, 9.0)][case % 6];
            let options = CrowdOptions { max_neighbors: [1, 7, 10, 11, 16][case % 5], ..CrowdOptions::default() };
            let (is_mixed, islands) = (case / 6 % 2 == 1, [0.0, 1e4][case / 12 % 2]);
            let agent = |id: u32| {
                let (x, z) = (random.range(-width, width) + islands * (id % 3) as f32, random.range(-depth, depth));
                let mut description = Agent::at(Vec3::new(x, 0.0, z));
                if is_mixed {
                    (description.position.y, description.layers, description.avoids) =
                        (random.range(0.0, 4.0), 1 + id % 3, id % 4);
                }
                let mut agent = Body::new(&description, options.plane);
                agent.flags |= PLACED;
                agent
            };
            let agents: Vec<_> = (0..[1, 17, 333, 1500][case / 24]).map(agent).collect();
            for (id, found) in neighbors(&agents, &options).iter().enumerate() {
                let own = &agents[id];
                let considers = |&other: &usize| {
                    other != id
                        && own.avoids & agents[other].layers != 0
                        && (own.height - agents[other].height).abs() <= options.floor_gap
                };
                let distance = |other: usize| own.position.distance(agents[other].position);
                let mut expected: Vec<_> =
                    (0..agents.len()).filter(considers).map(distance).filter(|&far| far < 3.01).collect();
                expected.sort_by(f32::total_cmp);
                expected.truncate(options.max_neighbors as usize);
                assert!(found.len() >= expected.partition_point(|&far| far < 2.99) && found.len() <= expected.len());
                for (rank, (&other, expected)) in found.iter().zip(expected).enumerate() {
                    assert!(considers(&(other as usize)) && !found[..rank].contains(&other), "case {case}, agent {id}");
                    assert!(distance(other as usize) <= expected * 1.0003, "case {case}, agent {id}");
                }
            }
        }
    }
}
