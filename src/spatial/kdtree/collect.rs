//! What a search does with the points that it meets.

use super::layout::{Entry, LEAF_SIZE, Leaf, lane_bits};
use crate::NO_ID;
use crate::batch::Out;
use crate::geometry::{min, set_bits};
use crate::spatial::neighbor::{Neighbor, Rank, rank};
use fearless_simd::{f32x16, f64x8, prelude::*};

/// The points of a leaf that pass the query's tests and are no farther than the bound.
pub struct Candidates<'a, S: Simd> {
    pub leaf: &'a Leaf,
    /// Infinite outside `lanes`.
    pub distances: [f32x16<S>; 2],
    pub lanes: u32,
}

impl<S: Simd> Candidates<'_, S> {
    #[inline(always)]
    fn within(&self, distance_squared: f32) -> u32 {
        self.lanes & lane_bits(self.distances[0].simd_le(distance_squared), self.distances[1].simd_le(distance_squared))
    }

    #[inline(always)]
    fn distance_array(&self) -> [f32; LEAF_SIZE] {
        bytemuck::must_cast([self.distances[0].to_array(), self.distances[1].to_array()])
    }
}

pub trait Collector<S: Simd> {
    /// Nothing ranked after this is wanted any more.
    fn bound(&self) -> Rank;

    /// The bound's squared distance.
    #[inline(always)]
    fn reach(&self) -> f32 {
        Neighbor::from_rank(self.bound()).distance_squared
    }

    fn offer(&mut self, simd: S, candidates: Candidates<S>);
}

/// The nearest point. It holds the query's bound, whose id is [`NO_ID`], until one is found.
pub struct One {
    pub best: Rank,
    /// Kept apart from `best`, so that the search need not wait for an id to arrive from memory.
    reach: f32,
}

impl One {
    #[inline(always)]
    pub fn new(bound: Rank) -> Self {
        Self { best: bound, reach: Neighbor::from_rank(bound).distance_squared }
    }
}

impl<S: Simd> Collector<S> for One {
    #[inline(always)]
    fn bound(&self) -> Rank {
        self.best
    }

    #[inline(always)]
    fn reach(&self) -> f32 {
        self.reach
    }

    #[inline(always)]
    fn offer(&mut self, _: S, candidates: Candidates<S>) {
        let least = candidates.distances[0].min(candidates.distances[1]).reduce_min();
        self.reach = min(least, self.reach);
        let nearest = candidates.within(least);
        // Most leaves give one point or none, and which cannot be predicted, so that case takes no branch.
        let first = candidates.leaf.ids[nearest.trailing_zeros() as usize % LEAF_SIZE];
        self.best = self.best.min(rank(least, std::hint::select_unpredictable(nearest == 0, NO_ID, first)));
        for lane in set_bits(nearest & nearest.wrapping_sub(1)) {
            self.best = self.best.min(rank(least, candidates.leaf.ids[lane]));
        }
    }
}

/// The nearest k of up to eight, kept sorted in a register. Ranks order as the doubles with the same bits do, and every
/// SIMD level has a minimum and a maximum for those.
pub struct Few<S: Simd> {
    sorted: f64x8<S>,
    k: usize,
    bound: Rank,
}

pub const FEW: usize = 8;
/// Keeps the doubles normal.
const BIAS: Rank = 1 << 52;

impl<S: Simd> Few<S> {
    #[inline(always)]
    pub fn new(simd: S, k: usize, bound: Rank) -> Self {
        Self { sorted: f64x8::splat(simd, f64::from_bits(bound + BIAS)), k, bound }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Rank {
        self.sorted[index % FEW].to_bits() - BIAS
    }
}

impl<S: Simd> Collector<S> for Few<S> {
    #[inline(always)]
    fn bound(&self) -> Rank {
        self.bound
    }

    #[inline(always)]
    fn offer(&mut self, simd: S, candidates: Candidates<S>) {
        // Eight separate points lie within the greatest of eight minima, so no farther one can place.
        let (low, high) = candidates.distances[0].min(candidates.distances[1]).split();
        let promising = candidates.within(low.min(high).reduce_max());
        let distances = candidates.distance_array();
        let mut sorted = self.sorted;
        for lane in set_bits(promising) {
            let key = f64::from_bits(rank(distances[lane], candidates.leaf.ids[lane]) + BIAS);
            sorted = sorted.min(f64x8::splat(simd, 0.0).slide::<7>(sorted).max(key));
        }
        self.sorted = sorted;
        self.bound = self.get(self.k - 1);
    }
}

/// Takes a point with its squared distance, and returns the new bound.
pub type Visit<'a> = &'a mut dyn FnMut(Entry, f32) -> Rank;

/// Hands every point within the bound to a function.
pub struct Visitor<'a> {
    pub bound: Rank,
    pub visit: Visit<'a>,
}

impl<S: Simd> Collector<S> for Visitor<'_> {
    #[inline(always)]
    fn bound(&self) -> Rank {
        self.bound
    }

    #[inline(always)]
    fn offer(&mut self, _: S, candidates: Candidates<S>) {
        let distances = candidates.distance_array();
        for lane in set_bits(candidates.lanes) {
            if rank(distances[lane], candidates.leaf.ids[lane]) <= self.bound {
                self.bound = (self.visit)(candidates.leaf.get(lane), distances[lane]);
            }
        }
    }
}

/// Writes a rank to a result slot, and says whether it is a point.
#[inline(always)]
pub fn write_slot(slot: &mut Out<Neighbor>, rank: Rank) -> bool {
    let neighbor = Neighbor::from_rank(rank);
    slot.set(if neighbor.id == NO_ID { Neighbor::NONE } else { neighbor });
    neighbor.id != NO_ID
}
