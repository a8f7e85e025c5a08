//! A* for mazes. Each end leaves its dead end by the only way out. Between them the search keeps to the core, and
//! follows a corridor to its end before it labels or queues anything.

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
const LONGEST_WALK: usize = 32;
const OPEN_PER_TAKEN: usize = 4;
const WALKS: usize = u64::BITS as usize;
/// The queue holds a cell's index above the direction that leads back from it, which for the start is `NO_WAY_BACK`.
const BACK_BITS: u32 = 4;
const NO_WAY_BACK: u32 = 8;

/// A place on the way along a corridor.
#[derive(Clone, Copy, Default)]
struct Walk {
    cost: Cost,
    index: u32,
    direction: u8,
    back: u8,
}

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
        open.queue.push(key, (lattice.index(self.ends[0]) as u32) << BACK_BITS | NO_WAY_BACK)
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
        let goal = unit.layer.lattice.index(self.ends[1]);
        // Of a cell's entries, the latest leaves the queue first. So the way back is that of its label.
        let examine = |_: &Self, labels: &mut Labels, entry: u32| {
            let index = (entry >> BACK_BITS) as usize;
            let (cost, was_open) = labels.close_anyway(index);
            (cost, was_open, index == goal)
        };
        open.expand_all(self, budget, examine, |search, open| search.expand(unit, open, limit))
    }

    /// Many walks take a step in turn, since each step waits for memory and no branch can foresee a corridor's end.
    #[inline(never)]
    fn expand(&self, unit: &Unit, open: &mut Open, limit: Cost) -> Result {
        let (lattice, onward) = (unit.layer.lattice, onward(unit));
        let (ground, goal) = (&unit.layer.ground[..onward.len()], lattice.index(self.ends[1]));
        let (offsets, corner) = (lattice.offsets(), usize::from(!lattice.is_hex()));
        let (is_uniform, reciprocal) = (unit.cheapest[0] == unit.costliest, lattice.reciprocal());
        let (mut labels, mut entries) = (open.labels.view_mut(), open.nodes[..open.len].iter());
        while entries.len() > 0 {
            let (mut walks, mut count) = ([Walk::default(); WALKS], 0);
            while count + 8 <= WALKS
                && let Some(&(cost, entry)) = entries.next()
            {
                let (index, back) = (entry >> BACK_BITS, entry % (1 << BACK_BITS));
                for direction in set_bits(onward[index as usize] & !(1u32 << back) as u8) {
                    (walks[count % WALKS], count) =
                        (Walk { cost, index, direction: direction as u8, back: 0 }, count + 1);
                }
            }
            let all = u64::MAX.unbounded_shr((WALKS - count) as u32);
            let (mut going, mut improved) = (all, 0);
            for _ in 0..LONGEST_WALK {
                for at in set_bits(std::mem::take(&mut going)) {
                    let Walk { cost, index, direction, .. } = walks[at];
                    let direction = usize::from(direction % 8);
                    let index = (index as usize).wrapping_add(offsets[direction]);
                    let steps = if is_uniform { &unit.cheapest } else { &unit.steps[usize::from(ground[index])] };
                    // No cell of the core has fewer than two ways.
                    let (back, cost) = (opposite(direction) as u8, cost + steps[(direction / 4) & corner]);
                    let ways = u32::from(onward[index]) ^ 1 << back;
                    walks[at] = Walk { cost, index: index as u32, direction: ways.trailing_zeros() as u8, back };
                    going |= u64::from((ways & ways.wrapping_sub(1) == 0) & (index != goal)) << at;
                }
                if going == 0 {
                    break;
                }
            }
            for at in set_bits(all) {
                improved |= u64::from(labels.offer(walks[at].index as usize, walks[at].cost)) << at;
            }
            for Walk { cost, index, back, .. } in set_bits(improved).map(|at| walks[at]) {
                let key = cost + self.heuristic.from(&lattice, pack(lattice.cell_of(index, reciprocal)));
                if key <= limit {
                    open.queue.push(key, index << BACK_BITS | u32::from(back))?;
                }
            }
        }
        Ok(())
    }

    /// Lists the corners from the goal back to the start, and returns the cost. At each junction it tries the
    /// corridors, straight on first, until one ends at the label that the junction's own came from.
    pub fn trace(&self, unit: &Unit, labels: &Labels, corners: &mut Vec<Node>) -> Result<Cost> {
        let (lattice, onward) = (&unit.layer.lattice, onward(unit));
        let label = |node| labels.get(lattice.index(node)).unwrap_or(UNREACHED);
        self.exits[1].iter().try_for_each(|&node| extend_corners(lattice, corners, node))?;
        let (mut from, mut heading) = (self.ends[1], 0);
        while from != self.ends[0] {
            let (ways, kept) = (u16::from(onward[lattice.index(from)]), corners.len());
            let mut tries = set_bits(ways & 1 << heading | ways << 8);
            (from, heading) = loop {
                let mut direction = tries.next().expect("each label came along a corridor") % 8;
                let (mut node, mut cost) = (from, 0);
                loop {
                    cost += unit.step(unit.layer.ground[lattice.index(node)], direction);
                    node = neighbor(node, direction);
                    let ways = onward[lattice.index(node)] ^ 1 << opposite(direction);
                    let ends = !ways.is_power_of_two() || node == self.ends[0];
                    // On hexagons, one direction is not a straight line.
                    if ends || ways != 1 << direction || lattice.is_hex() {
                        extend_corners(lattice, corners, node)?;
                    }
                    if ends {
                        break;
                    }
                    direction = ways.trailing_zeros() as usize % 8;
                }
                if label(from).checked_sub(cost) == Some(label(node)) {
                    break (node, direction);
                }
                corners.truncate(kept);
                corners[kept - 1] = from;
            };
        }
        self.exits[0].iter().rev().try_for_each(|&node| extend_corners(lattice, corners, node))?;
        Ok(label(self.ends[1]))
    }
}
