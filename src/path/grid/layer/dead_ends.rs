//! Dead-end filling: cells with one way out are peeled off until none is left. What remains is the 2-core of the grid,
//! and one root for each part that has no loop. A path leaves a dead end in only one way, so that takes no search.
//!
//! Which cell is a root depends on the edits. Nothing else does.

use super::Steps;
use super::hops::{Hops, is_corridor};
use crate::Result;
use crate::batch::memory::{filled, with_capacity};
use crate::geometry::set_bits;
use crate::path::grid::lattice::{Lattice, opposite};
use crate::path::grid::rect::CellRect;

/// An edit that reaches more roots looks at every cell.
const MOST_ROOTS: usize = 256;

pub struct DeadEnds {
    /// Each cell's steps that lead into no dead end: one in a dead end, none at a root, and several in the core.
    pub onward: Vec<u8>,
    /// Along the corridors of the core.
    pub hops: Hops,
    pub offsets: [usize; 8],
    roots: Vec<usize>,
}

impl DeadEnds {
    pub fn new(lattice: &Lattice) -> Result<Self> {
        Ok(Self {
            onward: filled(0, lattice.len())?,
            hops: Hops::new(lattice)?,
            offsets: lattice.offsets(),
            roots: with_capacity(MOST_ROOTS)?,
        })
    }

    /// Has `set_moves` change the steps within some rectangles, and follows the change.
    pub fn repair(
        &mut self,
        steps: &mut Steps,
        rects: impl Iterator<Item = CellRect> + Clone,
        set_moves: impl FnOnce(&mut Steps),
    ) {
        let lattice = steps.lattice;
        rects.clone().for_each(|rect| lattice.indices(rect).for_each(|index| self.restore(index)));
        set_moves(steps);
        for row in rects.clone().flat_map(|rect| rect.rows().map(move |y| lattice.row_of(rect, y))) {
            self.onward[row.clone()].copy_from_slice(&steps.moves[row]);
        }
        // That also restored the dead ends that open into the rectangles.
        rects.for_each(|rect| self.peel_all(&lattice, lattice.near(rect, 1)));
        if self.roots.len() == MOST_ROOTS {
            self.peel_all(&lattice, lattice.bounds());
        }
        while let Some(root) = self.roots.pop() {
            self.peel(root);
        }
        self.hops.repair(steps, &self.onward, &self.offsets);
    }

    /// Has a cell's corridor contracted again, if it is in one.
    #[inline(always)]
    fn note(&mut self, index: usize) {
        if is_corridor(self.onward[index]) {
            self.hops.mark(index);
        }
    }

    /// The next cell and its bit for the step back, if a cell has only one step onward.
    #[inline(always)]
    fn exit(&self, index: usize) -> Option<(usize, u8)> {
        let onward = self.onward[index];
        let direction = onward.is_power_of_two().then(|| onward.trailing_zeros() as usize % 8)?;
        Some((index.wrapping_add(self.offsets[direction]), 1 << opposite(direction)))
    }

    #[inline(never)]
    fn peel_all(&mut self, lattice: &Lattice, rect: CellRect) {
        for y in rect.rows() {
            // Most cells are walls, or amid open ground.
            for index in lattice.row_of(rect, y) {
                if !matches!(self.onward[index], 0 | u8::MAX) {
                    self.peel(index);
                }
            }
        }
    }

    #[inline(never)]
    fn peel(&mut self, mut index: usize) {
        self.note(index);
        while let Some((next, back)) = self.exit(index).filter(|&(next, back)| self.onward[next] & back != 0) {
            self.onward[next] ^= back;
            self.note(next);
            index = next;
        }
    }

    /// Undoes the peeling of a cell, and of those that lead out from it.
    #[inline(always)]
    fn restore(&mut self, index: usize) {
        let mut exit = self.exit(index);
        while let Some((next, back)) = exit.filter(|&(next, back)| self.onward[next] & back == 0) {
            exit = self.exit(next);
            if self.onward[next] == 0 && self.roots.len() < MOST_ROOTS {
                self.roots.push(next);
            }
            if is_corridor(self.onward[next]) {
                // A junction cuts it in two.
                set_bits(self.onward[next] | back).for_each(|way| self.hops.mark(next.wrapping_add(self.offsets[way])));
            }
            self.onward[next] |= back;
            self.note(next);
        }
    }
}
