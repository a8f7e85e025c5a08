//! Conservative rasterization. Each triangle leaves a fragment in every column that it touches, with the box that it
//! takes up there. It is also sampled at the columns' centres, by a rule that lets none slip between two triangles.

use super::recipe::{Recipe, Window};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::simd::dispatch;
use crate::collision::{Facet, Tessellation, World};
use crate::error::check_limit;
use crate::geometry::{Aabb, GridPlane, max, min, set_bits};
use crate::navmesh::plan::lift;
use glam::{DVec3, IVec2, Vec3};
use std::array::from_fn;
use std::ops::Range;

/// The steps along a cell in an [`Extent`].
pub const STEPS: u8 = 128;
/// The area of what cannot be stood on.
pub const NO_FLOOR: u8 = u8::MAX;

/// A rectangle within a cell: the least x and z, and then the greatest.
pub type Extent = [u8; 4];
pub const NOTHING: Extent = [STEPS, STEPS, 0, 0];
pub const WHOLE: Extent = [0, 0, STEPS, STEPS];

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Fragment {
    pub low: f32,
    pub high: f32,
    /// The height at the column's centre, or NaN if it does not reach there.
    pub centre: f32,
    pub extent: Extent,
    pub area: u8,
    /// 1 for the top of a solid, and -1 for its underside.
    pub winding: i8,
    pub triangle: u32,
}

impl Fragment {
    /// Whether it rises from a floor by no more than a step, as a skirting or the foot of a bank does. However steep
    /// that is, an agent may overhang it.
    #[inline(always)]
    pub fn is_foot(&self, floor: f32, step: f32) -> bool {
        (self.low < self.high) & (self.high > floor) & (self.high <= floor + step) & (self.low >= floor - step)
    }

    #[inline(always)]
    fn is_like(&self, other: &Self) -> bool {
        let heights =
            |own: &Self| [own.low.to_bits(), own.high.to_bits(), own.centre.to_bits(), u32::from_ne_bytes(own.extent)];
        (heights(self) == heights(other)) & (self.area == other.area) & (self.winding == other.winding)
    }
}

#[derive(Default)]
pub struct Raster {
    size: IVec2,
    /// With x and z in cells.
    pub triangles: Vec<[Vec3; 3]>,
    /// Each triangle's area and winding.
    kinds: Vec<(u8, i8)>,
    /// In the order that they were made, each with its column.
    made: Vec<(u32, Fragment)>,
    /// By column. Those past the last column's are left from other tiles.
    fragments: Vec<Fragment>,
    /// Where each column's fragments start.
    starts: Vec<u32>,
}

/// Four edges of a triangle's part of one row, a lane each.
struct Edges {
    left: [f32; 4],
    right: [f32; 4],
    /// The y and z at the left end, and how they change along x.
    starts: [[f32; 4]; 2],
    slopes: [[f32; 4]; 2],
}

impl Edges {
    #[inline(always)]
    fn new(ring: [Vec3; 4]) -> Self {
        let mut edges = Self { left: [0.0; 4], right: [0.0; 4], starts: [[0.0; 4]; 2], slopes: [[0.0; 4]; 2] };
        for lane in 0..4 {
            let (from, to) = (ring[lane], ring[(lane + 1) % 4]);
            let (run, start) = (to.x - from.x, if to.x < from.x { to } else { from });
            let per_x = if run.abs() > 1e-20 { 1.0 / run } else { 0.0 };
            (edges.left[lane], edges.right[lane]) = (min(from.x, to.x), max(from.x, to.x));
            (edges.starts[0][lane], edges.slopes[0][lane]) = (start.y, (to.y - from.y) * per_x);
            (edges.starts[1][lane], edges.slopes[1][lane]) = (start.z, (to.z - from.z) * per_x);
        }
        edges
    }

