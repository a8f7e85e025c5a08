//! Paths on a grid, one at a time or in batches.

use super::corners::write_cells;
use super::search::{SEARCHERS, nanos_for_search};
use super::unit::Unit;
use super::{Grid, PathOptions};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::{Out, Output};
use crate::path::{Path, batch};
use bytemuck::{Pod, Zeroable};
use glam::IVec2;

/// The two ends of a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct PathRequest {
    /// Where the path begins.
    pub start: IVec2,
    /// Where it ends.
    pub goal: IVec2,
}

impl Grid {
    /// Finds the cheapest path, and replaces the contents of `cells` with it.
    pub fn find_path(&self, start: IVec2, goal: IVec2, options: &PathOptions, cells: &mut Vec<IVec2>) -> Result<Path> {
        let layer = self.layer_for(options)?;
        let unit = Unit::new(self, &layer, options);
        SEARCHERS.with(|searcher| {
            searcher.begin(&unit, start, &[goal], options)?;
            let path = searcher.advance(&unit, options.shape, &mut { u64::MAX })?;
            cells.try_resize(path.count as usize, IVec2::ZERO)?;
            write_cells(&self.lattice, &searcher.corners, cells.room());
            Ok(path)
        })
    }

    /// Finds the cheapest path for each request, and returns how many cells they have together.
    /// `paths` is always complete, and `cells` gets those paths that fit.
    pub fn find_paths(
        &self,
        requests: &[PathRequest],
        options: &PathOptions,
        paths: &mut (impl Output<Path> + ?Sized),
        cells: &mut (impl Output<IVec2> + ?Sized),
    ) -> Result<usize> {
        let paths = paths.room_for("paths", requests.len())?;
        let ends = |request: usize| (requests[request].start, std::slice::from_ref(&requests[request].goal));
        self.find_batch(&ends, options, paths, cells.room())
    }

    /// Like [`Grid::find_paths`], from each start to whichever goal is the cheapest for it to reach.
    /// Goals that are blocked or off the grid are passed over while any other is not.
    pub fn find_paths_to_nearest(
        &self,
        starts: &[IVec2],
        goals: &[IVec2],
        options: &PathOptions,
        paths: &mut (impl Output<Path> + ?Sized),
        cells: &mut (impl Output<IVec2> + ?Sized),
    ) -> Result<usize> {
        let paths = paths.room_for("paths", starts.len())?;
        self.find_batch(&|request| (starts[request], goals), options, paths, cells.room())
    }

    fn find_batch<'a>(
        &self,
        ends: &(dyn Fn(usize) -> (IVec2, &'a [IVec2]) + Sync),
        options: &PathOptions,
        paths: &mut [Out<Path>],
        cells: &mut [Out<IVec2>],
    ) -> Result<usize> {
        let layer = self.layer_for(options)?;
        let unit = Unit::new(self, &layer, options);
        let search = |request, staged: &mut Vec<u32>| {
            SEARCHERS.with(|searcher| {
                let (start, goals) = ends(request);
                searcher.begin(&unit, start, goals, options)?;
                let path = searcher.advance(&unit, options.shape, &mut { u64::MAX })?;
                staged.try_reserve(searcher.corners.len())?;
                staged.extend_from_slice(&searcher.corners);
                Ok(path)
            })
        };
        batch::find_paths(nanos_for_search(&unit), paths, cells, &search, &|corners, cells| {
            write_cells(&self.lattice, corners, cells)
        })
    }
}
