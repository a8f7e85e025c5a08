//! The jump distances of JPS+: for each cell and side, how far a straight run goes before it meets a wall or a jump
//! point.
//!
//! A jump point is a cell just past the corner of a wall beside the run (it has a forced neighbour): the only place
//! where a cheapest path on ground of one cost needs to turn. See Harabor and Grastien, "Improving Jump Point Search"
//! (2014). Runs also end at rough cells, such as those where the cost changes.

use super::Steps;
use super::traits::Traits;
use crate::Result;
use crate::batch::memory::filled;
use crate::path::grid::lattice::Lattice;
use crate::path::grid::rect::CellRect;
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
    pub fn new(lattice: &Lattice) -> Result<Self> {
        Ok(Self(filled(Runs::default(), lattice.len())?))
    }

    pub fn all(&self) -> &[Runs] {
        &self.0
    }

    /// Repairs the runs that start in some rectangles or lead into them. A run is one step longer than the next
    /// cell's, so each side takes the rectangles, which are in the order of the rows, against its direction.
    pub fn repair(&mut self, steps: &Steps, traits: &Traits, rects: impl DoubleEndedIterator<Item = CellRect> + Clone) {
        for rect in rects.clone().rev() {
            self.repair_rows::<0>(steps, traits, rect);
            self.repair_columns::<1>(steps, traits, rect);
        }
        for rect in rects {
            self.repair_rows::<2>(steps, traits, rect);
            self.repair_columns::<3>(steps, traits, rect);
        }
    }

    fn repair_rows<const SIDE: usize>(&mut self, steps: &Steps, traits: &Traits, rect: CellRect) {
        let (first, back) = if SIDE == 0 { (rect.high.x, -1) } else { (rect.low.x, 1) };
        let room = if SIDE == 0 { first + 1 } else { steps.lattice.width - first };
        for y in rect.rows() {
            let mut index = steps.lattice.index_of(IVec2::new(first, y));
            for done in 1..=room {
                if !self.refresh::<SIDE>(steps, traits, index) && done >= rect.size().x {
                    break;
                }
                index = index.wrapping_add_signed(back);
            }
        }
    }

    /// Beyond the rectangle, it follows only the span of columns that changed in the row before.
    fn repair_columns<const SIDE: usize>(&mut self, steps: &Steps, traits: &Traits, rect: CellRect) {
        let (mut y, back) = if SIDE == 1 { (rect.high.y, -1) } else { (rect.low.y, 1) };
        let mut columns = rect.low.x..rect.high.x + 1;
        while (0..steps.lattice.height).contains(&y) && !columns.is_empty() {
            let (row, mut low, mut high) = (steps.lattice.row(y).start, i32::MAX, -1);
            for x in columns.clone() {
                if self.refresh::<SIDE>(steps, traits, row + x as usize) {
                    (low, high) = (low.min(x), x);
                }
            }
            y += back;
            columns = if rect.rows().contains(&y) { columns } else { low..high + 1 };
        }
    }

    /// Returns whether the run changed.
    #[inline(always)]
    fn refresh<const SIDE: usize>(&mut self, steps: &Steps, traits: &Traits, index: usize) -> bool {
        let next = index.wrapping_add(steps.lattice.offset(SIDE));
        let (moves, next_moves) = (steps.moves[index], steps.moves[next]);
        let across = 0b1010 >> (SIDE % 2);
        let is_jump_point = (next_moves & !moves & across != 0) | traits.is_rough(next);
        let onward = if is_jump_point { Run::JUMP_POINT } else { self.0[next].0[SIDE].0 & !Run::DIAGONAL };
        let straight = if moves >> SIDE & 1 == 0 { 0 } else { onward + Run::STEP };
        let run = Run(straight | (Run::DIAGONAL * u16::from(moves >> (4 + SIDE) & 1)));
        std::mem::replace(&mut self.0[index].0[SIDE], run) != run
    }
}
