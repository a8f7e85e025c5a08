//! Projectiles that take 2D vectors.

use super::planar::refill;
use super::world::{IGRA_MAX_WORLD_OBJECTS, IgraWorld};
use crate::batch::scratch::Scratch;
use crate::collision::Projectile;
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable, must_cast};
use glam::{Vec2, Vec3};

/// A disc in flight. Start from `igra_projectile_init_2d`. It is read back as an IgraProjectile, whose z means nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraProjectile2 {
    /// The caller's own.
    pub user: u64,
    /// Its centre.
    pub position: IgraVec2,
    /// In units a second.
    pub velocity: IgraVec2,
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
    /// Padding, which is ignored.
    pub reserved: u32,
}

static LIFTED: Scratch<Vec<Projectile>> = Scratch::new();

impl IgraProjectile2 {
    fn lift(&self) -> Projectile {
        let Self {
            user, radius, gravity_scale, drag, restitution, friction, lifetime, bounces, layers, ignore, ..
        } = *self;
        let [position, velocity]: [Vec2; 2] = must_cast([self.position, self.velocity]);
        let launched = Projectile::new(position.extend(0.0), velocity.extend(0.0));
        Projectile {
            user,
            radius,
            gravity_scale,
            drag,
            restitution,
            friction,
            lifetime,
            bounces,
            layers,
            ignore,
            ..launched
        }
    }
}

/// Like `igra_projectile_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_projectile_init_2d(out: *mut IgraProjectile2) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_projectile_init_2d", move || unsafe {
        let Projectile {
            radius, gravity_scale, drag, restitution, friction, lifetime, bounces, layers, ignore, ..
        } = Projectile::new(Vec3::ZERO, Vec3::ZERO);
        args::write(
            "out",
            out,
            IgraProjectile2 {
                radius,
                gravity_scale,
                drag,
                restitution,
                friction,
                lifetime,
                bounces,
                layers,
                ignore,
                ..Zeroable::zeroed()
            },
        )
    })
}

/// Like `igra_world_add_projectiles`. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_add_projectiles_2d(
    world: IgraWorld,
    projectiles: *const IgraProjectile2,
    count: u32,
    ids: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `projectiles` to read, and `ids` to write.
    guard("igra_world_add_projectiles_2d", move || unsafe {
        let (mut world, count) = (world.write("world")?, args::count("count", count)?);
        check_limit("count", count, IGRA_MAX_WORLD_OBJECTS)?;
        let (given, ids) = (args::slice("projectiles", projectiles, count)?, args::out_slice("ids", ids, count)?);
        LIFTED.with(|lifted| world.add_projectiles(refill(lifted, given.iter().map(IgraProjectile2::lift))?, ids))
    })
}

/// Like `igra_world_replace_projectiles`. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_replace_projectiles_2d(
    world: IgraWorld,
    ids: *const u32,
    projectiles: *const IgraProjectile2,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` and `projectiles` to read.
    guard("igra_world_replace_projectiles_2d", move || unsafe {
        let (mut world, count) = (world.write("world")?, args::count("count", count)?);
        let (ids, given) = (args::slice("ids", ids, count)?, args::slice("projectiles", projectiles, count)?);
        LIFTED.with(|lifted| world.replace_projectiles(ids, refill(lifted, given.iter().map(IgraProjectile2::lift))?))
    })
}
