//! A flow field for one size of unit: Dijkstra's search back from the goals, repaired after Ramalingam and Reps (1996).
//!
//! A wave first raises the cells that have lost their way, then lowers all that it can. It runs to its end whatever
//! changes meanwhile, so no cell waits for ever, and the next wave takes up those changes. A cell keeps its old way
//! until it has a new one. When the goals move, all costs rise at once, by a shift of their base, and what does not fall
//! again needs no work.

mod lower;
mod state;

use super::aim::Way;
use crate::batch::memory::{TryVec, prefetch};
use crate::geometry::set_bits;
use crate::path::around;
use crate::path::bucket_queue::BucketQueue;
use crate::path::changes::Version;
use crate::path::cost::Cost;
use crate::path::grid::lattice::{Lattice, Node, neighbor, pack, unpack};
use crate::path::grid::rect::CellRect;
use crate::path::grid::unit::Unit;
use crate::state::PageDigests;
use crate::{Outcome, Result, pages};
use glam::IVec2;

/// A label is twice the sum of the base and a cost. This bit is set while the cell waits in a list.
const OPEN: u64 = 1;
/// The cell has lost its way. The rest of the label is still its old cost.
const RAISED: u64 = 1 << 63;
const NEVER_REACHED: u64 = u64::MAX - OPEN;
/// No path costs as much.
const FIRST_BASE: Cost = 1 << 61;
/// Marks a queued node whose cost stands, but whose aim may not.
const REAIM: Node = 1 << 15;

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Idle,
    Raising,
    /// Each of these two has come so far through the pending cells.
    Seeding(usize),
    Lowering,
    Clearing(usize),
}

/// What a wave aims for.
pub struct Request<'a> {
    pub goals: &'a [IVec2],
    pub snap_radius: u32,
}

#[derive(Default)]
pub struct Plane {
    pub size: u32,
    lattice: Lattice,
    labels: Vec<u64>,
    ways: Vec<Way>,
    base: Cost,
    /// The greatest label that is in range, and the greatest that samples still show.
    limit: u64,
    shown_limit: u64,
    /// Holds every cell that has been settled since the last reset.
    reached: CellRect,
    /// Sorted, as are those that will be the goals once the raising is done.
    goals: Vec<Node>,
    next_goals: Vec<Node>,
    shift: Cost,
    /// What is wrong with the first goal, if none is usable.
    pub fault: Option<Outcome>,
    /// Whether the request has changed since the last wave began.
    pub is_outdated: bool,
    /// The grid when the last wave began, and when it last worked.
    seen: Version,
    worked_on: Version,
    phase: Phase,
    /// Whether the wave began with nothing to keep.
    is_first_wave: bool,
    /// Cells that may have lost their way.
    edited: Vec<CellRect>,
    suspects: Vec<Node>,
    /// Those that have been looked at.
    pending: Vec<Node>,
    /// Former goals, which are the next wave's suspects.
    retired: Vec<Node>,
    /// By cost, so that the base does not decide the order of work.
    queue: BucketQueue,
    /// Of each row.
    pages: PageDigests,
    /// Holds every cell that this call has changed, with a margin of one.
    touched: CellRect,
}

impl Plane {
    pub fn new(size: u32) -> Self {
        Self { size, is_outdated: true, ..Self::default() }
    }

