//! Continuous collision detection (CCD) for one projectile through one step. Its arc is swept as chords; at a hit, the
//! parabola itself is solved against the surface's plane, so the time and speed of a bounce do not depend on the length
//! of the step.

use super::slide::{Blocker, ClipPlanes, GroundRule, Mover, skin_at};
use super::{Projectile, ProjectileEvent, ProjectileOptions, World};
use crate::batch::memory::TryVec;
use crate::collision::convex::Convex;
use crate::geometry::{is_in_range, max, min, narrow};
use crate::{NO_ID, Result};
use glam::DVec3;

const SKIN: f64 = 2e-4;
/// How far a chord may stray from the arc.
const SAG: f64 = 0.01;
const MAX_CHORDS: f64 = 32.0;
/// A projectile that is wedged, or that rattles, gives up the rest of its step after this many sweeps.
const MAX_SWEEPS: usize = 64;

pub struct Flight<'a> {
    mover: Mover<'a>,
    projectile: &'a mut Projectile,
    log: &'a mut Vec<ProjectileEvent>,
    position: DVec3,
    velocity: DVec3,
    gravity: DVec3,
    rest_speed: f64,
    time: f64,
    /// What it slides on.
    supports: ClipPlanes,
    is_removed: bool,
}

impl<'a> Flight<'a> {
    pub fn fly(
        world: &'a World,
        projectile: &'a mut Projectile,
        seconds: f32,
        options: &ProjectileOptions,
        log: &'a mut Vec<ProjectileEvent>,
    ) -> Result {
        let Projectile { position, velocity, radius, layers, ignore, bounces, lifetime, drag, .. } = *projectile;
        let duration = f64::from(min(seconds, lifetime));
        // Half the drag acts before the flight and half after, which is right to the second order.
        let damping = if drag > 0.0 { libm::exp(-0.5 * f64::from(drag) * duration) } else { 1.0 };
        let (shape, skin) = (Convex::ball(DVec3::ZERO, radius.into()), skin_at(position.into(), SKIN));
        let mut flight = Self {
            mover: Mover {
                world,
                shape,
                skin,
                layers,
                ignore,
                ground: GroundRule::NONE,
                carrier: NO_ID,
                nearby: None,
                is_sticky: bounces == 0 && projectile.state == Projectile::FLYING,
            },
            position: position.into(),
            velocity: velocity.as_dvec3() * damping,
            gravity: options.gravity.as_dvec3() * f64::from(projectile.gravity_scale),
            rest_speed: options.rest_speed.into(),
            time: 0.0,
            supports: ClipPlanes::default(),
            is_removed: false,
            projectile,
            log,
        };
        flight.run(duration)?;
        let (position, velocity) = (narrow(flight.position), narrow(flight.velocity * damping));
        (flight.projectile.position, flight.projectile.velocity, flight.projectile.lifetime) =
            (position, velocity, lifetime - seconds);
        if !flight.is_removed && (lifetime <= seconds || !is_in_range(position) || !is_in_range(velocity)) {
            flight.time = duration;
            flight.report(ProjectileEvent::REMOVED, None)?;
        }
        Ok(())
    }

    fn run(&mut self, duration: f64) -> Result {
        let was_resting = self.projectile.state == Projectile::RESTING;
        if self.projectile.state != Projectile::FLYING {
            self.find_support();
        }
        let mut is_at_rest = false;
        for _ in 0..MAX_SWEEPS {
            if self.time >= duration || self.is_removed {
                break;
            }
            let Some((acceleration, until_stop)) = self.acceleration() else {
                is_at_rest = true;
                break;
            };
            let chord = max((8.0 * SAG / acceleration.length()).sqrt(), duration / MAX_CHORDS);
            let span = min(min(duration - self.time, chord), until_stop);
            let arc = |time: f64| (self.velocity + acceleration * (0.5 * time)) * time;
            let Some(blocker) = self.mover.sweep(self.position, arc(span)) else {
                self.position += arc(span);
                self.velocity = if span == until_stop { DVec3::ZERO } else { self.velocity + acceleration * span };
                self.time = if span == duration - self.time { duration } else { self.time + span };
                continue;
            };
            let normal = blocker.impact.normal;
            let height = max((self.position - blocker.position).dot(normal), 0.0);
            let is_stuck = self.mover.is_sticky && blocker.impact.started_inside;
            let time = if is_stuck {
                0.0
            } else {
                min(landing_time(height, self.velocity.dot(normal), acceleration.dot(normal)), span)
            };
            let aside = (self.position + arc(time) - blocker.position).reject_from_normalized(normal);
            let is_aside = aside.length_squared() > 1e-4 * self.mover.skin * self.mover.skin;
            self.position = if is_aside { self.mover.advance(blocker.position, aside) } else { blocker.position };
            self.velocity += acceleration * time;
            self.time += time;
            self.bounce(&blocker, self.position - blocker.position)?;
        }
        is_at_rest |= !self.supports.is_empty() && self.velocity == DVec3::ZERO && was_resting;
        self.projectile.state = match (is_at_rest, self.supports.is_empty()) {
            (true, _) => Projectile::RESTING,
            (false, true) => Projectile::FLYING,
            (false, false) => Projectile::SLIDING,
        };
        if is_at_rest && !was_resting { self.report(ProjectileEvent::RESTED, None) } else { Ok(()) }
    }

