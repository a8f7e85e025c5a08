//! Graph searches that are spread over frames.

use super::IgraPath;
use super::graph::IgraGraph;
use super::graph_queries::IgraGraphSearchOptions;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::path::GraphSearch;
use bytemuck::{Pod, Zeroable};

/// A search that runs a few nodes at a time, and ends with the path that `igra_graph_find_paths` gives.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGraphSearch {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraGraphSearch => GraphSearch);

/// Makes a search with no request.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_search_create(out: *mut IgraGraphSearch) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_graph_search_create", move || unsafe {
        args::output("out", out)?.write(IgraGraphSearch::new(GraphSearch::default())?)
    })
}

/// Drops any earlier request, and takes a new one. A writer, and a reader of the graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_search_start(
    search: IgraGraphSearch,
    graph: IgraGraph,
    start: u32,
    goal: u32,
    options: *const IgraGraphSearchOptions,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read.
    guard("igra_graph_search_start", move || unsafe {
        let (mut search, graph) = (search.write("search")?, graph.read("graph")?);
        search.start(&graph, start, goal, &IgraGraphSearchOptions::read(options)?)
    })
}

/// Expands up to `max_nodes` nodes, or with 0 as many as it takes. The outcome is IGRA_IN_PROGRESS until the search
/// ends. An unfinished search starts again if the graph has changed. A writer, and a reader of the graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_search_advance(
    search: IgraGraphSearch,
    graph: IgraGraph,
    max_nodes: u64,
    path: *mut IgraPath,
) -> IgraStatus {
    // SAFETY: the caller lends `path` to write.
    guard("igra_graph_search_advance", move || unsafe {
        let (mut search, graph, path) = (search.write("search")?, graph.read("graph")?, args::output("path", path)?);
        path.write(search.advance(&graph, max_nodes)?)
    })
}

/// Writes the nodes of the finished path. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_search_nodes(
    search: IgraGraphSearch,
    nodes: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `nodes` and `needed` to write.
    guard("igra_graph_search_nodes", move || unsafe {
        let search = search.read("search")?;
        args::out_buffer("nodes", nodes, capacity, needed)?.copy_from(search.nodes())
    })
}

/// Frees the search.
#[unsafe(no_mangle)]
pub extern "C" fn igra_graph_search_destroy(search: IgraGraphSearch) -> IgraStatus {
    guard("igra_graph_search_destroy", move || search.destroy("search"))
}
