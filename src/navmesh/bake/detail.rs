//! The detail mesh: triangles over each polygon that follow the ground. Its edges are fitted first, in the same way from
//! both sides. Then the worst sample inside is added until none is too far off: greedy insertion into a Delaunay
//! triangulation (Garland and Heckbert, 1995).

use super::buffers::{at_least, refill};
use super::contours::{BORDER, Point, UNIT, WALL, cell_of, orient};
use super::delaunay::{Delaunay, Triangle, Vertex};
use super::heightfield::{Heightfield, NOWHERE};
use super::recipe::{Recipe, Window};
use crate::batch::memory::TryVec;
use crate::batch::simd::dispatch;
use crate::batch::sort::CompactSort;
use crate::error::check_limit;
use crate::geometry::{max, min};
use crate::navmesh::floor::{Beyond, Floor, Polygon};
use crate::navmesh::plan::lift;
use crate::{NO_ID, Result};
use fearless_simd::{f32x8, i32x8, prelude::*};
use glam::I64Vec2;

/// A height is found by trying a polygon's triangles in turn, so rough ground gets no more than this many.
const MOST_TRIANGLES: usize = 1024;

#[derive(Default)]
pub struct Detail {
    ground: Ground,
    /// The floor's vertex for each key.
    indices: Vec<u32>,
    mesh: Delaunay,
    /// The polygon's triangles, each after the opposite of its area.
    order: Vec<(i64, [u16; 3])>,
}

/// The present region, by the cells of the tile.
#[derive(Default)]
struct Ground {
    size: I64Vec2,
    /// Each cell's quad, and the height at its lowest corner or NaN. A vector may be read from any of them.
    quads: Vec<u32>,
    heights: Vec<f32>,
    /// The cells that it has.
    taken: Vec<u32>,
    /// How much its heights vary.
    relief: f32,
}

impl Detail {
    pub fn start(&mut self, window: &Window, field: &Heightfield, points: &[Point]) -> Result {
        let (ground, cells) = (&mut self.ground, window.cells.element_product() as usize);
        ground.size = window.cells.as_i64vec2();
        at_least(&mut ground.quads, cells, NOWHERE)?;
        refill(&mut ground.heights, cells + 8, f32::NAN)?;
        ground.taken.clear();
        ground.taken.try_reserve(cells)?;
        at_least(&mut self.indices, 3 * field.len(), NO_ID)?;
        points.iter().for_each(|point| self.indices[point.key as usize] = NO_ID);
        Ok(())
    }

    pub fn start_region(&mut self, window: &Window, field: &Heightfield, quads: &[u32]) {
        let ground = &mut self.ground;
        ground.taken.drain(..).for_each(|cell| ground.heights[cell as usize] = f32::NAN);
        let (mut low, mut high) = (f32::MAX, f32::MIN);
        ground.taken.extend(quads.iter().map(|&quad| {
            let (at, height) = (cell_of(window, field, quad), field.height(quad));
            let cell = (at.y * window.cells.x + at.x) as u32;
            (ground.quads[cell as usize], ground.heights[cell as usize]) = (quad, height);
            (low, high) = (min(low, height), max(high, height));
            cell
        }));
        ground.relief = high - low;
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
        let Self { ground, indices, mesh, order } = self;
        mesh.vertices.clear();
        for point in ring {
            if indices[point.key as usize] == NO_ID {
                let height = ground.height(field, point.at).unwrap_or(field.height(point.key / 3));
                indices[point.key as usize] = add_vertex(floor, point.at, height)?.index;
            }
            let index = indices[point.key as usize];
            mesh.vertices.try_push(Vertex { at: point.at, height: floor.vertices[index as usize].y, index })?;
            floor.corners.try_push(index as u16)?;
            floor.beyond.try_push(match point.beyond {
                WALL => Beyond::Wall,
                BORDER => Beyond::Border,
                _ => Beyond::Polygon,
            })?;
        }
        mesh.clip_ears()?;
        let rim = mesh.vertices.iter().map(|vertex| vertex.height);
        if ground.relief + rim.clone().fold(f32::MIN, max) - rim.fold(f32::MAX, min) > recipe.height_error {
            // Each side is split at its worst sample, and then each half, as Douglas and Peucker's method does.
            let mut triangle = 0;
            while triangle < mesh.triangles.len() {
                match mesh.unsettled(triangle) {
                    Some((edge, ends)) => match ground.worst_along(field, ends, recipe.height_error) {
                        Some((at, height)) => mesh.split(edge, add_vertex(floor, at, height)?)?,
                        None => mesh.settle(edge),
                    },
                    None => triangle += 1,
                }
            }
            mesh.flip_all()?;
            while mesh.triangles.len() < MOST_TRIANGLES
                && let Some((triangle, cell)) = ground.worst_inside(mesh, recipe.height_error)
            {
                let at = I64Vec2::new(i64::from(cell) % ground.size.x, i64::from(cell) / ground.size.x) * UNIT;
                mesh.insert(triangle, add_vertex(floor, at, ground.heights[cell as usize])?)?;
            }
        }
        // The largest first, since a height is most often asked for there.
        order.clear();
        for &Triangle { corners, .. } in &mesh.triangles {
            let [a, b, c] = corners.map(|corner| mesh.vertices[corner as usize]);
            order.try_push((-orient(a.at, b.at, c.at), [a, b, c].map(|corner| corner.index as u16)))?;
        }
        order.sort_compact();
        order.iter().try_for_each(|(_, corners)| floor.triangles.try_push(*corners))?;
        let most = floor.vertices.len().max(floor.corners.len()).max(floor.triangles.len());
        check_limit("the triangles of one tile at this `options.tile_cells`", most, u32::from(u16::MAX))?;
        let (corners, triangles) =
            (first_corner..floor.corners.len() as u16, first_triangle..floor.triangles.len() as u16);
        floor.polygons.try_push(Polygon { corners, triangles, area })
    }
}

