//! A* over tiles, after Yap and others, "Block A*" (2011). A tile is relaxed whole, and passes the cells that it lowered
//! on its border to the tiles that share them. Its key is the least of those cells' keys.

use super::descent::descend;
use super::label::{Label, Lanes};
use super::relax::{Prices, Weights, relax};
use super::wavefront::pay;
use crate::Result;
use crate::batch::memory::{TryVec, boxed_with, prefetch};
use crate::batch::simd::dispatch;
use crate::batch::sort::CompactSort;
use crate::geometry::{min, set_bits};
use crate::path::cost::Cost;
use crate::path::grid::heuristic::Heuristic;
use crate::path::grid::lattice::{Lattice, Neighbors, Node, pack, unpack};
use crate::path::grid::layer::tiles::*;
use crate::path::grid::unit::Unit;
use fearless_simd::prelude::*;
use glam::IVec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A visit takes about as long as this many nodes of the other searches.
const NODES_PER_VISIT: u64 = 16;
const UNSEEN: u32 = u32::MAX;
const STRIDE: usize = TILE_STRIDE as usize;

#[derive(Clone, Copy)]
struct Tile<L> {
    place: IVec2,
    /// The lines that were lowered since the last visit, and the least key among their lowered cells.
    lowered: u64,
    key: L,
}

#[derive(Default)]
pub struct TileSearch<L> {
    /// Those that the search has touched.
    tiles: Vec<Tile<L>>,
    /// The lines of each. They start with those of a tile that nothing reaches.
    labels: Vec<Lanes<L>>,
    /// Where each tile of the grid is in that list.
    slots: Vec<u32>,
    counts: IVec2,
    /// Keys, then the latest first, which makes the search dive along a plateau.
    queue: BinaryHeap<(Reverse<u64>, u32, u32)>,
    pushes: u32,
    weights: Option<Box<Weights<L>>>,
    heuristic: Heuristic,
    /// Each with the number of its own tile, and sorted by that.
    goals: Vec<(u32, Node)>,
    /// The cheapest goal so far.
    pub arrival: Option<Node>,
    /// Only lower keys are of use.
    bound: L,
    unpaid: u64,
}

/// The bits of numbers that are not negative sort as the numbers do.
#[inline(always)]
fn bits<L: Label>(key: L) -> u64 {
    key.into().to_bits()
}

/// The heuristic in vectors.
struct Estimator<L: Label, S: Simd> {
    low: [L::Vector<S>; 2],
    high: [L::Vector<S>; 2],
    rates: [L::Vector<S>; 4],
    zero: L::Vector<S>,
    none: L::Vector<S>,
}

#[inline(always)]
fn splat<L: Label, S: Simd>(simd: S, value: impl Into<L>) -> L::Vector<S> {
    L::Vector::<S>::splat(simd, value.into())
}

impl<L: Label, S: Simd> Estimator<L, S> {
    #[inline(always)]
    fn new(simd: S, Heuristic { low, high, rates }: &Heuristic) -> Self {
        let rate = |at: usize| L::from_f64(rates[at / 2][at % 2] as i64 as f64 / 2.0);
        let splat = L::Vector::<S>::splat;
        Self {
            low: [splat(simd, low.x.into()), splat(simd, low.y.into())],
            high: [splat(simd, high.x.into()), splat(simd, high.y.into())],
            rates: [splat(simd, rate(0)), splat(simd, rate(1)), splat(simd, rate(2)), splat(simd, rate(3))],
            zero: splat(simd, L::default()),
            none: splat(simd, L::UNREACHED),
        }
    }

    /// The keys of the cells at some places, where their new labels are below their old ones.
    #[inline(always)]
    fn keys(&self, [x, y]: [L::Vector<S>; 2], new: L::Vector<S>, old: L::Vector<S>) -> L::Vector<S> {
        let x = (self.low[0] - x).max(x - self.high[0]).max(self.zero);
        let y = (self.low[1] - y).max(y - self.high[1]).max(self.zero);
        let [a, b, c, d] = self.rates;
        new.simd_lt(old).select(new + (x * a + y * b).max(x * c + y * d), self.none)
    }
}

impl<L: Label> TileSearch<L> {
    /// The heuristic and the bound are in the labels' own unit.
    pub fn begin(&mut self, unit: &Unit, start: Node, goals: &[Node], heuristic: Heuristic, bound: L) -> Result {
        let tiles = &unit.layer.tiles;
        self.tiles.drain(..).for_each(|tile| self.slots[number_of(self.counts, tile.place)] = UNSEEN);
        self.slots.try_resize(self.slots.len().max(tiles.counts.element_product() as usize), UNSEEN)?;
        self.labels.try_resize(TILE_LINES, Lanes::UNREACHED)?;
        self.queue.clear();
        (self.counts, self.pushes, self.arrival, self.unpaid) = (tiles.counts, 0, None, NODES_PER_VISIT);
        (self.heuristic, self.bound) = (heuristic, bound);
        self.goals.clear();
        for &goal in goals {
            self.goals.try_push((number_of(self.counts, tiles.locate(unpack(goal)).0) as u32, goal))?;
        }
        self.goals.sort_compact();

        let (place, line, lane) = tiles.locate(unpack(start));
        let slot = self.slot_for(place)?;
        self.labels[first_line(slot) + line].0[lane] = L::default();
        self.wake(slot, 1 << line, L::default())
    }

