//! Closest points between points, segments, rays and endless lines.

use super::Contact;
use crate::Outcome;
use crate::geometry::{clamp, is_in_range, narrow};
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

/// The points `origin + direction * t` for `t` from `start` to `end`, which may be infinite.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    /// The point at 0.
    pub origin: Vec3,
    /// Any length; zero makes it a point.
    pub direction: Vec3,
    /// The least `t`.
    pub start: f32,
    /// The greatest `t`.
    pub end: f32,
}

impl Line {
    /// One point.
    pub const fn point(origin: Vec3) -> Self {
        Self { origin, direction: Vec3::ZERO, start: 0.0, end: 0.0 }
    }

    /// The segment between two points.
    pub fn segment(from: Vec3, to: Vec3) -> Self {
        Self { origin: from, direction: to - from, start: 0.0, end: 1.0 }
    }

    /// A line without ends.
    pub const fn endless(origin: Vec3, direction: Vec3) -> Self {
        Self { origin, direction, start: f32::NEG_INFINITY, end: f32::INFINITY }
    }

    /// The distance and closest points. The normal is zero where the lines meet.
    pub fn closest(&self, other: &Self) -> Contact {
        if !self.is_valid() || !other.is_valid() {
            return Contact::without_answer(Outcome::INVALID_ITEM);
        }
        let (across, offset) =
            (self.direction.as_dvec3().cross(other.direction.into()), other.origin.as_dvec3() - self.origin.as_dvec3());
        let on_other =
            other.nearest_to(self.at(offset.cross(other.direction.into()).dot(across), across.length_squared()));
        let on_own = self.nearest_to(on_other);
        let (distance, normal) = (on_own.distance(on_other) as f32, narrow((on_other - on_own).normalize_or_zero()));
        Contact {
            distance,
            point_a: narrow(on_own),
            point_b: narrow(on_other),
            normal,
            ..Contact::without_answer(Outcome::FOUND)
        }
    }

    fn is_valid(&self) -> bool {
        let has_points = self.start <= self.end && self.start < f32::INFINITY && self.end > f32::NEG_INFINITY;
        has_points && is_in_range(self.origin) && self.direction.is_finite()
    }

    /// The point at `part / whole`, kept between the ends.
    fn at(&self, part: f64, whole: f64) -> DVec3 {
        let along = clamp(if whole > 0.0 { part / whole } else { 0.0 }, self.start.into(), self.end.into());
        self.origin.as_dvec3() + self.direction.as_dvec3() * along
    }

    fn nearest_to(&self, point: DVec3) -> DVec3 {
        self.at((point - self.origin.as_dvec3()).dot(self.direction.into()), self.direction.as_dvec3().length_squared())
    }
}
