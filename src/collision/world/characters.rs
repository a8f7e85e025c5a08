//! A kinematic character controller. It moves and slides in three passes: up, across, and down. A character is any
//! moving convex collider, and has no state but its place, so saves and snapshots hold all of it.

use super::slide::{Blocker, Mover, skin_at};
use super::{Collider, World};
use crate::batch::Output;
use crate::collision::convex::{Convex, Core};
use crate::collision::frame::Frame;
use crate::collision::shape::placed::Placed;
use crate::collision::{CastOptions, Hit, Ray};
use crate::error::check_length;
use crate::geometry::{
    MAGNITUDES, MAX_COORDINATE, OUT_OF_RANGE, check_range, check_vector, is_in_range, max, min, narrow,
};
use crate::{Error, NO_ID, Result};
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

const MAX_STRIDES: f64 = 16.0;

/// How characters move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterOptions {
    /// Away from the ground. Zero means that there is no ground, as in a top-down game: everything is a wall.
    pub up: Vec3,
    /// The steepest ground that can be stood on and climbed, in radians.
    pub max_slope: f32,
    /// The highest step that is climbed without a jump.
    pub step_height: f32,
    /// How far a grounded character is pulled down to stay on slopes and stairs.
    pub snap_distance: f32,
    /// The gap that is kept round a character. Above 0.
    pub skin: f32,
    /// The layers that block characters.
    pub layers: u32,
}

impl Default for CharacterOptions {
    fn default() -> Self {
        Self {
            up: Vec3::Y,
            max_slope: std::f32::consts::FRAC_PI_4,
            step_height: 0.3,
            snap_distance: 0.3,
            skin: 0.01,
            layers: u32::MAX,
        }
    }
}

impl CharacterOptions {
    fn check(&self) -> Result {
        check_vector("options.up", self.up)?;
        check_range("options.max_slope", self.max_slope, 0.0..=std::f32::consts::FRAC_PI_2)?;
        check_range("options.step_height", self.step_height, MAGNITUDES)?;
        check_range("options.snap_distance", self.snap_distance, MAGNITUDES)?;
        check_range("options.skin", self.skin, 1e-6..=MAX_COORDINATE)
    }
}

/// Where a character's move ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct CharacterMove {
    /// The collider's new position.
    pub position: Vec3,
    /// [`CharacterMove::GROUNDED`], [`CharacterMove::HIT_WALL`] and [`CharacterMove::HIT_CEILING`].
    pub flags: u32,
    /// The normal of the ground, or zero in the air.
    pub ground_normal: Vec3,
    /// The collider that it stands on, or [`NO_ID`].
    pub ground: u32,
    /// The normal of the last wall that it met, or zero.
    pub wall_normal: Vec3,
    /// That wall's collider, or [`NO_ID`].
    pub wall: u32,
}

impl CharacterMove {
    /// It stands on ground that is not too steep.
    pub const GROUNDED: u32 = 1;
    /// A wall or a steep slope turned it aside.
    pub const HIT_WALL: u32 = 2;
    /// Something stopped its rise.
    pub const HIT_CEILING: u32 = 4;

    /// Whether it stands on ground that is not too steep.
    pub fn is_grounded(&self) -> bool {
        self.flags & Self::GROUNDED != 0
    }
}

/// A moving convex collider's shape, round the origin.
fn character_shape(collider: &Collider) -> Option<Convex<'_>> {
    match Placed::in_frame(&collider.body.shape, Frame { origin: DVec3::ZERO, ..Frame::new(&collider.body.placement) })
    {
        Placed::Convex(shape) if !collider.is_static && !matches!(shape.core, Core::Plane(..)) => Some(shape),
        _ => None,
    }
}

