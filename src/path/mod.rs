//! Cheapest paths on grids and graphs. Costs are fixed-point, so every machine finds the same path.

mod batch;
mod changes;
mod cost;
pub(crate) mod grid;
mod labels;
mod outcome;
pub(crate) mod queue;

pub use grid::{
    CornerRule, FlowField, FlowSample, Grid, GridLayout, GridOptions, GridPlane, GridSearch, Neighbors, PathOptions,
    PathRequest, PathShape, ReachedCell, TerrainCosts,
};
pub use outcome::Path;
