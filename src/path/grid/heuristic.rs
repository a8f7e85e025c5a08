//! The octile, Manhattan or hex distance to the box round the goals, at the least cost of a step. It is consistent.

use super::lattice::{Lattice, Neighbors, Node, unpack};
use super::unit::Unit;
use crate::path::cost::Cost;
use glam::IVec2;

/// Each of the three distances is the greater of two linear functions of the gaps along x and y.
#[derive(Clone, Copy, Default)]
pub struct Heuristic {
    /// In the coordinates of [`Heuristic::place`].
    pub low: IVec2,
    pub high: IVec2,
    /// The two functions' factors, doubled.
    pub rates: [[Cost; 2]; 2],
}

impl Heuristic {
    pub fn new(unit: &Unit, goals: &[Node]) -> Self {
        Self::with_steps(&unit.layer.lattice, unit.cheapest, goals)
    }

    pub fn with_steps(lattice: &Lattice, [straight, diagonal]: [Cost; 2], goals: &[Node]) -> Self {
        let rates = match lattice.neighbors {
            Neighbors::Eight => [[straight, 2 * (diagonal - straight)], [diagonal - straight, 2 * straight]],
            Neighbors::Four => [[straight, 2 * straight]; 2],
            Neighbors::Hex => [[straight, straight], [0, 2 * straight]],
        };
        let places = goals.iter().map(|&goal| Self::place(lattice, unpack(goal)));
        Self { low: places.clone().fold(IVec2::MAX, IVec2::min), high: places.fold(IVec2::MIN, IVec2::max), rates }
    }

    /// A centre's x in half cells, and its row.
    #[inline(always)]
    pub fn place(lattice: &Lattice, cell: IVec2) -> IVec2 {
        cell.with_x(2 * cell.x + (cell.y & i32::from(lattice.is_hex())))
    }

    #[inline]
    pub fn from(&self, lattice: &Lattice, node: Node) -> Cost {
        let place = Self::place(lattice, unpack(node));
        let gap = (self.low - place).max(place - self.high).max(IVec2::ZERO);
        let [a, b] = self.rates.map(|[x, y]| x * gap.x as Cost + y * gap.y as Cost);
        a.max(b) / 2
    }
}
