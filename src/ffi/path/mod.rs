//! Pathfinding: what grids and graphs share.

mod all_pairs;
pub(super) mod flow_field;
pub(super) mod fog;
pub(super) mod graph;
mod graph_queries;
pub(super) mod graph_search;
pub(super) mod grid;
mod grid_options;
mod grid_queries;
pub(super) mod grid_search;
mod sight;
mod tactics;
pub(super) mod walkers;
mod worlds;

pub(super) use grid::IgraGrid;
pub(super) use grid_options::{IgraGridOptions, PLANES, read_grid_options};
pub(super) use worlds::{IgraRouteRequest, IgraWalkOptions};

use super::types::IgraOutcome;
use crate::Outcome;
use bytemuck::{Pod, Zeroable};

/// A cycle of negative cost can be reached, so no path is the cheapest.
pub const IGRA_NEGATIVE_CYCLE: IgraOutcome = 4;
/// The start is off the grid, or is not a node of the graph.
pub const IGRA_START_OUTSIDE: IgraOutcome = -2;
/// The unit cannot stand at the start.
pub const IGRA_START_BLOCKED: IgraOutcome = -3;
/// The goal is off the grid, or is not a node of the graph.
pub const IGRA_GOAL_OUTSIDE: IgraOutcome = -4;
/// The unit cannot stand at the goal.
pub const IGRA_GOAL_BLOCKED: IgraOutcome = -5;
const _: () = {
    assert!(IGRA_NEGATIVE_CYCLE == Outcome::NEGATIVE_CYCLE.0);
    assert!(IGRA_START_OUTSIDE == Outcome::START_OUTSIDE.0 && IGRA_START_BLOCKED == Outcome::START_BLOCKED.0);
    assert!(IGRA_GOAL_OUTSIDE == Outcome::GOAL_OUTSIDE.0 && IGRA_GOAL_BLOCKED == Outcome::GOAL_BLOCKED.0);
};

/// One answer of a batch. Its cells, nodes or points are elements offset to offset + count - 1 of the batch's buffer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraPath {
    /// Whether there is a path. An end on a wall or off the map gives a negative outcome that says which.
    pub outcome: IgraOutcome,
    /// The sum of its steps' costs, right to 1 part in 100,000, or 0 without a path.
    pub cost: f32,
    /// Where it starts in the buffer.
    pub offset: u32,
    /// How many elements it has there, both ends included.
    pub count: u32,
}