impl Ground {
    #[inline(always)]
    fn quad_at(&self, cell: I64Vec2) -> Option<u32> {
        let is_within = (cell.x as u64) < self.size.x as u64 && (cell.y as u64) < self.size.y as u64;
        let index = (cell.y * self.size.x + cell.x) as usize;
        (is_within && !self.heights[index].is_nan()).then(|| self.quads[index])
    }

    /// A simplified outline strays up to a cell from its region.
    #[inline(never)]
    fn nearest_quad(&self, at: I64Vec2) -> Option<(I64Vec2, u32)> {
        let (own, mut best) = (at >> UNIT.ilog2(), (i64::MAX, None));
        // A point on a cell's side is as much in the cell before.
        let touched = (at - 1) >> UNIT.ilog2();
        for [low, high] in [[touched, own], [own - 2, own + 2]] {
            for z in low.y..high.y + 1 {
                for cell in (low.x..high.x + 1).map(|x| I64Vec2::new(x, z)) {
                    let distance = (cell * UNIT + UNIT / 2).distance_squared(at);
                    if let Some(quad) = self.quad_at(cell).filter(|_| distance < best.0) {
                        best = (distance, Some((cell, quad)));
                    }
                }
            }
            if best.1.is_some() {
                break;
            }
        }
        best.1
    }

    /// Interpolates between samples.
    #[inline]
    fn height(&self, field: &Heightfield, at: I64Vec2) -> Option<f32> {
        let own = at >> UNIT.ilog2();
        let (cell, quad) = self.quad_at(own).map(|quad| (own, quad)).or_else(|| self.nearest_quad(at))?;
        let [a, b, c, d] = field.quad(quad).map(|corner| field.height(corner));
        let t = (at - cell * UNIT).clamp(I64Vec2::ZERO, I64Vec2::splat(UNIT)).as_vec2() / UNIT as f32;
        let (near, far) = (a + (b - a) * t.x, d + (c - d) * t.x);
        Some(near + (far - near) * t.y)
    }

    /// The point of an edge that is farthest off, if any is too far, and the ground's height there.
    fn worst_along(&self, field: &Heightfield, [a, b]: [Vertex; 2], mut error: f32) -> Option<(I64Vec2, f32)> {
        let [a, b] = if a.at.to_array() < b.at.to_array() { [a, b] } else { [b, a] };
        let (steps, mut worst) = ((b.at - a.at).abs().max_element() / UNIT + 1, None);
        let (stride, rise) = (((b.at - a.at) << 20) / steps, (b.height - a.height) / steps as f32);
        for step in 1..steps {
            let at = a.at + ((stride * step + (1i64 << 19)) >> 20);
            let Some(height) = self.height(field, at) else { continue };
            let own = (a.height + rise * step as f32 - height).abs();
            if own > error {
                (error, worst) = (own, Some((at, height)));
            }
        }
        worst
    }

    /// The triangle and the cell of the sample that is farthest off, if any is too far.
    fn worst_inside(&self, mesh: &mut Delaunay, mut error: f32) -> Option<(u32, u32)> {
        let mut worst = None;
        for (index, triangle) in (0..).zip(&mut mesh.triangles) {
            if triangle.worst.0.is_nan() {
                triangle.worst = self.scan(triangle.corners.map(|corner| mesh.vertices[corner as usize]));
            }
            if triangle.worst.0 > error {
                (error, worst) = (triangle.worst.0, Some((index, triangle.worst.1)));
            }
        }
        worst
    }

