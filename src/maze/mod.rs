//! Seeded level generation.

mod dungeon;

use crate::error::check_limit;
use crate::{Error, Result};

/// The greatest width or height of a level, in cells.
pub const MAX_SIDE: u32 = 16_384;

/// How to generate a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MazeOptions {
    /// The shortest side of a room, in cells.
    pub min_room_size: u32,
    /// The longest side of a room, in cells.
    pub max_room_size: u32,
}

impl Default for MazeOptions {
    fn default() -> Self {
        Self { min_room_size: 4, max_room_size: 14 }
    }
}

/// A generated level. Its border is solid, and all its floor is connected through shared edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    terrain: Vec<u8>,
}

impl Maze {
    /// Generates a level. A seed with the same size and options gives the same level everywhere.
    pub fn generate(seed: u64, width: u32, height: u32, options: &MazeOptions) -> Result<Self> {
        if !(1..=options.max_room_size.min(MAX_SIDE)).contains(&options.min_room_size) {
            return Err(Error::invalid("options.min_room_size", "must be from 1 to `options.max_room_size`"));
        }
        for (argument, side) in [("width", width), ("height", height)] {
            check_limit(argument, side, MAX_SIDE)?;
            let least = options.min_room_size + 2;
            if side < least {
                return Err(Error::invalid(argument, format_args!("is {side}, but a room and its walls take {least}")));
            }
        }
        Ok(Self { terrain: dungeon::generate(seed, width, height, options)? })
    }

    /// One byte per cell, at `y * width + x`: 1 for floor, 0 otherwise.
    pub fn terrain(&self) -> &[u8] {
        &self.terrain
    }
}
