//! Shape casts, the nearest collider, the parts that a body touches, and the push out of them.

use super::World;
use crate::batch::Output;
use crate::batch::memory::TryVec;
use crate::collision::bvh::{Region, STOP};
use crate::collision::contact::PartImpact;
use crate::collision::hit_lists::{by_distance, keep_first_of_each};
use crate::collision::push_out::{Freedom, Visit};
use crate::collision::shape::placed::Placed;
use crate::collision::{Body, CastOptions, Hit, Ray, answer_each};
use crate::geometry::{min, narrow};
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
    /// A collider or a [group](super::whole_group) that does not count, or [`NO_ID`].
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

impl World {
    /// Visits the colliders whose boxes are within the limit. A visit gets that limit, and returns the new one.
    #[inline]
    pub(super) fn search(
        &self,
        region: &Region,
        mut limit: f32,
        ignore: u32,
        options: &CastOptions,
        mut visit: impl FnMut(u32, &Placed, f32) -> f32,
    ) {
        for set in self.sets() {
            set.tree.search(region, limit, &mut |item| {
                if let Some(entry) = set.get(item).filter(|entry| !entry.is_skipped(ignore, options)) {
                    limit = visit(entry.id, &Placed::new(&entry.collider.body), limit);
                }
                limit
            });
        }
    }

    /// Offers each collider's first hit, or each of its parts', to `take`, which returns the new limit. False if the query
    /// is invalid.
    fn cast_query(
        &self,
        query: &ShapeQuery,
        options: &CastOptions,
        every_part: bool,
        take: &mut dyn FnMut(Hit) -> f32,
    ) -> bool {
        let Some(direction) = query.checked_direction() else { return false };
        let own = Placed::new(&query.body);
        let region = Region::new(own.bounds(), Some(direction.as_vec3()), query.layers);
        self.search(&region, query.max_distance + 0.0, query.ignore, options, |id, other, mut limit| {
            if every_part {
                own.pairs(other, Some(direction), limit, |own, piece, [_, part]| {
                    let (impact, is_from_behind) =
                        (own.time_of_impact(direction, piece, limit), piece.faces_along(direction));
                    if let Some(impact) = impact.filter(|impact| options.counts(impact, is_from_behind)) {
                        limit = take(Hit { id, ..PartImpact { impact, part, is_from_behind }.to_hit() });
                    }
                    limit
                });
                return limit;
            }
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
        if self.cast_query(query, options, false, &mut |hit| keep_closer(&mut best, hit, options)) {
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

    /// Replaces `hits` with the first hit on every collider along the way, or with `every_part` on each of their
    /// triangles and parts, nearest first.
    pub fn cast_one_all(&self, query: &ShapeQuery, options: &CastOptions, hits: &mut Vec<Hit>) -> Result<Outcome> {
        hits.clear();
        let mut stored = Ok(());
        let is_valid = self.cast_query(query, options, options.every_part, &mut |hit| {
            _ = hits.try_push(hit).map_err(|error| stored = Err(error));
            query.max_distance + 0.0
        });
        keep_first_of_each(hits, options.every_part);
        stored.map(|()| if is_valid { by_distance(hits) } else { Outcome::INVALID_ITEM })
    }

    /// The collider that is nearest the body, with its closest point. Those that overlap it are at distance 0.
    pub fn nearest_one(&self, query: &ShapeQuery, options: &CastOptions) -> Hit {
        if query.body.fault().is_some() || !(0.0..).contains(&query.max_distance) {
            return Hit::INVALID;
        }
        let (own, mut best) = (Placed::new(&query.body), Hit::MISS);
        let region = Region::new(own.bounds(), None, query.layers);
        self.search(&region, query.max_distance + 0.0, query.ignore, options, |id, other, limit| {
            let hit = own.nearest(other, limit).filter(|hit| !options.skip_started_inside || hit.flags == 0);
            hit.map_or(limit, |hit| keep_closer(&mut best, Hit { id, ..hit }, options))
        });
        best
    }

    /// Replaces `hits` with each triangle, part and plain collider that the body touches, by collider and then by
    /// triangle. A hit's `distance` is the depth as a negative number, and its normal is the way out of that piece.
    pub fn overlap_parts(&self, query: &ShapeQuery, options: &CastOptions, hits: &mut Vec<Hit>) -> Result<Outcome> {
        hits.clear();
        if query.body.fault().is_some() {
            return Ok(Outcome::INVALID_ITEM);
        }
        let mut stored = Ok(());
        self.visit_near(query, options, &Placed::new(&query.body), 0.0, &mut |own, piece, [id, triangle]| {
            if own.touches(piece) {
                let gap = own.gap(piece);
                let (distance, point, normal) =
                    (min(gap.distance as f32, 0.0), narrow(gap.on_second()), narrow(-gap.normal));
                stored = hits.try_push(Hit { distance, point, normal, id, triangle, ..Hit::FOUND });
            }
            stored.is_ok()
        });
        keep_first_of_each(hits, true);
        stored.map(|()| Outcome((!hits.is_empty()).into()))
    }

    /// Like [`Body::push_out`], out of all the colliders at once. If half-spaces leave it no room, the distance is 0 and
    /// the flag [`Hit::STARTED_INSIDE`] is set.
    pub fn push_out(&self, query: &ShapeQuery, options: &CastOptions) -> Hit {
        query.body.push_out_of(&|own, reach, visit| self.visit_near(query, options, own, reach, visit), Freedom::Space)
    }

    /// Like [`World::push_out`], within the plane of 2D shapes.
    pub fn push_out_2d(&self, query: &ShapeQuery, options: &CastOptions) -> Hit {
        query.body.push_out_of(&|own, reach, visit| self.visit_near(query, options, own, reach, visit), Freedom::Plane)
    }

    /// Visits the pieces near a body, of the colliders that count for a query.
    fn visit_near(&self, query: &ShapeQuery, options: &CastOptions, own: &Placed, reach: f32, visit: &mut Visit) {
        let region = Region::new(own.bounds().grown(reach), None, query.layers);
        self.search(&region, 0.0, query.ignore, options, |id, other, _| {
            if own.visit_near(other, id, reach, visit) { 0.0 } else { STOP }
        });
    }
}
