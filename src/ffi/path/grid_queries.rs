//! Questions to a grid. All are readers.

use super::IgraPath;
use super::grid::IgraGrid;
use super::grid_options::{IgraPathOptions, read_path_options};
use crate::NO_ID;
use crate::batch::Output;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable};

/// The two ends of a path or a line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraPathRequest {
    /// Where it begins.
    pub start: IgraCell,
    /// Where it ends.
    pub goal: IgraCell,
}

/// A cell that a unit can get to.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraReachedCell {
    /// The cell.
    pub cell: IgraCell,
    /// The cost of the cheapest path to it.
    pub cost: f32,
}

/// Finds the cheapest path for each request. A goal that the unit cannot reach gives IGRA_NONE at once.
/// With IGRA_BUFFER_TOO_SMALL, `paths` is still complete, so a capacity of 0 asks for costs and sizes alone. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_find_paths(
    grid: IgraGrid,
    requests: *const IgraPathRequest,
    count: u32,
    options: *const IgraPathOptions,
    paths: *mut IgraPath,
    cells: *mut IgraCell,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `requests` and `options` to read, and `paths`, `cells` and `needed` to write.
    guard("igra_grid_find_paths", move || unsafe {
        let (grid, count) = (grid.read("grid")?, args::count("count", count)?);
        let (requests, paths) = (args::slice("requests", requests, count)?, args::out_slice("paths", paths, count)?);
        let cells = args::out_buffer("cells", cells, capacity, needed)?;
        let needed = grid.find_paths(requests, &read_path_options(options, &mut None)?, paths, cells.items)?;
        cells.finish(needed)
    })
}

/// Like `igra_grid_find_paths`, from each start to whichever goal is the cheapest for it to reach.
/// Goals that are blocked or off the grid are passed over while any other is not. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_find_paths_to_nearest(
    grid: IgraGrid,
    starts: *const IgraCell,
    count: u32,
    goals: *const IgraCell,
    goal_count: u32,
    options: *const IgraPathOptions,
    paths: *mut IgraPath,
    cells: *mut IgraCell,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `starts`, `goals` and `options` to read, and `paths`, `cells` and `needed` to write.
    guard("igra_grid_find_paths_to_nearest", move || unsafe {
        let grid = grid.read("grid")?;
        let (count, goal_count) = (args::count("count", count)?, args::count("goal_count", goal_count)?);
        let (starts, goals) = (args::slice("starts", starts, count)?, args::slice("goals", goals, goal_count)?);
        let (paths, cells) =
            (args::out_slice("paths", paths, count)?, args::out_buffer("cells", cells, capacity, needed)?);
        let needed =
            grid.find_paths_to_nearest(starts, goals, &read_path_options(options, &mut None)?, paths, cells.items)?;
        cells.finish(needed)
    })
}

/// Writes the index of the first start that would have no path to the goal if `cells` were walls, or IGRA_NO_ID if
/// all would have one. It reads the options that describe the unit. A cell off the
/// grid fails the call. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_would_block(
    grid: IgraGrid,
    cells: *const IgraCell,
    count: u32,
    starts: *const IgraCell,
    start_count: u32,
    goal: *const IgraCell,
    options: *const IgraPathOptions,
    first_cut_off: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `cells`, `starts`, `goal` and `options` to read, and `first_cut_off` to write.
    guard("igra_grid_would_block", move || unsafe {
        let grid = grid.read("grid")?;
        let (count, start_count) = (args::count("count", count)?, args::count("start_count", start_count)?);
        let (cells, starts) = (args::slice("cells", cells, count)?, args::slice("starts", starts, start_count)?);
        let (goal, first_cut_off) = (args::input("goal", goal)?, args::output("first_cut_off", first_cut_off)?);
        let found = grid.would_block(cells, starts, *goal, &read_path_options(options, &mut None)?)?;
        first_cut_off.write(found.map_or(NO_ID, |start| start as u32))
    })
}

