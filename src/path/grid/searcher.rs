//! One search on a grid, from its request to its path. All its state is here, so it can pause after any node.

use super::astar::{Heuristic, Steps};
use super::jump_search::JumpSearch;
use super::lattice::{Lattice, Node, unpack};
use super::unit::Unit;
use super::wavefront::Wavefront;
use super::{PathOptions, PathShape};
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::batch::{Out, Output};
use crate::path::Path;
use crate::path::bucket_queue::BucketQueue;
use crate::path::cost::{self, Cost};
use crate::path::labels::Labels;
use crate::path::queue::Queue;
use crate::{Outcome, Result};
use glam::IVec2;

pub static SEARCHERS: Scratch<Searcher> = Scratch::new();

pub enum Progress {
    Paused,
    /// With the queue's name for the goal.
    Arrived(u32),
    Exhausted,
}

/// Where a partial path would end.
pub struct Closest {
    pub aim: IVec2,
    /// The least separation from the aim, then the least cost, then the lowest cell.
    pub best: (i64, Cost, Node),
}

#[derive(Default)]
pub struct Searcher {
    pub(super) labels: Labels,
    pub(super) queue: BucketQueue,
    /// For ranges, which list their cells in order of cost.
    pub(super) exact_queue: Queue,
    pub(super) wavefront: Wavefront,
    pub(super) steps: Steps,
    pub(super) jump_search: JumpSearch,
    pub(super) start: Node,
    /// Sorted.
    pub(super) goals: Vec<Node>,
    pub(super) estimate: Heuristic,
    pub(super) closest: Option<Closest>,
    /// Whether the goals stand in for one that is out of reach.
    falls_short: bool,
    jumps: bool,
    /// The finished path's ends and turns.
    pub(super) corners: Vec<Node>,
    pub(super) path: Path,
}

impl Searcher {
    /// Starts a search for the cheapest of some goals. It may end at once.
    pub fn begin(&mut self, unit: &Unit, start: IVec2, goals: &[IVec2], options: &PathOptions) -> Result {
        self.corners.clear();
        self.path = Path::default();
        let outcome = self.choose_ends(unit, start, goals, options)?;
        if outcome == Outcome::IN_PROGRESS {
            let uniform = unit.goes_anywhere && unit.cheapest[0] == unit.costliest;
            self.jumps = uniform && unit.grid.jumps.is_some() && self.goals.len() == 1 && self.closest.is_none();
            self.labels.reset(unit.grid.lattice.len(), unit.greatest_cost())?;
            self.labels.open(unit.grid.lattice.index(self.start), 0);
            if self.jumps { self.begin_jumping(unit)? } else { self.begin_stepping(unit)? }
        }
        self.path.outcome = outcome;
        Ok(())
    }

    fn choose_ends(&mut self, unit: &Unit, start: IVec2, goals: &[IVec2], options: &PathOptions) -> Result<Outcome> {
        self.start = match unit.start_at(start, options.snap_radius) {
            Ok(start) => start,
            Err(outcome) => return Ok(outcome),
        };
        let (grid, start) = (unit.grid, unpack(self.start));
        let (mut aim, mut first_fault) = (None::<IVec2>, None);
        self.goals.clear();
        for &cell in goals {
            let cell = match unit.goal_at(cell, options.snap_radius, Some(self.start)) {
                Ok(goal) if grid.connected(start, unpack(goal)) => self.goals.try_push(goal).map(|()| unpack(goal))?,
                Ok(goal) => unpack(goal),
                Err(Outcome::GOAL_BLOCKED) if options.partial => cell,
                Err(outcome) => {
                    first_fault = first_fault.or(Some(outcome));
                    continue;
                }
            };
            aim = aim.into_iter().chain([cell]).min_by_key(|&cell| grid.lattice.separation(start, cell));
        }
        let Some(aim) = aim else { return Ok(first_fault.unwrap_or(Outcome::NONE)) };
        let regions_decide = unit.goes_anywhere && options.max_cost == f32::INFINITY;
        self.closest = (options.partial && !regions_decide).then_some(Closest { aim, best: (i64::MAX, 0, self.start) });
        self.falls_short = self.goals.is_empty();
        match (self.falls_short, options.partial, regions_decide) {
            (false, ..) => {}
            (true, false, _) => return Ok(Outcome::NONE),
            (true, true, true) => unit.closest_in_region(self.start, aim, &mut self.goals)?,
            (true, true, false) => self.goals.try_push(super::lattice::pack(aim))?,
        }
        self.goals.sort_unstable();
        Ok(Outcome::IN_PROGRESS)
    }

