//! Jump point search (JPS) over precomputed jump distances (JPS+), for ground of one cost. Only jump points are queued:
//! each is reached from the one before by a diagonal run and then a straight one.
//!
//! Whether a run ends on a jump point cannot be predicted, so each candidate is written and then kept or not, with no
//! branch.

use super::jump_table::{JumpTable, Run, Runs};
use super::lattice::{DIRECTIONS, Lattice, pack, unpack};
use super::searcher::{Progress, Searcher};
use super::trail::{Trail, Visit};
use super::unit::Unit;
use super::wavefront::WAVEFRONT;
use crate::Result;
use crate::batch::memory::{TryVec, prefetch_at};
use crate::path::bucket_queue::BucketQueue;
use crate::path::cost::Cost;
use crate::path::labels::{Labels, LabelsMut};
use glam::IVec2;

/// How many cells of a diagonal are asked of memory before it is followed.
const FETCHED: u32 = 3;
/// A smaller wavefront is in a corridor, where the next one comes too soon and diagonals have few bends.
const FEWEST_FETCHED_AHEAD: usize = 3;
/// Jump points often improve one another, so wavefronts are a small fraction of the open ones.
const OPEN_PER_TAKEN: usize = 16;
/// Two for each node of a wavefront; the start, which has four, is alone in its wavefront.
const DIAGONALS: usize = 2 * WAVEFRONT;

#[inline]
fn octile([straight, diagonal]: [Cost; 2], span: IVec2) -> Cost {
    let span = span.abs();
    span.max_element() as Cost * straight + span.min_element() as Cost * (diagonal - straight)
}

/// What stays the same throughout a search.
struct Context<'a> {
    lattice: Lattice,
    reciprocal: u64,
    jumps: &'a [Runs],
    /// What a step in each direction adds to an index, wrapping.
    offsets: [u32; 8],
    steps: [Cost; 2],
    goal: IVec2,
    max_key: Cost,
}

impl Context<'_> {
    #[inline(always)]
    fn fetch(&self, labels: &Labels, index: u32) {
        prefetch_at(self.jumps, index as usize);
        labels.prefetch(index as usize);
    }

    #[inline(always)]
    fn to_goal(&self, index: u32) -> IVec2 {
        self.goal - self.lattice.cell_of(index, self.reciprocal)
    }

    /// The goal, if the diagonal and then the straight run that lead there from a cell are open.
    #[cold]
    fn way_to_goal(&self, from: Visit) -> Option<Visit> {
        let span = self.to_goal(from.index);
        let (bend, mut index) = (span.abs().min_element(), from.index);
        let corner = DIRECTIONS[4..].iter().position(|&step| step == span.signum()).unwrap_or(0);
        for _ in 0..bend {
            self.jumps[index as usize].side(corner).has_diagonal().then_some(())?;
            index = index.wrapping_add(self.offsets[4 + corner]);
        }
        let rest = span - span.signum() * bend;
        let side = if rest.y == 0 { 2 * usize::from(rest.x < 0) } else { 1 + 2 * usize::from(rest.y < 0) };
        let is_open = rest.abs().max_element() as u32 <= self.jumps[index as usize].side(side).steps();
        let (cost, index) = (from.cost + octile(self.steps, span), self.lattice.index_of(self.goal) as u32);
        is_open.then_some(Visit { cost, index, ..from })
    }
}

/// Lists the visits that would improve their cells.
struct Recorder<'a> {
    labels: LabelsMut<'a>,
    room: &'a mut [Visit],
    count: usize,
    straight: Cost,
}

impl Recorder<'_> {
    #[inline(always)]
    fn reach_goal(&mut self, context: &Context, from: Visit) {
        if let Some(goal) = context.way_to_goal(from) {
            self.room[self.count] = goal;
            self.count += 1;
        }
    }

    /// `from` has the side in its origin, and `offset` is a step along it.
    #[inline(always)]
    fn go_straight(&mut self, from: Visit, offset: u32, run: Run, is_needed: bool) {
        let cost = from.cost + Cost::from(run.steps()) * self.straight;
        let index = from.index.wrapping_add(offset.wrapping_mul(run.steps()));
        self.room[self.count] = Visit { cost, index, ..from };
        let is_real = is_needed & run.ends_at_jump_point();
        // The border's first cell stands in for the others, which would each miss the cache.
        let label = index & u32::from(is_real).wrapping_neg();
        self.count += usize::from(self.labels.improves(label as usize, cost) & is_real);
    }
}

