//! The choices for a crowd.

use super::MAX_NEIGHBORS;
use crate::Result;
use crate::error::check_limit;
use crate::geometry::{GridPlane, check_range};

/// How agents keep out of each other's way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Avoidance {
    /// Reciprocal velocity obstacles: agents see collisions coming, and barely overlap.
    #[default]
    Orca,
    /// Agents that touch push apart. It is cheaper, and a horde may squeeze.
    Separation,
}

/// How a crowd behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrowdOptions {
    /// How agents keep out of each other's way.
    pub avoidance: Avoidance,
    /// The plane that they walk in. A grid or mesh must have the same.
    pub plane: GridPlane,
    /// How many of its nearest neighbours an agent considers. 0 turns avoidance off.
    pub max_neighbors: u32,
    /// How far an agent looks under ORCA, between centres. It is raised to four times the usual radius.
    pub neighbor_distance: f32,
    /// How many seconds ahead ORCA looks.
    pub time_horizon: f32,
    /// Agents further apart in height than this are on different floors.
    pub floor_gap: f32,
    /// A longer step is shortened to this many seconds.
    pub max_seconds: f32,
    /// The seconds without progress after which an agent is stuck.
    pub stuck_time: f32,
    /// The most nodes that path searches expand in a step, or 0 for any number.
    pub max_nodes: u32,
}

impl Default for CrowdOptions {
    fn default() -> Self {
        Self {
            avoidance: Avoidance::Orca,
            plane: GridPlane::Xz,
            max_neighbors: 10,
            neighbor_distance: 3.0,
            time_horizon: 1.0,
            floor_gap: 1.5,
            max_seconds: 0.1,
            stuck_time: 3.0,
            max_nodes: 8192,
        }
    }
}

impl CrowdOptions {
    pub(super) fn check(&self) -> Result {
        check_limit("options.max_neighbors", self.max_neighbors, MAX_NEIGHBORS)?;
        let sizes = [
            ("options.neighbor_distance", self.neighbor_distance),
            ("options.time_horizon", self.time_horizon),
            ("options.floor_gap", self.floor_gap),
            ("options.max_seconds", self.max_seconds),
            ("options.stuck_time", self.stuck_time),
        ];
        sizes.into_iter().try_for_each(|(argument, size)| check_range(argument, size, 1e-3..=1e6))
    }
}
