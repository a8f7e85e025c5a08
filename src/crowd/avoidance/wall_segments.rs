//! The wall segments near agents on a grid, as hard constraints. This is the fast path for an agent whose reach in a
//! step lies within a block of two by two cells, as it does for most.

use super::agent_lanes::AgentLanes;
use super::lanes::{Floats, MOST_LANES, Mask, Vectors, splat};
use super::linear_program::LinearProgram;
use crate::crowd::ground::{FIT, GridTerrain};
use crate::path::Grid;
use fearless_simd::prelude::*;
use glam::IVec2;

/// Each agent's cell, and the three between it and one of its corners.
pub struct WallSegments<S: Simd> {
    simd: S,
    origin: Vectors<S>,
    cell_size: f32,
    rounding: f32,
    cell: Vectors<S>,
    /// Towards the others: -1 or 1, or 0 where the agent cannot leave its column or row.
    side: Vectors<S>,
    /// Along x, along y and across the corner.
    is_wall: [Mask<S>; 3],
    /// Whose reach lies within the block. The rest says nothing of other lanes.
    pub fits: Mask<S>,
}

impl<S: Simd> WallSegments<S> {
    #[inline(always)]
    pub fn new(simd: S, terrain: &GridTerrain, position: Vectors<S>, reach: Floats<S>, lanes: Mask<S>) -> Self {
        let (&GridTerrain { grid, size: cell_size, rounding, .. }, zero) = (terrain, Vectors::zero(simd));
        let (origin, none) = (Vectors::splat(simd, terrain.origin), Mask::<S>::splat(simd, false));
        let mut segments =
            Self { simd, origin, cell_size, rounding, cell: zero, side: zero, is_wall: [none; 3], fits: none };
        let reach = Vectors { x: reach, y: reach };
        let (low, cell, high) =
            (segments.cell_at(position - reach), segments.cell_at(position), segments.cell_at(position + reach));
        let span = high - low;
        segments.fits = lanes & span.x.simd_le(1.0) & span.y.simd_le(1.0) & cell.length_squared().simd_lt(1e12);
        segments.cell = zero.replaced(segments.fits, cell);
        segments.side = zero.replaced(segments.fits, (low - cell) + (high - cell));
        let (far, mut corners, mut terrain) = (segments.cell + segments.side, [[0; MOST_LANES]; 4], [0; MOST_LANES]);
        let width = Floats::<S>::LEN;
        for (whole, floats) in corners.iter_mut().zip([segments.cell.x, segments.cell.y, far.x, far.y]) {
            floats.to_int::<S::i32s>().store_slice(&mut whole[..width]);
        }
        read_terrain(grid, &corners, &mut terrain[..width]);
        let terrain = S::u32s::from_slice(simd, &terrain[..width]);
        segments.is_wall = [
            (terrain & 0xFF).simd_eq(0) & segments.side.x.simd_ne(0.0),
            (terrain & 0xFF00).simd_eq(0) & segments.side.y.simd_ne(0.0),
            (terrain & 0xFF_0000).simd_eq(0) & segments.side.x.simd_ne(0.0) & segments.side.y.simd_ne(0.0),
        ];
        segments
    }

    /// The same sum as [`Grid::cell_at`].
    #[inline(always)]
    fn cell_at(&self, position: Vectors<S>) -> Vectors<S> {
        let local = position - self.origin;
        Vectors { x: (local.x / self.cell_size).floor(), y: (local.y / self.cell_size).floor() }
    }

    /// Keeps the agents' discs out of the walls for a step, at this many steps a second.
    #[inline(always)]
    pub fn push_walls(&self, own: &AgentLanes<S>, rate: f32, program: &mut LinearProgram<S>) {
        let ([along_x, along_y, across], zero) = (self.is_wall, splat(self.simd, 0.0));
        if (along_x | along_y | across).all_false() {
            return;
        }
        let half = Vectors::splat(self.simd, glam::Vec2::splat(0.5));
        let away = own.position - self.origin - (self.cell + half + self.side * 0.5) * self.cell_size;
        // A corner behind a wall adds nothing, and would snag an agent that slides past.
        let (is_corner, distance) = (across & !along_x & !along_y, away.length_squared().sqrt());
        let from_corner = (self.side * -std::f32::consts::FRAC_1_SQRT_2)
            .replaced(distance.simd_gt(1e-3 * self.cell_size), away.times(splat(self.simd, 1.0) / distance));
        let normal = Vectors { x: -self.side.x, y: zero }.replaced(is_corner, from_corner);
        let clearance = own.radius * FIT - self.rounding;
        program.push_hard(normal, (is_corner.select(distance, away.x.abs()) - clearance) * rate, along_x | is_corner);
        program.push_hard(Vectors { x: zero, y: -self.side.y }, (away.y.abs() - clearance) * rate, along_y);
    }

    /// The cells of some positions, and who surely meets no wall on the way there.
    #[inline(always)]
    pub fn landing(&self, position: Vectors<S>) -> (Vectors<S>, Mask<S>) {
        let (cell, [along_x, along_y, across]) = (self.cell_at(position), self.is_wall);
        let moved = cell - self.cell;
        let (keeps_x, keeps_y) = (moved.x.simd_eq(0.0), moved.y.simd_eq(0.0));
        let is_clear = (keeps_x | moved.x.simd_eq(self.side.x) & !along_x)
            & (keeps_y | moved.y.simd_eq(self.side.y) & !along_y)
            & (keeps_x | keeps_y | !across);
        (cell, is_clear & self.fits)
    }
}

/// Packs the bytes of each block's three other cells into a word.
#[inline(never)]
fn read_terrain(grid: &Grid, [xs, ys, far_xs, far_ys]: &[[i32; MOST_LANES]; 4], terrain: &mut [u32]) {
    for (lane, word) in terrain.iter_mut().enumerate().take(MOST_LANES) {
        let at = |xs: &[i32], ys: &[i32]| u32::from(grid.terrain(IVec2::new(xs[lane], ys[lane])));
        *word = at(far_xs, ys) | at(xs, far_ys) << 8 | at(far_xs, far_ys) << 16;
    }
}
