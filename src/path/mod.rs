//! Cheapest paths on grids and graphs. Costs are fixed-point, so every machine finds the same path.

pub(crate) mod batch;
mod changes;
mod cost;
mod frontier;
mod graph;
pub(crate) mod grid;
mod labels;
mod outcome;
pub(crate) mod queue;
mod replan;
mod ring;
mod walk;

pub use graph::{
    Algorithm, AllPairs, Edge, Graph, GraphOptions, GraphRequest, GraphSearch, GraphSearchOptions, GraphWalker,
    RouteRequest,
};
pub use grid::{
    CornerRule, FlowField, FlowSample, Grid, GridLayout, GridOptions, GridPlane, GridSearch, GridWalker, Neighbors,
    PathOptions, PathRequest, PathShape, ReachedCell, TerrainCosts,
};
pub use outcome::Path;
pub use walk::WalkOptions;
