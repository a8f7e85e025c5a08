//! Any-angle search over convex cells, after Polyanya (Cui, Harabor and Grastien, 2017).
//!
//! A *root* is a point where a path may turn. From each root, *wedges* of what it can see spread from cell to cell, best
//! first. A wedge is bounded by the directions to two corners, never by computed points, so no rounding builds up. Where
//! a wedge leaves part of a cell hidden, the corner that hides it becomes a root. With one cost, the path is the shortest.
//!
//! A wedge stops where the cost changes, and leaves a root at its best crossing. A link's landing is a root too.

use super::Query;
use crate::batch::memory::TryVec;
use crate::geometry::{clamp, min};
use crate::navmesh::AREAS;
use crate::navmesh::cells::{CellId, Side};
use crate::navmesh::hash::Visited;
use crate::navmesh::plan::{closest_on, closest_t, flat, lift};
use crate::navmesh::view::{Exit, MeshPosition, View};
use crate::{NO_ID, Outcome, Result};
use glam::{DVec2, Vec3};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What an entry of the open list stands for, above its index. On a tie the lowest kind, and the latest entry, go first.
const ARRIVAL: u32 = 0;
const WEDGE: u32 = 1 << 30;
const ROOT: u32 = 2 << 30;
const INDEX: u32 = WEDGE - 1;
/// A corner's wedges overlap the one that found it by this angle. Where corners lie in line, rounding picks the way in,
/// and the next could otherwise slip between the two.
const OVERLAP: f64 = 1.0 / 64.0;
/// A wider wedge than this is not made by rounding.
const GRAZING: f64 = 1.0 / 256.0;
/// Until it has this many nodes, a search is faster without looking for dominated wedges.
const SMALL_SEARCH: usize = 96;
/// A border between costs has this many parts, each of which is crossed once.
const BORDER_PARTS: u32 = 8;
/// A way must be cheaper than another by more than the rounding of their sums.
const MARGIN: f32 = 1.0 + 2e-5;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Start,
    /// A corner, with the direction of the way in. A taut path can only turn to the side of the sign.
    Corner(DVec2, f64),
    /// A crossing into ground of another cost: a side, by its index among those of the cell before, and a part of it.
    Border(u32, u32),
    Landing(Exit),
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
    /// The side of the parent's cell that leads here, or [`NO_ID`] for the root's own cell.
    pub side: u32,
    /// The wedge's right and left bounds. They are zero in a cell that the root touches, which it sees whole.
    bounds: [DVec2; 2],
    /// Whether each bound is an end of the side.
    is_end: [bool; 2],
    /// A wedge never meets a cell twice, unless rounding leads it in a circle. Brent's method sees that, from how many
    /// cells it has crossed and the one that it was in at the last power of two.
    depth: u16,
    mark: CellId,
}

impl Node {
    pub fn touches_root(&self) -> bool {
        self.bounds[0] == DVec2::ZERO
    }

    #[inline(always)]
    fn child(&self, own: u32, side: u32, cell: CellId, bounds: [DVec2; 2], is_end: [bool; 2]) -> Self {
        let (depth, mark) =
            (self.depth.wrapping_add(1), if self.depth.is_power_of_two() { self.cell } else { self.mark });
        Self { root: self.root, parent: own, cell, side, bounds, is_end, depth, mark }
    }
}

