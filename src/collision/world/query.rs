//! Shape casts and the nearest collider.

use super::{Entry, World};
use crate::batch::Output;
use crate::batch::memory::TryVec;

use crate::collision::bvh::{Region, STOP};
use crate::collision::shape::placed::Placed;
use crate::collision::{Body, CastOptions, Hit, Ray, answer_each};
use crate::{NO_ID, Outcome, Result};
use glam::{DVec3, Vec3};

/// A body to cast, to overlap, or to find the nearest collider to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShapeQuery {
    /// Where it starts.
    pub body: Body,
    /// For a cast, any length but zero.
    pub direction: Vec3,
    /// How far a cast goes, or how far the nearest collider may be. Inclusive, and may be infinite.
    pub max_distance: f32,
    /// Only colliders on one of these count.
    pub layers: u32,
    /// A collider that does not count, or [`NO_ID`].
    pub ignore: u32,
}

impl ShapeQuery {
    /// A query of any layer, at any distance.
    pub fn new(body: Body) -> Self {
        Self { body, direction: Vec3::ZERO, max_distance: f32::INFINITY, layers: u32::MAX, ignore: NO_ID }
    }

    /// The same query, cast in a direction.
    pub fn along(self, direction: Vec3, max_distance: f32) -> Self {
        Self { direction, max_distance, ..self }
    }

    /// The same query on other layers.
    pub fn on_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    fn checked_direction(&self) -> Option<DVec3> {
        let ray = Ray { max_distance: self.max_distance, ..Ray::new(Vec3::ZERO, self.direction) };
        (ray.checked().is_some() && self.body.fault().is_none()).then(|| self.direction.as_dvec3().normalize())
    }
}

impl Entry {
    #[inline(always)]
    pub(super) fn is_skipped(&self, ignore: u32, include_sensors: bool) -> bool {
        (self.id == ignore) | (self.collider.is_sensor & !include_sensors)
    }
}

/// Takes a hit that is no farther than `best`, unless it ties with a lower id. Returns the new limit.
#[inline(always)]
pub(super) fn keep_closer(best: &mut Hit, hit: Hit, options: &CastOptions) -> f32 {
    if options.any_hit {
        *best = Hit::FOUND;
        return STOP;
    }
    if (hit.distance < best.distance) | (hit.id < best.id) {
        *best = hit;
    }
    hit.distance
}

pub(super) fn by_distance(hits: &mut [Hit]) -> Outcome {
    hits.sort_unstable_by_key(|hit| (hit.distance.to_bits(), hit.id));
    Outcome((!hits.is_empty()).into())
}

impl World {
    /// Visits the colliders whose boxes are within the limit. A visit gets that limit, and returns the new one.
    #[inline]
    pub(super) fn search(
        &self,
        region: &Region,
        mut limit: f32,
        ignore: u32,
        include_sensors: bool,
        mut visit: impl FnMut(u32, &Placed, f32) -> f32,
    ) {
        for group in self.groups() {
            group.index.tree.search(region, limit, &mut |item| {
                let entry = &group.entries[item as usize];
                if !entry.is_skipped(ignore, include_sensors) {
                    limit = visit(entry.id, &Placed::new(&entry.collider.body), limit);
                }
                limit
            });
        }
    }

    /// Offers each collider's first hit to `take`, which returns the new limit. False if the query is invalid.
    fn sweep_query(&self, query: &ShapeQuery, options: &CastOptions, take: &mut dyn FnMut(Hit) -> f32) -> bool {
        let Some(direction) = query.checked_direction() else { return false };
        let own = Placed::new(&query.body);
        let region = Region::new(own.bounds(), Some(direction.as_vec3()), query.layers);
        self.search(&region, query.max_distance + 0.0, query.ignore, options.include_sensors, |id, other, limit| {
            let contact =
                own.cast(direction, other, limit, &|impact, is_from_behind| options.counts(impact, is_from_behind));
            contact.map_or(limit, |contact| take(Hit { id, ..contact.to_hit() }))
        });
        true
    }

    /// Moves a body in a line, without turning, until it touches a collider. If it starts touching one, the distance is
    /// 0 and the normal is the way out.
    pub fn cast_one(&self, query: &ShapeQuery, options: &CastOptions) -> Hit {
        let mut best = Hit::MISS;
        if self.sweep_query(query, options, &mut |hit| keep_closer(&mut best, hit, options)) {
            best
        } else {
            Hit::INVALID
        }
    }

    /// [`World::cast_one`] for a batch.
    pub fn cast(
        &self,
        queries: &[ShapeQuery],
        options: &CastOptions,
        hits: &mut (impl Output<Hit> + ?Sized),
    ) -> Result {
        let hits = hits.room_for("hits", queries.len())?;
        answer_each(hits, &|index| self.cast_one(&queries[index], options));
        Ok(())
    }

    /// Replaces `hits` with the first hit on every collider along the way, nearest first.
    pub fn cast_one_all(&self, query: &ShapeQuery, options: &CastOptions, hits: &mut Vec<Hit>) -> Result<Outcome> {
        hits.clear();
        let mut stored = Ok(());
        let is_valid = self.sweep_query(query, options, &mut |hit| {
            _ = hits.try_push(hit).map_err(|error| stored = Err(error));
            query.max_distance + 0.0
        });
        stored.map(|()| if is_valid { by_distance(hits) } else { Outcome::INVALID_ITEM })
    }

    /// The collider that is nearest the body, with its closest point. Those that overlap it are at distance 0.
    pub fn nearest_one(&self, query: &ShapeQuery, options: &CastOptions) -> Hit {
        if query.body.fault().is_some() || !(0.0..).contains(&query.max_distance) {
            return Hit::INVALID;
        }
        let (own, mut best) = (Placed::new(&query.body), Hit::MISS);
        let region = Region::new(own.bounds(), None, query.layers);
        self.search(&region, query.max_distance + 0.0, query.ignore, options.include_sensors, |id, other, limit| {
            let hit = own.nearest(other, limit).filter(|hit| !options.skip_started_inside || hit.flags == 0);
            hit.map_or(limit, |hit| keep_closer(&mut best, Hit { id, ..hit }, options))
        });
        best
    }
}