pub struct JumpSearch {
    trail: Trail,
    /// Where each begins, and after how many steps it would be level with the goal.
    diagonals: [(Visit, u32); DIAGONALS],
}

impl Default for JumpSearch {
    fn default() -> Self {
        Self { trail: Trail::default(), diagonals: [Default::default(); _] }
    }
}

impl JumpSearch {
    #[inline(never)]
    fn expand(
        &mut self,
        context: &Context,
        wavefront: &[(Cost, u32)],
        labels: &mut Labels,
        queue: &mut BucketQueue,
    ) -> Result {
        let first = self.trail.len;
        let begun = self.expand_straight(context, wavefront, labels)?;
        self.expand_diagonals(context, begun, labels)?;
        for (place, visit) in (first as u32..).zip(&self.trail.visits[first..self.trail.len]) {
            let key = visit.cost + octile(context.steps, context.to_goal(visit.index));
            // A diagonal may have labelled the goal in passing.
            if key <= context.max_key
                && (labels.view_mut().offer(visit.index as usize, visit.cost) || key == visit.cost)
            {
                prefetch_at(context.jumps, visit.index as usize);
                if wavefront.len() >= FEWEST_FETCHED_AHEAD {
                    let ahead = visit.index.wrapping_add(context.offsets[visit.heading()]);
                    let across = context.offsets[(visit.heading() + 1) % 4];
                    context.fetch(labels, ahead.wrapping_add(across));
                    context.fetch(labels, ahead.wrapping_sub(across));
                }
                queue.push(key, place)?;
            }
        }
        Ok(())
    }

    /// Jumps straight on from each node, and toward its forced neighbours. Returns how many diagonals
    /// that begins.
    #[inline(never)]
    fn expand_straight(&mut self, context: &Context, wavefront: &[(Cost, u32)], labels: &mut Labels) -> Result<usize> {
        let (trail, room) = self.trail.with_room(5 * wavefront.len())?;
        let (mut recorder, mut begun) =
            (Recorder { labels: labels.view_mut(), room, count: 0, straight: context.steps[0] }, 0);
        for &(_, place) in wavefront {
            let visit = trail[place as usize];
            let along = |side: usize| Visit { origin: 4 * place + side as u32, ..visit };
            let runs = context.jumps[visit.index as usize];
            let level_after = context.to_goal(visit.index).abs().min_element() as u32;
            let mut begin = |corner: usize, is_open: bool| {
                self.diagonals[begun % DIAGONALS] = (along(corner), level_after);
                begun += usize::from(is_open);
            };
            let mut go =
                |side: usize, run, is_needed| recorder.go_straight(along(side), context.offsets[side], run, is_needed);
            if place == 0 {
                for side in 0..4 {
                    go(side, runs.side(side), true);
                    begin(side, runs.side(side).has_diagonal());
                }
            } else {
                let side = |turns: usize| (visit.heading() + turns) % 4;
                let [ahead, left, back, right] = runs.facing(visit.heading());
                let (turns_left, turns_right) = (!left.has_diagonal(), !back.has_diagonal());
                go(side(0), ahead, true);
                go(side(1), left, turns_left);
                go(side(3), right, turns_right);
                begin(side(0), turns_left & ahead.has_diagonal());
                begin(side(3), turns_right & right.has_diagonal());
            }
            if level_after == 0 {
                recorder.reach_goal(context, along(0));
            }
        }
        self.trail.len += recorder.count;
        for (diagonal, _) in &self.diagonals[..begun] {
            let offset = context.offsets[4 + diagonal.heading()];
            for steps in 1..=FETCHED {
                let index = diagonal.index.wrapping_add(offset.wrapping_mul(steps));
                if begun > FEWEST_FETCHED_AHEAD {
                    context.fetch(labels, index)
                } else {
                    prefetch_at(context.jumps, index as usize)
                }
            }
        }
        Ok(begun)
    }

