//! The walks behind every query. They recurse once per level, and there are fewer than 128 levels.

use super::buckets::Item;
use super::cells::{Cell, Cells, LOOSENESS, ROOT};
use super::region::Region;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::spatial::neighbor::{Neighbor, Shortlist, rank};
use crate::spatial::selects;
use glam::Vec3;

/// A query shape: a box round it, and a finer test that gives a number to sort by.
pub struct Probe<'a, Test> {
    pub bounds: Region,
    pub test: Test,
    pub layers: u32,
    pub list: &'a mut Vec<u64>,
}

impl Cells {
    pub fn collect(&self, mut probe: Probe<impl Fn(&Region) -> Option<f32>>) -> Result {
        self.collect_below(ROOT, &mut probe)
    }

    fn collect_below(&self, at: u32, probe: &mut Probe<impl Fn(&Region) -> Option<f32>>) -> Result {
        let cell = &self.cells[at as usize];
        for item in self.buckets.blocks(cell.chain).flatten() {
            if probe.bounds.touches(&item.region)
                && selects(probe.layers, item.layers)
                && let Some(order) = (probe.test)(&item.region)
            {
                probe.list.try_push(rank(order, item.id))?;
            }
        }
        let mut children = cell.child_bits & octants_reached(cell, &probe.bounds);
        while children != 0 {
            let octant = children.trailing_zeros() as usize;
            children &= children - 1;
            if (probe.test)(&self.child_bounds(cell, octant)).is_some() {
                self.collect_below(cell.children[octant], probe)?;
            }
        }
        Ok(())
    }

    pub fn nearest(&self, at: u32, point: Vec3, (layers, exclude): (u32, u32), shortlist: &mut Shortlist) {
        let cell = &self.cells[at as usize];
        let home = point.cmpgt(cell.center).bitmask() as usize & ((1 << self.dimensions) - 1);
        // The point's own octant, then those across one plane, two and three.
        for octant in [0, 1, 2, 4, 3, 5, 6, 7].map(|flips| home ^ flips) {
            if cell.child_bits >> octant & 1 == 1
                && rank(self.child_bounds(cell, octant).distance_squared(point), 0) <= shortlist.bound
            {
                self.nearest(cell.children[octant], point, (layers, exclude), shortlist);
            }
        }
        for Item { region, id, .. } in
            self.buckets.blocks(cell.chain).flatten().filter(|item| selects(layers, item.layers) && item.id != exclude)
        {
            shortlist.offer(Neighbor { id: *id, distance_squared: region.distance_squared(point) });
        }
    }

    /// Visits every cell with its depth, parents first.
    pub fn each_cell(&self, at: u32, depth: u32, visit: &mut impl FnMut(&Cell, u32)) {
        let cell = &self.cells[at as usize];
        visit(cell, depth);
        for octant in (0..8).filter(|octant| cell.child_bits >> octant & 1 == 1) {
            self.each_cell(cell.children[octant], depth + 1, visit);
        }
    }

    #[inline]
    fn child_bounds(&self, cell: &Cell, octant: usize) -> Region {
        Region::around(self.child_center(cell, octant), cell.half * (0.5 * LOOSENESS))
    }
}

/// The octants whose loose bounds reach the box's side of each centre plane.
#[inline]
fn octants_reached(cell: &Cell, bounds: &Region) -> u8 {
    const HIGH_SIDES: [u8; 3] = [0b1010_1010, 0b1100_1100, 0b1111_0000];
    let overlap = cell.half * (0.5 * (LOOSENESS - 1.0));
    (0..3).fold(u8::MAX, |reached, axis| {
        let low = u8::from(bounds.min[axis] <= cell.center[axis] + overlap) * !HIGH_SIDES[axis];
        let high = u8::from(bounds.max[axis] >= cell.center[axis] - overlap) * HIGH_SIDES[axis];
        reached & (low | high)
    })
}
