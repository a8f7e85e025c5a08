//! Carving: what is left of a tile's polygons once obstacles, volumes and an agent's clearance are taken out.
//! It is a function of the level as it stands, so it has no history.

mod cut;
mod footprint;
mod join;
mod split;

pub use cut::cut;
pub use join::join;

use glam::{DVec2, Vec3};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
struct Piece {
    corners: Range<u32>,
    polygon: u16,
    area: u8,
}

/// An edge of a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Edge {
    polygon: u16,
    piece: u16,
    label: u32,
    ends: [Vec3; 2],
}

/// The pieces of a tile's carved polygons.
#[derive(Debug, Default, PartialEq)]
pub struct Pieces {
    /// For each polygon, unless it is whole.
    of_polygon: Vec<Option<Range<u32>>>,
    pieces: Vec<Piece>,
    /// Each with the label of the edge that starts there.
    corners: Vec<(Vec3, u32)>,
    /// By polygon and label.
    edges: Vec<Edge>,
}

impl Pieces {
    #[inline]
    pub fn is_carved(&self, polygon: usize) -> bool {
        self.of_polygon.get(polygon).is_some_and(Option::is_some)
    }

    pub fn is_empty(&self) -> bool {
        self.of_polygon.is_empty()
    }

    /// The edges of a piece, seen from above.
    pub fn outline(&self, piece: usize) -> impl Iterator<Item = [DVec2; 2]> {
        self.ring(&self.pieces[piece]).map(|(ends, _)| ends.map(super::plan::flat))
    }

    fn ring(&self, piece: &Piece) -> impl Iterator<Item = ([Vec3; 2], u32)> {
        let corners = &self.corners[super::floor::indices(&piece.corners)];
        corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| ([from.0, to.0], from.1))
    }

    fn edges_on(&self, polygon: usize, label: u32) -> impl Iterator<Item = &Edge> {
        let key = (polygon as u16, label);
        let first = self.edges.partition_point(|edge| (edge.polygon, edge.label) < key);
        self.edges[first..].iter().take_while(move |edge| (edge.polygon, edge.label) == key)
    }
}
