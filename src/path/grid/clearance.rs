//! A clearance map: for each cell, the side of the largest square of its own terrain that has the cell as its lowest
//! corner. That serves every cost table, since a unit that fits the square stands on one kind of ground.

use super::PathOptions;
use super::lattice::Lattice;
use crate::Result;
use crate::batch::memory::filled;
use glam::IVec2;

const GREATEST: u8 = PathOptions::MAX_UNIT_SIZE as u8;

pub struct Clearance(Vec<u8>);

impl Clearance {
    pub fn new(lattice: &Lattice, terrain: &[u8]) -> Result<Self> {
        let mut clearance = Self(filled(0, lattice.len())?);
        clearance.rebuild(lattice, terrain);
        Ok(clearance)
    }

    pub fn rebuild(&mut self, lattice: &Lattice, terrain: &[u8]) {
        for index in (0..lattice.height).flat_map(|y| lattice.row(y)).rev() {
            self.refresh(lattice, terrain, index);
        }
    }

    #[inline]
    pub fn at(&self, index: usize) -> u32 {
        self.0[index].into()
    }

    /// Follows a change towards lower x and y, for as long as it has an effect.
    pub fn update(&mut self, lattice: &Lattice, terrain: &[u8], cell: IVec2) {
        let (mut low, mut high) = (cell.x, cell.x);
        for y in (0..=cell.y).rev() {
            let mut changed = (y == cell.y).then_some((cell.x, cell.x));
            for x in (0..=high).rev() {
                if self.refresh(lattice, terrain, lattice.index_of(IVec2::new(x, y))) {
                    changed = Some((x, changed.map_or(x, |(_, high)| high)));
                } else if x < low {
                    break;
                }
            }
            let Some(span) = changed else { return };
            (low, high) = span;
        }
    }

    #[inline]
    fn refresh(&mut self, lattice: &Lattice, terrain: &[u8], index: usize) -> bool {
        let shared = |other: usize| if terrain[other] == terrain[index] { self.0[other] } else { 0 };
        let inner = shared(index + 1).min(shared(index + lattice.stride)).min(shared(index + lattice.stride + 1));
        let side = if terrain[index] == 0 { 0 } else { GREATEST.min(inner + 1) };
        std::mem::replace(&mut self.0[index], side) != side
    }
}
