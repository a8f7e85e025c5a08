//! The plain data of projectiles: their state, their events and the options of a step.

use crate::NO_ID;
use crate::geometry::{MAGNITUDES, is_in_range};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// A sphere in flight.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Projectile {
    /// The caller's own.
    pub user: u64,
    /// Its centre.
    pub position: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// May be 0.
    pub radius: f32,
    /// The fraction of the step's gravity that it feels.
    pub gravity_scale: f32,
    /// Its speed falls by a factor of e in `1 / drag` seconds.
    pub drag: f32,
    /// The fraction of its speed into a surface that it leaves with, from 0 to 1.
    pub restitution: f32,
    /// Coulomb's coefficient, for bounces and for sliding.
    pub friction: f32,
    /// The seconds that it has left. May be infinite.
    pub lifetime: f32,
    /// How many more hits it survives: 0 for a bullet, `u32::MAX` for no limit.
    pub bounces: u32,
    /// The layers that it hits.
    pub layers: u32,
    /// A collider or a group that it passes through, such as its shooter, or [`NO_ID`].
    pub ignore: u32,
    /// Set by the world.
    pub id: u32,
    /// [`Projectile::FLYING`], [`Projectile::SLIDING`] or [`Projectile::RESTING`]. Set by the world.
    pub state: u32,
    /// Padding, which is ignored.
    pub reserved: u32,
}

impl Projectile {
    /// It touches nothing.
    pub const FLYING: u32 = 0;
    /// It moves along a surface.
    pub const SLIDING: u32 = 1;
    /// It lies still, until what holds it up goes.
    pub const RESTING: u32 = 2;

    /// A point that falls, hits every layer, and ends at its first hit.
    pub const fn new(position: Vec3, velocity: Vec3) -> Self {
        Self {
            user: 0,
            position,
            velocity,
            radius: 0.0,
            gravity_scale: 1.0,
            drag: 0.0,
            restitution: 0.0,
            friction: 0.0,
            lifetime: f32::INFINITY,
            bounces: 0,
            layers: u32::MAX,
            ignore: NO_ID,
            id: NO_ID,
            state: Self::FLYING,
            reserved: 0,
        }
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        let sizes = [self.radius, self.drag, self.friction];
        if !is_in_range(self.position) || !is_in_range(self.velocity) || !is_in_range(Vec3::splat(self.gravity_scale)) {
            Some("has a position, velocity or gravity scale that is not finite, or is past 1e9")
        } else if !sizes.iter().all(|size| MAGNITUDES.contains(size)) || !(0.0..).contains(&self.lifetime) {
            Some("has a radius, drag, friction or lifetime that is negative or out of range")
        } else {
            (!(0.0..=1.0).contains(&self.restitution)).then_some("has a restitution that is not from 0 to 1")
        }
    }
}

/// Something that happened to a projectile during a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ProjectileEvent {
    /// The projectile's user value.
    pub user: u64,
    /// The user value of the collider that it hit, or 0.
    pub collider_user: u64,
    /// The projectile's id.
    pub projectile: u32,
    /// The collider that it hit, or [`NO_ID`].
    pub collider: u32,
    /// That collider's triangle or part, or [`NO_ID`].
    pub triangle: u32,
    /// [`ProjectileEvent::HIT`], [`ProjectileEvent::RESTED`] and [`ProjectileEvent::REMOVED`].
    pub flags: u32,
    /// Seconds into the step.
    pub time: f32,
    /// Where it touched, or else where it was.
    pub point: Vec3,
    /// The normal of what it hit, or zero.
    pub normal: Vec3,
    /// Its velocity just before.
    pub velocity: Vec3,
}

impl ProjectileEvent {
    /// It struck a collider.
    pub const HIT: u32 = 1;
    /// It came to rest.
    pub const RESTED: u32 = 2;
    /// It is gone: it ran out of bounces or of time, or flew past 10⁹.
    pub const REMOVED: u32 = 4;
}

/// What all projectiles share during a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectileOptions {
    /// In units a second squared.
    pub gravity: Vec3,
    /// A bounce that would be slower than this becomes a slide.
    pub rest_speed: f32,
}

impl Default for ProjectileOptions {
    fn default() -> Self {
        Self { gravity: Vec3::new(0.0, -9.81, 0.0), rest_speed: 0.1 }
    }
}
