//! Any-angle search over convex cells, after Polyanya (Cui, Harabor and Grastien, 2017).
//!
//! A *root* is a point where a path may turn. From each root, *wedges* of what it can see spread from cell to cell, best
//! first. Where a wedge leaves a portal hidden, the corner that hides it becomes a root. A wedge stops where the cost
//! changes, and leaves a root at its best crossing. A link's landing is a root too.
//!
//! A search for one goal takes three short cuts. It stays out of dead ends, a root that faces the goal first looks
//! straight at it, and a wedge that has only one way on takes it without waiting in the queue.
//!
//! A wedge is bounded by the directions to two corners, never by computed points, so no rounding builds up. Cells are
//! still convex only to within rounding and welds, and two rules make up for that: a portal that is seen edge on is
//! passed round its nearer end, and the same wedge does not cross a portal again.

mod borders;
mod glance;
mod portals;
mod queue;
mod roots;
mod ways;
mod wedges;

pub use borders::refract;

use super::Query;
use crate::batch::memory::TryVec;
use crate::batch::sort::CompactSort;
use crate::navmesh::AREAS;
use crate::navmesh::cells::CellId;
use crate::navmesh::hash::Visited;
use crate::navmesh::plan::flat;
use crate::navmesh::view::{MeshPosition, View};
use crate::{NO_ID, Outcome, Result};
use glam::{DVec2, Vec3};
use portals::Portals;
use queue::{Entry, Queue};
use ways::Ways;

/// Until it has this many nodes, a search is faster without keeping track of portals.
const SMALL_SEARCH: usize = 96;
/// A search is exact until it has this many nodes.
const LONG_SEARCH: usize = 256;
/// From then on it overrates the way that is left by this share, and so may find a path that is up to that much longer.
const GREED: f32 = 0.0099;

/// How far a leg may cut a corner. It is well within the slack that a raycast allows, so one can follow every leg.
#[inline(always)]
fn tolerance(view: View, cell: CellId) -> f64 {
    0.5 * view.slack(cell)
}

/// Glam's takes its root in SSE assembly, which a kernel can neither vectorize nor choose without a branch.
#[inline(always)]
fn distance(from: Vec3, to: Vec3) -> f32 {
    from.distance_squared(to).sqrt()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Start,
    /// A taut path can only turn one way there: 1 is left, and -1 right.
    Corner(f32),
    /// A crossing into ground of another cost: a side, by its index among those of the cell before, and a part of it.
    Border(u32, u32),
    /// The end of a link: the cell that it leaves, and its index among that cell's exits.
    Landing(CellId, u32),
}

#[derive(Clone, Copy)]
pub struct Root {
    pub at: MeshPosition,
    pub kind: Kind,
    cost: f32,
    /// The node from which it was seen.
    parent: u32,
}

/// A cell as a root sees it.
#[derive(Clone, Copy)]
pub struct Node {
    pub root: u32,
    pub parent: u32,
    pub cell: CellId,
    /// The parent's cell.
    behind: CellId,
    /// The side of that cell that leads here, or [`NO_ID`] for the root's own cell.
    pub side: u32,
    /// The wedge's right and left bounds. They are zero in a cell that the root touches, which it sees whole.
    bounds: [DVec2; 2],
    /// A bit for each end of the side to which this is the best way so far, and round which a path may turn.
    turns: u8,
}

impl Node {
    pub fn touches_root(&self) -> bool {
        self.bounds[0] == DVec2::ZERO
    }
}

#[derive(Default)]
pub struct Search {
    pub roots: Vec<Root>,
    pub nodes: Vec<Node>,
    open: Queue,
    /// How many wedges in a row have gone on without an estimate. Unless that is 0, the last node is the next to expand.
    run: u8,
    portals: Portals,
    /// The wedges of roots that have crossed a portal before.
    repeats: Visited,
    /// The roots that have looked all round, and without goals the cells that have been reached.
    settled: Visited,
    /// The portals of the cells that touch one root, each as a node, a side, and whether the root is on it.
    ways_out: Vec<(u32, u32, bool)>,
    /// By cell, each with the caller's index.
    goals: Vec<(MeshPosition, u32)>,
    /// The only goal, toward which the search is guided.
    target: Option<MeshPosition>,
    /// The best way to a goal so far: its cost, its last node, and its place in `goals`.
    arrival: Option<(f32, u32, usize)>,
    pub costs: [f32; AREAS],
    pub least_cost: f32,
    pub is_uniform: bool,
    /// Whether every vertex is a root that looks all round. Pruning takes the shortest path to be taut, and with slopes
    /// and costs it may not be, so a search that has found nothing is run again in this way.
    is_thorough: bool,
    /// Without goals: each cell, with the least cost of reaching it.
    pub reached: Vec<(CellId, f32)>,
}

impl Search {
    /// Without goals, it lists all that lies within `max_cost`.
    pub fn start(
        &mut self,
        query: &Query,
        start: MeshPosition,
        goals: impl Iterator<Item = (MeshPosition, u32)>,
        max_cost: f32,
    ) -> Result {
        self.roots.clear();
        self.nodes.clear();
        self.open.clear(max_cost);
        self.reached.clear();
        self.goals.clear();
        goals.into_iter().try_for_each(|goal| self.goals.try_push(goal))?;
        self.goals.sort_compact_by_key(|(goal, index)| (goal.cell, *index));
        self.target = if let [(goal, _)] = self.goals[..] { Some(goal) } else { None };
        (self.arrival, self.is_thorough, self.run) = (None, false, 0);
        // A path may leave a closed area that it starts in.
        self.costs = query.options.area_costs.map(|cost| if cost > 0.0 { cost } else { 1.0 });
        // Positive floats order as their bits do, and integers are compared four at a time.
        let (mut least, mut most) = (i32::MAX, 0);
        for (cost, users) in self.costs.iter().zip(&query.view.level.area_users) {
            let (bits, is_used) = (cost.to_bits() as i32, *users > 0);
            (least, most) =
                (least.min(if is_used { bits } else { i32::MAX }), most.max(if is_used { bits } else { 0 }));
        }
        (self.least_cost, self.is_uniform) = (f32::from_bits(least as u32), least == most);
        self.set_out(start)
    }

