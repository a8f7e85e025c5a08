//! Flow fields: every cell's remaining cost and its way to the cheapest of some goals, for each size of unit.

mod aim;
mod plane;
mod state;

use super::lattice::{DIRECTIONS, Lattice};
use super::options::KeptOptions;
use super::unit::Unit;
use super::{Grid, GridLayout, PathOptions};
use crate::batch::{Output, Strided, pool};
use crate::error::{check_count, check_items};
use crate::geometry::set_bits;
use crate::path::cost;
use crate::{Error, Outcome, Result};
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec3};
use plane::{Plane, Request};

/// What a flow field says at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct FlowSample {
    /// `FOUND`; `NONE` on a wall, out of range or cut off; `IN_PROGRESS` where an unfinished field has yet to come;
    /// `START_OUTSIDE` off the grid; `INVALID_ITEM` for a position that is not finite. The rest is 0 unless `FOUND`.
    pub outcome: Outcome,
    /// The cost from this cell to its goal, so 0 on a goal.
    pub cost: f32,
    /// The unit vector in the grid's plane in which to walk: straight for the goal or the next corner, or 0 on a goal.
    pub direction: Vec3,
    /// The next cell of a cheapest path, or this one on a goal.
    pub next: IVec2,
}

/// The way to the cheapest of some goals from every cell. It takes 12 bytes a cell for each size of unit, and is
/// sampled without the grid. A finished field depends on the terrain and the goals alone, not on how it was repaired.
#[derive(Default)]
pub struct FlowField {
    lattice: Lattice,
    layout: GridLayout,
    goals: Vec<IVec2>,
    options: KeptOptions,
    /// The sizes that are served besides the options', as bits from size 1.
    other_sizes: u32,
    /// By size. There are none before the first start.
    planes: Vec<Plane>,
    /// Which of them is for the options' size.
    main: usize,
    nodes: u64,
}

impl FlowField {
    /// Computes the whole field. See [`FlowField::start`].
    pub fn build(&mut self, grid: &Grid, goals: &[IVec2], options: &PathOptions) -> Result<Outcome> {
        self.start(grid, goals, options)?;
        self.advance(grid, 0)
    }

    /// Drops the field and takes new goals. Those that are blocked or off the grid are passed over. Of the options,
    /// those that describe the unit apply, with `snap_radius`, and `max_cost` as the field's range.
    pub fn start(&mut self, grid: &Grid, goals: &[IVec2], options: &PathOptions) -> Result {
        grid.layer_for(options)?;
        self.take_goals(goals, options.unit_size)?;
        self.options.set(options);
        self.planes.iter_mut().try_for_each(|plane| plane.reset(&grid.lattice))?;
        self.work(grid, 0).map(drop)
    }

    /// Takes new goals and keeps the field, for [`FlowField::advance`] to repair. A field that was never started has
    /// the default options.
    pub fn move_goals(&mut self, goals: &[IVec2]) -> Result {
        let have_moved = goals != self.goals;
        self.take_goals(goals, self.unit_size())?;
        self.planes.iter_mut().for_each(|plane| plane.is_outdated |= have_moved);
        Ok(())
    }

    /// Sets the sizes of unit that the field serves besides that of its options. Each is served as by a field of its
    /// own, from the next [`FlowField::advance`] on.
    pub fn set_unit_sizes(&mut self, sizes: &[u32]) -> Result {
        let is_bad = |size: &u32| !(1..=PathOptions::MAX_UNIT_SIZE).contains(size);
        check_items("sizes", sizes, |size| is_bad(size).then(|| format!("is {size}, but must be from 1 to 32")))?;
        self.arrange_planes(sizes.iter().fold(0, |set, size| set | 1 << (size - 1)), self.unit_size())
    }

    /// Changes nothing if memory runs out.
    fn take_goals(&mut self, goals: &[IVec2], main_size: u32) -> Result {
        self.goals.try_reserve(goals.len().saturating_sub(self.goals.len()))?;
        self.arrange_planes(self.other_sizes, main_size)?;
        goals.clone_into(&mut self.goals);
        Ok(())
    }

