//! One search on a grid, from its request to its path. All its state is here, so it can pause after any node.
//!
//! Three methods find the same costs. Which one runs, and so which of several cheapest paths is found, depends on the
//! terrain and the request alone.

mod corridors;
mod descent;
mod jump_points;
mod label;
mod relax;
mod sweeps;
mod tile_search;
mod trail;
mod wavefront;

use super::corners::shape_path;
use super::heuristic::Heuristic;
use super::lattice::{Node, unpack};
use super::layer::traits;
use super::options::{PathOptions, PathShape};
use super::unit::Unit;
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::batch::sort::CompactSort;
use crate::path::Path;
use crate::path::cost::{Cost, UNREACHED};
use crate::{Outcome, Result};
use corridors::CorridorSearch;
use glam::IVec2;
use jump_points::JumpSearch;
use sweeps::SweepSearch;
use wavefront::{Open, Progress};

pub static SEARCHERS: Scratch<Searcher> = Scratch::new();

/// Up to this many goals are searched for in turn by the methods that take one.
const MOST_TURNS: usize = 8;

#[derive(Clone, Copy, Default, PartialEq)]
enum Method {
    JumpPoints,
    Corridors,
    #[default]
    Sweeps,
}

impl Method {
    /// Jumps pay for each corner and each rough cell, sweeps for each cell and each bend of the way.
    fn best_for(unit: &Unit) -> Self {
        let count = |wanted| u64::from(unit.layer.traits.count(wanted));
        let open = count(traits::OPEN);
        if unit.layer.dead_ends.is_some() && 3 * count(traits::NARROW) > 2 * open {
            Self::Corridors
        } else if unit.layer.jumps.is_some() && 5 * count(traits::CORNER) + 150 * count(traits::ROUGH) <= open + 4000 {
            Self::JumpPoints
        } else {
            Self::Sweeps
        }
    }
}

/// Roughly how long a search across the grid takes.
pub fn nanos_for_search(unit: &Unit) -> usize {
    300 + unit.layer.lattice.len() / if Method::best_for(unit) == Method::Sweeps { 2 } else { 16 }
}

#[derive(Default)]
pub struct Searcher {
    open: Open,
    jumps: JumpSearch,
    corridors: CorridorSearch,
    sweeps: SweepSearch,
    method: Method,
    start: Node,
    /// Those that are yet to be searched for, with the one in hand last.
    goals: Vec<Node>,
    /// Only paths that cost no more are still of use.
    limit: Cost,
    /// The cost of the path in `corners`, if there is one.
    cost: Option<Cost>,
    /// For a partial path, the cell to get close to, should no goal be reached.
    aim: Option<IVec2>,
    /// Whether the goals stand in for one that is out of reach.
    falls_short: bool,
    /// The finished path's ends and turns.
    pub corners: Vec<Node>,
    pub path: Path,
}

impl Searcher {
    /// Starts a search for the cheapest of some goals. It may end at once.
    pub fn begin(&mut self, unit: &Unit, start: IVec2, goals: &[IVec2], options: &PathOptions) -> Result {
        self.corners.clear();
        self.path = Path::default();
        match self.choose_ends(unit, start, goals, options)? {
            Outcome::IN_PROGRESS => self.set_off(unit)?,
            outcome => self.path.outcome = outcome,
        }
        Ok(())
    }

    fn choose_ends(&mut self, unit: &Unit, start: IVec2, goals: &[IVec2], options: &PathOptions) -> Result<Outcome> {
        self.start = match unit.start_at(start, options.snap_radius) {
            Ok(start) => start,
            Err(outcome) => return Ok(outcome),
        };
        let (mut aim, mut first_fault) = (None::<IVec2>, None);
        self.goals.clear();
        for &cell in goals {
            let cell = match unit.goal_at(cell, options.snap_radius, Some(self.start)) {
                Ok(goal) if unit.may_reach(self.start, goal) => self.goals.try_push(goal).map(|()| unpack(goal))?,
                Ok(goal) => unpack(goal),
                Err(Outcome::GOAL_BLOCKED) if options.partial => cell,
                Err(outcome) => {
                    first_fault = first_fault.or(Some(outcome));
                    continue;
                }
            };
            aim = aim
                .into_iter()
                .chain([cell])
                .min_by_key(|&cell| unit.layer.lattice.separation(unpack(self.start), cell));
        }
        let Some(aim) = aim else { return Ok(first_fault.unwrap_or(Outcome::NONE)) };
        (self.aim, self.falls_short) = (options.partial.then_some(aim), self.goals.is_empty());
        match (self.falls_short, options.partial) {
            (false, _) => {}
            (true, false) => return Ok(Outcome::NONE),
            (true, true) => unit.list_closest(self.start, aim, &mut self.goals)?,
        }
        Ok(Outcome::IN_PROGRESS)
    }

