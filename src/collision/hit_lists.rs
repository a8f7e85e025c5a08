//! Lists of hits: their order, and how a batch lays them end to end.

use super::Hit;
use super::bvh::PACKET_BOXES;
use crate::batch::scratch::Scratch;
use crate::batch::slots::{Packer, Split};
use crate::batch::sort::CompactSort;
use crate::batch::{Out, Output, Slots};
use crate::{Outcome, Result};

/// Orders hits by distance, then by ids, and then by all else, so that the order of finding them cannot matter.
pub(super) fn rank(hit: &Hit) -> (f32, u32, u32, [u32; 13]) {
    (hit.distance, hit.id, hit.triangle, bytemuck::must_cast(*hit))
}

fn compare(a: &Hit, b: &Hit) -> std::cmp::Ordering {
    rank(a).partial_cmp(&rank(b)).expect("no distance is NaN")
}

pub(super) fn by_distance(hits: &mut [Hit]) -> Outcome {
    hits.sort_unstable_by(compare);
    Outcome((!hits.is_empty()).into())
}

/// Keeps the first hit on each collider, or on each of its parts, in order of their ids.
pub(super) fn keep_first_of_each(hits: &mut Vec<Hit>, every_part: bool) {
    let key = |hit: &Hit| (hit.id, hit.triangle * u32::from(every_part));
    hits.sort_compact_by(|a, b| key(a).cmp(&key(b)).then_with(|| compare(a, b)));
    hits.dedup_by_key(|hit| key(hit));
}

/// Replaces the hits with those of the query at an index.
type AllHits<'a> = dyn Fn(usize, &mut Vec<Hit>) -> Result<Outcome> + Sync + 'a;

/// Tasks take whole packets of boxes.
pub(super) fn split(queries: usize) -> Split {
    Split { per_task: queries.div_ceil(32).max(1).next_multiple_of(PACKET_BOXES), nanos_each: 200 }
}

pub(crate) fn gather_hits(slots: &mut [Out<Slots>], hits: &mut [Out<Hit>], all_hits: &AllHits) -> Result<usize> {
    static PACKERS: Scratch<Packer<Hit>> = Scratch::new();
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
    let write = |staged: &[Hit], hits: &mut [Out<Hit>]| hits.copy_from(staged);
    PACKERS.with(|packer| packer.pack(split(slots.len()), slots, hits, &answer, &write))
}
