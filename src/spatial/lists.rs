//! Runs queries that each give a list, and packs the lists into one buffer in the queries' order.

use crate::batch::pool;
use crate::batch::scratch::Scratch;
use crate::error::{check_length, check_limit};
use crate::{Outcome, Result};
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

const TASKS: usize = 32;
const MIN_QUERIES_PER_TASK: usize = 64;
const NANOS_PER_QUERY: usize = 400;

static LISTS: Scratch<[Vec<u64>; TASKS]> = Scratch::new();

/// Appends the results of the query at an index as sort keys, and says whether the query was valid.
pub type Query<'a> = &'a (dyn Fn(usize, &mut Vec<u64>) -> Result<bool> + Sync);

/// Sorts each list, writes as many results as fit, and returns how many there are in all.
pub fn gather<T>(
    count: usize,
    slots: &mut [Slots],
    out: &mut [T],
    decode: fn(u64) -> T,
    query: Query,
) -> Result<usize> {
    check_length("slots", slots.len(), count)?;
    LISTS.with(|lists| {
        let lists = fill_lists(slots, lists, query)?;
        let total: usize = lists.iter().map(Vec::len).sum();
        check_limit("results", total, u32::MAX)?;
        let mut offset = 0;
        for slots in slots {
            slots.offset = offset;
            offset += slots.count;
        }
        out.iter_mut().zip(lists.iter().flatten()).for_each(|(out, &key)| *out = decode(key));
        Ok(total)
    })
}

fn fill_lists<'a>(slots: &mut [Slots], lists: &'a mut [Vec<u64>], query: Query) -> Result<&'a [Vec<u64>]> {
    let (count, per_task) = (slots.len(), slots.len().div_ceil(TASKS).max(MIN_QUERIES_PER_TASK));
    let tasks = slots.chunks_mut(per_task).zip(lists.iter_mut()).enumerate();
    pool::try_for_each(count.saturating_mul(NANOS_PER_QUERY), tasks, |(task, (slots, list))| {
        list.clear();
        for (index, slots) in (task * per_task..).zip(slots) {
            let start = list.len();
            let is_valid = query(index, list)?;
            list[start..].sort_unstable();
            let count = (list.len() - start) as u32;
            let outcome = if is_valid { Outcome(i32::from(count > 0)) } else { Outcome::INVALID_ITEM };
            *slots = Slots { outcome, offset: 0, count };
        }
        Ok(())
    })?;
    Ok(&lists[..count.div_ceil(per_task)])
}
