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
    /// The indices of the results.
    pub fn range(&self) -> std::ops::Range<usize> {
        self.offset as usize..self.offset as usize + self.count as usize
    }
}
