//! Sort keys, prefix sums, and a two-pass radix sort of pairs.

use super::Pair;
use crate::Result;
use crate::batch::memory::TryVec;

#[derive(Default)]
pub struct Sorter {
    spare: Vec<Pair>,
    counts: Vec<u32>,
}

/// Turns counts into the place where each group starts.
pub fn accumulate(counts: &mut [u32]) {
    let mut total = 0;
    for count in counts {
        (*count, total) = (total, total + *count);
    }
}

impl Sorter {
    /// Sorts pairs of ids below `id_count`.
    pub fn sort_pairs(&mut self, pairs: &mut [Pair], id_count: usize) -> Result {
        if pairs.len() < id_count / 16 {
            pairs.sort_unstable();
            return Ok(());
        }
        self.counts.clear();
        self.counts.try_resize(2 * id_count, 0)?;
        self.spare.try_resize(pairs.len().max(self.spare.len()), Pair::default())?;
        let (by_a, by_b) = self.counts.split_at_mut(id_count);
        for pair in &*pairs {
            by_a[pair.a as usize] += 1;
            by_b[pair.b as usize] += 1;
        }
        accumulate(by_a);
        accumulate(by_b);
        let spare = &mut self.spare[..pairs.len()];
        for &pair in &*pairs {
            spare[by_b[pair.b as usize] as usize] = pair;
            by_b[pair.b as usize] += 1;
        }
        for &pair in &*spare {
            pairs[by_a[pair.a as usize] as usize] = pair;
            by_a[pair.a as usize] += 1;
        }
        Ok(())
    }
}

/// Orders by a coordinate, and keeps a tag in the low half.
pub fn sort_key(coordinate: f32, tag: u32) -> u64 {
    let bits = coordinate.to_bits();
    u64::from(bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)) << 32 | u64::from(tag)
}
