//! Sweeps, for any costs, neighbours and number of goals. They keep nothing between searches, so edits cost them nothing.
//!
//! Where all costs are small multiples of one, they count in 32 bits, with 3363/2378 for √2. That is good to 24 bits
//! too. The path's cost is then added up again in the usual way.

use super::label::Label;
use super::relax::Prices;
use super::tile_search::TileSearch;
use super::wavefront::Progress;
use crate::Result;
use crate::path::cost::{self, Cost};
use crate::path::grid::heuristic::Heuristic;
use crate::path::grid::lattice::{Neighbors, Node};
use crate::path::grid::unit::Unit;
use glam::IVec2;

/// A straight and a diagonal step. They are even, since the heuristic halves them.
const NARROW_STEPS: [Cost; 2] = [2 * 2378, 2 * 3363];
const GREATEST_MULTIPLE: Cost = 1024;

#[derive(Default)]
pub struct SweepSearch {
    narrow: TileSearch<i32>,
    wide: TileSearch<f64>,
    /// While the labels are narrow, the cost of which all are multiples.
    measure: Option<Cost>,
    /// Whether a path within the limit may cost more than narrow labels hold.
    may_overflow: bool,
}

/// The cost of which all others are multiples, if narrow labels then tell paths apart as the true costs do.
fn common_measure(unit: &Unit) -> Option<Cost> {
    let costs = || unit.grid.terrain.grounds().map(|byte| unit.steps[usize::from(byte)]);
    let greatest_divisor = |mut a: Cost, mut b: Cost| {
        while a != 0 {
            (a, b) = (b % a, a);
        }
        b
    };
    let measure = costs().fold(unit.cheapest[0], |measure, [straight, _]| greatest_divisor(measure, straight));
    let lattice = &unit.layer.lattice;
    let is_exact = |[straight, diagonal]: [Cost; 2]| diagonal == straight / measure * cost::diagonal(measure);
    let farthest = unit.cheapest[0] / measure * NARROW_STEPS[0] * (lattice.width + lattice.height) as Cost;
    let fits = unit.costliest <= GREATEST_MULTIPLE * measure && farthest < i32::UNREACHED as Cost / 2;
    (fits && (lattice.neighbors != Neighbors::Eight || costs().all(is_exact))).then_some(measure)
}

/// The narrow steps onto ground that has a cost.
fn narrowed(unit: &Unit, measure: Cost, straight: Cost) -> [Cost; 2] {
    let steps = if unit.layer.lattice.is_hex() { [NARROW_STEPS[0]; 2] } else { NARROW_STEPS };
    steps.map(|step| straight / measure * step)
}

impl SweepSearch {
    /// With no goals, it goes everywhere within the limit.
    pub fn begin(&mut self, unit: &Unit, start: Node, goals: &[Node], limit: Cost) -> Result {
        let Some(measure) = common_measure(unit).filter(|_| !goals.is_empty()) else {
            return self.begin_wide(unit, start, goals, limit);
        };
        // The margin is for the two values of √2. The caller holds the path to the limit itself.
        let bound = limit.min(unit.greatest_path()) as f64 / measure as f64 * NARROW_STEPS[0] as f64 * 1.0001 + 1.0;
        (self.measure, self.may_overflow) = (Some(measure), bound > i32::UNREACHED.into());
        let heuristic = Heuristic::with_steps(&unit.layer.lattice, narrowed(unit, measure, unit.cheapest[0]), goals);
        self.narrow.begin(unit, start, goals, heuristic, if self.may_overflow { i32::UNREACHED } else { bound as i32 })
    }

    fn begin_wide(&mut self, unit: &Unit, start: Node, goals: &[Node], limit: Cost) -> Result {
        self.measure = None;
        let heuristic = if goals.is_empty() { Heuristic::default() } else { Heuristic::new(unit, goals) };
        self.wide.begin(unit, start, goals, heuristic, (limit as f64).next_up())
    }

    fn price_narrow(&mut self, unit: &Unit, measure: Cost) -> Result {
        let steps = |straight: Cost| narrowed(unit, measure, straight).map(|step| step as i32);
        let mut grounds = unit.grid.terrain.grounds().map(|byte| unit.layer.ground_for(byte));
        let prices = match unit.cheapest[0] == unit.costliest {
            true => Prices::Uniform(steps(measure)),
            false if grounds.all(|ground| unit.step(ground, 0) == measure * Cost::from(ground)) => {
                Prices::TimesByte(steps(measure))
            }
            false => Prices::Table,
        };
        self.narrow.price(unit, prices, |ground| steps(unit.step(ground, 0)))
    }

    fn price_wide(&mut self, unit: &Unit) -> Result {
        let widened = |steps: [Cost; 2]| steps.map(|step| step as f64);
        let prices =
            if unit.cheapest[0] == unit.costliest { Prices::Uniform(widened(unit.cheapest)) } else { Prices::Table };
        self.wide.price(unit, prices, |ground| widened(unit.steps_onto(ground)))
    }

    /// Takes what [`SweepSearch::begin`] did. With no goals it arrives at the cell that is closest to `aim`.
    pub fn advance(
        &mut self,
        unit: &Unit,
        start: Node,
        goals: &[Node],
        limit: Cost,
        aim: Option<IVec2>,
        budget: &mut u64,
    ) -> Result<Progress> {
        if let Some(measure) = self.measure {
            self.price_narrow(unit, measure)?;
            match (self.narrow.advance(unit, budget)?, self.narrow.arrival) {
                (false, _) => return Ok(Progress::Paused),
                (true, Some(goal)) => return Ok(Progress::Arrived(goal)),
                (true, None) if !self.may_overflow => return Ok(Progress::Exhausted),
                (true, None) => self.begin_wide(unit, start, goals, limit)?,
            }
        }
        self.price_wide(unit)?;
        Ok(match (self.wide.advance(unit, budget)?, aim.filter(|_| goals.is_empty())) {
            (false, _) => Progress::Paused,
            (true, Some(aim)) => Progress::Arrived(self.wide.closest(&unit.layer.lattice, aim)),
            (true, None) => self.wide.arrival.map_or(Progress::Exhausted, Progress::Arrived),
        })
    }

    /// Lists the corners from the second end back to the first, and returns the cost.
    pub fn trace(&self, unit: &Unit, ends: [Node; 2], corners: &mut Vec<Node>) -> Result<Cost> {
        if self.measure.is_some() {
            self.narrow.trace(unit, ends, corners)
        } else {
            self.wide.trace(unit, ends, corners)
        }
    }
}
