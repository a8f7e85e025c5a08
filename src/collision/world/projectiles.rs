//! Projectiles: spheres that fly through a world, bounce and come to rest. They are not colliders, so nothing hits them
//! and each one's flight is independent of the others.

use super::World;
use super::flight::Flight;
use crate::batch::pool;
use crate::batch::scratch::Scratch;
use crate::collision::{MAX_COORDINATE, OUT_OF_RANGE, copy_into, is_in_range};
use crate::error::check_length;
use crate::{Error, NO_ID, Result};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use serde::{Deserialize, Serialize};

const PROJECTILES_PER_TASK: usize = 128;
const NANOS_PER_PROJECTILE: usize = 200;

/// A sphere in flight.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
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
    /// The share of the step's gravity that it feels.
    pub gravity_scale: f32,
    /// Its speed falls by a factor of e in `1 / drag` seconds.
    pub drag: f32,
    /// The share of its speed into a surface that it leaves with, from 0 to 1.
    pub restitution: f32,
    /// Coulomb's coefficient, for bounces and for sliding.
    pub friction: f32,
    /// The seconds that it has left. May be infinite.
    pub lifetime: f32,
    /// How many more hits it survives: 0 for a bullet, `u32::MAX` for no limit.
    pub bounces: u32,
    /// The layers that it hits.
    pub layers: u32,
    /// A collider that it passes through, such as its shooter, or [`NO_ID`].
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
        } else if !sizes.iter().all(|size| (0.0..=MAX_COORDINATE).contains(size)) || !(0.0..).contains(&self.lifetime) {
            Some("has a radius, drag, friction or lifetime that is negative or out of range")
        } else {
            (!(0.0..=1.0).contains(&self.restitution)).then_some("has a restitution that is not from 0 to 1")
        }
    }
}

fn check_projectiles(projectiles: &[Projectile]) -> Result {
    let fault = projectiles.iter().enumerate().find_map(|(index, projectile)| Some((index, projectile.fault()?)));
    fault.map_or(Ok(()), |(index, fault)| Err(Error::invalid_item("projectiles", index, fault)))
}

/// Something that happened to a projectile during a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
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

impl World {
    /// Every projectile, oldest first.
    pub fn projectiles(&self) -> &[Projectile] {
        &self.projectiles
    }

    /// The projectile with a live id.
    pub fn projectile(&self, id: u32) -> Option<&Projectile> {
        Some(&self.projectiles[self.projectile_ids.place(id)? as usize])
    }

    /// What happened in the last step: by projectile, oldest first, and then by time.
    pub fn projectile_events(&self) -> &[ProjectileEvent] {
        &self.events
    }

    /// Adds projectiles and writes their ids, which are counted apart from those of colliders.
    pub fn add_projectiles(&mut self, projectiles: &[Projectile], ids: &mut [u32]) -> Result {
        check_length("ids", ids.len(), projectiles.len())?;
        self.projectile_ids.reserve(projectiles.len())?;
        check_projectiles(projectiles)?;
        self.projectiles.try_reserve(projectiles.len())?;
        for (projectile, id) in projectiles.iter().zip(ids) {
            *id = self.projectile_ids.issue(self.projectiles.len() as u32);
            self.projectiles.push(Projectile { id: *id, state: Projectile::FLYING, reserved: 0, ..*projectile });
        }
        Ok(())
    }

    /// Overwrites projectiles, as when steering or kicking them. They keep their ids, and are flying again.
    pub fn replace_projectiles(&mut self, ids: &[u32], projectiles: &[Projectile]) -> Result {
        check_length("projectiles", projectiles.len(), ids.len())?;
        self.projectile_ids.check(ids)?;
        check_projectiles(projectiles)?;
        for (&id, projectile) in ids.iter().zip(projectiles) {
            let place = *self.projectile_ids.place_mut(id) as usize;
            self.projectiles[place] = Projectile { id, state: Projectile::FLYING, reserved: 0, ..*projectile };
        }
        Ok(())
    }

    /// Removes projectiles, with no event.
    pub fn remove_projectiles(&mut self, ids: &[u32]) -> Result {
        self.projectile_ids.check_distinct(ids)?;
        self.projectile_ids.reserve_releases(ids.len())?;
        ids.iter().for_each(|id| self.projectile_ids.release(*id));
        self.drop_released();
        Ok(())
    }

    /// Flies every projectile for some seconds through the colliders as they now stand, and keeps the events.
    pub fn step_projectiles(&mut self, seconds: f32, options: &ProjectileOptions) -> Result {
        static SCRATCH: Scratch<(Vec<Projectile>, Vec<Vec<ProjectileEvent>>)> = Scratch::new();
        for (argument, value) in [("seconds", seconds), ("options.rest_speed", options.rest_speed)] {
            if !(0.0..=MAX_COORDINATE).contains(&value) {
                return Err(Error::invalid(argument, "must be from 0 to 1e9"));
            }
        }
        if !is_in_range(options.gravity) {
            return Err(Error::invalid("options.gravity", OUT_OF_RANGE));
        }
        SCRATCH.with(|(flown, logs)| {
            // A copy flies, so that running out of memory for events changes nothing.
            copy_into(flown, &self.projectiles)?;
            let (tasks, nanos) = (flown.len().div_ceil(PROJECTILES_PER_TASK), flown.len() * NANOS_PER_PROJECTILE);
            logs.try_reserve(tasks.saturating_sub(logs.len()))?;
            logs.resize_with(tasks.max(logs.len()), Vec::new);
            pool::try_for_each(nanos, flown.chunks_mut(PROJECTILES_PER_TASK).zip(&mut *logs), |(projectiles, log)| {
                log.clear();
                projectiles.iter_mut().try_for_each(|projectile| Flight::fly(self, projectile, seconds, options, log))
            })?;
            let event_count: usize = logs[..tasks].iter().map(Vec::len).sum();
            self.events.try_reserve(event_count.saturating_sub(self.events.len()))?;
            self.projectile_ids.reserve_releases(event_count)?;

            self.projectiles.copy_from_slice(flown);
            self.events.clear();
            logs[..tasks].iter().for_each(|log| self.events.extend_from_slice(log));
            let removals = self.events.iter().filter(|event| event.flags & ProjectileEvent::REMOVED != 0);
            removals.for_each(|event| self.projectile_ids.release(event.projectile));
            self.drop_released();
            Ok(())
        })
    }

    fn drop_released(&mut self) {
        if self.projectiles.len() > self.projectile_ids.len() {
            self.projectiles.retain(|projectile| self.projectile_ids.place(projectile.id).is_some());
            (0..)
                .zip(&self.projectiles)
                .for_each(|(place, projectile)| *self.projectile_ids.place_mut(projectile.id) = place);
        }
    }
}
