//! A tile's floor, as it was baked or given: convex polygons for searches to cross, and under each a detail mesh of
//! triangles that gives its heights. It never changes, and knows nothing of other tiles or of obstacles.

use super::plan::flat;
use super::{NavLink, hash};
use crate::NO_ID;
use crate::geometry::{Aabb, clamp, min};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec3};
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Polygon {
    /// Anticlockwise seen from above.
    pub corners: Range<u16>,
    pub triangles: Range<u16>,
    pub area: u8,
}

/// What lies beyond the edge that starts at a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beyond {
    Wall,
    /// The polygon of this tile that has the same edge.
    Polygon,
    /// The next tile of a grid.
    Border,
}

/// A drop or a jump: level to above its landing, and then down.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BakedLink {
    pub link: NavLink,
    /// The most that the world leaves room for.
    pub clearance: f32,
}

#[derive(Debug, Default)]
pub struct Floor {
    pub vertices: Vec<Vec3>,
    pub polygons: Vec<Polygon>,
    /// Indices of vertices.
    pub corners: Vec<u16>,
    /// For each corner of a baked floor.
    pub beyond: Vec<Beyond>,
    pub triangles: Vec<[u16; 3]>,
    /// Each triangle's index in the input. A baked floor has none.
    pub ids: Vec<u32>,
    /// The drops and jumps that start here.
    pub links: Vec<BakedLink>,
}

#[inline(always)]
pub fn indices<T: Copy + Into<u32>>(range: &Range<T>) -> Range<usize> {
    range.start.into() as usize..range.end.into() as usize
}

impl Floor {
    /// The ends of each edge of a polygon.
    #[inline]
    pub fn edges(&self, polygon: usize) -> impl Iterator<Item = [Vec3; 2]> {
        (0..self.polygons[polygon].corners.len()).map(move |edge| self.edge(polygon, edge))
    }

    #[inline]
    pub fn edge(&self, polygon: usize, edge: usize) -> [Vec3; 2] {
        self.edge_vertices(polygon, edge).map(|vertex| self.vertices[vertex as usize])
    }

    #[inline]
    pub fn edge_vertices(&self, polygon: usize, edge: usize) -> [u16; 2] {
        let ring = &self.corners[indices(&self.polygons[polygon].corners)];
        [ring[edge], *ring.get(edge + 1).unwrap_or(&ring[0])]
    }

    /// A polygon's detail triangles, each with its index.
    #[inline]
    pub fn detail(&self, polygon: usize) -> impl Iterator<Item = (usize, [Vec3; 3])> {
        let corners = |index: usize| self.triangles[index].map(|vertex| self.vertices[vertex as usize]);
        indices(&self.polygons[polygon].triangles).map(move |index| (index, corners(index)))
    }

    pub fn id(&self, triangle: usize) -> u32 {
        self.ids.get(triangle).copied().unwrap_or(NO_ID)
    }

    pub fn bounds(&self, polygon: usize) -> Aabb {
        Aabb::from_points(self.detail(polygon).flat_map(|(_, corners)| corners).chain(self.edges(polygon).flatten()))
    }

    /// The height at a point of a polygon, and its triangle. Just outside, the triangle that it is least outside serves.
    pub fn height(&self, polygon: usize, point: DVec2) -> (f32, usize) {
        // How far inside a triangle the point is, as the least of its weights over their sum.
        let (mut least, mut sum, mut best) = (-1.0, 0.0, (usize::MAX, [0.0; 2]));
        for (index, corners) in self.detail(polygon) {
            let [a, b, c] = corners.map(|corner| flat(corner) - point);
            let (of_a, of_b, of_c) = (b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let (inside, whole) = (min(min(of_a, of_b), of_c), of_a + of_b + of_c);
            if (whole > 0.0) & (inside * sum > least * whole) {
                (least, sum, best) = (inside, whole, (index, [of_b, of_c]));
                // Corners of paths, and the ends of rays, lie on edges.
                if inside >= -1e-9 * whole {
                    break;
                }
            }
        }
        let Some(triangle) = self.triangles.get(best.0) else { return (self.edge(polygon, 0)[0].y, 0) };
        let [a, b, c] = triangle.map(|vertex| f64::from(self.vertices[vertex as usize].y));
        let [of_b, of_c] = best.1.map(|weight| clamp(weight / sum, 0.0, 1.0));
        ((a + (b - a) * of_b + (c - a) * of_c) as f32, best.0)
    }

    /// A bit for each area that it has.
    pub fn areas(&self) -> u32 {
        let areas = self
            .polygons
            .iter()
            .map(|polygon| polygon.area.into())
            .chain(self.links.iter().map(|baked| baked.link.area));
        areas.fold(0, |all, area: u32| all | 1 << area)
    }

    pub fn hash(&self, seed: u64) -> u64 {
        let indices = self.corners.iter().chain(self.triangles.as_flattened()).copied();
        let marks = indices.chain(self.polygons.iter().flat_map(|polygon| [polygon.corners.end, polygon.area.into()]));
        let (shape, marks) = (hash::of(seed, &self.vertices), marks.map(u32::from));
        hash::of(marks.chain(self.beyond.iter().map(|beyond| *beyond as u32)).fold(shape, hash::mix), &self.links)
    }
}
