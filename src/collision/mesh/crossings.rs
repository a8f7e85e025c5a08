//! Every place where a ray passes through a mesh. Triangles that it meets at one edge or corner, from one side, count
//! once, so entries and exits of a closed mesh take turns.

use super::Mesh;
use super::graze::CLEARLY_BEFORE;
use crate::batch::memory::TryVec;
use crate::batch::sort::CompactSort;
use crate::batch::{Output, Slots};
use crate::collision::bvh::{Region, STOP};
use crate::collision::hit_lists::{by_distance, gather_hits};
use crate::collision::ray::triangle::Shear;
use crate::collision::{CastOptions, Hit, Ray};
use crate::{Outcome, Result};

impl Mesh {
    /// Replaces `hits` with every crossing of the ray, nearest first. A hull is solid, and is hit once.
    pub fn cast_ray_all(&self, ray: &Ray, options: &CastOptions, hits: &mut Vec<Hit>) -> Result<Outcome> {
        hits.clear();
        let Some(checked) = ray.checked() else { return Ok(Outcome::INVALID_ITEM) };
        if self.hull.is_empty() {
            self.push_crossings(&checked, options, hits)?;
        } else {
            let hit = self.cast_ray(ray, &CastOptions { any_hit: false, ..*options });
            hit.is_found().then(|| hits.try_push(hit)).transpose()?;
        }
        Ok(by_distance(hits))
    }

    /// [`Mesh::cast_ray_all`] for a batch. Writes as many hits as fit, and returns how many there are in all.
    pub fn raycast_all(
        &self,
        rays: &[Ray],
        options: &CastOptions,
        slots: &mut (impl Output<Slots> + ?Sized),
        hits: &mut (impl Output<Hit> + ?Sized),
    ) -> Result<usize> {
        let slots = slots.room_for("slots", rays.len())?;
        gather_hits(slots, hits.room(), &|index, hits| self.cast_ray_all(&rays[index], options, hits))
    }

    /// Appends a surface's crossings in no set order. Distances are in lengths of the direction.
    pub(in crate::collision) fn push_crossings(&self, ray: &Ray, options: &CastOptions, hits: &mut Vec<Hit>) -> Result {
        let (shear, can_graze) = (Shear::new(ray.origin, ray.direction), self.can_be_grazed(ray));
        let (first, mut stored) = (hits.len(), Ok(()));
        self.triangles_in(&Region::along(ray), ray.max_distance, &mut |corners, triangle| {
            let crossing = shear.cross(|corner, axis| corners[corner][axis]);
            let hit = crossing.is_hit.then(|| crossing.to_hit(ray.origin, ray.direction, corners));
            let hit = hit.or_else(|| can_graze.then(|| self.graze_triangle(ray, corners)).flatten());
            let counts = |hit: &Hit| hit.distance <= ray.max_distance && !(options.skip_back_faces && hit.flags != 0);
            if let Some(hit) = hit.filter(counts) {
                stored = hits.try_push(Hit { triangle, ..hit });
            }
            if stored.is_ok() { ray.max_distance } else { STOP }
        });
        hits[first..].sort_compact_by_key(|hit| (hit.flags, hit.distance.to_bits(), hit.triangle));
        let (apart, mut kept) = (if can_graze { CLEARLY_BEFORE } else { 1.0 - 2.0 * f32::EPSILON }, first);
        for index in first..hits.len() {
            let hit = hits[index];
            if hits[first..kept]
                .last()
                .is_none_or(|last| last.flags != hit.flags || last.distance < hit.distance * apart)
            {
                (hits[kept], kept) = (hit, kept + 1);
            }
        }
        hits.truncate(kept);
        stored
    }
}
