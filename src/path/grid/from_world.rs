//! Makes a grid by probing a collision world, and finds the places for waypoints on one.

use super::lattice::{CornerRule, DIRECTIONS, Lattice, Neighbors, bits_of, pack};
use super::{Grid, GridOptions};
use crate::batch::memory::filled;
use crate::batch::pool;
use crate::collision::World;
use crate::geometry::{Aabb, is_in_range, set_bits};
use crate::path::WalkOptions;
use crate::path::walkability::{GroundPoint, Walkability};
use crate::{Error, Result};
use glam::{IVec2, Vec2, Vec3};

impl Grid {
    /// Covers a box of a world with cells, from its lowest corner, which replaces the options' origin.
    ///
    /// A cell lies on the highest surface in the box, and keeps its height. It costs 1 if the unit can stand at its
    /// centre, and is otherwise a wall. Where the unit cannot walk between two neighbours, the higher is a wall too.
    /// Without `on_ground`, all cells lie halfway up the box. The grid has `wide_lines`.
    pub fn from_world(world: &World, bounds: &Aabb, walk: &WalkOptions, options: &GridOptions) -> Result<Self> {
        if !(is_in_range(bounds.min) && bounds.max.is_finite() && bounds.is_valid()) {
            return Err(Error::invalid("bounds", "is not finite, starts past 1e9, or is inside out"));
        }
        let mut options = *options;
        (options.layout.origin, options.wide_lines) = (bounds.min, true);
        options.layout.check()?;
        let (plane, size) = (options.layout.plane, bounds.max - bounds.min);
        let up = plane.lift(Vec2::ZERO, 1.0);
        let half_depth = size.dot(up) / 2.0;
        // The box may be the level's own bounds, with ground exactly at its top or bottom.
        let (reach, walk) = (half_depth + walk.radius / 100.0, Walkability::new(world, walk, up)?);

        let shape = Lattice::new(0, 0, options.neighbors, options.corner_rule);
        let spacing = Vec2::new(1.0, shape.centre(IVec2::Y).y - 0.5) * options.layout.cell_size;
        let [width, height] =
            (plane.flatten(size) / spacing - 1e-3).to_array().map(|cells| (libm::ceilf(cells) as u32).max(1));
        let (count, columns) = (Self::cell_count(width, height)?, width as usize);
        let mut ground_points = filled(None, count)?;
        pool::for_each(count.saturating_mul(500), ground_points.chunks_mut(columns).enumerate(), |(y, row)| {
            for (x, ground_point) in (0..).zip(row) {
                let flat = shape.centre(IVec2::new(x, y as i32)) * options.layout.cell_size;
                let middle = bounds.min + plane.lift(flat, half_depth);
                *ground_point = walk.ground_point(middle, reach, reach).map(|at| (at, walk.fits(at)));
            }
        });

        let (mut terrain, mut heights) = (filled(0, count)?, filled(0.0, count)?);
        for (cell, (at, fits)) in ground_points.iter().enumerate().filter_map(|(cell, found)| Some((cell, (*found)?))) {
            (terrain[cell], heights[cell]) = (u8::from(fits), (at.point - bounds.min).dot(up));
        }
        // Straight lines cross between four open cells even where steps cannot.
        let probed = match options.neighbors {
            Neighbors::Four => Lattice::new(width, height, Neighbors::Eight, CornerRule::BothOpen),
            neighbors => Lattice::new(width, height, neighbors, options.corner_rule),
        };
        let stands = |cell: IVec2| {
            probed.contains(cell) && matches!(ground_points[(cell.y * probed.width + cell.x) as usize], Some((_, true)))
        };
        let ground_point = |cell: usize| ground_points[cell].map_or(GroundPoint::default(), |(at, _)| at);
        pool::for_each(count.saturating_mul(5000), terrain.chunks_mut(columns).enumerate(), |(y, row)| {
            for (x, byte) in row.iter_mut().enumerate().filter(|(_, byte)| **byte != 0) {
                let (own, cell) = (y * columns + x, IVec2::new(x as i32, y as i32));
                let open = bits_of(DIRECTIONS.map(|step| stands(cell + step)));
                let beside = |direction: usize| {
                    own.wrapping_add_signed(DIRECTIONS[direction].dot(IVec2::new(1, width as i32)) as isize)
                };
                let mut lower = set_bits(probed.moves(pack(cell), open))
                    .map(beside)
                    .filter(|&other| (heights[other], other) < (heights[own], own));
                *byte = u8::from(lower.all(|other| walk.goes(ground_point(own), ground_point(other))));
            }
        });
        let mut grid = Self::new(width, height, &terrain, &options)?;
        grid.set_heights(&heights)?;
        Ok(grid)
    }

    /// The centres of the open cells at the outer corners of walls, row by row. Every tight path bends only there.
    pub fn waypoints(&self) -> impl Iterator<Item = Vec3> {
        let is_at_corner = |&cell: &IVec2| {
            let open = |direction: usize| self.is_open(cell + DIRECTIONS[direction]);
            if self.lattice.is_hex() {
                // Round a hexagon, a wall that touches one side only is a corner.
                let open = |at: usize| open(self.lattice.compass(cell.y)[at % 6].into());
                return (0..6).any(|at| !open(at) && open(at + 1) && open(at + 5));
            }
            (0..4).any(|side| !open(4 + side) && open(side) && open((side + 1) % 4))
        };
        self.lattice
            .bounds()
            .cells()
            .filter(|&cell| self.is_open(cell))
            .filter(is_at_corner)
            .map(|cell| self.position_of(cell))
    }
}
