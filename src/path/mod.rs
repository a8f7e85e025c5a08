//! Cheapest paths on grids and graphs. Costs are fixed-point, so every machine finds the same path.

pub(crate) mod batch;
mod bucket_queue;
mod changes;
mod cost;
mod dstar_lite;
mod graph;
pub(crate) mod grid;
mod labels;
mod outcome;
pub(crate) mod queue;
mod walkability;

pub use crate::geometry::GridPlane;
pub use changes::Version;
pub use graph::{
    Algorithm, AllPairs, Edge, Graph, GraphOptions, GraphRequest, GraphSearch, GraphSearchOptions, GraphWalker,
    RouteRequest,
};
pub use grid::{
    CellRect, CellRule, CornerRule, FlowField, FlowSample, Fog, Grid, GridLayout, GridOptions, GridSearch, GridWalker,
    Neighbors, PathOptions, PathRequest, PathShape, RangeCell, ReachedCell, SightOptions, TerrainCosts, Viewer,
    Visibility,
};
pub use outcome::Path;
pub(crate) use outcome::StoredPath;
pub use walkability::WalkOptions;

/// A table's entries for the eight cells round one of a grid, by direction.
#[inline(always)]
fn around<T: Copy>(table: &[T], index: usize, stride: usize) -> [T; 8] {
    // A stride that cannot overflow lets one check of the bounds do for all.
    let stride = stride as u32 as usize;
    let cells = &table[index - stride - 1..][..2 * stride + 3];
    let (level, above) = (stride, 2 * stride);
    [cells[level + 2], cells[above + 1], cells[level], cells[1], cells[above + 2], cells[above], cells[0], cells[2]]
}