    /// Expands nodes, taking each from `budget`, and returns the path or that it is still in progress.
    pub fn advance(&mut self, unit: &Unit, shape: PathShape, budget: &mut u64) -> Result<Path> {
        if self.path.outcome != Outcome::IN_PROGRESS {
            return Ok(self.path);
        }
        // A search that runs out of memory has lost a node, and must not be resumed.
        self.path.outcome = Outcome::NONE;
        let progress = match unit.grid.jumps.as_ref().filter(|_| self.jumps) {
            Some(jumps) => self.jump(unit, jumps, budget)?,
            None => self.step(unit, budget)?,
        };
        self.path = match (progress, &self.closest) {
            (Progress::Paused, _) => Path::without_steps(Outcome::IN_PROGRESS),
            (Progress::Arrived(end), _) if !self.falls_short => self.finish(unit, shape, end, Outcome::FOUND)?,
            (Progress::Arrived(end), _) | (Progress::Exhausted, &Some(Closest { best: (.., end), .. })) => {
                self.finish(unit, shape, end, Outcome::PARTIAL)?
            }
            (Progress::Exhausted, None) => Path::without_steps(Outcome::NONE),
        };
        Ok(self.path)
    }

    fn finish(&mut self, unit: &Unit, shape: PathShape, end: u32, outcome: Outcome) -> Result<Path> {
        let cost = if self.jumps { self.trace_jumps(&unit.grid.lattice, end)? } else { self.trace_steps(unit, end)? };
        self.corners.reverse();
        Ok(shape_path(unit, shape, &mut self.corners, outcome, cost))
    }

    pub(super) fn extend_corners(&mut self, lattice: &Lattice, node: Node) -> Result {
        extend_corners(lattice, &mut self.corners, node)
    }
}

/// Adds a cell that is a straight run from the last corner, which it replaces if the path does not turn there.
#[inline]
pub fn extend_corners(lattice: &Lattice, corners: &mut Vec<Node>, node: Node) -> Result {
    match corners[..] {
        [.., last] if last == node => {}
        [.., before, ref mut last] if lattice.run(before, *last).0 == lattice.run(*last, node).0 => *last = node,
        _ => corners.try_push(node)?,
    }
    Ok(())
}

/// Describes the path along some corners, after smoothing them if the shape says so.
pub fn shape_path(unit: &Unit, shape: PathShape, corners: &mut Vec<Node>, outcome: Outcome, cost: Cost) -> Path {
    let cost = if shape == PathShape::Smooth { unit.smooth(corners) } else { cost };
    let count = match shape {
        PathShape::Cells => {
            corners.windows(2).map(|run| unit.grid.lattice.run(run[0], run[1]).1 as u32).sum::<u32>() + 1
        }
        PathShape::Corners | PathShape::Smooth => corners.len() as u32,
    };
    Path { outcome, cost: cost::to_float(cost as i64), offset: 0, count }
}

/// Writes the corners alone if `cells` has room for just those, and otherwise every cell between them too.
pub fn write_cells(lattice: &Lattice, corners: &[Node], mut cells: &mut [Out<IVec2>]) {
    if corners.len() == cells.len() {
        return cells.set_each(corners.iter().map(|&corner| unpack(corner)));
    }
    for run in corners.windows(2) {
        let ((step, count), mut at) = (lattice.run(run[0], run[1]), lattice.straighten(unpack(run[0])));
        for cell in &mut cells[..=count as usize] {
            cell.set(lattice.unstraighten(at));
            at += step;
        }
        cells = &mut cells[count as usize..];
    }
}
