//! The Euclidean distance from each floor sample to the nearest wall or ledge. Each sample that has one in or beside its
//! column stamps the distance to it on the samples round about, along links, so that no other floor is touched.

use super::heightfield::{EAST, Heightfield, NORTH, SOUTH, Sample, WEST, union};
use super::raster::{Extent, NOTHING, Raster, STEPS};
use super::recipe::{Recipe, Window};
use crate::NO_ID;
use crate::geometry::{max, min};
use crate::navmesh::plan::flat;
use glam::IVec2;

/// The step to the next column in each direction.
const OFFSETS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

struct Eroder<'a> {
    recipe: &'a Recipe,
    field: &'a Heightfield,
    raster: &'a Raster,
    size: IVec2,
    /// For each sample, up to `limit`.
    squares: Vec<f32>,
    limit: f32,
}

/// Fills in the room round each sample.
pub fn erode(recipe: &Recipe, window: &Window, raster: &Raster, field: &mut Heightfield) {
    let (inset, mut squares) = (recipe.inset(), std::mem::take(&mut field.room));
    // The outline runs between samples, so those a cell beyond it need their distance too.
    let limit = (inset + 1.15) * (inset + 1.15);
    squares.fill(limit);
    let mut eroder = Eroder { recipe, field, raster, size: window.size, squares, limit };
    for (index, sample) in (0..).zip(&field.samples) {
        // In open floor all four quads round a sample are whole.
        let owners = [index, sample.links[WEST], sample.links[SOUTH], field.diagonal(sample, WEST, SOUTH)];
        let is_open = owners.into_iter().all(|owner| field.is_quad.get(owner as usize) == Some(&true));
        let ledge = if is_open { NOTHING } else { eroder.find_edges(index) };
        eroder.stamp(index, union(sample.wall, ledge), IVec2::ZERO);
    }
    let (mut squares, end) =
        (eroder.squares, ((flat(recipe.grid.bounds.max) - window.origin) / window.cell - 0.5).as_vec2());
    for (room, Sample { column: [x, z], .. }) in squares.iter_mut().zip(&field.samples) {
        *room = min(room.sqrt() - inset, min(end.x - f32::from(*x), end.y - f32::from(*z)));
    }
    field.room = squares;
}

impl Eroder<'_> {
    /// Stamps what lies beyond the low foot of a wall, and returns the part of the column where the floor just ends.
    fn find_edges(&mut self, index: u32) -> Extent {
        let (field, mut extent) = (self.field, NOTHING);
        let sample = &field.samples[index as usize];
        let (floor, column) = (sample.floor, IVec2::from(sample.column.map(i32::from)));
        if column.min_element() == 0 || (self.size - column).min_element() == 1 {
            return extent;
        }
        // Which number of an extent is its side in each direction.
        let side = |direction: usize| direction ^ 2;
        for direction in 0..4 {
            let (next, [mut edge, mut corner]) = ((direction + 1) % 4, [floor; 2]);
            let far = field.diagonal(sample, direction, next);
            if sample.links[direction] == NO_ID {
                let border = if direction < WEST { STEPS } else { 0 };
                let (foot, wall) = self.beside(sample, OFFSETS[direction]);
                if floor[side(direction)] == border && foot[direction] == STEPS - border {
                    let ends = [foot[side(direction)], wall[direction]];
                    let (mut line, reach) = (
                        [0, 0, STEPS, STEPS],
                        if direction < WEST { ends[0].min(ends[1]) } else { ends[0].max(ends[1]) },
                    );
                    (line[direction], line[side(direction)]) = (reach, reach);
                    self.stamp(index, line, OFFSETS[direction]);
                    for offset in [next, side(next)].map(|across| OFFSETS[direction] + OFFSETS[across]) {
                        self.stamp(index, self.beside(sample, offset).1, offset);
                    }
                } else {
                    edge[direction] = floor[side(direction)];
                    extent = union(extent, edge);
                }
            } else if sample.links[next] != NO_ID && (far == NO_ID || far != field.diagonal(sample, next, direction)) {
                // An inner corner of a ledge: each neighbour shows where one of its two edges runs.
                for (own, other) in [(direction, next), (next, direction)] {
                    let at = field.samples[sample.links[other] as usize].floor[side(own)];
                    (corner[own], corner[side(own)]) = (at, at);
                }
                extent = union(extent, corner);
            }
        }
        extent
    }

    /// In a column beside a sample: where the ground rises from the sample's floor, and where it is in the way.
    fn beside(&self, sample: &Sample, offset: IVec2) -> (Extent, Extent) {
        let (at, agent) = (IVec2::from(sample.column.map(i32::from)) + offset, self.recipe.agent);
        let (mut foot, mut wall) = (NOTHING, NOTHING);
        for fragment in self.raster.column((at.y * self.size.x + at.x) as usize) {
            if fragment.high > sample.height + agent.low && fragment.low < sample.height + agent.high {
                wall = union(wall, fragment.extent);
            } else if fragment.is_foot(sample.height, agent.low) {
                foot = union(foot, fragment.extent);
            }
        }
        (foot, wall)
    }

    /// `extent` lies in the column at `offset` from the sample's.
    #[inline(always)]
    fn stamp(&mut self, index: u32, extent: Extent, offset: IVec2) {
        if extent == NOTHING {
            return;
        }
        let place = |side: usize| f32::from(extent[side]) / f32::from(STEPS) - 0.5 + offset[side % 2] as f32;
        let (samples, limit, [left, near, right, far]) = (&self.field.samples, self.limit, [0, 1, 2, 3].map(place));
        let square = |offset: f32, low: f32, high: f32| {
            let gap = max(max(low - offset, offset - high), 0.0);
            gap * gap
        };
        for (along_x, mut x, step_x) in [(EAST, 0.0, 1.0), (WEST, -1.0, -1.0)] {
            let mut base = if along_x == EAST { index } else { samples[index as usize].links[WEST] };
            while base != NO_ID && square(x, left, right) < limit {
                let across = square(x, left, right);
                for (along_z, mut z, step_z) in [(NORTH, 0.0, 1.0), (SOUTH, -1.0, -1.0)] {
                    let mut at = if along_z == NORTH { base } else { samples[base as usize].links[SOUTH] };
                    while at != NO_ID && across + square(z, near, far) < limit {
                        self.squares[at as usize] = min(self.squares[at as usize], across + square(z, near, far));
                        (at, z) = (samples[at as usize].links[along_z], z + step_z);
                    }
                }
                (base, x) = (samples[base as usize].links[along_x], x + step_x);
            }
        }
    }
}