    /// Forgets all costs, in time with the area that has any.
    pub fn reset(&mut self, lattice: &Lattice) -> Result {
        self.pages.forget_all(0..usize::MAX);
        // Should memory run out, the plane is left without cells.
        if std::mem::take(&mut self.lattice) == *lattice {
            let reached = lattice.near(self.reached, 1);
            for row in reached.rows().map(|y| lattice.row_of(reached, y)) {
                self.labels[row.clone()].fill(NEVER_REACHED);
                self.ways[row].fill(Way::NONE);
            }
            self.pending.iter().for_each(|&node| self.labels[lattice.index(node)] = NEVER_REACHED);
        } else {
            self.labels.clear();
            self.ways.clear();
            pages::resize(&mut self.labels, lattice.len(), NEVER_REACHED)?;
            pages::resize(&mut self.ways, lattice.len(), Way::NONE)?;
        }
        [&mut self.goals, &mut self.suspects, &mut self.pending, &mut self.retired].into_iter().for_each(Vec::clear);
        (self.lattice, self.reached, self.base) = (*lattice, CellRect::default(), FIRST_BASE);
        (self.phase, self.is_outdated) = (Phase::Idle, true);
        Ok(())
    }

    /// The remaining cost and the way from a cell of the grid, if it has one.
    #[inline(always)]
    pub fn get(&self, cell: IVec2) -> Option<(Cost, Way)> {
        let index = self.lattice.contains(cell).then(|| self.lattice.index_of(cell))?;
        let (label, way) = (self.labels[index] & !RAISED, self.ways[index]);
        (label <= self.shown_limit && way != Way::NONE).then(|| (label / 2 - self.base, way))
    }

    #[inline(always)]
    pub fn prefetch(&self, cell: IVec2) {
        if self.lattice.contains(cell) {
            prefetch(&self.labels[self.lattice.index_of(cell)]);
            prefetch(&self.ways[self.lattice.index_of(cell)]);
        }
    }

    pub fn is_finished(&self) -> bool {
        self.phase == Phase::Idle && !self.is_outdated && self.retired.is_empty()
    }

    pub fn has_seen(&self, version: Version) -> bool {
        self.worked_on == version && self.seen == version
    }

    /// Moves its place in the change log, when it is finished and the grid is as it saw it.
    pub fn see_again(&mut self, version: Version) {
        (self.seen, self.worked_on) = (version, version);
    }

    /// Works until it is finished or the budget is spent. A budget of 0 may still begin a wave.
    pub fn advance(&mut self, unit: &Unit, request: &Request, budget: &mut u64) -> Result {
        let result = self.run(unit, request, budget);
        let touched = self.lattice.near(std::mem::take(&mut self.touched), 1);
        if !touched.is_empty() {
            self.pages.forget_all(touched.low.y as usize..touched.high.y as usize + 1);
        }
        if result.is_err() {
            // A node may have been lost.
            (self.lattice, self.is_outdated) = (Lattice::default(), true);
        }
        result
    }

    fn run(&mut self, unit: &Unit, request: &Request, budget: &mut u64) -> Result {
        // With no budget to keep to, nobody samples meanwhile, and a large repair is slower than starting again.
        let may_restart = *budget > u64::MAX / 64;
        if self.lattice != unit.layer.lattice {
            self.reset(&unit.layer.lattice)?;
        }
        let (now, log) = (unit.grid.version(), &unit.grid.changes);
        let is_current = self.has_seen(now);
        if is_current {
            self.seen = now;
        } else if self.seen != self.worked_on && !log.has_passed(self.worked_on) {
            // The wave has worked on edits that the log does not know, as after a rollback of the grid alone.
            self.seen = Version::default();
        }
        if !is_current && self.phase != Phase::Idle {
            self.seen = self.seen.mixed();
        }
        self.worked_on = now;
        (self.is_outdated, self.is_first_wave) = (self.is_outdated || !is_current, self.is_first_wave && is_current);
        while !self.is_finished() {
            match self.phase {
                Phase::Idle => self.begin_wave(unit, request)?,
                Phase::Raising if self.suspects.is_empty() && self.edited.is_empty() => self.take_goals(unit)?,
                Phase::Seeding(done) if done == self.pending.len() => self.phase = Phase::Lowering,
                Phase::Clearing(done) if done == self.pending.len() => {
                    self.pending.clear();
                    (self.phase, self.shown_limit) = (Phase::Idle, self.limit);
                }
                _ if *budget == 0 => break,
                Phase::Raising if may_restart && self.pending.len() as u64 > 64 + self.reached.area() / 8 => {
                    self.reset(&unit.layer.lattice)?;
                }
                Phase::Raising => self.raise(unit, budget)?,
                Phase::Seeding(done) => {
                    self.seed(unit, self.pending[done])?;
                    (self.phase, *budget) = (Phase::Seeding(done + 1), *budget - 1);
                }
                Phase::Lowering => self.lower(unit, budget)?,
                Phase::Clearing(done) => {
                    const CLEARED_PER_NODE: usize = 16;
                    let end = self.pending.len().min(done + CLEARED_PER_NODE);
                    for index in self.pending[done..end].iter().map(|&node| self.lattice.index(node)) {
                        if self.labels[index] & RAISED != 0 {
                            self.pages.forget(index / self.lattice.stride - 1);
                            (self.labels[index], self.ways[index]) = (NEVER_REACHED, Way::NONE);
                        }
                    }
                    (self.phase, *budget) = (Phase::Clearing(end), *budget - 1);
                }
            }
        }
        Ok(())
    }

