//! The jump distances of JPS+: for each cell and side, how far a straight run goes before it meets a wall or a jump
//! point.
//!
//! A jump point is a cell just past the corner of a wall beside the run (it has a forced neighbour): the only place
//! where a cheapest path needs to turn. See Harabor and Grastien, "Improving Jump Point Search" (2014).

use super::lattice::{DIRECTIONS, Lattice, opposite};
use crate::Result;
use crate::batch::memory::filled;
use glam::IVec2;

/// Four times the steps, plus two flags.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Run(u16);

impl Run {
    const JUMP_POINT: u16 = 1;
    const DIAGONAL: u16 = 2;
    const STEP: u16 = 4;

    #[inline]
    pub fn steps(self) -> u32 {
        (self.0 / Self::STEP).into()
    }

    /// Whether a step is open towards the corner between this side and the next.
    #[inline]
    pub fn has_diagonal(self) -> bool {
        self.0 & Self::DIAGONAL != 0
    }

    #[inline]
    pub fn ends_at_jump_point(self) -> bool {
        self.0 & Self::JUMP_POINT != 0
    }
}

/// A cell's runs, by side. A wall has none.
#[derive(Clone, Copy, Default)]
pub struct Runs([Run; 4]);

impl Runs {
    /// For each corner, the flags that say that a side of it meets a jump point, and that a step towards it is open.
    pub const CORNER_MASKS: [[u64; 2]; 4] = {
        let (mut masks, mut corner) = ([[0; 2]; 4], 0);
        while corner < 4 {
            let (both_sides, turn) = (Run::JUMP_POINT as u64 * 0x1_0001, 16 * corner as u32);
            masks[corner] = [both_sides.rotate_left(turn), (Run::DIAGONAL as u64) << turn];
            corner += 1;
        }
        masks
    };

    #[inline(always)]
    fn bits(self) -> u64 {
        self.0.iter().rev().fold(0, |bits, run| bits << 16 | u64::from(run.0))
    }

    #[inline(always)]
    pub fn has_any(self, mask: u64) -> bool {
        self.bits() & mask != 0
    }

    #[inline(always)]
    pub fn side(self, side: usize) -> Run {
        self.facing(side)[0]
    }

    /// The runs ahead, to the left, back and to the right.
    #[inline(always)]
    pub fn facing(self, side: usize) -> [Run; 4] {
        let bits = self.bits().rotate_right(16 * side as u32);
        [Run(bits as u16), Run((bits >> 16) as u16), Run((bits >> 32) as u16), Run((bits >> 48) as u16)]
    }
}

pub struct JumpTable(Vec<Runs>);

impl JumpTable {
    pub fn new(lattice: &Lattice, terrain: &[u8]) -> Result<Self> {
        let mut jumps = Self(filled(Runs::default(), lattice.len())?);
        jumps.rebuild(lattice, terrain);
        Ok(jumps)
    }

    pub fn all(&self) -> &[Runs] {
        &self.0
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

    /// Repairs the runs that lead to or past a changed cell: three lanes in each direction.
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
        let diagonal = || {
            let left = lattice.offset((side + 1) % 4);
            Run::DIAGONAL * u16::from([index, next].iter().all(|cell| terrain[cell.wrapping_add(left)] != 0))
        };
        let run = if terrain[index] == 0 || terrain[next] == 0 {
            Run(0)
        } else if passes_corner(side + 1) || passes_corner(side + 3) {
            Run(Run::STEP | Run::JUMP_POINT | diagonal())
        } else {
            Run((self.0[next].0[side].0 & !Run::DIAGONAL | diagonal()) + Run::STEP)
        };
        std::mem::replace(&mut self.0[index].0[side], run) != run
    }
}