impl World {
    /// Moves each collider by its displacement, sliding along walls, climbing slopes and steps, and keeping to the ground.
    /// Gravity is the caller's to add. They move in turn, so each is blocked by where the earlier ones ended.
    pub fn move_characters(
        &mut self,
        ids: &[u32],
        displacements: &[Vec3],
        options: &CharacterOptions,
        moves: &mut (impl Output<CharacterMove> + ?Sized),
    ) -> Result {
        check_length("displacements", displacements.len(), ids.len())?;
        let moves = moves.room_for("moves", ids.len())?;
        options.check()?;
        for (index, (id, displacement)) in ids.iter().zip(displacements).enumerate() {
            if character_shape(self.live(index, *id)?).is_none() {
                return Err(Error::invalid_item("ids", index, "is static or not convex, so it cannot be a character"));
            }
            if !is_in_range(*displacement) {
                return Err(Error::invalid_item("displacements", index, OUT_OF_RANGE));
            }
        }
        // The margin lets a slope of exactly the limit be climbed.
        let (up, min_ground_cosine) =
            (options.up.as_dvec3().normalize_or_zero(), libm::cos(options.max_slope.into()) - 1e-5);
        for ((&id, displacement), out) in ids.iter().zip(displacements).zip(moves) {
            let collider = self.live(0, id)?;
            let (start, shape) = (collider.body.placement.position, character_shape(collider).expect("it was checked"));
            let skin = skin_at(start.into(), options.skin.into());
            let mover = Mover { world: self, shape, skin, layers: options.layers, ignore: id, is_sticky: false };
            let mut moved = Character { mover, options, up, min_ground_cosine: max(min_ground_cosine, 1e-3) }
                .walk(start.into(), displacement.as_dvec3());
            if !is_in_range(moved.position) {
                moved.position = start;
            }
            out.set(moved);
            self.move_to(&[id], &[moved.position], None)?;
        }
        Ok(())
    }
}

struct Character<'a> {
    mover: Mover<'a>,
    options: &'a CharacterOptions,
    up: DVec3,
    /// The cosine of the steepest slope that is ground.
    min_ground_cosine: f64,
}

/// A blocker that can be stood on, with the normal of its surface.
type Ground = (Blocker, DVec3);
/// Where a move across ends, and the last wall that it met.
type Crossing = (DVec3, Option<Blocker>);

/// The first, unless the second gets clearly farther.
fn farther(first: Crossing, second: Option<Crossing>, across: DVec3) -> Crossing {
    second.filter(|second| (second.0 - first.0).dot(across) > 1e-3 * across.length_squared()).unwrap_or(first)
}

