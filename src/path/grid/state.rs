//! A grid's state is its options, bytes and heights, a page to a row. Restoring it is an edit of the cells that differ, so
//! the tables are repaired only there.

use super::lattice::StoredLattice;
use super::layout::StoredLayout;
use super::{CellRect, Grid, GridOptions};
use crate::Result;
use crate::batch::memory::filled;
use crate::geometry::check_vectors;
use crate::state::{
    Extent, Kind, Reader, State, Stores, Style, Writer, contract, digest_of, kind, mix, record, require,
};
use glam::{IVec2, Vec3};

record! { struct Setting { lattice: StoredLattice, layout: StoredLayout, wide_lines: u32 } }

kind!(Grid, b"GRDS", "grid", blank Grid::new(1, 1, &[0], &GridOptions::default()));
contract!(Grid: hash, copy_from);

impl Grid {
    fn setting(&self) -> Setting {
        let lattice = StoredLattice::of(&self.lattice);
        Setting { lattice, layout: Stores::of(self.layout), wide_lines: self.wide_lines.into() }
    }

    /// Equal for grids that are, and always up to date.
    pub(super) fn content(&self) -> u64 {
        mix(digest_of(self.setting()), self.terrain.digest())
    }

    fn restore_cells(&mut self, from: &mut Reader) -> Result {
        let (setting, width, commits) = (digest_of(self.setting()), self.width() as usize, from.commits());
        let (rows, has_heights) = (self.height() as usize, from.one::<u32>()?.get());
        let (heights, count) = (&mut self.terrain.heights, if has_heights { rows * width } else { 0 });
        heights.try_reserve_exact(count.saturating_sub(heights.len()))?;
        let mut pages = std::mem::take(&mut self.pages);
        let result = from.pages::<u8>((&mut pages[0], setting), rows, |y, row| {
            require(row.len() >= width, "a row")?;
            let row = &row.bytes()[..width];
            if commits && row != &self.terrain.bytes[self.lattice.row(y as i32)] {
                self.put_bytes((0..).zip(row).map(|(x, &byte)| (IVec2::new(x, y as i32), byte)));
            }
            Ok(())
        });
        if commits {
            self.commit(false);
            self.resize_heights(count);
        }
        let result = result.and_then(|()| {
            from.pages::<f32>((&mut pages[1], setting), count / width, |y, row| {
                require(row.len() == width, "a row of heights")?;
                if commits {
                    self.put_heights(y as i32, &mut row.iter());
                    return Ok(());
                }
                check_vectors("heights", row.iter().map(Vec3::splat))
            })
        });
        if commits {
            self.commit(true);
        }
        self.pages = pages;
        let content = self.content();
        result.and_then(|()| self.changes.restore(from, content))
    }
}

impl State for Grid {
    fn kind(&self) -> &'static Kind {
        Self::KIND
    }

    fn extent(&self) -> Extent {
        Extent::Cells(self.width(), self.height())
    }

    fn describe(&self, out: &mut Writer) -> Result {
        let Self { lattice, terrain, pages, changes, layout: _, wide_lines: _, revision: _, layers: _, edited: _ } =
            self;
        let (setting, width, heights) = (digest_of(self.setting()), self.width() as usize, &terrain.heights);
        out.one("options", self.setting())?;
        out.one("has heights", u32::from(!heights.is_empty()))?;
        out.pages(("terrain", Style::Cells), (&pages[0], setting), self.height() as usize, |y, row| {
            row.slice(&terrain.bytes[lattice.row(y as i32)])
        })?;
        out.pages(("height", Style::Cells), (&pages[1], setting), heights.len() / width, |y, row| {
            row.slice(&heights[y * width..][..width])
        })?;
        changes.describe(out)
    }

    fn restore(&mut self, from: &mut Reader) -> Result {
        let setting: Setting = from.one()?;
        if digest_of(setting) == digest_of(self.setting()) {
            return self.restore_cells(from);
        }
        if from.commits() {
            let Setting { lattice: StoredLattice { width, height, neighbors, corner_rule }, layout, wide_lines } =
                setting;
            let (neighbors, corner_rule, layout) = (neighbors.get(), corner_rule.get(), layout.get());
            let options = GridOptions { neighbors, corner_rule, layout, wide_lines: wide_lines.get() };
            let (mut ahead, cells) = (from.peek(), Self::cell_count(width, height)?);
            ahead.one::<u32>()?;
            let rows = ahead.lists::<u8>()?;
            require(rows.len() == height as usize && rows.clone().all(|row| row.len() >= width as usize), "a row")?;
            let mut terrain = filled(0, cells)?;
            terrain
                .chunks_mut(width as usize)
                .zip(rows)
                .for_each(|(own, row)| own.copy_from_slice(&row.bytes()[..own.len()]));
            let mut grid = crate::batch::memory::boxed_with(|| Self::new(width, height, &terrain, &options))?;
            from.both_passes(&mut |from| grid.restore_cells(from))?;
            grid.revision = self.revision + cells as u64;
            std::mem::swap(self, &mut grid);
        }
        Ok(())
    }

    fn finish_loading(&mut self) -> Result {
        self.revision = 0;
        self.changes.check(|rect| {
            let rect: CellRect = rect.get();
            !rect.is_empty() && rect.lies_in(self.lattice.bounds())
        })
    }
}
