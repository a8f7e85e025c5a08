//! The parabola of a throw without drag.

use crate::Outcome;
use crate::batch::{Out, Output};
use crate::geometry::max;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// A throw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Launch {
    /// Where it starts.
    pub position: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// An acceleration, whose direction is down.
    pub gravity: Vec3,
    /// How far below the start the ground is. Negative for ground above it.
    pub drop: f32,
}

/// Where a throw peaks and lands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Trajectory {
    /// None if it never comes down to the ground: there is no gravity, or the ground is above the apex, which is still set.
    pub outcome: Outcome,
    /// The time of flight.
    pub time: f32,
    /// The distance to the landing, across gravity.
    pub range: f32,
    /// Where it lands.
    pub landing: Vec3,
    /// When it is highest: 0 for a throw that does not rise.
    pub apex_time: f32,
    /// How far it rises.
    pub apex_height: f32,
    /// Where it is highest.
    pub apex: Vec3,
}

impl Launch {
    /// Where it is at a time.
    pub fn point_at(&self, time: f64) -> Vec3 {
        (self.position.as_dvec3() + (self.velocity.as_dvec3() + self.gravity.as_dvec3() * (0.5 * time)) * time)
            .as_vec3()
    }

    /// Fills `points` at even times from the start to `seconds`, both included, as for drawing an aiming line.
    pub fn arc(&self, seconds: f32, points: &mut (impl Output<Vec3> + ?Sized)) {
        self.fill_arc(seconds, points.room(), |point| point);
    }

    /// [`Launch::arc`] for a throw in the plane z = 0.
    pub fn arc_2d(&self, seconds: f32, points: &mut (impl Output<Vec2> + ?Sized)) {
        self.fill_arc(seconds, points.room(), Vec3::truncate);
    }

    fn fill_arc<V: Pod>(&self, seconds: f32, points: &mut [Out<V>], convert: impl Fn(Vec3) -> V) {
        let step = f64::from(seconds) / points.len().saturating_sub(1).max(1) as f64;
        points.init(|index| convert(self.point_at(step * index as f64)));
    }

    /// Its range, apex and time of flight.
    pub fn trajectory(&self) -> Trajectory {
        if !(self.position.is_finite()
            && self.velocity.is_finite()
            && self.gravity.is_finite()
            && self.drop.is_finite())
        {
            return Trajectory { outcome: Outcome::INVALID_ITEM, ..Trajectory::default() };
        }
        let (down, gravity) = self.gravity.as_dvec3().normalize_and_length();
        if gravity == 0.0 {
            return Trajectory::default();
        }
        let rise = -self.velocity.as_dvec3().dot(down);
        let apex_time = max(rise / gravity, 0.0);
        let apex_height = (0.5 * gravity * apex_time * apex_time) as f32;
        let peak = Trajectory {
            apex_time: apex_time as f32,
            apex_height,
            apex: self.point_at(apex_time),
            ..Trajectory::default()
        };
        let fall = (rise * rise + 2.0 * gravity * f64::from(self.drop)).sqrt();
        let time = if rise < 0.0 { 2.0 * f64::from(self.drop) / (fall - rise) } else { (rise + fall) / gravity };
        if time.is_nan() || time < 0.0 {
            return peak;
        }
        let range = ((self.velocity.as_dvec3() + down * rise).length() * time) as f32;
        Trajectory { outcome: Outcome::FOUND, time: time as f32, range, landing: self.point_at(time), ..peak }
    }
}
