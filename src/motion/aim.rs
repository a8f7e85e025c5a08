//! Ballistic aiming with target leading: the velocities of a given speed that hit a target. The time of flight solves
//! |offset + drift·t − gravity·t²/2| = speed·t: a quadratic without gravity, a quadratic in t² for a still target, and
//! otherwise a quartic, whose roots are bracketed by those of its derivatives.

use crate::Outcome;
use crate::geometry::max;
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

/// A target that is out of reach by no more than f32's rounding is in reach.
const GRAZE: f64 = 2e-7;

/// Something to hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Shot {
    /// Where the projectile starts.
    pub from: Vec3,
    /// How fast it leaves.
    pub speed: f32,
    /// Where the target is now.
    pub target: Vec3,
    /// The target keeps this velocity.
    pub target_velocity: Vec3,
    /// Acts on the projectile alone. May be zero.
    pub gravity: Vec3,
}

/// The ways to hit. Where there is only one, both are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Aim {
    /// None if the target is out of reach.
    pub outcome: Outcome,
    /// The launch that arrives first: the low arc.
    pub velocity: Vec3,
    /// Its time of flight.
    pub time: f32,
    /// The launch that arrives last: the high arc.
    pub high_velocity: Vec3,
    /// Its time of flight.
    pub high_time: f32,
}

/// Up to four roots in rising order.
#[derive(Clone, Copy, Default)]
struct Roots([f64; 4], usize);

impl Roots {
    /// Keeps a root that is in the future.
    fn push(&mut self, root: f64) {
        if root > 0.0 && root.is_finite() && self.1 < 4 {
            self.0[self.1] = root;
            self.1 += 1;
        }
    }

    fn of_quadratic(a: f64, b: f64, c: f64) -> Self {
        let (mut roots, discriminant) = (Self::default(), b * b - 4.0 * a * c);
        if discriminant >= -GRAZE * b * b {
            let q = -0.5 * (b + max(discriminant, 0.0).sqrt().copysign(b));
            roots.push(if discriminant > 0.0 { c / q } else { f64::NAN });
            roots.push(q / a);
        }
        roots
    }

    /// Coefficients run from the highest power, which is positive.
    fn of_polynomial(coefficients: &[f64]) -> Self {
        if let [a, b, c] = *coefficients {
            return Self::of_quadratic(a, b, c);
        }
        let (degree, mut slope) = (coefficients.len() - 1, [0.0; 4]);
        (0..degree).for_each(|index| slope[index] = coefficients[index] * (degree - index) as f64);
        let Self(turns, count) = Self::of_polynomial(&slope[..degree]);
        let value = |time: f64| coefficients.iter().fold(0.0, |sum, coefficient| sum * time + coefficient);
        let bound =
            1.0 + coefficients.iter().fold(0.0, |most, coefficient| max(most, coefficient.abs())) / coefficients[0];
        let (mut roots, mut start) = (Self::default(), f64::MIN_POSITIVE.sqrt());
        for end in turns[..count].iter().copied().chain([bound]) {
            let is_above = value(start) > 0.0;
            if is_above != (value(end) > 0.0) {
                // Halving the range of the bits ends in at most 64 steps, whatever the scale.
                let (mut low, mut high) = (start.to_bits(), end.to_bits());
                while high > low + 256 {
                    let middle = low.midpoint(high);
                    *if (value(f64::from_bits(middle)) > 0.0) == is_above { &mut low } else { &mut high } = middle;
                }
                roots.push(f64::from_bits(high));
            }
            start = end;
        }
        roots
    }
}

impl Shot {
    /// Both launch arcs, with the lead on a moving target.
    pub fn aim(&self) -> Aim {
        let vectors = [self.from, self.target, self.target_velocity, self.gravity];
        if !vectors.iter().all(|vector| vector.is_finite()) || !(0.0..f32::INFINITY).contains(&self.speed) {
            return Aim { outcome: Outcome::INVALID_ITEM, ..Aim::default() };
        }
        let ([from, target, drift, gravity], speed) = (vectors.map(DVec3::from), f64::from(self.speed));
        let offset = target - from;
        let (fourth, third) = (0.25 * gravity.length_squared(), -drift.dot(gravity));
        let (second, first) = (drift.length_squared() - speed * speed - offset.dot(gravity), 2.0 * offset.dot(drift));
        let Roots(times, count) = if gravity == DVec3::ZERO {
            Roots::of_quadratic(second, first, offset.length_squared())
        } else if drift == DVec3::ZERO {
            let Roots(squares, count) = Roots::of_quadratic(fourth, second, offset.length_squared());
            Roots(squares.map(f64::sqrt), count)
        } else {
            Roots::of_polynomial(&[fourth, third, second, first, offset.length_squared()])
        };
        let launch = |time: f64| ((offset / time + drift - gravity * (0.5 * time)).as_vec3() + 0.0, time as f32);
        let Some(last) = count.checked_sub(1) else { return Aim::default() };
        let ((velocity, time), (high_velocity, high_time)) = (launch(times[0]), launch(times[last]));
        Aim { outcome: Outcome::FOUND, velocity, time, high_velocity, high_time }
    }
}
