//! Rays through a world.

use super::query::keep_closer;
use super::{Entry, World};
use crate::batch::memory::prefetch;
use crate::batch::{Out, Output, pool};
use crate::collision::bvh::{LeafData, PACKET_RAYS, STOP, SlabRay, Wavefront, at_mut};
use crate::collision::hit_lists::by_distance;
use crate::collision::{CastOptions, Hit, Ray};
use crate::error::check_length;
use crate::{NO_ID, Outcome, Result};
use glam::Vec3;

const NANOS_PER_RAY: usize = 100;

impl Entry {
    #[inline(always)]
    fn cast_ray(&self, ray: &Ray, ignore: u32, options: &CastOptions) -> Option<Hit> {
        if self.is_skipped(ignore, options) {
            return None;
        }
        self.collider.body.cast_checked(ray, options).map(|hit| Hit { id: self.id, ..hit })
    }

    /// Shortens the ray to a closer hit, and returns the new limit.
    #[inline(always)]
    fn shorten(&self, ray: &mut Ray, best: &mut Hit, ignore: u32, options: &CastOptions) -> f32 {
        if let Some(hit) = self.cast_ray(ray, ignore, options) {
            ray.max_distance = keep_closer(best, hit, options);
        }
        ray.max_distance
    }
}

fn slab_ray(ray: &Ray) -> SlabRay {
    SlabRay::new(ray.origin, ray.direction, Vec3::ZERO, ray.layers)
}

impl World {
    /// Casts one ray, passing through `ignore`: a collider, a [group](super::whole_group) or [`NO_ID`].
    pub fn raycast_one(&self, ray: &Ray, ignore: u32, options: &CastOptions) -> Hit {
        let mut hit = Hit::MISS;
        self.cast_over_miss(ray, ignore, options, &mut hit);
        hit
    }

    /// Writes in place, since copying a hit that was just written field by field stalls the processor.
    fn cast_over_miss(&self, given: &Ray, ignore: u32, options: &CastOptions, best: &mut Hit) {
        let Some(mut ray) = given.checked() else { return *best = Hit::INVALID };
        let slab_ray = slab_ray(&ray);
        for set in self.sets() {
            if ray.max_distance >= 0.0 {
                let data = LeafData::new(set.entries, size_of::<Entry>(), size_of::<Entry>());
                set.tree.cast(&slab_ray, ray.max_distance, Some(data), &mut |item| {
                    set.get(item).map_or(ray.max_distance, |entry| entry.shorten(&mut ray, best, ignore, options))
                });
            }
        }
    }

    /// Whether nothing on the layers lies between two points, or touches either.
    pub fn is_clear(&self, from: Vec3, to: Vec3, layers: u32) -> bool {
        let ray =
            if from == to { Ray { max_distance: 0.0, ..Ray::new(from, Vec3::X) } } else { Ray::between(from, to) };
        self.raycast_one(&Ray { layers, ..ray }, NO_ID, &CastOptions::ANY_HIT).outcome == Outcome::NONE
    }

    /// Like [`World::is_clear`], but either point may lie on a surface, as feet do on the ground.
    pub fn sees(&self, from: Vec3, to: Vec3, layers: u32) -> bool {
        let margin = (to - from) * 1e-4;
        self.is_clear(from + margin, to - margin, layers)
    }

    /// Casts every ray. `ignored` has a collider for each to pass through. An invalid ray spoils its own hit only.
    pub fn raycast(
        &self,
        rays: &[Ray],
        ignored: Option<&[u32]>,
        options: &CastOptions,
        hits: &mut (impl Output<Hit> + ?Sized),
    ) -> Result {
        let hits = hits.room_for("hits", rays.len())?;
        check_length("ignored", ignored.map_or(rays.len(), <[u32]>::len), rays.len())?;
        let ignored = ignored.unwrap_or_default();
        if rays.len() < Wavefront::MIN_RAYS {
            for (index, (hit, ray)) in hits.chunks_mut(1).zip(rays).enumerate() {
                let ignore = ignored.get(index).copied().unwrap_or(NO_ID);
                self.cast_over_miss(ray, ignore, options, &mut hit.init(|_| Hit::MISS)[0]);
            }
            return Ok(());
        }
        let tasks = rays.chunks(PACKET_RAYS).zip(hits.chunks_mut(PACKET_RAYS)).enumerate();
        pool::try_for_each(rays.len().saturating_mul(NANOS_PER_RAY), tasks, |(task, (rays, hits))| {
            Wavefront::with(|wavefront| {
                self.cast_packet(wavefront, rays, ignored.get(task * PACKET_RAYS..).unwrap_or_default(), options, hits);
                Ok(())
            })
        })
    }

    fn cast_packet(
        &self,
        wavefront: &mut Wavefront,
        rays: &[Ray],
        ignored: &[u32],
        options: &CastOptions,
        hits: &mut [Out<Hit>],
    ) {
        let hits = wavefront.load(rays, hits);
        for set in self.sets() {
            wavefront.run(set.tree, &mut |candidates, rays| {
                candidates.iter().for_each(|candidate| prefetch(&set.entries[candidate.item as usize]));
                for candidate in candidates {
                    let (Some(entry), index) = (set.get(candidate.item), candidate.query as usize) else { continue };
                    let ignore = ignored.get(index).copied().unwrap_or(NO_ID);
                    *at_mut(&mut rays.limits, index) =
                        entry.shorten(&mut rays.ray(index), &mut hits[index], ignore, options);
                }
            });
        }
    }

    /// Replaces `hits` with the first hit on every collider along the ray, or with `every_part` with all of them,
    /// nearest first.
    pub fn raycast_one_all(
        &self,
        ray: &Ray,
        ignore: u32,
        options: &CastOptions,
        hits: &mut Vec<Hit>,
    ) -> Result<Outcome> {
        hits.clear();
        let Some(ray) = ray.checked() else { return Ok(Outcome::INVALID_ITEM) };
        let (options, mut stored) = (CastOptions { any_hit: false, ..*options }, Ok(()));
        for set in self.sets() {
            set.tree.cast(&slab_ray(&ray), ray.max_distance, None, &mut |item| {
                if let Some(entry) = set.get(item).filter(|entry| stored.is_ok() && !entry.is_skipped(ignore, &options))
                {
                    let first = hits.len();
                    stored = entry.collider.body.push_hits(&ray, &options, hits);
                    hits[first..].iter_mut().for_each(|hit| hit.id = entry.id);
                }
                if stored.is_ok() { ray.max_distance } else { STOP }
            });
        }
        stored.map(|()| by_distance(hits))
    }
}
