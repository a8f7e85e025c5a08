//! A graph's save holds its edges and positions.

use super::{Edge, Graph, GraphOptions};
use crate::Result;
use crate::save::Format;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

const FORMAT: Format = Format { tag: *b"GRPH", name: "graph", version: 1 };

#[derive(Serialize, Deserialize)]
struct Body<'a> {
    node_count: u32,
    directed: bool,
    #[serde(deserialize_with = "crate::save::borrowed_list")]
    edges: Cow<'a, [Edge]>,
    #[serde(deserialize_with = "crate::save::borrowed_list")]
    positions: Cow<'a, [Vec3]>,
}

impl Graph {
    /// The graph as bytes that load on any machine.
    pub fn save(&self) -> Result<Vec<u8>> {
        let (edges, positions) = (self.edges().into(), self.positions().into());
        FORMAT.write(&Body { node_count: self.node_count(), directed: self.is_directed(), edges, positions })
    }

    /// The graph that was saved.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let Body { node_count, directed, edges, positions } = FORMAT.read(bytes)?;
        let graph = Self::new(node_count, &edges, &GraphOptions { directed, ..GraphOptions::default() });
        let placed = graph.and_then(|mut graph| graph.set_positions(&positions).map(|()| graph));
        placed.map_err(|error| FORMAT.blame(error))
    }
}