impl Character<'_> {
    fn walk(&self, start: DVec3, displacement: DVec3) -> CharacterMove {
        let Self { mover, up, .. } = self;
        let mut position = if mover.deepest_contact(start).is_some() {
            mover.depenetrate(self.lift_out_of_ground(start))
        } else {
            start
        };
        let rise = displacement.dot(*up);
        let (mut flags, mut ground) = (0, None);
        let support = if rise <= 0.0 { self.ground_within(position, 2.0 * mover.skin) } else { None };
        if rise > 0.0 {
            position = mover.slide(position, up * rise, &mut |blocker| {
                flags |= CharacterMove::HIT_CEILING * u32::from(blocker.impact.normal.dot(*up) < -0.1);
                Some(blocker.impact.normal)
            });
        }

        let across = displacement - up * rise;
        let mut best = self.stride(position, across, support);
        if best.1.is_some() && support.is_some() {
            best = farther(best, self.climb(position, across, support), across);
        }
        let (reached, wall) = best;
        position = reached;

        if rise < 0.0 {
            let (mut slope, mut slopes) = (None, 0);
            position = mover.slide(position, up * rise, &mut |blocker| {
                (ground, slope, slopes) = (self.as_ground(blocker), Some(*blocker), slopes + 1);
                ground.is_none().then_some(blocker.impact.normal)
            });
            // Steep slopes that hold it between them are ground, or it could never jump out.
            if slopes > 1 && (position - reached).dot(*up) > 1e-3 * rise {
                ground = ground.or(slope.map(|blocker| (blocker, *up)));
            }
        }
        if rise <= 0.0 && ground.is_none() {
            let snap = if support.is_some() { self.options.snap_distance.into() } else { 0.0 };
            ground = self.ground_within(position, max(snap, 2.0 * mover.skin));
            position = ground.map_or(position, |(blocker, _)| blocker.position);
        }
        CharacterMove {
            position: narrow(position),
            flags: flags
                + CharacterMove::GROUNDED * u32::from(ground.is_some())
                + CharacterMove::HIT_WALL * u32::from(wall.is_some()),
            ground_normal: ground.map_or(Vec3::ZERO, |(_, normal)| narrow(normal)),
            ground: ground.map_or(NO_ID, |(blocker, _)| blocker.id),
            wall_normal: wall.map_or(Vec3::ZERO, |blocker| narrow(blocker.impact.normal)),
            wall: wall.map_or(NO_ID, |blocker| blocker.id),
        }
    }

    /// Lifts a character whose lower half is sunk in the ground. The triangles of a mesh would each push it aside.
    fn lift_out_of_ground(&self, position: DVec3) -> DVec3 {
        let Self { mover, up, .. } = self;
        let middle = position + mover.shape.bounds().center().as_dvec3() + up * mover.skin;
        let depth = middle.dot(*up) - self.foot_height(position);
        let floor = self.level_below(middle, depth - mover.shape.radius);
        floor.map_or(position, |hit| position + up * (depth - f64::from(hit.distance) + mover.skin))
    }

    /// Slides across, or steps up if that gets farther.
    fn stride(&self, from: DVec3, across: DVec3, support: Option<Ground>) -> Crossing {
        let level = self.cross(from, across);
        farther(level, level.1.and(support).and_then(|(support, _)| self.step(from, across, &support)), across)
    }

    /// Makes a long move in short strides, since one that spans two stairs would find them too high a step.
    fn climb(&self, mut position: DVec3, across: DVec3, mut support: Option<Ground>) -> Option<Crossing> {
        let (height, mut wall) = (f64::from(self.options.step_height), None);
        if height == 0.0 || across.length() <= 0.5 * height {
            return None;
        }
        let strides = min(libm::ceil(2.0 * across.length() / height), MAX_STRIDES);
        for _ in 0..strides as u32 {
            let (reached, met) = self.stride(position, across / strides, support);
            (position, wall, support) = (reached, met.or(wall), self.ground_within(reached, 2.0 * self.mover.skin));
        }
        Some((position, wall))
    }

    /// Slides across. Steep slopes count as upright, so that they cannot be climbed.
    fn cross(&self, from: DVec3, across: DVec3) -> Crossing {
        let mut wall = None;
        let position = self.mover.slide(from, across, &mut |blocker| {
            let normal = blocker.impact.normal;
            if normal.dot(self.up) >= self.min_ground_cosine {
                return Some(normal);
            }
            wall = Some(*blocker);
            Some((normal - self.up * normal.dot(self.up)).normalize_or(normal))
        });
        (position, wall)
    }

    /// Tries the move from a step higher. It counts if it comes down on ground that is low enough.
    fn step(&self, from: DVec3, across: DVec3, support: &Blocker) -> Option<Crossing> {
        let height = f64::from(self.options.step_height);
        let lifted = self.mover.advance(from, self.up * height);
        let (crossed, wall) = self.cross(lifted, across);
        let (landing, _) = self.ground_within(crossed, (crossed - from).dot(self.up) + self.mover.skin)?;
        ((landing.impact.point - support.impact.point).dot(self.up) <= height + 0.1 * self.mover.skin)
            .then_some((landing.position, wall))
    }

    fn ground_within(&self, from: DVec3, depth: f64) -> Option<Ground> {
        self.as_ground(&self.mover.sweep(from, self.up * -depth)?)
    }

    fn as_ground(&self, blocker: &Blocker) -> Option<Ground> {
        let (Self { mover, up, .. }, normal, point) = (self, blocker.impact.normal, blocker.impact.point);
        if normal.dot(*up) >= self.min_ground_cosine {
            return Some((*blocker, normal));
        }
        // A round foot on the edge of a step has a steep normal, so look at the surface just past the edge.
        if normal.dot(*up) <= 1e-3
            || point.dot(*up) - self.foot_height(blocker.position) > self.options.step_height.into()
        {
            return None;
        }
        let origin = point + (up * 2.0 - (normal - up * normal.dot(*up)).normalize_or_zero()) * mover.skin;
        self.level_below(origin, 4.0 * mover.skin).map(|hit| (*blocker, hit.normal.into()))
    }

    /// The height of the character's lowest point.
    fn foot_height(&self, position: DVec3) -> f64 {
        (self.mover.shape.core.support(-self.up) + position).dot(self.up) - self.mover.shape.radius
    }

    /// The first surface below a point, if it is level enough to stand on.
    fn level_below(&self, origin: DVec3, depth: f64) -> Option<Hit> {
        let Self { mover, up, .. } = self;
        let ray = Ray { max_distance: depth as f32, layers: mover.layers, ..Ray::new(origin.as_vec3(), -up.as_vec3()) };
        let hit = mover.world.raycast_one(&ray, mover.ignore, &CastOptions::default());
        (hit.flags & Hit::STARTED_INSIDE == 0 && hit.normal.as_dvec3().dot(*up) >= self.min_ground_cosine)
            .then_some(hit)
    }
}
