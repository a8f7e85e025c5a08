//! A kinematic character controller. A character is any moving convex collider.

mod ground;
mod walk;

use super::slide::{Mover, skin_at};
use super::{Collider, World};
use crate::batch::Output;
use crate::collision::convex::{Convex, Core};
use crate::collision::frame::Frame;
use crate::collision::shape::placed::Placed;
use crate::error::check_length;
use crate::geometry::{MAGNITUDES, MAX_COORDINATE, OUT_OF_RANGE, check_range, check_vector, is_in_range, max};
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

/// How characters move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterOptions {
    /// Away from the ground. Zero means that there is no ground, as in a top-down game: everything is a wall.
    pub up: Vec3,
    /// The steepest ground that can be stood on and climbed, in radians.
    pub max_slope: f32,
    /// The highest step that is climbed without a jump, measured from the ground at its foot.
    pub step_height: f32,
    /// The highest step that a grounded character goes down without leaving the ground. With 0 it is never pulled down.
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
    /// The collider that it stands on, or [`NO_ID`](crate::NO_ID).
    pub ground: u32,
    /// The normal of the last wall that it met, or zero.
    pub wall_normal: Vec3,
    /// That wall's collider, or [`NO_ID`](crate::NO_ID).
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
        let min_ground_cosine = max(libm::cos(options.max_slope.into()) - 1e-5, 1e-3);
        let up = options.up.as_dvec3().normalize_or_zero();
        let (step_height, snap_distance) = (options.step_height.into(), options.snap_distance.into());
        for ((&id, displacement), out) in ids.iter().zip(displacements).zip(moves) {
            let collider = self.live(0, id)?;
            let (start, shape) = (collider.body.placement.position, character_shape(collider).expect("it was checked"));
            let skin = skin_at(start.into(), options.skin.into());
            let mover = Mover { world: self, shape, skin, layers: options.layers, ignore: id, is_sticky: false };
            let mut moved = Character { mover, up, min_ground_cosine, step_height, snap_distance }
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

/// One character during its move.
struct Character<'a> {
    mover: Mover<'a>,
    up: DVec3,
    /// The cosine of the steepest slope that is ground.
    min_ground_cosine: f64,
    step_height: f64,
    snap_distance: f64,
}