    /// Call it before each advance: an equal layer that names its grounds by other bytes may have replaced the last.
    pub fn price(&mut self, unit: &Unit, prices: Prices<L>, steps_onto: impl Fn(u8) -> [L; 2]) -> Result {
        let weights = match &mut self.weights {
            Some(weights) => weights,
            none => none.insert(boxed_with(|| Ok(Weights::NONE))?),
        };
        for ground in unit.grid.terrain.grounds().map(|byte| unit.layer.ground_for(byte)).chain([0]) {
            weights.table[usize::from(ground)] = steps_onto(ground);
        }
        weights.set_prices(prices);
        weights.has_diagonals = unit.layer.lattice.neighbors != Neighbors::Four;
        Ok(())
    }

    #[inline(always)]
    fn slot_for(&mut self, place: IVec2) -> Result<u32> {
        let number = number_of(self.counts, place);
        if self.slots[number] == UNSEEN {
            self.labels.try_reserve(TILE_LINES)?;
            self.labels.extend_from_within(..TILE_LINES);
            self.tiles.try_push(Tile { place, lowered: 0, key: L::UNREACHED })?;
            self.slots[number] = self.tiles.len() as u32 - 1;
        }
        Ok(self.slots[number])
    }

    #[inline]
    fn wake(&mut self, slot: u32, lowered: u64, key: L) -> Result {
        let tile = &mut self.tiles[slot as usize];
        tile.lowered |= lowered;
        if key < tile.key {
            self.queue.try_reserve(1)?;
            (tile.key, self.pushes) = (key, self.pushes.wrapping_add(1));
            self.queue.push((Reverse(bits(key)), self.pushes, slot));
        }
        Ok(())
    }