    /// Finds the surface that it lay on at the end of the last step, if that is still there.
    fn find_support(&mut self) {
        if let Some(blocker) =
            self.mover.sweep(self.position, self.gravity.normalize_or_zero() * (4.0 * self.mover.skin))
            && self.velocity.dot(blocker.impact.normal) <= self.rest_speed
        {
            if blocker.impact.started_inside {
                self.position = self.mover.depenetrate(self.position);
            }
            self.supports.add(blocker.impact.normal);
            self.velocity = self.velocity.reject_from_normalized(blocker.impact.normal);
        }
    }

    /// Gravity less support and friction, and how long until friction stops it. None if it is held still.
    fn acceleration(&self) -> Option<(DVec3, f64)> {
        if self.supports.is_empty() {
            return Some((self.gravity, f64::INFINITY));
        }
        let pull = self.supports.clip(self.gravity);
        let grip = f64::from(self.projectile.friction) * pull.distance(self.gravity);
        let (heading, speed) = self.velocity.normalize_and_length();
        if speed < 1e-9 {
            return (pull.length() > grip + 1e-6 * self.gravity.length())
                .then(|| (pull - pull.normalize() * grip, f64::INFINITY));
        }
        let braking = grip - pull.dot(heading);
        Some((pull - heading * grip, if grip > 0.0 && braking > 0.0 { speed / braking } else { f64::INFINITY }))
    }

    fn bounce(&mut self, blocker: &Blocker, shift: DVec3) -> Result {
        let normal = blocker.impact.normal;
        let approach = max(-self.velocity.dot(normal), 0.0);
        // Settling onto the next facet of what it slides on is no hit.
        let is_sliding = !self.supports.is_empty() || self.projectile.state != Projectile::FLYING;
        let is_hit = !is_sliding || approach > self.rest_speed + (8.0 * self.gravity.length() * self.mover.skin).sqrt();
        if is_hit {
            self.is_removed = self.projectile.bounces == 0;
            let flags = ProjectileEvent::HIT + ProjectileEvent::REMOVED * u32::from(self.is_removed);
            self.report(flags, Some((blocker, blocker.impact.point + shift)))?;
            if self.is_removed {
                return Ok(());
            }
            self.projectile.bounces -= u32::from(self.projectile.bounces != u32::MAX);
        }
        let rebound = approach * f64::from(self.projectile.restitution);
        let rebound = if is_hit && rebound > self.rest_speed { rebound } else { 0.0 };
        let (heading, speed) = (self.velocity + normal * approach).normalize_and_length();
        self.velocity =
            heading * max(speed - f64::from(self.projectile.friction) * (approach + rebound), 0.0) + normal * rebound;
        if rebound > 0.0 {
            (self.supports, self.projectile.state) = (ClipPlanes::default(), Projectile::FLYING);
        } else {
            self.supports.add(normal);
            self.velocity = self.supports.clip(self.velocity);
        }
        if blocker.impact.started_inside {
            self.position = self.mover.depenetrate(self.position);
        }
        Ok(())
    }

    fn report(&mut self, flags: u32, hit: Option<(&Blocker, DVec3)>) -> Result {
        let blocker = hit.map(|(blocker, _)| blocker);
        self.log.try_push(ProjectileEvent {
            user: self.projectile.user,
            collider_user: blocker
                .and_then(|blocker| self.mover.world.get(blocker.id))
                .map_or(0, |collider| collider.user),
            projectile: self.projectile.id,
            collider: blocker.map_or(NO_ID, |blocker| blocker.id),
            triangle: blocker.map_or(NO_ID, |blocker| blocker.part),
            flags,
            time: self.time as f32,
            point: narrow(hit.map_or(self.position, |(_, point)| point)),
            normal: narrow(blocker.map_or(DVec3::ZERO, |blocker| blocker.impact.normal)),
            velocity: narrow(self.velocity),
        })
    }
}

/// When something at a height, with this speed and acceleration upward, next comes down to 0. Infinite if never.
fn landing_time(height: f64, speed: f64, acceleration: f64) -> f64 {
    let impact_speed = (speed * speed - 2.0 * acceleration * height).sqrt();
    let time = if speed < 0.0 { 2.0 * height / (impact_speed - speed) } else { (speed + impact_speed) / -acceleration };
    if time >= 0.0 { time } else { f64::INFINITY }
}
