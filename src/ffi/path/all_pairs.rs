//! Tables of all the paths of a graph.

use super::IgraPath;
use super::graph::IgraGraph;
use super::graph_queries::IgraGraphRequest;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::path::AllPairs;
use bytemuck::{Pod, Zeroable};

/// The most nodes for `igra_all_pairs_create`. Its time is that of a search from each, and at most cubic.
pub const IGRA_MAX_ALL_PAIRS_NODES: u32 = 4096;
const _: () = assert!(IGRA_MAX_ALL_PAIRS_NODES == AllPairs::MAX_NODES);

/// The cheapest paths between all nodes of a graph as it was. It takes 6 bytes a pair, and never changes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraAllPairs {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraAllPairs => AllPairs);

/// Runs Johnson's algorithm, or on a dense graph Floyd-Warshall. It takes negative weights; a negative cycle fails the
/// call. A reader of the graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_all_pairs_create(graph: IgraGraph, out: *mut IgraAllPairs) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_all_pairs_create", move || unsafe {
        let (graph, out) = (graph.read("graph")?, args::output("out", out)?);
        out.write(IgraAllPairs::new(AllPairs::new(&graph)?)?)
    })
}

/// Writes the cost from a to b at a * node_count + b, infinite where there is no path. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_all_pairs_costs(
    table: IgraAllPairs,
    costs: *mut f32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `costs` and `needed` to write.
    guard("igra_all_pairs_costs", move || unsafe {
        let table = table.read("table")?;
        args::out_buffer("costs", costs, capacity, needed)?.copy_from(table.costs())
    })
}

/// Reads off the path for each request, as `igra_graph_find_paths` would write it. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_all_pairs_paths(
    table: IgraAllPairs,
    requests: *const IgraGraphRequest,
    count: u32,
    paths: *mut IgraPath,
    nodes: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `requests` to read, and `paths`, `nodes` and `needed` to write.
    guard("igra_all_pairs_paths", move || unsafe {
        let (table, count) = (table.read("table")?, args::count("count", count)?);
        let (requests, paths) = (args::slice("requests", requests, count)?, args::out_slice("paths", paths, count)?);
        let nodes = args::out_buffer("nodes", nodes, capacity, needed)?;
        let needed = table.paths(requests, paths, nodes.items)?;
        nodes.finish(needed)
    })
}

/// Frees the table.
#[unsafe(no_mangle)]
pub extern "C" fn igra_all_pairs_destroy(table: IgraAllPairs) -> IgraStatus {
    guard("igra_all_pairs_destroy", move || table.destroy("table"))
}
