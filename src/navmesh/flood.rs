//! Flood fills over cells, or over polygons as they were before carving.

use super::cells::{CellId, Side};
use super::hash::Visited;
use crate::Result;
use crate::batch::memory::TryVec;
use glam::Vec3;

/// Working memory for visiting cells once each.
#[derive(Default)]
pub struct Flood {
    visited: Visited,
    /// In the order that they were found.
    pub cells: Vec<CellId>,
    spare: Vec<CellId>,
    /// For clipping triangles.
    pub clipped: [Vec<Vec3>; 2],
}

impl Flood {
    #[inline]
    pub(super) fn start(&mut self, first: CellId) -> Result {
        self.visited.clear();
        self.cells.clear();
        self.add(first)
    }

    #[inline]
    pub(super) fn add(&mut self, cell: CellId) -> Result {
        if self.visited.add(cell.0)? { self.cells.try_push(cell) } else { Ok(()) }
    }

    /// Lends out the cells that it has found, so that it can be used again meanwhile.
    pub(super) fn with_cells<R>(&mut self, work: impl FnOnce(&mut [CellId], &mut Self) -> R) -> R {
        let mut found = std::mem::replace(&mut self.cells, std::mem::take(&mut self.spare));
        let result = work(&mut found, self);
        self.spare = std::mem::replace(&mut self.cells, found);
        result
    }

    /// Finds the cells that are joined to the first by the sides that `crosses` lets it through.
    #[inline]
    pub(super) fn fill<'a>(
        &mut self,
        first: CellId,
        sides_of: impl Fn(CellId) -> &'a [Side],
        mut crosses: impl FnMut(CellId, &Side) -> bool,
    ) -> Result {
        let mut next = 0;
        self.start(first)?;
        while let Some(&id) = self.cells.get(next) {
            for side in sides_of(id) {
                if crosses(id, side) {
                    self.add(side.across)?;
                }
            }
            next += 1;
        }
        Ok(())
    }
}
