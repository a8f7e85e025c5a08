//! The floors in each column, as samples that are linked to those beside them wherever an agent can step across.

use super::raster::{Extent, Fragment, NO_FLOOR, NOTHING, Raster, WHOLE};
use super::recipe::{Recipe, Window};
use crate::batch::memory::TryVec;
use crate::geometry::{max, min};
use crate::{NO_ID, Result};
use std::ops::{Range, RangeInclusive};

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
    pub span: [f32; 2],
    ceiling: f32,
    /// Where in the column there is floor, and where something is in the way.
    pub floor: Extent,
    pub wall: Extent,
    pub column: [u16; 2],
    pub area: u8,
    /// Whether the column's centre is inside a solid there.
    is_buried: bool,
    /// The lowest that its floor or a linked one goes.
    pub foot: f32,
}

/// A walkable fragment.
#[derive(Clone, Copy, Default)]
struct Tread {
    /// Which of a column's goes first.
    rank: u128,
    height: f32,
    span: [f32; 2],
    extent: Extent,
    area: u8,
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
    /// For each column, whether it is just like the one before it in its row.
    is_repeat: Vec<bool>,
    treads: Vec<Tread>,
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

impl Tread {
    #[inline(always)]
    fn new(&Fragment { low, high, centre, extent, area, .. }: &Fragment) -> Self {
        let height = if centre.is_nan() { 0.5 * (low + high) } else { centre };
        let ordered = |value: f32| u128::from(value.to_bits() ^ ((value.to_bits() as i32 >> 31) as u32 | 1 << 31));
        let rank = u128::from(!centre.is_nan()) << 104 | ordered(height) << 72 | u128::from(area) << 64;
        Self { rank: rank | ordered(high) << 32 | ordered(-low), height, span: [low, high], extent, area }
    }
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
        let (step, slack) = (recipe.step(), recipe.slack());
        let stride = step + 0.8 * libm::tanf(recipe.walk.max_slope) * recipe.cell;
        let limits =
            Limits { step, stride: max(stride, 1.26 * (stride - step) + slack), height: agent.high - slack, slack };
        let heights = bounds.min.y - slack..=bounds.max.y + slack;
        self.starts.try_reserve(window.size.element_product() as usize + 1)?;
        self.is_repeat.try_resize(window.size.element_product() as usize, false)?;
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
                is_buried: false,
                foot: f32::MAX,
            };
            // Level ground repeats from column to column.
            self.is_repeat[index] = column[0] > 0 && raster.are_alike(index - 1, index);
            if self.is_repeat[index] {
                let before = self.starts[index - 1] as usize..first;
                self.samples.try_reserve(before.len())?;
                before
                    .for_each(|before| self.samples.push(Sample { links: [NO_ID; 4], column, ..self.samples[before] }));
            } else if recipe.walk.on_ground {
                self.find_floors(raster.column(index), limits, blank, &heights)?;
            } else {
                let height = bounds.center().y;
                let (sample, band) =
                    (Sample { height, span: [height; 2], ..blank }, [height + agent.low, height + agent.high]);
                self.keep_if_free(raster.column(index), sample, band, height, 0.0)?;
            }
            for (direction, behind) in [(WEST, 1), (SOUTH, window.size.x as usize)] {
                if self.samples.len() > first && column[direction - WEST] > 0 {
                    let others = self.starts[index - behind] as usize..self.starts[index - behind + 1] as usize;
                    if self.is_repeat[index] && self.is_repeat[index - behind] {
                        self.link_as_before(first, others.len(), direction);
                    } else {
                        self.link(limits, first, others, direction);
                    }
                }
            }
            column =
                if i32::from(column[0]) + 1 < window.size.x { [column[0] + 1, column[1]] } else { [0, column[1] + 1] };
        }
        self.is_quad.try_resize(self.samples.len(), false)?;
        for owner in 0..self.samples.len() {
            let sample @ &Sample { links, span: [low, _], foot, .. } = &self.samples[owner];
            let far = self.diagonal(sample, EAST, NORTH);
            self.is_quad[owner] = far != NO_ID && far == self.diagonal(sample, NORTH, EAST);
            let mut lowest = min(low, foot);
            for direction in [EAST, NORTH] {
                if let Some(next) = self.samples.get_mut(links[direction] as usize) {
                    (lowest, next.foot) = (min(lowest, next.span[0]), min(next.foot, low));
                }
            }
            self.samples[owner].foot = lowest;
        }
        self.room.try_resize(self.samples.len(), 0.0)
    }

    /// A floor is the highest of the walkable fragments that lie within a step of each other. Those at the column's
    /// centre come first, but any will do, so that a crack is no hole.
    #[inline]
    fn find_floors(
        &mut self,
        fragments: &[Fragment],
        limits: Limits,
        blank: Sample,
        heights: &RangeInclusive<f32>,
    ) -> Result {
        if self.treads.len() < fragments.len() {
            self.treads.try_resize(fragments.len(), Tread::default())?;
        }
        let mut count = 0;
        for fragment in fragments.iter().filter(|fragment| fragment.area != NO_FLOOR) {
            (self.treads[count], count) = (Tread::new(fragment), count + 1);
        }
        while let Some(first) = (0..count).max_by_key(|&tread| self.treads[tread].rank) {
            let best @ Tread { height, mut span, extent: mut floor, area, .. } = self.treads[first];
            (self.treads[first], count) = (self.treads[count - 1], count - 1);
            // Several treads of a stair may share a column.
            loop {
                let (before, mut left, mut is_any_near) = (count, 0, false);
                for index in 0..count {
                    let other @ Tread { span: [low, high], .. } = self.treads[index];
                    let is_near = (low <= height + limits.stride) & (high >= height - limits.stride);
                    if is_near & (low <= span[1] + limits.step) & (high >= span[0] - limits.step) {
                        (span, floor) = ([min(span[0], low), max(span[1], high)], union(floor, other.extent));
                    } else {
                        (self.treads[left], left, is_any_near) = (other, left + 1, is_any_near | is_near);
                    }
                }
                count = left;
                if !is_any_near || count == before {
                    break;
                }
            }
            if heights.contains(&height) {
                let clear = max(span[1] + limits.slack, best.span[1] + limits.step);
                let sample = Sample { height, span, floor, area, ..blank };
                self.keep_if_free(fragments, sample, [clear, height + limits.height], clear, limits.step)?;
            }
        }
        Ok(())
    }

    /// Finds what is in the way within a band of heights, and whether the solids above `inside_from` enclose it.
    #[inline(always)]
    fn keep_if_free(
        &mut self,
        fragments: &[Fragment],
        mut sample: Sample,
        [low, high]: [f32; 2],
        inside_from: f32,
        step: f32,
    ) -> Result {
        let (mut winding, mut floor, mut wall) = (0, sample.floor, NOTHING);
        for fragment in fragments {
            winding += i32::from(fragment.winding) * i32::from(fragment.centre > inside_from);
            if fragment.low >= high {
                sample.ceiling = min(sample.ceiling, fragment.low);
            } else if fragment.high > low {
                wall = union(wall, fragment.extent);
            }
        }
        if floor != WHOLE {
            let feet = fragments.iter().filter(|fragment| fragment.is_foot(sample.height, step));
            floor = feet.fold(floor, |floor, foot| union(floor, foot.extent));
        }
        // A sample with a wall in its column stays even if it is enclosed, to tell its neighbours where the wall is.
        let is_free = if wall == NOTHING { winding <= 0 } else { wall != WHOLE };
        if is_free { self.samples.try_push(Sample { floor, wall, is_buried: winding > 0, ..sample }) } else { Ok(()) }
    }

    /// Where a column and its neighbour, of `count` samples, both repeat those before them, so do their links.
    #[inline(always)]
    fn link_as_before(&mut self, first: usize, count: usize, direction: usize) {
        let own_count = self.samples.len() - first;
        for own in first..self.samples.len() {
            let before = self.samples[own - own_count].links[direction];
            if before != NO_ID {
                self.samples[own].links[direction] = before + count as u32;
                self.samples[before as usize + count].links[direction - WEST] = own as u32;
            }
        }
    }

    /// Links the samples from `first` on to those of the column in one direction, the closest in height first. But a
    /// free one prefers a free one: the ground buried under a stair may be as close to a tread as the next tread is.
    #[inline]
    fn link(&mut self, limits: Limits, first: usize, others: Range<usize>, direction: usize) {
        let (axis, back) = (direction - WEST, direction - WEST);
        for own in first..self.samples.len() {
            for other in others.clone() {
                let (a, b) = (&self.samples[own], &self.samples[other]);
                let rise = (a.height - b.height).abs();
                if rise > limits.stride {
                    continue;
                }
                let can_step = max(a.span[0] - b.span[1], b.span[0] - a.span[1]) <= limits.step;
                let fits = min(a.ceiling, b.ceiling) - max(a.height, b.height) >= limits.height;
                let has_gap = a.floor[axis] > b.floor[axis + 2];
                let is_closer = |known: u32, from: &Sample, to: &Sample| {
                    let rank = |to: &Sample| (to.is_buried != from.is_buried, (to.height - from.height).abs());
                    self.samples.get(known as usize).is_none_or(|known| rank(to) < rank(known))
                };
                if can_step && fits && !has_gap && is_closer(a.links[direction], a, b) && is_closer(b.links[back], b, a)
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
