//! The choices for a search of a graph.

/// How to search a graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Dijkstra's search, guided by the nodes' positions if there are any. Always exact.
    #[default]
    AStar,
    /// Takes no notice of positions.
    Dijkstra,
    /// The fewest edges. Every open edge costs 1.
    BreadthFirst,
    /// Takes negative weights. If a negative cycle can be reached from the start, that is the result.
    BellmanFord,
}

/// The choices for a search of a graph.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GraphSearchOptions {
    /// How to search.
    pub algorithm: Algorithm,
    /// Costlier paths are not found. Inclusive, and infinite by default.
    pub max_cost: f32,
}

impl Default for GraphSearchOptions {
    fn default() -> Self {
        Self { algorithm: Algorithm::AStar, max_cost: f32::INFINITY }
    }
}
