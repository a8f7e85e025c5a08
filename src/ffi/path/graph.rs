//! A graph's life, its edges and its positions.

use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::options::{self, options_for};
use crate::ffi::types::*;
use crate::path::{Graph, GraphOptions};
use bytemuck::{Pod, Zeroable};

/// The most nodes in a graph.
pub const IGRA_MAX_GRAPH_NODES: u32 = 67_108_864;
/// The most edges in a graph. The magnitudes of their finite weights add up to at most 2^36.
pub const IGRA_MAX_GRAPH_EDGES: u32 = 67_108_864;
/// The most nodes in an adjacency matrix.
pub const IGRA_MAX_MATRIX_NODES: u32 = 8192;
const _: () = {
    assert!(IGRA_MAX_GRAPH_NODES == Graph::MAX_NODES && IGRA_MAX_GRAPH_EDGES == Graph::MAX_EDGES);
    assert!(IGRA_MAX_MATRIX_NODES == Graph::MAX_MATRIX_NODES);
};

/// Nodes numbered from 0, joined by weighted edges.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGraph {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraGraph => Graph);

/// A link between two nodes. Parallel edges and loops are allowed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGraphEdge {
    /// The node that it leaves.
    pub from: u32,
    /// The node that it enters.
    pub to: u32,
    /// What it costs, rounded to a multiple of 2^-24. Infinity closes it.
    pub weight: f32,
}

/// A graph's size and kind.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGraphInfo {
    /// The number of nodes.
    pub node_count: u32,
    /// The number of edges, closed ones included.
    pub edge_count: u32,
    /// Whether edges lead one way only.
    pub directed: u32,
}

/// What kind of graph to make. The default is an undirected one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGraphOptions {
    /// Set by `igra_graph_options_init`.
    pub struct_size: u32,
    /// Whether edges lead one way only.
    pub directed: u32,
    /// Whether a 0 in an adjacency matrix is a free edge, rather than none.
    pub zero_is_edge: u32,
}

options_for! { options: IgraGraphOptions => GraphOptions { zero_is_edge, directed } }

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_options_init(options: *mut IgraGraphOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_graph_options_init", move || unsafe { options::init(options, size) })
}

/// Makes a graph from a list of edges, which keep their indices. An edge to a missing node fails the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_create(
    node_count: u32,
    edges: *const IgraGraphEdge,
    edge_count: u32,
    options: *const IgraGraphOptions,
    out: *mut IgraGraph,
) -> IgraStatus {
    // SAFETY: the caller lends `edges` and `options` to read, and `out` to write.
    guard("igra_graph_create", move || unsafe {
        check_limit("edge_count", edge_count, Graph::MAX_EDGES)?;
        let (edges, out) = (args::slice("edges", edges, edge_count as usize)?, args::output("out", out)?);
        out.write(IgraGraph::new(Graph::new(node_count, edges, &IgraGraphOptions::read(options)?)?)?)
    })
}

/// Makes a graph whose edge from a to b weighs element a * node_count + b; infinity and, by default, 0 mean no edge.
/// Edges are numbered row by row. An undirected graph's matrix is symmetric, and its upper half counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_create_from_matrix(
    node_count: u32,
    matrix: *const f32,
    options: *const IgraGraphOptions,
    out: *mut IgraGraph,
) -> IgraStatus {
    // SAFETY: the caller lends `matrix` and `options` to read, and `out` to write.
    guard("igra_graph_create_from_matrix", move || unsafe {
        check_limit("node_count", node_count, Graph::MAX_MATRIX_NODES)?;
        let (matrix, out) = (args::slice("matrix", matrix, node_count.pow(2) as usize)?, args::output("out", out)?);
        out.write(IgraGraph::new(Graph::from_matrix(node_count, matrix, &IgraGraphOptions::read(options)?)?)?)
    })
}

/// Describes the graph. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_info(graph: IgraGraph, out: *mut IgraGraphInfo) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_graph_info", move || unsafe {
        let graph = graph.read("graph")?;
        let (node_count, edge_count) = (graph.node_count(), graph.edges().len() as u32);
        args::write("out", out, IgraGraphInfo { node_count, edge_count, directed: graph.is_directed().into() })
    })
}

/// Writes every edge, with the weight that it has now. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_edges(
    graph: IgraGraph,
    edges: *mut IgraGraphEdge,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `edges` and `needed` to write.
    guard("igra_graph_edges", move || unsafe {
        let graph = graph.read("graph")?;
        args::out_buffer("edges", edges, capacity, needed)?.copy_from(graph.edges())
    })
}

/// Writes the position of each node, or nothing if there are none. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_positions(
    graph: IgraGraph,
    positions: *mut IgraVec3,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `positions` and `needed` to write.
    guard("igra_graph_positions", move || unsafe {
        let graph = graph.read("graph")?;
        args::out_buffer("positions", positions, capacity, needed)?.copy_from(graph.positions())
    })
}

/// Appends edges. This lists all edges again, so add many at once, and close and open doors by their weights.
/// A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_add_edges(
    graph: IgraGraph,
    edges: *const IgraGraphEdge,
    edge_count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `edges` to read.
    guard("igra_graph_add_edges", move || unsafe {
        graph.write("graph")?.add_edges(args::slice("edges", edges, args::count("edge_count", edge_count)?)?)
    })
}

/// Gives each edge, by its index, a new weight, in order. Infinity closes an edge. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_set_weights(
    graph: IgraGraph,
    edges: *const u32,
    weights: *const f32,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `edges` and `weights` to read.
    guard("igra_graph_set_weights", move || unsafe {
        let (mut graph, count) = (graph.write("graph")?, args::count("count", count)?);
        graph.set_weights(args::slice("edges", edges, count)?, args::slice("weights", weights, count)?)
    })
}

/// Gives every node a position, or with a count of 0 takes them away. They guide A* and walkers, and never change a
/// cost. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_set_positions(
    graph: IgraGraph,
    positions: *const IgraVec3,
    stride: u32,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `positions` to read.
    guard("igra_graph_set_positions", move || unsafe {
        let (mut graph, count) = (graph.write("graph")?, args::count("count", count)?);
        graph.set_positions(args::strided(["positions", "stride"], positions, stride, count)?)
    })
}

/// Writes the graph's edges and positions as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_save(
    graph: IgraGraph,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_graph_save", move || unsafe {
        let graph = graph.read("graph")?;
        args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&graph.save()?)
    })
}

/// Makes a graph from a save of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_load(bytes: *const u8, size: u32, out: *mut IgraGraph) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_graph_load", move || unsafe {
        let (bytes, out) = (args::saved(bytes, size)?, args::output("out", out)?);
        out.write(IgraGraph::new(Graph::load(bytes)?)?)
    })
}

/// Frees the graph.
#[unsafe(no_mangle)]
pub extern "C" fn igra_graph_destroy(graph: IgraGraph) -> IgraStatus {
    guard("igra_graph_destroy", move || graph.destroy("graph"))
}
