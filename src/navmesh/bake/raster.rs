//! Conservative rasterization. Each triangle leaves a fragment in every column that it touches, with the box that it
//! takes up there. It is also sampled at the columns' centres, by a rule that lets none slip between two triangles.

use super::recipe::{Recipe, Window};
use crate::batch::memory::TryVec;
use crate::collision::{Facet, Tessellation, World};
use crate::geometry::{Aabb, GridPlane, max, min, set_bits};
use crate::navmesh::plan::lift;
use crate::{NO_ID, Result};
use glam::{DVec3, IVec2, Vec3};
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
pub struct Fragment {
    pub low: f32,
    pub high: f32,
    /// The height at the column's centre, or NaN if it does not reach there.
    pub centre: f32,
    pub extent: Extent,
    pub area: u8,
    /// 1 for the top of a solid, and -1 for its underside.
    pub winding: i8,
    next: u32,
}

impl Fragment {
    /// Whether it rises from a floor by no more than a step, as a skirting or the foot of a bank does. However steep
    /// that is, an agent may overhang it.
    #[inline(always)]
    pub fn is_foot(&self, floor: f32, step: f32) -> bool {
        self.low < self.high && self.high > floor && self.high <= floor + step && self.low >= floor - step
    }

    #[inline(always)]
    fn is_like(&self, other: &Self) -> bool {
        let bits = |own: &Self| ([own.low, own.high, own.centre].map(f32::to_bits), own.extent, own.area, own.winding);
        bits(self) == bits(other)
    }
}

#[derive(Default)]
pub struct Raster {
    size: IVec2,
    /// Each column's last fragment.
    heads: Vec<u32>,
    fragments: Vec<Fragment>,
    /// For each column of one row of one triangle: the least y and z, and the greatest, negated.
    row: Vec<[f32; 4]>,
}

impl Raster {
    pub fn is_empty(&self) -> bool {
        self.fragments.is_empty()
    }

    /// In no fixed order.
    #[inline]
    pub fn column(&self, index: usize) -> impl Iterator<Item = &Fragment> {
        std::iter::successors(self.fragments.get(self.heads[index] as usize), |last| {
            self.fragments.get(last.next as usize)
        })
    }

    #[inline(always)]
    pub fn are_alike(&self, first: usize, second: usize) -> bool {
        let (mut a, mut b) = (self.heads[first], self.heads[second]);
        while let Some((own, other)) = self.fragments.get(a as usize).zip(self.fragments.get(b as usize))
            && own.is_like(other)
        {
            (a, b) = (own.next, other.next);
        }
        a == b
    }