    /// The least y and z of the edges between x and x + 1, and the greatest, negated.
    #[inline(always)]
    fn bounds(&self, x: f32) -> [f32; 4] {
        let enters: [f32; 4] = from_fn(|lane| max(self.left[lane], x) - self.left[lane]);
        let leaves: [f32; 4] = from_fn(|lane| min(self.right[lane], x + 1.0) - self.left[lane]);
        let missed: [f32; 4] = from_fn(|lane| if enters[lane] <= leaves[lane] { f32::MIN } else { f32::MAX });
        let mut bounds = [0.0; 4];
        for axis in 0..2 {
            let (mut least, mut most) = ([0.0; 4], [0.0; 4]);
            for lane in 0..4 {
                let (start, slope) = (self.starts[axis][lane], self.slopes[axis][lane]);
                let (a, b) = (start + slope * enters[lane], start + slope * leaves[lane]);
                (least[lane], most[lane]) = (max(min(a, b), missed[lane]), max(-max(a, b), missed[lane]));
            }
            bounds[axis] = min(min(least[0], least[2]), min(least[1], least[3]));
            bounds[axis + 2] = min(min(most[0], most[2]), min(most[1], most[3]));
        }
        bounds
    }
}

impl Raster {
    pub fn is_empty(&self) -> bool {
        self.made.is_empty()
    }

