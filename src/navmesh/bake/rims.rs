//! Finds where the floor ends: at a wall in a sample's column, at a ledge, or beyond the low foot of a wall.

use super::buffers::at_least;
use super::extent::{Extent, NOTHING, STEPS, WHOLE, only_if, union};
use super::floors::is_foot;
use super::heightfield::{Heightfield, NOWHERE, SOUTH, WEST};
use super::raster::{ABSENT, Raster};
use crate::Result;
use crate::batch::simd::dispatch;
use crate::geometry::set_bits;
use crate::navmesh::level::AgentSize;
use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::IVec2;

/// The step to the next column in each direction.
const OFFSETS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// The most that one sample has: three in each direction, and one in its own column.
const MOST_RIMS: usize = 13;

/// Something that an agent on a sample's floor must keep away from.
#[derive(Clone, Copy, Debug)]
pub struct Rim {
    pub sample: u32,
    pub extent: Extent,
    /// From the sample's column to the one that it lies in.
    pub offset: IVec2,
}

#[derive(Default)]
pub struct Rims {
    pub found: Vec<Rim>,
    /// For each sample, whether its own quad and the one to its west are whole.
    pairs: Vec<bool>,
    /// The samples that have a wall, or are not in open floor.
    suspects: Vec<u32>,
    /// The last few, since neighbours ask for the same.
    surveys: [Survey; 4],
}

/// What each column of a block holds for a floor.
#[derive(Clone, Copy, Default)]
struct Survey {
    /// The block, and the floor's height.
    of: Option<(usize, f32)>,
    /// Where the ground rises by no more than a step, and where it is in the way.
    feet: [u32; 8],
    walls: [u32; 8],
}

impl Rims {
    pub fn find(&mut self, agent: AgentSize, raster: &Raster, field: &Heightfield) -> Result {
        self.found.clear();
        self.surveys.iter_mut().for_each(|survey| survey.of = None);
        for place in 0..self.find_suspects(field)? {
            self.found.try_reserve(MOST_RIMS)?;
            let sample = self.suspects[place];
            let (patch, lane) = field.patch(sample);
            let extent = Extent(patch.wall[lane]) | self.find_ledges(agent, raster, field, sample);
            self.add(sample, extent, IVec2::ZERO);
        }
        Ok(())
    }

    /// Returns how many there are.
    #[inline(never)]
    fn find_suspects(&mut self, field: &Heightfield) -> Result<usize> {
        at_least(&mut self.pairs, field.len(), false)?;
        at_least(&mut self.suspects, field.len(), NOWHERE)?;
        let (diagonals, pairs, suspects) = (&field.diagonals[..], &mut self.pairs[..], &mut self.suspects[..]);
        for ((pair, links), &own) in pairs.iter_mut().zip(&field.links).zip(diagonals) {
            *pair = own.min(diagonals[links[WEST] as usize]) != NOWHERE;
        }
        let (mut count, rows) = (0, field.links.as_chunks::<8>().0.iter().zip(pairs.as_chunks::<8>().0));
        for ((first, patch), (links, own)) in (0..).step_by(8).zip(&field.patches).zip(rows) {
            for lane in 0..8 {
                // In open floor all four quads round a sample are whole.
                let is_open = own[lane] & pairs[links[lane][SOUTH] as usize] & (patch.wall[lane] == NOTHING.0);
                suspects[count] = first + lane as u32;
                count += usize::from(!is_open & (patch.ceiling[lane] > ABSENT));
            }
        }
        Ok(count)
    }

    #[inline(always)]
    fn add(&mut self, sample: u32, extent: Extent, offset: IVec2) {
        self.found.push(Rim { sample, extent, offset });
        self.found.truncate(self.found.len() - usize::from(extent == NOTHING));
    }

    /// Adds what lies beyond the low foot of a wall, and returns the part of the column where the floor just ends.
    fn find_ledges(&mut self, agent: AgentSize, raster: &Raster, field: &Heightfield, sample: u32) -> Extent {
        let (floor, column, mut extent) = (field.floor(sample), field.column(sample), NOTHING);
        if column.min_element() == 0 || (raster.size - column).min_element() == 1 {
            return extent;
        }
        let (links, height) = (field.links[sample as usize], field.height(sample));
        // A bit for each direction that has no link, and for each corner that is cut off between two links.
        let (mut open, mut corners) = (0u32, 0u32);
        for direction in 0..4 {
            let (next, [ahead, aside]) = ((direction + 1) % 4, [0, 1].map(|turn| links[(direction + turn) % 4]));
            let far = field.links[ahead as usize][next];
            let is_cut = (far == NOWHERE) | (far != field.links[aside as usize][direction]);
            open |= u32::from(ahead == NOWHERE) << direction;
            corners |= u32::from(is_cut & (ahead.min(aside) != NOWHERE)) << direction;
        }
        for direction in set_bits(open) {
            let (back, ahead) = (direction ^ 2, OFFSETS[direction % 4]);
            if floor.reach(direction) == STEPS
                && let [foot, wall] = self.beside(agent, raster, column + ahead, height)
                && foot.reach(back) == STEPS
            {
                self.add(
                    sample,
                    WHOLE.flattened(direction, foot.reach(direction).min(STEPS - wall.reach(back))),
                    ahead,
                );
                for offset in [ahead + ahead.perp(), ahead - ahead.perp()] {
                    let [_, wall] = self.beside(agent, raster, column + offset, height);
                    self.add(sample, wall, offset);
                }
            } else {
                extent |= floor.flattened(direction, floor.reach(direction));
            }
        }
        // At an inner corner of a ledge, each neighbour shows where one of its two edges runs.
        for direction in set_bits(corners) {
            let next = (direction + 1) % 4;
            let line = floor.flattened(direction, field.floor(links[next]).reach(direction));
            extent |= line.flattened(next, field.floor(links[direction % 4]).reach(next));
        }
        extent
    }

    /// The foot and the wall that a column holds for a floor beside it.
    #[inline(never)]
    fn beside(&mut self, agent: AgentSize, raster: &Raster, column: IVec2, floor: f32) -> [Extent; 2] {
        let (block, lane) = (raster.block_of(column), ((column.y & 1) << 2 | column.x & 3) as usize);
        let survey = &mut self.surveys[(column.y & 2 | column.x >> 2 & 1) as usize];
        if survey.of.replace((block, floor)) != Some((block, floor)) {
            dispatch!(256: simd => {
                let (floor, [mut feet, mut walls]) = (f32x8::splat(simd, floor), [u32x8::splat(simd, NOTHING.0); 2]);
                let (steps, head) = ([floor - agent.low, floor + agent.low], floor + agent.high);
                for entry in raster.entries(block)[1] {
                    let packet = &raster.packets[entry.packet as usize];
                    let [low, high] = packet.heights(simd);
                    let extent = u32x8::load_array_ref(simd, &packet.extent);
                    walls = union(walls, only_if(extent, high.simd_gt(steps[1]) & low.simd_lt(head)));
                    feet = union(feet, only_if(extent, is_foot([low, high], floor, steps)));
                }
                (survey.feet, survey.walls) = (feet.to_array(), walls.to_array());
            });
        }
        [Extent(survey.feet[lane]), Extent(survey.walls[lane])]
    }
}
