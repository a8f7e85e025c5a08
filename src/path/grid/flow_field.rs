//! Flow fields: one Dijkstra search back from the goals leaves every cell its next step and its remaining cost.

use super::lattice::{DIRECTIONS, Lattice, Node, neighbor, opposite, pack, unpack};
use super::options::KeptOptions;
use super::unit::Unit;
use super::{Grid, GridLayout, PathOptions};
use crate::batch::memory::TryVec;
use crate::batch::{Output, Strided, pool};
use crate::geometry::set_bits;
use crate::path::changes::Version;
use crate::path::cost::{self, Cost};
use crate::path::frontier::Frontier;
use crate::path::labels::Labels;
use crate::{Outcome, Result};
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec3};

const AT_GOAL: u8 = 8;

/// What a flow field says at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct FlowSample {
    /// `FOUND`; `NONE` on a wall, out of range or cut off; `IN_PROGRESS` where an unfinished field has yet to come;
    /// `START_OUTSIDE` off the grid; `INVALID_ITEM` for a position that is not finite. The rest is 0 unless `FOUND`.
    pub outcome: Outcome,
    /// The cost from this cell to its goal, so 0 on a goal.
    pub cost: f32,
    /// The unit vector in the grid's plane towards the centre of `next`, or 0 on a goal.
    pub direction: Vec3,
    /// The next cell of a cheapest path, or this one on a goal.
    pub next: IVec2,
}

/// The way to the cheapest of some goals from every cell. It takes 9 bytes a cell, and is sampled without the grid.
#[derive(Default)]
pub struct FlowField {
    lattice: Lattice,
    layout: GridLayout,
    goals: Vec<IVec2>,
    options: KeptOptions,
    unit_size: u32,
    seen: Version,
    labels: Labels,
    ways: Vec<u8>,
    queue: Frontier,
    outcome: Outcome,
}

impl FlowField {
    /// Computes the whole field. See [`FlowField::start`].
    pub fn build(&mut self, grid: &Grid, goals: &[IVec2], options: &PathOptions) -> Result<Outcome> {
        self.start(grid, goals, options)?;
        self.advance(grid, 0)
    }

    /// Drops the field and takes new goals. Those that are blocked or off the grid are passed over.
    /// Of the options, `costs`, `unit_size`, `snap_radius` and `max_cost`, as the field's range, apply.
    pub fn start(&mut self, grid: &Grid, goals: &[IVec2], options: &PathOptions) -> Result {
        Unit::new(grid, options)?;
        self.goals.try_resize(goals.len(), IVec2::ZERO)?;
        self.goals.copy_from_slice(goals);
        self.options.set(options);
        self.restart(grid)
    }

    fn restart(&mut self, grid: &Grid) -> Result {
        let options = self.options.get();
        let unit = Unit::new(grid, &options)?;
        // Should memory run out, the field is left empty, and the next call tries again.
        (self.lattice, self.seen) = (Lattice::default(), Version::default());
        self.labels.reset(grid.lattice.len(), unit.greatest_cost())?;
        self.ways.try_resize(grid.lattice.len(), 0)?;
        // No step stays within a bucket, so the order within one cannot matter.
        self.queue.reset(0, unit.cheapest[0]);
        self.outcome = Outcome::NONE;
        for &goal in &self.goals {
            match unit.goal_at(goal, options.snap_radius, None) {
                Ok(goal) => {
                    self.labels.open(grid.lattice.index(goal), 0);
                    self.ways[grid.lattice.index(goal)] = AT_GOAL;
                    self.queue.push(0, goal)?;
                    self.outcome = Outcome::IN_PROGRESS;
                }
                Err(fault) if self.outcome == Outcome::NONE => self.outcome = fault,
                Err(_) => {}
            }
        }
        (self.lattice, self.layout, self.unit_size) = (grid.lattice, grid.layout, unit.size);
        self.seen = grid.changes.version();
        Ok(())
    }