    /// In no fixed order.
    #[inline]
    pub fn column(&self, index: usize) -> &[Fragment] {
        &self.fragments[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    #[inline(always)]
    pub fn are_alike(&self, first: usize, second: usize) -> bool {
        let (a, b) = (self.column(first), self.column(second));
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_like(b))
    }

    pub fn fill(&mut self, recipe: &Recipe, window: &Window, world: &World) -> Result {
        self.size = window.size;
        self.triangles.clear();
        self.kinds.clear();
        self.made.clear();

        let (plane, agent, bounds) = (recipe.options.plane, recipe.agent, recipe.grid.bounds);
        let (bottom, top) = (bounds.min.y - agent.high, bounds.max.y + 2.0 * agent.high);
        let far = window.origin + window.size.as_dvec2() * window.cell;
        let (near, far) = (lift(window.origin - window.cell, bottom), lift(far + window.cell, top));
        let up_to = |top: f32| Aabb::new(plane.swap_up(near), plane.swap_up(far.with_y(top)));
        // Whether a floor is inside a solid is told by what lies above it, however far.
        let (up, error) = (plane.swap_up(Vec3::Y).into(), 0.15 * window.cell);
        let tessellation = Tessellation { bounds: up_to(4e9), filled: up_to(top), up, error };
        let (cosine, scale) = (f64::from(libm::cosf(recipe.walk.max_slope)) - 1e-5, 1.0 / window.cell);
        world.statics_in(&tessellation.bounds, recipe.walk.layers, &mut |collider| {
            let areas = set_bits(collider.layers).map(|layer| recipe.options.layer_areas[layer]);
            let area = areas.max().filter(|_| recipe.walk.on_ground).map_or(NO_FLOOR, |area| area.min(255) as u8);
            tessellation.of_body(&collider.body, &mut |[a, b, c], facet| {
                let [a, b, c] = if plane == GridPlane::Xy {
                    [a, c, b].map(|point| DVec3::new(point.x, point.z, point.y))
                } else {
                    [a, b, c]
                };
                let normal = (b - a).cross(c - a);
                let winding = if facet == Facet::Solid { if normal.y > 0.0 { 1 } else { -1 } } else { 0 };
                let is_floor = winding >= 0 && normal.y * normal.y > cosine * cosine * normal.length_squared();
                let local = |point: DVec3| {
                    DVec3::new((point.x - window.origin.x) * scale, point.y, (point.z - window.origin.y) * scale)
                        .as_vec3()
                };
                let corners = [local(a), local(b), local(c)];
                let is_out = corners.iter().all(|corner| corner.y < bottom)
                    || (winding == 0 && corners.iter().all(|corner| corner.y > top));
                if is_out {
                    return Ok(());
                }
                self.kinds.try_push((if is_floor { area } else { NO_FLOOR }, winding))?;
                self.triangles.try_push(corners)
            })
        })?;
        dispatch!(_ => self.add_triangles(recipe))?;
        self.sort()
    }

    /// A counting sort by column.
    fn sort(&mut self) -> Result {
        check_limit("the fragments of one tile at this `options.tile_cells`", self.made.len(), u32::MAX)?;
        self.starts.clear();
        self.starts.try_resize(self.size.element_product() as usize + 1, 0)?;
        let Some(&(_, any)) = self.made.first() else { return Ok(()) };
        self.fragments.try_resize(self.fragments.len().max(self.made.len()), any)?;
        self.made.iter().for_each(|(column, _)| self.starts[*column as usize] += 1);
        let mut end = 0;
        self.starts.iter_mut().for_each(|start| (end, *start) = (end + *start, end + *start));
        for (column, fragment) in &self.made {
            let start = &mut self.starts[*column as usize];
            *start -= 1;
            self.fragments[*start as usize] = *fragment;
        }
        Ok(())
    }

    #[inline(always)]
    fn add_triangles(&mut self, recipe: &Recipe) -> Result {
        // What lies below every floor, as the underside of the ground does, is in nobody's way.
        let floors = self.triangles.iter().zip(&self.kinds).filter(|(_, kind)| kind.0 != NO_FLOOR);
        let lowest = floors.flat_map(|(corners, _)| corners).fold(f32::MAX, |lowest, corner| min(lowest, corner.y));
        let bottom = if recipe.walk.on_ground { lowest - recipe.step() } else { f32::MIN };
        for triangle in 0..self.triangles.len() {
            if self.triangles[triangle].iter().any(|corner| corner.y >= bottom) {
                self.add_triangle(triangle)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_triangle(&mut self, triangle: usize) -> Result {
        let (mut corners, (area, winding)) = (self.triangles[triangle], self.kinds[triangle]);
        for (a, b) in [(0, 1), (1, 2), (0, 1)] {
            if corners[b].z < corners[a].z {
                corners.swap(a, b);
            }
        }
        let [a, b, c] = corners;
        let Some((first, last)) = cells_between(a.z, c.z, self.size.y) else { return Ok(()) };
        if cells_between(min(min(a.x, b.x), c.x), max(max(a.x, b.x), c.x), self.size.x).is_none() {
            return Ok(());
        }
        // Both triangles of an edge work from its lower end, and so get the very same crossings.
        let slope = |from: Vec3, to: Vec3| (to - from) * (1.0 / (to.z - from.z));
        let (long, lower, upper) = (slope(a, c), slope(a, b), slope(b, c));
        let cut = |z: f32| {
            let short = if z < b.z { a + lower * (z - a.z) } else { b + upper * (z - b.z) };
            [(a + long * (z - a.z)).with_z(z), short.with_z(z)]
        };
        let (low, high) = (min(min(a.y, b.y), c.y), max(max(a.y, b.y), c.y));
        let whole = Fragment { low, high, centre: f32::NAN, extent: WHOLE, area, winding, triangle: triangle as u32 };
        let is_sampled = area != NO_FLOOR || winding != 0;
        let mut below = if a.z < first as f32 { cut(first as f32) } else { [a, a] };
        for row in first..=last {
            let (top, middle) = ((row + 1) as f32, row as f32 + 0.5);
            let above = if top < c.z { cut(top) } else { [c, c] };
            let has_bend = b.z >= row as f32 && b.z <= top;
            let bend = if has_bend { b } else { above[1] };
            let centres = (is_sampled && a.z <= middle && middle < c.z).then(|| cut(middle));
            let ends = |[a, b]: [Vec3; 2]| [min(a.x, b.x), max(a.x, b.x)];
            let (lower, upper) = (ends(below), ends(above));
            let (left, right) = (min(min(lower[0], upper[0]), bend.x), max(max(lower[1], upper[1]), bend.x));
            if let Some((first, last)) = cells_between(left, right, self.size.x) {
                self.made.try_reserve((last + 1 - first) as usize)?;
                let ring = [below[0], below[1], above[1], above[0]];
                if left >= first as f32 && right <= (first + 1) as f32 {
                    // Within one cell, nothing needs clipping.
                    let bounds = |point: Vec3| [point.y, point.z, -point.y, -point.z];
                    let cell = ring.into_iter().map(bounds).fold(bounds(bend), least);
                    self.add_row(row, first..last + 1, [left, right], centres, whole, |_| cell);
                } else {
                    let edges = Edges::new(ring);
                    let bent = if has_bend { Some(Edges::new([below[1], b, above[1], above[1]])) } else { None };
                    let mut rims = [first..last + 1, 0..0];
                    // Most of a large triangle's cells lie wholly between its edges.
                    let inner = max(max(lower[0], upper[0]) + 1.0, first as f32) as i32
                        ..min(min(lower[1], upper[1]), (last + 1) as f32) as i32;
                    if let Some(centres) = centres.filter(|_| inner.len() > 2) {
                        rims = [first..inner.start, inner.end..last + 1];
                        self.add_whole_cells(row, inner, centres, [below[0], above[0]], whole);
                    }
                    for cells in rims.into_iter().filter(|cells| !cells.is_empty()) {
                        self.add_row(
                            row,
                            cells,
                            [left, right],
                            centres,
                            whole,
                            #[inline(always)]
                            |x| {
                                let own = edges.bounds(x);
                                let Some(bent) = &bent else { return own };
                                least(own, bent.bounds(x))
                            },
                        );
                    }
                }
            }
            below = above;
        }
        Ok(())
    }

    /// `edge` is where one of the triangle's edges enters the row and leaves it.
    #[inline(always)]
    fn add_whole_cells(
        &mut self,
        row: i32,
        cells: Range<i32>,
        [from, to]: [Vec3; 2],
        edge: [Vec3; 2],
        whole: Fragment,
    ) {
        let (rise, along) = ((to.y - from.y) / (to.x - from.x), edge[1] - edge[0]);
        let (relief, first) = (0.5 * (rise.abs() + (along.y - rise * along.x).abs()), row * self.size.x);
        self.made.extend(cells.map(|column| {
            let centre = min(max(from.y + rise * (column as f32 + 0.5 - from.x), whole.low), whole.high);
            let (low, high) = (max(centre - relief, whole.low), min(centre + relief, whole.high));
            ((first + column) as u32, Fragment { low, high, centre, ..whole })
        }));
    }

    /// A triangle's part of one row runs from `left` to `right`, and `whole` has the heights of all of it.
    /// `bounds` is like [`Edges::bounds`].
    #[inline(always)]
    fn add_row(
        &mut self,
        row: i32,
        cells: Range<i32>,
        [left, right]: [f32; 2],
        centres: Option<[Vec3; 2]>,
        whole: Fragment,
        bounds: impl Fn(f32) -> [f32; 4],
    ) {
        let [from, to] = centres.map_or([Vec3::ZERO; 2], |[a, b]| if a.x < b.x { [a, b] } else { [b, a] });
        let (rise, first) = ((to.y - from.y) / (to.x - from.x), row * self.size.x);
        for column in cells {
            let (x, z, steps) = (column as f32, row as f32, f32::from(STEPS));
            let cell = bounds(x);
            // Adding 2^23 rounds to an integer, and leaves it in the lowest bits.
            let down = |at: f32| (min(max(at * steps - 0.499, 0.0), steps) + 8_388_608.0).to_bits() as u8;
            let gaps = [left - x, cell[1] - z, x + 1.0 - right, z + 1.0 + cell[3]];
            let insets: [u8; 4] = from_fn(|side| down(gaps[side]));
            let extent = [insets[0], insets[1], STEPS - insets[2], STEPS - insets[3]];
            let [low, high] = [cell[0], -cell[2]].map(|height| min(max(height, whole.low), whole.high));
            let centre = min(max(from.y + rise * (x + 0.5 - from.x), low), high);
            let centre = if (from.x <= x + 0.5) & (x + 0.5 < to.x) { centre } else { f32::NAN };
            self.made.push(((first + column) as u32, Fragment { low, high, centre, extent, ..whole }));
        }
    }
}

#[inline(always)]
fn least(a: [f32; 4], b: [f32; 4]) -> [f32; 4] {
    from_fn(|lane| min(a[lane], b[lane]))
}

/// The first and last of `count` cells that a range lies in. One that only ends on a cell's side is not in it.
#[inline(always)]
fn cells_between(low: f32, high: f32, count: i32) -> Option<(i32, i32)> {
    if !(high >= 0.0 && low < count as f32) {
        return None;
    }
    let (first, high) = (max(low, 0.0) as i32, min(high, count as f32));
    Some((first, (high as i32 - i32::from(high as i32 as f32 == high)).max(first)))
}