/// For each line between two centres, writes IGRA_FOUND if the unit can step along every cell that it meets, IGRA_NONE
/// if not, or what is wrong with an end. It reads the options that describe the unit. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_line_of_sight(
    grid: IgraGrid,
    lines: *const IgraPathRequest,
    count: u32,
    options: *const IgraPathOptions,
    outcomes: *mut IgraOutcome,
) -> IgraStatus {
    // SAFETY: the caller lends `lines` and `options` to read, and `outcomes` to write.
    guard("igra_grid_line_of_sight", move || unsafe {
        let (grid, count) = (grid.read("grid")?, args::count("count", count)?);
        let (lines, outcomes) = (args::slice("lines", lines, count)?, args::out_slice("outcomes", outcomes, count)?);
        grid.lines_of_sight(lines, &read_path_options(options, &mut None)?, outcomes)
    })
}

/// For each pair, writes 1 if both cells are open and no walls part them, and otherwise 0, with no search. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_connected(
    grid: IgraGrid,
    pairs: *const IgraPathRequest,
    count: u32,
    connected: *mut u8,
) -> IgraStatus {
    // SAFETY: the caller lends `pairs` to read, and `connected` to write.
    guard("igra_grid_connected", move || unsafe {
        let (grid, count) = (grid.read("grid")?, args::count("count", count)?);
        let (pairs, connected) = (args::slice("pairs", pairs, count)?, args::out_slice("connected", connected, count)?);
        connected.set_each(pairs.iter().map(|&[a, b]: &[_; 2]| u8::from(grid.connected(a, b))));
        Ok(())
    })
}

/// For each request, writes 1 if the unit has any path, and otherwise 0. It reads the options that describe the unit,
/// and takes no search unless `max_climb` and `max_drop` differ. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_can_reach(
    grid: IgraGrid,
    requests: *const IgraPathRequest,
    count: u32,
    options: *const IgraPathOptions,
    answers: *mut u8,
) -> IgraStatus {
    // SAFETY: the caller lends `requests` and `options` to read, and `answers` to write.
    guard("igra_grid_can_reach", move || unsafe {
        let (grid, count) = (grid.read("grid")?, args::count("count", count)?);
        let (requests, answers) =
            (args::slice("requests", requests, count)?, args::out_slice("answers", answers, count)?);
        grid.can_reach_all(requests, &read_path_options(options, &mut None)?, answers)
    })
}

/// For each request, writes the cell closest to the goal that the unit can get to, or (INT32_MIN, INT32_MIN) if it
/// cannot stand at the start. The goal may be anywhere. It reads the options that describe the unit, and the snap
/// radius for the start. It takes no search unless `max_climb` and `max_drop` differ. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_closest_reachable(
    grid: IgraGrid,
    requests: *const IgraPathRequest,
    count: u32,
    options: *const IgraPathOptions,
    cells: *mut IgraCell,
) -> IgraStatus {
    // SAFETY: the caller lends `requests` and `options` to read, and `cells` to write.
    guard("igra_grid_closest_reachable", move || unsafe {
        let (grid, count) = (grid.read("grid")?, args::count("count", count)?);
        let (requests, cells) = (args::slice("requests", requests, count)?, args::out_slice("cells", cells, count)?);
        grid.closest_reachable_cells(requests, &read_path_options(options, &mut None)?, cells)
    })
}

/// Lists the cells that cost at most `max_cost` to reach, cheapest first and then row by row; a short buffer gets the
/// cheapest. A start that is blocked or off the grid reaches none. It reads the options that describe the unit, the
/// snap radius and the cost limit. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_reachable(
    grid: IgraGrid,
    start: *const IgraCell,
    max_cost: f32,
    options: *const IgraPathOptions,
    reached: *mut IgraReachedCell,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `start` and `options` to read, and `reached` and `needed` to write.
    guard("igra_grid_reachable", move || unsafe {
        let (grid, start) = (grid.read("grid")?, args::input("start", start)?);
        let reached = args::out_buffer("reached", reached, capacity, needed)?;
        let needed = grid.reachable(*start, max_cost, &read_path_options(options, &mut None)?, reached.items)?;
        reached.finish(needed)
    })
}
