//! The order of search results, and the best k of them.

use super::{ALL_LAYERS, MAX_ITEMS};
use crate::batch::{Out, Output};
use crate::error::{check_length, check_limit};
use crate::{Error, NO_ID, Result};
use bytemuck::{Pod, Zeroable};

/// An item found by a search.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Neighbor {
    /// [`NO_ID`] in an unused slot.
    pub id: u32,
    /// The square of its distance from the query.
    pub distance_squared: f32,
}

/// What a whole batch of nearest queries may find.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NearestOptions {
    /// Finds points that share a bit with this.
    pub layers: u32,
    /// Inclusive, and may be infinite.
    pub max_distance: f32,
    /// Query `i` leaves out id `i`, for asking the tree about its own points.
    pub ignore_self: bool,
}

impl Default for NearestOptions {
    fn default() -> Self {
        Self { layers: ALL_LAYERS, max_distance: f32::INFINITY, ignore_self: false }
    }
}

impl NearestOptions {
    #[inline(always)]
    pub(super) fn bound(&self) -> Result<Rank> {
        last_rank_within(self.max_distance).ok_or_else(|| Error::invalid("options.max_distance", "is negative or NaN"))
    }
}

/// Checks the buffers for the `k` nearest to each of `count` queries.
#[inline]
pub(super) fn check_nearest(count: usize, k: usize, neighbors: &[Out<Neighbor>], found: &[Out<i32>]) -> Result {
    check_limit("k", k, MAX_ITEMS)?;
    check_length("neighbors", neighbors.len(), count.saturating_mul(k))?;
    check_length("found", found.len(), count)
}

/// A squared distance's bits above an id. Distances are never negative, so ranks order by distance and then by id.
pub(super) type Rank = u64;

#[inline(always)]
pub(super) fn rank(distance_squared: f32, id: u32) -> Rank {
    u64::from(distance_squared.to_bits()) << 32 | u64::from(id)
}

impl Neighbor {
    /// An unused slot.
    pub const NONE: Self = Self { id: NO_ID, distance_squared: 0.0 };

    #[inline(always)]
    pub(super) fn rank(&self) -> Rank {
        rank(self.distance_squared, self.id)
    }

    #[inline(always)]
    pub(super) fn from_rank(rank: Rank) -> Self {
        Self { id: rank as u32, distance_squared: f32::from_bits((rank >> 32) as u32) }
    }
}

/// The last rank within a radius, or `None` for a negative or NaN one. The radius is inclusive even of a distance that
/// was itself rounded: it reaches every square whose root is at most the radius.
#[inline(always)]
pub(super) fn last_rank_within(radius: f32) -> Option<Rank> {
    if radius.is_nan() || radius < 0.0 {
        return None;
    }
    let mut square = radius * radius;
    if radius.is_finite() {
        while square.next_up().sqrt() <= radius {
            square = square.next_up();
        }
        while square.sqrt() > radius {
            square = square.next_down();
        }
    }
    Some(rank(square, NO_ID))
}

/// The best neighbours so far, as a max-heap in the caller's own slots.
pub(super) struct NearestHeap<'a> {
    slots: &'a mut [Neighbor],
    used: usize,
    /// Nothing ranked after this can enter.
    pub bound: Rank,
}

impl<'a> NearestHeap<'a> {
    /// `slots` is not empty.
    pub fn new(slots: &'a mut [Out<Neighbor>], bound: Rank) -> Self {
        Self { slots: slots.init(|_| Neighbor::NONE), used: 0, bound }
    }

    #[inline]
    pub fn offer(&mut self, neighbor: Neighbor) {
        if neighbor.rank() <= self.bound {
            self.admit(neighbor);
        }
    }

    #[inline(never)]
    fn admit(&mut self, neighbor: Neighbor) {
        let slots = &mut *self.slots;
        let mut at = 0;
        if self.used < slots.len() {
            at = self.used;
            self.used += 1;
            while at > 0 && slots[(at - 1) / 2].rank() < neighbor.rank() {
                slots[at] = slots[(at - 1) / 2];
                at = (at - 1) / 2;
            }
        } else {
            while 2 * at + 1 < slots.len() {
                let left = 2 * at + 1;
                let worse =
                    left + usize::from(slots.get(left + 1).is_some_and(|right| right.rank() > slots[left].rank()));
                if slots[worse].rank() < neighbor.rank() {
                    break;
                }
                slots[at] = slots[worse];
                at = worse;
            }
        }
        slots[at] = neighbor;
        if self.used == slots.len() {
            self.bound = slots[0].rank();
        }
    }

    /// Sorts the used slots, and returns how many they are.
    pub fn finish(self) -> usize {
        self.slots[..self.used].sort_unstable_by_key(Neighbor::rank);
        self.used
    }
}
