//! Spawn points by Poisson disc sampling (dart throwing): allowed cells in a seeded order, each of which rules out the
//! disc round it.

use super::{MAX_SIDE, Maze, Tile};
use crate::Result;
use crate::batch::memory::{TryVec, filled};
use crate::batch::{Appender, Output};
use crate::error::check_limit;
use crate::random::Random;
use glam::IVec2;

/// Where spawn points may lie. They never lie on a door, the entrance or the exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpawnOptions {
    /// The least distance between two points, in cells, in a straight line.
    pub spacing: u32,
    /// The fewest steps from the entrance to a point.
    pub entrance_distance: u32,
    /// Whether to keep out of the corridors of a level that has rooms or caverns.
    pub rooms_only: bool,
}

impl Default for SpawnOptions {
    fn default() -> Self {
        Self { spacing: 4, entrance_distance: 0, rooms_only: true }
    }
}

impl Maze {
    /// Fills `points` with different floor cells, and returns how many there was room for.
    /// Asking for more points leaves the first ones where they were.
    pub fn spawn_points(
        &self,
        seed: u64,
        options: &SpawnOptions,
        points: &mut (impl Output<IVec2> + ?Sized),
    ) -> Result<usize> {
        check_limit("options.spacing", options.spacing, MAX_SIDE)?;
        let (route, tiles) = (self.route()?, &self.tiles);
        let allows_corridors = !options.rooms_only || !tiles.cells.contains(&Tile::Room);
        let mut candidates = Vec::new();
        for (at, (&tile, &distance)) in tiles.cells.iter().zip(&route.distances).enumerate() {
            if (tile == Tile::Room || tile == Tile::Corridor && allows_corridors)
                && distance >= options.entrance_distance
            {
                candidates.try_push(at as u32)?;
            }
        }
        let mut ruled_out = filled(false, tiles.cells.len())?;
        ruled_out[tiles.index(route.entrance)] = true;
        ruled_out[tiles.index(route.exit)] = true;
        let (mut random, mut points, spacing) =
            (Random::new(seed), Appender::new(points.room()), options.spacing as usize);
        while points.count() < points.capacity() && !candidates.is_empty() {
            let at = candidates.swap_remove(random.below(candidates.len() as u32) as usize) as usize;
            if ruled_out[at] {
                continue;
            }
            points.push(tiles.cell(at));
            let (x, y) = (at % tiles.width, at / tiles.width);
            for row in (y + 1).saturating_sub(spacing)..(y + spacing).min(tiles.height) {
                let reach = (spacing.pow(2) - 1 - row.abs_diff(y).pow(2)).isqrt();
                ruled_out[row * tiles.width..][x.saturating_sub(reach)..(x + reach + 1).min(tiles.width)].fill(true);
            }
        }
        Ok(points.count())
    }
}
