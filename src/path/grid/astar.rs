//! A* (Hart, Nilsson and Raphael, 1968) over single steps, for any terrain, unit and number of goals. It keeps no
//! parents: the costs alone give the path.

use super::Neighbors;
use super::lattice::{Lattice, Node, neighbor, opposite, unpack};
use super::searcher::{Progress, Searcher};
use super::unit::Unit;
use super::wavefront::WAVEFRONT;
use crate::Result;
use crate::batch::memory::{TryVec, prefetch_at};
use crate::geometry::{SET_BITS, set_bits};
use crate::path::around;
use crate::path::cost::Cost;
use crate::path::labels::Labels;
use glam::IVec2;

/// A wavefront takes one in this many open cells, so that few of them improve one another.
const OPEN_PER_TAKEN: usize = 4;

/// The octile, Manhattan or hex distance to the box round the goals, at the least cost of a step. It is consistent.
#[derive(Clone, Copy, Default)]
pub struct Heuristic {
    low: IVec2,
    high: IVec2,
    /// On hexagons, the range of the third coordinate.
    sums: [i32; 2],
    /// What each cell of the longer and of the shorter distance adds.
    rates: [Cost; 2],
}

impl Heuristic {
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

/// The steps from one wavefront. A step's number is 8 times its node's place in the wavefront, plus its direction.
pub struct Steps {
    /// The numbers of those that may improve a cell.
    listed: [u8; 8 * WAVEFRONT + 8],
    /// Keys and nodes for the queue.
    opened: Box<[(Cost, Node); 8 * WAVEFRONT]>,
}

impl Default for Steps {
    fn default() -> Self {
        Self { listed: [0; _], opened: Box::new([(0, 0); _]) }
    }
}

impl Steps {
    /// Lists the steps that may improve a cell, and returns how many there are.
    #[inline(never)]
    fn list(&mut self, nodes: &[(Cost, Node)], useful_from: impl Fn(Node, Cost) -> u8) -> usize {
        let mut count = 0;
        for (place, &(cost, node)) in (0..).zip(nodes) {
            let (members, more) = SET_BITS[usize::from(useful_from(node, cost))];
            let numbers = u64::from_le_bytes(members) + place * 0x0808_0808_0808_0808;
            self.listed[count % (8 * WAVEFRONT)..][..8].copy_from_slice(&numbers.to_le_bytes());
            count += usize::from(more);
        }
        count
    }

    /// Takes the listed steps, and returns how many cells they open.
    #[inline(never)]
    fn take(
        &mut self,
        unit: &Unit,
        labels: &mut Labels,
        nodes: &[(Cost, Node); WAVEFRONT],
        listed: usize,
        estimate: Heuristic,
        max_key: Cost,
    ) -> usize {
        let (lattice, mut count, mut labels) = (unit.grid.lattice, 0, labels.view_mut());
        let (terrain, moves, is_small) = (&unit.grid.terrain[..], unit.grid.moves.all(), unit.size == 1);
        let (costs, max_cost, corner) = (unit.steps, unit.max_cost, usize::from(!lattice.is_hex()));
        for &number in &self.listed[..listed] {
            let ((cost, from), direction) = (nodes[usize::from(number / 8)], usize::from(number % 8));
            let node = neighbor(from, direction);
            let index = lattice.index(node);
            let ground = if is_small { terrain[index] } else { unit.ground(unpack(node)) };
            let cost = cost + costs[usize::from(ground)][(direction / 4) & corner];
            let key = cost + estimate.from(&lattice, node);
            if key <= max_key && cost <= max_cost {
                self.opened[count % (8 * WAVEFRONT)] = (key, node);
                count += usize::from(labels.offer(index, cost));
                for row in [index - lattice.stride, index + lattice.stride] {
                    labels.prefetch(row);
                    prefetch_at(terrain, row);
                }
                prefetch_at(moves, index);
            }
        }
        count
    }
}

impl Searcher {
    pub(super) fn begin_stepping(&mut self, unit: &Unit) -> Result {
        self.estimate = Heuristic::new(unit, &self.goals);
        let estimate = self.estimate.from(&unit.grid.lattice, self.start);
        self.clear_wavefront(estimate, unit, OPEN_PER_TAKEN);
        self.queue.push(estimate, self.start)
    }

    #[inline(never)]
    pub(super) fn step(&mut self, unit: &Unit, budget: &mut u64) -> Result<Progress> {
        let (lattice, first, last) = (unit.grid.lattice, self.goals[0], self.goals[self.goals.len() - 1]);
        let examine = |Self { labels, goals, .. }: &mut Self, node: Node| {
            let (cost, was_open) = labels.close_anyway(lattice.index(node));
            (cost, was_open, node.wrapping_sub(first) <= last - first && goals.binary_search(&node).is_ok())
        };
        self.expand_all(budget, examine, |searcher| searcher.step_from_wavefront(unit))
    }

    fn step_from_wavefront(&mut self, unit: &Unit) -> Result {
        let Self { labels, queue, wavefront, steps, estimate, closest, .. } = self;
        let (nodes, lattice) = (&wavefront.nodes[..wavefront.len], &unit.grid.lattice);
        if let Some(closest) = closest {
            let rank = |&(cost, node)| (lattice.separation(unpack(node), closest.aim), cost, node);
            closest.best = nodes.iter().map(rank).fold(closest.best, Ord::min);
        }
        let listed = if unit.goes_anywhere && !lattice.is_hex() {
            let (lattice, cells) = (*lattice, lattice.len());
            let (terrain, moves) = (&unit.grid.terrain[..cells], &unit.grid.moves.all()[..cells]);
            let (labels, costs) = (labels.view(cells), unit.steps);
            steps.list(nodes, move |node, cost| {
                let index = lattice.index(node);
                let grounds = around(terrain, index, lattice.stride);
                moves[index]
                    & labels.worth_stepping(index, lattice.stride, cost, |way| costs[usize::from(grounds[way])])
            })
        } else {
            steps.list(nodes, |node, cost| {
                let (moves, steps) = unit.around(node);
                moves & labels.improved_around(lattice.index(node), lattice.stride, cost, &steps)
            })
        };
        // A partial path may end anywhere within the limit, even where the goal is known to be too costly.
        let max_key = if closest.is_some() { Cost::MAX } else { unit.max_cost };
        let opened = steps.take(unit, labels, &wavefront.nodes, listed, *estimate, max_key);
        queue.push_all(&steps.opened[..opened])
    }

    /// Lists the corners from `end` back to the start, going straight where that is as cheap as turning, and
    /// returns the cost.
    pub(super) fn trace_steps(&mut self, unit: &Unit, end: Node) -> Result<Cost> {
        let lattice = &unit.grid.lattice;
        self.corners.try_push(end)?;
        let (mut node, mut heading) = (end, 0);
        while node != self.start {
            let (cost, ground) = (self.labels.get(lattice.index(node)), unit.ground(unpack(node)));
            let moves = unit.moves(node);
            let leads_here = |&direction: &usize| {
                let before = self.labels.get(lattice.index(neighbor(node, direction)));
                before.map(|before| before + unit.step(ground, opposite(direction))) == cost
            };
            let mut candidates = set_bits(moves & 1 << heading).chain(set_bits(moves));
            heading = candidates.find(leads_here).expect("every cost came from a neighbour");
            node = neighbor(node, heading);
            self.extend_corners(lattice, node)?;
        }
        Ok(self.labels.get(lattice.index(end)).expect("the end was reached"))
    }
}
