//! Characters.

use super::body::IgraBody;
use super::world::IgraWorld;
use crate::collision::{CharacterMove, CharacterOptions, CharacterTouch};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::options::{self, options_for};
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable};

/// A move's flag: it stands on ground that is not too steep.
pub const IGRA_CHARACTER_GROUNDED: u32 = 1;
/// A move's flag: a wall or a steep slope turned it aside.
pub const IGRA_CHARACTER_HIT_WALL: u32 = 2;
/// A move's flag: something stopped its rise.
pub const IGRA_CHARACTER_HIT_CEILING: u32 = 4;
/// A move's flag: it has come down on ground that is too steep to stand on.
pub const IGRA_CHARACTER_ON_STEEP: u32 = 8;
/// The most touches that are kept of one character's move. The ground that it ends on is always among them.
pub const IGRA_MAX_CHARACTER_TOUCHES: u32 = 32;

const _: () = assert!(
    IGRA_CHARACTER_GROUNDED == CharacterMove::GROUNDED
        && IGRA_CHARACTER_HIT_WALL == CharacterMove::HIT_WALL
        && IGRA_CHARACTER_HIT_CEILING == CharacterMove::HIT_CEILING
        && IGRA_CHARACTER_ON_STEEP == CharacterMove::ON_STEEP
        && IGRA_MAX_CHARACTER_TOUCHES as usize == CharacterTouch::MAX_PER_MOVE
);

/// How characters move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCharacterOptions {
    /// Set by `igra_character_options_init`.
    pub struct_size: u32,
    /// Away from the ground. Zero means that everything is a wall, as in a top-down game. Default +y.
    pub up: IgraVec3,
    /// The steepest ground that can be stood on and climbed, in radians. Default pi / 4.
    pub max_slope: f32,
    /// The highest step that is climbed without a jump, measured from the ground at its foot. Default 0.3.
    pub step_height: f32,
    /// The highest step that it goes down without leaving the ground. With 0 it is never pulled down. Default 0.3.
    pub snap_distance: f32,
    /// The gap that is kept round a character, above 0. Default 0.01.
    pub skin: f32,
    /// The layers that block characters. Default all.
    pub layers: u32,
    /// Whether a character is carried by the ground that it stood on, as that moves and turns. Default 0.
    pub ride_platforms: u32,
}

options_for! {
    options: IgraCharacterOptions => CharacterOptions { up, max_slope, step_height, snap_distance, skin, layers, ride_platforms }
}

/// Where a character's move ended.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCharacterMove {
    /// The collider's new position.
    pub position: IgraVec3,
    /// IGRA_CHARACTER_GROUNDED, IGRA_CHARACTER_HIT_WALL, IGRA_CHARACTER_HIT_CEILING and IGRA_CHARACTER_ON_STEEP.
    pub flags: u32,
    /// The normal of the ground, or zero in the air.
    pub ground_normal: IgraVec3,
    /// The collider that it stands on, or IGRA_NO_ID.
    pub ground: u32,
    /// The normal of the last wall that it met, or zero.
    pub wall_normal: IgraVec3,
    /// That wall's collider, or IGRA_NO_ID.
    pub wall: u32,
}

/// Something that a character touched in a move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCharacterTouch {
    /// The character.
    pub character: u32,
    /// What it touched.
    pub collider: u32,
    /// The triangle of a mesh or heightfield, the part of a compound, or IGRA_NO_ID.
    pub triangle: u32,
    /// What that was to it: a single flag of a move.
    pub flags: u32,
    /// On the collider.
    pub point: IgraVec3,
    /// Out of the collider.
    pub normal: IgraVec3,
    /// How far this collider carried it, if it rode it. Over the frame's time, that is the ground's velocity.
    pub carried: IgraVec3,
    /// How the collider turned meanwhile, in world space.
    pub turn: IgraQuat,
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_character_options_init(options: *mut IgraCharacterOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_character_options_init", move || unsafe { options::init(options, size) })
}

/// Moves each collider by its displacement, sliding along walls, climbing slopes and steps, and keeping to the ground.
/// A character is any convex collider that is not static. Gravity is the caller's to add. They move in turn, so each is
/// blocked by where the earlier ones ended. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_move_characters(
    world: IgraWorld,
    ids: *const u32,
    displacements: *const IgraVec3,
    count: u32,
    options: *const IgraCharacterOptions,
    moves: *mut IgraCharacterMove,
) -> IgraStatus {
    // SAFETY: the caller lends `ids`, `displacements` and `options` to read, and `moves` to write.
    guard("igra_world_move_characters", move || unsafe {
        let (mut world, count) = (world.write("world")?, args::count("count", count)?);
        let (ids, displacements) =
            (args::slice("ids", ids, count)?, args::slice("displacements", displacements, count)?);
        world.move_characters(
            ids,
            displacements,
            &IgraCharacterOptions::read(options)?,
            args::out_slice("moves", moves, count)?,
        )
    })
}

/// Writes what the characters touched in the last call that moved any, character by character and in the order met. A
/// grounded character's last touch is its ground. Saves leave them out. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_character_touches(
    world: IgraWorld,
    touches: *mut IgraCharacterTouch,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `touches` and `needed` to write.
    guard("igra_world_character_touches", move || unsafe {
        let world = world.read("world")?;
        args::out_buffer("touches", touches, capacity, needed)?.copy_from(world.character_touches())
    })
}

/// Gives a character another convex body if there is room for it, as for standing up, and writes 1. Otherwise it writes
/// 0. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_reshape_character(
    world: IgraWorld,
    id: u32,
    body: *const IgraBody,
    options: *const IgraCharacterOptions,
    fits: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `body` and `options` to read, and `fits` to write.
    guard("igra_world_reshape_character", move || unsafe {
        let mut world = world.write("world")?;
        let (body, fits) = (args::input::<_, IgraBody>("body", body)?, args::output("fits", fits)?);
        let body = body.to_body("body", 0).map_err(|error| error.blaming("body", None))?;
        fits.write(u32::from(world.reshape_character(id, &body, &IgraCharacterOptions::read(options)?)?))
    })
}
