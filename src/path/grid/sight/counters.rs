//! How many viewers see each cell, bit-sliced: plane k holds bit k of every count, so 64 cells are counted at once, and
//! n viewers need only log₂ n bits a cell.

use crate::Result;

#[derive(Clone, Default)]
pub struct Counters {
    /// In each plane.
    words: usize,
    pub planes: Vec<u64>,
}

impl Counters {
    pub fn new(words: usize) -> Self {
        Self { words, planes: Vec::new() }
    }

    /// Makes room for counts up to `greatest`. It changes no count.
    pub fn reserve(&mut self, greatest: u32) -> Result {
        let length = self.planes.len().max((u32::BITS - greatest.leading_zeros()) as usize * self.words);
        self.planes.try_reserve_exact(length - self.planes.len())?;
        self.planes.resize(length, 0);
        Ok(())
    }

    /// Adds 1 to some cells of a word, or takes 1 away.
    #[inline(always)]
    pub fn change(&mut self, mut word: usize, mut cells: u64, adds: bool) {
        while cells != 0 {
            let bits = &mut self.planes[word];
            *bits ^= cells;
            cells &= if adds { !*bits } else { *bits };
            word += self.words;
        }
    }

    /// The cells of a word whose count is not 0.
    #[inline]
    pub fn any(&self, word: usize) -> u64 {
        self.planes.iter().skip(word).step_by(self.words).fold(0, |any, bits| any | bits)
    }
}