    fn set_off(&mut self, unit: &Unit) -> Result {
        (self.cost, self.limit) = (None, unit.max_cost);
        self.method = if self.goals.len() > MOST_TURNS { Method::Sweeps } else { Method::best_for(unit) };
        if self.goals.len() > 1 {
            let from_start = Heuristic::new(unit, &[self.start]);
            self.goals
                .sort_compact_by_key(|&goal| std::cmp::Reverse((from_start.from(&unit.layer.lattice, goal), goal)));
        }
        self.begin_turn(unit)?;
        self.path.outcome = Outcome::IN_PROGRESS;
        Ok(())
    }

    fn begin_turn(&mut self, unit: &Unit) -> Result {
        match (self.method, self.goals.last()) {
            (Method::JumpPoints, Some(&goal)) => self.jumps.begin(unit, &mut self.open, self.start, goal),
            (Method::Corridors, Some(&goal)) => self.corridors.begin(unit, &mut self.open, self.start, goal),
            _ => self.sweeps.begin(unit, self.start, &self.goals, self.limit),
        }
    }

    /// Expands nodes, taking each from `budget`, and returns the path or that it is still in progress.
    pub fn advance(&mut self, unit: &Unit, shape: PathShape, budget: &mut u64) -> Result<Path> {
        if self.path.outcome != Outcome::IN_PROGRESS {
            return Ok(self.path);
        }
        // A search that runs out of memory has lost a node, and must not be resumed.
        self.path.outcome = Outcome::NONE;
        while self.finish_turn(unit, budget)? {
            if self.goals.is_empty() && (self.cost.is_some() || self.aim.is_none()) {
                if let Some(cost) = self.cost {
                    self.corners.reverse();
                    let outcome = if self.falls_short { Outcome::PARTIAL } else { Outcome::FOUND };
                    self.path = shape_path(unit, shape, &mut self.corners, outcome, cost);
                }
                return Ok(self.path);
            }
            // With no goal left, a last turn finds all that is within reach.
            self.begin_turn(unit)?;
        }
        self.path.outcome = Outcome::IN_PROGRESS;
        Ok(self.path)
    }

    /// Returns false if the budget runs out first. Otherwise it keeps any path, and drops the goals that are done with.
    fn finish_turn(&mut self, unit: &Unit, budget: &mut u64) -> Result<bool> {
        let (lattice, goal) = (&unit.layer.lattice, self.goals.last().copied());
        let method = goal.map_or(Method::Sweeps, |_| self.method);
        let progress = match (method, goal) {
            (Method::JumpPoints, Some(goal)) => self.jumps.advance(unit, &mut self.open, goal, self.limit, budget)?,
            (Method::Corridors, _) => self.corridors.advance(unit, &mut self.open, self.limit, budget)?,
            _ => self.sweeps.advance(unit, self.start, &self.goals, self.limit, self.aim, budget)?,
        };
        if let Progress::Paused = progress {
            return Ok(false);
        }
        self.falls_short |= goal.is_none();
        self.goals.truncate(if method == Method::Sweeps { 0 } else { self.goals.len() - 1 });
        if let Progress::Arrived(end) = progress {
            self.corners.clear();
            let cost = match method {
                Method::JumpPoints => self.jumps.trace(lattice, end, &mut self.corners)?,
                Method::Corridors => self.corridors.trace(unit, &self.open.labels, &mut self.corners)?,
                Method::Sweeps => self.sweeps.trace(unit, [self.start, end], &mut self.corners)?,
            };
            if cost > self.limit && goal.is_some() {
                // Only sweeps overshoot, and they are never after an earlier path.
                self.corners.clear();
                return Ok(true);
            }
            (self.cost, self.limit) = (Some(cost), cost.saturating_sub(1));
            self.goals.retain(|&goal| Heuristic::new(unit, &[goal]).from(lattice, self.start) < cost);
        }
        Ok(true)
    }

    /// Where steps are directed: `likely` if a path leads there, and otherwise the cell in reach closest to `aim`.
    pub fn closest_by_search(&mut self, unit: &Unit, start: Node, likely: Node, aim: IVec2) -> Result<Node> {
        let unit = &Unit { max_cost: UNREACHED - 1, ..*unit };
        self.goals.clear();
        self.goals.try_push(likely)?;
        (self.start, self.aim) = (start, Some(aim.clamp(IVec2::splat(-1 << 28), IVec2::splat(1 << 28))));
        self.set_off(unit)?;
        self.advance(unit, PathShape::Corners, &mut { u64::MAX })?;
        Ok(self.corners[self.corners.len() - 1])
    }
}
