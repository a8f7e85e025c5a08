//! An obstacle or a volume, as the edges of convex parts.

use super::hash;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::geometry::Aabb;
use glam::Vec3;

/// The convex hull of some edges, and all within a radius of it. With y up.
#[derive(Clone, Debug)]
pub struct Part {
    pub edges: Vec<[Vec3; 2]>,
    pub radius: f32,
    pub bounds: Aabb,
}

#[derive(Debug)]
pub struct Shape {
    pub parts: Vec<Part>,
    /// The area that a volume gives the floor. An obstacle has none.
    pub area: Option<u8>,
    pub bounds: Aabb,
    pub hash: u64,
}

impl Shape {
    pub fn new(parts: impl IntoIterator<Item = (Vec<[Vec3; 2]>, f32)>, area: Option<u8>) -> Result<Self> {
        let mut shape = Self { parts: Vec::new(), area, bounds: Aabb::EMPTY, hash: area.map_or(99, u64::from) };
        for (edges, radius) in parts {
            let bounds = Aabb::from_points(edges.as_flattened().iter().copied()).grown(radius);
            shape.hash = hash::of(hash::mix(shape.hash, radius.to_bits()), &edges);
            shape.bounds = shape.bounds.merge(&bounds);
            shape.parts.try_push(Part { edges, radius, bounds })?;
        }
        Ok(shape)
    }

    /// The order of carving, which follows from the shapes alone: volumes by rising area, and then obstacles.
    pub fn rank(&self) -> (u8, u64) {
        (self.area.unwrap_or(u8::MAX), self.hash)
    }
}
