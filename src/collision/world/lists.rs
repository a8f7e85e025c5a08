//! Batches of casts that each give all their hits.

use super::{ShapeQuery, World};
use crate::batch::scratch::Scratch;
use crate::batch::slots::{Packer, Split};
use crate::batch::{Out, Output, Slots};
use crate::collision::bvh::PACKET_BOXES;
use crate::collision::{CastOptions, Hit, Ray};
use crate::error::check_length;
use crate::{NO_ID, Outcome, Result};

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

impl World {
    /// [`World::raycast_one_all`] for a batch. Writes as many hits as fit, and returns how many there are in all.
    pub fn raycast_all(
        &self,
        rays: &[Ray],
        ignored: Option<&[u32]>,
        options: &CastOptions,
        slots: &mut (impl Output<Slots> + ?Sized),
        hits: &mut (impl Output<Hit> + ?Sized),
    ) -> Result<usize> {
        let slots = slots.room_for("slots", rays.len())?;
        check_length("ignored", ignored.map_or(rays.len(), <[u32]>::len), rays.len())?;
        gather_hits(slots, hits.room(), &|index, hits| {
            self.raycast_one_all(&rays[index], ignored.map_or(NO_ID, |ids| ids[index]), options, hits)
        })
    }

    /// [`World::cast_one_all`] for a batch. Writes as many hits as fit, and returns how many there are in all.
    pub fn cast_all(
        &self,
        queries: &[ShapeQuery],
        options: &CastOptions,
        slots: &mut (impl Output<Slots> + ?Sized),
        hits: &mut (impl Output<Hit> + ?Sized),
    ) -> Result<usize> {
        let slots = slots.room_for("slots", queries.len())?;
        gather_hits(slots, hits.room(), &|index, hits| self.cast_one_all(&queries[index], options, hits))
    }
}
