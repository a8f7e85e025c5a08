//! Walkers: D* Lite planners, which repair their plans as they move and as the map changes.

use super::IgraPath;
use super::graph::IgraGraph;
use super::grid::IgraGrid;
use super::grid_options::{IgraPathOptions, read_path_options};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::path::{GraphWalker, GridWalker};
use bytemuck::{Pod, Zeroable};

/// Keeps one unit's cheapest path on a grid up to date, by D* Lite. It takes 20 bytes a cell.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGridWalker {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraGridWalker => GridWalker);

/// Keeps one walker's cheapest path on a graph up to date, by D* Lite. It takes 20 bytes a node.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGraphWalker {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraGraphWalker => GraphWalker);

/// Makes a walker with no goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_walker_create(out: *mut IgraGridWalker) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_grid_walker_create", move || unsafe {
        args::output("out", out)?.write(IgraGridWalker::new(GridWalker::default())?)
    })
}

/// Forgets the plan, and takes a new goal. It reads all options but `partial`. A writer, and a reader of the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_walker_set_goal(
    walker: IgraGridWalker,
    grid: IgraGrid,
    goal: *const IgraCell,
    options: *const IgraPathOptions,
) -> IgraStatus {
    // SAFETY: the caller lends `goal` and `options` to read.
    guard("igra_grid_walker_set_goal", move || unsafe {
        let (mut walker, grid) = (walker.write("walker")?, grid.read("grid")?);
        walker.set_goal(&grid, *args::input("goal", goal)?, &read_path_options(options, &mut None)?)
    })
}

/// Plans from where the walker is now, catching up with the grid's edits; after more than 1,024 it starts afresh.
/// It expands up to `max_nodes` nodes, or with 0 as many as it takes, and the outcome is IGRA_IN_PROGRESS until it is
/// done. A writer, and a reader of the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_walker_plan(
    walker: IgraGridWalker,
    grid: IgraGrid,
    start: *const IgraCell,
    max_nodes: u64,
    path: *mut IgraPath,
) -> IgraStatus {
    // SAFETY: the caller lends `start` to read, and `path` to write.
    guard("igra_grid_walker_plan", move || unsafe {
        let (mut walker, grid, path) = (walker.write("walker")?, grid.read("grid")?, args::output("path", path)?);
        path.write(walker.plan(&grid, *args::input("start", start)?, max_nodes)?)
    })
}

/// Writes the cells of the last plan. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_walker_cells(
    walker: IgraGridWalker,
    cells: *mut IgraCell,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `cells` and `needed` to write.
    guard("igra_grid_walker_cells", move || unsafe {
        let walker = walker.read("walker")?;
        args::out_buffer("cells", cells, capacity, needed)?.copy_from(walker.cells())
    })
}

/// Frees the walker.
#[unsafe(no_mangle)]
pub extern "C" fn igra_grid_walker_destroy(walker: IgraGridWalker) -> IgraStatus {
    guard("igra_grid_walker_destroy", move || walker.destroy("walker"))
}

/// Makes a walker with no plan.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_walker_create(out: *mut IgraGraphWalker) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_graph_walker_create", move || unsafe {
        args::output("out", out)?.write(IgraGraphWalker::new(GraphWalker::default())?)
    })
}

/// Plans from where the walker is now, catching up with the graph's edits. After more than 1,024, or for a new goal,
/// it starts afresh. It expands up to `max_nodes` nodes, or with 0 as many as it takes, and the outcome is
/// IGRA_IN_PROGRESS until it is done. A negative weight fails the call. A writer, and a reader of the graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_walker_plan(
    walker: IgraGraphWalker,
    graph: IgraGraph,
    start: u32,
    goal: u32,
    max_nodes: u64,
    path: *mut IgraPath,
) -> IgraStatus {
    // SAFETY: the caller lends `path` to write.
    guard("igra_graph_walker_plan", move || unsafe {
        let (mut walker, graph, path) = (walker.write("walker")?, graph.read("graph")?, args::output("path", path)?);
        path.write(walker.plan(&graph, start, goal, max_nodes)?)
    })
}

/// Writes the nodes of the last plan. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_walker_nodes(
    walker: IgraGraphWalker,
    nodes: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `nodes` and `needed` to write.
    guard("igra_graph_walker_nodes", move || unsafe {
        let walker = walker.read("walker")?;
        args::out_buffer("nodes", nodes, capacity, needed)?.copy_from(walker.nodes())
    })
}

/// Frees the walker.
#[unsafe(no_mangle)]
pub extern "C" fn igra_graph_walker_destroy(walker: IgraGraphWalker) -> IgraStatus {
    guard("igra_graph_walker_destroy", move || walker.destroy("walker"))
}