    /// Samples on an edge are left to [`Self::worst_along`] and to their neighbours, so that no triangle is flat.
    fn scan(&self, [a, b, c]: [Vertex; 3]) -> (f32, u32) {
        let low = ((a.at.min(b.at).min(c.at) + UNIT) / UNIT).max(I64Vec2::ZERO);
        let (high, whole) = (((a.at.max(b.at).max(c.at) - 1) / UNIT).min(self.size - 1), orient(a.at, b.at, c.at));
        if low.cmpgt(high).any() || whole <= 0 {
            return (0.0, 0);
        }
        // Each is negative at a sample that is too near one side, and changes by so much from cell to cell.
        let sides = [(b.at, c.at), (c.at, a.at), (a.at, b.at)].map(|(from, to)| {
            let room = orient(from, to, low * UNIT) - 2 * (to - from).abs().max_element() - 1;
            [room >> UNIT.ilog2(), from.y - to.y, to.x - from.x].map(|value| value as i32)
        });
        let weighted = |run: I64Vec2, rise: f32| run.perp().as_dvec2() * f64::from(rise);
        let slope =
            (weighted(a.at - c.at, b.height - a.height) + weighted(b.at - a.at, c.height - a.height)) / whole as f64;
        let (start, slope) =
            (a.height + slope.dot((low * UNIT - a.at).as_dvec2()) as f32, (slope * UNIT as f64).as_vec2());
        let (size, first) = ((high - low + 1).as_ivec2(), (low.y * self.size.x + low.x) as i32);
        let (errors, cells) = dispatch!(256: simd => {
            let (mut errors, mut cells) = (f32x8::splat(simd, 0.0), i32x8::splat(simd, 0));
            for skipped in (0..size.x).step_by(8) {
                let x = i32x8::from_fn(simd, |lane| lane as i32) + skipped;
                let [a, b, c] = sides;
                let [mut a, mut b, mut c] = [x * a[1] + a[0], x * b[1] + b[0], x * c[1] + c[0]];
                let (near, beyond) = (x.to_float::<f32x8<_>>() * slope.x + start, i32x8::splat(simd, size.x - 1) - x);
                for z in 0..size.y {
                    let row = first + z * self.size.x as i32;
                    let heights = f32x8::from_slice(simd, &self.heights[(row + skipped) as usize..][..8]);
                    let error = (near + slope.y * z as f32 - heights).abs();
                    let is_worse = (a | b | c | beyond).simd_gt(-1) & error.simd_gt(errors);
                    (errors, cells) = (is_worse.select(error, errors), is_worse.select(x + row, cells));
                    [a, b, c] = [a + sides[0][2], b + sides[1][2], c + sides[2][2]];
                }
            }
            (errors.to_array(), cells.to_array())
        });
        let ranks = (0..8).map(|lane| u64::from(errors[lane].to_bits()) << 32 | cells[lane] as u64);
        let worst = ranks.fold(0, u64::max);
        (f32::from_bits((worst >> 32) as u32), worst as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn a_scan_finds_the_worst_sample_inside() {
        let (random, size, mut found) = (&mut Random::new(1), I64Vec2::new(43, 30), 0);
        let heights = (0..43 * 30 + 8).map(|_| if random.below(9) == 0 { f32::NAN } else { random.unit() }).collect();
        let ground = Ground { size, heights, ..Ground::default() };
        for round in 0..2000 {
            let unit = [1, UNIT][round % 2];
            let [a, b, c] = [(); 3].map(|()| {
                let at = size.map(|cells| i64::from(random.below((cells * UNIT) as u32 + 1)) / unit * unit);
                Vertex { at, height: random.range(-2.0, 2.0), index: 0 }
            });
            let error = |cell: i64| {
                let at = I64Vec2::new(cell % size.x, cell / size.x) * UNIT;
                let weights = [(b, c), (c, a), (a, b)].map(|(from, to)| {
                    Some(orient(from.at, to.at, at)).filter(|&side| side > 2 * (to.at - from.at).abs().max_element())
                });
                let fitted =
                    weights[0]? as f32 * a.height + weights[1]? as f32 * b.height + weights[2]? as f32 * c.height;
                Some((fitted / orient(a.at, b.at, c.at) as f32 - ground.heights[cell as usize]).abs())
            };
            let (expected, (worst, cell)) =
                ((0..43 * 30).filter_map(error).fold(0.0, f32::max), ground.scan([a, b, c]));
            assert!((worst - expected).abs() < 2e-3, "round {round}: {worst} for {expected}");
            assert!(worst == 0.0 || error(cell.into()).is_some_and(|own| (own - worst).abs() < 2e-3), "round {round}");
            found += usize::from(worst > 0.0);
        }
        assert!(found > 800, "{found}");
    }
}
