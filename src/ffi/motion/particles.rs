//! Particles and impacts.

use crate::Result;
use crate::batch::{Output, StridedMut};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use crate::motion::{Forces, Impact, step_particles, step_particles_2d};
use bytemuck::{Pod, Zeroable};

/// Two bodies at the moment that they touch. They do not spin.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraImpact {
    /// The first body's velocity.
    pub velocity_a: IgraVec3,
    /// Above 0. One of the two masses may be infinite, as for a wall.
    pub mass_a: f32,
    /// The second body's velocity.
    pub velocity_b: IgraVec3,
    /// Like `mass_a`.
    pub mass_b: f32,
    /// From the first toward the second; any length but zero.
    pub normal: IgraVec3,
    /// The share of their closing speed that they part with, from 0 to 1.
    pub restitution: f32,
    /// Coulomb's coefficient.
    pub friction: f32,
}

/// The positions, velocities and forces of a step in 2D or 3D.
unsafe fn read_step<'a, C: Pod, V: Pod>(
    [positions, velocities]: [(*mut C, u32); 2],
    count: u32,
    drag: f32,
    [gravity, forces, impulses]: [*const C; 3],
    [masses, drags]: [*const f32; 2],
) -> Result<(StridedMut<'a, V>, StridedMut<'a, V>, Forces<'a, V>)> {
    let count = args::count("count", count)?;
    // SAFETY: the caller lends `positions` and `velocities` to write, and the others to read.
    unsafe {
        let positions = args::strided_mut(["positions", "position_stride"], positions.0, positions.1, count)?;
        let velocities = args::strided_mut(["velocities", "velocity_stride"], velocities.0, velocities.1, count)?;
        let forces = Forces {
            gravity: *args::input("gravity", gravity)?,
            drag,
            forces: args::optional_slice("forces", forces, count)?,
            impulses: args::optional_slice("impulses", impulses, count)?,
            masses: args::optional_slice("masses", masses, count)?,
            drags: args::optional_slice("drags", drags, count)?,
        };
        Ok((positions, velocities, forces))
    }
}

/// Advances positions and velocities exactly, so many short steps and one long one agree. Speed falls by a factor of e
/// in 1 / drag seconds. `forces` are held through the step, `impulses` apply at its start, `masses` are 1 unless given,
/// and `drags` add to `drag`; each of the four has an element per particle, or is NULL. NaN in a vector passes through.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_particles_step(
    positions: *mut IgraVec3,
    position_stride: u32,
    velocities: *mut IgraVec3,
    velocity_stride: u32,
    count: u32,
    seconds: f32,
    gravity: *const IgraVec3,
    drag: f32,
    forces: *const IgraVec3,
    impulses: *const IgraVec3,
    masses: *const f32,
    drags: *const f32,
) -> IgraStatus {
    // SAFETY: the caller lends `gravity`, `forces`, `impulses`, `masses` and `drags` to read, and `positions` and
    // `velocities` to write.
    guard("igra_particles_step", move || unsafe {
        let states = [(positions, position_stride), (velocities, velocity_stride)];
        let (positions, velocities, forces) =
            read_step(states, count, drag, [gravity, forces, impulses], [masses, drags])?;
        step_particles(positions, velocities, seconds, &forces)
    })
}

/// Like `igra_particles_step`. Each of `forces`, `impulses`, `masses` and `drags` has an element per particle, or is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_particles_step_2d(
    positions: *mut IgraVec2,
    position_stride: u32,
    velocities: *mut IgraVec2,
    velocity_stride: u32,
    count: u32,
    seconds: f32,
    gravity: *const IgraVec2,
    drag: f32,
    forces: *const IgraVec2,
    impulses: *const IgraVec2,
    masses: *const f32,
    drags: *const f32,
) -> IgraStatus {
    // SAFETY: the caller lends `gravity`, `forces`, `impulses`, `masses` and `drags` to read, and `positions` and
    // `velocities` to write.
    guard("igra_particles_step_2d", move || unsafe {
        let states = [(positions, position_stride), (velocities, velocity_stride)];
        let (positions, velocities, forces) =
            read_step(states, count, drag, [gravity, forces, impulses], [masses, drags])?;
        step_particles_2d(positions, velocities, seconds, &forces)
    })
}

/// Changes both velocities of each impact whose bodies are closing, conserving momentum, and writes IGRA_FOUND for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_particles_collide(
    impacts: *mut IgraImpact,
    count: u32,
    outcomes: *mut IgraOutcome,
) -> IgraStatus {
    // SAFETY: the caller lends `impacts` and `outcomes` to write.
    guard("igra_particles_collide", move || unsafe {
        let count = args::count("count", count)?;
        let impacts = args::slice_mut::<_, Impact>("impacts", impacts, count)?;
        args::out_slice("outcomes", outcomes, count)?.set_each(impacts.iter_mut().map(Impact::collide));
        Ok(())
    })
}
