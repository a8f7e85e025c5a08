//! A* over tiles, for any costs, neighbours and number of goals, after Yap and others, "Block A*" (2011). A tile is
//! relaxed whole, and passes the cells that it lowered on its border to the tiles that share them. Its key is the least
//! of those cells' keys. Nothing is kept between searches, so edits cost nothing here.

use super::descent::descend;
use super::relax::{Lanes, UNREACHED, VECTORS, Weights, load, relax};
use super::wavefront::{Progress, pay};
use crate::Result;
use crate::batch::memory::{TryVec, boxed_with};
use crate::batch::simd::dispatch;
use crate::path::cost::Cost;
use crate::path::grid::heuristic::Heuristic;
use crate::path::grid::lattice::{Lattice, Node, pack, unpack};
use crate::path::grid::layer::tiles::*;
use crate::path::grid::unit::Unit;
use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::IVec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A visit takes about as long as this many nodes of the other searches.
const NODES_PER_VISIT: u64 = 32;
const UNSEEN: u32 = u32::MAX;
const STRIDE: usize = TILE_STRIDE as usize;

struct Tile {
    labels: [Lanes; TILE_LINES],
    place: IVec2,
    /// The lines that were lowered since the last visit, and the least key among their lowered cells.
    lowered: u64,
    key: f64,
}

#[derive(Default)]
pub struct SweepSearch {
    tiles: Vec<Tile>,
    /// Where each tile of the grid is in that list.
    slots: Vec<u32>,
    counts: IVec2,
    /// Keys, then the latest first, which makes the search dive along a plateau.
    queue: BinaryHeap<(Reverse<u64>, u32, u32)>,
    pushes: u32,
    weights: Option<Box<Weights>>,
    heuristic: Heuristic,
    /// Each with the number of its own tile, and sorted by that.
    goals: Vec<(u32, Node)>,
    arrival: Option<Node>,
    /// Only lower keys are of use.
    bound: f64,
    unpaid: u64,
}

/// The heuristic in vectors.
struct Estimator<S: Simd> {
    low: [f64x4<S>; 2],
    high: [f64x4<S>; 2],
    rates: [[f64; 2]; 2],
}

impl<S: Simd> Estimator<S> {
    #[inline(always)]
    fn new(simd: S, Heuristic { low, high, rates }: &Heuristic) -> Self {
        let splat = |place: &IVec2| [f64x4::splat(simd, place.x.into()), f64x4::splat(simd, place.y.into())];
        Self { low: splat(low), high: splat(high), rates: rates.map(|rates| rates.map(|rate| rate as f64 / 2.0)) }
    }

    /// The least key of the cells at some places whose new labels are below their old ones.
    #[inline(always)]
    fn key(&self, [x, y]: [f64x4<S>; 2], new: f64x4<S>, old: f64x4<S>) -> f64x4<S> {
        let x = (self.low[0] - x).max(x - self.high[0]).max(0.0);
        let y = (self.low[1] - y).max(y - self.high[1]).max(0.0);
        let [[a, b], [c, d]] = self.rates;
        new.simd_lt(old).select(new + (x * a + y * b).max(x * c + y * d), f64x4::splat(new.simd, UNREACHED))
    }
}

impl SweepSearch {
    /// With no goals, it goes everywhere within the limit.
    pub fn begin(&mut self, unit: &Unit, start: Node, goals: &[Node], limit: Cost) -> Result {
        let tiles = &unit.layer.tiles;
        self.tiles.drain(..).for_each(|tile| self.slots[number_of(self.counts, tile.place)] = UNSEEN);
        self.slots.try_resize(self.slots.len().max(tiles.counts.element_product() as usize), UNSEEN)?;
        self.queue.clear();
        (self.counts, self.pushes, self.arrival, self.unpaid) = (tiles.counts, 0, None, NODES_PER_VISIT);
        self.bound = (limit as f64).next_up();
        self.heuristic = if goals.is_empty() { Heuristic::default() } else { Heuristic::new(unit, goals) };
        self.goals.clear();
        for &goal in goals {
            self.goals.try_push((number_of(self.counts, tiles.locate(unpack(goal)).0) as u32, goal))?;
        }
        self.goals.sort_unstable();

        let weights = match &mut self.weights {
            Some(weights) => weights,
            none => none.insert(boxed_with(|| Ok(Weights::NONE))?),
        };
        let steps_onto = |ground: u8| unit.steps_onto(ground).map(|step| step as f64);
        for ground in unit.grid.terrain.grounds().map(|byte| unit.layer.ground_for(byte)) {
            weights.by_ground[usize::from(ground)] = steps_onto(ground);
        }
        weights.set_uniform((unit.cheapest[0] == unit.costliest).then_some(unit.cheapest.map(|step| step as f64)));

        let (place, line, lane) = tiles.locate(unpack(start));
        let slot = self.slot_for(place)?;
        *self.tiles[slot].labels[line].at(lane) = 0.0;
        self.wake(slot, 1 << line, 0.0)
    }

