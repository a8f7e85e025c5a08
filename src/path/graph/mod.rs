//! Weighted graphs. Edges keep the index that they were given at, and each node's are listed in that order.

mod adjacency;
mod all_pairs;
mod bellman_ford;
mod edit;
mod floyd_warshall;
mod johnson;
mod options;
mod planner;
mod query;
mod save;
mod searcher;
mod sliced;
mod state;
mod waypoints;
mod weights;

pub use all_pairs::AllPairs;
pub use options::{Algorithm, GraphSearchOptions};
pub use planner::GraphWalker;
pub use query::GraphRequest;
pub use sliced::GraphSearch;
pub use waypoints::RouteRequest;

use super::changes::Changes;
use crate::batch::memory::{TryVec, filled};
use crate::error::{check_length, check_limit};
use crate::state::PageDigests;
use crate::{Error, Result};
use adjacency::Adjacency;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use weights::Weights;

/// A link between two nodes. Parallel edges and loops are allowed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Edge {
    /// The node that it leaves.
    pub from: u32,
    /// The node that it enters.
    pub to: u32,
    /// What it costs, rounded to a multiple of 2⁻²⁴. Infinity closes it.
    pub weight: f32,
}

/// What kind of graph to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphOptions {
    /// Whether edges lead one way only.
    pub directed: bool,
    /// Whether a 0 in an adjacency matrix is a free edge, rather than none.
    pub zero_is_edge: bool,
}

/// Nodes numbered from 0, joined by weighted edges.
pub struct Graph {
    edges: Vec<Edge>,
    outgoing: Adjacency,
    /// Only in a directed graph.
    incoming: Option<Adjacency>,
    /// One per node, or none.
    positions: Vec<Vec3>,
    weights: Weights,
    changes: Changes,
    /// A term for each edge, and a digest of the positions.
    sums: [u64; 2],
    /// Of the edges, and of the positions.
    pages: [PageDigests; 2],
}

/// Edges, or positions, in a page of the state.
const PAGE: usize = 256;

impl Graph {
    /// The most nodes.
    pub const MAX_NODES: u32 = 1 << 26;
    /// The most edges.
    pub const MAX_EDGES: u32 = 1 << 26;
    /// The most nodes in an adjacency matrix.
    pub const MAX_MATRIX_NODES: u32 = 8192;
    /// The most that the magnitudes of all finite weights may add up to, which keeps every sum exact.
    pub const MAX_TOTAL_WEIGHT: u64 = 1 << 36;

    /// Makes a graph from a list of edges.
    pub fn new(node_count: u32, edges: &[Edge], options: &GraphOptions) -> Result<Self> {
        check_limit("node_count", node_count, Self::MAX_NODES)?;
        let empty = || Ok::<_, Error>(Adjacency::without_edges(filled(0, node_count as usize + 1)?));
        let mut graph = Self {
            edges: Vec::new(),
            outgoing: empty()?,
            incoming: options.directed.then(empty).transpose()?,
            positions: Vec::new(),
            weights: Weights::default(),
            changes: Changes::new(0)?,
            sums: [0; 2],
            pages: Default::default(),
        };
        graph.append(edges)?;
        graph.changes.restart(graph.content());
        Ok(graph)
    }

    /// Makes a graph whose edge from `a` to `b` weighs `matrix[a * node_count + b]`; infinity and, by default, 0 mean
    /// no edge. Edges are numbered row by row. An undirected graph's matrix is symmetric, and its upper half counts.
    pub fn from_matrix(node_count: u32, matrix: &[f32], options: &GraphOptions) -> Result<Self> {
        check_limit("node_count", node_count, Self::MAX_MATRIX_NODES)?;
        check_length("matrix", matrix.len(), (node_count * node_count) as usize)?;
        let mut edges = Vec::new();
        for (index, &weight) in matrix.iter().enumerate() {
            let (from, to) = (index as u32 / node_count, index as u32 % node_count);
            weights::check("matrix", index, weight)?;
            if !options.directed && from > to {
                let mirror = matrix[(to * node_count + from) as usize];
                if weight != mirror {
                    let reason =
                        format_args!("is {weight} from {from} to {to} but {mirror} back, in an undirected graph");
                    return Err(Error::invalid_item("matrix", index, reason));
                }
            } else if weight != f32::INFINITY && (weight != 0.0 || options.zero_is_edge) {
                edges.try_push(Edge { from, to, weight })?;
            }
        }
        Self::new(node_count, &edges, options)
    }

    /// The number of nodes.
    pub fn node_count(&self) -> u32 {
        self.outgoing.node_count() as u32
    }

    /// Every edge, with the weight that it has now.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// A position for each node, or none.
    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    /// Whether edges lead one way only.
    pub fn is_directed(&self) -> bool {
        self.incoming.is_some()
    }

    /// The end of an edge that is not `node`.
    fn across(&self, edge: u32, node: u32) -> u32 {
        let Edge { from, to, .. } = self.edges[edge as usize];
        from ^ to ^ node
    }
}

impl std::fmt::Debug for Graph {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Graph of {} nodes and {} edges", self.node_count(), self.edges.len())
    }
}
