//! Discs among the walls of a grid of squares or hexagons.

use super::{Footprint, lifted};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::crowd::clamp_length;
use crate::crowd::profiles::Profiles;
use crate::geometry::{clamp, max, min, xz};
use crate::path::{FlowField, Grid, Neighbors, PathOptions};
use glam::{IVec2, Vec2, Vec3};
use std::ops::RangeInclusive;

/// Walls are looked for, and a step may go, at most this many cells away.
const MAX_CELLS: f32 = 32.0;
const HEX_ROW_SPACING: f32 = 0.866_025_4;
const HEX_SIDE: f32 = 0.577_350_26;
/// A square's corners from its centre, anticlockwise.
const SQUARE: [Vec2; 4] = [Vec2::new(-0.5, -0.5), Vec2::new(0.5, -0.5), Vec2::new(0.5, 0.5), Vec2::new(-0.5, 0.5)];
/// A disc keeps this much of its radius from walls, so that it fits a door of its own width.
pub const FIT: f32 = 0.999;

/// *Local* points are in cells from the origin.
pub struct GridTerrain<'a> {
    pub grid: &'a Grid,
    pub fields: &'a [&'a FlowField],
    pub profiles: &'a Profiles,
    pub origin: Vec2,
    pub size: f32,
    pub is_hex: bool,
    /// How far rounding can move a position on the grid.
    pub rounding: f32,
    last: IVec2,
}

