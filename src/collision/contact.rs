//! The narrow phase: overlap, distance, penetration and shape cast between two bodies of any shape. Where a mesh or a
//! compound offers several answers, the lowest part wins.

use super::bvh::STOP;
use super::convex::{Convex, Impact, Separation};
use super::shape::placed::Placed;
use super::{Body, CastOptions, Hit};
use crate::geometry::{is_in_range, max, narrow};
use crate::{NO_ID, Outcome};
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

/// How two bodies lie to each other.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Contact {
    /// Found, unless a body is invalid or is a mesh without triangles.
    pub outcome: Outcome,
    /// The gap between them, or the depth of their overlap as a negative number.
    pub distance: f32,
    /// The first body's closest or deepest point.
    pub point_a: Vec3,
    /// The second body's closest or deepest point.
    pub point_b: Vec3,
    /// Unit length, from the first toward the second. Moving the second by `-distance` along it makes them just touch.
    pub normal: Vec3,
    /// The first body's triangle or part, or [`NO_ID`].
    pub part_a: u32,
    /// The second body's triangle or part, or [`NO_ID`].
    pub part_b: u32,
}

impl Contact {
    pub(crate) const fn without_answer(outcome: Outcome) -> Self {
        let zero = Vec3::ZERO;
        Self { outcome, distance: 0.0, point_a: zero, point_b: zero, normal: zero, part_a: NO_ID, part_b: NO_ID }
    }
}

impl Body {
    /// Found if the bodies overlap or touch.
    pub fn overlaps(&self, other: &Self) -> Outcome {
        if self.fault().or(other.fault()).is_some() {
            return Outcome::INVALID_ITEM;
        }
        Outcome(Placed::new(self).touches(&Placed::new(other)).into())
    }

    /// The distance and closest points, or the depth and normal. With a mesh or a compound, it is the answer for the
    /// closest or deepest triangle or part.
    pub fn contact(&self, other: &Self) -> Contact {
        if self.fault().or(other.fault()).is_some() {
            return Contact::without_answer(Outcome::INVALID_ITEM);
        }
        let Some((gap, [part_a, part_b])) = Placed::new(self).gap(&Placed::new(other), f32::INFINITY) else {
            return Contact::without_answer(Outcome::NONE);
        };
        let (point_a, point_b, normal) = (narrow(gap.on_first), narrow(gap.on_second()), narrow(gap.normal));
        Contact {
            outcome: Outcome::FOUND,
            distance: gap.distance as f32 + 0.0,
            point_a,
            point_b,
            normal,
            part_a,
            part_b,
        }
    }

    /// The body's closest point, as a hit whose normal faces `point`. Inside a solid it is the point itself.
    pub fn closest_point(&self, point: Vec3) -> Hit {
        if self.fault().is_some() || !is_in_range(point) {
            return Hit::INVALID;
        }
        let hit = Placed::Convex(Convex::ball(point.into(), 0.0)).nearest(&Placed::new(self), f32::INFINITY);
        hit.map_or(Hit::MISS, |hit| if hit.flags == 0 { hit } else { Hit { point, ..hit } })
    }

    /// The first impact while both bodies move in a line, without turning. The hit's `distance` is the time, from 0 to 1,
    /// and its point and normal are the other body's at that time.
    pub fn sweep(&self, movement: Vec3, other: &Self, other_movement: Vec3) -> Hit {
        if self.fault().or(other.fault()).is_some() || !is_in_range(movement) || !is_in_range(other_movement) {
            return Hit::INVALID;
        }
        let (direction, length) = (movement.as_dvec3() - other_movement.as_dvec3()).normalize_and_length();
        let found = Placed::new(self).cast(direction, &Placed::new(other), length as f32, &|_, _| true);
        found.map_or(Hit::MISS, |mut contact| {
            let time =
                if contact.impact.travel < length { contact.impact.travel / length } else { f64::from(length > 0.0) };
            (contact.impact.travel, contact.impact.point) =
                (time, contact.impact.point + other_movement.as_dvec3() * time);
            contact.to_hit()
        })
    }
}

/// An impact on one piece of a body.
#[derive(Clone, Copy)]
pub(super) struct PartImpact {
    pub impact: Impact,
    pub part: u32,
    pub is_from_behind: bool,
}

impl PartImpact {
    pub fn to_hit(self) -> Hit {
        let Impact { travel, point, normal, started_inside } = self.impact;
        let flags = Hit::STARTED_INSIDE * u32::from(started_inside) + Hit::BACK_FACE * u32::from(self.is_from_behind);
        Hit {
            distance: travel as f32,
            point: narrow(point),
            normal: narrow(normal),
            triangle: self.part,
            flags,
            ..Hit::FOUND
        }
    }
}

impl CastOptions {
    pub(super) fn counts(&self, impact: &Impact, is_from_behind: bool) -> bool {
        !(self.skip_back_faces && is_from_behind || self.skip_started_inside && impact.started_inside)
    }
}

impl Placed<'_> {
    pub(super) fn touches(&self, other: &Placed) -> bool {
        let mut touches = false;
        self.pairs(other, None, 0.0, |own, other, _| {
            touches |= own.touches(other);
            if touches { STOP } else { 0.0 }
        });
        touches
    }

    /// The least gap, if it is within the limit, and the parts that have it.
    pub(super) fn gap(&self, other: &Placed, limit: f32) -> Option<(Separation, [u32; 2])> {
        let (mut best, mut rank) = (None, (limit, [NO_ID; 2]));
        self.pairs(other, None, limit, |own, other, parts| {
            let gap = own.gap(other);
            if (gap.distance as f32, parts) <= rank {
                (best, rank) = (Some((gap, parts)), (gap.distance as f32, parts));
            }
            max(rank.0, 0.0)
        });
        best
    }

    /// The other body's closest point, as a hit.
    pub(super) fn nearest(&self, other: &Placed, limit: f32) -> Option<Hit> {
        self.gap(other, limit).map(|(gap, [_, part])| {
            let (travel, started_inside) = (max(gap.distance, 0.0), gap.distance <= 0.0);
            let impact = Impact { travel, point: gap.on_second(), normal: -gap.normal, started_inside };
            PartImpact { impact, part, is_from_behind: false }.to_hit()
        })
    }

    /// The first impact that `counts`, which is also told whether it is on a back face.
    pub(super) fn cast(
        &self,
        direction: DVec3,
        other: &Placed,
        limit: f32,
        counts: &dyn Fn(&Impact, bool) -> bool,
    ) -> Option<PartImpact> {
        let (mut best, mut rank) = (None, (limit, NO_ID, NO_ID));
        self.pairs(other, Some(direction), limit, |own, other, [own_part, part]| {
            if let Some(impact) = own.time_of_impact(direction, other, rank.0) {
                let is_from_behind = other.faces_along(direction);
                if (impact.travel as f32, part, own_part) <= rank && counts(&impact, is_from_behind) {
                    (best, rank) =
                        (Some(PartImpact { impact, part, is_from_behind }), (impact.travel as f32, part, own_part));
                }
            }
            rank.0
        });
        best
    }
}
