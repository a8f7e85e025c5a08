//! A triangulation of a convex polygon that stays nearly Delaunay as vertices are added.

use super::contours::orient;
use crate::Result;
use crate::batch::memory::TryVec;
use glam::I64Vec2;

/// Four times a triangle, plus the side that starts at one of its corners.
pub type HalfEdge = u32;
/// The twin of a side of the polygon, before and after [`Delaunay::settle`].
const RIM: HalfEdge = u32::MAX;
const SETTLED: HalfEdge = u32::MAX - 1;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub at: I64Vec2,
    pub height: f32,
    /// In the floor.
    pub index: u32,
}

#[derive(Clone, Copy)]
pub struct Triangle {
    pub corners: [u32; 3],
    twins: [HalfEdge; 3],
    /// The error of its worst sample, and that sample's cell. NaN once the triangle has changed.
    pub worst: (f32, u32),
}

#[derive(Default)]
pub struct Delaunay {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<Triangle>,
    /// What is left of the polygon: each corner, and the twin of the side that starts there.
    ring: Vec<(u32, HalfEdge)>,
    pending: Vec<HalfEdge>,
}

impl Delaunay {
    /// Triangulates the vertices, taking the ear with the shortest diagonal first. They may lie in line.
    pub fn clip_ears(&mut self) -> Result {
        self.triangles.clear();
        self.ring.clear();
        (0..self.vertices.len() as u32).try_for_each(|corner| self.ring.try_push((corner, RIM)))?;
        while let count @ 3.. = self.ring.len() {
            let wrap = |place: usize| if place < count { place } else { place - count };
            let at = |place: usize| self.vertices[self.ring[wrap(place)].0 as usize].at;
            let (mut best, [mut a, mut b, mut c]) = ((i64::MAX, 0), [at(count - 1), at(0), at(1)]);
            for place in 0..count {
                let d = at(place + 2);
                let is_ear = (orient(a, b, c) > 0) & ((count == 3) | (orient(a, c, d) != 0));
                let length = if is_ear { a.distance_squared(c) } else { i64::MAX };
                (best, a, b, c) = (if length < best.0 { (length, place) } else { best }, b, c, d);
            }
            let (length, place) = best;
            if length == i64::MAX {
                break;
            }
            let (before, triangle) = (wrap(place + count - 1), self.triangles.len() as u32);
            let [a, b, c] = [self.ring[before], self.ring[place], self.ring[wrap(place + 1)]];
            self.set(triangle, [a, b, (c.0, if count == 3 { c.1 } else { RIM })])?;
            self.ring[before].1 = 4 * triangle + 2;
            self.ring.remove(place);
        }
        Ok(())
    }

    /// Replaces a triangle or adds one, from each corner and the twin of the side that starts there.
    #[inline(never)]
    fn set(&mut self, triangle: u32, sides: [(u32, HalfEdge); 3]) -> Result {
        let new = Triangle { corners: sides.map(|side| side.0), twins: sides.map(|side| side.1), worst: (f32::NAN, 0) };
        for (own, twin) in (4 * triangle..).zip(new.twins) {
            if let Some(other) = self.triangles.get_mut(twin as usize / 4) {
                other.twins[twin as usize % 4] = own;
            }
        }
        match self.triangles.get_mut(triangle as usize) {
            Some(old) => *old = new,
            None => self.triangles.try_push(new)?,
        }
        Ok(())
    }

    /// As [`Self::set`] takes them, starting with the given one.
    #[inline(always)]
    fn sides(&self, edge: HalfEdge) -> [(u32, HalfEdge); 3] {
        let (Triangle { corners, twins, .. }, side) = (&self.triangles[edge as usize / 4], edge as usize % 4);
        [side, [1, 2, 0, 0][side], [2, 0, 1, 0][side]].map(|side| (corners[side], twins[side]))
    }

    /// A side of a triangle that is on the polygon's rim and not yet settled, and its ends.
    pub fn unsettled(&self, triangle: usize) -> Option<(HalfEdge, [Vertex; 2])> {
        let edge = (4 * triangle + self.triangles[triangle].twins.iter().position(|&twin| twin == RIM)?) as u32;
        let [from, to, _] = self.sides(edge);
        Some((edge, [from, to].map(|end| self.vertices[end.0 as usize])))
    }

    pub fn settle(&mut self, edge: HalfEdge) {
        self.triangles[edge as usize / 4].twins[edge as usize % 4] = SETTLED;
    }

    /// Splits a side on the rim into two unsettled ones.
    pub fn split(&mut self, edge: HalfEdge, vertex: Vertex) -> Result {
        let ([from, to, apex], new, added) =
            (self.sides(edge), self.vertices.len() as u32, self.triangles.len() as u32);
        self.vertices.try_push(vertex)?;
        self.set(edge / 4, [from, (new, 4 * added + 2), apex])?;
        self.set(added, [(new, RIM), to, (apex.0, edge / 4 * 4 + 1)])
    }

    /// Splits a triangle at a vertex inside it.
    pub fn insert(&mut self, triangle: u32, vertex: Vertex) -> Result {
        let (sides, new, added) = (self.sides(4 * triangle), self.vertices.len() as u32, self.triangles.len() as u32);
        self.vertices.try_push(vertex)?;
        let parts = [triangle, added, added + 1];
        self.pending.clear();
        for (own, next, before) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            self.set(parts[own], [sides[own], (sides[next].0, 4 * parts[next] + 2), (new, 4 * parts[before] + 1)])?;
            self.pending.try_push(4 * parts[own])?;
        }
        self.flip()
    }

    pub fn flip_all(&mut self) -> Result {
        self.pending.clear();
        for (first, triangle) in (0..).step_by(4).zip(&self.triangles) {
            for (edge, twin) in (first..).zip(triangle.twins) {
                if twin < edge {
                    self.pending.try_push(edge)?;
                }
            }
        }
        self.flip()
    }

    /// Lawson's flips, for the pending sides.
    fn flip(&mut self) -> Result {
        while let Some(edge) = self.pending.pop() {
            let [(a, twin @ ..SETTLED), b, c] = self.sides(edge) else { continue };
            let [_, (_, beside_a), d] = self.sides(twin);
            let [p, q, r, s] = [a, b.0, c.0, d.0].map(|corner| self.vertices[corner as usize].at);
            // Points along an edge are rounded, and must not make a sliver among themselves. But where a polygon is
            // itself a sliver, its diagonals must still get shorter, or they would cut through hills.
            let is_thick = |a: I64Vec2, b: I64Vec2, c: I64Vec2| {
                let least = if r.distance_squared(s) < p.distance_squared(q) { 0 } else { 2 };
                orient(a, b, c) > least * (a.max(b).max(c) - a.min(b).min(c)).max_element()
            };
            let lifted = |a: I64Vec2, b: I64Vec2, c: I64Vec2| {
                i128::from((a - s).length_squared()) * i128::from((b - s).perp_dot(c - s))
            };
            if lifted(p, q, r) + lifted(q, r, p) + lifted(r, p, q) > 0 && is_thick(p, s, r) && is_thick(s, q, r) {
                let (own, other) = (edge / 4, twin / 4);
                self.set(own, [(a, beside_a), (d.0, 4 * other + 2), c])?;
                self.set(other, [d, b, (c.0, 4 * own + 1)])?;
                self.pending.try_reserve(4)?;
                self.pending.extend([4 * own, 4 * own + 2, 4 * other, 4 * other + 1]);
            }
        }
        Ok(())
    }
}
