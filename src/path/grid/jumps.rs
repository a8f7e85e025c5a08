//! For each cell and side, how far a straight run goes before it meets a wall or a jump point.
//!
//! A jump point is a cell just past the corner of a wall beside the run: the only place where a cheapest path needs
//! to turn. See Harabor and Grastien, "Improving Jump Point Search" (2014).

use super::lattice::{DIRECTIONS, Lattice, opposite};
use crate::Result;
use crate::batch::memory::filled;
use glam::IVec2;

/// Twice the steps, plus one if the run ends on a jump point.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Run(u16);

impl Run {
    #[inline]
    pub fn steps(self) -> i32 {
        (self.0 >> 1).into()
    }

    #[inline]
    pub fn ends_at_jump_point(self) -> bool {
        self.0 & 1 != 0
    }
}

/// A wall has no runs.
pub struct Jumps(Vec<[Run; 4]>);

impl Jumps {
    pub fn new(lattice: &Lattice, terrain: &[u8]) -> Result<Self> {
        let mut jumps = Self(filled([Run(0); 4], lattice.len())?);
        jumps.rebuild(lattice, terrain);
        Ok(jumps)
    }

    #[inline]
    pub fn at(&self, index: usize) -> &[Run; 4] {
        &self.0[index]
    }

    pub fn rebuild(&mut self, lattice: &Lattice, terrain: &[u8]) {
        let cells = (0..lattice.height).flat_map(|y| lattice.row(y));
        for index in cells.clone().rev() {
            self.refresh(lattice, terrain, index, 0);
            self.refresh(lattice, terrain, index, 1);
        }
        for index in cells {
            self.refresh(lattice, terrain, index, 2);
            self.refresh(lattice, terrain, index, 3);
        }
    }

    /// Mends the runs that lead to or past a changed cell: three lanes in each direction.
    pub fn update(&mut self, lattice: &Lattice, terrain: &[u8], cell: IVec2) {
        for side in 0..4 {
            for lane in -1..=1 {
                let mut at = cell + DIRECTIONS[side].perp() * lane;
                for steps_back in 0.. {
                    let changed = lattice.contains(at) && self.refresh(lattice, terrain, lattice.index_of(at), side);
                    if !changed && steps_back > 0 {
                        break;
                    }
                    at += DIRECTIONS[opposite(side)];
                }
            }
        }
    }

    #[inline]
    fn refresh(&mut self, lattice: &Lattice, terrain: &[u8], index: usize, side: usize) -> bool {
        let next = index.wrapping_add(lattice.offset(side));
        let passes_corner = |across: usize| {
            let offset = lattice.offset(across % 4);
            terrain[index.wrapping_add(offset)] == 0 && terrain[next.wrapping_add(offset)] != 0
        };
        let run = if terrain[index] == 0 || terrain[next] == 0 {
            Run(0)
        } else if passes_corner(side + 1) || passes_corner(side + 3) {
            Run(3)
        } else {
            Run(self.0[next][side].0 + 2)
        };
        std::mem::replace(&mut self.0[index][side], run) != run
    }
}
