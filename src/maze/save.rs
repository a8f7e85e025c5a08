//! A level's save: two bits a cell, and a dungeon's plan. Walls and the route follow from them.

use super::route::UNREACHED;
use super::{Link, MAX_SIDE, Maze, Partition, Plan, Rect, Tile, Tiles};
use crate::batch::memory::filled;
use crate::save::{Body, Format, List, saved_as};
use crate::{NO_ID, Result};
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"MAZE", name: "maze" };
/// By a cell's two bits. A wall is saved as void.
const TILES_V1: [Tile; 4] = [Tile::Void, Tile::Room, Tile::Corridor, Tile::Door];

saved_as! { struct RectV1 for Rect { x: u32, y: u32, width: u32, height: u32 } }
saved_as! { struct LinkV1 for Link { from: u32, to: u32, is_loop: u32 } }
saved_as! { struct PartitionV1 for Partition { area: RectV1, depth: u32, room: u32 } }

/// The width, the height, the cells, the rooms, their links and the quadtree.
#[derive(Serialize, Deserialize)]
struct MazeV1<'a>(u32, u32, &'a [u8], List<RectV1>, List<LinkV1>, List<PartitionV1>);

impl<'a> Body<'a> for MazeV1<'a> {}

impl Maze {
    /// The level, as bytes that load on any machine.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut packed = filled(0u8, self.tiles().len().div_ceil(4))?;
        for (at, &tile) in self.tiles().iter().enumerate() {
            let code = TILES_V1.iter().position(|&saved| saved == tile).unwrap_or(0);
            packed[at / 4] |= (code as u8) << (at % 4 * 2);
        }
        let (rooms, links) = (List::of(self.rooms().iter().copied())?, List::of(self.links().iter().copied())?);
        let partitions = List::of(self.partitions().iter().copied())?;
        FORMAT.write(&MazeV1(self.width(), self.height(), &packed, rooms, links, partitions))
    }

    /// Makes a level from what [`Maze::save`] gave.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let MazeV1(width, height, packed, rooms, links, partitions) = FORMAT.read(bytes)?;
        let plan = Plan { rooms: rooms.convert()?, links: links.convert()?, partitions: partitions.convert()? };
        let require = |holds: bool, cause: &str| if holds { Ok(()) } else { Err(FORMAT.damaged(cause)) };
        let has_size = [width, height].iter().all(|side| (3..=MAX_SIDE).contains(side));
        require(has_size && packed.len() == (width * height).div_ceil(4) as usize, "its size is wrong")?;
        let mut tiles = Tiles::new(width, height)?;
        for (at, tile) in tiles.cells.iter_mut().enumerate() {
            *tile = TILES_V1[usize::from(packed[at / 4] >> (at % 4 * 2) & 3)];
        }
        let is_floor = |x: u32, y: u32| tiles.cells[(y * width + x) as usize].is_floor();
        let leaks = (0..width).any(|x| is_floor(x, 0) || is_floor(x, height - 1))
            || (0..height).any(|y| is_floor(0, y) || is_floor(width - 1, y));
        require(!leaks && packed.iter().any(|&codes| codes != 0), "its border is open, or it has no floor")?;
        let fits = |area: &Rect| {
            area.x < width
                && area.y < height
                && (1..=width - area.x).contains(&area.width)
                && (1..=height - area.y).contains(&area.height)
        };
        let is_room = |room: u32| (room as usize) < plan.rooms.len();
        let is_sound = plan.rooms.iter().all(|room| fits(room) && tiles.cells[tiles.index(room.center())].is_floor())
            && plan.links.iter().all(|link| is_room(link.from) && is_room(link.to))
            && plan.partitions.iter().all(|cell| fits(&cell.area) && (cell.room == NO_ID || is_room(cell.room)));
        require(is_sound && tiles.cells.iter().any(|tile| tile.is_floor()), "its rooms do not match its tiles")?;
        tiles.raise_walls()?;
        let maze = Self { tiles, plan, route: Default::default() };
        require(!maze.route()?.distances.contains(&UNREACHED), "its floor is not connected")?;
        Ok(maze)
    }
}
