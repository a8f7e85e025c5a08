//! Splits the area with a quadtree, puts a room in each leaf, and joins neighbours by a random spanning tree (Kruskal).
//!
//! Each leaf ends in a lane as wide as a corridor, outside its room's walls. Corridors bend only in lanes, so none cuts
//! through a room or runs along inside its wall.

use super::options::chance;
use super::tiles::Tiles;
use super::{MazeOptions, Rect, Tile};
use crate::batch::memory::{TryVec, filled};
use crate::geometry::union_find;
use crate::random::Random;
use crate::{NO_ID, Result, pages};

/// A corridor between two rooms: an edge of the graph of rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Link {
    /// The index of one room.
    pub from: u32,
    /// The index of the other, which is greater.
    pub to: u32,
    /// 0 for a corridor of the spanning tree, and 1 for an extra one.
    pub is_loop: u32,
}

/// A cell of a dungeon's quadtree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Partition {
    /// The cells that it covers.
    pub area: Rect,
    /// 0 for the whole level.
    pub depth: u32,
    /// The index of a leaf's room, or NO_ID for a cell that was split.
    pub room: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub rooms: Vec<Rect>,
    pub links: Vec<Link>,
    pub partitions: Vec<Partition>,
}

/// Straight corridors draw a rank below this, and bent ones take this rank, so the tree bends only where it must.
const BENT_RANK: u8 = 3;
const IN_TREE: u8 = u8::MAX;

/// Two rooms whose leaves touch: `from` lies before `to` along the axis.
#[derive(Clone, Copy)]
struct Neighbors {
    from: u32,
    to: u32,
    /// Where the leaf of `to` starts.
    boundary: u16,
    axis: u8,
    rank: u8,
    /// Where their corridor leaves one room and enters the other, if they have one. No doorway lies at 0.
    doorways: [u16; 2],
}

struct Generator<'a> {
    tiles: &'a mut Tiles,
    random: &'a mut Random,
    options: &'a MazeOptions,
    plan: Plan,
    neighbors: Vec<Neighbors>,
    /// The latest room whose leaf covered each row, and each column. Leaves come in Z order, so that is the neighbour.
    latest: [Vec<u32>; 2],
}

pub(super) fn generate(tiles: &mut Tiles, random: &mut Random, options: &MazeOptions) -> Result<Plan> {
    // The last leaves need no lane, so theirs lie outside the level.
    let size = [tiles.width, tiles.height].map(|side| side as u32 + options.corridor_width);
    let latest = [filled(NO_ID, size[1] as usize)?, filled(NO_ID, size[0] as usize)?];
    let mut generator = Generator { tiles, random, options, plan: Plan::default(), neighbors: Vec::new(), latest };
    generator.reserve(size)?;
    generator.divide(Rect::new([0, 0], size), 0)?;
    generator.join_rooms()?;
    generator.dig();
    generator.tiles.raise_walls()?;
    Ok(generator.plan)
}