    fn set_out(&mut self, start: MeshPosition) -> Result {
        self.settled.clear();
        self.portals.clear();
        self.repeats.clear();
        self.push_root(Root { at: start, kind: Kind::Start, cost: 0.0, parent: NO_ID })
    }

    /// The goal that a finished search came to, the caller's index of it, and the last node.
    pub fn arrival(&self) -> Option<(MeshPosition, u32, u32)> {
        self.arrival.map(|(_, node, goal)| (self.goals[goal].0, self.goals[goal].1, node))
    }

    /// Expands entries while the budget lasts, and takes them off it.
    pub fn advance(&mut self, query: &Query, budget: &mut u64) -> Result<Outcome> {
        while *budget > 0 {
            *budget -= 1;
            // Only a search without goals has a use for the estimate, and it makes no runs.
            let next =
                if self.run > 0 { Some((Entry::Wedge, self.nodes.len() as u32 - 1, 0.0)) } else { self.open.pop() };
            match next {
                Some((Entry::Wedge, node, estimate)) => self.expand(query, node, estimate)?,
                Some((Entry::Root, root, _)) => self.spread(query, root)?,
                Some((Entry::Arrival, ..)) => return Ok(Outcome::FOUND),
                None if self.is_thorough || self.goals.is_empty() => return Ok(Outcome::NONE),
                None => {
                    self.is_thorough = true;
                    self.set_out(self.roots[0].at)?;
                }
            }
        }
        Ok(Outcome::IN_PROGRESS)
    }

    /// Takes a way to one of the goals, if it is the best so far.
    #[inline(never)]
    fn arrive(&mut self, cost: f32, node: u32, goal: usize) -> Result {
        if self.arrival.is_some_and(|best| best.0 <= cost) {
            return Ok(());
        }
        self.arrival = Some((cost, node, goal));
        self.open.push(cost, Entry::Arrival, 0)
    }

    #[inline(always)]
    fn prunes(&self) -> bool {
        self.nodes.len() >= SMALL_SEARCH
    }

    /// The place in the queue of an estimate, of which `rest` is yet to be seen: weighted A*.
    #[inline(always)]
    fn priority(&self, estimate: f32, rest: f32) -> f32 {
        if self.nodes.len() < LONG_SEARCH { estimate } else { estimate + GREED * rest }
    }

    #[inline(always)]
    fn cost_in(&self, view: View, cell: CellId) -> f32 {
        if self.is_uniform { self.least_cost } else { self.costs[usize::from(view.cell(cell).area) % AREAS] }
    }

    /// The portals of a cell, except those to `but`, and those into pockets that can hold no goal, link or cheaper ground.
    #[inline(always)]
    fn ways<'a>(&self, view: View<'a>, id: CellId, but: CellId) -> Ways<'a> {
        let (tile, cell) = (&view.tiles[id.tile()], view.cell(id));
        let is_passing =
            self.is_uniform & tile.exits.is_none() & self.target.is_some_and(|goal| goal.cell.tile() != id.tile());
        Ways::new(tile.cells.sides_of(cell), but, cell.pockets * u16::from(is_passing))
    }

    /// Takes in the goals and links that a node's root sees in its cell. Returns whether it has missed any.
    #[inline(always)]
    fn visit(&mut self, query: &Query, index: u32, cell: CellId, cost: f32) -> Result<bool> {
        if self.target.is_none_or(|goal| goal.cell == cell) || query.view.tiles[cell.tile()].exits.is_some() {
            self.look_round(query, index, cost)
        } else {
            Ok(false)
        }
    }

    #[inline(never)]
    fn look_round(&mut self, query: &Query, index: u32, cost: f32) -> Result<bool> {
        let (Node { root, cell, bounds, .. }, view) = (self.nodes[index as usize], query.view);
        if self.goals.is_empty() && self.settled.insert([cell.0, 0, u32::MAX - 2])? {
            self.reached.try_push((cell, cost))?;
        }
        let (root, slack, unit_cost) = (self.roots[root as usize], tolerance(view, cell), self.cost_in(view, cell));
        let mut has_missed = false;
        let mut cost_to = |point: Vec3| {
            let is_seen = wedges::holds(bounds, flat(point) - flat(root.at.point), slack);
            has_missed |= !is_seen;
            is_seen.then(|| root.cost + root.at.point.distance(point) * unit_cost)
        };
        let first = self.goals.partition_point(|goal| goal.0.cell < cell);
        for place in first..self.goals.partition_point(|goal| goal.0.cell <= cell) {
            cost_to(self.goals[place].0.point).map_or(Ok(()), |cost| self.arrive(cost, index, place))?;
        }
        for (place, exit) in (0..).zip(view.exits(cell)) {
            let landings = query.open | 1 << view.cell(cell).area;
            if query.open >> exit.area & landings >> view.cell(exit.to.cell).area & 1 == 1
                && let Some(cost) = cost_to(exit.from.point)
            {
                let cost = cost + exit.from.point.distance(exit.to.point) * self.costs[usize::from(exit.area)];
                self.push_new_root(Root { at: exit.to, kind: Kind::Landing(cell, place), cost, parent: index })?;
            }
        }
        Ok(has_missed)
    }
}