    #[inline]
    fn slot_for(&mut self, place: IVec2) -> Result<usize> {
        let number = number_of(self.counts, place);
        if self.slots[number] == UNSEEN {
            self.add_tile(place)?;
            self.slots[number] = self.tiles.len() as u32 - 1;
        }
        Ok(self.slots[number] as usize)
    }

    #[inline(never)]
    fn add_tile(&mut self, place: IVec2) -> Result {
        self.tiles.try_reserve(1)?;
        self.tiles.extend([place].iter().map(|&place| Tile {
            labels: [Lanes::UNREACHED; _],
            place,
            lowered: 0,
            key: UNREACHED,
        }));
        Ok(())
    }

    #[inline]
    fn wake(&mut self, slot: usize, lowered: u64, key: f64) -> Result {
        let tile = &mut self.tiles[slot];
        tile.lowered |= lowered;
        if key < tile.key {
            self.queue.try_reserve(1)?;
            (tile.key, self.pushes) = (key, self.pushes.wrapping_add(1));
            // The bits of numbers that are not negative sort as the numbers do.
            self.queue.push((Reverse(key.to_bits()), self.pushes, slot as u32));
        }
        Ok(())
    }

    #[inline(never)]
    pub fn advance(&mut self, unit: &Unit, budget: &mut u64) -> Result<Progress> {
        while let Some(&(Reverse(key), _, slot)) = self.queue.peek().filter(|entry| entry.0.0 < self.bound.to_bits()) {
            if key == self.tiles[slot as usize].key.to_bits() {
                if !pay(&mut self.unpaid, budget) {
                    return Ok(Progress::Paused);
                }
                self.unpaid = NODES_PER_VISIT;
                self.queue.pop();
                dispatch!(simd => self.visit(simd, unit, slot as usize))?;
            } else {
                self.queue.pop();
            }
        }
        Ok(self.arrival.map_or(Progress::Exhausted, |goal| Progress::Arrived(self.bound as Cost, goal)))
    }

