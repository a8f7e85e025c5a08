//! A* over single steps, for any ground, unit and number of goals. It keeps no parents: the costs alone give the path.

use super::Neighbors;
use super::lattice::{Lattice, Node, directions, neighbor, opposite, unpack};
use super::searcher::{Progress, Searcher};
use super::unit::Unit;
use crate::Result;
use crate::path::cost::Cost;
use glam::IVec2;

/// The cheapest conceivable way to the box round the goals. It never falls by more than a step costs.
#[derive(Clone, Copy, Default)]
pub struct Estimate {
    low: IVec2,
    high: IVec2,
    /// On hexagons, the range of the third coordinate.
    sums: [i32; 2],
    /// What each cell of the longer and of the shorter distance adds.
    rates: [Cost; 2],
}

impl Estimate {
    pub fn new(unit: &Unit, goals: &[Node]) -> Self {
        let ([straight, diagonal], lattice) = (unit.cheapest, &unit.grid.lattice);
        let rates = [straight, if lattice.neighbors == Neighbors::Four { straight } else { diagonal - straight }];
        let mut estimate = Self { low: IVec2::MAX, high: IVec2::MIN, sums: [i32::MAX, i32::MIN], rates };
        for goal in goals.iter().map(|&goal| lattice.straighten(unpack(goal))) {
            (estimate.low, estimate.high) = (estimate.low.min(goal), estimate.high.max(goal));
            estimate.sums = [estimate.sums[0].min(goal.element_sum()), estimate.sums[1].max(goal.element_sum())];
        }
        estimate
    }

    #[inline]
    pub fn from(&self, lattice: &Lattice, node: Node) -> Cost {
        let cell = lattice.straighten(unpack(node));
        let gap = (self.low - cell).max(cell - self.high).max(IVec2::ZERO);
        let mut longer = gap.max_element();
        if lattice.is_hex() {
            longer = longer.max(self.sums[0] - cell.element_sum()).max(cell.element_sum() - self.sums[1]);
        }
        longer as Cost * self.rates[0] + gap.min_element() as Cost * self.rates[1]
    }
}

impl Searcher {
    pub(super) fn begin_stepping(&mut self, unit: &Unit) -> Result {
        self.estimate = Estimate::new(unit, &self.goals);
        let estimate = self.estimate.from(&unit.grid.lattice, self.start);
        self.queue.reset(estimate, unit.cheapest[0] / 64);
        self.queue.push(estimate, self.start)
    }

    #[inline(never)]
    pub(super) fn step(&mut self, unit: &Unit, budget: &mut u64) -> Result<Progress> {
        let Self { labels, queue, goals, estimate, closest, .. } = self;
        let lattice = &unit.grid.lattice;
        let offsets: [usize; 8] = std::array::from_fn(|direction| lattice.offset(direction));
        // A partial path may end anywhere within the limit, even where the goal is known to be too dear.
        let max_estimate = if closest.is_some() { Cost::MAX } else { unit.max_cost };
        while *budget > 0 {
            let Some(node) = queue.pop(|node| labels.is_open(lattice.index(node)))? else {
                return Ok(Progress::Exhausted);
            };
            let index = lattice.index(node);
            let Some(cost) = labels.close(index) else { continue };
            *budget -= 1;
            if (goals[0]..=goals[goals.len() - 1]).contains(&node) && goals.binary_search(&node).is_ok() {
                if !queue.put_back_if_early(cost, node)? {
                    return Ok(Progress::Arrived(node));
                }
                labels.open(index, cost);
                continue;
            }
            if let Some(closest) = closest {
                closest.best = closest.best.min((lattice.separation(unpack(node), closest.aim), cost, node));
            }
            let (moves, steps) = unit.around(node);
            for direction in directions(moves & labels.improved_around(index, lattice.stride, cost, &steps)) {
                let (reached, cost) = (neighbor(node, direction), cost + steps[direction]);
                let key = cost + estimate.from(lattice, reached);
                if key <= max_estimate && cost <= unit.max_cost {
                    labels.open(index.wrapping_add(offsets[direction]), cost);
                    queue.push(key, reached)?;
                }
            }
        }
        Ok(Progress::Paused)
    }

    /// Lists the corners from `end` back to the start, going straight where that is as cheap as turning.
    pub(super) fn trace_steps(&mut self, unit: &Unit, end: Node) -> Result {
        let lattice = &unit.grid.lattice;
        let (mut node, mut heading) = (end, 0);
        while node != self.start {
            let (cost, ground) = (self.labels.get(lattice.index(node)), unit.ground(unpack(node)));
            let moves = unit.moves(node);
            let leads_here = |&direction: &usize| {
                let before = self.labels.get(lattice.index(neighbor(node, direction)));
                before.map(|before| before + unit.step(ground, opposite(direction))) == cost
            };
            let mut candidates = directions(moves & 1 << heading).chain(directions(moves));
            heading = candidates.find(leads_here).expect("every cost came from a neighbour");
            node = neighbor(node, heading);
            self.extend_corners(lattice, node)?;
        }
        Ok(())
    }
}
