//! What a search crosses: a tile's convex cells, each with the sides that lead to its neighbours.
//!
//! Cell `i` is polygon `i` of the tile's floor, and is empty if that polygon was carved. Its pieces then follow all the
//! polygons. So carving never renumbers a cell that it leaves alone.

use super::floor::indices;
use super::hash;
use super::plan::{closest_on, flat, orient, rounding};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::sort::CompactSort;
use crate::error::check_limit;
use crate::geometry::{Aabb, union_find, xz};
use glam::{DVec2, Vec3};
use std::ops::Range;

const INDEX_BITS: u32 = 14;
/// The most tiles in a mesh.
pub const MAX_TILES: usize = 1 << (32 - INDEX_BITS);
pub const MAX_CELLS: usize = (1 << INDEX_BITS) - 1;

/// A tile, and a cell's index there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellId(pub u32);

impl CellId {
    pub const WALL: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(tile: usize, index: usize) -> Self {
        Self((tile << INDEX_BITS | index) as u32)
    }

    #[inline(always)]
    pub fn tile(self) -> usize {
        (self.0 >> INDEX_BITS) as usize
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize & MAX_CELLS
    }
}

/// A wall, or a portal to one neighbour. Its own cell is on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Side {
    pub from: Vec3,
    pub to: Vec3,
    pub across: CellId,
    /// Before carving: the edge of its polygon that it lies on, and that of the neighbour's.
    pub edges: [u16; 2],
}

impl Side {
    #[inline(always)]
    pub fn ends(&self) -> [DVec2; 2] {
        [flat(self.from), flat(self.to)]
    }

    #[inline(always)]
    pub fn is_wall(&self) -> bool {
        self.across == CellId::WALL
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// With the heights of its whole polygon.
    pub bounds: Aabb,
    pub sides: Range<u16>,
    /// Its share of the polygon's sloping surface.
    pub surface: f32,
    pub polygon: u16,
    /// Cells of one area that are joined within the tile have the same.
    pub component: u16,
    pub area: u8,
    /// A bit for each of its first 16 sides that leads into a *pocket*: a dead end that lies wholly within the tile.
    pub pockets: u16,
    /// Whether each side ends where the next starts, to within rounding. Portals to two floors can overlap.
    pub is_ring: bool,
}

impl Cell {
    pub const EMPTY: Self = Self {
        bounds: Aabb::EMPTY,
        sides: 0..0,
        surface: 0.0,
        polygon: 0,
        component: 0,
        area: 0,
        pockets: 0,
        is_ring: false,
    };

