//! A kinematic character controller. A character is any moving convex collider.

mod ground;
mod lifts;
mod riding;
mod touches;
mod walk;

pub(super) use riding::Footing;
pub use touches::CharacterTouch;

use super::nearby::Nearby;
use super::slide::{GroundRule, Mover, skin_at};
use super::{Collider, World};
use crate::batch::scratch::Scratch;
use crate::batch::{Out, Output};
use crate::collision::Body;
use crate::collision::convex::{Convex, Core};
use crate::collision::frame::Frame;
use crate::collision::shape::placed::Placed;
use crate::error::check_length;
use crate::geometry::{MAGNITUDES, MAX_COORDINATE, check_range, check_vector, check_vectors, is_in_range, max, min};
use crate::{Error, NO_ID, Result};
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use touches::Touches;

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
    /// Whether a character is carried by the ground that it stood on, as that moves and turns, before its own displacement.
    pub ride_platforms: bool,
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
            ride_platforms: false,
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

    /// The margin lets a slope of exactly the limit be climbed.
    fn ground_rule(&self) -> GroundRule {
        let min_cosine = max(libm::cos(self.max_slope.into()) - 1e-5, 1e-3);
        GroundRule { up: self.up.as_dvec3().normalize_or_zero(), min_cosine }
    }
}

/// Where a character's move ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct CharacterMove {
    /// The collider's new position.
    pub position: Vec3,
    /// [`CharacterMove::GROUNDED`], [`CharacterMove::HIT_WALL`], [`CharacterMove::HIT_CEILING`] and
    /// [`CharacterMove::ON_STEEP`].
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
    /// It has come down on ground that is too steep to stand on.
    pub const ON_STEEP: u32 = 8;

    /// Whether it stands on ground that is not too steep.
    pub fn is_grounded(&self) -> bool {
        self.flags & Self::GROUNDED != 0
    }
}

/// A convex body's shape, round the origin.
fn character_shape(body: &Body) -> Option<Convex<'_>> {
    match Placed::in_frame(&body.shape, Frame { origin: DVec3::ZERO, ..Frame::new(&body.placement) }) {
        Placed::Convex(shape) if !matches!(shape.core, Core::Plane(..)) => Some(shape),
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
        self.check_characters(ids)?;
        check_vectors("displacements", displacements.iter().copied())?;
        let room = ids.len().saturating_mul(CharacterTouch::MAX_PER_MOVE);
        self.touches.try_reserve(room.saturating_sub(self.touches.len()))?;
        static NEARBY: Scratch<Nearby> = Scratch::new();
        NEARBY.with(|nearby| {
            nearby.reserve().and_then(|()| self.move_checked(ids, displacements, options, moves, nearby))
        })
    }

    fn move_checked(
        &mut self,
        ids: &[u32],
        displacements: &[Vec3],
        options: &CharacterOptions,
        moves: &mut [Out<CharacterMove>],
        nearby: &mut Nearby,
    ) -> Result {
        let rule = options.ground_rule();
        if options.ride_platforms {
            Footing::reserve(&mut self.footings, &self.ids, ids)?;
        }
        if self.may_have_lifts {
            Footing::reserve(&mut self.lifts, &self.ids, ids)?;
        }
        if options.ride_platforms || self.may_have_lifts {
            // All ride first, so that none walks into another that has yet to catch up with its platform.
            for &id in ids {
                let start = self.live(0, id)?.body.placement.position.into();
                if options.ride_platforms {
                    self.ride(id, options, rule)?;
                }
                self.meet_lift(id, start, options, rule)?;
            }
        }
        let mut list = std::mem::take(&mut self.touches);
        let (step_height, snap_distance) = (options.step_height.into(), options.snap_distance.into());
        list.clear();
        for ((&id, displacement), out) in ids.iter().zip(displacements).zip(moves) {
            let (body, first) = (&self.live(0, id)?.body, list.len());
            let (mover, touches) = (self.character_mover(id, body, options, rule), Touches::new(&mut list, id));
            let (character, start) =
                (Character { mover, touches, step_height, snap_distance }, body.placement.position.into());
            character.mover.gather(character.surroundings(start, displacement.as_dvec3()), nearby);
            let mover = Mover { nearby: Some(nearby), ..character.mover };
            let mut moved = Character { mover, ..character }.walk(start, displacement.as_dvec3());
            if !is_in_range(moved.position) {
                moved.position = body.placement.position;
            }
            out.set(moved);
            self.move_to(&[id], &[moved.position], None)?;
            self.end_ride(id, if options.ride_platforms { moved.ground } else { NO_ID }, &mut list[first..]);
            if self.may_have_lifts {
                self.note_lift(id, moved.ground, options, rule)?;
            }
        }
        self.touches = list;
        Ok(())
    }

    /// What the characters touched in the last [`World::move_characters`], character by character and in the order met.
    /// A grounded character's last touch is its ground. Saves leave them out.
    pub fn character_touches(&self) -> &[CharacterTouch] {
        &self.touches
    }

    /// Gives a character another convex body if there is room for it, as for standing up. False if there is not.
    pub fn reshape_character(&mut self, id: u32, body: &Body, options: &CharacterOptions) -> Result<bool> {
        options.check()?;
        self.check_characters(&[id]).map_err(|error| error.blaming("id", None))?;
        if let Some(fault) = body.fault().or_else(|| character_shape(body).is_none().then_some("is not convex")) {
            return Err(Error::invalid("body", fault));
        }
        let intrusion = |body: &Body| {
            let mover = self.character_mover(id, body, options, options.ground_rule());
            let least = walk::INTRUSION * mover.skin;
            let gap = mover.nearest(body.placement.position.into(), least).map_or(least, |(_, gap)| gap);
            (least - min(gap, least), mover.skin)
        };
        // Whatever is already pressing into it does not keep it from crouching.
        let collider = self.live(0, id)?;
        let ((before, skin), (after, _)) = (intrusion(&collider.body), intrusion(body));
        let fits = after <= before + 0.1 * skin;
        if fits {
            self.replace(&[id], &[Collider { body: body.clone(), ..collider.clone() }])?;
        }
        Ok(fits)
    }

    fn check_characters(&self, ids: &[u32]) -> Result {
        for (index, id) in ids.iter().enumerate() {
            let collider = self.live(index, *id)?;
            if collider.is_static || character_shape(&collider.body).is_none() {
                return Err(Error::invalid_item("ids", index, "is static or not convex, so it cannot be a character"));
            }
        }
        Ok(())
    }

    fn character_mover<'a>(
        &'a self,
        id: u32,
        body: &'a Body,
        options: &CharacterOptions,
        rule: GroundRule,
    ) -> Mover<'a> {
        Mover {
            world: self,
            shape: character_shape(body).expect("it was checked"),
            skin: skin_at(body.placement.position.into(), options.skin.into()),
            layers: options.layers,
            ignore: self.own_parts(id),
            is_sticky: false,
            ground: rule,
            carrier: NO_ID,
            nearby: None,
        }
    }
}

/// One character during its move.
struct Character<'a> {
    mover: Mover<'a>,
    touches: Touches<'a>,
    step_height: f64,
    snap_distance: f64,
}
