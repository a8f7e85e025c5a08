//! Movement ranges, and cells by their distance. All are readers.

use super::grid::IgraGrid;
use super::grid_options::{IgraPathOptions, read_path_options};
use super::grid_queries::IgraPathRequest;
use crate::batch::Output;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::types::*;
use crate::path::CellRule;
use bytemuck::{Pod, Zeroable};

/// A unit that enters the cell goes no further, as in a zone of control.
pub const IGRA_CELL_ENDS_MOVE: u32 = 1;
/// A unit may pass the cell but not stop there, as where a friend stands.
pub const IGRA_CELL_PASS_ONLY: u32 = 2;
/// A unit may not enter the cell, as where an enemy stands. Unlike a wall, it does not hinder diagonal steps beside it.
pub const IGRA_CELL_BLOCKED: u32 = 4;
const _: () = {
    assert!(IGRA_CELL_ENDS_MOVE == CellRule::ENDS_MOVE && IGRA_CELL_PASS_ONLY == CellRule::PASS_ONLY);
    assert!(IGRA_CELL_BLOCKED == CellRule::BLOCKED);
};

/// What holds on one cell for one move. It holds wherever the unit would cover the cell, except where it starts.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCellRule {
    /// The cell. One off the grid is ignored.
    pub cell: IgraCell,
    /// What it does to a move. Any of IGRA_CELL_*. Rules for one cell add up.
    pub effects: u32,
}

/// A cell of a movement range, and the way there.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraRangeCell {
    /// The cell.
    pub cell: IgraCell,
    /// The cost of the cheapest way to it that keeps the rules.
    pub cost: f32,
    /// The place in the range of the cell before it on that way, which is an earlier one, or IGRA_NO_ID for the start.
    pub previous: u32,
    /// The effects of the rules that hold there. Any of IGRA_CELL_*.
    pub effects: u32,
}

/// Like `igra_grid_reachable`, under some rules, and with the way to each cell. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_movement_range(
    grid: IgraGrid,
    start: *const IgraCell,
    max_cost: f32,
    rules: *const IgraCellRule,
    rule_count: u32,
    options: *const IgraPathOptions,
    range: *mut IgraRangeCell,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `start`, `rules` and `options` to read, and `range` and `needed` to write.
    guard("igra_grid_movement_range", move || unsafe {
        let (grid, rule_count) = (grid.read("grid")?, args::count("rule_count", rule_count)?);
        let (start, rules) = (args::input("start", start)?, args::slice("rules", rules, rule_count)?);
        let range = args::out_buffer("range", range, capacity, needed)?;
        let needed =
            grid.movement_range(*start, max_cost, rules, &read_path_options(options, &mut None)?, range.items)?;
        range.finish(needed)
    })
}

/// Writes the fewest steps between each two cells on open ground, up to INT32_MAX. They may be off the grid. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_distances(
    grid: IgraGrid,
    pairs: *const IgraPathRequest,
    count: u32,
    distances: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `pairs` to read, and `distances` to write.
    guard("igra_grid_distances", move || unsafe {
        let (grid, count) = (grid.read("grid")?, args::count("count", count)?);
        let (pairs, distances) = (args::slice("pairs", pairs, count)?, args::out_slice("distances", distances, count)?);
        distances.set_each(pairs.iter().map(|&[a, b]: &[_; 2]| grid.distance(a, b)));
        Ok(())
    })
}

/// Lists the cells of the grid that are one step from a cell, anticlockwise from +x, walls included. There are at most
/// 8, and none for a cell off the grid. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_neighbors(
    grid: IgraGrid,
    center: *const IgraCell,
    cells: *mut IgraCell,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `center` to read, and `cells` and `needed` to write.
    guard("igra_grid_neighbors", move || unsafe {
        let (grid, center) = (grid.read("grid")?, args::input("center", center)?);
        args::out_buffer("cells", cells, capacity, needed)?.fill(|cells| {
            grid.neighbors(*center).for_each(|cell| cells.push(cell));
            Ok(())
        })
    })
}

/// Lists the cells of the grid that are from `inner` to `outer` steps from a cell of it, row by row, walls included.
/// A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_ring(
    grid: IgraGrid,
    center: *const IgraCell,
    inner: u32,
    outer: u32,
    cells: *mut IgraCell,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `center` to read, and `cells` and `needed` to write.
    guard("igra_grid_ring", move || unsafe {
        let (grid, center) = (grid.read("grid")?, args::input("center", center)?);
        let cells = args::out_buffer("cells", cells, capacity, needed)?;
        let needed = grid.ring(*center, inner, outer, cells.items)?;
        cells.finish(needed)
    })
}

/// Lists the steps that keep closest to the straight line between two cells of the grid, ends and walls included. The
/// way back has the same cells. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_line(
    grid: IgraGrid,
    start: *const IgraCell,
    goal: *const IgraCell,
    cells: *mut IgraCell,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `start` and `goal` to read, and `cells` and `needed` to write.
    guard("igra_grid_line", move || unsafe {
        let (grid, start, goal) = (grid.read("grid")?, args::input("start", start)?, args::input("goal", goal)?);
        let cells = args::out_buffer("cells", cells, capacity, needed)?;
        let needed = grid.line(*start, *goal, cells.items)?;
        cells.finish(needed)
    })
}
