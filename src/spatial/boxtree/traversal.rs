//! Depth-first traversal for one query. It recurses once per level, and there are fewer than 128 levels.

use super::buckets::{BLOCK, Chain, Item};
use super::cells::{Cell, Cells, LOOSENESS, ROOT};
use crate::Result;
use crate::batch::memory::{TryVec, prefetch};
use crate::geometry::{Aabb, set_bits};
use crate::spatial::neighbor::{NearestHeap, Neighbor, rank};
use crate::spatial::selects;
use glam::Vec3;

/// A query shape: a box round it, and a finer test that gives a number to sort by.
pub struct QueryShape<'a, Test> {
    pub bounds: Aabb,
    pub test: Test,
    pub layers: u32,
    pub list: &'a mut Vec<u64>,
}

/// Chains that are being fetched from memory while the walk goes on.
struct Fetching {
    chains: [Chain; 32],
    len: usize,
}

impl Cells {
    pub fn collect(&self, mut query: QueryShape<impl Fn(&Aabb) -> Option<f32>>) -> Result {
        let mut fetching = Fetching { chains: Default::default(), len: 0 };
        self.collect_below(ROOT, &mut query, &mut fetching)?;
        self.scan(&mut fetching, &mut query)
    }

    fn collect_below(
        &self,
        mut at: u32,
        query: &mut QueryShape<impl Fn(&Aabb) -> Option<f32>>,
        fetching: &mut Fetching,
    ) -> Result {
        loop {
            let cell = &self.cells[at as usize];
            if cell.chain.len > 0 {
                if fetching.len == fetching.chains.len() {
                    self.scan(fetching, query)?;
                }
                self.buckets.prefetch(cell.chain);
                fetching.chains[fetching.len] = cell.chain;
                fetching.len += 1;
            }
            if cell.child_bits == 0 {
                return Ok(());
            }
            let mut reached = cell.child_bits & octants_reached(cell, &query.bounds);
            for octant in set_bits(reached) {
                prefetch(&self.cells[cell.children[octant] as usize]);
                reached ^= u8::from((query.test)(&self.child_bounds(cell, octant)).is_none()) << octant;
            }
            let mut children = set_bits(reached).map(|octant| cell.children[octant]);
            let Some(first) = children.next() else { return Ok(()) };
            children.try_for_each(|child| self.collect_below(child, query, fetching))?;
            at = first;
        }
    }

    /// Takes one block from each chain in turn, so that its next has time to arrive.
    fn scan(&self, fetching: &mut Fetching, query: &mut QueryShape<impl Fn(&Aabb) -> Option<f32>>) -> Result {
        while fetching.len > 0 {
            for index in 0..std::mem::take(&mut fetching.len) {
                let mut chain = fetching.chains[index];
                let Some((items, used)) = self.buckets.next_block(&mut chain) else { continue };
                if chain.len > 0 {
                    self.buckets.prefetch(chain);
                    fetching.chains[fetching.len] = chain;
                    fetching.len += 1;
                }
                let touching = (0..BLOCK).fold(0, |bits, lane| {
                    bits | u8::from(query.bounds.touches_branchless(&items[lane].region)) << lane
                });
                for item in set_bits(touching & u8::MAX >> (BLOCK - used)).map(|lane| &items[lane]) {
                    if selects(query.layers, item.layers)
                        && let Some(order) = (query.test)(&item.region)
                    {
                        query.list.try_push(rank(order, item.id))?;
                    }
                }
            }
        }
        Ok(())
    }

    pub fn nearest(&self, at: u32, point: Vec3, (layers, ignore): (u32, u32), heap: &mut NearestHeap) {
        let cell = &self.cells[at as usize];
        let home = point.cmpgt(cell.center).bitmask() as usize & ((1 << self.dimensions) - 1);
        // The point's own octant, then those across one plane, two and three.
        for octant in [0, 1, 2, 4, 3, 5, 6, 7].map(|flips| home ^ flips) {
            if cell.child_bits >> octant & 1 == 1
                && rank(self.child_bounds(cell, octant).distance_squared(point), 0) <= heap.bound
            {
                self.nearest(cell.children[octant], point, (layers, ignore), heap);
            }
        }
        for Item { region, id, .. } in
            self.buckets.items(cell.chain).filter(|item| selects(layers, item.layers) && item.id != ignore)
        {
            heap.offer(Neighbor { id: *id, distance_squared: region.distance_squared(point) });
        }
    }

    /// Visits every cell with its depth, parents first.
    pub fn each_cell(&self, at: u32, depth: u32, visit: &mut impl FnMut(&Cell, u32)) {
        let cell = &self.cells[at as usize];
        visit(cell, depth);
        for octant in set_bits(cell.child_bits) {
            self.each_cell(cell.children[octant], depth + 1, visit);
        }
    }

    #[inline]
    fn child_bounds(&self, cell: &Cell, octant: usize) -> Aabb {
        Aabb::cube(self.child_center(cell, octant), cell.half * (0.5 * LOOSENESS))
    }
}

/// The octants whose loose bounds reach the box's side of each centre plane.
#[inline]
fn octants_reached(cell: &Cell, bounds: &Aabb) -> u8 {
    const HIGH_SIDES: [u8; 3] = [0b1010_1010, 0b1100_1100, 0b1111_0000];
    let overlap = cell.half * (0.5 * (LOOSENESS - 1.0));
    // Comparisons would compile to branches. Adding zero clears the sign of a zero.
    let if_negative = |gap: f32| ((gap + 0.0).to_bits() as i32 >> 31) as u8;
    (0..3).fold(u8::MAX, |reached, axis| {
        let misses_low = if_negative(cell.center[axis] + overlap - bounds.min[axis]) & !HIGH_SIDES[axis];
        let misses_high = if_negative(bounds.max[axis] - (cell.center[axis] - overlap)) & HIGH_SIDES[axis];
        reached & !(misses_low | misses_high)
    })
}
