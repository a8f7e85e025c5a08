//! The sheet of tiles that every generator digs into.

use crate::batch::memory::{TryVec, filled};
use crate::{Result, pages};
use glam::IVec2;

/// What fills a cell of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(u8)]
#[non_exhaustive]
pub enum Tile {
    /// Solid rock that no floor touches.
    Void,
    /// Solid, and touches floor at an edge or a corner.
    Wall,
    /// The floor of a room or a cavern.
    Room,
    /// The floor of a corridor, a passage or a tunnel.
    Corridor,
    /// Floor where a corridor passes through a room's wall.
    Door,
}

impl Tile {
    /// Whether it can be walked on.
    #[inline]
    pub fn is_floor(self) -> bool {
        self as u8 >= Self::Room as u8
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Rect {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// The middle cell, or the later of two.
    pub fn center(&self) -> IVec2 {
        IVec2::new((self.x + self.width / 2) as i32, (self.y + self.height / 2) as i32)
    }

    pub(super) fn new([x, y]: [u32; 2], [width, height]: [u32; 2]) -> Self {
        Self { x, y, width, height }
    }

    pub(super) fn start(&self, axis: usize) -> u32 {
        [self.x, self.y][axis]
    }

    pub(super) fn end(&self, axis: usize) -> u32 {
        [self.x + self.width, self.y + self.height][axis]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tiles {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<Tile>,
}

impl Tiles {
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let (width, height) = (width as usize, height as usize);
        Ok(Self { width, height, cells: pages::filled(Tile::Void, width * height)? })
    }

    pub fn index(&self, cell: IVec2) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    pub fn cell(&self, index: usize) -> IVec2 {
        IVec2::new((index % self.width) as i32, (index / self.width) as i32)
    }

    pub fn fill(&mut self, area: Rect, tile: Tile) {
        for y in area.y..area.end(1) {
            self.cells[y as usize * self.width + area.x as usize..][..area.width as usize].fill(tile);
        }
    }

    /// Turns the void that touches floor into wall.
    pub fn raise_walls(&mut self) -> Result {
        let width = self.width;
        let mut near_floor = filled(false, width + 2)?;
        for y in 0..self.height {
            let [above, here, below] =
                [y.saturating_sub(1), y, (y + 1).min(self.height - 1)].map(|y| &self.cells[y * width..][..width]);
            for (x, near) in near_floor[1..][..width].iter_mut().enumerate() {
                *near = above[x].is_floor() | here[x].is_floor() | below[x].is_floor();
            }
            let [left, middle, right] = [0, 1, 2].map(|shift| &near_floor[shift..][..width]);
            for (x, tile) in self.cells[y * width..][..width].iter_mut().enumerate() {
                let solid = if left[x] | middle[x] | right[x] { Tile::Wall } else { Tile::Void };
                *tile = if tile.is_floor() { *tile } else { solid };
            }
        }
        Ok(())
    }

    /// Covers the wanted cells exactly once with rectangles, each as wide and then as tall as it can be.
    pub fn cover(&self, merge: bool, wanted: &dyn Fn(usize) -> bool) -> Result<Vec<Rect>> {
        let mut rects = Vec::new();
        let mut free_from_row = filled(0, self.width)?;
        for y in 0..self.height {
            for x in 0..self.width {
                let is_free = |x: usize| free_from_row[x] <= y && wanted(y * self.width + x);
                if is_free(x) {
                    let right = (x + 1..self.width).find(|&x| !merge || !is_free(x)).unwrap_or(self.width);
                    let is_whole = |y: usize| merge && (x..right).all(|x| wanted(y * self.width + x));
                    let bottom = (y + 1..self.height).find(|&y| !is_whole(y)).unwrap_or(self.height);
                    free_from_row[x..right].fill(bottom);
                    rects.try_push(Rect::new([x as u32, y as u32], [(right - x) as u32, (bottom - y) as u32]))?;
                }
            }
        }
        Ok(rects)
    }
}
