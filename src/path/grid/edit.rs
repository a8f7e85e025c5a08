//! Changes cells, and repairs each table over the area that the change affects.

use super::Grid;
use super::flood::FLOODS;
use super::lattice::pack;
use crate::error::check_length;
use crate::{Error, Result};
use glam::IVec2;

/// Repairing one cell takes about as long as building this many.
const CELLS_BUILT_PER_EDIT: usize = 64;

impl Grid {
    /// Gives each cell its new byte, in order. A cell off the grid fails the call and changes nothing.
    pub fn set_cells(&mut self, cells: &[IVec2], terrain: &[u8]) -> Result {
        check_length("terrain", terrain.len(), cells.len())?;
        self.check_cells("cells", cells)?;
        self.apply(cells.iter().copied().zip(terrain.iter().copied()))
    }

    /// Gives one byte to a rectangle of cells from its lowest corner. The part that is off the grid is ignored.
    pub fn fill(&mut self, corner: IVec2, width: u32, height: u32, terrain: u8) -> Result {
        let clip = |low: i32, length, side| low.max(0)..low.saturating_add_unsigned(length).min(side);
        let (columns, rows) = (clip(corner.x, width, self.lattice.width), clip(corner.y, height, self.lattice.height));
        self.apply(rows.flat_map(|y| columns.clone().map(move |x| (IVec2::new(x, y), terrain))))
    }

    pub(super) fn check_cells(&self, argument: &'static str, cells: &[IVec2]) -> Result {
        let Some(index) = cells.iter().position(|&cell| !self.contains(cell)) else { return Ok(()) };
        let (IVec2 { x, y }, width, height) = (cells[index], self.width(), self.height());
        Err(Error::invalid_item(argument, index, format_args!("is ({x}, {y}), off the grid of {width} x {height}")))
    }

    fn apply(&mut self, edits: impl Iterator<Item = (IVec2, u8)> + Clone) -> Result {
        let changing = edits.clone().filter(|&(cell, byte)| self.terrain(cell) != byte).count();
        let rebuilds = changing > 16 + self.lattice.len() / CELLS_BUILT_PER_EDIT;
        let Self { lattice, terrain, histogram, clearance, moves, regions, jumps, changes, .. } = self;
        FLOODS.with(|flood| {
            flood.reserve(lattice)?;
            for (cell, byte) in edits {
                let old = std::mem::replace(&mut terrain[lattice.index_of(cell)], byte);
                if old == byte {
                    continue;
                }
                histogram.add(old, -1);
                histogram.add(byte, 1);
                changes.record(pack(cell));
                if rebuilds {
                    continue;
                }
                clearance.update(lattice, terrain, cell);
                if old == 0 || byte == 0 {
                    moves.update(lattice, terrain, cell);
                    regions.update(lattice, terrain, pack(cell), flood)?;
                    jumps.iter_mut().for_each(|jumps| jumps.update(lattice, terrain, cell));
                }
            }
            if rebuilds {
                clearance.rebuild(lattice, terrain);
                moves.rebuild(lattice, terrain);
                regions.rebuild(lattice, terrain);
                jumps.iter_mut().for_each(|jumps| jumps.rebuild(lattice, terrain));
            }
            Ok(())
        })
    }
}