    /// Returns false if the budget runs out first.
    #[inline(never)]
    pub fn advance(&mut self, unit: &Unit, budget: &mut u64) -> Result<bool> {
        while let Some(&(Reverse(key), _, slot)) = self.queue.peek().filter(|entry| entry.0.0 < bits(self.bound)) {
            let is_current = key == bits(self.tiles[slot as usize].key);
            if is_current && !pay(&mut self.unpaid, budget) {
                return Ok(false);
            }
            self.queue.pop();
            if is_current {
                self.unpaid = NODES_PER_VISIT;
                if let Some(&(_, _, next)) = self.queue.peek() {
                    prefetch(unit.layer.tiles.lines(self.tiles[next as usize].place));
                }
                dispatch!(simd => self.visit(simd, unit, slot))?;
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn visit<S: Simd>(&mut self, simd: S, unit: &Unit, slot: u32) -> Result {
        let (tile, weights) = (&mut self.tiles[slot as usize], self.weights.as_mut().expect("the steps have prices"));
        let labels = self.labels[first_line(slot)..].first_chunk_mut().expect("each tile has its lines");
        let (place, lattice) = (tile.place, &unit.layer.lattice);
        tile.key = L::UNREACHED;
        let lowered = relax(simd, labels, unit.layer.tiles.lines(place), weights, std::mem::take(&mut tile.lowered));

        let number = number_of(self.counts, place) as u32;
        let first = self.goals.partition_point(|goal| goal.0 < number);
        for &(_, goal) in self.goals[first..].iter().take_while(|goal| goal.0 == number) {
            let (_, line, lane) = unit.layer.tiles.locate(unpack(goal));
            if labels[line].0[lane] < self.bound {
                (self.bound, self.arrival) = (labels[line].0[lane], Some(goal));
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
    fn labels_of(&self, slot: u32) -> &[Lanes<L>; TILE_LINES] {
        self.labels[first_line(slot)..].first_chunk().expect("each tile has its lines")
    }

    #[inline(always)]
    fn labels_at(&self, place: IVec2) -> &[Lanes<L>; TILE_LINES] {
        self.labels_of(self.slots[number_of(self.counts, place)])
    }

    #[inline(always)]
    fn share_lines<S: Simd>(
        &mut self,
        simd: S,
        lattice: &Lattice,
        estimator: &Estimator<L, S>,
        slot: u32,
        own: usize,
        other: IVec2,
    ) -> Result {
        let (ours, theirs, first) = (self.labels_of(slot), self.labels_at(other), STRIDE - own);
        let (mut keys, mut merged) = (estimator.none, [Lanes::UNREACHED; SHARED_LINES]);
        let [origin, second] = [0, LANES / 2]
            .map(|lane| Heuristic::place(lattice, Tiles::cell(self.tiles[slot as usize].place, own, lane)));
        for vector in 0..L::VECTORS {
            let rows = L::Vector::<S>::from_fn(
                simd,
                #[inline(always)]
                |lane| row_of(vector * L::WIDTH + lane).into(),
            );
            let stagger = (second.x - origin.x + 4) * (row_of(vector * L::WIDTH) % 2);
            let x = splat::<L, S>(simd, stagger) - rows * splat::<L, S>(simd, 4);
            for line in 0..SHARED_LINES {
                let (new, old) = (ours[own + line].load(simd, vector), theirs[first + line].load(simd, vector));
                let place = [x + splat::<L, S>(simd, origin.x + 2 * line as i32), rows + splat::<L, S>(simd, origin.y)];
                keys = keys.min(estimator.keys(place, new, old));
                merged[line].store::<S>(vector, new.min(old));
            }
        }
        let key = keys.reduce_min();
        if key < self.bound {
            let slot = self.slot_for(other)?;
            self.labels[first_line(slot) + first..][..SHARED_LINES].copy_from_slice(&merged);
            self.wake(slot, 7 << first, key)?;
        }
        Ok(())
    }

    /// A line that fills no vector is left out. The next tile has it too, and passes it on.
    #[inline(always)]
    fn share_lane<S: Simd>(
        &mut self,
        simd: S,
        lattice: &Lattice,
        estimator: &Estimator<L, S>,
        slot: u32,
        own: usize,
        other: IVec2,
    ) -> Result {
        const SHARED: usize = STRIDE.next_multiple_of(8);
        let (ours, theirs, lane) = (self.labels_of(slot), self.labels_at(other), LANES - 1 - own);
        let origin = Heuristic::place(lattice, Tiles::cell(self.tiles[slot as usize].place, 0, own));
        let (mut keys, mut lowered) = (estimator.none, 0);
        for first in (0..SHARED / L::WIDTH).map(|vector| vector * L::WIDTH) {
            let new = L::Vector::<S>::from_fn(
                simd,
                #[inline(always)]
                |line| ours[first + line].0[own % LANES],
            );
            let old = L::Vector::<S>::from_fn(
                simd,
                #[inline(always)]
                |line| theirs[first + line].0[lane % LANES],
            );
            let x = L::Vector::<S>::from_fn(
                simd,
                #[inline(always)]
                |line| (2 * line as i32).into(),
            );
            let place = [x + splat::<L, S>(simd, origin.x + 2 * first as i32), splat::<L, S>(simd, origin.y)];
            keys = keys.min(estimator.keys(place, new, old));
            lowered |= new.simd_lt(old).to_bitmask() << first;
        }
        let key = keys.reduce_min();
        if key < self.bound {
            let other = self.slot_for(other)?;
            for line in set_bits(lowered) {
                self.labels[first_line(other) + line].0[lane] = self.labels[first_line(slot) + line].0[own];
            }
            self.wake(other, lowered, key)?;
        }
        Ok(())
    }

    /// The least of a cell's labels in the tiles that share it.
    #[inline(always)]
    fn label(&self, tiles: &Tiles, node: Node) -> L {
        let (place, line, lane) = tiles.locate(unpack(node));
        let read = |place: IVec2, line: usize, lane: usize| {
            if self.has(place) { self.labels_at(place)[line].0[lane] } else { L::UNREACHED }
        };
        let in_band = |place: IVec2, lane| {
            let before = if line < SHARED_LINES { read(place - IVec2::X, line + STRIDE, lane) } else { L::UNREACHED };
            min(read(place, line, lane), before)
        };
        let own = in_band(place, lane);
        if lane == 0 { min(own, in_band(place + IVec2::new(SLANT, -1), LANES - 1)) } else { own }
    }

    /// After a search with no goals, the cheapest of the cells that are closest to `aim`.
    pub fn closest(&self, lattice: &Lattice, aim: IVec2) -> Node {
        let mut best = (i64::MAX, 0, 0);
        for (slot, tile) in (0..).zip(&self.tiles) {
            for (line, Lanes(labels)) in self.labels_of(slot).iter().enumerate() {
                for lane in (0..LANES).filter(|&lane| labels[lane] < self.bound) {
                    let cell = Tiles::cell(tile.place, line, lane);
                    best = best.min((lattice.separation(cell, aim), bits(labels[lane]), pack(cell)));
                }
            }
        }
        best.2
    }

    /// Lists the corners from the second end back to the first, and returns the cost.
    pub fn trace(&self, unit: &Unit, ends: [Node; 2], corners: &mut Vec<Node>) -> Result<Cost> {
        let table = &self.weights.as_ref().expect("the steps have prices").table;
        let step = |ground: u8, direction: usize| table[usize::from(ground)][direction / 4];
        descend(unit, ends, |node| self.label(&unit.layer.tiles, node), step, corners)
    }
}

/// `UNSEEN` gives the lines that nothing reaches.
#[inline(always)]
fn first_line(slot: u32) -> usize {
    slot.wrapping_add(1) as usize * TILE_LINES
}

#[inline(always)]
fn number_of(counts: IVec2, place: IVec2) -> usize {
    (place.y * counts.x + place.x) as usize
}
