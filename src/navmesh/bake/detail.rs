//! The detail mesh: triangles over each polygon that follow the ground. Its edges are fitted first, in the same way from
//! both sides. Then the worst sample inside is added until none is too far off: greedy insertion into a Delaunay
//! triangulation (Garland and Heckbert, 1995).

use super::contours::{BORDER, Point, UNIT, WALL, cell_of, orient};
use super::heightfield::Heightfield;
use super::recipe::{Recipe, Window};
use crate::batch::memory::TryVec;
use crate::batch::sort::CompactSort;
use crate::error::check_limit;
use crate::geometry::{max, min};
use crate::navmesh::floor::{Beyond, Floor, Polygon};
use crate::navmesh::plan::lift;
use crate::{NO_ID, Result};
use glam::I64Vec2;

/// A height is found by trying a polygon's triangles in turn, so rough ground gets no more than this many.
const MOST_TRIANGLES: usize = 1024;

#[derive(Clone, Copy)]
struct Vertex {
    at: I64Vec2,
    height: f32,
    /// In the floor.
    index: u32,
}

#[derive(Clone, Copy)]
struct Triangle {
    corners: [usize; 3],
    /// The error of its worst sample, and where that is. NaN until it has been looked for.
    worst: (f32, I64Vec2),
}

#[derive(Default)]
pub struct Detail {
    size: I64Vec2,
    /// The quad of the present region at each cell of the tile, and the cells that it has.
    quads: Vec<u32>,
    taken: Vec<u32>,
    /// How much the region's heights vary.
    relief: f32,
    /// The floor's vertex for each key.
    indices: Vec<u32>,
    vertices: Vec<Vertex>,
    triangles: Vec<Triangle>,
    ring: Vec<usize>,
    pending: Vec<(usize, usize)>,
}

impl Detail {
    pub fn start(&mut self, window: &Window, field: &Heightfield) -> Result {
        self.size = window.cells.as_i64vec2();
        self.quads.clear();
        self.quads.try_resize(self.size.element_product() as usize, NO_ID)?;
        self.taken.clear();
        self.taken.try_reserve(self.quads.len())?;
        self.indices.clear();
        self.indices.try_resize(3 * field.samples.len(), NO_ID)
    }

    pub fn start_region(&mut self, window: &Window, field: &Heightfield, quads: &[u32]) {
        self.taken.drain(..).for_each(|cell| self.quads[cell as usize] = NO_ID);
        let (mut low, mut high) = (f32::MAX, f32::MIN);
        for &quad in quads {
            let sample = &field.samples[quad as usize];
            let at = cell_of(window, sample.column);
            self.taken.push((at.y * window.cells.x + at.x) as u32);
            self.quads[(at.y * window.cells.x + at.x) as usize] = quad;
            (low, high) = (min(low, sample.height), max(high, sample.height));
        }
        self.relief = high - low;
    }

    #[inline(always)]
    fn quad_at(&self, cell: I64Vec2) -> Option<u32> {
        let is_within = (cell.x as u64) < self.size.x as u64 && (cell.y as u64) < self.size.y as u64;
        is_within.then(|| self.quads[(cell.y * self.size.x + cell.x) as usize]).filter(|&quad| quad != NO_ID)
    }

    /// Interpolates the ground's height.
    fn height(&self, field: &Heightfield, at: I64Vec2) -> Option<f32> {
        let own = at.div_euclid(I64Vec2::splat(UNIT));
        // A simplified outline strays up to a cell from its region.
        let round = (-2..=2)
            .flat_map(|z| (-2..=2).map(move |x| own + I64Vec2::new(x, z)))
            .filter(|&cell| self.quad_at(cell).is_some());
        let cell = self
            .quad_at(own)
            .map(|_| own)
            .or_else(|| round.min_by_key(|&cell| (cell * UNIT + UNIT / 2).distance_squared(at)))?;
        let [a, b, c, d] = field.quad(self.quad_at(cell)?)?.map(|corner| field.samples[corner as usize].height);
        let t = (at - cell * UNIT).clamp(I64Vec2::ZERO, I64Vec2::splat(UNIT)).as_vec2() / UNIT as f32;
        let (near, far) = (a + (b - a) * t.x, d + (c - d) * t.x);
        Some(near + (far - near) * t.y)
    }

