//! Jump-point search, for ground of one cost. Only jump points are queued: each is reached from the one before by a
//! diagonal run and then a straight one.

use super::jumps::Jumps;
use super::lattice::{DIRECTIONS, Lattice, Node, directions, neighbor, pack, unpack};
use super::searcher::{Progress, Searcher};
use super::unit::Unit;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::path::cost::Cost;
use glam::IVec2;

#[inline]
fn octile([straight, diagonal]: [Cost; 2], span: IVec2) -> Cost {
    let span = span.abs();
    span.max_element() as Cost * straight + span.min_element() as Cost * (diagonal - straight)
}

/// The side along which a jump over this span arrives.
#[inline]
fn arrival(span: IVec2) -> usize {
    if span.x.abs() > span.y.abs() { 2 * usize::from(span.x < 0) } else { 1 + 2 * usize::from(span.y < 0) }
}

/// Straight on, and round each corner that the last step passed.
#[inline]
fn onward(lattice: &Lattice, terrain: &[u8], index: usize, side: usize) -> u8 {
    let behind = index.wrapping_sub(lattice.offset(side));
    let (left, right) = ((side + 1) % 4, (side + 3) % 4);
    let is_wall = |across| u8::from(terrain[behind.wrapping_add(lattice.offset(across))] == 0);
    (1 << side) | (is_wall(left) * (1 << left | 16 << side)) | (is_wall(right) * (17 << right))
}

/// The jump points that one expansion meets. Each candidate is written and then kept or not, which needs no branch.
#[derive(Default)]
pub struct Successors(Vec<Node>);

impl Successors {
    /// Lists the jump points, and the goal, that lie in the given directions from a cell.
    #[inline(always)]
    fn scan(&mut self, lattice: &Lattice, jumps: &Jumps, from: Node, ways: u8, goal: Node) -> &[Node] {
        let (list, mut count) = (&mut self.0[..], 0);
        let mut offer = |node: Node, is_kept: bool| {
            list[count] = node;
            count += usize::from(is_kept);
        };
        let along =
            |node: Node, side: usize, steps: i32| node.wrapping_add(neighbor(0, side).wrapping_mul(steps as u32));
        let (first, to_goal) = (lattice.index(from), unpack(goal) - unpack(from));
        for (side, run) in jumps.at(first).iter().enumerate() {
            offer(along(from, side, run.steps()), run.ends_at_jump_point() & (ways >> side & 1 != 0));
        }
        if to_goal.x == 0 || to_goal.y == 0 {
            offer(goal, to_goal.abs().max_element() <= jumps.at(first)[arrival(to_goal)].steps());
        }
        for corner in directions(ways & 0xF0) {
            let (step, offset, packed_step) = (DIRECTIONS[corner], lattice.offset(corner), neighbor(0, corner));
            let (along_x, along_y) = (2 * usize::from(step.x < 0), 1 + 2 * usize::from(step.y < 0));
            let (mut node, mut index, ahead) = (from, first, to_goal * step);
            let mut steps_to_goal_line = ahead.min_element();
            loop {
                let (before, runs) = (jumps.at(index), jumps.at(index.wrapping_add(offset)));
                // Past two open cells, a cell is open if it has a run back to one of them.
                if before[along_x].steps().min(before[along_y].steps()).min(runs[along_x ^ 2].steps()) == 0 {
                    break;
                }
                (node, index) = (node.wrapping_add(packed_step), index.wrapping_add(offset));
                let (run_x, run_y) = (runs[along_x], runs[along_y]);
                offer(along(node, along_x, run_x.steps()), run_x.ends_at_jump_point());
                offer(along(node, along_y, run_y.steps()), run_y.ends_at_jump_point());
                steps_to_goal_line -= 1;
                if steps_to_goal_line == 0 {
                    let left = ahead - ahead.min_element();
                    offer(goal, left.x <= run_x.steps() && left.y <= run_y.steps());
                }
            }
        }
        &self.0[..count]
    }
}

impl Searcher {
    pub(super) fn begin_jumping(&mut self, unit: &Unit) -> Result {
        let lattice = &unit.grid.lattice;
        if self.parents.len() < lattice.len() {
            self.parents.try_reserve_exact(lattice.len() - self.parents.len())?;
            self.parents.resize(lattice.len(), 0);
        }
        let estimate = octile(unit.cheapest, unpack(self.goals[0]) - unpack(self.start));
        self.successors.0.try_resize(8 * lattice.width.min(lattice.height) as usize + 16, 0)?;
        self.exact_queue.reset(estimate, unit.cheapest[0] / 16);
        self.exact_queue.push(estimate, self.start)
    }

    #[inline(never)]
    pub(super) fn jump(&mut self, unit: &Unit, jumps: &Jumps, budget: &mut u64) -> Result<Progress> {
        let Self { labels, parents, exact_queue: queue, successors, start, goals, .. } = self;
        let (lattice, goal) = (&unit.grid.lattice, unpack(goals[0]));
        while *budget > 0 {
            let Some((_, node)) = queue.pop(|_| true)? else { return Ok(Progress::Exhausted) };
            let (cell, index) = (unpack(node), lattice.index(node));
            let Some(cost) = labels.close(index) else { continue };
            *budget -= 1;
            if cell == goal {
                return Ok(Progress::Arrived(node));
            }
            let ways = if node == *start {
                u8::MAX
            } else {
                onward(lattice, &unit.grid.terrain, index, arrival(cell - unpack(parents[index])))
            };
            for &reached in successors.scan(lattice, jumps, node, ways, goals[0]) {
                let (index, cost) = (lattice.index(reached), cost + octile(unit.cheapest, unpack(reached) - cell));
                if labels.improves(index, cost) {
                    let key = cost + octile(unit.cheapest, goal - unpack(reached));
                    if key <= unit.max_cost {
                        labels.open(index, cost);
                        parents[index] = node;
                        queue.push(key, reached)?;
                    }
                }
            }
        }
        Ok(Progress::Paused)
    }

    /// Lists the corners from `end` back to the start.
    pub(super) fn trace_jumps(&mut self, lattice: &Lattice, end: Node) -> Result {
        let mut node = end;
        while node != self.start {
            let parent = self.parents[lattice.index(node)];
            let span = unpack(node) - unpack(parent);
            let bend = pack(unpack(parent) + span.signum() * span.abs().min_element());
            self.extend_corners(lattice, bend)?;
            self.extend_corners(lattice, parent)?;
            node = parent;
        }
        Ok(())
    }
}
