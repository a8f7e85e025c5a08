//! The entrance and the exit, by two breadth-first sweeps: the place furthest from anywhere, then the place furthest
//! from that. In a perfect maze no two cells are further apart.

use super::Rect;
use super::tiles::Tiles;
use crate::batch::memory::{TryVec, filled};
use crate::{Error, NO_ID, Result};
use glam::IVec2;

pub(super) const UNREACHED: u32 = NO_ID - 1;

/// The way through a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// Where the player starts. Among several rooms, it is the centre of one.
    pub entrance: IVec2,
    /// The cell furthest from the entrance or, among several rooms, the furthest centre.
    pub exit: IVec2,
    /// The steps from the entrance to the exit.
    pub length: u32,
    /// The steps across edges from the entrance to each cell, at `y * width + x`. Solid cells have [`NO_ID`].
    pub distances: Vec<u32>,
}

impl Route {
    pub(super) fn find(tiles: &Tiles, rooms: &[Rect]) -> Result<Self> {
        let mut distances = filled(0, tiles.cells.len())?;
        let mut furthest_from = |start: usize| -> Result<usize> {
            let last = breadth_first(tiles, start, &mut distances)?;
            let centers = rooms.iter().map(|room| tiles.index(room.center()));
            Ok(centers.max_by_key(|&at| (distances[at], at)).filter(|_| rooms.len() > 1).unwrap_or(last))
        };
        let first = tiles.cells.iter().position(|tile| tile.is_floor());
        let entrance = furthest_from(first.ok_or_else(|| Error::Internal("the level has no floor".into()))?)?;
        let exit = furthest_from(entrance)?;
        Ok(Self { entrance: tiles.cell(entrance), exit: tiles.cell(exit), length: distances[exit], distances })
    }
}

/// Writes every distance from `start`, and returns the last cell reached.
fn breadth_first(tiles: &Tiles, start: usize, distances: &mut [u32]) -> Result<usize> {
    for (distance, tile) in distances.iter_mut().zip(&tiles.cells) {
        *distance = if tile.is_floor() { UNREACHED } else { NO_ID };
    }
    distances[start] = 0;
    let (mut front, mut next, mut length, mut distance) = (vec![start as u32], Vec::new(), 1, 0);
    loop {
        distance += 1;
        if next.len() < 4 * length {
            next.try_resize(8 * length, 0)?;
        }
        let mut reached = 0;
        for at in front[..length].iter().map(|&at| at as usize) {
            for neighbor in [at - tiles.width, at - 1, at + 1, at + tiles.width] {
                // Written without a branch, which a maze would mispredict.
                let is_new = distances[neighbor] == UNREACHED;
                distances[neighbor] = std::hint::select_unpredictable(is_new, distance, distances[neighbor]);
                next[reached] = neighbor as u32;
                reached += usize::from(is_new);
            }
        }
        if reached == 0 {
            return Ok(front[length - 1] as usize);
        }
        std::mem::swap(&mut front, &mut next);
        length = reached;
    }
}
