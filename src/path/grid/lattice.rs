//! How cells are numbered and which are neighbours. Four neighbours and hexagons are subsets of the eight directions.

use super::{CornerRule, Neighbors};
use glam::IVec2;
use std::ops::Range;

/// The four sides, then the four corners. Corner `4 + k` lies between sides `k` and `k + 1`.
pub const DIRECTIONS: [IVec2; 8] = {
    let step = IVec2::new;
    [step(1, 0), step(0, 1), step(-1, 0), step(0, -1), step(1, 1), step(-1, 1), step(-1, -1), step(1, -1)]
};

const SIDES: u8 = 0x0F;
const HEX_BY_ROW_PARITY: [u8; 2] = [SIDES | 0b0110_0000, SIDES | 0b1001_0000];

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

    pub fn suits_jumps(&self) -> bool {
        self.neighbors == Neighbors::Eight && self.corner_rule == CornerRule::BothOpen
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

    pub fn cells(&self) -> impl Iterator<Item = IVec2> + Clone + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| IVec2::new(x, y)))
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

    /// The square of twice the distance between two centres, which is whole on hexagons too.
    pub fn separation(&self, a: IVec2, b: IVec2) -> i64 {
        let (dx, dy) = (i64::from(a.x - b.x), i64::from(a.y - b.y));
        if self.is_hex() {
            (2 * dx + i64::from((a.y & 1) - (b.y & 1))).pow(2) + 3 * dy * dy
        } else {
            4 * (dx * dx + dy * dy)
        }
    }
}
