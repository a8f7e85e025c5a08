//! Sweeps of bodies that turn as they move, such as swords and doors.

use super::World;
use crate::batch::memory::TryVec;
use crate::collision::bvh::{Region, STOP};
use crate::collision::contact::PartImpact;
use crate::collision::convex::Motion;
use crate::collision::hit_lists::{by_distance, keep_first_of_each, rank};
use crate::collision::shape::placed::Placed;
use crate::collision::{Body, CastOptions, Hit, Placement, Shape};
use crate::geometry::{is_in_range, narrow};
use crate::{Error, NO_ID, Outcome, Result};
use glam::{Quat, Vec3};

/// A body that moves and turns at steady rates, from time 0 to time 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepQuery {
    /// Where it starts. Any shape but a plane.
    pub body: Body,
    /// How far the pivot moves.
    pub movement: Vec3,
    /// The axis in world space, times the angle in radians, as from [`SweepQuery::turn_between`].
    pub turn: Vec3,
    /// What it turns about, as an offset in world space from the body's position.
    pub pivot: Vec3,
    /// Only colliders on one of these count.
    pub layers: u32,
    /// A collider or a [group](super::whole_group) that does not count, or [`NO_ID`].
    pub ignore: u32,
}

impl SweepQuery {
    /// The greatest angle, in radians.
    pub const MAX_TURN: f32 = 32.0;

    /// A sweep through every layer, that turns about the body's position.
    pub fn new(body: Body, movement: Vec3, turn: Vec3) -> Self {
        Self { body, movement, turn, pivot: Vec3::ZERO, layers: u32::MAX, ignore: NO_ID }
    }

    /// The turn from one rotation to another, the short way round.
    pub fn turn_between(from: Quat, to: Quat) -> Result<Vec3> {
        if let Some((argument, _)) = [("from", from), ("to", to)].into_iter().find(|end| !Placement::is_rotation(end.1))
        {
            return Err(Error::invalid(argument, "is zero or not finite"));
        }
        let change = to.as_dquat() * from.as_dquat().conjugate();
        let (axis, sine) = change.xyz().normalize_and_length();
        Ok(narrow(axis * (2.0 * libm::atan2(sine, change.w.abs())).copysign(change.w)))
    }

    fn motion(&self) -> Option<Motion> {
        let is_valid = self.body.fault().is_none()
            && !matches!(self.body.shape, Shape::Plane { .. })
            && is_in_range(self.movement)
            && is_in_range(self.pivot)
            && self.turn.length() <= Self::MAX_TURN;
        let pivot = self.body.placement.position.as_dvec3() + self.pivot.as_dvec3();
        is_valid.then(|| Motion { movement: self.movement.into(), turn: self.turn.into(), pivot })
    }
}

impl World {
    /// The first collider that the body touches on its way. The hit's `distance` is the time, from 0 to 1.
    pub fn sweep_one(&self, query: &SweepQuery, options: &CastOptions) -> Hit {
        let Some(motion) = query.motion() else { return Hit::INVALID };
        let mut best = Hit::MISS;
        self.sweep_pieces(query, &motion, options, &mut |hit| {
            if options.any_hit {
                best = Hit::FOUND;
                return STOP;
            }
            if !best.is_found() || rank(&hit) < rank(&best) {
                best = hit;
            }
            best.distance
        });
        best
    }

    /// Replaces `hits` with the first hit on every collider along the way, earliest first.
    pub fn sweep_one_all(&self, query: &SweepQuery, options: &CastOptions, hits: &mut Vec<Hit>) -> Result<Outcome> {
        hits.clear();
        let Some(motion) = query.motion() else { return Ok(Outcome::INVALID_ITEM) };
        let mut stored = Ok(());
        self.sweep_pieces(query, &motion, options, &mut |hit| {
            stored = hits.try_push(hit);
            if stored.is_ok() { 1.0 } else { STOP }
        });
        keep_first_of_each(hits, options.every_part);
        stored.map(|()| by_distance(hits))
    }

    /// Offers the first hit of each pair of pieces to `take`, which returns the latest time that still counts.
    fn sweep_pieces(
        &self,
        query: &SweepQuery,
        motion: &Motion,
        options: &CastOptions,
        take: &mut dyn FnMut(Hit) -> f32,
    ) {
        let (body, mut limit) = (Placed::new(&query.body), 1.0);
        body.pieces(&Region::new(body.bounds(), None, u32::MAX), 0.0, &mut |own, _| {
            let region = Region::new(own.bounds_while_turning(motion), Some(query.movement), query.layers);
            self.search(&region, limit, query.ignore, options, |id, other, _| {
                other.pieces(&region, limit, &mut |piece, part| {
                    if let Some(impact) = own.time_of_turning_impact(motion, piece, limit) {
                        let is_from_behind = piece.faces_along(motion.velocity(impact.point, impact.travel));
                        if options.counts(&impact, is_from_behind) {
                            limit = take(Hit { id, ..PartImpact { impact, part, is_from_behind }.to_hit() });
                        }
                    }
                    limit
                });
                limit
            });
            if limit < 0.0 { STOP } else { 0.0 }
        });
    }
}
