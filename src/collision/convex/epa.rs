//! EPA, the expanding polytope algorithm (van den Bergen, 2001), for penetration depth. The shortest move that
//! separates two cores leads to the nearest face of their Minkowski difference, which is found by growing GJK's simplex
//! outward.

use super::gjk::{Simplex, TOUCHING, Vertex};
use super::{Core, Separation};
use crate::geometry::closest::barycentric;
use crate::geometry::max;
use bytemuck::Zeroable;
use glam::DVec3;

const MAX_VERTICES: usize = 128;
const MAX_FACES: usize = 2 * MAX_VERTICES;

#[derive(Clone, Copy, Zeroable)]
struct Face {
    /// Anticlockwise from outside.
    corners: [u8; 3],
    normal: DVec3,
    depth: f64,
}

/// It starts as zeros and is filled in place, since a constructor would put it on the stack twice.
#[derive(Zeroable)]
struct Polytope {
    vertices: [Vertex; MAX_VERTICES],
    faces: [Face; MAX_FACES],
    face_count: usize,
}

/// The gap between cores that touch or overlap, which is at most 0.
#[inline(never)] // Only overlaps need its large stack frame.
pub fn penetration(first: &Core, second: &Core, mut simplex: Simplex) -> Separation {
    let mut size_squared = simplex.size_squared;
    while simplex.len < 4 {
        let [a, b, c, _] = simplex.vertices.map(|vertex| vertex.difference);
        let across = match simplex.len {
            1 => None,
            2 => (b - a).try_normalize().map(DVec3::any_orthonormal_vector),
            _ => (b - a).cross(c - a).try_normalize(),
        };
        let normal = across.unwrap_or(DVec3::Y);
        let vertex = Vertex::support(first, second, normal);
        size_squared = max(size_squared, vertex.difference.length_squared());
        // Nothing lies beyond the origin this way, so it is on the surface. That covers every flat difference.
        if vertex.difference.dot(normal) <= 8.0 * TOUCHING * size_squared.sqrt() {
            return Separation { distance: 0.0, normal, on_first: simplex.closest.on_first };
        }
        simplex.vertices[simplex.len] = vertex;
        simplex.len += 1;
    }
    let tolerance = 8.0 * TOUCHING * size_squared.sqrt();
    let mut polytope = Polytope::zeroed();
    polytope.start(simplex.vertices);
    let mut nearest = polytope.nearest();
    for index in 4..MAX_VERTICES {
        let vertex = Vertex::support(first, second, nearest.normal);
        if vertex.difference.dot(nearest.normal) - nearest.depth <= tolerance
            || !polytope.grow(index, vertex, tolerance / 4.0)
        {
            break;
        }
        nearest = polytope.nearest();
    }
    let distance = if nearest.depth > tolerance { -nearest.depth } else { 0.0 };
    Separation {
        distance,
        normal: nearest.normal,
        on_first: polytope.closest_to(nearest.normal * nearest.depth).on_first,
    }
}

impl Polytope {
    fn start(&mut self, corners: [Vertex; 4]) {
        self.vertices[..4].copy_from_slice(&corners);
        let [a, b, c, d] = corners.map(|vertex| vertex.difference);
        if (b - a).cross(c - a).dot(d - a) > 0.0 {
            self.vertices.swap(0, 1);
        }
        [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]].into_iter().for_each(|corners| self.add(corners));
    }

    fn add(&mut self, corners: [u8; 3]) {
        let [a, b, c] = corners.map(|corner| self.vertices[usize::from(corner)].difference);
        let normal = (b - a).cross(c - a).try_normalize();
        let depth = normal.map_or(f64::MAX, |normal| normal.dot(a));
        self.faces[self.face_count] = Face { corners, normal: normal.unwrap_or(DVec3::Y), depth };
        self.face_count += 1;
    }

    fn nearest(&self) -> Face {
        let nearer = |best: Face, face: &Face| if face.depth < best.depth { *face } else { best };
        self.faces[..self.face_count].iter().fold(self.faces[0], nearer)
    }

    /// Replaces the faces that the vertex sees with a fan from their horizon. False if there is no room.
    fn grow(&mut self, index: usize, vertex: Vertex, tolerance: f64) -> bool {
        let is_visible = |face: &Face| face.normal.dot(vertex.difference) - face.depth > tolerance;
        let (mut horizon, mut edges, mut kept) = ([[0u8; 2]; 3 * MAX_FACES], 0, self.face_count);
        for &Face { corners: [a, b, c], .. } in self.faces[..self.face_count].iter().filter(|face| is_visible(face)) {
            kept -= 1;
            for [from, to] in [[a, b], [b, c], [c, a]] {
                if let Some(twin) = horizon[..edges].iter().position(|edge| *edge == [to, from]) {
                    edges -= 1;
                    horizon[twin] = horizon[edges];
                } else {
                    horizon[edges] = [from, to];
                    edges += 1;
                }
            }
        }
        if edges < 3 || kept + edges > MAX_FACES {
            return false;
        }
        for place in 0..std::mem::take(&mut self.face_count) {
            self.faces[self.face_count] = self.faces[place];
            self.face_count += usize::from(!is_visible(&self.faces[place]));
        }
        self.vertices[index] = vertex;
        horizon[..edges].iter().for_each(|&[from, to]| self.add([from, to, index as u8]));
        true
    }

    /// Several faces may share the nearest plane, and only one of them holds the point.
    fn closest_to(&self, point: DVec3) -> Vertex {
        let on_face = |face: &Face| {
            let vertices = face.corners.map(|corner| self.vertices[usize::from(corner)]);
            Vertex::blend(&vertices, &barycentric(point, vertices.map(|vertex| vertex.difference)))
        };
        let distance = |vertex: &Vertex| vertex.difference.distance_squared(point);
        let candidates = self.faces[..self.face_count].iter().map(on_face);
        candidates.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(self.vertices[0])
    }
}
