//! Projectiles.

use super::world::IgraWorld;
use crate::batch::Output;
use crate::collision::{Projectile, ProjectileEvent, ProjectileOptions};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::options::{self, options_for};
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable};

/// A projectile's state: it touches nothing.
pub const IGRA_PROJECTILE_FLYING: u32 = 0;
/// A projectile's state: it moves along a surface.
pub const IGRA_PROJECTILE_SLIDING: u32 = 1;
/// A projectile's state: it lies still, until what holds it up goes.
pub const IGRA_PROJECTILE_RESTING: u32 = 2;
/// An event's flag: the projectile struck a collider.
pub const IGRA_PROJECTILE_EVENT_HIT: u32 = 1;
/// An event's flag: the projectile came to rest.
pub const IGRA_PROJECTILE_EVENT_RESTED: u32 = 2;
/// An event's flag: the projectile is gone. It ran out of bounces or of time, or flew past IGRA_MAX_COORDINATE.
pub const IGRA_PROJECTILE_EVENT_REMOVED: u32 = 4;

const _: () = assert!(
    IGRA_PROJECTILE_SLIDING == Projectile::SLIDING
        && IGRA_PROJECTILE_RESTING == Projectile::RESTING
        && IGRA_PROJECTILE_EVENT_RESTED == ProjectileEvent::RESTED
        && IGRA_PROJECTILE_EVENT_REMOVED == ProjectileEvent::REMOVED
);

/// A ball in flight. Start from `igra_projectile_init`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraProjectile {
    /// The caller's own.
    pub user: u64,
    /// Its centre.
    pub position: IgraVec3,
    /// In units a second.
    pub velocity: IgraVec3,
    /// Default 0.
    pub radius: f32,
    /// The share of the step's gravity that it feels. Default 1.
    pub gravity_scale: f32,
    /// Its speed falls by a factor of e in 1 / drag seconds. Default 0.
    pub drag: f32,
    /// The share of its speed into a surface that it leaves with, from 0 to 1. Default 0.
    pub restitution: f32,
    /// Coulomb's coefficient, for bounces and for sliding. Default 0.
    pub friction: f32,
    /// The seconds that it has left. Default infinite.
    pub lifetime: f32,
    /// How many more hits it survives, with UINT32_MAX for no limit. Default 0, a bullet.
    pub bounces: u32,
    /// The layers that it hits. Default all.
    pub layers: u32,
    /// A collider or a group that it passes through, such as its shooter. Default IGRA_NO_ID.
    pub ignore: u32,
    /// Set by the world.
    pub id: u32,
    /// Flying, sliding or resting. One of IGRA_PROJECTILE_*. Set by the world.
    pub state: u32,
    /// Padding, which is ignored.
    pub reserved: u32,
}

/// Something that happened to a projectile during a step.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraProjectileEvent {
    /// The projectile's user value.
    pub user: u64,
    /// The user value of the collider that it hit, or 0.
    pub collider_user: u64,
    /// The projectile's id.
    pub projectile: u32,
    /// The collider that it hit, or IGRA_NO_ID.
    pub collider: u32,
    /// That collider's triangle or part, or IGRA_NO_ID.
    pub triangle: u32,
    /// IGRA_PROJECTILE_EVENT_HIT, IGRA_PROJECTILE_EVENT_RESTED and IGRA_PROJECTILE_EVENT_REMOVED.
    pub flags: u32,
    /// Seconds into the step.
    pub time: f32,
    /// Where it touched, or else where it was.
    pub point: IgraVec3,
    /// The normal of what it hit, or zero.
    pub normal: IgraVec3,
    /// Its velocity just before.
    pub velocity: IgraVec3,
}

/// What all projectiles share during a step.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraProjectileOptions {
    /// Set by `igra_projectile_options_init`.
    pub struct_size: u32,
    /// In units a second squared. Default (0, -9.81, 0).
    pub gravity: IgraVec3,
    /// A bounce that would be slower than this becomes a slide. Default 0.1.
    pub rest_speed: f32,
}

