//! Time of impact of a convex piece that turns as it moves, by conservative advancement (Mirtich, 1996). A step lasts
//! while a separating plane is sure to hold. Each corner's distance from the plane is bounded by its speed and its
//! centripetal acceleration, with the plane fixed to one piece and then to the other. So a door that swings a hair from
//! its frame takes few steps.

use super::{Convex, Core, Impact, Separation};
use crate::geometry::{Aabb, max, min};
use glam::{DMat3, DVec3};

/// Pieces that come within this fraction of the turning radius, and are still closing, have met.
const TOLERANCE: f64 = 1e-5;
/// In radians: how far apart the poses are that a swept box is made of.
const BOUNDS_STEP: f64 = 0.4;

/// A steady turn about a pivot that moves steadily, from time 0 to time 1.
pub struct Motion {
    pub movement: DVec3,
    /// The axis times the angle.
    pub turn: DVec3,
    pub pivot: DVec3,
}

impl Motion {
    fn pivot_at(&self, time: f64) -> DVec3 {
        self.pivot + self.movement * time
    }

    pub fn velocity(&self, point: DVec3, time: f64) -> DVec3 {
        self.movement + self.turn.cross(point - self.pivot_at(time))
    }
}

/// How long a gap lasts that closes at a speed, with at most an acceleration.
fn time_to_close(gap: f64, speed: f64, acceleration: f64) -> f64 {
    let gap = max(gap, 0.0);
    let root = (speed * speed + 2.0 * acceleration * gap).sqrt();
    match (speed > 0.0, acceleration > 0.0) {
        (true, _) => 2.0 * gap / (speed + root),
        (false, true) => (root - speed) / acceleration,
        (false, false) => f64::INFINITY,
    }
}

impl Core<'_> {
    /// The least value at any corner. A plane has none, and gives 0.
    fn least(&self, value: impl Fn(DVec3) -> f64) -> f64 {
        let least = |least: f64, corner: DVec3| min(value(corner), least);
        match *self {
            Self::Point(point) => value(point),
            Self::Segment(corners) => corners.into_iter().fold(f64::INFINITY, least),
            Self::Triangle(corners) => corners.into_iter().fold(f64::INFINITY, least),
            Self::Box(frame, half_extents) => {
                let signs =
                    |corner: u8| DVec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
                (0..8)
                    .map(|corner| frame.axes * (half_extents * signs(corner)) + frame.origin)
                    .fold(f64::INFINITY, least)
            }
            Self::Hull(frame, corners, _) => {
                corners.iter().map(|corner| frame.point(*corner)).fold(f64::INFINITY, least)
            }
            Self::Plane(..) => 0.0,
        }
    }
}

impl Convex<'_> {
    /// The piece as it is turned at a time, with the pivot in a given place.
    fn turned(mut self, motion: &Motion, time: f64, pivot: DVec3) -> Self {
        let (axis, angle) = motion.turn.normalize_and_length();
        let rotation = DMat3::from_axis_angle(axis, angle * time);
        let place = |point: &mut DVec3| *point = rotation * (*point - motion.pivot) + pivot;
        match &mut self.core {
            Core::Point(point) => place(point),
            Core::Segment(points) => points.iter_mut().for_each(place),
            Core::Triangle(points) => points.iter_mut().for_each(place),
            Core::Box(frame, _) | Core::Hull(frame, ..) => {
                place(&mut frame.origin);
                frame.axes = rotation * frame.axes;
            }
            Core::Plane(..) => unreachable!("planes are not swept"),
        }
        self
    }

    /// How far the core reaches from the axis.
    fn turning_radius(&self, motion: &Motion) -> f64 {
        let axis = motion.turn.normalize_or_zero();
        (-self.core.least(|corner| -axis.cross(corner - motion.pivot).length_squared())).sqrt()
    }

    /// A box round all that the piece covers as it turns, without the movement.
    pub fn bounds_while_turning(&self, motion: &Motion) -> Aabb {
        let angle = motion.turn.length();
        let steps = (angle / BOUNDS_STEP) as u32 + 1;
        let pose = |step: u32| self.turned(motion, f64::from(step) / f64::from(steps), motion.pivot).bounds();
        let (arc, chords) =
            (angle / f64::from(steps), (1..=steps).map(pose).fold(self.bounds(), |all, own| all.merge(&own)));
        chords.grown((self.turning_radius(motion) * (arc * arc / 8.0 + TOLERANCE)) as f32)
    }

    /// The impact's `travel` is its time. The answer does not depend on `limit`, other than being within it.
    pub fn time_of_turning_impact(&self, motion: &Motion, other: &Convex, limit: f32) -> Option<Impact> {
        let impact = |travel: f64, gap: Separation, started_inside| {
            let impact = Impact { travel, point: gap.on_second(), normal: -gap.normal, started_inside };
            (travel as f32 <= limit).then_some(impact)
        };
        let (mut own, mut gap, mut time) = (*self, self.gap(other), 0.0);
        if gap.distance <= 0.0 {
            return impact(0.0, gap, true);
        }
        let radius = self.turning_radius(motion);
        let (tolerance, rim_speed) = (TOLERANCE * radius + 1e-7, motion.turn.length() * radius);
        loop {
            let speed = max(motion.movement.dot(gap.normal), 0.0) + rim_speed;
            let closing = motion.velocity(gap.on_first, time).dot(gap.normal);
            if gap.distance <= tolerance && closing > 1e-3 * speed && speed > 0.0 {
                return impact(min(time + own.safe_step(motion, time, other, gap.normal, 0.0), 1.0), gap, false);
            }
            // Steps aim short, where the closest points still give a normal. The least step cannot pass through.
            let safe = own.safe_step(motion, time, other, gap.normal, 0.5 * min(gap.distance, tolerance));
            if time + safe > 1.0 || time as f32 > limit || time == 1.0 {
                return None;
            }
            let next = min(time + max(safe, max(0.25 * tolerance / speed, 1e-12)), 1.0);
            own = self.turned(motion, next, motion.pivot_at(next));
            let next_gap = own.gap(other);
            if next_gap.distance <= 0.0 {
                return impact(min(time + safe, next), gap, false);
            }
            (time, gap) = (next, next_gap);
        }
    }

    /// How long from a time the pieces are sure to keep a clearance, given a normal that separates them now.
    fn safe_step(&self, motion: &Motion, time: f64, other: &Convex, normal: DVec3, clearance: f64) -> f64 {
        let (pivot, tilt, advance) = (motion.pivot_at(time), motion.turn.cross(normal), motion.movement.dot(normal));
        let (margin, tilt_rate) = (self.radius + other.radius + clearance, tilt.length());
        let step = |corner: DVec3, gap: f64, drift: f64| {
            let swing = motion.turn.cross(corner - pivot);
            time_to_close(gap - margin, advance + swing.dot(normal), tilt_rate * (swing.length() + drift))
        };
        let (front, back) = (self.core.support(normal), other.core.support(-normal));
        // Seen from the turning piece, the movement curves too.
        let drift = (motion.turn.length() + 2.0) * motion.movement.length();
        let fixed_to_other = self.core.least(|corner| step(corner, (back - corner).dot(normal), 0.0));
        max(fixed_to_other, other.core.least(|corner| step(corner, (corner - front).dot(normal), drift)))
    }
}