    /// Settles up to `max_nodes` cells, or with 0 all that are left, starting again if the grid has changed.
    /// Returns `FOUND` once the field is whole, `IN_PROGRESS` until then, or what is wrong with the first goal if no
    /// goal is usable.
    pub fn advance(&mut self, grid: &Grid, max_nodes: u64) -> Result<Outcome> {
        if !self.is_for(grid) {
            self.restart(grid)?;
        }
        if self.outcome == Outcome::IN_PROGRESS {
            self.outcome =
                self.expand_all(grid, cost::budget(max_nodes)).inspect_err(|_| self.seen = Version::default())?;
        }
        Ok(self.outcome)
    }

    #[inline]
    pub(crate) fn unit_size(&self) -> u32 {
        self.unit_size
    }

    /// Whether the field was started on this grid as it is now.
    pub fn is_for(&self, grid: &Grid) -> bool {
        self.seen == grid.changes.version()
    }

    fn expand_all(&mut self, grid: &Grid, mut budget: u64) -> Result<Outcome> {
        let Self { lattice, labels, ways, queue, options, .. } = self;
        let unit = Unit::new(grid, &options.get())?;
        let offsets: [usize; 8] = std::array::from_fn(|direction| lattice.offset(direction));
        while budget > 0 {
            let Some(node) = queue.pop(|node| labels.is_open(lattice.index(node)))? else {
                return Ok(Outcome::FOUND);
            };
            let index = lattice.index(node);
            let Some(cost) = labels.close(index) else { continue };
            budget -= 1;
            // Units walk the other way, so every step pays for this cell.
            let ground = unit.ground(unpack(node));
            let steps = std::array::from_fn(|direction| unit.step(ground, direction));
            for direction in set_bits(unit.moves(node) & labels.improved_around(index, lattice.stride, cost, &steps)) {
                let (reached, cost) = (index.wrapping_add(offsets[direction]), cost + unit.step(ground, direction));
                if cost <= unit.max_cost {
                    labels.open(reached, cost);
                    ways[reached] = opposite(direction) as u8;
                    queue.push(cost, neighbor(node, direction))?;
                }
            }
        }
        Ok(Outcome::IN_PROGRESS)
    }

    #[inline]
    fn settled(&self, node: Node) -> Option<(Cost, u8)> {
        let index = self.lattice.index(node);
        self.labels.get(index).filter(|_| !self.labels.is_open(index)).map(|cost| (cost, self.ways[index]))
    }

    /// The next cell and the remaining cost, if the cell has a way to a goal. On a goal they are the cell and 0.
    #[inline]
    pub fn next(&self, cell: IVec2) -> Option<(IVec2, f32)> {
        let (cost, way) = self.lattice.contains(cell).then(|| self.settled(pack(cell)))??;
        Some((cell + DIRECTIONS.get(usize::from(way)).unwrap_or(&IVec2::ZERO), cost::to_float(cost as i64)))
    }

    /// The field at the centre of a unit.
    #[inline]
    pub fn sample(&self, position: Vec3) -> FlowSample {
        let local = self.layout.local(&self.lattice, position, self.unit_size);
        let cell = self.lattice.cell_at(local);
        let Some((next, cost)) = self.next(cell).filter(|_| position.is_finite()) else {
            let outcome = match self.outcome {
                _ if !position.is_finite() => Outcome::INVALID_ITEM,
                _ if !self.lattice.contains(cell) => Outcome::START_OUTSIDE,
                Outcome::IN_PROGRESS => Outcome::IN_PROGRESS,
                _ => Outcome::NONE,
            };
            return FlowSample { outcome, ..FlowSample::default() };
        };
        let ahead = self.lattice.centre(next) - local;
        let direction = if next == cell { Vec3::ZERO } else { self.layout.plane.lift(ahead / ahead.length(), 0.0) };
        FlowSample { outcome: Outcome::FOUND, cost, direction, next }
    }

    /// The field at each position.
    pub fn sample_all<'a>(
        &self,
        positions: impl Into<Strided<'a, Vec3>>,
        samples: &mut (impl Output<FlowSample> + ?Sized),
    ) -> Result {
        const PER_TASK: usize = 2048;
        let positions = positions.into();
        let samples = samples.room_for("samples", positions.len())?;
        let nanos = samples.len().saturating_mul(10);
        pool::for_each(nanos, positions.chunks(PER_TASK).zip(samples.chunks_mut(PER_TASK)), |(positions, samples)| {
            samples.set_each(positions.iter().map(|position| self.sample(position)));
        });
        Ok(())
    }
}
