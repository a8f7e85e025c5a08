//! Runs queries that each give a list, and packs the lists into one buffer in the queries' order.

use super::morton::Order;
use crate::batch::Slots;
use crate::batch::memory::TryVec;
use crate::batch::pool;
use crate::batch::scratch::Scratch;
use crate::error::{check_length, check_limit};
use crate::{Outcome, Result};
use glam::Vec3;

const TASKS: usize = 32;
const MIN_QUERIES_PER_TASK: usize = 64;
const NANOS_PER_QUERY: usize = 400;

/// How many queries are offered to a [`AnswerPacket`] at once.
pub const PACKET: usize = 16;

/// Appends the results of the query at an index as sort keys, and says whether the query was valid.
pub type Single<'a> = &'a (dyn Fn(usize, &mut Vec<u64>) -> Result<bool> + Sync);

/// May answer several valid queries, whose indices are in the low halves of the keys, and says whether it did.
/// It appends each result's id under its query's place among them.
pub type AnswerPacket<'a> = &'a (dyn Fn(&[u64], &mut Vec<u64>) -> Result<bool> + Sync);

#[derive(Default)]
struct Lists {
    results: [Vec<u64>; TASKS],
    order: Order,
    /// In that order.
    outcomes: Vec<Slots>,
}

static LISTS: Scratch<Lists> = Scratch::new();

pub struct Queries<'a> {
    pub count: usize,
    /// Roughly where the query at an index looks. It decides the order of work, never a result.
    pub place: &'a dyn Fn(usize) -> Vec3,
    pub run: Single<'a>,
}

/// Sorts each list, writes as many results as fit, and returns how many there are in all.
pub fn gather<T>(queries: Queries, slots: &mut [Slots], out: &mut [T], decode: fn(u64) -> T) -> Result<usize> {
    gather_together(queries, &|_, _| Ok(false), slots, out, decode)
}

pub fn gather_together<T>(
    queries: Queries,
    packet: AnswerPacket,
    slots: &mut [Slots],
    out: &mut [T],
    decode: fn(u64) -> T,
) -> Result<usize> {
    check_length("slots", slots.len(), queries.count)?;
    LISTS.with(|lists| {
        let total = lists.fill(&queries, packet, slots)?;
        let mut keys = lists.results.iter().flatten();
        for &index in &lists.order.keys {
            let range = slots[index as u32 as usize].range();
            for (at, &key) in range.zip(&mut keys) {
                if let Some(out) = out.get_mut(at) {
                    *out = decode(key);
                }
            }
        }
        Ok(total)
    })
}

impl Lists {
    fn fill(&mut self, queries: &Queries, packet: AnswerPacket, slots: &mut [Slots]) -> Result<usize> {
        let (count, run) = (queries.count, queries.run);
        self.order.sort(count, queries.place)?;
        self.outcomes.try_resize(count, Slots::default())?;
        self.results.iter_mut().for_each(Vec::clear);
        let per_task = count.div_ceil(TASKS).max(MIN_QUERIES_PER_TASK);
        let tasks = self.order.keys.chunks(per_task).zip(self.outcomes.chunks_mut(per_task)).zip(&mut self.results);
        pool::try_for_each(count.saturating_mul(NANOS_PER_QUERY), tasks, |((order, outcomes), list)| {
            let mut groups = order.chunks(PACKET).zip(outcomes.chunks_mut(PACKET));
            groups.try_for_each(|(order, outcomes)| answer(run, packet, order, outcomes, list))
        })?;
        let total = self.results.iter().map(Vec::len).sum();
        check_limit("results", total, u32::MAX)?;
        self.order
            .keys
            .iter()
            .zip(&self.outcomes)
            .for_each(|(&index, &outcome)| slots[index as u32 as usize] = outcome);
        slots.iter_mut().fold(0, |offset, slots| {
            slots.offset = offset;
            offset + slots.count
        });
        Ok(total)
    }
}

fn answer(run: Single, packet: AnswerPacket, order: &[u64], outcomes: &mut [Slots], list: &mut Vec<u64>) -> Result {
    let start = list.len();
    if order.len() > PACKET / 4 && packet(order, list)? {
        Slots::sort_and_count(&mut list[start..], outcomes);
        return Ok(());
    }
    for (&index, slots) in order.iter().zip(outcomes) {
        let start = list.len();
        let is_valid = run(index as u32 as usize, list)?;
        list[start..].sort_unstable();
        let count = (list.len() - start) as u32;
        let outcome = if is_valid { Outcome((count > 0).into()) } else { Outcome::INVALID_ITEM };
        *slots = Slots { outcome, offset: 0, count };
    }
    Ok(())
}
