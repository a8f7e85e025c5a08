//! Generated levels.

use super::args;
use super::guard::guard;
use super::handle::{Handle, handle};
use super::options::{self, Options};
use super::types::*;
use crate::maze::{self, Maze, MazeOptions};
use bytemuck::{Pod, Zeroable};

/// The greatest width or height of a maze, in cells.
pub const IGRA_MAX_MAZE_SIDE: u32 = 16_384;
const _: () = assert!(IGRA_MAX_MAZE_SIDE == maze::MAX_SIDE);

/// A generated level. It never changes, so every call on it is a reader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMaze {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraMaze => Maze);

/// How to generate a level. The default is a quadtree dungeon, from 24 cells a side, that is 10% to 80% floor.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMazeOptions {
    /// Set by `igra_maze_options_init`.
    pub struct_size: u32,
    /// The shortest side of a room, in cells. Default 4.
    pub min_room_size: u32,
    /// The longest side of a room, in cells. Default 14.
    pub max_room_size: u32,
}

impl Options for IgraMazeOptions {
    fn defaults() -> Self {
        let MazeOptions { min_room_size, max_room_size } = MazeOptions::default();
        Self { struct_size: 0, min_room_size, max_room_size }
    }
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_options_init(options: *mut IgraMazeOptions, size: u32) -> IgraStatus {
    guard("igra_maze_options_init", || unsafe { options::init(options, size) })
}

/// Generates a level. A seed with the same size and options gives the same level everywhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_create(
    seed: u64,
    width: u32,
    height: u32,
    options: *const IgraMazeOptions,
    out: *mut IgraMaze,
) -> IgraStatus {
    guard("igra_maze_create", || unsafe {
        let out = args::output("out", out)?;
        let IgraMazeOptions { min_room_size, max_room_size, .. } = options::read(options)?;
        *out = IgraMaze::new(Maze::generate(seed, width, height, &MazeOptions { min_room_size, max_room_size })?)?;
        Ok(())
    })
}

/// Writes width * height bytes, ready for `igra_grid_create`: 1 for floor, 0 otherwise.
/// The border is solid, and all floor is connected through shared edges. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_terrain(
    maze: IgraMaze,
    terrain: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    guard("igra_maze_terrain", || unsafe {
        let maze = maze.read("maze")?;
        args::buffer("terrain", terrain, capacity, needed)?.copy_from(maze.terrain())
    })
}

/// Frees the level.
#[unsafe(no_mangle)]
pub extern "C" fn igra_maze_destroy(maze: IgraMaze) -> IgraStatus {
    guard("igra_maze_destroy", || maze.destroy("maze"))
}
