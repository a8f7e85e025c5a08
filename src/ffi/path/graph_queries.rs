//! Questions to a graph. All are readers.

use super::IgraPath;
use super::graph::IgraGraph;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::options::{self, options_for};
use crate::ffi::types::*;
use crate::path::{Algorithm, GraphSearchOptions};
use bytemuck::{Pod, Zeroable};

/// Dijkstra's search, guided by the nodes' positions if there are any. Always exact. It takes no negative weights.
pub const IGRA_GRAPH_SEARCH_A_STAR: u32 = 0;
/// Takes no notice of positions, and no negative weights.
pub const IGRA_GRAPH_SEARCH_DIJKSTRA: u32 = 1;
/// The fewest edges. Every open edge costs 1.
pub const IGRA_GRAPH_SEARCH_BREADTH_FIRST: u32 = 2;
/// Takes negative weights. If a negative cycle can be reached from the start, that is the result.
pub const IGRA_GRAPH_SEARCH_BELLMAN_FORD: u32 = 3;
const ALGORITHMS: [Algorithm; 4] =
    [Algorithm::AStar, Algorithm::Dijkstra, Algorithm::BreadthFirst, Algorithm::BellmanFord];

/// The two ends of a path on a graph.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGraphRequest {
    /// The node where the path begins.
    pub start: u32,
    /// The node where it ends.
    pub goal: u32,
}

/// The choices for a search of a graph. The default is A* with no limit.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGraphSearchOptions {
    /// Set by `igra_graph_search_options_init`.
    pub struct_size: u32,
    /// How to search. One of IGRA_GRAPH_SEARCH_*.
    pub algorithm: u32,
    /// Costlier paths are not found. Inclusive, and infinite by default.
    pub max_cost: f32,
}

options_for! { options: IgraGraphSearchOptions => GraphSearchOptions { algorithm in ALGORITHMS, max_cost } }

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_search_options_init(options: *mut IgraGraphSearchOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_graph_search_options_init", move || unsafe { options::init(options, size) })
}

/// Finds the cheapest path for each request. With IGRA_NEGATIVE_CYCLE a path's nodes and cost are those of the cycle,
/// which ends where it starts. With IGRA_BUFFER_TOO_SMALL, `paths` is still complete. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_find_paths(
    graph: IgraGraph,
    requests: *const IgraGraphRequest,
    count: u32,
    options: *const IgraGraphSearchOptions,
    paths: *mut IgraPath,
    nodes: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `requests` and `options` to read, and `paths`, `nodes` and `needed` to write.
    guard("igra_graph_find_paths", move || unsafe {
        let (graph, count) = (graph.read("graph")?, args::count("count", count)?);
        let (requests, paths) = (args::slice("requests", requests, count)?, args::out_slice("paths", paths, count)?);
        let nodes = args::out_buffer("nodes", nodes, capacity, needed)?;
        let needed = graph.find_paths(requests, &IgraGraphSearchOptions::read(options)?, paths, nodes.items)?;
        nodes.finish(needed)
    })
}

/// Writes every node's cost from the nearest source, infinite if there is no path, and the node before it, or
/// IGRA_NO_ID. `previous` may be NULL. Both arrays have room for `capacity` nodes. The outcome is IGRA_FOUND, or
/// IGRA_NEGATIVE_CYCLE with nothing written. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_costs_from(
    graph: IgraGraph,
    sources: *const u32,
    source_count: u32,
    options: *const IgraGraphSearchOptions,
    outcome: *mut IgraOutcome,
    costs: *mut f32,
    previous: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `sources` and `options` to read, and `outcome`, `costs`, `previous` and `needed` to
    // write.
    guard("igra_graph_costs_from", move || unsafe {
        let graph = graph.read("graph")?;
        let sources = args::slice("sources", sources, args::count("source_count", source_count)?)?;
        let (outcome, options) = (args::output("outcome", outcome)?, IgraGraphSearchOptions::read(options)?);
        let (costs, nodes) = (args::out_buffer("costs", costs, capacity, needed)?, graph.node_count() as usize);
        if let Some(costs) = costs.items.get_mut(..nodes) {
            let previous = (!previous.is_null()).then(|| args::out_slice("previous", previous, nodes)).transpose()?;
            outcome.write(graph.write_costs_from(sources, &options, costs, previous)?)?;
        }
        costs.finish(nodes)
    })
}

/// Looks for a negative cycle anywhere; it ends where it starts. The outcome is IGRA_NEGATIVE_CYCLE or IGRA_NONE.
/// In an undirected graph, every negative edge is one. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_find_negative_cycle(
    graph: IgraGraph,
    cycle: *mut IgraPath,
    nodes: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `cycle`, `nodes` and `needed` to write.
    guard("igra_graph_find_negative_cycle", move || unsafe {
        let (graph, cycle) = (graph.read("graph")?, args::output("cycle", cycle)?);
        let nodes = args::out_buffer("nodes", nodes, capacity, needed)?;
        let found = graph.find_negative_cycle(nodes.items)?;
        cycle.write(found)?;
        nodes.finish(found.count as usize)
    })
}
