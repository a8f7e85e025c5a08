//! EPA, the expanding polytope algorithm (van den Bergen, 2001), for penetration depth. The shortest move that
//! separates two cores leads to the nearest face of their Minkowski difference, which is found by growing GJK's simplex
//! outward.

use super::gjk::{Simplex, TOUCHING, Vertex};
use super::{Core, Separation};
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::geometry::closest::barycentric;
use crate::geometry::max;
use bytemuck::Zeroable;
use glam::DVec3;

/// Enough for all but round hulls that overlap deeply, where nearly every face is about as near as the nearest.
const VERTICES_ON_STACK: usize = 64;
/// How much more room each further try has.
const GROWTH: usize = 16;
/// A vertex comes twice only where rounding has dented the polytope. That may mend the dent, or go on for ever.
const MOST_REPEATS: usize = 32;

#[derive(Clone, Copy, Zeroable)]
struct Face {
    /// Anticlockwise from outside.
    corners: [u32; 3],
    normal: DVec3,
    depth: f64,
}

type Edge = [u32; 2];

/// It has room for two faces and three edges for each vertex.
struct Polytope<'a> {
    vertices: &'a mut [Vertex],
    faces: &'a mut [Face],
    horizon: &'a mut [Edge],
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
    let expand = |vertices: &mut [Vertex], faces: &mut [Face], horizon: &mut [Edge]| {
        Polytope { vertices, faces, horizon, face_count: 0 }.expand(first, second, simplex.vertices, tolerance)
    };
    let (mut gap, mut needs_room) = expand(
        &mut [Vertex::zeroed(); VERTICES_ON_STACK],
        &mut [Face::zeroed(); 2 * VERTICES_ON_STACK],
        &mut [[0; 2]; 3 * VERTICES_ON_STACK],
    );
    if needs_room {
        static SCRATCH: Scratch<(Vec<Vertex>, Vec<Face>, Vec<Edge>)> = Scratch::new();
        // Without the memory, the answer so far still parts the cores, though by more than it need.
        _ = SCRATCH.with(|(vertices, faces, horizon)| {
            let mut room = VERTICES_ON_STACK;
            while needs_room {
                room *= GROWTH;
                vertices.try_resize(room, Vertex::zeroed())?;
                faces.try_resize(2 * room, Face::zeroed())?;
                horizon.try_resize(3 * room, [0; 2])?;
                (gap, needs_room) = expand(vertices, faces, horizon);
            }
            Ok(())
        });
    }
    gap
}

impl Polytope<'_> {
    /// The gap, and whether it is only a bound because the vertices ran out.
    #[inline(never)]
    fn expand(&mut self, first: &Core, second: &Core, corners: [Vertex; 4], tolerance: f64) -> (Separation, bool) {
        self.start(corners);
        let (mut nearest, mut count, mut repeats) = (self.nearest(), 4, 0);
        let mut best_bound = (f64::INFINITY, nearest);
        let depth = loop {
            let vertex = Vertex::support(first, second, nearest.normal);
            let reach = vertex.difference.dot(nearest.normal);
            if reach - nearest.depth <= tolerance {
                break nearest.depth;
            }
            if reach < best_bound.0 {
                best_bound = (reach, nearest);
            }
            repeats += usize::from(self.vertices[..count].iter().any(|old| old.difference == vertex.difference));
            if count == self.vertices.len() || repeats > MOST_REPEATS || !self.grow(count, vertex, tolerance / 4.0) {
                nearest = best_bound.1;
                break best_bound.0;
            }
            (nearest, count) = (self.nearest(), count + 1);
        };
        let on_first = self.closest_to(nearest.normal * nearest.depth).on_first;
        let distance = if depth > tolerance { -depth } else { 0.0 };
        (Separation { distance, normal: nearest.normal, on_first }, count == self.vertices.len())
    }

    fn start(&mut self, corners: [Vertex; 4]) {
        self.vertices[..4].copy_from_slice(&corners);
        let [a, b, c, d] = corners.map(|vertex| vertex.difference);
        if (b - a).cross(c - a).dot(d - a) > 0.0 {
            self.vertices.swap(0, 1);
        }
        [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]].into_iter().for_each(|corners| self.add(corners));
    }

    fn add(&mut self, corners: [u32; 3]) {
        let [a, b, c] = corners.map(|corner| self.vertices[corner as usize].difference);
        let normal = (b - a).cross(c - a).try_normalize();
        let depth = normal.map_or(f64::MAX, |normal| normal.dot(a));
        self.faces[self.face_count] = Face { corners, normal: normal.unwrap_or(DVec3::Y), depth };
        self.face_count += 1;
    }

    fn nearest(&self) -> Face {
        let faces = &self.faces[..self.face_count];
        *faces.iter().fold(&faces[0], |best, face| if face.depth < best.depth { face } else { best })
    }

    /// Replaces the faces that the vertex sees with a fan from their horizon. False if rounding has broken that.
    fn grow(&mut self, index: usize, vertex: Vertex, tolerance: f64) -> bool {
        let (mut edges, mut kept) = (0, self.face_count);
        for place in (0..self.face_count).rev() {
            let face = &self.faces[place];
            if face.normal.dot(vertex.difference) - face.depth <= tolerance {
                continue;
            }
            let [a, b, c] = face.corners;
            kept -= 1;
            self.faces.swap(place, kept);
            for [from, to] in [[a, b], [b, c], [c, a]] {
                if let Some(twin) = self.horizon[..edges].iter().position(|edge| *edge == [to, from]) {
                    edges -= 1;
                    self.horizon[twin] = self.horizon[edges];
                } else if let Some(edge) = self.horizon.get_mut(edges) {
                    (*edge, edges) = ([from, to], edges + 1);
                } else {
                    return false;
                }
            }
        }
        if edges < 3 || kept + edges > self.faces.len() {
            return false;
        }
        (self.vertices[index], self.face_count) = (vertex, kept);
        for edge in 0..edges {
            let [from, to] = self.horizon[edge];
            self.add([from, to, index as u32]);
        }
        true
    }

    /// Several faces may share the nearest plane, and only one of them holds the point.
    fn closest_to(&self, point: DVec3) -> Vertex {
        let on_face = |face: &Face| {
            let vertices = face.corners.map(|corner| self.vertices[corner as usize]);
            Vertex::blend(&vertices, &barycentric(point, vertices.map(|vertex| vertex.difference)))
        };
        let distance = |vertex: &Vertex| vertex.difference.distance_squared(point);
        let candidates = self.faces[..self.face_count].iter().map(on_face);
        candidates.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(self.vertices[0])
    }
}
