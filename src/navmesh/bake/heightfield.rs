//! The floors in each column, as samples that are linked to those beside them wherever an agent can step across.

use super::raster::{Extent, Fragment, NO_FLOOR, NOTHING, Raster, WHOLE};
use super::recipe::{Recipe, Window};
use crate::batch::memory::TryVec;
use crate::geometry::{max, min};
use crate::{NO_ID, Result};

/// The links of a sample, anticlockwise.
pub const EAST: usize = 0;
pub const NORTH: usize = 1;
pub const WEST: usize = 2;
pub const SOUTH: usize = 3;

#[derive(Clone, Copy)]
pub struct Sample {
    pub links: [u32; 4],
    pub height: f32,
    /// The lowest and the highest that its floor goes within the column.
    span: [f32; 2],
    ceiling: f32,
    /// Where in the column there is floor, and where something is in the way.
    pub floor: Extent,
    pub wall: Extent,
    pub column: [u16; 2],
    pub area: u8,
}

#[derive(Default)]
pub struct Heightfield {
    /// By column.
    pub samples: Vec<Sample>,
    /// For each sample, how many cells there are to spare between it and the outline. Negative is outside.
    pub room: Vec<f32>,
    /// For each sample, whether it is the lowest corner of a quad.
    pub is_quad: Vec<bool>,
    /// Where each column's samples start.
    starts: Vec<u32>,
    fragments: Vec<Fragment>,
}

/// An agent's limits, with some slack for rounding.
#[derive(Clone, Copy)]
struct Limits {
    step: f32,
    /// The most that a floor may rise over one cell, by a step and a slope together.
    stride: f32,
    height: f32,
    slack: f32,
}

