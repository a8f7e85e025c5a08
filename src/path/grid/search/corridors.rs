//! A* for mazes. Each end leaves its dead end by the only way out. Between them the search keeps to the core, and
//! follows a corridor to its end before it queues anything.

use super::descent::descend;
use super::wavefront::{Open, Progress};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::geometry::set_bits;
use crate::path::cost::{Cost, UNREACHED};
use crate::path::grid::corners::extend_corners;
use crate::path::grid::heuristic::Heuristic;
use crate::path::grid::lattice::{Node, neighbor, opposite, pack};
use crate::path::grid::unit::Unit;
use crate::path::labels::Labels;

/// The most cells of a corridor that count as one node.
const LONGEST_WALK: u32 = 32;
const OPEN_PER_TAKEN: usize = 8;

#[derive(Default)]
pub struct CorridorSearch {
    /// From the start and from the goal, to the core or to where they meet.
    exits: [Vec<Node>; 2],
    /// Where those two end, and what they cost together.
    ends: [Node; 2],
    fixed_cost: Cost,
    heuristic: Heuristic,
}

fn onward<'a>(unit: &Unit<'a>) -> &'a [u8] {
    &unit.layer.dead_ends.as_ref().expect("the layer was found to have dead ends").onward
}

impl CorridorSearch {
    pub fn begin(&mut self, unit: &Unit, open: &mut Open, start: Node, goal: Node) -> Result {
        let lattice = &unit.layer.lattice;
        open.reset(unit, 0, OPEN_PER_TAKEN)?;
        self.leave_dead_ends(unit, &mut open.labels, [start, goal])?;
        let step = |from: Node, to: Node| {
            let is_diagonal = (from ^ to) & 1 != 0 && (from ^ to) >> 16 != 0;
            unit.steps_onto(unit.layer.ground[lattice.index(to)])[usize::from(is_diagonal)]
        };
        self.fixed_cost = self.exits[0].windows(2).map(|pair| step(pair[0], pair[1])).sum::<Cost>()
            + self.exits[1].windows(2).map(|pair| step(pair[1], pair[0])).sum::<Cost>();
        self.ends = self.exits.each_ref().map(|exit| exit[exit.len() - 1]);
        self.heuristic = Heuristic::new(unit, &self.ends[1..]);
        let key = self.fixed_cost + self.heuristic.from(lattice, self.ends[0]);
        open.reset(unit, key, OPEN_PER_TAKEN)?;
        open.labels.open(lattice.index(self.ends[0]), self.fixed_cost);
        open.queue.push(key, self.ends[0])
    }

    /// The two ends take turns, so that neither goes far past the cell where they meet. Labels hold places in the lists.
    fn leave_dead_ends(&mut self, unit: &Unit, labels: &mut Labels, ends: [Node; 2]) -> Result {
        let (lattice, onward, mut heads) = (unit.layer.lattice, onward(unit), ends.map(Some));
        self.exits.iter_mut().for_each(Vec::clear);
        while heads != [None; 2] {
            for (side, head) in heads.iter_mut().enumerate() {
                let Some(node) = *head else { continue };
                let (index, place) = (lattice.index(node), self.exits[side].len());
                self.exits[side].try_push(node)?;
                if let Some(other_place) = labels.get(index) {
                    self.exits[1 - side].truncate(other_place as usize + 1);
                    return Ok(());
                }
                labels.open(index, place as Cost);
                let ways = onward[index];
                *head = ways.is_power_of_two().then(|| neighbor(node, ways.trailing_zeros() as usize % 8));
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub fn advance(&mut self, unit: &Unit, open: &mut Open, limit: Cost, budget: &mut u64) -> Result<Progress> {
        if self.fixed_cost > limit {
            return Ok(Progress::Exhausted);
        }
        let (lattice, goal) = (unit.layer.lattice, self.ends[1]);
        let examine = |_: &Self, labels: &mut Labels, node: Node| {
            let (cost, was_open) = labels.close_anyway(lattice.index(node));
            (cost, was_open, node == goal)
        };
        open.expand_all(self, budget, examine, |search, open| search.expand(unit, open, limit))
    }

    #[inline(never)]
    fn expand(&self, unit: &Unit, open: &mut Open, limit: Cost) -> Result {
        let (lattice, onward, ground) = (unit.layer.lattice, onward(unit), &unit.layer.ground[..]);
        let (goal, corner, reciprocal) =
            (lattice.index(self.ends[1]), usize::from(!lattice.is_hex()), lattice.reciprocal());
        let (offsets, costs, mut labels) = (lattice.offsets(), unit.steps, open.labels.view_mut());
        for &(from_cost, from) in &open.nodes[..open.len] {
            'walks: for mut direction in set_bits(onward[lattice.index(from)]) {
                let (mut index, mut cost) = (lattice.index(from), from_cost);
                for _ in 0..LONGEST_WALK {
                    index = index.wrapping_add(offsets[direction]);
                    cost += costs[usize::from(ground[index])][(direction / 4) & corner];
                    if !labels.improves(index, cost) {
                        continue 'walks;
                    }
                    labels.open(index, cost);
                    // No cell of the core has fewer than two ways.
                    let ways = onward[index] ^ 1 << opposite(direction);
                    if ways & ways.wrapping_sub(1) != 0 || index == goal {
                        break;
                    }
                    direction = ways.trailing_zeros() as usize % 8;
                }
                let node = pack(lattice.cell_of(index as u32, reciprocal));
                let key = cost + self.heuristic.from(&lattice, node);
                if key <= limit {
                    open.queue.push(key, node)?;
                }
            }
        }
        Ok(())
    }

    /// Lists the corners from the goal back to the start, and returns the cost.
    pub fn trace(&self, unit: &Unit, labels: &Labels, corners: &mut Vec<Node>) -> Result<Cost> {
        let lattice = &unit.layer.lattice;
        let label = |node| labels.get(lattice.index(node)).unwrap_or(UNREACHED);
        self.exits[1].iter().try_for_each(|&node| extend_corners(lattice, corners, node))?;
        let cost = descend(unit, self.ends, label, |ground, direction| unit.step(ground, direction), corners)?;
        self.exits[0].iter().rev().try_for_each(|&node| extend_corners(lattice, corners, node))?;
        Ok(self.fixed_cost + cost)
    }
}
