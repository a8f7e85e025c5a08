//! Jump point search (JPS) over precomputed jump distances (JPS+). Only jump points are queued: each is reached from
//! the one before by a diagonal run and then a straight one, over ground of one cost. Runs end at rough cells, from
//! which every step is tried that no other beats, after Carlson and others, "Optimal Pathfinding on Weighted Grid Maps"
//! (2023). Without `ROUGH`, the map has none, and all its ground costs the same.
//!
//! Whether a run ends on a jump point cannot be predicted, so each candidate is written and then kept or not, with no
//! branch.

use super::trail::{Trail, Visit};
use super::wavefront::{Open, Progress, WAVEFRONT};
use crate::Result;
use crate::batch::memory::prefetch_at;
use crate::geometry::set_bits;
use crate::path::cost::Cost;
use crate::path::grid::corners::extend_corners;
use crate::path::grid::lattice::{DIRECTIONS, Lattice, Node, direction_of, pack, unpack};
use crate::path::grid::layer::jump_table::{Run, Runs};
use crate::path::grid::layer::traits;
use crate::path::grid::unit::Unit;
use crate::path::labels::{Labels, LabelsMut};
use glam::IVec2;

/// How many cells of a diagonal are asked of memory before it is followed.
const FETCHED: u32 = 3;
/// A smaller wavefront is in a corridor, where the next one comes too soon and diagonals have few bends.
const FEWEST_FETCHED_AHEAD: usize = 3;
/// Jump points often improve one another, so wavefronts are a small fraction of the open ones.
const OPEN_PER_TAKEN: usize = 16;
const DIAGONALS: usize = 4 * WAVEFRONT;

#[inline]
fn octile([straight, diagonal]: [Cost; 2], span: IVec2) -> Cost {
    let span = span.abs();
    span.max_element() as Cost * straight + span.min_element() as Cost * (diagonal - straight)
}

/// What stays the same throughout a search.
struct Context<'a, const ROUGH: bool> {
    unit: &'a Unit<'a>,
    lattice: Lattice,
    reciprocal: u64,
    jumps: &'a [Runs],
    /// What a step in each direction adds to an index, wrapping.
    offsets: [u32; 8],
    cheapest: [Cost; 2],
    goal: IVec2,
    max_key: Cost,
}

impl<const ROUGH: bool> Context<'_, ROUGH> {
    /// What a straight and a diagonal step into a cell cost.
    #[inline(always)]
    fn steps(&self, index: u32) -> [Cost; 2] {
        if !ROUGH { self.cheapest } else { self.unit.steps[usize::from(self.unit.layer.ground[index as usize])] }
    }

    #[inline(always)]
    fn is_rough(&self, index: u32) -> bool {
        ROUGH && self.unit.layer.traits.is_rough(index as usize)
    }

    /// The steps from a rough cell, less those to which the cell before it has a better way. Of two equal ways, the
    /// one that ends with a straight step is the better.
    fn worth_stepping(&self, index: u32, before: u32) -> u8 {
        let (unit, span) = (self.unit, self.to_goal(before) - self.to_goal(index));
        let arrival = if span.x.abs() == span.y.abs() {
            span.signum()
        } else {
            (span - span.signum() * span.abs().min_element()).signum()
        };
        let step = |from: usize, step: IVec2| {
            let direction = direction_of(step);
            let cost = (unit.layer.moves[from] >> direction & 1 != 0).then(|| unit.step_from(from, direction))?;
            Some((from.wrapping_add(self.lattice.offset(direction)), cost))
        };
        let two_steps =
            |from, first, second| step(from, first).and_then(|(via, cost)| Some(cost + step(via, second)?.1));
        let previous = index.wrapping_sub(self.offsets[direction_of(arrival)]) as usize;
        let is_beaten = |direction: usize| {
            let (onward, whole) = (DIRECTIONS[direction], arrival + DIRECTIONS[direction]);
            let through = unit.step_from(previous, direction_of(arrival)) + unit.step_from(index as usize, direction);
            let other = match (whole.abs().max_element(), whole.abs().min_element()) {
                (0, _) => Some(0),
                (1, _) => step(previous, whole).map(|(_, cost)| cost),
                (_, 0) => two_steps(previous, whole / 2, whole / 2),
                (_, 1) => two_steps(previous, onward, arrival).map(|cost| cost - Cost::from(direction >= 4)),
                _ => None,
            };
            other.is_some_and(|other| other < through)
        };
        set_bits(unit.layer.moves[index as usize]).map(|direction| u8::from(!is_beaten(direction)) << direction).sum()
    }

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
        let must_stop = |index: u32| index != from.index && self.is_rough(index);
        for _ in 0..bend {
            (!must_stop(index)).then_some(())?;
            self.jumps[index as usize].side(corner).has_diagonal().then_some(())?;
            index = index.wrapping_add(self.offsets[4 + corner]);
        }
        let rest = span - span.signum() * bend;
        let side = if rest.y == 0 { 2 * usize::from(rest.x < 0) } else { 1 + 2 * usize::from(rest.y < 0) };
        let is_open = rest.abs().max_element() as u32 <= self.jumps[index as usize].side(side).steps();
        let goal = self.lattice.index_of(self.goal) as u32;
        let cost = from.cost + octile(self.steps(goal), span);
        (is_open && (index == goal || !must_stop(index))).then_some(Visit { cost, index: goal, ..from })
    }
}