options_for! { options: IgraProjectileOptions => ProjectileOptions { gravity, rest_speed } }

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_projectile_options_init(options: *mut IgraProjectileOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_projectile_options_init", move || unsafe { options::init(options, size) })
}

/// Writes a point at the origin that falls, hits every layer, and ends at its first hit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_projectile_init(out: *mut IgraProjectile) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_projectile_init", move || unsafe {
        args::write("out", out, Projectile::new(glam::Vec3::ZERO, glam::Vec3::ZERO))
    })
}

/// Adds projectiles and writes their ids, which are counted apart from those of colliders. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_add_projectiles(
    world: IgraWorld,
    projectiles: *const IgraProjectile,
    count: u32,
    ids: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `projectiles` to read, and `ids` to write.
    guard("igra_world_add_projectiles", move || unsafe {
        let (mut world, count) = (world.write("world")?, args::count("count", count)?);
        world.add_projectiles(args::slice("projectiles", projectiles, count)?, args::out_slice("ids", ids, count)?)
    })
}

/// Overwrites projectiles, as when steering or kicking them. They keep their ids, and are flying again. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_replace_projectiles(
    world: IgraWorld,
    ids: *const u32,
    projectiles: *const IgraProjectile,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` and `projectiles` to read.
    guard("igra_world_replace_projectiles", move || unsafe {
        let (mut world, count) = (world.write("world")?, args::count("count", count)?);
        world.replace_projectiles(args::slice("ids", ids, count)?, args::slice("projectiles", projectiles, count)?)
    })
}

/// Removes projectiles, with no event. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_remove_projectiles(world: IgraWorld, ids: *const u32, count: u32) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read.
    guard("igra_world_remove_projectiles", move || unsafe {
        let (mut world, count) = (world.write("world")?, args::count("count", count)?);
        world.remove_projectiles(args::slice("ids", ids, count)?)
    })
}

/// Flies every projectile for some seconds through the colliders as they now stand, and keeps the events for
/// `igra_world_projectile_events`. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_step_projectiles(
    world: IgraWorld,
    seconds: f32,
    options: *const IgraProjectileOptions,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read.
    guard("igra_world_step_projectiles", move || unsafe {
        let mut world = world.write("world")?;
        world.step_projectiles(seconds, &IgraProjectileOptions::read(options)?)
    })
}

/// Writes every projectile, oldest first. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_projectiles(
    world: IgraWorld,
    projectiles: *mut IgraProjectile,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `projectiles` and `needed` to write.
    guard("igra_world_projectiles", move || unsafe {
        let world = world.read("world")?;
        args::out_buffer("projectiles", projectiles, capacity, needed)?.copy_from(world.projectiles())
    })
}

/// Writes the projectile with each id. One that is gone gets the defaults, with an `id` of IGRA_NO_ID. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_get_projectiles(
    world: IgraWorld,
    ids: *const u32,
    count: u32,
    projectiles: *mut IgraProjectile,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read, and `projectiles` to write.
    guard("igra_world_get_projectiles", move || unsafe {
        let (world, count) = (world.read("world")?, args::count("count", count)?);
        let (ids, projectiles) =
            (args::slice::<_, u32>("ids", ids, count)?, args::out_slice("projectiles", projectiles, count)?);
        let gone = Projectile::new(glam::Vec3::ZERO, glam::Vec3::ZERO);
        projectiles.set_each(ids.iter().map(|id| *world.projectile(*id).unwrap_or(&gone)));
        Ok(())
    })
}

/// Writes what happened in the last step: by projectile, oldest first, and then by time. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_projectile_events(
    world: IgraWorld,
    events: *mut IgraProjectileEvent,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `events` and `needed` to write.
    guard("igra_world_projectile_events", move || unsafe {
        let world = world.read("world")?;
        args::out_buffer("events", events, capacity, needed)?.copy_from(world.projectile_events())
    })
}
