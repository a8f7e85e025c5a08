//! Blending between two poses, part by part (lerp and slerp). Weights outside 0 to 1 extrapolate, and rotations go the
//! short way round.

use super::rotation::wrap;
use glam::{DQuat, Quat};

/// Exactly `from` at a weight of 0, exactly `to` at 1, and exactly either where they are equal.
#[inline]
pub fn lerp(from: f32, to: f32, weight: f32) -> f32 {
    if weight < 0.5 { from + (to - from) * weight } else { to - (to - from) * (1.0 - weight) }
}

/// Blends angles in radians.
pub fn lerp_angle(from: f32, to: f32, weight: f32) -> f32 {
    (f64::from(from) + wrap(f64::from(to) - f64::from(from)) * f64::from(weight)) as f32
}

fn short_way(from: Quat, to: Quat) -> Quat {
    if from.dot(to) < 0.0 { -to } else { to }
}

/// A normalised straight blend: cheaper than [`slerp`] and along the same arc, but faster in the middle.
pub fn lerp_rotation(from: Quat, to: Quat, weight: f32) -> Quat {
    (from * (1.0 - weight) + short_way(from, to) * weight).normalize()
}

/// Turns at a steady rate.
pub fn slerp(from: Quat, to: Quat, weight: f32) -> Quat {
    let (a, b): (DQuat, DQuat) = (from.as_dquat(), short_way(from, to).as_dquat());
    let angle = 2.0 * libm::atan2((a - b).length(), (a + b).length());
    if angle == 0.0 {
        return from;
    }
    (a * libm::sin(angle * (1.0 - f64::from(weight))) + b * libm::sin(angle * f64::from(weight))).normalize().as_quat()
}