    #[inline(always)]
    fn visit<S: Simd>(&mut self, simd: S, unit: &Unit, slot: usize) -> Result {
        let (tile, weights) = (&mut self.tiles[slot], self.weights.as_mut().expect("the search has begun"));
        let (place, lattice) = (tile.place, &unit.layer.lattice);
        tile.key = UNREACHED;
        let lowered =
            relax(simd, &mut tile.labels, unit.layer.tiles.lines(place), weights, std::mem::take(&mut tile.lowered));

        let number = number_of(self.counts, place) as u32;
        let first = self.goals.partition_point(|goal| goal.0 < number);
        for &(_, goal) in self.goals[first..].iter().take_while(|goal| goal.0 == number) {
            let (_, line, lane) = unit.layer.tiles.locate(unpack(goal));
            if tile.labels[line].get(lane) < self.bound {
                (self.bound, self.arrival) = (tile.labels[line].get(lane), Some(goal));
            }
        }

        let estimator = Estimator::new(simd, &self.heuristic);
        for is_next in [false, true] {
            let sign = if is_next { 1 } else { -1 };
            let (beside, across) = (place + IVec2::X * sign, place + IVec2::new(-SLANT, 1) * sign);
            let (own_line, own_lane) = (STRIDE * usize::from(is_next), (LANES - 1) * usize::from(is_next));
            if self.has(beside) && lowered >> own_line & 7 != 0 {
                self.share_lines(simd, lattice, &estimator, slot, own_line, beside)?;
            }
            if self.has(across) {
                self.share_lane(simd, lattice, &estimator, slot, own_lane, across)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn has(&self, place: IVec2) -> bool {
        place.cmpge(IVec2::ZERO).all() && place.cmplt(self.counts).all()
    }

    #[inline(always)]
    fn labels_at(&self, place: IVec2) -> &[Lanes; TILE_LINES] {
        static NONE: [Lanes; TILE_LINES] = [Lanes::UNREACHED; _];
        self.tiles.get(self.slots[number_of(self.counts, place)] as usize).map_or(&NONE, |tile| &tile.labels)
    }

    #[inline(always)]
    fn share_lines<S: Simd>(
        &mut self,
        simd: S,
        lattice: &Lattice,
        estimator: &Estimator<S>,
        slot: usize,
        own: usize,
        other: IVec2,
    ) -> Result {
        let (tile, theirs, first) = (&self.tiles[slot], self.labels_at(other), STRIDE - own);
        let (mut keys, mut merged) = (f64x4::splat(simd, UNREACHED), [Lanes::UNREACHED; SHARED_LINES]);
        let [origin, second] = [0, 1].map(|lane| Heuristic::place(lattice, Tiles::cell(tile.place, own, lane)));
        let odd = f64::from(second.x - origin.x);
        let (x, y) = (
            load(simd, &[0.0, odd, -8.0, odd - 8.0]) + f64::from(origin.x),
            load(simd, &[0.0, 1.0, 2.0, 3.0]) + f64::from(origin.y),
        );
        for vector in 0..VECTORS {
            for line in 0..SHARED_LINES {
                let (new, old) =
                    (load(simd, &tile.labels[own + line].0[vector]), load(simd, &theirs[first + line].0[vector]));
                keys = keys.min(estimator.key(
                    [x + (2.0 * line as f64 - 16.0 * vector as f64), y + 4.0 * vector as f64],
                    new,
                    old,
                ));
                new.min(old).store_array(&mut merged[line].0[vector]);
            }
        }
        let key = keys.reduce_min();
        if key < self.bound {
            let slot = self.slot_for(other)?;
            self.tiles[slot].labels[first..][..SHARED_LINES].copy_from_slice(&merged);
            self.wake(slot, 7 << first, key)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn share_lane<S: Simd>(
        &mut self,
        simd: S,
        lattice: &Lattice,
        estimator: &Estimator<S>,
        slot: usize,
        own: usize,
        other: IVec2,
    ) -> Result {
        let (tile, theirs, lane) = (&self.tiles[slot], self.labels_at(other), LANES - 1 - own);
        let origin = Heuristic::place(lattice, Tiles::cell(tile.place, 0, own));
        let (x, y) = (load(simd, &[0.0, 2.0, 4.0, 6.0]) + f64::from(origin.x), f64x4::splat(simd, origin.y.into()));
        let (mut keys, mut lowered) = (f64x4::splat(simd, UNREACHED), 0);
        for group in 0..TILE_LINES.div_ceil(4) {
            let first = (4 * group).min(TILE_LINES - 4);
            let four =
                |labels: &[Lanes; TILE_LINES], lane: usize| [0, 1, 2, 3].map(|line| labels[first + line].get(lane));
            let (new, old) = (load(simd, &four(&tile.labels, own)), load(simd, &four(theirs, lane)));
            keys = keys.min(estimator.key([x + 2.0 * first as f64, y], new, old));
            lowered |= new.simd_lt(old).to_bitmask() << first;
        }
        let key = keys.reduce_min();
        if key < self.bound {
            let other = self.slot_for(other)?;
            for line in crate::geometry::set_bits(lowered) {
                *self.tiles[other].labels[line].at(lane) = self.tiles[slot].labels[line].get(own);
            }
            self.wake(other, lowered, key)?;
        }
        Ok(())
    }

    /// The least of a cell's labels in the tiles that share it.
    #[inline(always)]
    fn label(&self, tiles: &Tiles, node: Node) -> f64 {
        let (place, line, lane) = tiles.locate(unpack(node));
        let read = |place: IVec2, line: usize, lane| {
            if self.has(place) { self.labels_at(place)[line].get(lane) } else { UNREACHED }
        };
        let in_band = |place: IVec2, lane| {
            let before = if line < SHARED_LINES { read(place - IVec2::X, line + STRIDE, lane) } else { UNREACHED };
            crate::geometry::min(read(place, line, lane), before)
        };
        let own = in_band(place, lane);
        if lane == 0 { crate::geometry::min(own, in_band(place + IVec2::new(SLANT, -1), LANES - 1)) } else { own }
    }

    /// After a search with no goals, the cost and the cell of the cheapest of those that are closest to `aim`.
    pub fn closest(&self, lattice: &Lattice, aim: IVec2) -> (Cost, Node) {
        let mut best = (i64::MAX, 0, 0);
        for tile in &self.tiles {
            for (line, labels) in tile.labels.iter().enumerate() {
                for lane in (0..LANES).filter(|&lane| labels.get(lane) < self.bound) {
                    let cell = Tiles::cell(tile.place, line, lane);
                    best = best.min((lattice.separation(cell, aim), labels.get(lane) as Cost, pack(cell)));
                }
            }
        }
        (best.1, best.2)
    }

    /// Lists the corners from the second end back to the first.
    pub fn trace(&self, unit: &Unit, ends: [Node; 2], corners: &mut Vec<Node>) -> Result {
        descend(unit, ends, |node, step| Some(self.label(&unit.layer.tiles, node) + step as i64 as f64), corners)
    }
}

#[inline(always)]
fn number_of(counts: IVec2, place: IVec2) -> usize {
    (place.y * counts.x + place.x) as usize
}