    #[inline(always)]
    pub fn is_level(&self) -> bool {
        self.bounds.min.y == self.bounds.max.y
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Cells {
    pub cells: Vec<Cell>,
    pub sides: Vec<Side>,
    pub component_count: u32,
    /// A hash of the shapes and areas, by which a stale reference is known. It is 0 without any cell.
    pub generation: u32,
}

/// A stretch of an edge along which a neighbour runs.
#[derive(Clone, Copy)]
pub struct Overlap {
    pub from: Vec3,
    pub to: Vec3,
    pub across: CellId,
    pub across_edge: u16,
}

/// Measures along an edge by its longer axis, so that the cells on both sides get the very same numbers.
#[derive(Clone, Copy)]
pub struct Ruler {
    is_along_x: bool,
    sign: f32,
}

impl Ruler {
    #[inline]
    pub fn new([from, to]: [Vec3; 2]) -> Self {
        let is_along_x = (to.x - from.x).abs() >= (to.z - from.z).abs();
        Self { is_along_x, sign: if is_along_x { to.x - from.x } else { to.z - from.z }.signum() }
    }

    #[inline(always)]
    pub fn at(self, point: Vec3) -> f32 {
        self.sign * if self.is_along_x { point.x } else { point.z }
    }

    /// What two stretches that run its way have in common, if that is longer than `least`.
    #[inline]
    pub fn common(self, own: [Vec3; 2], other: [Vec3; 2], least: f32) -> Option<[Vec3; 2]> {
        let from = if self.at(other[0]) > self.at(own[0]) { other[0] } else { own[0] };
        let to = if self.at(other[1]) < self.at(own[1]) { other[1] } else { own[1] };
        (self.at(to) - self.at(from) > least).then_some([from, to])
    }
}

impl Cells {
    #[inline(always)]
    pub fn sides_of(&self, cell: &Cell) -> &[Side] {
        &self.sides[indices(&cell.sides)]
    }

    /// Adds the sides of one edge: a portal for each overlap, and walls between. Gaps up to `least` are closed.
    pub fn push_edge(&mut self, ends: [Vec3; 2], edge: usize, overlaps: &mut [Overlap], least: f32) -> Result {
        let ([start, end], ruler) = (ends, Ruler::new(ends));
        let length = ruler.at(end) - ruler.at(start);
        let on_edge = |point: Vec3| {
            let t = (ruler.at(point) - ruler.at(start)) / length;
            point.with_y(if t < 1.0 { start.y + (end.y - start.y) * t } else { end.y })
        };
        self.sides.try_reserve(2 * overlaps.len() + 1)?;
        let mut push = |from: Vec3, to: Vec3, across: CellId, across_edge: u16| {
            if ruler.at(to) > ruler.at(from) {
                self.sides.push(Side { from, to, across, edges: [edge as u16, across_edge] });
            }
        };
        overlaps.sort_compact_by(|a, b| {
            ruler
                .at(a.from)
                .total_cmp(&ruler.at(b.from))
                .then((a.across, a.across_edge).cmp(&(b.across, b.across_edge)))
        });
        let mut reached = start;
        for (index, overlap) in overlaps.iter().enumerate() {
            let (mut from, mut to) = (on_edge(overlap.from), on_edge(overlap.to));
            let gap = ruler.at(from) - ruler.at(reached);
            if gap > least {
                push(reached, from, CellId::WALL, 0);
            } else if gap >= 0.0 {
                from = reached;
            }
            if index + 1 == overlaps.len() && ruler.at(end) - ruler.at(to) <= least {
                to = end;
            }
            push(from, to, overlap.across, overlap.across_edge);
            reached = if ruler.at(to) > ruler.at(reached) { to } else { reached };
        }
        push(reached, end, CellId::WALL, 0);
        Ok(())
    }

    /// Adds a cell, whose sides are those since `first_side`.
    pub fn push_cell(&mut self, cell: Cell, first_side: usize) -> Result {
        check_limit("the polygons of one tile", self.cells.len() + 1, MAX_CELLS)?;
        check_limit("the sides of one tile's polygons", self.sides.len(), u32::from(u16::MAX))?;
        let sides = first_side as u16..self.sides.len() as u16;
        let (own, least) = (&self.sides[first_side..], rounding(&cell.bounds));
        let Some(mut end) = own.last().map(|side| side.to) else { return self.cells.try_push(Cell::EMPTY) };
        let is_ring =
            own.iter().all(|side| xz(std::mem::replace(&mut end, side.to) - side.from).abs().element_sum() <= least);
        self.cells.try_push(Cell { sides, pockets: 0, is_ring, ..cell })
    }

    /// Numbers the components, and works out the generation.
    pub fn finish(mut self, tile: usize) -> Result<Self> {
        let (mut parents, mut sum) = (union_find::singletons(self.cells.len())?, 0);
        for (index, cell) in (0..).zip(&self.cells) {
            for side in self.sides_of(cell) {
                let is_inner = !side.is_wall() && side.across.tile() == tile;
                if is_inner && self.cells[side.across.index()].area == cell.area {
                    union_find::union(&mut parents, index, side.across.index() as u32);
                }
                // Portals are left out, since carving a neighbour splits them.
                sum = if side.is_wall() { hash::of(sum, &[side.from, side.to]) } else { sum };
            }
            sum = hash::of(hash::mix(hash::mix(sum, cell.area.into()), cell.surface.to_bits()), &[cell.bounds]);
        }
        for index in 0..self.cells.len() {
            let first = union_find::find(&mut parents, index as u32) as usize;
            if first < index {
                self.cells[index].component = self.cells[first].component;
            } else if !self.cells[index].sides.is_empty() {
                self.cells[index].component = self.component_count as u16;
                self.component_count += 1;
            }
        }
        self.find_pockets(tile);
        self.generation = if self.sides.is_empty() { 0 } else { (sum >> 32) as u32 | 1 };
        Ok(self)
    }

    /// Peels off each cell that has one portal left, and goes on with the cell beyond it.
    fn find_pockets(&mut self, tile: usize) {
        for mut index in 0..self.cells.len() {
            while let Some((next, bit)) = self.only_way_in(CellId::new(tile, index)) {
                self.cells[next].pockets |= bit;
                index = next;
            }
        }
    }

    /// The cell that a dead end opens on, and the bit of that one's side, unless it is set or in another tile.
    fn only_way_in(&self, id: CellId) -> Option<(usize, u16)> {
        let (cell, bit) = (&self.cells[id.index()], |place: u32| 1u16.unbounded_shl(place));
        let is_left = |(place, side): &(u32, &Side)| !side.is_wall() && cell.pockets & bit(*place) == 0;
        let mut portals = (0..).zip(self.sides_of(cell)).filter(is_left).map(|(_, side)| side.across);
        let next = portals.next().filter(|next| next.tile() == id.tile() && portals.next().is_none())?.index();
        let back = self.sides_of(&self.cells[next]).iter().position(|side| side.across == id)?;
        Some((next, bit(back as u32) & !self.cells[next].pockets)).filter(|&(_, bit)| bit != 0)
    }

    /// The point of a cell that is closest seen from above: the point itself, if it is inside.
    pub fn closest(&self, cell: &Cell, point: DVec2) -> DVec2 {
        let sides = self.sides_of(cell);
        let nearest = |outer_only: bool| {
            let sides = sides.iter().map(Side::ends).filter(|&[from, to]| !outer_only || orient(from, to, point) < 0.0);
            let gaps =
                sides.map(|[from, to]| closest_on(from, to, point)).map(|near| (near.distance_squared(point), near));
            gaps.reduce(|best, other| if other.0 < best.0 { other } else { best })
        };
        // Rounding can turn a very short side so far that it faces away from a point which is well inside.
        match nearest(true) {
            Some((gap, near)) if nearest(false).is_some_and(|(least, _)| gap <= least * 1.001) => near,
            _ => point,
        }
    }
}

/// Twice the area of a ring, seen from above.
pub fn twice_area(edges: impl IntoIterator<Item = [Vec3; 2]>) -> f64 {
    let mut first = None;
    edges.into_iter().map(|[from, to]| orient(*first.get_or_insert(flat(from)), flat(from), flat(to))).sum()
}

/// A polygon's cell, but for its sides.
pub fn uncarved(floor: &super::floor::Floor, polygon: usize) -> Cell {
    let surface: f32 = floor.detail(polygon).map(|(_, [a, b, c])| 0.5 * (b - a).cross(c - a).length()).sum();
    let area = floor.polygons[polygon].area;
    Cell { bounds: floor.bounds(polygon), surface, polygon: polygon as u16, area, ..Cell::EMPTY }
}
