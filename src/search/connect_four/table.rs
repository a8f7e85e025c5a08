//! The solver's transposition table. An entry is one word: 46 bits of the key, an age, and one bound on the score.
//! Keys are mixed one to one, so from 2 MB up the index and those bits name a position exactly.

use crate::{Error, Result};

const TAG_SHIFT: u32 = 18;
const AGE_STEP: u64 = 1 << 8;
const IS_LOWER: u64 = 1 << 7;
/// Beyond any score.
pub const UNKNOWN: i32 = 64;

pub struct Table {
    entries: Vec<u64>,
    index_shift: u32,
    /// Entries of another age count as empty, so clearing seldom takes any time.
    age: u64,
}

impl Table {
    pub fn new(bytes: u32) -> Result<Self> {
        let bits = (bytes / 8).max(2).ilog2();
        let entries = bytemuck::try_zeroed_vec(1 << bits).map_err(|()| Error::OutOfMemory)?;
        Ok(Self { entries, index_shift: 64 - bits, age: AGE_STEP })
    }

    pub fn clear(&mut self) {
        self.age += AGE_STEP;
        if self.age >> TAG_SHIFT != 0 {
            self.entries.fill(0);
            self.age = AGE_STEP;
        }
    }

    #[inline(always)]
    fn locate(&self, key: u64) -> (usize, u64) {
        let mixed = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((mixed >> self.index_shift) as usize, (mixed ^ mixed >> 32) << TAG_SHIFT | self.age)
    }

    /// The least and the most that the position's score can be.
    #[inline(always)]
    pub fn bounds(&self, key: u64) -> (i32, i32) {
        let (index, tag) = self.locate(key);
        let fields = self.entries[index] ^ tag;
        let score = (fields & (IS_LOWER - 1)) as i32 - UNKNOWN;
        (if fields >> 7 == 1 { score } else { -UNKNOWN }, if fields >> 7 == 0 { score } else { UNKNOWN })
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, score: i32, is_lower_bound: bool) {
        let (index, tag) = self.locate(key);
        self.entries[index] = tag | (u64::from(is_lower_bound) * IS_LOWER) | (score + UNKNOWN) as u64;
    }
}