#[inline(always)]
pub fn union(a: Extent, b: Extent) -> Extent {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

impl Heightfield {
    pub fn fill(&mut self, recipe: &Recipe, window: &Window, raster: &Raster) -> Result {
        self.samples.clear();
        self.starts.clear();
        self.room.clear();
        if raster.is_empty() && recipe.walk.on_ground {
            return Ok(());
        }
        let (agent, bounds) = (recipe.agent, recipe.grid.bounds);
        let slack = 0.004 * recipe.cell + 4e-7 * min(max(-bounds.min.y, bounds.max.y), 1e4 * recipe.cell);
        let step = max(agent.low, 0.0) + slack;
        let stride = step + 0.8 * libm::tanf(recipe.walk.max_slope) * recipe.cell;
        let limits =
            Limits { step, stride: max(stride, 1.26 * (stride - step) + slack), height: agent.high - slack, slack };
        let heights = bounds.min.y - slack..=bounds.max.y + slack;
        self.starts.try_reserve(window.size.element_product() as usize + 1)?;
        let mut column = [0, 0];
        for index in 0..window.size.element_product() as usize {
            let first = self.samples.len();
            self.starts.push(first as u32);
            let blank = Sample {
                links: [NO_ID; 4],
                height: 0.0,
                span: [0.0; 2],
                ceiling: f32::MAX,
                floor: WHOLE,
                wall: NOTHING,
                column,
                area: 0,
            };
            // Level ground repeats from column to column.
            if index > 0 && raster.are_alike(index - 1, index) {
                let before = self.starts[index - 1] as usize..first;
                self.samples.try_reserve(before.len())?;
                before
                    .for_each(|before| self.samples.push(Sample { links: [NO_ID; 4], column, ..self.samples[before] }));
            } else if recipe.walk.on_ground {
                self.load(raster, index)?;
                self.find_floors(limits, blank, &heights)?;
            } else {
                self.load(raster, index)?;
                let height = bounds.center().y;
                let sample = Sample { height, span: [height; 2], ..blank };
                self.keep_if_free(sample, [height + agent.low, height + agent.high], height)?;
            }
            for (direction, behind) in [(WEST, 1), (SOUTH, window.size.x as usize)] {
                if self.samples.len() > first && column[direction - WEST] > 0 {
                    self.link(
                        limits,
                        first,
                        self.starts[index - behind] as usize..self.starts[index - behind + 1] as usize,
                        direction,
                    );
                }
            }
            column =
                if i32::from(column[0]) + 1 < window.size.x { [column[0] + 1, column[1]] } else { [0, column[1] + 1] };
        }
        self.is_quad.try_resize(self.samples.len(), false)?;
        for (owner, sample) in self.samples.iter().enumerate() {
            let far = self.diagonal(sample, EAST, NORTH);
            self.is_quad[owner] = far != NO_ID && far == self.diagonal(sample, NORTH, EAST);
        }
        self.room.try_resize(self.samples.len(), 0.0)
    }

    #[inline(always)]
    fn load(&mut self, raster: &Raster, column: usize) -> Result {
        self.fragments.clear();
        raster.column(column).try_for_each(|fragment| self.fragments.try_push(*fragment))
    }

    /// A floor is the highest of the walkable fragments that lie within a step of each other. Those at the column's
    /// centre come first, but any will do, so that a crack is no hole.
    #[inline]
    fn find_floors(&mut self, limits: Limits, blank: Sample, heights: &std::ops::RangeInclusive<f32>) -> Result {
        let height_of = |fragment: &Fragment| {
            if fragment.centre.is_nan() { fragment.low.midpoint(fragment.high) } else { fragment.centre }
        };
        if let [only] = self.fragments[..] {
            let sample = Sample {
                height: height_of(&only),
                span: [only.low, only.high],
                floor: only.extent,
                area: only.area,
                ..blank
            };
            return if only.area != NO_FLOOR && heights.contains(&sample.height) {
                self.samples.try_push(sample)
            } else {
                Ok(())
            };
        }
        // A bit for each fragment would not do for a column with very many, so taken ones lose their area instead.
        const TAKEN: u8 = NO_FLOOR - 1;
        let rank = |fragment: &Fragment| {
            (!fragment.centre.is_nan(), height_of(fragment), fragment.area, fragment.high, -fragment.low)
        };
        while let Some(&best) = self
            .fragments
            .iter()
            .filter(|fragment| fragment.area < TAKEN)
            .reduce(|a, b| if rank(b) > rank(a) { b } else { a })
        {
            let height = height_of(&best);
            let (mut span, mut floor, mut is_growing) = ([best.low, best.high], NOTHING, true);
            // Several treads of a stair may share a column.
            while std::mem::take(&mut is_growing) {
                for other in self.fragments.iter_mut().filter(|other| other.area < TAKEN) {
                    let is_near = other.low <= span[1] + limits.step && other.high >= span[0] - limits.step;
                    if is_near && other.low <= height + limits.stride && other.high >= height - limits.stride {
                        let wider = [min(span[0], other.low), max(span[1], other.high)];
                        (is_growing, span) = (is_growing | (wider != span), wider);
                        (floor, other.area) = (union(floor, other.extent), TAKEN);
                    }
                }
            }
            if heights.contains(&height) {
                let feet = self.fragments.iter().filter(|other| other.is_foot(height, limits.step));
                let floor = feet.fold(floor, |floor, foot| union(floor, foot.extent));
                let clear = max(span[1] + limits.slack, best.high + limits.step);
                self.keep_if_free(
                    Sample { height, span, floor, area: best.area, ..blank },
                    [clear, height + limits.height],
                    clear,
                )?;
            }
        }
        Ok(())
    }

    /// Finds what is in the way within a band of heights, and whether the solids above `inside_from` enclose it.
    #[inline]
    fn keep_if_free(&mut self, mut sample: Sample, [low, high]: [f32; 2], inside_from: f32) -> Result {
        let mut winding = 0;
        for fragment in &self.fragments {
            winding += if fragment.centre > inside_from { i32::from(fragment.winding) } else { 0 };
            if fragment.low >= high {
                sample.ceiling = min(sample.ceiling, fragment.low);
            } else if fragment.high > low {
                sample.wall = union(sample.wall, fragment.extent);
            }
        }
        // A sample with a wall in its column stays even if it is enclosed, to tell its neighbours where the wall is.
        let is_free = if sample.wall == NOTHING { winding <= 0 } else { sample.wall != WHOLE };
        if is_free { self.samples.try_push(sample) } else { Ok(()) }
    }

    /// Links the samples from `first` on to those of the column in one direction, the closest in height first.
    #[inline]
    fn link(&mut self, limits: Limits, first: usize, others: std::ops::Range<usize>, direction: usize) {
        let (axis, back) = (direction - WEST, direction - WEST);
        for own in first..self.samples.len() {
            for other in others.clone() {
                let (a, b) = (&self.samples[own], &self.samples[other]);
                let rise = (a.height - b.height).abs();
                let can_step = rise <= limits.stride
                    && a.span[0] - b.span[1] <= limits.step
                    && b.span[0] - a.span[1] <= limits.step;
                let fits = min(a.ceiling, b.ceiling) - max(a.height, b.height) >= limits.height;
                let has_gap = a.floor[axis] > b.floor[axis + 2];
                let is_closer = |known: u32, height: f32| {
                    self.samples.get(known as usize).is_none_or(|known| rise < (known.height - height).abs())
                };
                if can_step
                    && fits
                    && !has_gap
                    && is_closer(a.links[direction], a.height)
                    && is_closer(b.links[back], b.height)
                {
                    for (old, its_link) in [(a.links[direction], back), (b.links[back], direction)] {
                        if let Some(old) = self.samples.get_mut(old as usize) {
                            old.links[its_link] = NO_ID;
                        }
                    }
                    (self.samples[own].links[direction], self.samples[other].links[back]) = (other as u32, own as u32);
                }
            }
        }
    }

    /// The sample that two links lead to, or [`NO_ID`].
    #[inline(always)]
    pub fn diagonal(&self, sample: &Sample, first: usize, second: usize) -> u32 {
        self.samples.get(sample.links[first] as usize).map_or(NO_ID, |next| next.links[second])
    }

    /// The corners of the square whose lowest corner a sample is, anticlockwise, if they are all linked.
    #[inline(always)]
    pub fn quad(&self, owner: u32) -> Option<[u32; 4]> {
        let sample = &self.samples[owner as usize];
        self.is_quad[owner as usize]
            .then(|| [owner, sample.links[EAST], self.diagonal(sample, EAST, NORTH), sample.links[NORTH]])
    }
}
