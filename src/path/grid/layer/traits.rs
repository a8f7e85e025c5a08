//! What each cell's surroundings are like, and how many cells are of each sort, by which a search is chosen.

use super::Steps;
use crate::Result;
use crate::batch::memory::filled;
use crate::path::around;
use crate::path::grid::lattice::Lattice;
use crate::path::grid::rect::CellRect;

/// The unit can stand there.
pub const OPEN: u8 = 1;
/// It has at most two steps.
pub const NARROW: u8 = 2;
/// It is at the outer corner of a wall.
pub const CORNER: u8 = 4;
/// Its steps are not those that jump-point search assumes.
const IRREGULAR: u8 = 8;
/// It or a cell round it is irregular, or a cell round it costs another amount. No jump passes it.
pub const ROUGH: u8 = 16;

pub struct Traits {
    cells: Vec<u8>,
    /// How many cells have each set of traits.
    counts: [u32; 32],
}

impl Traits {
    pub fn new(lattice: &Lattice) -> Result<Self> {
        let mut counts = [0; 32];
        counts[0] = lattice.len() as u32;
        Ok(Self { cells: filled(0, lattice.len())?, counts })
    }

    #[inline(always)]
    pub fn is_rough(&self, index: usize) -> bool {
        self.cells[index] & ROUGH != 0
    }

    /// How many cells have a trait.
    pub fn count(&self, wanted: u8) -> u32 {
        (0..).zip(self.counts).filter(|(set, _)| set & wanted != 0).map(|(_, count)| count).sum()
    }

    #[inline(always)]
    fn set(&mut self, index: usize, new: u8) {
        let old = std::mem::replace(&mut self.cells[index], new);
        if old != new {
            self.counts[usize::from(old % 32)] -= 1;
            self.counts[usize::from(new % 32)] += 1;
        }
    }

    /// Updates all but [`ROUGH`].
    pub fn classify(&mut self, steps: &Steps, rect: CellRect) {
        steps.lattice.indices(rect).for_each(|index| {
            let (open, moves) = (steps.open_around(index), steps.moves[index]);
            let sides = open & 0x0F;
            let between_open_sides = (sides & (sides >> 1 | sides << 3)) << 4;
            let beyond_first = moves & moves.wrapping_sub(1);
            let traits = OPEN
                | (NARROW * u8::from(beyond_first & beyond_first.wrapping_sub(1) == 0))
                | (CORNER * u8::from(between_open_sides & !open != 0))
                | (IRREGULAR * u8::from(moves != sides | between_open_sides & open));
            self.set(index, self.cells[index] & ROUGH | if steps.ground[index] == 0 { 0 } else { traits });
        });
    }

    pub fn find_rough(&mut self, steps: &Steps, rect: CellRect) {
        let stride = steps.lattice.stride;
        steps.lattice.indices(rect).for_each(|index| {
            let (ground, own) = (steps.ground[index], self.cells[index]);
            let differs = |any, other| any | (other != 0) & (other != ground);
            let is_at_border = around(&steps.ground, index, stride).into_iter().fold(false, differs);
            let traits = around(&self.cells, index, stride).into_iter().fold(own, |all, other| all | other);
            let is_rough = (ground != 0) & (is_at_border | (traits & IRREGULAR != 0));
            self.set(index, own & !ROUGH | (ROUGH * u8::from(is_rough)));
        });
    }
}
