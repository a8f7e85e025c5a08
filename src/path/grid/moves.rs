//! The steps that walls allow from each cell, as a bit for each direction.

use super::lattice::{DIRECTIONS, Lattice, pack};
use crate::Result;
use crate::batch::memory::filled;
use crate::path::around;
use glam::IVec2;

pub struct Moves(Vec<u8>);

impl Moves {
    pub fn new(lattice: &Lattice, terrain: &[u8]) -> Result<Self> {
        let mut moves = Self(filled(0, lattice.len())?);
        moves.rebuild(lattice, terrain);
        Ok(moves)
    }

    #[inline]
    pub fn at(&self, index: usize) -> u8 {
        self.0[index]
    }

    #[inline]
    pub fn all(&self) -> &[u8] {
        &self.0
    }

    pub fn rebuild(&mut self, lattice: &Lattice, terrain: &[u8]) {
        lattice.cells().for_each(|cell| self.refresh(lattice, terrain, cell));
    }

    pub fn update(&mut self, lattice: &Lattice, terrain: &[u8], cell: IVec2) {
        let neighbors = DIRECTIONS.into_iter().map(|step| cell + step).filter(|&cell| lattice.contains(cell));
        neighbors.for_each(|cell| self.refresh(lattice, terrain, cell));
    }

    #[inline]
    fn refresh(&mut self, lattice: &Lattice, terrain: &[u8], cell: IVec2) {
        let grounds = around(terrain, lattice.index_of(cell), lattice.stride);
        let open = grounds.iter().rev().fold(0, |set, &ground| 2 * set + u8::from(ground != 0));
        self.0[lattice.index_of(cell)] = lattice.moves(pack(cell), open);
    }
}
