//! A* for mazes. Each end leaves its dead end by the only way out. Between them the search keeps to the core, and
//! follows a corridor to its end before it labels or queues anything. Where all ground costs the same, it hops there.

use super::wavefront::{Open, Progress};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::geometry::set_bits;
use crate::path::cost::{Cost, UNREACHED};
use crate::path::grid::corners::{extend_corners, keep_corners};
use crate::path::grid::heuristic::Heuristic;
use crate::path::grid::lattice::{Node, neighbor, opposite, pack};
use crate::path::grid::layer::DeadEnds;
use crate::path::grid::layer::hops::{Hop, follow, is_corridor};
use crate::path::grid::unit::Unit;
use crate::path::labels::Labels;
use std::hint::select_unpredictable;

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
    /// The corners from the start and from the goal, to the core or to where they meet.
    exits: [Vec<Node>; 2],
    /// A bit for each cell of those two, while they are being found. Otherwise none is set.
    passed: Vec<u64>,
    /// Where those two end, and what they cost together.
    ends: [Node; 2],
    fixed_cost: Cost,
    /// The end cells of the goal's corridor, from which a hop would pass it.
    gates: [u32; 2],
    heuristic: Heuristic,
}

fn dead_ends<'a>(unit: &Unit<'a>) -> &'a DeadEnds {
    unit.layer.dead_ends.as_ref().expect("the layer was found to have dead ends")
}

impl CorridorSearch {
    pub fn begin(&mut self, unit: &Unit, open: &mut Open, start: Node, goal: Node) -> Result {
        let (lattice, DeadEnds { onward, offsets, .. }) = (&unit.layer.lattice, dead_ends(unit));
        self.leave_dead_ends(unit, [start, goal])?;
        self.fixed_cost = 0;
        for (side, exit) in self.exits.iter_mut().enumerate() {
            let step = |pair: &[Node]| {
                let is_diagonal = ((pair[0] ^ pair[1]) & 1 != 0) & ((pair[0] ^ pair[1]) >> 16 != 0);
                unit.step(unit.layer.ground[lattice.index(pair[1 - side])], 4 * usize::from(is_diagonal))
            };
            self.fixed_cost += exit.windows(2).map(step).sum::<Cost>();
            self.ends[side] = exit[exit.len() - 1];
            keep_corners(lattice, exit);
        }
        let goal = lattice.index(self.ends[1]);
        self.gates = [goal as u32; 2];
        for (side, gate) in self.gates.iter_mut().enumerate().filter(|_| is_corridor(onward[goal])) {
            let cells = follow(onward, offsets, goal, side).take(Hop::MOST_STEPS);
            cells.filter(|&(_, index)| is_corridor(onward[index])).for_each(|(_, index)| *gate = index as u32);
        }
        self.heuristic = Heuristic::new(unit, &self.ends[1..]);
        let key = self.fixed_cost + self.heuristic.from(lattice, self.ends[0]);
        open.reset(unit, key, OPEN_PER_TAKEN)?;
        open.labels.open(lattice.index(self.ends[0]), self.fixed_cost);
        open.queue.push(key, (lattice.index(self.ends[0]) as u32) << BACK_BITS | NO_WAY_BACK)
    }

    /// The two ends take turns, so that neither goes far past the cell where they meet.
    #[inline(never)]
    fn leave_dead_ends(&mut self, unit: &Unit, ends: [Node; 2]) -> Result {
        let (lattice, DeadEnds { onward, offsets, .. }) = (unit.layer.lattice, dead_ends(unit));
        // Should memory run out, the bits go too.
        let mut passed = std::mem::take(&mut self.passed);
        passed.try_resize(passed.len().max(lattice.len().div_ceil(64)), 0)?;
        self.exits.iter_mut().for_each(Vec::clear);
        let ([ours, theirs], onward) = (&mut self.exits, &onward[..]);
        let head = |side: usize, exit| (ends[side], lattice.index(ends[side]), exit);
        let ((mut node, mut index, mut exit), mut other) = (head(0, ours), Some(head(1, theirs)));
        let meeting = loop {
            exit.try_push(node)?;
            if passed[index / 64] >> (index % 64) & 1 != 0 {
                break Some(node);
            }
            passed[index / 64] |= 1 << (index % 64);
            let way = u32::from(onward[index]).trailing_zeros() as usize % 8;
            let next =
                (onward[index] == 1 << way).then(|| (neighbor(node, way), index.wrapping_add(offsets[way]), exit));
            let turn = if other.is_some() { std::mem::replace(&mut other, next) } else { next };
            let Some(turn) = turn else { break None };
            (node, index, exit) = turn;
        };
        for exit in &mut self.exits {
            exit.iter().for_each(|&node| passed[lattice.index(node) / 64] = 0);
            if let Some(place) = meeting.and_then(|meeting| exit.iter().rposition(|&node| node == meeting)) {
                exit.truncate(place + 1);
            }
        }
        self.passed = passed;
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
        let (lattice, DeadEnds { onward, hops, offsets, .. }) = (unit.layer.lattice, dead_ends(unit));
        let (ground, goal) = (&unit.layer.ground[..onward.len()], lattice.index(self.ends[1]));
        let (onward, corner) = (&onward[..], usize::from(!lattice.is_hex()));
        let (is_uniform, reciprocal) = (unit.cheapest[0] == unit.costliest, lattice.reciprocal());
        let (mut labels, mut entries) = (open.labels.view_mut(), open.nodes[..open.len].iter());
        let mut walks = [Walk::default(); WALKS];
        while entries.len() > 0 {
            let (mut count, mut going, mut improved) = (0, 0, 0);
            while count + 8 <= WALKS
                && let Some(&(cost, entry)) = entries.next()
            {
                let (index, back) = (entry >> BACK_BITS, entry % (1 << BACK_BITS));
                let may_hop = is_uniform && !is_corridor(onward[index as usize]);
                for direction in set_bits(onward[index as usize] & !(1u32 << back) as u8) {
                    let next = (index as usize).wrapping_add(offsets[direction]);
                    let hop = if may_hop { hops.at(next) } else { Hop::NONE };
                    let is_gate = (next as u32 == self.gates[0]) | (next as u32 == self.gates[1]);
                    let does_hop = is_corridor(onward[next]) & (hop != Hop::NONE) & !is_gate;
                    let length = Cost::from(hop.steps() + 1) * unit.cheapest[0];
                    walks[count % WALKS] = Walk {
                        cost: cost + select_unpredictable(does_hop, length, 0),
                        index: select_unpredictable(does_hop, (next as u32).wrapping_add_signed(hop.offset()), index),
                        direction: direction as u8,
                        back: hop.back(),
                    };
                    (going, count) = (going | u64::from(!does_hop) << count, count + 1);
                }
            }
            let all = u64::MAX.unbounded_shr((WALKS - count) as u32);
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
                    if is_uniform {
                        hops.prefetch_round(index as usize, lattice.stride);
                    }
                    open.queue.push(key, index << BACK_BITS | u32::from(back))?;
                }
            }
        }
        Ok(())
    }

    /// Lists the corners from the goal back to the start, and returns the cost. At each junction it tries the
    /// corridors, straight on first, until one ends at the label that the junction's own came from.
    pub fn trace(&self, unit: &Unit, labels: &Labels, corners: &mut Vec<Node>) -> Result<Cost> {
        let (lattice, onward) = (&unit.layer.lattice, &dead_ends(unit).onward);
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
