//! Two bodies that collide, by equal and opposite impulses, so momentum is conserved.

use crate::Outcome;
use crate::geometry::min;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// Two bodies at the moment that they touch. They do not spin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Impact {
    /// The first body's velocity.
    pub velocity_a: Vec3,
    /// Above 0. One of the two masses may be infinite, as for a wall.
    pub mass_a: f32,
    /// The second body's velocity.
    pub velocity_b: Vec3,
    /// Like `mass_a`.
    pub mass_b: f32,
    /// From the first toward the second; any length but zero.
    pub normal: Vec3,
    /// The fraction of their closing speed that they part with, from 0 to 1.
    pub restitution: f32,
    /// Coulomb's coefficient.
    pub friction: f32,
}

impl Impact {
    /// Changes both velocities, and is found, if the bodies are closing.
    pub fn collide(&mut self) -> Outcome {
        let [give_a, give_b] = [self.mass_a, self.mass_b].map(|mass| 1.0 / f64::from(mass));
        let (relative, normal) =
            (self.velocity_a.as_dvec3() - self.velocity_b.as_dvec3(), self.normal.as_dvec3().try_normalize());
        let are_masses = self.mass_a > 0.0 && self.mass_b > 0.0 && give_a + give_b > 0.0;
        let is_material = (0.0..=1.0).contains(&self.restitution) && (0.0..f32::INFINITY).contains(&self.friction);
        let Some(normal) = normal.filter(|_| are_masses && is_material && relative.is_finite()) else {
            return Outcome::INVALID_ITEM;
        };
        let closing = relative.dot(normal);
        if closing <= 0.0 {
            return Outcome::NONE;
        }
        let (push, (heading, slip)) =
            (closing * (1.0 + f64::from(self.restitution)), (relative - normal * closing).normalize_and_length());
        let impulse = (normal * push + heading * min(slip, push * f64::from(self.friction))) / (give_a + give_b);
        self.velocity_a = (self.velocity_a.as_dvec3() - impulse * give_a).as_vec3();
        self.velocity_b = (self.velocity_b.as_dvec3() + impulse * give_b).as_vec3();
        Outcome::FOUND
    }
}