    /// Follows diagonals, and goes straight on from each of their cells along both sides of the corner. A diagonal
    /// ends where another way is as cheap, since that one goes on to all that is worth reaching from there.
    #[inline(never)]
    fn expand_diagonals(&mut self, context: &Context, begun: usize, labels: &mut Labels) -> Result {
        let longest = context.lattice.width.min(context.lattice.height) as usize;
        for &(from, level_after) in &self.diagonals[..begun] {
            let (_, room) = self.trail.with_room(2 * longest)?;
            let (corner, next) = (from.heading(), (from.heading() + 1) % 4);
            let (offset, [is_bend, goes_on]) = (context.offsets[4 + corner], Runs::CORNER_MASKS[corner]);
            let mut recorder = Recorder { labels: labels.view_mut(), room, count: 0, straight: context.steps[0] };
            let (mut index, mut steps) = (from.index, 0);
            loop {
                (index, steps) = (index.wrapping_add(offset), steps + 1);
                let runs = context.jumps[index as usize];
                if runs.has_any(is_bend) {
                    let at = Visit { index, cost: from.cost + Cost::from(steps) * context.steps[1], ..from };
                    if !recorder.labels.offer(index as usize, at.cost) {
                        break;
                    }
                    let [ahead, left, ..] = runs.facing(corner);
                    recorder.go_straight(at, context.offsets[corner], ahead, true);
                    recorder.go_straight(
                        Visit { origin: at.origin & !3 | next as u32, ..at },
                        context.offsets[next],
                        left,
                        true,
                    );
                }
                if !runs.has_any(goes_on) {
                    break;
                }
            }
            if level_after.wrapping_sub(1) < steps {
                recorder.reach_goal(context, from);
            }
            self.trail.len += recorder.count;
        }
        Ok(())
    }
}

impl Searcher {
    pub(super) fn begin_jumping(&mut self, unit: &Unit) -> Result {
        let (trail, lattice) = (&mut self.jump_search.trail, &unit.grid.lattice);
        trail.len = 0;
        trail.push(Visit { cost: 0, index: lattice.index(self.start) as u32, origin: 0 })?;
        let estimate = octile(unit.cheapest, unpack(self.goals[0]) - unpack(self.start));
        self.clear_wavefront(estimate, unit, OPEN_PER_TAKEN);
        self.queue.push(estimate, 0)
    }

    /// Arrives at a place in the trail.
    #[inline(never)]
    pub(super) fn jump(&mut self, unit: &Unit, jumps: &JumpTable, budget: &mut u64) -> Result<Progress> {
        let (lattice, goal) = (unit.grid.lattice, unit.grid.lattice.index(self.goals[0]));
        let context = Context {
            lattice,
            reciprocal: lattice.reciprocal(),
            jumps: jumps.all(),
            offsets: std::array::from_fn(|direction| lattice.offset(direction) as u32),
            steps: unit.cheapest,
            goal: unpack(self.goals[0]),
            // No cheapest path costs more than a diagonal step for each cell, and labels have room for a jump beyond.
            max_key: unit.max_cost.min(unit.cheapest[1] * lattice.len() as Cost),
        };
        let trail = &mut self.jump_search.trail;
        if trail.len == 1
            && let Some(goal) = context.way_to_goal(trail.visits[0]).filter(|goal| goal.cost <= context.max_key)
        {
            // Nothing beats the direct way.
            trail.push(goal)?;
            return Ok(Progress::Arrived(1));
        }
        let examine = |searcher: &mut Self, place: u32| {
            let Visit { cost, index, .. } = searcher.jump_search.trail.visits[place as usize];
            (cost, !searcher.labels.is_below(index as usize, cost), index as usize == goal)
        };
        self.expand_all(budget, examine, |Self { jump_search, labels, queue, wavefront, .. }| {
            jump_search.expand(&context, &wavefront.nodes[..wavefront.len], labels, queue)
        })
    }

    /// Lists the corners from a place in the trail back to the start, and returns the cost.
    pub(super) fn trace_jumps(&mut self, lattice: &Lattice, end: u32) -> Result<Cost> {
        let (mut visit, reciprocal) = (self.jump_search.trail.visits[end as usize], lattice.reciprocal());
        let (cost, mut cell) = (visit.cost, lattice.cell_of(visit.index, reciprocal));
        self.corners.try_push(pack(cell))?;
        while visit.cost > 0 {
            visit = self.jump_search.trail.visits[visit.place_before()];
            let before = lattice.cell_of(visit.index, reciprocal);
            let span = cell - before;
            self.extend_corners(lattice, pack(before + span.signum() * span.abs().min_element()))?;
            self.extend_corners(lattice, pack(before))?;
            cell = before;
        }
        Ok(cost)
    }
}
