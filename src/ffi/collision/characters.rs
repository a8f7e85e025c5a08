//! Characters.

use super::world::IgraWorld;
use crate::collision::{CharacterMove, CharacterOptions};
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

const _: () = assert!(
    IGRA_CHARACTER_GROUNDED == CharacterMove::GROUNDED
        && IGRA_CHARACTER_HIT_WALL == CharacterMove::HIT_WALL
        && IGRA_CHARACTER_HIT_CEILING == CharacterMove::HIT_CEILING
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
}

options_for! {
    options: IgraCharacterOptions => CharacterOptions { up, max_slope, step_height, snap_distance, skin, layers }
}

/// Where a character's move ended.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCharacterMove {
    /// The collider's new position.
    pub position: IgraVec3,
    /// IGRA_CHARACTER_GROUNDED, IGRA_CHARACTER_HIT_WALL and IGRA_CHARACTER_HIT_CEILING.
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
