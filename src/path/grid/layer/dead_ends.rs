//! Dead-end filling: cells with one way out are peeled off until none is left. What remains is the 2-core of the grid,
//! and one root for each part that has no loop. A path leaves a dead end in only one way, so that takes no search.
//!
//! Which cell is a root depends on the edits. Nothing else does.

use super::Steps;
use crate::Result;
use crate::batch::memory::{filled, with_capacity};
use crate::path::grid::lattice::{Lattice, opposite};
use crate::path::grid::rect::CellRect;

/// An edit that reaches more roots looks at every cell.
const MOST_ROOTS: usize = 256;

pub struct DeadEnds {
    /// Each cell's steps that lead into no dead end: one in a dead end, none at a root, and several in the core.
    pub onward: Vec<u8>,
    offsets: [usize; 8],
    roots: Vec<usize>,
}

impl DeadEnds {
    pub fn new(lattice: &Lattice) -> Result<Self> {
        Ok(Self { onward: filled(0, lattice.len())?, offsets: lattice.offsets(), roots: with_capacity(MOST_ROOTS)? })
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
        rects.for_each(|rect| lattice.indices(lattice.near(rect, 1)).for_each(|index| self.peel(index)));
        if self.roots.len() == MOST_ROOTS {
            lattice.indices(lattice.bounds()).for_each(|index| self.peel(index));
        }
        while let Some(root) = self.roots.pop() {
            self.peel(root);
        }
    }

    /// The next cell and its bit for the step back, if a cell has only one step onward.
    #[inline(always)]
    fn exit(&self, index: usize) -> Option<(usize, u8)> {
        let onward = self.onward[index];
        let direction = onward.is_power_of_two().then(|| onward.trailing_zeros() as usize % 8)?;
        Some((index.wrapping_add(self.offsets[direction]), 1 << opposite(direction)))
    }

    #[inline(always)]
    fn peel(&mut self, mut index: usize) {
        while let Some((next, back)) = self.exit(index).filter(|&(next, back)| self.onward[next] & back != 0) {
            self.onward[next] ^= back;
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
            self.onward[next] |= back;
        }
    }
}
