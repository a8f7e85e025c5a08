//! Jump-point search, for ground of one cost. Only jump points are queued: each is reached from the one before by a
//! diagonal run and then a straight one.

use super::jumps::Jumps;
use super::lattice::{DIRECTIONS, Lattice, Node, directions, pack, unpack};
use super::searcher::{Progress, Searcher};
use super::unit::Unit;
use crate::Result;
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

/// Visits the jump points, and the goal, that lie in the given directions from a cell.
#[inline]
fn scan(
    lattice: &Lattice,
    jumps: &Jumps,
    from: IVec2,
    ways: u8,
    goal: IVec2,
    mut visit: impl FnMut(IVec2) -> Result,
) -> Result {
    let first = lattice.index_of(from);
    let to_goal = goal - from;
    for side in directions(ways & 0x0F) {
        let (run, step) = (jumps.at(first)[side % 4], DIRECTIONS[side]);
        if step.perp_dot(to_goal) == 0 && (0..=run.steps()).contains(&step.dot(to_goal)) {
            visit(goal)?;
        } else if run.ends_at_jump_point() {
            visit(from + step * run.steps())?;
        }
    }
    for corner in directions(ways & 0xF0) {
        let (step, offset) = (DIRECTIONS[corner], lattice.offset(corner));
        let (along_x, along_y) = (2 * usize::from(step.x < 0), 1 + 2 * usize::from(step.y < 0));
        let (mut cell, mut index, mut left) = (from, first, to_goal * step);
        let (mut run_x, mut run_y) = (jumps.at(index)[along_x], jumps.at(index)[along_y]);
        while run_x.steps() != 0 && run_y.steps() != 0 {
            (cell, index, left) = (cell + step, index.wrapping_add(offset), left - IVec2::ONE);
            let runs = jumps.at(index);
            // An open cell would have a run back along the two open cells beside this step.
            if runs[along_x ^ 2].steps() == 0 {
                break;
            }
            (run_x, run_y) = (runs[along_x], runs[along_y]);
            if left.min_element() == 0 && left.x <= run_x.steps() && left.y <= run_y.steps() {
                visit(goal)?;
                break;
            }
            if run_x.ends_at_jump_point() {
                visit(IVec2::new(cell.x + step.x * run_x.steps(), cell.y))?;
            }
            if run_y.ends_at_jump_point() {
                visit(IVec2::new(cell.x, cell.y + step.y * run_y.steps()))?;
            }
        }
    }
    Ok(())
}

impl Searcher {
    pub(super) fn begin_jumping(&mut self, unit: &Unit) -> Result {
        let lattice = &unit.grid.lattice;
        if self.parents.len() < lattice.len() {
            self.parents.try_reserve_exact(lattice.len() - self.parents.len())?;
            self.parents.resize(lattice.len(), 0);
        }
        let estimate = octile(unit.cheapest, unpack(self.goals[0]) - unpack(self.start));
        self.queue.reset(estimate, unit.cheapest[0] / 16)?;
        self.queue.push(estimate, self.start)
    }

    pub(super) fn jump(&mut self, unit: &Unit, jumps: &Jumps, budget: &mut u64) -> Result<Progress> {
        let Self { labels, parents, queue, start, goals, .. } = self;
        let (lattice, goal) = (&unit.grid.lattice, unpack(goals[0]));
        while *budget > 0 {
            let next = queue.pop(|_| true)?;
            let Some((_, node)) = next.filter(|&(estimate, _)| estimate <= unit.max_cost) else {
                return Ok(Progress::Exhausted);
            };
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
            scan(lattice, jumps, cell, ways, goal, |reached| {
                let (index, cost) = (lattice.index_of(reached), cost + octile(unit.cheapest, reached - cell));
                if !labels.improves(index, cost) {
                    return Ok(());
                }
                labels.open(index, cost);
                parents[index] = node;
                queue.push(cost + octile(unit.cheapest, goal - reached), pack(reached))
            })?;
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
