//! Batches of queries that each give a list: on the pool if there are many, and packed in the queries' order.

use super::{ShapeQuery, World};
use crate::batch::scratch::Scratch;
use crate::batch::{Slots, pool};
use crate::collision::{CastOptions, Hit, Ray};
use crate::error::{check_length, check_limit};
use crate::{NO_ID, Outcome, Result};

const TASKS: usize = 32;
const MIN_QUERIES_PER_TASK: usize = 64;
const NANOS_PER_QUERY: usize = 200;

pub(super) type Lists<T> = [Vec<T>; TASKS];
/// Answers the queries from an index on: it sets their outcomes and counts, and appends their results in order.
type Answer<'a, T> = dyn Fn(usize, &mut [Slots], &mut Vec<T>) -> Result + Sync + 'a;
/// Replaces the hits with those of the query at an index.
type AllHits<'a> = dyn Fn(usize, &mut Vec<Hit>) -> Result<Outcome> + Sync + 'a;

/// Writes as many results as fit, and returns how many there are in all.
pub(super) fn gather<Found: Send, T>(
    scratch: &'static Scratch<Lists<Found>>,
    slots: &mut [Slots],
    out: &mut [T],
    answer: &Answer<Found>,
    decode: impl Fn(&Found) -> T,
) -> Result<usize> {
    scratch.with(|lists| {
        let (count, per_task) =
            (slots.len(), slots.len().div_ceil(TASKS).next_multiple_of(MIN_QUERIES_PER_TASK).max(1));
        let lists = &mut lists[..count.div_ceil(per_task)];
        let tasks = slots.chunks_mut(per_task).zip(&mut *lists).enumerate();
        pool::try_for_each(count.saturating_mul(NANOS_PER_QUERY), tasks, |(task, (slots, list))| {
            list.clear();
            answer(task * per_task, slots, list)
        })?;
        let mut total = 0;
        for list in lists {
            out.iter_mut().skip(total).zip(&*list).for_each(|(slot, found)| *slot = decode(found));
            total += list.len();
        }
        check_limit("needed", total, u32::MAX)?;
        slots.iter_mut().fold(0, |offset, slots| {
            slots.offset = offset;
            offset + slots.count
        });
        Ok(total)
    })
}

pub(crate) fn gather_hits(slots: &mut [Slots], hits: &mut [Hit], all_hits: &AllHits) -> Result<usize> {
    static LISTS: Scratch<Lists<Hit>> = Scratch::new();
    static FOUND: Scratch<Vec<Hit>> = Scratch::new();
    let answer = |first: usize, slots: &mut [Slots], list: &mut Vec<Hit>| {
        FOUND.with(|found| {
            (first..).zip(slots).try_for_each(|(index, slots)| {
                found.clear();
                *slots = Slots { outcome: all_hits(index, found)?, offset: 0, count: found.len() as u32 };
                list.try_reserve(found.len())?;
                list.extend_from_slice(found);
                Ok(())
            })
        })
    };
    gather(&LISTS, slots, hits, &answer, |hit| *hit)
}

impl World {
    /// [`World::raycast_one_all`] for a batch. Writes as many hits as fit, and returns how many there are in all.
    pub fn raycast_all(
        &self,
        rays: &[Ray],
        ignored: Option<&[u32]>,
        options: &CastOptions,
        slots: &mut [Slots],
        hits: &mut [Hit],
    ) -> Result<usize> {
        check_length("slots", slots.len(), rays.len())?;
        check_length("ignored", ignored.map_or(rays.len(), <[u32]>::len), rays.len())?;
        gather_hits(slots, hits, &|index, hits| {
            self.raycast_one_all(&rays[index], ignored.map_or(NO_ID, |ids| ids[index]), options, hits)
        })
    }

    /// [`World::cast_one_all`] for a batch. Writes as many hits as fit, and returns how many there are in all.
    pub fn cast_all(
        &self,
        queries: &[ShapeQuery],
        options: &CastOptions,
        slots: &mut [Slots],
        hits: &mut [Hit],
    ) -> Result<usize> {
        check_length("slots", slots.len(), queries.len())?;
        gather_hits(slots, hits, &|index, hits| self.cast_one_all(&queries[index], options, hits))
    }
}