#[derive(Default)]
pub struct Search {
    pub roots: Vec<Root>,
    pub nodes: Vec<Node>,
    /// An estimate's bits above an entry.
    open: BinaryHeap<Reverse<u64>>,
    /// The best entry since the last was taken, which is often the next, and so need not pass through the heap.
    held: Option<u64>,
    settled: Visited,
    /// The least cost at which each vertex has been seen.
    seen: Visited<f32>,
    /// The nodes of the cells that touch one root.
    fan: Vec<u32>,
    /// By cell, each with the caller's index.
    goals: Vec<(MeshPosition, u32)>,
    /// The only goal, toward which the search is guided.
    target: Option<(DVec2, f32)>,
    /// The best way to a goal so far: its cost, its last node, and its place in `goals`.
    arrival: Option<(f32, u32, usize)>,
    /// Corners that have sent wedges to one side only.
    halved: Vec<u32>,
    pub costs: [f32; AREAS],
    least_cost: f32,
    is_uniform: bool,
    max_cost: f32,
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
        self.open.clear();
        self.settled.clear();
        self.seen.clear();
        self.halved.clear();
        self.reached.clear();
        self.goals.clear();
        goals.into_iter().try_for_each(|goal| self.goals.try_push(goal))?;
        self.goals.sort_unstable_by_key(|(goal, index)| (goal.cell, *index));
        self.target = if let [(goal, _)] = self.goals[..] { Some((flat(goal.point), goal.point.y)) } else { None };
        (self.held, self.arrival, self.max_cost) = (None, None, max_cost);
        // A path may leave a closed area that it starts in.
        self.costs = query.options.area_costs.map(|cost| if cost > 0.0 { cost } else { 1.0 });
        let (mut least, mut most) = (f32::MAX, 0.0f32);
        for (cost, _) in self.costs.iter().zip(query.view.level.area_users).filter(|(_, users)| *users > 0) {
            (least, most) = (least.min(*cost), most.max(*cost));
        }
        (self.least_cost, self.is_uniform) = (least, least == most);
        self.push_root(Root { at: start, kind: Kind::Start, cost: 0.0, parent: NO_ID })
    }

    /// The goal that a finished search came to, the caller's index of it, and the last node.
    pub fn arrival(&self) -> Option<(MeshPosition, u32, u32)> {
        self.arrival.map(|(_, node, goal)| (self.goals[goal].0, self.goals[goal].1, node))
    }

    /// Expands entries while the budget lasts, and takes them off it.
    pub fn advance(&mut self, query: &Query, budget: &mut u64) -> Result<Outcome> {
        loop {
            if *budget == 0 {
                return Ok(Outcome::IN_PROGRESS);
            }
            *budget -= 1;
            let Some(key) = self.pop() else {
                // Exactly, no shortest path turns the other way at a corner. With slopes and costs it may have to.
                match self.halved.pop().filter(|_| !self.goals.is_empty()) {
                    Some(root) => self.spread(query, root, true)?,
                    None => return Ok(Outcome::NONE),
                }
                continue;
            };
            let (estimate, index) = (f32::from_bits((key >> 32) as u32), !key as u32 & INDEX);
            match key as u32 & !INDEX {
                ARRIVAL => return Ok(Outcome::FOUND),
                WEDGE => self.expand(query, index, estimate)?,
                _ => self.spread(query, index, false)?,
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, estimate: f32, kind: u32, index: usize) -> Result {
        let key = u64::from(estimate.to_bits()) << 32 | u64::from(kind | !(index as u32) & INDEX);
        if estimate <= self.max_cost
            && let Some(held) = self.held.replace(key)
        {
            self.open.try_reserve(1)?;
            self.open.push(Reverse(held.max(key)));
            self.held = Some(held.min(key));
        }
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u64> {
        let Some(held) = self.held.take() else { return self.open.pop().map(|entry| entry.0) };
        Some(match self.open.peek_mut() {
            Some(mut top) if top.0 < held => std::mem::replace(&mut top.0, held),
            _ => held,
        })
    }

    fn key(root: &Root) -> [u32; 3] {
        let MeshPosition { point, cell } = root.at;
        match root.kind {
            Kind::Start | Kind::Corner(..) => [cell.0, point.x.to_bits(), point.z.to_bits()],
            // No coordinate has the bits of a NaN.
            Kind::Border(side, part) => [cell.0, side, u32::MAX - 3 - part],
            Kind::Landing(exit) => [exit.link, exit.is_backwards.into(), u32::MAX - 1],
        }
    }

    #[inline]
    fn push_root(&mut self, root: Root) -> Result {
        if self.settled.contains(Self::key(&root)) {
            return Ok(());
        }
        let rest = self.target.map_or(0.0, |(goal, height)| lift(goal, height).distance(root.at.point));
        self.roots.try_push(root)?;
        self.push(root.cost + rest * self.least_cost, ROOT, self.roots.len() - 1)
    }

    #[inline(always)]
    fn cost_in(&self, view: View, cell: CellId) -> f32 {
        if self.is_uniform { self.least_cost } else { self.costs[usize::from(view.cell(cell).area) % AREAS] }
    }

    /// Settles a root, and sends wedges out of the cells that touch it.
    fn spread(&mut self, query: &Query, index: u32, is_again: bool) -> Result {
        let (root, view) = (self.roots[index as usize], query.view);
        if !self.settled.insert(Self::key(&root))? && !is_again {
            return Ok(());
        }
        let (origin, slack) = (flat(root.at.point), view.slack(root.at.cell));
        let is_within = |side: &Side, near: f64| {
            let [from, to] = side.ends();
            let off = (to - from).perp_dot(origin - from);
            off * off <= near * near * from.distance_squared(to)
                && closest_on(from, to, origin).distance_squared(origin) <= near * near
        };
        // Across a weld, the other wall of a corner starts a little way off.
        let reach = |side: &Side| if side.is_wall() { slack + f64::from(view.level.weld_distance) } else { slack };
        let side = if let Kind::Border(side, _) = root.kind { side & 0xFFFF } else { NO_ID };
        let whole = Node {
            root: index,
            parent: root.parent,
            cell: root.at.cell,
            side,
            bounds: [DVec2::ZERO; 2],
            is_end: [false; 2],
            depth: 0,
            mark: CellId::WALL,
        };
        let (mut is_corner, mut is_border, mut next, mut into_walls) = (false, false, 0, DVec2::ZERO);
        self.fan.clear();
        self.fan.try_push(self.nodes.len() as u32)?;
        self.nodes.try_push(whole)?;
        while let Some(&parent) = self.fan.get(next) {
            let cell = self.nodes[parent as usize].cell;
            for (place, side) in (0..).zip(view.sides(cell)).filter(|(_, side)| is_within(side, reach(side))) {
                let is_open = view.is_open(cell, side, query.open);
                is_corner |= !is_open || !side.ends().contains(&origin);
                if !is_open {
                    into_walls += (flat(side.from) - flat(side.to)).perp().normalize();
                }
                is_border |= is_open && self.cost_in(view, side.across) != self.cost_in(view, cell);
                if is_open && self.fan.iter().all(|&node| self.nodes[node as usize].cell != side.across) {
                    self.fan.try_push(self.nodes.len() as u32)?;
                    self.nodes.try_push(Node { parent, cell: side.across, side: place, ..whole })?;
                    if matches!(root.kind, Kind::Corner(..)) {
                        self.settled
                            .insert(Self::key(&Root { at: MeshPosition { cell: side.across, ..root.at }, ..root }))?;
                    }
                }
            }
            next += 1;
        }
        let (way_in, turn) = match root.kind {
            Kind::Corner(..) if is_again || is_border => (DVec2::ZERO, 0.0),
            // In open floor it hides nothing: other wedges pass on its other side.
            Kind::Corner(..) if !is_corner => return self.halved.try_push(index),
            Kind::Corner(way_in, turn) => {
                self.halved.try_push(index)?;
                let turn = if into_walls == DVec2::ZERO { turn } else { way_in.perp_dot(into_walls).signum() };
                (way_in - way_in.perp() * (turn * OVERLAP), turn)
            }
            _ => (DVec2::ZERO, 0.0),
        };

        for place in 0..self.fan.len() {
            let (node, cell) = (self.fan[place], self.nodes[self.fan[place] as usize].cell);
            self.visit(query, node, root.cost)?;
            for (place, side) in (0..).zip(view.sides(cell)).filter(|(_, side)| view.is_open(cell, side, query.open)) {
                let [right, left] = side.ends().map(|end| end - origin);
                let [at_right, at_left] = [right, left].map(|end| way_in.perp_dot(end) * turn);
                let is_touched = is_within(side, slack);
                if is_touched && self.cost_in(view, side.across) > self.cost_in(view, cell) {
                    // A path may run along costly ground before it turns in.
                    self.push_crossing(view, &root, node, place, side.ends())?;
                }
                if (at_right < 0.0 && at_left < 0.0) || is_touched {
                    continue;
                }
                if right.perp_dot(left) <= 0.0 {
                    // The root looks along this side, so the way through it is round its nearer end.
                    self.push_corner(view, node, nearer_end(side, origin), 0.0)?;
                    continue;
                }
                let is_end = [at_right >= 0.0, at_left >= 0.0];
                let bounds =
                    [if is_end[0] { right } else { way_in * turn }, if is_end[1] { left } else { way_in * -turn }];
                if bounds[0].perp_dot(bounds[1]) > 0.0 {
                    self.cross(view, &root, whole.child(node, place, side.across, bounds, is_end), cell, side)?;
                }
            }
        }
        Ok(())
    }

    /// Takes a wedge across its cell.
    #[inline]
    fn expand(&mut self, query: &Query, index: u32, estimate: f32) -> Result {
        let (node, view) = (self.nodes[index as usize], query.view);
        let (root, [right_bound, left_bound]) = (self.roots[node.root as usize], node.bounds);
        let origin = flat(root.at.point);
        self.visit(query, index, estimate)?;
        let (mut hides, slack) = ([false; 2], view.slack(node.cell));
        for (place, side) in (0..).zip(view.sides(node.cell)) {
            let [right, left] = side.ends().map(|end| end - origin);
            let (inside_right, outside_left) = (right_bound.perp_dot(right), left_bound.perp_dot(right));
            hides[0] |= (inside_right <= 0.0) & (right != right_bound);
            hides[1] |= (outside_left >= 0.0) & (right != left_bound);
            let depth = right.perp_dot(left);
            let is_seen = (depth > 0.0) & (right_bound.perp_dot(left) > 0.0) & (outside_left < 0.0);
            if is_seen & !side.is_wall() && view.is_open(node.cell, side, query.open) {
                let is_end = [inside_right >= 0.0, left_bound.perp_dot(left) <= 0.0];
                let bounds = [if is_end[0] { right } else { right_bound }, if is_end[1] { left } else { left_bound }];
                // Rounding dents a cell's edge, and a wedge that grazes the dent sees a side that it has passed.
                let is_behind = bounds[0].perp_dot(bounds[1]) < GRAZING * bounds[0].dot(bounds[1]) && {
                    let [a, b] = self.entry(view, &node).ends().map(|end| bounds[0].dot(end - origin));
                    bounds[0].dot(right).max(bounds[0].dot(left)) <= a.min(b)
                };
                if !is_behind && side.across != node.mark {
                    self.cross(view, &root, node.child(index, place, side.across, bounds, is_end), node.cell, side)?;
                }
            }
            if depth.abs() < slack * (right.abs() + left.abs()).element_sum() {
                // Edge on, rounding decides which way a side faces, so the way round its end must not depend on that.
                let end = nearer_end(side, origin);
                let offset = |bound: DVec2| bound.perp_dot(flat(end) - origin) / bound.length();
                if offset(right_bound) >= -slack && offset(left_bound) <= slack {
                    self.push_corner(view, index, end, 0.0)?;
                }
            }
        }
        if (hides[0] & node.is_end[0]) | (hides[1] & node.is_end[1]) {
            let entry = self.entry(view, &node);
            for (end, corner, turn) in [(0, entry.from, -1.0), (1, entry.to, 1.0)] {
                if hides[end] & node.is_end[end] {
                    self.push_corner(view, index, corner, turn)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn entry<'a>(&self, view: View<'a>, node: &Node) -> &'a Side {
        &view.sides(self.nodes[node.parent as usize].cell)[node.side as usize]
    }

    #[inline]
    fn push_corner(&mut self, view: View, parent: u32, point: Vec3, turn: f64) -> Result {
        let Node { root, cell, .. } = self.nodes[parent as usize];
        let root = &self.roots[root as usize];
        let cost = root.cost + root.at.point.distance(point) * self.cost_in(view, cell);
        if self.nodes.len() > SMALL_SEARCH
            && *self.seen.entry(point.to_array().map(f32::to_bits), cost)? * MARGIN < cost
        {
            return Ok(());
        }
        let kind = Kind::Corner(flat(point) - flat(root.at.point), turn);
        self.push_root(Root { at: MeshPosition { point, cell }, kind, cost, parent })
    }

    /// Sends a wedge through a side of the cell `from`.
    #[inline(always)]
    fn cross(&mut self, view: View, root: &Root, node: Node, from: CellId, side: &Side) -> Result {
        let origin = flat(root.at.point);
        let ([right, left], [right_bound, left_bound]) = (side.ends().map(|end| end - origin), node.bounds);
        let (along, depth) = (left - right, right.perp_dot(left));
        let hit = |direction: DVec2| direction * (depth / direction.perp_dot(along));
        let (unit_cost, next_cost) = (self.cost_in(view, from), self.cost_in(view, node.cell));
        if next_cost != unit_cost {
            return self.push_crossing(
                view,
                root,
                node.parent,
                node.side,
                node.bounds.map(|bound| origin + hit(bound)),
            );
        }
        if self.nodes.len() > SMALL_SEARCH
            && self.is_dominated(root, side, node.is_end, node.bounds.map(hit), unit_cost)?
        {
            return Ok(());
        }
        let estimate = match self.target {
            Some((goal, height)) => {
                // The way to a goal on this side of the portal is as long as the way to its mirror image.
                let mut goal = goal - origin;
                let behind = along.perp_dot(goal - right);
                if behind > 0.0 {
                    goal -= along.perp() * (2.0 * behind / along.length_squared());
                }
                let (is_right, is_left) = (right_bound.perp_dot(goal) < 0.0, left_bound.perp_dot(goal) > 0.0);
                let point = hit(if is_right {
                    right_bound
                } else if is_left {
                    left_bound
                } else {
                    goal
                });
                let [near, far] =
                    [point.length_squared(), point.distance_squared(goal)].map(|square| (square as f32).sqrt());
                let (level, rise) =
                    (near * unit_cost + far * self.least_cost, (height - root.at.point.y) * self.least_cost);
                if rise == 0.0 { level } else { (level * level + rise * rise).sqrt() }
            }
            None => closest_on(hit(right_bound), hit(left_bound), DVec2::ZERO).length() as f32 * unit_cost,
        };
        self.nodes.try_push(node)?;
        self.push(root.cost + clamp(estimate, 0.0, f32::MAX), WEDGE, self.nodes.len() - 1)
    }

    /// Leaves a root at the best point of a stretch of a border, which is a side of a node's cell.
    fn push_crossing(&mut self, view: View, root: &Root, parent: u32, place: u32, stretch: [DVec2; 2]) -> Result {
        let (origin, from) = (flat(root.at.point), self.nodes[parent as usize].cell);
        let side = &view.sides(from)[place as usize];
        let costs = [from, side.across].map(|cell| self.cost_in(view, cell));
        let best = match self.target {
            Some((goal, _)) => refract(stretch, [origin, goal], costs, [0.0, 1.0]),
            None => closest_on(stretch[0], stretch[1], origin),
        };
        let part = (closest_t(flat(side.from), flat(side.to), best) * f64::from(BORDER_PARTS)) as u32;
        // Two cells of one tile may each have a side with this place that leads to the same neighbour.
        let (at, kind) = (view.on_floor(side.across, best), Kind::Border((from.0 << 16) | place, part));
        self.push_root(Root { at, kind, cost: root.cost + root.at.point.distance(at.point) * costs[0], parent })
    }

    /// Xin and Wang's filter: a wedge is of no use if all that it sees of a side is cheaper by way of one of its ends.
    #[inline(always)]
    fn is_dominated(
        &mut self,
        root: &Root,
        side: &Side,
        is_end: [bool; 2],
        hits: [DVec2; 2],
        unit_cost: f32,
    ) -> Result<bool> {
        let mut is_dominated = false;
        for (own, end) in [side.from, side.to].into_iter().enumerate() {
            let cost = if is_end[own] { root.cost + root.at.point.distance(end) * unit_cost } else { f32::MAX };
            let least = self.seen.entry(end.to_array().map(f32::to_bits), cost)?;
            *least = min(*least, cost);
            let (far, end) = (hits[1 - own].as_vec2(), (flat(end) - flat(root.at.point)).as_vec2());
            // The heights of the side's ends bound what a slope can add to the one way, and it adds nothing to the other.
            let by_end = *least + (far.distance(end) + (side.from.y - side.to.y).abs()) * unit_cost;
            is_dominated |= by_end * MARGIN < root.cost + far.length() * unit_cost;
        }
        Ok(is_dominated)
    }

    /// Takes in the goals and links that a node's root sees in its cell.
    #[inline(always)]
    fn visit(&mut self, query: &Query, index: u32, cost: f32) -> Result {
        let cell = self.nodes[index as usize].cell;
        let may_have_goal = self.target.is_none() || self.goals[0].0.cell == cell;
        if may_have_goal || query.view.tiles[cell.tile()].exits.is_some() {
            self.look_round(query, index, cost)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn look_round(&mut self, query: &Query, index: u32, cost: f32) -> Result {
        let (Node { root, cell, bounds: [right, left], .. }, view) = (self.nodes[index as usize], query.view);
        if self.goals.is_empty() && self.settled.insert([cell.0, 0, u32::MAX - 2])? {
            self.reached.try_push((cell, cost))?;
        }
        let (root, slack, unit_cost) = (self.roots[root as usize], view.slack(cell), self.cost_in(view, cell));
        let cost_to = |point: Vec3| {
            let way = flat(point) - flat(root.at.point);
            let is_seen = right.perp_dot(way) >= -slack * right.length() && left.perp_dot(way) <= slack * left.length();
            is_seen.then(|| root.cost + root.at.point.distance(point) * unit_cost)
        };
        for place in self.goals.partition_point(|goal| goal.0.cell < cell)
            ..self.goals.partition_point(|goal| goal.0.cell <= cell)
        {
            if let Some(cost) =
                cost_to(self.goals[place].0.point).filter(|&cost| self.arrival.is_none_or(|best| cost < best.0))
            {
                self.arrival = Some((cost, index, place));
                self.push(cost, ARRIVAL, 0)?;
            }
        }
        for exit in view.exits(cell) {
            let is_open =
                query.open >> exit.area & (query.open | 1 << view.cell(cell).area) >> view.cell(exit.to.cell).area & 1
                    == 1;
            if let Some(cost) = cost_to(exit.from.point).filter(|_| is_open) {
                let cost = cost + exit.from.point.distance(exit.to.point) * self.costs[usize::from(exit.area)];
                self.push_root(Root { at: exit.to, kind: Kind::Landing(*exit), cost, parent: index })?;
            }
        }
        Ok(())
    }
}

fn nearer_end(side: &Side, point: DVec2) -> Vec3 {
    if flat(side.from).distance_squared(point) < flat(side.to).distance_squared(point) { side.from } else { side.to }
}

/// Snell's law: the cheapest point of a segment, within a range of t, for a way between two ends at two costs.
pub fn refract([from, to]: [DVec2; 2], ends: [DVec2; 2], costs: [f32; 2], [mut low, mut high]: [f64; 2]) -> DVec2 {
    let slope = |t: f64| {
        let pull =
            |end: usize| (from.lerp(to, t) - ends[end]).normalize_or_zero().dot(to - from) * f64::from(costs[end]);
        pull(0) + pull(1)
    };
    let (mut at_low, mut at_high) = (slope(low), slope(high));
    if at_low >= 0.0 || at_high <= 0.0 {
        return from.lerp(to, if at_low >= 0.0 { low } else { high });
    }
    for _ in 0..8 {
        let (middle, at_middle) = (low.midpoint(high), slope(low.midpoint(high)));
        *(if at_middle < 0.0 { &mut low } else { &mut high }) = middle;
        *(if at_middle < 0.0 { &mut at_low } else { &mut at_high }) = at_middle;
    }
    from.lerp(to, low + (high - low) * at_low / (at_low - at_high))
}