    fn arrange_planes(&mut self, other_sizes: u32, main_size: u32) -> Result {
        let sizes = other_sizes | 1 << (main_size - 1);
        self.planes.try_reserve_exact((sizes.count_ones() as usize).saturating_sub(self.planes.len()))?;
        if let [only] = &mut self.planes[..]
            && sizes.is_power_of_two()
            && only.size != main_size
        {
            // Its memory serves any size.
            only.size = main_size;
        }
        self.planes.retain(|plane| sizes >> (plane.size - 1) & 1 != 0);
        for (place, size) in set_bits(sizes).map(|bit| bit as u32 + 1).enumerate() {
            if self.planes.get(place).is_none_or(|plane| plane.size != size) {
                self.planes.insert(place, Plane::new(size));
            }
            self.main = if size == main_size { place } else { self.main };
        }
        self.other_sizes = other_sizes;
        Ok(())
    }

    /// Works on up to `max_nodes` cells, or with 0 on all that are left, and repairs what edits of the grid and moves
    /// of the goals have changed. Until then a cell keeps its old way. Returns `FOUND` once the field is whole,
    /// `IN_PROGRESS` until then, or what is wrong with the first goal if no goal is usable.
    pub fn advance(&mut self, grid: &Grid, max_nodes: u64) -> Result<Outcome> {
        self.work(grid, cost::budget(max_nodes))
    }

    fn work(&mut self, grid: &Grid, budget: u64) -> Result<Outcome> {
        (self.lattice, self.layout, self.nodes) = (grid.lattice, grid.layout, 0);
        let mut options = self.options.get();
        let request = Request { goals: &self.goals, snap_radius: options.snap_radius };
        let has_work = |plane: &Plane| !plane.is_finished() || !plane.has_seen(grid.version());
        let mut waiting = self.planes.iter().filter(|plane| has_work(plane)).count() as u64;
        for plane in &mut self.planes {
            if !has_work(plane) {
                plane.see_again(grid.version());
                continue;
            }
            options.unit_size = plane.size;
            let (layer, share) = (grid.layer_for(&options)?, (budget - self.nodes).div_ceil(waiting));
            let mut left = share;
            plane.advance(&Unit::new(grid, &layer, &options), &request, &mut left)?;
            (self.nodes, waiting) = (self.nodes + share - left, waiting - 1);
        }
        Ok(match self.planes.get(self.main) {
            _ if !self.planes.iter().all(Plane::is_finished) => Outcome::IN_PROGRESS,
            _ if self.planes.iter().any(|plane| plane.fault.is_none()) => Outcome::FOUND,
            main => main.and_then(|plane| plane.fault).unwrap_or(Outcome::NONE),
        })
    }

    /// How many cells the last [`FlowField::advance`] worked on.
    pub fn nodes_expanded(&self) -> u64 {
        self.nodes
    }

    /// The size of unit in the field's options.
    #[inline]
    pub fn unit_size(&self) -> u32 {
        self.planes.get(self.main).map_or(1, |plane| plane.size)
    }

    /// The size whose ways a unit gets: the least that the field serves and that is at least its own, or else the
    /// greatest.
    #[inline]
    pub fn size_for(&self, unit_size: u32) -> u32 {
        self.plane_for(unit_size).map_or(1, |plane| plane.size)
    }

    /// Samples for units of one size. They stand all over a field, so most samples miss the cache: asked for in a loop
    /// of their own, the misses overlap.
    pub(crate) fn sample_run(&self, positions: &mut [Vec2], unit_size: u32, samples: &mut [FlowSample]) {
        let plane = self.plane_for(unit_size);
        for (position, sample) in positions.iter_mut().zip(&mut *samples) {
            *position = self.layout.local(
                &self.lattice,
                self.layout.plane.lift(*position, 0.0),
                plane.map_or(1, |plane| plane.size),
            );
            sample.next = self.lattice.cell_at(*position);
            plane.inspect(|plane| plane.prefetch(sample.next));
        }
        for (&local, sample) in positions.iter().zip(samples) {
            *sample = self.sample_at(plane, local, sample.next);
        }
    }

    #[inline(always)]
    fn plane_for(&self, unit_size: u32) -> Option<&Plane> {
        self.planes.iter().find(|plane| plane.size >= unit_size).or(self.planes.last())
    }

    /// Whether the field has taken note of this grid as it is now.
    pub fn is_for(&self, grid: &Grid) -> bool {
        !self.planes.is_empty() && self.planes.iter().all(|plane| plane.has_seen(grid.version()))
    }

    /// The next cell and the remaining cost, if the cell has a way to a goal. On a goal they are the cell and 0.
    #[inline]
    pub fn next(&self, cell: IVec2) -> Option<(IVec2, f32)> {
        next_in(self.planes.get(self.main)?, cell)
    }

