//! Batches whose queries each give a list, laid end to end in one buffer.

use crate::Outcome;
use bytemuck::{Pod, Zeroable};

/// Where one query's results are: `offset..offset + count` of the batch's buffer, as far as the buffer reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Slots {
    /// Found where there is at least one result.
    pub outcome: Outcome,
    /// The first result's index.
    pub offset: u32,
    /// The number of results.
    pub count: u32,
}

impl Slots {
    /// Sorts results that are keyed by their query's place in the high half, and counts them into `slots`.
    #[inline]
    pub(crate) fn sort_and_count(keys: &mut [u64], slots: &mut [Self]) {
        keys.sort_unstable();
        slots.fill(Self::default());
        keys.iter().for_each(|key| slots[(key >> 32) as usize].count += 1);
        slots.iter_mut().for_each(|slots| slots.outcome = Outcome((slots.count > 0).into()));
    }

    /// The indices of the results.
    pub fn range(&self) -> std::ops::Range<usize> {
        self.offset as usize..self.offset as usize + self.count as usize
    }
}
