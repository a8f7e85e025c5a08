//! Runs queries that each give a list: in Morton order, and a packet at a time where the tree can.

use super::morton::Order;
use crate::batch::scratch::Scratch;
use crate::batch::slots::{Packer, Split};
use crate::batch::{Out, Slots};
use crate::error::check_length;
use crate::{Outcome, Result};
use bytemuck::Pod;
use glam::Vec3;

const TASKS: usize = 32;
const MIN_QUERIES_PER_TASK: usize = 64;
const NANOS_PER_QUERY: usize = 400;

/// How many queries are offered to an [`AnswerPacket`] at once.
pub const PACKET: usize = 16;

/// Appends the results of the query at an index as sort keys, and says whether the query was valid.
pub type Single<'a> = &'a (dyn Fn(usize, &mut Vec<u64>) -> Result<bool> + Sync);

/// May answer several valid queries, whose indices are in the low halves of the keys, and says whether it did.
/// It appends each result's id under its query's place among them.
pub type AnswerPacket<'a> = &'a (dyn Fn(&[u64], &mut Vec<u64>) -> Result<bool> + Sync);

pub struct Queries<'a> {
    pub count: usize,
    /// Roughly where the query at an index looks. It decides the order of work, never a result.
    pub place: &'a dyn Fn(usize) -> Vec3,
    pub run: Single<'a>,
}

/// Sorts each list, writes as many results as fit, and returns how many there are in all.
pub fn gather<T: Pod>(
    queries: Queries,
    slots: &mut [Out<Slots>],
    out: &mut [Out<T>],
    decode: impl Fn(u64) -> T,
) -> Result<usize> {
    gather_in_packets(queries, &|_, _| Ok(false), slots, out, decode)
}

pub fn gather_in_packets<T: Pod>(
    queries: Queries,
    packet: AnswerPacket,
    slots: &mut [Out<Slots>],
    out: &mut [Out<T>],
    decode: impl Fn(u64) -> T,
) -> Result<usize> {
    static SCRATCH: Scratch<(Order, Packer<u64>)> = Scratch::new();
    check_length("slots", slots.len(), queries.count)?;
    SCRATCH.with(|(order, packer)| {
        order.sort(queries.count, queries.place)?;
        let (keys, run) = (&order.keys[..], queries.run);
        let task = |first: usize, slots: &mut [Slots], list: &mut Vec<u64>| {
            let mut packets = keys[first..][..slots.len()].chunks(PACKET).zip(slots.chunks_mut(PACKET));
            packets.try_for_each(|(order, slots)| answer(run, packet, order, slots, list))
        };
        let per_task = keys.len().div_ceil(TASKS).max(MIN_QUERIES_PER_TASK);
        packer.pack_reordered(Split { per_task, nanos_each: NANOS_PER_QUERY }, keys, slots, out, &task, decode)
    })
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
