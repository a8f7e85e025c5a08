//! How cells are numbered and which are neighbours. Four neighbours and hexagons are subsets of the eight directions.

use super::rect::CellRect;
use crate::Result;
use crate::state::{Stores, choices, record};
use glam::IVec2;
use std::ops::Range;

/// Which cells are a step apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbors {
    /// Across sides and corners.
    #[default]
    Eight,
    /// Across sides.
    Four,
    /// Pointy-topped hexagons, with odd rows shifted half a cell towards +x. Every step has length 1.
    Hex,
}

/// What a diagonal step needs of the two cells beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CornerRule {
    /// Both are open, so paths never touch a wall.
    #[default]
    BothOpen,
    /// At least one is open.
    OneOpen,
    /// Nothing, so paths squeeze between walls that meet at a corner.
    Always,
}

/// The four sides, then the four corners. Corner `4 + k` lies between sides `k` and `k + 1`.
pub const DIRECTIONS: [IVec2; 8] = {
    let step = IVec2::new;
    [step(1, 0), step(0, 1), step(-1, 0), step(0, -1), step(1, 1), step(-1, 1), step(-1, -1), step(1, -1)]
};

const SIDES: u8 = 0x0F;
const HEX_BY_ROW_PARITY: [u8; 2] = [SIDES | 0b0110_0000, SIDES | 0b1001_0000];

/// The directions of steps, anticlockwise from +x: on eight neighbours, on four, and on even and odd rows of hexagons.
pub const COMPASSES: [&[u8]; 4] = [&[0, 4, 1, 5, 2, 6, 3, 7], &[0, 1, 2, 3], &[0, 1, 5, 2, 6, 3], &[0, 4, 1, 2, 3, 7]];

/// The set of the directions for which something holds.
#[inline(always)]
pub fn bits_of(holds: [bool; 8]) -> u8 {
    holds.into_iter().rev().fold(0, |set, holds| 2 * set + u8::from(holds))
}

/// The direction of a step to one of the eight cells round another.
#[inline]
pub fn direction_of(step: IVec2) -> usize {
    [6, 3, 7, 2, 0, 0, 5, 1, 4][(3 * step.y + step.x + 4) as usize]
}

#[inline]
pub fn opposite(direction: usize) -> usize {
    direction ^ 2
}

/// A cell of the grid in one word, which sorts row by row and unpacks without a division.
pub type Node = u32;

#[inline]
pub fn pack(cell: IVec2) -> Node {
    (cell.y << 16).wrapping_add(cell.x) as Node
}

#[inline]
pub fn unpack(node: Node) -> IVec2 {
    IVec2::new((node & 0xFFFF) as i32, (node >> 16) as i32)
}

