//! Batches whose queries each give a list, laid end to end in one buffer.

use crate::Outcome;
use bytemuck::{Pod, Zeroable};

/// Up to this many results are dealt to their queries on the stack.
const MOST_DEALT: usize = 512;
/// How many ids are ranked at once.
const RANKED: usize = 16;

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
    /// Sorts distinct results that are keyed by their query's place in the high half, and counts them into `slots`.
    pub(crate) fn sort_and_count(keys: &mut [u64], slots: &mut [Self]) {
        slots.fill(Self::default());
        keys.iter().for_each(|key| slots[(key >> 32) as usize].count += 1);
        slots.iter_mut().for_each(|slots| slots.outcome = Outcome((slots.count > 0).into()));
        if keys.len() > MOST_DEALT {
            return keys.sort_unstable();
        }
        let mut end = 0;
        for slots in &mut *slots {
            end += slots.count;
            slots.offset = end;
        }
        // Flipping the sign bit lets signed comparisons, which every processor has, order the ids.
        let mut ids = [0; MOST_DEALT + RANKED];
        for &key in &*keys {
            let offset = &mut slots[(key >> 32) as usize].offset;
            *offset -= 1;
            ids[*offset as usize] = key as i32 ^ i32::MIN;
        }
        for (query, slots) in (0u64..).zip(slots) {
            let (range, key) = (slots.range(), |id: i32| query << 32 | u64::from((id ^ i32::MIN) as u32));
            let (own, sorted) = (&ids[range.clone()], &mut keys[range.clone()]);
            slots.offset = 0;
            if own.len() > 4 * RANKED {
                sorted.iter_mut().zip(own).for_each(|(to, &id)| *to = key(id));
                sorted.sort_unstable();
                continue;
            }
            // An id's place is the number of lower ones, which takes no branch to find.
            for start in range.clone().step_by(RANKED) {
                let (window, mut ranks) = (&ids[start..][..RANKED], [0u32; RANKED]);
                for other in own {
                    ranks.iter_mut().zip(window).for_each(|(rank, id)| *rank += u32::from(other < id));
                }
                ranks.iter().zip(&ids[start..range.end]).for_each(|(&rank, &id)| sorted[rank as usize] = key(id));
            }
        }
    }

    /// The indices of the results.
    pub fn range(&self) -> std::ops::Range<usize> {
        self.offset as usize..self.offset as usize + self.count as usize
    }
}
