//! A tile's floor, as it was baked or given: convex polygons for searches to cross, and under each a detail mesh of
//! triangles that gives its heights. It never changes, and knows nothing of other tiles or of obstacles.

use super::plan::{flat, orient};
use super::{NavLink, hash};
use crate::NO_ID;
use crate::geometry::{Aabb, clamp};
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
    pub links: Vec<NavLink>,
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
        let holds = |(_, corners): &(usize, [Vec3; 3])| {
            let [a, b, c] = corners.map(|corner| flat(corner) - point);
            (a.perp_dot(b) > 0.0) & (b.perp_dot(c) > 0.0) & (c.perp_dot(a) > 0.0)
        };
        let (mut least_outside, mut best) = (f64::NEG_INFINITY, (self.edge(polygon, 0)[0].y, 0));
        for (index, corners) in self.detail(polygon).find(holds).into_iter().chain(self.detail(polygon)) {
            let [a, b, c] = corners.map(flat);
            let (whole, of_b, of_c) = (orient(a, b, c), orient(c, a, point), orient(a, b, point));
            let inside = of_b.min(of_c).min(whole - of_b - of_c);
            if whole > 0.0 && inside > least_outside * whole {
                let [of_b, of_c] = [of_b, of_c].map(|weight| clamp(weight / whole, 0.0, 1.0));
                let [a, b, c] = corners.map(|corner| f64::from(corner.y));
                (least_outside, best) = (inside / whole, ((a + (b - a) * of_b + (c - a) * of_c) as f32, index));
                if inside >= 0.0 {
                    break;
                }
            }
        }
        best
    }

    /// A bit for each area that it has.
    pub fn areas(&self) -> u32 {
        let areas =
            self.polygons.iter().map(|polygon| polygon.area.into()).chain(self.links.iter().map(|link| link.area));
        areas.fold(0, |all, area: u32| all | 1 << area)
    }

    pub fn hash(&self, seed: u64) -> u64 {
        let indices = self.corners.iter().chain(self.triangles.as_flattened()).copied();
        let marks = indices.chain(self.polygons.iter().flat_map(|polygon| [polygon.corners.end, polygon.area.into()]));
        let (shape, marks) = (hash::of(seed, &self.vertices), marks.map(u32::from));
        hash::of(marks.chain(self.beyond.iter().map(|beyond| *beyond as u32)).fold(shape, hash::mix), &self.links)
    }
}