    pub fn fill(&mut self, recipe: &Recipe, window: &Window, world: &World) -> Result {
        self.size = window.size;
        self.fragments.clear();
        self.heads.clear();
        self.heads.try_resize(window.size.element_product() as usize, NO_ID)?;
        self.row.try_resize(window.size.x as usize + 1, [0.0; 4])?;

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
                    Ok(())
                } else {
                    self.add_triangle(corners, if is_floor { area } else { NO_FLOOR }, winding)
                }
            })
        })
    }

    fn add_triangle(&mut self, mut corners: [Vec3; 3], area: u8, winding: i8) -> Result {
        for (a, b) in [(0, 1), (1, 2), (0, 1)] {
            if corners[b].z < corners[a].z {
                corners.swap(a, b);
            }
        }
        let [a, b, c] = corners;
        let Some((first, last)) = cells_between(a.z, c.z, self.size.y) else { return Ok(()) };
        // Both triangles of an edge work from its lower end, and so get the very same crossings.
        let slope = |from: Vec3, to: Vec3| (to - from) * (1.0 / (to.z - from.z));
        let (long, lower, upper) = (slope(a, c), slope(a, b), slope(b, c));
        let cut = |z: f32| {
            let short = if z < b.z { a + lower * (z - a.z) } else { b + upper * (z - b.z) };
            [(a + long * (z - a.z)).with_z(z), short.with_z(z)]
        };
        let (heights, is_sampled) =
            ([min(min(a.y, b.y), c.y), max(max(a.y, b.y), c.y)], area != NO_FLOOR || winding != 0);
        let mut below = if a.z < first as f32 { cut(first as f32) } else { [a, a] };
        for row in first..=last {
            let (top, middle) = ((row + 1) as f32, row as f32 + 0.5);
            let above = if top < c.z { cut(top) } else { [c, c] };
            let bend = if b.z >= row as f32 && b.z <= top { b } else { above[1] };
            let centres = (is_sampled && a.z <= middle && middle < c.z).then(|| cut(middle));
            let fragment = Fragment {
                low: heights[0],
                high: heights[1],
                centre: f32::NAN,
                extent: [0; 4],
                area,
                winding,
                next: NO_ID,
            };
            let ring = [below[0], below[1], bend, above[1], above[0]];
            let (left, right) = ring
                .iter()
                .fold((f32::MAX, f32::MIN), |(left, right), point| (min(left, point.x), max(right, point.x)));
            if let Some((first, last)) = cells_between(left, right, self.size.x) {
                // Most of a large triangle's cells lie wholly between its edges.
                let ends = |[a, b]: [Vec3; 2]| [min(a.x, b.x), max(a.x, b.x)];
                let (lower, upper) = (ends(below), ends(above));
                let inner = max(max(lower[0], upper[0]) + 1.0, first as f32) as i32
                    ..min(min(lower[1], upper[1]), (last + 1) as f32) as i32;
                match centres {
                    Some(centres) if inner.len() > 2 => {
                        self.add_whole_cells(row, inner.clone(), centres, [below[0], above[0]], fragment)?;
                        for cells in
                            [first..inner.start, inner.end..last + 1].into_iter().filter(|cells| !cells.is_empty())
                        {
                            self.add_row(
                                row,
                                (cells.start, cells.end - 1),
                                [left, right],
                                &ring,
                                Some(centres),
                                fragment,
                            )?;
                        }
                    }
                    _ => self.add_row(row, (first, last), [left, right], &ring, centres, fragment)?,
                }
            }
            below = above;
        }
        Ok(())
    }

    /// `edge` is where one of the triangle's edges enters the row and leaves it.
    fn add_whole_cells(
        &mut self,
        row: i32,
        cells: Range<i32>,
        [from, to]: [Vec3; 2],
        edge: [Vec3; 2],
        whole: Fragment,
    ) -> Result {
        let (rise, along) = ((to.y - from.y) / (to.x - from.x), edge[1] - edge[0]);
        let relief = 0.5 * (rise.abs() + (along.y - rise * along.x).abs());
        self.fragments.try_reserve(cells.len())?;
        let (heads, first) =
            (&mut self.heads[(row * self.size.x + cells.start) as usize..][..cells.len()], self.fragments.len() as u32);
        self.fragments.extend(heads.iter_mut().enumerate().map(|(index, head)| {
            let centre =
                min(max(from.y + rise * ((cells.start + index as i32) as f32 + 0.5 - from.x), whole.low), whole.high);
            let (low, high, next) = (
                max(centre - relief, whole.low),
                min(centre + relief, whole.high),
                std::mem::replace(head, first + index as u32),
            );
            Fragment { low, high, centre, extent: WHOLE, next, ..whole }
        }));
        Ok(())
    }

    /// `ring` is the part of a triangle in one row, from `left` to `right`, and `whole` has the heights of all of it.
    fn add_row(
        &mut self,
        row: i32,
        (first, last): (i32, i32),
        [left, right]: [f32; 2],
        ring: &[Vec3; 5],
        centres: Option<[Vec3; 2]>,
        whole: Fragment,
    ) -> Result {
        let take = |cell: &mut [f32; 4], y: f32, z: f32| {
            *cell = [min(cell[0], y), min(cell[1], z), min(cell[2], -y), min(cell[3], -z)]
        };
        let cells = &mut self.row[first as usize..=last as usize];
        cells.fill([f32::MAX; 4]);
        for (index, &point) in ring.iter().enumerate() {
            if point.x >= first as f32 && point.x <= (last + 1) as f32 {
                take(&mut cells[((point.x as i32).min(last) - first) as usize], point.y, point.z);
            }
            let next = ring[(index + 1) % 5];
            let (from, to) = if point.x < next.x { (point, next) } else { (next, point) };
            let lines = max(from.x + 1.0, first as f32) as i32..=min(to.x, (last + 1) as f32) as i32;
            if from.x < to.x && to.x >= 0.0 && (cells.len() > 1 || left < first as f32 || right > (last + 1) as f32) {
                let slope = (to - from) * (1.0 / (to.x - from.x));
                for line in lines {
                    let crossing = from + slope * (line as f32 - from.x);
                    for cell in [line - first - 1, line - first] {
                        if let Some(cell) = cells.get_mut(cell as usize) {
                            take(cell, crossing.y, crossing.z);
                        }
                    }
                }
            }
        }

        let [from, to] = centres.map_or([Vec3::ZERO; 2], |[a, b]| if a.x < b.x { [a, b] } else { [b, a] });
        let rise = (to.y - from.y) / (to.x - from.x);
        self.fragments.try_reserve(cells.len())?;
        let heads = &mut self.heads[(row * self.size.x + first) as usize..];
        for ((column, cell), head) in (first..).zip(cells).zip(heads) {
            let (x, z, steps) = (column as f32, row as f32, f32::from(STEPS));
            let down = |at: f32| min(max(at * steps, 0.0), steps) as i32 as u8;
            let extent =
                [down(left - x), down(cell[1] - z), STEPS - down(x + 1.0 - right), STEPS - down(z + 1.0 + cell[3])];
            let (low, high) = (max(cell[0], whole.low), min(-cell[2], whole.high));
            let centre = if from.x <= x + 0.5 && x + 0.5 < to.x {
                min(max(from.y + rise * (x + 0.5 - from.x), low), high)
            } else {
                f32::NAN
            };
            let next = std::mem::replace(head, self.fragments.len() as u32);
            self.fragments.push(Fragment { low, high, centre, extent, next, ..whole });
        }
        Ok(())
    }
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
