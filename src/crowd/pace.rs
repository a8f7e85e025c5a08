//! How fast an agent may go, so that its acceleration still takes it round the turns ahead and stops it at its goal.
//!
//! Velocity across the way carries an agent `v² / 2a` wide of it, which is kept within a leeway. Braking is planned at
//! half the acceleration, which leaves some for steering.

use super::agent::Walker;
use super::step::Step;
use super::{Ground, greater, lesser};
use glam::Vec2;

pub(super) struct Pace {
    /// The most that what has been heeded so far allows.
    pub speed: f32,
    /// How far wide of its way the agent may swing.
    pub leeway: f32,
    acceleration: f32,
    rate: f32,
}

impl Step<'_> {
    #[inline]
    pub(super) fn pace(&self, walker: &Walker) -> Pace {
        let leeway = match self.ground {
            Ground::Grid(grid, _) => 0.25 * grid.layout().cell_size,
            _ => walker.radius,
        };
        Pace { speed: walker.max_speed, leeway, acceleration: walker.acceleration, rate: self.rate }
    }
}

impl Pace {
    /// Whether a turn this far ahead could slow the agent any more.
    #[inline]
    pub fn minds(&self, distance: f32) -> bool {
        self.speed * self.speed > self.acceleration * (distance + 2.0 * self.leeway)
            || self.speed > (distance + self.leeway) * self.rate
    }

    /// Heeds a turn between two unit directions. A turn to no direction is a stop.
    pub fn turn(&mut self, distance: f32, from: Vec2, to: Vec2) {
        let sine = if from.dot(to) > 0.0 { greater(from.perp_dot(to).abs(), 1e-3) } else { 1.0 };
        let overshoot = self.leeway / sine;
        let braking = (self.acceleration * (distance + 2.0 * overshoot / sine)).sqrt();
        self.speed = lesser(self.speed, lesser(braking, (distance + overshoot) * self.rate));
    }

    #[inline]
    pub fn stop(&mut self, distance: f32) {
        self.speed = lesser(self.speed, lesser((self.acceleration * distance).sqrt(), distance * self.rate));
    }

    /// The wish along a unit direction. One that still drifts sideways spends its acceleration on that first.
    #[inline]
    pub fn along(&self, direction: Vec2, velocity: Vec2) -> Vec2 {
        let (ahead, drift) = (greater(velocity.dot(direction), 0.0), velocity.perp_dot(direction).abs());
        let grip = 2.0 * self.acceleration * self.leeway;
        direction * if (self.speed - ahead) * drift > grip { ahead + grip / drift } else { self.speed }
    }
}
