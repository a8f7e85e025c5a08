//! GJK (Gilbert, Johnson and Keerthi, 1988), for the distance between two cores: a simplex in their Minkowski
//! difference moves toward the origin. Cores are polytopes, so it ends exactly. Every step must come closer, so
//! rounding cannot make it cycle.

use super::Core;
use crate::geometry::closest::{along_segment, barycentric};
use crate::geometry::max;
use glam::DVec3;

/// Cores that are closer than this fraction of their size touch.
pub const TOUCHING: f64 = 1e-11;
const MAX_STEPS: usize = 96;

/// A point of the Minkowski difference: one of the first core less one of the second.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Vertex {
    pub difference: DVec3,
    pub on_first: DVec3,
}

impl Vertex {
    #[inline]
    pub fn support(first: &Core, second: &Core, direction: DVec3) -> Self {
        let on_first = first.support(direction);
        Self { difference: on_first - second.support(-direction), on_first }
    }

    #[inline]
    pub fn blend(vertices: &[Self], weights: &[f64]) -> Self {
        let zero = Self { difference: DVec3::ZERO, on_first: DVec3::ZERO };
        vertices.iter().zip(weights).fold(zero, |sum, (vertex, weight)| Self {
            difference: sum.difference + vertex.difference * *weight,
            on_first: sum.on_first + vertex.on_first * *weight,
        })
    }
}

pub struct Simplex {
    pub vertices: [Vertex; 4],
    pub len: usize,
    /// Its point that is closest to the origin.
    pub closest: Vertex,
    /// The greatest square length of any vertex so far.
    pub size_squared: f64,
}

impl Simplex {
    /// Searches until it has the closest points, or knows that the cores are more than `enough` apart.
    pub fn search(first: &Core, second: &Core, enough: f64) -> Self {
        let start = Vertex::support(first, second, second.middle() - first.middle());
        let mut simplex =
            Self { vertices: [start; 4], len: 1, closest: start, size_squared: start.difference.length_squared() };
        for _ in 0..MAX_STEPS {
            if simplex.touches() {
                break;
            }
            let toward = simplex.closest.difference;
            let (vertex, squared) = (Vertex::support(first, second, -toward), toward.length_squared());
            let bound = vertex.difference.dot(toward);
            if bound >= squared * (1.0 - 1e-13)
                || (bound > 0.0 && bound * bound > enough * enough * squared * (1.0 + 1e-6))
            {
                break;
            }
            simplex.size_squared = max(simplex.size_squared, vertex.difference.length_squared());
            if !simplex.advance(vertex) {
                break;
            }
        }
        simplex
    }

    pub fn touches(&self) -> bool {
        self.len == 4 || self.closest.difference.length_squared() <= TOUCHING * TOUCHING * self.size_squared
    }

    /// Adds a vertex and drops those that the closest point does not need, if that comes closer.
    fn advance(&mut self, vertex: Vertex) -> bool {
        self.vertices[self.len] = vertex;
        let [a, b, c, d] = self.vertices.map(|vertex| vertex.difference);
        let weights = match self.len {
            1 => {
                let along = along_segment(DVec3::ZERO, [a, b]);
                [1.0 - along, along, 0.0, 0.0]
            }
            2 => {
                let [u, v, w] = barycentric(DVec3::ZERO, [a, b, c]);
                [u, v, w, 0.0]
            }
            _ => tetrahedron_weights([a, b, c, d], self.size_squared),
        };
        let closest = Vertex::blend(&self.vertices, &weights);
        if closest.difference.length_squared() >= self.closest.difference.length_squared() {
            return false;
        }
        (self.closest, self.len) = (closest, 0);
        for index in (0..4).filter(|index| weights[*index] > 0.0) {
            self.vertices[self.len] = self.vertices[index];
            self.len += 1;
        }
        true
    }
}

/// The last corner is the newest, so the closest point is inside or on one of its three faces.
fn tetrahedron_weights(corners: [DVec3; 4], size_squared: f64) -> [f64; 4] {
    let [a, b, c, d] = corners;
    let volumes = [b.dot(c.cross(d)), -a.dot(c.cross(d)), a.dot(b.cross(d)), -a.dot(b.cross(c))];
    let whole: f64 = volumes.iter().sum();
    let is_flat = whole * whole <= 1e-29 * size_squared * size_squared * size_squared;
    if !is_flat && volumes.iter().all(|volume| volume * whole >= 0.0) {
        return volumes.map(|volume| volume / whole);
    }
    let (mut least, mut best) = (f64::INFINITY, [1.0, 0.0, 0.0, 0.0]);
    for (opposite, from, to) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
        if is_flat || volumes[opposite] * whole < 0.0 {
            let [u, v, w] = barycentric(DVec3::ZERO, [corners[from], corners[to], d]);
            let distance = (corners[from] * u + corners[to] * v + d * w).length_squared();
            if distance < least {
                (least, best[opposite], best[from], best[to], best[3]) = (distance, 0.0, u, v, w);
            }
        }
    }
    best
}
