//! Arrival and cornering: how fast an agent may go, so that its acceleration still takes it round the turns ahead and
//! stops it at its goal.
//!
//! A sideways velocity carries an agent `v² / 2a` wide of its path, which is kept within a leeway. Braking for a turn is
//! planned at half the acceleration, which leaves some for steering.

use crate::geometry::{max, min};
use glam::Vec2;

/// How much of its acceleration an agent plans to stop with.
const BRAKING: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct SpeedLimit {
    /// The lowest limit so far.
    pub speed: f32,
    /// How far wide of its way the agent may swing.
    pub leeway: f32,
    pub acceleration: f32,
    /// Steps a second.
    pub rate: f32,
}

impl SpeedLimit {
    /// Whether a turn this far ahead could slow the agent any more.
    #[inline]
    pub fn is_affected_at(&self, distance: f32) -> bool {
        self.speed * self.speed > self.acceleration * distance || self.speed > distance * self.rate
    }

    /// Slows for a turn between two unit directions, which may be overshot by `room`. A turn to no direction is a stop.
    pub fn turn(&mut self, distance: f32, from: Vec2, to: Vec2, room: f32) {
        let sine = if from.dot(to) > 0.0 { max(from.perp_dot(to).abs(), 1e-3) } else { 1.0 };
        let overshoot = room / sine;
        let braking = (self.acceleration * (distance + 2.0 * overshoot / sine)).sqrt();
        self.speed = min(self.speed, min(braking, (distance + overshoot) * self.rate));
    }

    #[inline]
    pub fn stop(&mut self, distance: f32) {
        let (braking, half_step) = (BRAKING * self.acceleration, 0.5 * BRAKING * self.acceleration / self.rate);
        // The root of v² / 2b + v dt / 2 = d, in the form that does not cancel.
        let twice = 2.0 * braking * distance;
        self.speed =
            min(self.speed, min(twice / ((twice + half_step * half_step).sqrt() + half_step), distance * self.rate));
    }

    /// The preferred velocity along a unit direction. One that still drifts sideways spends its acceleration on that
    /// first.
    #[inline]
    pub fn along(&self, direction: Vec2, velocity: Vec2) -> Vec2 {
        let (ahead, drift) = (max(velocity.dot(direction), 0.0), velocity.perp_dot(direction).abs());
        let grip = 2.0 * self.acceleration * self.leeway;
        direction * if (self.speed - ahead) * drift > grip { ahead + grip / drift } else { self.speed }
    }
}
