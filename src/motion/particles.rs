//! Steps `dv/dt = a − k·v` by its exact solution, so many short steps and one long one agree.

use crate::Result;
use crate::batch::{StridedMut, pool};
use crate::error::{check_items, check_length};
use crate::geometry::{MAGNITUDES, check_range};
use bytemuck::Pod;
use glam::{Vec2, Vec3};
use std::ops::{Add, Mul};

const PARTICLES_PER_TASK: usize = 8192;

/// What acts on particles during a step. Each array has one element per particle.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Forces<'a, V = Vec3> {
    /// An acceleration that all share.
    pub gravity: V,
    /// Speed falls by a factor of e in `1 / drag` seconds.
    pub drag: f32,
    /// Held through the step.
    pub forces: Option<&'a [V]>,
    /// Applied at the start of the step.
    pub impulses: Option<&'a [V]>,
    /// Above 0, and may be infinite. Without them, every mass is 1.
    pub masses: Option<&'a [f32]>,
    /// Added to `drag`.
    pub drags: Option<&'a [f32]>,
}

impl<V: Default> Forces<'_, V> {
    /// Constant acceleration alone.
    pub fn gravity(gravity: V) -> Self {
        Self { gravity, ..Self::default() }
    }
}

/// What is left of a velocity after the step, that factor's integral over the step, and its second integral.
fn decay(drag: f32, seconds: f32) -> [f32; 3] {
    let (seconds, exponent) = (f64::from(seconds), f64::from(drag) * f64::from(seconds));
    let second = if exponent < 1e-3 {
        0.5 - exponent / 6.0 + exponent * exponent / 24.0
    } else {
        (libm::expm1(-exponent) + exponent) / (exponent * exponent)
    };
    let first = 1.0 - exponent * second;
    [
        if exponent < 1.0 { 1.0 - exponent * first } else { libm::exp(-exponent) },
        first * seconds,
        second * seconds * seconds,
    ]
    .map(|value| value as f32)
}

/// Advances positions and velocities. NaN in them, or in a force, passes through.
pub fn step_particles<'a>(
    positions: impl Into<StridedMut<'a, Vec3>>,
    velocities: impl Into<StridedMut<'a, Vec3>>,
    seconds: f32,
    forces: &Forces,
) -> Result {
    step(positions.into(), velocities.into(), seconds, forces)
}

/// [`step_particles`] in 2D.
pub fn step_particles_2d<'a>(
    positions: impl Into<StridedMut<'a, Vec2>>,
    velocities: impl Into<StridedMut<'a, Vec2>>,
    seconds: f32,
    forces: &Forces<Vec2>,
) -> Result {
    step(positions.into(), velocities.into(), seconds, forces)
}

trait Vector: Pod + Send + Sync + Add<Output = Self> + Mul<f32, Output = Self> {}
impl Vector for Vec2 {}
impl Vector for Vec3 {}

fn step<V: Vector>(positions: StridedMut<V>, velocities: StridedMut<V>, seconds: f32, all: &Forces<V>) -> Result {
    let (count, Forces { gravity, drag, forces, impulses, masses, drags }) = (positions.len(), *all);
    check_length("velocities", velocities.len(), count)?;
    let lengths = [
        ("forces", forces.map(<[_]>::len)),
        ("impulses", impulses.map(<[_]>::len)),
        ("masses", masses.map(<[_]>::len)),
        ("drags", drags.map(<[_]>::len)),
    ];
    lengths.into_iter().try_for_each(|(argument, length)| check_length(argument, length.unwrap_or(count), count))?;
    check_range("seconds", seconds, MAGNITUDES)?;
    check_range("drag", drag, MAGNITUDES)?;
    check_items("masses", masses.unwrap_or_default(), |mass| {
        (mass.is_nan() || *mass <= 0.0).then_some("must be above 0")
    })?;
    check_items("drags", drags.unwrap_or_default(), |drag| {
        (!MAGNITUDES.contains(drag)).then_some("must be from 0 to 1e9")
    })?;
    let (shared, is_uniform) = (decay(drag, seconds), lengths.iter().all(|(_, length)| length.is_none()));
    let tasks = positions.chunks(PARTICLES_PER_TASK).zip(velocities.chunks(PARTICLES_PER_TASK)).enumerate();
    pool::for_each(count * if is_uniform { 1 } else { 4 }, tasks, |(task, (mut positions, mut velocities))| {
        if is_uniform && let (Some(positions), Some(velocities)) = (positions.as_packed(), velocities.as_packed()) {
            for (position, velocity) in positions.iter_mut().zip(velocities) {
                (*position, *velocity) = advance(*position, *velocity, gravity, shared);
            }
            return;
        }
        for (own, index) in (0..positions.len()).zip(task * PARTICLES_PER_TASK..) {
            let lightness = masses.map_or(1.0, |masses| 1.0 / masses[index]);
            let acceleration = forces.map_or(gravity, |forces| gravity + forces[index] * lightness);
            let velocity =
                impulses.map_or(velocities.get(own), |impulses| velocities.get(own) + impulses[index] * lightness);
            let factors = drags.map_or(shared, |drags| decay(drag + drags[index], seconds));
            let (position, velocity) = advance(positions.get(own), velocity, acceleration, factors);
            positions.set(own, position);
            velocities.set(own, velocity);
        }
    });
    Ok(())
}

#[inline]
fn advance<V: Vector>(position: V, velocity: V, acceleration: V, [left, first, second]: [f32; 3]) -> (V, V) {
    (position + (velocity * first + acceleration * second), velocity * left + acceleration * first)
}
