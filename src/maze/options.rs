//! What to generate, and the checks that refuse an impossible request before any work is done.

use super::MAX_SIDE;
use crate::error::check_limit;
use crate::geometry::check_range;
use crate::random::Random;
use crate::{Error, Result};

/// A method of generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(u32)]
#[non_exhaustive]
pub enum MazeKind {
    /// Rooms in the leaves of a quadtree, joined by corridors.
    Dungeon,
    /// A perfect maze of long, winding passages with few dead ends.
    Winding,
    /// A perfect maze by Wilson's method: every possible maze is equally likely.
    Unbiased,
    /// Natural caverns, joined by tunnels.
    Caves,
}

impl MazeKind {
    pub(crate) const ALL: [Self; 4] = [Self::Dungeon, Self::Winding, Self::Unbiased, Self::Caves];
}

/// How to generate a level. The default is a quadtree dungeon that, from 24 cells a side, is 10% to 80% floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MazeOptions {
    /// Dungeons: the shortest side of a room, in cells.
    pub min_room_size: u32,
    /// Dungeons: the longest side of a room, in cells.
    pub max_room_size: u32,
    /// The method of generation.
    pub kind: MazeKind,
    /// Dungeons: how many times the area may be split. Fewer splits give fewer rooms.
    pub max_depth: u32,
    /// Dungeons and caves: the width of corridors and tunnels, in cells.
    pub corridor_width: u32,
    /// Dungeons: the fraction, from 0 to 1, of neighbouring rooms that get a corridor which they do not need.
    pub loops: f32,
    /// Perfect mazes: the fraction, from 0 to 1, of dead ends that are opened into loops.
    pub braid: f32,
    /// Caves: the fraction of rock before smoothing, from 0 to 0.7.
    pub cave_fill: f32,
    /// Caves: passes of smoothing, at most 32.
    pub cave_smoothing: u32,
}

impl Default for MazeOptions {
    fn default() -> Self {
        Self {
            min_room_size: 4,
            max_room_size: 14,
            kind: MazeKind::Dungeon,
            max_depth: 32,
            corridor_width: 1,
            loops: 0.15,
            braid: 0.0,
            cave_fill: 0.47,
            cave_smoothing: 5,
        }
    }
}

impl MazeOptions {
    /// The defaults, for one kind of level.
    pub fn of(kind: MazeKind) -> Self {
        Self { kind, ..Self::default() }
    }

    pub(super) fn check(&self, width: u32, height: u32) -> Result {
        check_limit("width", width, MAX_SIDE)?;
        check_limit("height", height, MAX_SIDE)?;
        let (least, what) = match self.kind {
            MazeKind::Dungeon => {
                check_size(
                    "options.min_room_size",
                    self.min_room_size,
                    self.max_room_size.min(MAX_SIDE),
                    "`options.max_room_size`",
                )?;
                check_size(
                    "options.corridor_width",
                    self.corridor_width,
                    self.min_room_size,
                    "`options.min_room_size`",
                )?;
                check_range("options.loops", self.loops, 0.0..=1.0)?;
                (self.min_room_size + 2, "a room of `options.min_room_size` and its walls")
            }
            MazeKind::Winding | MazeKind::Unbiased => {
                check_range("options.braid", self.braid, 0.0..=1.0)?;
                (3, "a passage and its walls")
            }
            MazeKind::Caves => {
                check_size("options.corridor_width", self.corridor_width, 64, "the widest tunnel")?;
                check_range("options.cave_fill", self.cave_fill, 0.0..=0.7)?;
                check_limit("options.cave_smoothing", self.cave_smoothing, 32)?;
                (self.corridor_width + 2, "a tunnel of `options.corridor_width` and its walls")
            }
        };
        for (argument, side) in [("width", width), ("height", height)] {
            if side < least {
                return Err(Error::invalid(argument, format_args!("is {side}, but {what} take {least}")));
            }
        }
        Ok(())
    }
}

fn check_size(argument: &'static str, value: u32, most: u32, bound: &str) -> Result {
    if (1..=most).contains(&value) {
        return Ok(());
    }
    Err(Error::invalid(argument, format_args!("is {value}, but must be from 1 to {bound} ({most})")))
}

/// True for the given fraction of calls.
pub(super) fn chance(random: &mut Random, probability: f32) -> bool {
    random.unit() < probability
}
