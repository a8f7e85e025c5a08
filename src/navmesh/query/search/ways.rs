//! The portals by which a search goes on from a cell. They are picked out as a mask, since no branch predictor can tell
//! them from the walls.

use crate::navmesh::cells::{CellId, Side};

const AT_ONCE: usize = u32::BITS as usize;

pub struct Ways<'a> {
    sides: &'a [Side],
    but: CellId,
    /// The place of the side that bit 0 stands for.
    first: usize,
    mask: u32,
}

#[inline(always)]
fn portals(sides: &[Side], but: CellId) -> u32 {
    let is_way = |side: &Side| !side.is_wall() & (side.across != but);
    sides[..sides.len().min(AT_ONCE)].iter().rfold(0, |mask, side| 2 * mask + u32::from(is_way(side)))
}

#[cold]
#[inline(never)]
fn further_portals(sides: &[Side], but: CellId) -> u32 {
    portals(sides, but)
}

impl<'a> Ways<'a> {
    /// Leaves out those that lead to `but`, and those with a bit in `left_out`.
    #[inline(always)]
    pub fn new(sides: &'a [Side], but: CellId, left_out: u16) -> Self {
        Self { sides, but, first: 0, mask: portals(sides, but) & !u32::from(left_out) }
    }

    /// Whether there is exactly one, before any is taken.
    #[inline(always)]
    pub fn is_one(&self) -> bool {
        self.mask.is_power_of_two() & (self.sides.len() <= AT_ONCE)
    }
}

impl<'a> Iterator for Ways<'a> {
    /// A side, and its place in its cell.
    type Item = (u32, &'a Side);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while self.mask == 0 {
            if self.sides.len() <= self.first + AT_ONCE {
                return None;
            }
            self.first += AT_ONCE;
            self.mask = further_portals(&self.sides[self.first..], self.but);
        }
        let place = self.first + self.mask.trailing_zeros() as usize;
        self.mask &= self.mask - 1;
        Some((place as u32, &self.sides[place]))
    }
}
