//! Batches of casts that each give all their hits.

use super::{ShapeQuery, World};
use crate::batch::{Output, Slots};
use crate::collision::hit_lists::gather_hits;
use crate::collision::{CastOptions, Hit, Ray};
use crate::error::check_length;
use crate::{NO_ID, Result};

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
