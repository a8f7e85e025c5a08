//! Batches whose queries each give a list, laid end to end in one buffer.
//!
//! A list's place is known only once all before it are counted. So tasks first stage their results, each in a vector of
//! its own; a prefix sum of the counts then gives the offsets; and the results are copied out.

use super::memory::TryVec;
use super::{Out, Output, pool};
use crate::error::check_limit;
use crate::{Outcome, Result};
use bytemuck::{Pod, Zeroable};
use std::ops::Range;

const NANOS_PER_RESULT: usize = 2;
/// Up to this many results are grouped by query on the stack, by a counting sort.
const MAX_ON_STACK: usize = 512;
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
        if keys.len() > MAX_ON_STACK {
            return keys.sort_unstable();
        }
        let mut end = 0;
        for slots in &mut *slots {
            end += slots.count;
            slots.offset = end;
        }
        // Flipping the sign bit lets signed comparisons, which every processor has, order the ids.
        let mut ids = [0; MAX_ON_STACK + RANKED];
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
    pub fn range(&self) -> Range<usize> {
        self.offset as usize..self.offset as usize + self.count as usize
    }
}

/// A query's answer, which says where its list lies.
pub(crate) trait Slot: Pod + Send {
    fn offset_and_count(&mut self) -> (&mut u32, u32);
}

impl Slot for Slots {
    fn offset_and_count(&mut self) -> (&mut u32, u32) {
        (&mut self.offset, self.count)
    }
}

/// How a batch is split into tasks. It never changes a result.
#[derive(Clone, Copy)]
pub(crate) struct Split {
    pub per_task: usize,
    pub nanos_each: usize,
}

/// Answers a task's queries, from an index on: it fills in their slots but for the offsets, and stages their results.
pub(crate) type Answer<'a, S, T> = dyn Fn(usize, &mut [S], &mut Vec<T>) -> Result + Sync + 'a;
/// Turns what a task staged into its results. The buffer is cut short where the caller's ends.
pub(crate) type Write<'a, T, Item> = dyn Fn(&[T], &mut [Item]) + Sync + 'a;

/// The scratch memory of such a batch. Each call returns how many results there are in all, and writes those that fit.
#[derive(Default)]
pub(crate) struct Packer<T> {
    staged: Vec<Vec<T>>,
    /// In the order of work, where that is not the queries' own.
    reordered: Vec<Slots>,
}

impl<T: Clone + Send + Sync> Packer<T> {
    pub fn pack<S: Slot, Item: Send>(
        &mut self,
        split: Split,
        slots: &mut [Out<S>],
        out: &mut [Item],
        answer: &Answer<S, T>,
        write: &Write<T, Item>,
    ) -> Result<usize> {
        let slots = slots.init(|_| S::zeroed());
        stage(&mut self.staged, split, slots, answer)?;
        let (needed, mut rest) = (assign_offsets(slots)?, out);
        let tasks = slots.chunks_mut(split.per_task).zip(&self.staged).map(|(slots, staged)| {
            let count = slots.iter_mut().map(|slot| slot.offset_and_count().1 as usize).sum::<usize>();
            (staged, rest.split_off_mut(..count.min(rest.len())).unwrap_or_default())
        });
        pool::for_each(needed.saturating_mul(NANOS_PER_RESULT), tasks, |(staged, out)| write(staged, out));
        Ok(needed)
    }

    /// Works through the queries in another order, whose keys hold their indices in the low half. `answer` is given
    /// places in that order, and stages one item for each result.
    pub fn pack_reordered<Item: Pod>(
        &mut self,
        split: Split,
        order: &[u64],
        slots: &mut [Out<Slots>],
        out: &mut [Out<Item>],
        answer: &Answer<Slots, T>,
        decode: impl Fn(T) -> Item,
    ) -> Result<usize> {
        self.reordered.try_resize(order.len(), Slots::default())?;
        stage(&mut self.staged, split, &mut self.reordered, answer)?;
        let slots = slots.init(|_| Slots::default());
        order.iter().zip(&self.reordered).for_each(|(&key, &own)| slots[key as u32 as usize] = own);
        let (needed, mut staged) = (assign_offsets(slots)?, self.staged.iter().flatten());
        for &key in order {
            for (at, item) in slots[key as u32 as usize].range().zip(&mut staged) {
                if let Some(out) = out.get_mut(at) {
                    out.set(decode(item.clone()));
                }
            }
        }
        Ok(needed)
    }
}

fn stage<S: Send, T: Clone + Send>(
    staged: &mut Vec<Vec<T>>,
    split: Split,
    slots: &mut [S],
    answer: &Answer<S, T>,
) -> Result {
    let (nanos, tasks) = (slots.len().saturating_mul(split.nanos_each), slots.chunks_mut(split.per_task));
    staged.try_resize(staged.len().max(tasks.len()), Vec::new())?;
    pool::try_for_each(nanos, tasks.zip(staged).enumerate(), |(task, (slots, staged))| {
        staged.clear();
        answer(task * split.per_task, slots, staged)
    })
}

fn assign_offsets(slots: &mut [impl Slot]) -> Result<usize> {
    let mut needed = 0u64;
    for (offset, count) in slots.iter_mut().map(Slot::offset_and_count) {
        (*offset, needed) = (needed as u32, needed + u64::from(count));
    }
    check_limit("needed", needed, u32::MAX).map(|()| needed as usize)
}
