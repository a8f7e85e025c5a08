//! The convex pieces that carving leaves of a tile's polygons, before they are joined.

use super::floor::indices;
use glam::Vec3;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub corners: Range<u32>,
    pub polygon: u16,
    pub area: u8,
}

/// An edge of a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub polygon: u16,
    pub piece: u16,
    pub label: u32,
    pub ends: [Vec3; 2],
}

/// The pieces of a tile's carved polygons.
#[derive(Debug, Default, PartialEq)]
pub struct Pieces {
    /// For each polygon, unless it is whole.
    pub of_polygon: Vec<Option<Range<u32>>>,
    pub pieces: Vec<Piece>,
    /// Each with the label of the edge that starts there.
    pub corners: Vec<(Vec3, u32)>,
    /// By polygon and label.
    pub edges: Vec<Edge>,
}

impl Pieces {
    #[inline]
    pub fn is_carved(&self, polygon: usize) -> bool {
        self.of_polygon.get(polygon).is_some_and(Option::is_some)
    }

    pub fn is_empty(&self) -> bool {
        self.of_polygon.is_empty()
    }

    pub fn outline(&self, piece: usize) -> impl Iterator<Item = Vec3> {
        self.corners[indices(&self.pieces[piece].corners)].iter().map(|corner| corner.0)
    }

    pub fn ring(&self, piece: &Piece) -> impl Iterator<Item = ([Vec3; 2], u32)> {
        let corners = &self.corners[indices(&piece.corners)];
        corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| ([from.0, to.0], from.1))
    }

    pub fn edges_on(&self, polygon: usize, label: u32) -> impl Iterator<Item = &Edge> {
        let key = (polygon as u16, label);
        let first = self.edges.partition_point(|edge| (edge.polygon, edge.label) < key);
        self.edges[first..].iter().take_while(move |edge| (edge.polygon, edge.label) == key)
    }
}