impl Generator<'_> {
    fn margin(&self) -> u32 {
        2 + self.options.corridor_width
    }

    /// Makes room for a likely number of rooms, since lists that regrow touch twice the fresh memory.
    fn reserve(&mut self, size: [u32; 2]) -> Result {
        let MazeOptions { min_room_size, max_room_size, max_depth, loops, .. } = *self.options;
        let longest = max_room_size.saturating_add(self.margin()).max(2 * (min_room_size + self.margin()));
        let along = |side: u32| (3 * side / longest).div_ceil(2).clamp(1, 1 << max_depth.min(16)) as usize;
        let rooms = along(size[0]) * along(size[1]);
        pages::reserve(&mut self.plan.rooms, rooms)?;
        pages::reserve(&mut self.plan.partitions, rooms * 5 / 3)?;
        pages::reserve(&mut self.plan.links, rooms + (2.0 * loops * rooms as f32) as usize)?;
        pages::reserve(&mut self.neighbors, 3 * rooms)
    }

    /// Each split takes a third off a side, which bounds the recursion.
    fn divide(&mut self, area: Rect, depth: u32) -> Result {
        let [xs, ys] = [0, 1].map(|axis| [area.start(axis), self.cut(area, axis, depth), area.end(axis)]);
        let is_leaf = xs[1] == xs[2] && ys[1] == ys[2];
        let (width, height) =
            (xs[2].min(self.tiles.width as u32) - area.x, ys[2].min(self.tiles.height as u32) - area.y);
        let room = if is_leaf { self.plan.rooms.len() as u32 } else { NO_ID };
        self.plan.partitions.try_push(Partition { area: Rect { width, height, ..area }, depth, room })?;
        if is_leaf {
            return self.add_room(area);
        }
        for (column, row) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let size = [xs[column + 1] - xs[column], ys[row + 1] - ys[row]];
            if !size.contains(&0) {
                self.divide(Rect::new([xs[column], ys[row]], size), depth + 1)?;
            }
        }
        Ok(())
    }

    /// Where to split a side, or its end to leave it whole.
    fn cut(&mut self, area: Rect, axis: usize, depth: u32) -> u32 {
        let (start, end, least) = (area.start(axis), area.end(axis), self.options.min_room_size + self.margin());
        let length = end - start;
        if depth >= self.options.max_depth || length < 2 * least || length - self.margin() <= self.options.max_room_size
        {
            return end;
        }
        let edge = least.max(length / 3);
        self.random.between(start + edge, end - edge)
    }

    fn add_room(&mut self, leaf: Rect) -> Result {
        let space = [leaf.width, leaf.height].map(|side| side - self.margin());
        let size = space.map(|space| {
            let longest = space.min(self.options.max_room_size);
            self.random.between(self.options.min_room_size.max((longest * 3).div_ceil(5)), longest)
        });
        let corner = [0, 1].map(|axis| leaf.start(axis) + 1 + self.random.between(0, space[axis] - size[axis]));
        let (room, to) = (Rect::new(corner, size), self.plan.rooms.len() as u32);
        self.plan.rooms.try_push(room)?;
        for (axis, across) in [(0, 1), (1, 0)] {
            let mut previous = NO_ID;
            for line in leaf.start(across)..leaf.end(across) {
                let from = std::mem::replace(&mut self.latest[axis][line as usize], to);
                if from != previous {
                    let is_straight = self.facing(self.plan.rooms[from as usize], room, across).is_some();
                    let rank = if is_straight { self.random.below(BENT_RANK.into()) as u8 } else { BENT_RANK };
                    let boundary = leaf.start(axis) as u16;
                    self.neighbors.try_push(Neighbors {
                        from,
                        to,
                        boundary,
                        axis: axis as u8,
                        rank,
                        doorways: [0; 2],
                    })?;
                    previous = from;
                }
            }
        }
        Ok(())
    }

    /// The first and last places at which a straight corridor meets both rooms.
    fn facing(&self, a: Rect, b: Rect, across: usize) -> Option<[u32; 2]> {
        let first = a.start(across).max(b.start(across));
        let last = a.end(across).min(b.end(across)) - self.options.corridor_width;
        (first <= last).then_some([first, last])
    }

    /// Kruskal's method, with a pass for each rank in place of a sort.
    fn join_rooms(&mut self) -> Result {
        let mut parents = union_find::singletons(self.plan.rooms.len())?;
        let mut neighbors = std::mem::take(&mut self.neighbors);
        for rank in 0..=BENT_RANK {
            for pair in neighbors.iter_mut().filter(|pair| pair.rank == rank) {
                if union_find::union(&mut parents, pair.from, pair.to) {
                    pair.rank = IN_TREE;
                    self.plan_corridor(pair, false)?;
                }
            }
        }
        for pair in &mut neighbors {
            if pair.rank != IN_TREE && chance(self.random, self.options.loops) {
                self.plan_corridor(pair, true)?;
            }
        }
        self.neighbors = neighbors;
        Ok(())
    }

    /// Digs each room and then the corridors into it, so that a large level passes through the cache once.
    fn dig(&mut self) {
        let mut neighbors = std::mem::take(&mut self.neighbors).into_iter().peekable();
        for room in 0..self.plan.rooms.len() {
            self.tiles.fill(self.plan.rooms[room], Tile::Room);
            while let Some(pair) = neighbors.next_if(|pair| pair.to as usize == room) {
                if pair.doorways != [0; 2] {
                    self.dig_corridor(pair);
                }
            }
        }
    }

    fn plan_corridor(&mut self, pair: &mut Neighbors, is_loop: bool) -> Result {
        self.plan.links.try_push(Link { from: pair.from, to: pair.to, is_loop: is_loop.into() })?;
        let (across, width) = (usize::from(1 - pair.axis), self.options.corridor_width);
        let [from, to] = [pair.from, pair.to].map(|room| self.plan.rooms[room as usize]);
        let doorways = match self.facing(from, to, across) {
            Some(span) => [self.doorway(span); 2],
            None => [from, to].map(|room| self.doorway([room.start(across), room.end(across) - width])),
        };
        pair.doorways = doorways.map(|at| at as u16);
        Ok(())
    }

    fn dig_corridor(&mut self, pair: Neighbors) {
        let (axis, width) = (usize::from(pair.axis), self.options.corridor_width);
        let [from, to] = [pair.from, pair.to].map(|room| self.plan.rooms[room as usize]);
        let [leaves_at, enters_at] = pair.doorways.map(u32::from);
        let (first_door, lane, last_door) = (from.end(axis), u32::from(pair.boundary) - width, to.start(axis) - 1);
        for (mut corner, mut size, tile) in [
            ([first_door, leaves_at], [1, width], Tile::Door),
            ([first_door + 1, leaves_at], [lane - first_door - 1, width], Tile::Corridor),
            ([lane, leaves_at.min(enters_at)], [width, leaves_at.abs_diff(enters_at) + width], Tile::Corridor),
            ([lane + width, enters_at], [last_door - lane - width, width], Tile::Corridor),
            ([last_door, enters_at], [1, width], Tile::Door),
        ] {
            corner.swap(0, axis);
            size.swap(0, axis);
            self.tiles.fill(Rect::new(corner, size), tile);
        }
    }

    /// Keeps out of corners where there is room to.
    fn doorway(&mut self, [first, last]: [u32; 2]) -> u32 {
        let inset = u32::from(last - first >= 2);
        self.random.between(first + inset, last - inset)
    }
}
