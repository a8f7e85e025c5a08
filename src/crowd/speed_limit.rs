//! Arrival and cornering: how fast an agent may go, so that its acceleration still takes it round the turns ahead and
//! stops it at its goal.
//!
//! A sideways velocity carries an agent `v² / 2a` wide of its path, which is kept within a leeway. Braking is planned
//! at half the acceleration, which leaves some for steering.

use super::Ground;
use super::agent::CrowdAgent;
use super::step::Step;
use crate::geometry::{max, min};
use glam::Vec2;

pub(super) struct SpeedLimit {
    /// The lowest limit so far.
    pub speed: f32,
    /// How far wide of its way the agent may swing.
    pub leeway: f32,
    acceleration: f32,
    rate: f32,
}

impl Step<'_> {
    #[inline]
    pub(super) fn limit(&self, agent: &CrowdAgent) -> SpeedLimit {
        let leeway = match self.ground {
            Ground::Grid(grid, _) => 0.25 * grid.layout().cell_size,
            _ => agent.radius,
        };
        SpeedLimit { speed: agent.max_speed, leeway, acceleration: agent.acceleration, rate: self.rate }
    }
}

impl SpeedLimit {
    /// Whether a turn this far ahead could slow the agent any more.
    #[inline]
    pub fn is_affected_at(&self, distance: f32) -> bool {
        self.speed * self.speed > self.acceleration * (distance + 2.0 * self.leeway)
            || self.speed > (distance + self.leeway) * self.rate
    }

    /// Slows for a turn between two unit directions. A turn to no direction is a stop.
    pub fn turn(&mut self, distance: f32, from: Vec2, to: Vec2) {
        let sine = if from.dot(to) > 0.0 { max(from.perp_dot(to).abs(), 1e-3) } else { 1.0 };
        let overshoot = self.leeway / sine;
        let braking = (self.acceleration * (distance + 2.0 * overshoot / sine)).sqrt();
        self.speed = min(self.speed, min(braking, (distance + overshoot) * self.rate));
    }

    #[inline]
    pub fn stop(&mut self, distance: f32) {
        self.speed = min(self.speed, min((self.acceleration * distance).sqrt(), distance * self.rate));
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
