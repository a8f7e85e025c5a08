//! A graph's save holds its edges and positions.

use super::{Edge, Graph, GraphOptions};
use crate::Result;
use crate::batch::memory::copied;
use crate::save::{Body, Format, List, saved_as};
use glam::Vec3;
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"GRPH", name: "graph" };

saved_as! { struct EdgeV1 for Edge { from: u32, to: u32, weight: f32 } }

#[derive(Serialize, Deserialize)]
struct GraphV1 {
    node_count: u32,
    directed: bool,
    edges: List<EdgeV1>,
    positions: List<Vec3>,
}

impl Body<'_> for GraphV1 {}

impl Graph {
    /// The graph as bytes that load on any machine.
    pub fn save(&self) -> Result<Vec<u8>> {
        let (edges, positions) = (List::of(self.edges.iter().copied())?, List(copied(&self.positions)?));
        FORMAT.write(&GraphV1 { node_count: self.node_count(), directed: self.is_directed(), edges, positions })
    }

    /// The graph that was saved.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let GraphV1 { node_count, directed, edges, positions: List(positions) } = FORMAT.read(bytes)?;
        let graph = Self::new(node_count, &edges.convert()?, &GraphOptions { directed, ..GraphOptions::default() });
        let placed = graph.and_then(|mut graph| graph.set_positions(&positions).map(|()| graph));
        placed.map_err(|error| FORMAT.blame(error))
    }
}