    pub fn add_polygon(
        &mut self,
        recipe: &Recipe,
        window: &Window,
        field: &Heightfield,
        ring: &[Point],
        area: u8,
        floor: &mut Floor,
    ) -> Result {
        let corner = window.origin + (f64::from(window.margin) + 0.5) * window.cell;
        let add_vertex = |floor: &mut Floor, at: I64Vec2, height: f32| {
            floor.vertices.try_push(lift(corner + at.as_dvec2() * (window.cell / UNIT as f64), height))?;
            Result::Ok(Vertex { at, height, index: floor.vertices.len() as u32 - 1 })
        };
        let (first_corner, first_triangle) = (floor.corners.len() as u16, floor.triangles.len() as u16);
        self.vertices.clear();
        for point in ring {
            if self.indices[point.key as usize] == NO_ID {
                let height = self.height(field, point.at).unwrap_or(field.samples[point.key as usize / 3].height);
                self.indices[point.key as usize] = add_vertex(floor, point.at, height)?.index;
            }
            let index = self.indices[point.key as usize];
            self.vertices.try_push(Vertex { at: point.at, height: floor.vertices[index as usize].y, index })?;
            floor.corners.try_push(index as u16)?;
            floor.beyond.try_push(match point.beyond {
                WALL => Beyond::Wall,
                BORDER => Beyond::Border,
                _ => Beyond::Polygon,
            })?;
        }
        self.clip_ears()?;
        let rim = self.vertices.iter().map(|vertex| vertex.height);
        if self.relief + rim.clone().fold(f32::MIN, max) - rim.fold(f32::MAX, min) > recipe.height_error {
            for corner in 0..ring.len() {
                self.fit_edge(field, [corner, (corner + 1) % ring.len()], recipe.height_error, &mut |at, height| {
                    add_vertex(floor, at, height)
                })?;
            }
            self.pending.clear();
            (0..self.triangles.len())
                .try_for_each(|triangle| (0..3).try_for_each(|side| self.pending.try_push((triangle, side))))?;
            self.flip()?;
            while self.triangles.len() < MOST_TRIANGLES
                && let Some((triangle, at, height)) = self.worst_sample(field, recipe.height_error)
            {
                self.vertices.try_push(add_vertex(floor, at, height)?)?;
                self.insert(triangle)?;
            }
        }
        // The largest first, since a height is most often asked for there.
        self.triangles.sort_compact_by_key(|&Triangle { corners: corners @ [a, b, c], .. }| {
            (-orient(self.vertices[a].at, self.vertices[b].at, self.vertices[c].at), corners)
        });
        self.triangles.iter().try_for_each(|triangle| {
            floor.triangles.try_push(triangle.corners.map(|corner| self.vertices[corner].index as u16))
        })?;
        let most = floor.vertices.len().max(floor.corners.len()).max(floor.triangles.len());
        check_limit("the triangles of one tile at this `options.tile_cells`", most, u32::from(u16::MAX))?;
        let (corners, triangles) =
            (first_corner..floor.corners.len() as u16, first_triangle..floor.triangles.len() as u16);
        floor.polygons.try_push(Polygon { corners, triangles, area })
    }

    /// Triangulates the ring, taking the ear with the shortest diagonal first. Corners may lie in line.
    fn clip_ears(&mut self) -> Result {
        self.triangles.clear();
        self.ring.clear();
        (0..self.vertices.len()).try_for_each(|corner| self.ring.try_push(corner))?;
        while self.ring.len() >= 3 {
            let count = self.ring.len();
            let ear = |place: usize| [count - 1, 0, 1].map(|step| self.ring[(place + step) % count]);
            let score = |place: usize| {
                let [a, b, c] = ear(place).map(|corner| self.vertices[corner].at);
                let leaves_a_line = count > 3 && orient(a, c, self.vertices[self.ring[(place + 2) % count]].at) == 0;
                (orient(a, b, c) > 0 && !leaves_a_line).then(|| (a.distance_squared(c), place))
            };
            let Some((_, place)) = (0..count).filter_map(score).min() else { break };
            self.triangles.try_push(Triangle { corners: ear(place), worst: (f32::NAN, I64Vec2::ZERO) })?;
            self.ring.remove(place);
        }
        Ok(())
    }

    /// Splits an edge at its worst sample, and then each half, as Douglas and Peucker's method does.
    fn fit_edge(
        &mut self,
        field: &Heightfield,
        ends: [usize; 2],
        error: f32,
        add: &mut dyn FnMut(I64Vec2, f32) -> Result<Vertex>,
    ) -> Result {
        self.pending.clear();
        self.pending.try_push(ends.into())?;
        while let Some((from, to)) = self.pending.pop() {
            let [a, b] = [from, to].map(|corner| self.vertices[corner]);
            let [a, b] = if a.at.to_array() < b.at.to_array() { [a, b] } else { [b, a] };
            let steps = (b.at - a.at).abs().max_element() / UNIT + 1;
            let samples = (1..steps).filter_map(|step| {
                let at = a.at + (b.at - a.at) * step / steps;
                let height = self.height(field, at)?;
                Some(((a.height + (b.height - a.height) * (step as f32 / steps as f32) - height).abs(), at, height))
            });
            let Some((_, at, height)) =
                samples.filter(|sample| sample.0 > error).reduce(|a, b| if b.0 > a.0 { b } else { a })
            else {
                continue;
            };
            let Some((triangle, side)) = self.with_edge(from, to) else { continue };
            let (apex, new) = (self.triangles[triangle].corners[(side + 2) % 3], self.vertices.len());
            self.vertices.try_push(add(at, height)?)?;
            self.triangles[triangle].corners = [from, new, apex];
            self.triangles.try_push(Triangle { corners: [new, to, apex], worst: (f32::NAN, at) })?;
            [(from, new), (new, to)].into_iter().try_for_each(|half| self.pending.try_push(half))?;
        }
        Ok(())
    }