#[inline]
pub fn neighbor(node: Node, direction: usize) -> Node {
    const ROW: i32 = 1 << 16;
    static STEPS: [i32; 8] = [1, ROW, -1, -ROW, ROW + 1, ROW - 1, -ROW - 1, 1 - ROW];
    node.wrapping_add_signed(STEPS[direction])
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lattice {
    pub width: i32,
    pub height: i32,
    pub neighbors: Neighbors,
    pub corner_rule: CornerRule,
    pub stride: usize,
}

choices!(u32 for Neighbors { Eight, Four, Hex });
choices!(u32 for CornerRule { BothOpen, OneOpen, Always });
record! { pub struct StoredLattice { width: u32, height: u32, neighbors: u32, corner_rule: u32 } }

impl StoredLattice {
    pub fn of(&Lattice { width, height, neighbors, corner_rule, stride: _ }: &Lattice) -> Self {
        Self {
            width: width as u32,
            height: height as u32,
            neighbors: u32::of(neighbors),
            corner_rule: u32::of(corner_rule),
        }
    }

    /// One without cells is the default.
    pub fn checked(self) -> Result<Lattice> {
        if (self.width, self.height) == (0, 0) {
            return Ok(Lattice::default());
        }
        super::Grid::cell_count(self.width, self.height)?;
        Ok(Lattice::new(self.width, self.height, self.neighbors.get(), self.corner_rule.get()))
    }
}

impl Lattice {
    pub fn new(width: u32, height: u32, neighbors: Neighbors, corner_rule: CornerRule) -> Self {
        Self { width: width as i32, height: height as i32, neighbors, corner_rule, stride: width as usize + 2 }
    }

    /// The length of a table with a border of one cell.
    pub fn len(&self) -> usize {
        self.stride * (self.height as usize + 2)
    }

    #[inline]
    pub fn is_hex(&self) -> bool {
        self.neighbors == Neighbors::Hex
    }

    /// Which of the [`COMPASSES`] holds in a row.
    #[inline]
    pub fn compass_number(&self, y: i32) -> usize {
        match self.neighbors {
            Neighbors::Eight => 0,
            Neighbors::Four => 1,
            Neighbors::Hex => 2 + (y & 1) as usize,
        }
    }

    #[inline]
    pub fn compass(&self, y: i32) -> &'static [u8] {
        COMPASSES[self.compass_number(y)]
    }

    /// Every cell.
    pub fn bounds(&self) -> CellRect {
        CellRect { low: IVec2::ZERO, high: IVec2::new(self.width, self.height) - 1 }
    }

    /// The cells of the grid within a margin of a rectangle.
    pub fn near(&self, rect: CellRect, margin: i32) -> CellRect {
        CellRect { low: rect.low - margin, high: rect.high + margin }.within(self.bounds())
    }

    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    /// For a cell of the grid or its border.
    #[inline]
    pub fn index_of(&self, cell: IVec2) -> usize {
        (cell.y + 1) as usize * self.stride + (cell.x + 1) as usize
    }

    #[inline]
    pub fn index(&self, node: Node) -> usize {
        self.index_of(unpack(node))
    }

    /// What [`Lattice::cell_of`] multiplies by in place of a division. It is exact while an index times the stride is
    /// below 2⁴².
    #[inline]
    pub fn reciprocal(&self) -> u64 {
        (1 << 42) / self.stride as u64 + 1
    }

    #[inline(always)]
    pub fn cell_of(&self, index: u32, reciprocal: u64) -> IVec2 {
        let row = ((u64::from(index) * reciprocal) >> 42) as i32;
        IVec2::new(index as i32 - row * self.stride as i32 - 1, row - 1)
    }

    /// What to add, wrapping, to move an index one step.
    #[inline]
    pub fn offset(&self, direction: usize) -> usize {
        let step = DIRECTIONS[direction];
        (step.y as isize * self.stride as isize + step.x as isize) as usize
    }

    pub fn offsets(&self) -> [usize; 8] {
        std::array::from_fn(|direction| self.offset(direction))
    }

    /// The indices of one row of a rectangle.
    #[inline]
    pub fn row_of(&self, rect: CellRect, y: i32) -> Range<usize> {
        self.index_of(rect.low.with_y(y))..self.index_of(rect.high.with_y(y)) + 1
    }

    pub fn indices(&self, rect: CellRect) -> impl Iterator<Item = usize> {
        rect.rows().flat_map(move |y| self.row_of(rect, y))
    }

    pub fn row(&self, y: i32) -> Range<usize> {
        let first = self.index_of(IVec2::new(0, y));
        first..first + self.width as usize
    }

    /// The steps allowed from a cell, given which of the eight cells round it are open.
    #[inline]
    pub fn moves(&self, node: Node, open: u8) -> u8 {
        let sides = open & SIDES;
        let next_sides = sides >> 1 | sides << 3;
        open & match (self.neighbors, self.corner_rule) {
            (Neighbors::Eight, CornerRule::BothOpen) => SIDES | (sides & next_sides) << 4,
            (Neighbors::Eight, CornerRule::OneOpen) => SIDES | (sides | next_sides) << 4,
            _ => self.links(node),
        }
    }

    /// Directions that join any two open cells, and are enough to connect all that steps connect.
    #[inline]
    pub fn links(&self, node: Node) -> u8 {
        match (self.neighbors, self.corner_rule) {
            (Neighbors::Hex, _) => HEX_BY_ROW_PARITY[(node >> 16) as usize & 1],
            (Neighbors::Eight, CornerRule::Always) => u8::MAX,
            _ => SIDES,
        }
    }

    /// Coordinates in which a straight run repeats one step: axial ones on hexagons.
    #[inline]
    pub fn straighten(&self, cell: IVec2) -> IVec2 {
        if self.is_hex() { IVec2::new(cell.x - (cell.y >> 1), cell.y) } else { cell }
    }

    #[inline]
    pub fn unstraighten(&self, cell: IVec2) -> IVec2 {
        if self.is_hex() { IVec2::new(cell.x + (cell.y >> 1), cell.y) } else { cell }
    }

    /// The step and the number of steps of a straight run.
    #[inline]
    pub fn run(&self, from: Node, to: Node) -> (IVec2, i32) {
        let span = self.straighten(unpack(to)) - self.straighten(unpack(from));
        (span.signum(), span.abs().max_element())
    }

    /// The first cell and the length of each row that a unit covers.
    pub fn footprint(&self, cell: IVec2, unit_size: u32) -> impl Iterator<Item = (IVec2, i32)> + use<> {
        let (lattice, size) = (*self, unit_size as i32);
        (if lattice.is_hex() { 1 - size } else { 0 }..size).map(move |dy| {
            if lattice.is_hex() {
                let first = lattice.straighten(cell) + IVec2::new(1 - size - dy.min(0), dy);
                (lattice.unstraighten(first), 2 * size - 1 - dy.abs())
            } else {
                (cell + IVec2::new(0, dy), size)
            }
        })
    }

    /// The cells of the grid from which a unit covers a given one.
    pub fn covering(&self, cell: IVec2, unit_size: u32) -> impl Iterator<Item = IVec2> {
        let lowest = if self.is_hex() { cell } else { cell - (unit_size as i32 - 1) };
        let row = |(first, length): (IVec2, i32)| (0..length).map(move |x| first + IVec2::new(x, 0));
        self.footprint(lowest, unit_size).flat_map(row).filter(|&cell| self.contains(cell))
    }

    /// A rectangle round the cells from which a unit covers part of another.
    pub fn covering_rect(&self, rect: CellRect, unit_size: u32) -> CellRect {
        let reach = unit_size as i32 - 1;
        CellRect { low: rect.low - reach, high: rect.high + reach * i32::from(self.is_hex()) }.within(self.bounds())
    }

    /// The cells on which a unit is wholly on the grid.
    pub fn room_for(&self, unit_size: u32) -> CellRect {
        let reach = unit_size as i32 - 1;
        CellRect { low: IVec2::splat(reach * i32::from(self.is_hex())), high: self.bounds().high - reach }
    }

    /// The square of twice the distance between two centres, which is whole on hexagons too.
    #[inline]
    pub fn separation(&self, a: IVec2, b: IVec2) -> i64 {
        let (dx, dy) = (i64::from(a.x - b.x), i64::from(a.y - b.y));
        if self.is_hex() {
            (2 * dx + i64::from((a.y & 1) - (b.y & 1))).pow(2) + 3 * dy * dy
        } else {
            4 * (dx * dx + dy * dy)
        }
    }
}