impl<'a> GridTerrain<'a> {
    pub fn new(grid: &'a Grid, fields: &'a [&'a FlowField], profiles: &'a Profiles) -> Self {
        let (layout, cells) = (grid.layout(), IVec2::new(grid.width() as i32, grid.height() as i32));
        let (origin, size) = (layout.plane.flatten(layout.origin), layout.cell_size);
        let rounding = (origin.abs() + cells.as_vec2() * size).max_element() * f32::EPSILON;
        let is_hex = grid.options().neighbors == Neighbors::Hex;
        Self { grid, fields, profiles, origin, size, is_hex, rounding, last: cells - 1 }
    }

    /// How many cells wide an agent is to a search.
    #[inline]
    pub fn unit_size(&self, radius: f32) -> u32 {
        if 2.0 * radius <= self.size {
            return 1;
        }
        let radius = radius / self.size;
        let cells = if self.is_hex { (radius - 0.5) / HEX_ROW_SPACING + 1.0 } else { 2.0 * radius };
        ((cells + 0.9995) as u32).clamp(1, PathOptions::MAX_UNIT_SIZE)
    }

    /// How far an agent keeps from walls, in cells. Between hexagons, a passage is narrower than its cells.
    #[inline]
    pub(super) fn clearance(&self, radius: f32) -> f32 {
        let widest = match self.is_hex {
            true => (self.unit_size(radius) - 1) as f32 * HEX_ROW_SPACING + 0.5 * HEX_SIDE,
            false => MAX_CELLS,
        };
        max(min(radius / self.size, widest) * FIT - self.rounding / self.size, 0.0)
    }

    /// The same as [`Grid::cell_at`].
    #[inline(always)]
    pub fn cell_at(&self, position: Vec2) -> IVec2 {
        let local = (position - self.origin) / self.size;
        // Truncation rounds down on the grid itself, and is far quicker.
        if !self.is_hex && local.x >= 0.0 && local.y >= 0.0 && local.x + local.y < 1e9 {
            return local.as_ivec2();
        }
        self.grid.cell_at(self.grid.layout().plane.lift(position, 0.0))
    }

    /// The cell of a unit that is centred on a position.
    #[inline]
    pub fn unit_at(&self, position: Vec2, unit_size: u32) -> IVec2 {
        self.cell_at(position - self.overhang(unit_size))
    }

    #[inline]
    pub fn centre(&self, cell: IVec2) -> Vec3 {
        self.grid.layout().plane.swap_up(self.grid.position_of(cell))
    }

    pub fn centre_of_unit(&self, cell: IVec2, unit_size: u32) -> Vec3 {
        self.centre(cell) + lifted(Vec2::splat(self.overhang(unit_size)), 0.0)
    }

    #[inline]
    pub fn flat_centre(&self, cell: IVec2, unit_size: u32) -> Vec2 {
        self.origin + self.local_centre(cell) * self.size + self.overhang(unit_size)
    }

    #[inline]
    fn overhang(&self, unit_size: u32) -> f32 {
        if self.is_hex { 0.0 } else { (unit_size - 1) as f32 * 0.5 * self.size }
    }

    #[inline]
    pub fn on_floor(&self, position: Vec2) -> Vec3 {
        lifted(position, self.centre(self.cell_at(position)).y)
    }

    pub fn clamped(&self, cell: IVec2) -> IVec2 {
        cell.clamp(IVec2::ZERO, self.last)
    }

    #[inline]
    pub fn is_open(&self, footprint: Footprint, cell: IVec2) -> bool {
        self.profiles.get(footprint.profile).terrain[usize::from(self.grid.terrain(cell))] > 0.0
    }

    #[inline]
    fn local_centre(&self, cell: IVec2) -> Vec2 {
        let flat = cell.as_vec2();
        0.5 + if self.is_hex { Vec2::new(flat.x + 0.5 * (cell.y & 1) as f32, flat.y * HEX_ROW_SPACING) } else { flat }
    }

    /// From the nearest point of a wall to a point outside it, which is given from the cell's centre. A hexagon counts as
    /// the circle round it: otherwise each bend of a passage has a pocket, in which agents wedge.
    #[inline]
    fn away_from_cell(&self, point: Vec2) -> Vec2 {
        match self.is_hex {
            true => point - clamp_length(point, HEX_SIDE),
            false => point - Vec2::new(clamp(point.x, -0.5, 0.5), clamp(point.y, -0.5, 0.5)),
        }
    }

    /// The rows whose cells reach into a range of local y, with one of wall on each side of the grid.
    #[inline]
    fn rows(&self, low: f32, high: f32) -> RangeInclusive<i32> {
        let (spacing, half) = if self.is_hex { (HEX_ROW_SPACING, HEX_SIDE) } else { (1.0, 0.5) };
        let row = |y: f32| (clamp(y / spacing, -1.0, self.last.y as f32 + 1.0) + 1.0) as i32 - 1;
        row(low - 0.5 - half + spacing)..=row(high - 0.5 + half)
    }

    #[inline]
    fn columns(&self, row: i32, low: f32, high: f32) -> RangeInclusive<i32> {
        let (shift, bulge) =
            (self.local_centre(IVec2::new(0, row)).x - 0.5, if self.is_hex { HEX_SIDE - 0.5 } else { 0.0 });
        let column = |x: f32| (clamp(x - shift, -1.0, self.last.x as f32 + 1.0) + 1.0) as i32 - 1;
        column(low - bulge)..=column(high + bulge)
    }

    /// Visits the normal of, and the gap to, each wall within a distance of the agent's rim.
    pub fn walls(&self, footprint: Footprint, position: Vec2, travel: f32, visit: &mut dyn FnMut(Vec2, f32)) {
        let (local, clearance) = ((position - self.origin) / self.size, self.clearance(footprint.radius));
        let (reach, own) = (min(clearance + travel / self.size, MAX_CELLS), self.cell_at(position));
        let is_open = |cell| self.is_open(footprint, cell);
        for y in self.rows(local.y - reach, local.y + reach) {
            for cell in self.columns(y, local.x - reach, local.x + reach).map(|x| IVec2::new(x, y)) {
                if is_open(cell) || cell == own {
                    continue;
                }
                // A square behind another adds nothing, and its corner would snag an agent that slides past.
                let toward = own.saturating_sub(cell).signum();
                let hides = |step: IVec2| step != IVec2::ZERO && !is_open(cell + step);
                if !self.is_hex && (hides(toward.with_y(0)) || hides(toward.with_x(0))) {
                    continue;
                }
                let offset = local - self.local_centre(cell);
                let away = self.away_from_cell(offset);
                let distance = away.length();
                if distance < reach {
                    let outward = if self.is_hex { offset } else { toward.as_vec2() };
                    let normal = if distance > 1e-3 { away / distance } else { outward.normalize_or(Vec2::X) };
                    visit(normal, (distance - clearance) * self.size);
                }
            }
        }
    }

    /// Moves a centre, which stops short of walls.
    pub fn advance(&self, footprint: Footprint, from: Vec2, to: Vec2) -> Vec3 {
        let shift = clamp_length(to - from, MAX_CELLS * self.size);
        let (strides, to) =
            ((4.0 * shift.length() / self.size) as u32 + 1, if shift == to - from { to } else { from + shift });
        let (mut at, mut cell, is_open) = (from, self.cell_at(from), |cell| self.is_open(footprint, cell));
        for stride in 1..=strides {
            let next = if stride == strides { to } else { from + shift * (stride as f32 / strides as f32) };
            let other = self.cell_at(next);
            if !is_open(other) || !(self.is_hex || is_open(other.with_x(cell.x)) || is_open(other.with_y(cell.y))) {
                break;
            }
            (at, cell) = (next, other);
        }
        lifted(at, self.centre(cell).y)
    }

    /// How far a centre can go along an offset, to within a stride. Strides lengthen with the distance.
    pub fn room(&self, footprint: Footprint, from: Vec2, offset: Vec2) -> f32 {
        let (length, costs) = (offset.length(), &self.profiles.get(footprint.profile).terrain);
        let (direction, most) = (offset / length, min(length, MAX_CELLS * self.size));
        let (mut free, mut stride) = (0.0, 0.25 * self.size);
        while free < most {
            let next = min(free + stride, most);
            if costs[usize::from(self.grid.terrain(self.cell_at(from + direction * next)))] == 0.0 {
                break;
            }
            (free, stride) = (next, min(max(stride, 0.4 * next), self.size));
        }
        free
    }

    /// The mean cost of the cells that a disc sweeps, unless it meets a wall. It may leave one that it starts against.
    pub fn price(&self, footprint: Footprint, from: Vec2, to: Vec2) -> Option<f32> {
        if !self.grid.contains(self.cell_at(to)) {
            return None;
        }
        let (costs, clearance) = (&self.profiles.get(footprint.profile).terrain, self.clearance(footprint.radius));
        let [from, to] = [from, to].map(|end| (end - self.origin) / self.size);
        let (along, mut sum, mut count) = (to - from, 0.0, 0u32);
        let (reach, per_rise) = (clearance + if self.is_hex { HEX_SIDE } else { 0.5 }, 1.0 / along.y);
        for y in self.rows(min(from.y, to.y) - clearance, max(from.y, to.y) + clearance) {
            let middle = self.local_centre(IVec2::new(0, y)).y - from.y;
            let [a, b] = match along.y.abs() > 1e-6 {
                true => {
                    [middle - reach, middle + reach].map(|rise| from.x + along.x * clamp(rise * per_rise, 0.0, 1.0))
                }
                false => [from.x, to.x],
            };
            for cell in self.columns(y, min(a, b) - clearance, max(a, b) + clearance).map(|x| IVec2::new(x, y)) {
                let cost = costs[usize::from(self.grid.terrain(cell))];
                if cost > 0.0 {
                    (sum, count) = (sum + cost, count + 1);
                } else if self.blocks(from - self.local_centre(cell), to - self.local_centre(cell), clearance) {
                    return None;
                }
            }
        }
        (count > 0).then(|| sum / count as f32)
    }

    /// Whether a disc meets a cell, between two points that are given from the cell's centre.
    fn blocks(&self, from: Vec2, to: Vec2, clearance: f32) -> bool {
        let least = 0.98 * min(clearance, self.away_from_cell(from).length());
        if self.is_hex {
            return away_from_segment(from, to, Vec2::ZERO).length() <= min(HEX_SIDE + least, 0.995 * from.length());
        }
        let is_near = |away: Vec2| away.length_squared() <= least * least;
        let crosses = |[a, b]: [Vec2; 2]| {
            let sides = |p: Vec2, q: Vec2, ends: [Vec2; 2]| ends.map(|end| (q - p).perp_dot(end - p) > 0.0);
            let ([a_left, b_left], [from_left, to_left]) = (sides(from, to, [a, b]), sides(a, b, [from, to]));
            a_left != b_left && from_left != to_left
        };
        let mut outline = (0..4).map(|corner| [SQUARE[corner], SQUARE[(corner + 1) % 4]]);
        is_near(self.away_from_cell(to))
            || outline.any(|edge| is_near(away_from_segment(from, to, edge[0])) || crosses(edge))
    }

    /// Where an agent at a position stands. One that has been built over leaves by cells that were open before.
    pub fn place(
        &self,
        footprint: Footprint,
        position: Vec2,
        was_open: &dyn Fn(IVec2) -> bool,
    ) -> Result<Option<Vec3>> {
        if self.is_open(footprint, self.cell_at(position)) {
            return Ok(Some(self.fit(footprint, position)));
        }
        let cell = self.way_out(footprint, position, was_open)?.or_else(|| self.nearest_open(footprint, position));
        Ok(cell.map(|cell| self.fit(footprint, xz(self.centre(cell)))))
    }

    /// Pushes a disc whose centre is in the open out of the walls round it.
    pub fn fit(&self, footprint: Footprint, position: Vec2) -> Vec3 {
        let mut point = self.on_floor(position);
        for _ in 0..4 {
            let mut deepest = (-2.0 * self.rounding, Vec2::ZERO);
            self.walls(footprint, xz(point), 0.0, &mut |normal, gap| {
                deepest = if gap < deepest.0 { (gap, normal) } else { deepest };
            });
            if deepest.1 == Vec2::ZERO {
                break;
            }
            point = self.advance(footprint, xz(point), xz(point) - deepest.1 * deepest.0);
        }
        point
    }

    /// A flood fill, nearest cells first.
    fn way_out(&self, footprint: Footprint, position: Vec2, was_open: &dyn Fn(IVec2) -> bool) -> Result<Option<IVec2>> {
        let (first, mut seen) = (self.cell_at(position), rustc_hash::FxHashSet::default());
        let mut pending = std::collections::BinaryHeap::from(crate::batch::memory::filled((0, first.to_array()), 1)?);
        while let Some(cell) = pending.pop().map(|entry| IVec2::from(entry.1)) {
            if self.is_open(footprint, cell) {
                return Ok(Some(cell));
            }
            let mut beside = Vec::new();
            for other in (0..9).map(|at| cell.saturating_add(IVec2::new(at % 3 - 1, at / 3 - 1))) {
                let is_beside = self.local_centre(other).distance_squared(self.local_centre(cell)) < 1.5;
                seen.try_reserve(1)?;
                if is_beside && was_open(cell) && was_open(other) && seen.insert(other) {
                    beside
                        .try_push((!xz(self.centre(other)).distance_squared(position).to_bits(), other.to_array()))?;
                }
            }
            pending.try_reserve(beside.len())?;
            pending.extend(beside);
        }
        Ok(None)
    }

    /// The open cell whose centre is nearest, among those in the first ring that has any.
    fn nearest_open(&self, footprint: Footprint, position: Vec2) -> Option<IVec2> {
        let middle = self.clamped(self.cell_at(position));
        (0..=self.last.max_element()).find_map(|ring| {
            let open = cells_round(middle, ring).filter(|&cell| self.is_open(footprint, cell));
            open.min_by_key(|&cell| xz(self.centre(cell)).distance_squared(position).to_bits())
        })
    }
}

/// The cells on the square that lies a number of cells from a middle one.
pub fn cells_round(middle: IVec2, ring: i32) -> impl Iterator<Item = IVec2> + Clone {
    let sides = move |along: i32| [[along, -ring], [-along, ring], [-ring, -along], [ring, along]].map(IVec2::from);
    (-ring..ring.max(1)).flat_map(sides).map(move |offset| middle.saturating_add(offset))
}

#[inline]
pub fn away_from_segment(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    let (along, offset) = (to - from, point - from);
    offset - along * clamp(offset.dot(along) / along.length_squared(), 0.0, 1.0)
}