    fn with_edge(&self, from: usize, to: usize) -> Option<(usize, usize)> {
        self.triangles.iter().enumerate().find_map(|(index, Triangle { corners, .. })| {
            (0..3).find(|&side| corners[side] == from && corners[(side + 1) % 3] == to).map(|side| (index, side))
        })
    }

    /// The triangle with the sample that is farthest off, if any is too far.
    fn worst_sample(&mut self, field: &Heightfield, error: f32) -> Option<(usize, I64Vec2, f32)> {
        for index in 0..self.triangles.len() {
            if self.triangles[index].worst.0.is_nan() {
                self.triangles[index].worst = self.scan(field, self.triangles[index].corners);
            }
        }
        let (index, triangle) =
            self.triangles.iter().enumerate().reduce(|a, b| if b.1.worst.0 > a.1.worst.0 { b } else { a })?;
        let at = Some(triangle.worst).filter(|worst| worst.0 > error)?.1;
        Some((index, at, field.samples[self.quad_at(at / UNIT)? as usize].height))
    }

    /// Samples on an edge are left to [`Self::fit_edge`] and to their neighbours, so that no triangle is flat.
    fn scan(&self, field: &Heightfield, corners: [usize; 3]) -> (f32, I64Vec2) {
        let [a, b, c] = corners.map(|corner| self.vertices[corner]);
        let (low, high) = ((a.at.min(b.at).min(c.at) + UNIT - 1) / UNIT, a.at.max(b.at).max(c.at) / UNIT);
        let (whole, mut worst) = (orient(a.at, b.at, c.at), (0.0, I64Vec2::ZERO));
        let least = [(b, c), (c, a), (a, b)].map(|(from, to)| 2 * (to.at - from.at).abs().max_element());
        for z in low.y..high.y + 1 {
            for at in (low.x..high.x + 1).map(|x| I64Vec2::new(x, z)) {
                let (of_b, of_c) = (orient(c.at, a.at, at * UNIT), orient(a.at, b.at, at * UNIT));
                if (of_b > least[1]) & (of_c > least[2]) & (whole - of_b - of_c > least[0])
                    && let Some(quad) = self.quad_at(at)
                {
                    let fitted = a.height
                        + ((b.height - a.height) * of_b as f32 + (c.height - a.height) * of_c as f32) / whole as f32;
                    let error = (fitted - field.samples[quad as usize].height).abs();
                    worst = if error > worst.0 { (error, at * UNIT) } else { worst };
                }
            }
        }
        worst
    }

    /// Splits a triangle at the last vertex.
    fn insert(&mut self, triangle: usize) -> Result {
        let ([a, b, c], new) = (self.triangles[triangle].corners, self.vertices.len() - 1);
        let unscanned = |corners| Triangle { corners, worst: (f32::NAN, I64Vec2::ZERO) };
        self.triangles[triangle] = unscanned([a, b, new]);
        self.triangles.try_push(unscanned([b, c, new]))?;
        self.triangles.try_push(unscanned([c, a, new]))?;
        let count = self.triangles.len();
        [triangle, count - 2, count - 1].into_iter().try_for_each(|triangle| self.pending.try_push((triangle, 0)))?;
        self.flip()
    }

    /// Lawson's flips, for the pending sides.
    fn flip(&mut self) -> Result {
        while let Some((own, side)) = self.pending.pop() {
            let [a, b, c] = [0, 1, 2].map(|step| self.triangles[own].corners[(side + step) % 3]);
            let Some((other, its_side)) = self.with_edge(b, a) else { continue };
            let d = self.triangles[other].corners[(its_side + 2) % 3];
            let [p, q, r, s] = [a, b, c, d].map(|corner| self.vertices[corner].at);
            // Points along an edge are rounded, and must not make a sliver among themselves. But where a polygon is itself
            // a sliver, its diagonals must still get shorter, or they would cut through hills.
            let least = if r.distance_squared(s) < p.distance_squared(q) { 0 } else { 2 };
            let is_thick = |a: I64Vec2, b: I64Vec2, c: I64Vec2| {
                orient(a, b, c) > least * (a.max(b).max(c) - a.min(b).min(c)).max_element()
            };
            let lifted = |a: I64Vec2, b: I64Vec2, c: I64Vec2| {
                i128::from((a - s).length_squared()) * i128::from((b - s).perp_dot(c - s))
            };
            if lifted(p, q, r) + lifted(q, r, p) + lifted(r, p, q) > 0 && is_thick(p, s, r) && is_thick(s, q, r) {
                for (triangle, corners) in [(own, [a, d, c]), (other, [d, b, c])] {
                    self.triangles[triangle] = Triangle { corners, worst: (f32::NAN, s) };
                }
                [(own, 0), (own, 2), (other, 0), (other, 1)]
                    .into_iter()
                    .try_for_each(|side| self.pending.try_push(side))?;
            }
        }
        Ok(())
    }
}
