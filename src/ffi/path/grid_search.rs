//! Grid searches that are spread over frames.

use super::IgraPath;
use super::grid::IgraGrid;
use super::grid_options::{IgraPathOptions, read_path_options};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::path::GridSearch;
use bytemuck::{Pod, Zeroable};

/// A search that runs a few nodes at a time, and ends with the path that `igra_grid_find_paths` gives.
/// It keeps its memory, up to 10 bytes a cell and its queue, from one request to the next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGridSearch {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraGridSearch => GridSearch);

/// Makes a search with no request.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_search_create(out: *mut IgraGridSearch) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_grid_search_create", move || unsafe {
        args::output("out", out)?.write(IgraGridSearch::new(GridSearch::default())?)
    })
}

/// Drops any earlier request, and takes one for the cheapest of some goals. A writer, and a reader of the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_search_start(
    search: IgraGridSearch,
    grid: IgraGrid,
    start: *const IgraCell,
    goals: *const IgraCell,
    goal_count: u32,
    options: *const IgraPathOptions,
) -> IgraStatus {
    // SAFETY: the caller lends `start`, `goals` and `options` to read.
    guard("igra_grid_search_start", move || unsafe {
        let (mut search, grid) = (search.write("search")?, grid.read("grid")?);
        let goals = args::slice("goals", goals, args::count("goal_count", goal_count)?)?;
        search.start(&grid, *args::input("start", start)?, goals, &read_path_options(options, &mut None)?)
    })
}

/// Expands up to `max_nodes` nodes, or with 0 as many as it takes. The outcome is IGRA_IN_PROGRESS until the search
/// ends. An unfinished search starts again if the grid has changed. A writer, and a reader of the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_search_advance(
    search: IgraGridSearch,
    grid: IgraGrid,
    max_nodes: u64,
    path: *mut IgraPath,
) -> IgraStatus {
    // SAFETY: the caller lends `path` to write.
    guard("igra_grid_search_advance", move || unsafe {
        let (mut search, grid, path) = (search.write("search")?, grid.read("grid")?, args::output("path", path)?);
        path.write(search.advance(&grid, max_nodes)?)
    })
}

/// Writes the cells of the finished path. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_search_cells(
    search: IgraGridSearch,
    cells: *mut IgraCell,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `cells` and `needed` to write.
    guard("igra_grid_search_cells", move || unsafe {
        let search = search.read("search")?;
        args::out_buffer("cells", cells, capacity, needed)?.copy_from(search.cells())
    })
}

/// Frees the search.
#[unsafe(no_mangle)]
pub extern "C" fn igra_grid_search_destroy(search: IgraGridSearch) -> IgraStatus {
    guard("igra_grid_search_destroy", move || search.destroy("search"))
}
