//! Changes cells and heights. An edit becomes a list of rectangles, over which the tables are repaired and which the
//! change log keeps. Repairs allocate nothing, so an edit cannot fail half done.

use super::Grid;
use super::lattice::Lattice;
use super::rect::CellRect;
use crate::batch::memory::{filled, with_capacity};
use crate::batch::sort::CompactSort;
use crate::error::check_length;
use crate::geometry::check_vectors;
use crate::state::Stores;
use crate::{Error, Result};
use glam::{IVec2, Vec3};

const BLOCK_SIDE: i32 = 16;

/// Gathers scattered cells into one rectangle for each block of the grid that has any.
pub struct EditedBlocks {
    columns: i32,
    /// Where each block's rectangle is in the list, if it has one.
    places: Vec<u32>,
    rects: Vec<CellRect>,
}

impl EditedBlocks {
    pub fn new(lattice: &Lattice) -> Result<Self> {
        let size = lattice.bounds().high / BLOCK_SIDE + 1;
        let blocks = size.element_product() as usize;
        Ok(Self { columns: size.x, places: filled(0, blocks)?, rects: with_capacity(blocks)? })
    }

    #[inline]
    fn add(&mut self, cell: IVec2) {
        let block = cell / BLOCK_SIDE;
        let place = &mut self.places[(block.y * self.columns + block.x) as usize];
        match self.rects.get_mut(*place as usize).filter(|rect| rect.low / BLOCK_SIDE == block) {
            Some(rect) => rect.include(cell),
            None => {
                *place = self.rects.len() as u32;
                self.rects.push(CellRect { low: cell, high: cell });
            }
        }
    }

    /// Sorts the rectangles by block, or replaces them with one round all if that holds little else.
    fn finish(&mut self) {
        let (mut hull, mut work) = (CellRect::default(), 0);
        for rect in &self.rects {
            hull.include(rect.low);
            hull.include(rect.high);
            // Each is repaired with a margin.
            work += CellRect { low: rect.low - 2, high: rect.high + 2 }.area();
        }
        if self.rects.len() > 1 && work >= hull.area() {
            self.rects.clear();
            self.rects.push(hull);
        }
        self.rects.sort_compact_by_key(|rect| (rect.low.y / BLOCK_SIDE, rect.low.x));
    }
}

impl Grid {
    /// Gives each cell its new byte, in order. A cell off the grid fails the call and changes nothing.
    pub fn set_cells(&mut self, cells: &[IVec2], terrain: &[u8]) -> Result {
        check_length("terrain", terrain.len(), cells.len())?;
        self.check_cells("cells", cells)?;
        self.set_bytes(cells.iter().copied().zip(terrain.iter().copied()));
        Ok(())
    }

    /// Gives one byte to a rectangle of cells from its lowest corner. The part that is off the grid is ignored.
    pub fn fill(&mut self, corner: IVec2, width: u32, height: u32, terrain: u8) -> Result {
        let high = corner.saturating_add_unsigned([width, height].into()).saturating_sub(IVec2::ONE);
        let rect = CellRect { low: corner, high }.within(self.lattice.bounds());
        self.set_bytes(rect.cells().map(|cell| (cell, terrain)));
        Ok(())
    }

    /// Gives every cell a height above the origin, at `y * width + x`, or with none makes the grid flat again.
    /// Heights reach positions, sight and the limits on steps, never costs.
    pub fn set_heights(&mut self, heights: &[f32]) -> Result {
        if !heights.is_empty() {
            check_length("heights", heights.len(), (self.width() * self.height()) as usize)?;
        }
        check_vectors("heights", heights.iter().copied().map(Vec3::splat))?;
        let own = &mut self.terrain.heights;
        own.try_reserve_exact(heights.len().saturating_sub(own.len()))?;
        self.resize_heights(heights.len());
        (0..)
            .zip(heights.chunks(self.width() as usize))
            .for_each(|(y, row)| self.put_heights(y, &mut row.iter().copied()));
        self.commit(true);
        Ok(())
    }

    pub(super) fn check_cell(&self, argument: &'static str, cell: IVec2) -> Result {
        self.check_cells(argument, &[cell]).map_err(|error| error.blaming(argument, None))
    }

    pub(super) fn check_cells(&self, argument: &'static str, cells: &[IVec2]) -> Result {
        let Some(index) = cells.iter().position(|&cell| !self.contains(cell)) else { return Ok(()) };
        let (IVec2 { x, y }, width, height) = (cells[index], self.width(), self.height());
        Err(Error::invalid_item(argument, index, format_args!("is ({x}, {y}), off the grid of {width} x {height}")))
    }

    /// There is room. Limits on steps only hold on a grid that has heights, so gaining or losing them changes every cell.
    pub(super) fn resize_heights(&mut self, count: usize) {
        if count != self.terrain.heights.len() {
            self.terrain.edit_heights(0..usize::MAX, |heights| heights.resize(count, 0.0));
            self.lattice.bounds().cells().for_each(|cell| self.edited.add(cell));
        }
    }

    pub(super) fn put_heights(&mut self, y: i32, row: &mut dyn Iterator<Item = f32>) {
        let (width, first) = (self.lattice.width, (y * self.lattice.width) as usize);
        self.terrain.edit_heights(y as usize..y as usize + 1, |heights| {
            for ((x, own), height) in (0..width).zip(&mut heights[first..]).zip(row) {
                if std::mem::replace(own, height).to_bits() != height.to_bits() {
                    self.edited.add(IVec2::new(x, y));
                }
            }
        });
    }

    fn set_bytes(&mut self, edits: impl Iterator<Item = (IVec2, u8)>) {
        self.put_bytes(edits);
        self.commit(false);
    }

    pub(super) fn put_bytes(&mut self, edits: impl Iterator<Item = (IVec2, u8)>) {
        edits.for_each(|(cell, byte)| {
            if self.terrain.set(cell, byte) {
                self.revision += 1;
                self.edited.add(cell);
            }
        });
    }

    pub(super) fn commit(&mut self, only_heights: bool) {
        self.edited.finish();
        self.layers.repair(&self.terrain, &self.edited.rects, only_heights);
        let content = self.content();
        for rect in self.edited.rects.drain(..) {
            self.pages[usize::from(only_heights)].forget_all(rect.low.y as usize..rect.high.y as usize + 1);
            self.changes.record(Stores::of(rect), content);
        }
    }
}