/// Lists the visits that would improve their cells.
struct Recorder<'a> {
    labels: LabelsMut<'a>,
    room: &'a mut [Visit],
    count: usize,
}

impl Recorder<'_> {
    #[inline(always)]
    fn reach_goal<const ROUGH: bool>(&mut self, context: &Context<ROUGH>, from: Visit) {
        if let Some(goal) = context.way_to_goal(from) {
            self.room[self.count] = goal;
            self.count += 1;
        }
    }

    /// `from` has the side in its origin, and `offset` is a step along it.
    #[inline(always)]
    fn go_straight(&mut self, from: Visit, offset: u32, run: Run, straight: Cost, is_needed: bool) {
        let cost = from.cost + Cost::from(run.steps()) * straight;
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
    fn expand<const ROUGH: bool>(&mut self, context: &Context<ROUGH>, open: &mut Open) -> Result {
        let (wavefront, labels, queue) = (&open.nodes[..open.len], &mut open.labels, &mut open.queue);
        let first = self.trail.len;
        let begun = self.expand_straight(context, wavefront, labels)?;
        self.expand_diagonals(context, begun, labels)?;
        for (place, visit) in (first as u32..).zip(&self.trail.visits[first..self.trail.len]) {
            let key = visit.cost + octile(context.cheapest, context.to_goal(visit.index));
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
    fn expand_straight<const ROUGH: bool>(
        &mut self,
        context: &Context<ROUGH>,
        wavefront: &[(Cost, u32)],
        labels: &mut Labels,
    ) -> Result<usize> {
        let (trail, room) = self.trail.with_room(5 * wavefront.len())?;
        let (mut recorder, mut begun) = (Recorder { labels: labels.view_mut(), room, count: 0 }, 0);
        for &(_, place) in wavefront {
            let visit = trail[place as usize];
            let along = |side: usize| Visit { origin: 4 * place + side as u32, ..visit };
            let runs = context.jumps[visit.index as usize];
            let level_after = context.to_goal(visit.index).abs().min_element() as u32;
            let mut begin = |corner: usize, is_open: bool| {
                self.diagonals[begun % DIAGONALS] = (along(corner), level_after);
                begun += usize::from(is_open);
            };
            let mut go = |side: usize, run, straight, is_needed| {
                recorder.go_straight(along(side), context.offsets[side], run, straight, is_needed)
            };
            if place == 0 || context.is_rough(visit.index) {
                let moves = match place {
                    0 => context.unit.layer.moves[visit.index as usize],
                    _ => context.worth_stepping(visit.index, trail[visit.place_before()].index),
                };
                for side in 0..4 {
                    let [straight, _] = context.steps(visit.index.wrapping_add(context.offsets[side]));
                    go(side, runs.side(side), straight, moves >> side & 1 != 0);
                    begin(side, moves >> (4 + side) & 1 != 0);
                }
            } else {
                let [straight, _] = context.steps(visit.index);
                let side = |turns: usize| (visit.heading() + turns) % 4;
                let [ahead, left, back, right] = runs.facing(visit.heading());
                let (turns_left, turns_right) = (!left.has_diagonal(), !back.has_diagonal());
                go(side(0), ahead, straight, true);
                go(side(1), left, straight, turns_left);
                go(side(3), right, straight, turns_right);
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
    fn expand_diagonals<const ROUGH: bool>(
        &mut self,
        context: &Context<ROUGH>,
        begun: usize,
        labels: &mut Labels,
    ) -> Result {
        let longest = context.lattice.width.min(context.lattice.height) as usize;
        for &(from, level_after) in &self.diagonals[..begun] {
            let (_, room) = self.trail.with_room(2 * longest)?;
            let (corner, next) = (from.heading(), (from.heading() + 1) % 4);
            let (offset, [is_bend, goes_on]) = (context.offsets[4 + corner], Runs::CORNER_MASKS[corner]);
            let mut recorder = Recorder { labels: labels.view_mut(), room, count: 0 };
            let (mut index, mut steps) = (from.index, 0);
            let [straight, diagonal] = context.steps(index.wrapping_add(offset));
            loop {
                (index, steps) = (index.wrapping_add(offset), steps + 1);
                let runs = context.jumps[index as usize];
                let at = Visit { index, cost: from.cost + Cost::from(steps) * diagonal, ..from };
                if context.is_rough(index) {
                    recorder.room[recorder.count] = at;
                    recorder.count += usize::from(recorder.labels.improves(index as usize, at.cost));
                    break;
                }
                if runs.has_any(is_bend) {
                    if !recorder.labels.offer(index as usize, at.cost) {
                        break;
                    }
                    let [ahead, left, ..] = runs.facing(corner);
                    recorder.go_straight(at, context.offsets[corner], ahead, straight, true);
                    recorder.go_straight(
                        Visit { origin: at.origin & !3 | next as u32, ..at },
                        context.offsets[next],
                        left,
                        straight,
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

    pub fn begin(&mut self, unit: &Unit, open: &mut Open, start: Node, goal: Node) -> Result {
        let index = unit.layer.lattice.index(start);
        self.trail.len = 0;
        self.trail.push(Visit { cost: 0, index: index as u32, origin: 0 })?;
        let estimate = octile(unit.cheapest, unpack(goal) - unpack(start));
        open.reset(unit, estimate, OPEN_PER_TAKEN)?;
        open.labels.open(index, 0);
        open.queue.push(estimate, 0)
    }

    /// Arrives at a place in the trail.
    pub fn advance(
        &mut self,
        unit: &Unit,
        open: &mut Open,
        goal: Node,
        limit: Cost,
        budget: &mut u64,
    ) -> Result<Progress> {
        match unit.cheapest[0] == unit.costliest && unit.layer.traits.count(traits::ROUGH) == 0 {
            true => self.jump::<false>(unit, open, goal, limit, budget),
            false => self.jump::<true>(unit, open, goal, limit, budget),
        }
    }

    #[inline(never)]
    fn jump<const ROUGH: bool>(
        &mut self,
        unit: &Unit,
        open: &mut Open,
        goal: Node,
        limit: Cost,
        budget: &mut u64,
    ) -> Result<Progress> {
        let lattice = unit.layer.lattice;
        let context = Context::<ROUGH> {
            unit,
            lattice,
            reciprocal: lattice.reciprocal(),
            jumps: unit.layer.jumps.as_ref().expect("the layer was found to have jumps").all(),
            offsets: lattice.offsets().map(|offset| offset as u32),
            cheapest: unit.cheapest,
            goal: unpack(goal),
            // Labels have room for a jump beyond the costliest path.
            max_key: limit.min(unit.greatest_path()),
        };
        if self.trail.len == 1
            && let Some(direct) = context.way_to_goal(self.trail.visits[0])
            && direct.cost <= context.max_key.min(octile(unit.cheapest, context.to_goal(self.trail.visits[0].index)))
        {
            self.trail.push(direct)?;
            return Ok(Progress::Arrived(1));
        }
        let goal = lattice.index(goal);
        let examine = |search: &Self, labels: &mut Labels, place: u32| {
            let Visit { cost, index, .. } = search.trail.visits[place as usize];
            (cost, !labels.is_below(index as usize, cost), index as usize == goal)
        };
        open.expand_all(self, budget, examine, |search, open| search.expand(&context, open))
    }

    /// Lists the corners from a place in the trail back to the start, and returns the cost.
    pub fn trace(&self, lattice: &Lattice, end: u32, corners: &mut Vec<Node>) -> Result<Cost> {
        let (mut visit, reciprocal) = (self.trail.visits[end as usize], lattice.reciprocal());
        let mut cell = lattice.cell_of(visit.index, reciprocal);
        extend_corners(lattice, corners, pack(cell))?;
        while visit.cost > 0 {
            visit = self.trail.visits[visit.place_before()];
            let before = lattice.cell_of(visit.index, reciprocal);
            let span = cell - before;
            extend_corners(lattice, corners, pack(before + span.signum() * span.abs().min_element()))?;
            extend_corners(lattice, corners, pack(before))?;
            cell = before;
        }
        Ok(self.trail.visits[end as usize].cost)
    }
}