    fn begin_wave(&mut self, unit: &Unit, request: &Request) -> Result {
        self.next_goals.clear();
        self.fault = None;
        for &goal in request.goals {
            match unit.goal_at(goal, request.snap_radius, None) {
                Ok(goal) => self.next_goals.try_push(goal)?,
                Err(fault) => self.fault = self.fault.or(Some(fault)),
            }
        }
        self.fault = self.next_goals.is_empty().then(|| self.fault.unwrap_or(Outcome::NONE));
        self.next_goals.sort_unstable();
        self.next_goals.dedup();
        self.shift = self.cost_of_move(unit);
        if self.fault.is_some() || self.shift > self.base / 2 {
            self.reset(&unit.layer.lattice)?;
            self.shift = 0;
        }
        self.is_first_wave = self.reached.is_empty();
        self.edited.clear();
        let reached = self.lattice.near(self.reached, 1);
        // An aim also depends on the steps from the cells round its own.
        let affected = |rect| unit.layer.lattice.near(unit.layer.affected_by(rect), 1).within(reached);
        match unit.grid.changes_since(self.seen) {
            Some(mut edits) => edits.try_for_each(|rect| self.edited.try_push(affected(rect)))?,
            None => self.edited.try_push(reached)?,
        }
        self.edited.retain(|rect| !rect.is_empty());
        self.suspects.try_reserve(self.retired.len())?;
        self.suspects.append(&mut self.retired);
        (self.seen, self.is_outdated, self.phase) = (unit.grid.version(), false, Phase::Raising);
        Ok(())
    }

    /// By how much the old goals will cost more, if all have moved: the way from each new one, walked backwards.
    /// Any answer gives the right field, and the true one the least work.
    fn cost_of_move(&self, unit: &Unit) -> Cost {
        if self.next_goals.iter().any(|goal| self.goals.binary_search(goal).is_ok()) {
            return 0;
        }
        let (mut greatest, mut steps_left) = (0, self.reached.area());
        for &goal in &self.next_goals {
            let (mut node, mut cost) = (goal, 0);
            while let Some(direction) =
                self.get(unpack(node)).and_then(|(_, way)| way.direction()).filter(|_| steps_left > 0)
            {
                cost += unit.step(unit.layer.ground[self.lattice.index(node)], direction);
                (node, steps_left) = (neighbor(node, direction), steps_left - 1);
            }
            greatest = cost.max(greatest);
        }
        greatest
    }

    /// The least label that a cell can have by way of those round it.
    #[inline]
    fn best_offer(&self, unit: &Unit, index: usize) -> u64 {
        let labels = around(&self.labels, index, self.lattice.stride);
        let usable = set_bits(unit.layer.moves[index]).filter(|&direction| labels[direction] <= self.limit);
        let offers = usable.map(|direction| (labels[direction] & !OPEN) + 2 * unit.step_from(index, direction));
        offers.min().unwrap_or(NEVER_REACHED)
    }

