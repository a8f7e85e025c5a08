//! Radix sorts of boxes and of pairs.

use super::{Aabb, Pair};
use crate::Result;
use crate::batch::memory::TryVec;

const DIGIT: usize = 11;
/// Below this, clearing the counts costs more than comparing.
const WORTH_COUNTING: usize = 192;

#[derive(Default)]
pub struct Sorter {
    keys: Vec<u64>,
    spare: Vec<u64>,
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
    /// The boxes' indices, as the low halves, in order of their lowest coordinate along an axis.
    pub fn by_lowest(&mut self, boxes: &[Aabb], axis: usize) -> Result<&[u64]> {
        self.spare.try_resize(boxes.len(), 0)?;
        for (index, (key, bounds)) in self.spare.iter_mut().zip(boxes).enumerate() {
            let bits = bounds.min[axis].to_bits();
            *key = u64::from(bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)) << 32 | index as u64;
        }
        if boxes.len() < WORTH_COUNTING {
            self.spare.sort_unstable();
            return Ok(&self.spare);
        }
        self.keys.try_resize(boxes.len(), 0)?;
        let digit = |key: u64, pass: usize| (key >> (32 + pass * DIGIT)) as usize % (1 << DIGIT);
        let mut places = [[0u32; 1 << DIGIT]; 3];
        for &key in &self.spare {
            (0..3).for_each(|pass| places[pass][digit(key, pass)] += 1);
        }
        let (mut from, mut to) = (&mut self.spare[..], &mut self.keys[..]);
        for (pass, places) in places.iter_mut().enumerate() {
            accumulate(places);
            for &key in &*from {
                let place = &mut places[digit(key, pass)];
                to[*place as usize] = key;
                *place += 1;
            }
            (from, to) = (to, from);
        }
        Ok(from)
    }

    /// Sorts pairs of ids below `id_count`.
    pub fn sort_pairs(&mut self, pairs: &mut [Pair], id_count: usize) -> Result {
        if pairs.len() < id_count / 16 {
            pairs.sort_unstable();
            return Ok(());
        }
        self.counts.clear();
        self.counts.try_resize(2 * id_count, 0)?;
        self.spare.try_resize(pairs.len().max(self.spare.len()), 0)?;
        let (by_a, by_b) = self.counts.split_at_mut(id_count);
        for pair in &*pairs {
            by_a[pair.a as usize] += 1;
            by_b[pair.b as usize] += 1;
        }
        accumulate(by_a);
        accumulate(by_b);
        let spare: &mut [Pair] = bytemuck::cast_slice_mut(&mut self.spare[..pairs.len()]);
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