    /// Like [`FlowField::next`], for the size that [`FlowField::size_for`] gives.
    #[inline]
    pub fn next_for(&self, cell: IVec2, unit_size: u32) -> Option<(IVec2, f32)> {
        next_in(self.plane_for(unit_size)?, cell)
    }

    /// The field at the centre of a unit of the options' size.
    #[inline]
    pub fn sample(&self, position: Vec3) -> FlowSample {
        self.sample_in(self.planes.get(self.main), position)
    }

    /// Like [`FlowField::sample`], for the size that [`FlowField::size_for`] gives.
    #[inline]
    pub fn sample_for(&self, position: Vec3, unit_size: u32) -> FlowSample {
        self.sample_in(self.plane_for(unit_size), position)
    }

    #[inline(always)]
    fn sample_in(&self, plane: Option<&Plane>, position: Vec3) -> FlowSample {
        if !position.is_finite() {
            return FlowSample { outcome: Outcome::INVALID_ITEM, ..FlowSample::default() };
        }
        let local = self.layout.local(&self.lattice, position, plane.map_or(1, |plane| plane.size));
        self.sample_at(plane, local, self.lattice.cell_at(local))
    }

    #[inline(always)]
    fn sample_at(&self, plane: Option<&Plane>, local: Vec2, cell: IVec2) -> FlowSample {
        let lattice = &self.lattice;
        let Some((cost, way)) = plane.and_then(|plane| plane.get(cell)) else {
            let outcome = match plane {
                _ if !lattice.contains(cell) => Outcome::START_OUTSIDE,
                Some(plane) if !plane.is_finished() => Outcome::IN_PROGRESS,
                _ => Outcome::NONE,
            };
            return FlowSample { outcome, ..FlowSample::default() };
        };
        let mut sample = FlowSample {
            outcome: Outcome::FOUND,
            cost: cost::to_float(cost as i64),
            direction: Vec3::ZERO,
            next: cell,
        };
        if let Some(direction) = way.direction() {
            sample.next += DIRECTIONS[direction];
            let ahead = if way.aim() == cell {
                self.to_border(local, cell, sample.next)
            } else {
                lattice.centre(way.aim()) - local
            };
            sample.direction = self.layout.plane.lift(ahead / ahead.length(), 0.0);
        }
        sample
    }

    /// Through the middle of the border between two cells. That may be a corner between walls, so a unit that is far
    /// from it first lines up.
    fn to_border(&self, local: Vec2, cell: IVec2, next: IVec2) -> Vec2 {
        let (own, next) = (self.lattice.centre(cell), self.lattice.centre(next));
        let ahead = own.midpoint(next) - local;
        match ahead.length_squared() {
            ..1e-6 => next - local,
            0.2.. => ahead + (own - next) * 0.14,
            _ => ahead,
        }
    }

    /// The field at each position, for units of the options' size.
    pub fn sample_all<'a>(
        &self,
        positions: impl Into<Strided<'a, Vec3>>,
        samples: &mut (impl Output<FlowSample> + ?Sized),
    ) -> Result {
        self.sample_all_for(positions, self.unit_size(), samples)
    }

    /// The field at each position, for units of one of the sizes that it serves. Any other size is refused.
    pub fn sample_all_for<'a>(
        &self,
        positions: impl Into<Strided<'a, Vec3>>,
        unit_size: u32,
        samples: &mut (impl Output<FlowSample> + ?Sized),
    ) -> Result {
        const PER_TASK: usize = 2048;
        check_count("unit_size", unit_size, 1, PathOptions::MAX_UNIT_SIZE)?;
        if self.size_for(unit_size) != unit_size {
            return Err(Error::invalid(
                "unit_size",
                format_args!("is {unit_size}, which is not among the field's sizes"),
            ));
        }
        let (positions, plane) = (positions.into(), self.plane_for(unit_size));
        let samples = samples.room_for("samples", positions.len())?;
        let nanos = samples.len().saturating_mul(10);
        pool::for_each(nanos, positions.chunks(PER_TASK).zip(samples.chunks_mut(PER_TASK)), |(positions, samples)| {
            samples.set_each(positions.iter().map(|position| self.sample_in(plane, position)));
        });
        Ok(())
    }
}

#[inline(always)]
fn next_in(plane: &Plane, cell: IVec2) -> Option<(IVec2, f32)> {
    let (cost, way) = plane.get(cell)?;
    Some((way.direction().map_or(cell, |direction| cell + DIRECTIONS[direction]), cost::to_float(cost as i64)))
}