    /// Looks at one suspect, or makes suspects of some edited cells.
    #[inline]
    fn raise(&mut self, unit: &Unit, budget: &mut u64) -> Result {
        let Some(node) = self.suspects.pop() else {
            let Some(rect) = self.edited.pop() else { return Ok(()) };
            (rect.low.x..=rect.high.x).try_for_each(|x| self.suspects.try_push(pack(rect.low.with_x(x))))?;
            self.edited.extend(Some(CellRect { low: rect.low + IVec2::Y, ..rect }).filter(|rest| !rest.is_empty()));
            return Ok(());
        };
        *budget -= 1;
        self.touched.include(unpack(node));
        let index = self.lattice.index(node);
        let label = self.labels[index] & !OPEN;
        if self.labels[index] == label {
            self.pending.try_push(node)?;
            self.labels[index] |= OPEN;
        }
        let is_goal = || [&self.goals, &self.next_goals].iter().any(|goals| goals.binary_search(&node).is_ok());
        let ground = unit.layer.ground[index];
        if label > self.limit
            || label == 2 * self.base && ground != 0 && is_goal()
            || self.best_offer(unit, index) <= label
        {
            return Ok(());
        }
        self.labels[index] |= RAISED;
        let labels = around(&self.labels, index, self.lattice.stride);
        let may_depend = |&way: &usize| (label + 2 * unit.step(ground, way)..=self.limit).contains(&labels[way]);
        set_bits(unit.layer.entries(index))
            .filter(may_depend)
            .try_for_each(|way| self.suspects.try_push(neighbor(node, way)))
    }

    fn take_goals(&mut self, unit: &Unit) -> Result {
        self.base -= self.shift;
        self.limit = 2 * (self.base + unit.max_cost.min(FIRST_BASE - 2)) + OPEN;
        self.shown_limit = if self.is_first_wave { self.limit } else { self.shown_limit };
        self.queue.reset(0, unit.cheapest[0]);
        for &old in self.goals.iter().filter(|old| self.next_goals.binary_search(old).is_err()) {
            self.retired.try_push(old)?;
        }
        std::mem::swap(&mut self.goals, &mut self.next_goals);
        self.next_goals.clear();
        for &node in &self.pending {
            self.labels[self.lattice.index(node)] &= !OPEN;
            self.touched.include(unpack(node));
        }
        for &goal in &self.goals {
            let index = self.lattice.index(goal);
            if self.labels[index] != 2 * self.base {
                (self.labels[index], self.ways[index]) = (2 * self.base + OPEN, Way::at_goal(goal));
                self.reached.include(unpack(goal));
                self.touched.include(unpack(goal));
                self.queue.push(0, goal)?;
            }
        }
        self.phase = Phase::Seeding(0);
        Ok(())
    }

    /// If a cell has been lowered from an old label: a way that it had before it went out of range is not shown again.
    #[inline(never)]
    fn drop_stale_way(&mut self, index: usize, old: u64) {
        if old & !RAISED > self.shown_limit && self.labels[index] < old {
            self.ways[index] = Way::NONE;
        }
    }

    #[inline]
    fn seed(&mut self, unit: &Unit, node: Node) -> Result {
        let index = self.lattice.index(node);
        let (label, offer) = (self.labels[index] & !OPEN, self.best_offer(unit, index));
        if offer < label && offer <= self.limit {
            self.reached.include(unpack(node));
            self.touched.include(unpack(node));
            let old = std::mem::replace(&mut self.labels[index], offer + OPEN);
            if !self.is_first_wave {
                self.drop_stale_way(index, old);
            }
            self.queue.push(offer / 2 - self.base, node)?;
        } else if label <= self.limit {
            self.queue.push(label / 2 - self.base, node | REAIM)?;
        }
        Ok(())
    }
}
