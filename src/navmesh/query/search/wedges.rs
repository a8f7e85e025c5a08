//! Wedges: taking one across its cell, and through the portals that it sees there.

use super::portals::MARGIN;
use super::queue::Entry;
use super::{Kind, Node, Query, Root, Search, distance, tolerance};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::geometry::{clamp, max, min, saturate, set_bits};
use crate::navmesh::cells::{CellId, Side};
use crate::navmesh::hash;
use crate::navmesh::plan::flat;
use crate::navmesh::view::{MeshPosition, View};
use glam::{DVec2, Vec2, Vec3};
use std::hint::select_unpredictable;

/// How many cells a wedge may cross between two estimates.
const LONGEST_RUN: u8 = 3;

/// What a root sees of a portal, from right to left.
#[derive(Clone, Copy)]
pub struct Sight {
    pub bounds: [DVec2; 2],
    /// Where the bounds meet the portal, from 0 to 1.
    pub stretch: [f64; 2],
    /// Whether each bound is an end of the portal.
    pub is_end: [bool; 2],
}

/// Estimates need no more than f32, once they are measured from the root.
#[inline(always)]
fn way(from: Vec3, to: Vec3) -> Vec2 {
    Vec2::new(to.x - from.x, to.z - from.z)
}

#[inline(always)]
fn length(way: Vec2) -> f32 {
    way.length_squared().sqrt()
}

impl Search {
    /// Takes a wedge across its cell.
    #[inline(always)]
    pub(super) fn expand(&mut self, query: &Query, index: u32, estimate: f32) -> Result {
        let (Node { root, cell, behind, side, turns, .. }, view) = (self.nodes[index as usize], query.view);
        let (ways, count, run) = (self.ways(view, cell, behind), self.nodes.len(), self.run);
        // With one way on there is nothing to choose, so an estimate can wait.
        let waits = ways.is_one() & self.target.is_some() & (run < LONGEST_RUN);
        let mut hides = 3 * u8::from(self.visit(query, index, cell, estimate)? | self.is_thorough);
        for (place, side) in ways {
            if view.is_open(cell, side, query.open) {
                hides |= self.look_through(view, index, (place, side), waits)?;
            }
        }
        self.run = (run + 1) * u8::from(waits & (self.nodes.len() > count));
        for end in set_bits(hides & turns) {
            let (entry, from) = (&view.sides(behind)[side as usize], &self.roots[root as usize]);
            let at = MeshPosition { point: *[&entry.from, &entry.to][end % 2], cell };
            let cost = from.cost + distance(from.at.point, at.point) * self.cost_in(view, cell);
            self.push_root(Root { at, kind: Kind::Corner([-1.0, 1.0][end % 2]), cost, parent: index })?;
        }
        Ok(())
    }

    /// Takes a node's wedge to a portal of its cell. Returns a bit for each bound that hides some of it.
    #[inline(always)]
    fn look_through(&mut self, view: View, index: u32, (place, side): (u32, &Side), waits: bool) -> Result<u8> {
        let Node { root, cell, bounds: [right_bound, left_bound], .. } = self.nodes[index as usize];
        let origin = flat(self.roots[root as usize].at.point);
        let [right, left] = side.ends().map(|end| end - origin);
        // How far each end lies within the right bound, and beyond the left one.
        let within = [right_bound.perp_dot(right), right_bound.perp_dot(left)];
        let beyond = [left_bound.perp_dot(right), left_bound.perp_dot(left)];
        let (depth, is_end) = (right.perp_dot(left), [within[0] >= 0.0, beyond[1] <= 0.0]);
        if min(min(depth, within[1]), -beyond[0]) > 0.0 {
            let bounds = [
                select_unpredictable(is_end[0], right, right_bound),
                select_unpredictable(is_end[1], left, left_bound),
            ];
            let (short, long) = (min(within[0], 0.0), max(beyond[1], 0.0));
            let stretch = [short / (short - within[1]), beyond[0] / (beyond[0] - long)];
            self.cross(view, root, (index, cell), (place, side), Sight { bounds, stretch, is_end }, waits)?;
            return Ok(u8::from(!is_end[0]) | u8::from(!is_end[1]) << 1);
        }
        let hides = u8::from(!is_end[0] | (within[1] <= 0.0)) | u8::from(!is_end[1] | (beyond[0] >= 0.0)) << 1;
        if depth <= 0.0 && -depth <= tolerance(view, cell) * (right.abs() + left.abs()).element_sum() {
            self.look_along(view, index, side)?;
        }
        Ok(hides)
    }

    /// For a portal that a node's root sees edge on.
    #[cold]
    fn look_along(&mut self, view: View, index: u32, side: &Side) -> Result {
        let Node { root, cell, bounds, .. } = self.nodes[index as usize];
        let [right, left] = side.ends().map(|end| end - flat(self.roots[root as usize].at.point));
        let (nearer, slack) =
            (if left.length_squared() <= right.length_squared() { left } else { right }, tolerance(view, cell));
        if holds(bounds, nearer, slack) { self.push_nearer_end(view, index, side) } else { Ok(()) }
    }

    /// Sends a root's wedge through a side of a node's cell. If it `waits`, it is left out of the queue.
    #[inline(always)]
    pub(super) fn cross(
        &mut self,
        view: View,
        root: u32,
        (parent, behind): (u32, CellId),
        (place, side): (u32, &Side),
        Sight { bounds, stretch, is_end }: Sight,
        waits: bool,
    ) -> Result {
        let unit_cost = self.cost_in(view, behind);
        if !self.is_uniform && self.cost_in(view, side.across) != unit_cost {
            return self.push_crossing(view, parent, place, stretch);
        }
        let turns = u8::from(is_end[0]) | u8::from(is_end[1]) << 1;
        self.nodes.try_push(Node { root, parent, cell: side.across, behind, side: place, bounds, turns })?;
        if waits { Ok(()) } else { self.queue_wedge(side, stretch.map(|t| t as f32), unit_cost) }
    }

    /// Puts the last node in the queue, or drops it if other wedges have made it needless.
    #[inline(never)]
    fn queue_wedge(&mut self, side: &Side, stretch: [f32; 2], unit_cost: f32) -> Result {
        let index = self.nodes.len() - 1;
        if self.prunes() && !self.is_of_use(side, stretch, unit_cost)? {
            self.nodes.truncate(index);
            return Ok(());
        }
        let estimate = self.estimate(&self.roots[self.nodes[index].root as usize], side, stretch, unit_cost);
        self.open.push(estimate, Entry::Wedge, index)
    }

    /// Weighs the last node against what is known of its portal, and adds to that.
    #[inline(always)]
    fn is_of_use(&mut self, side: &Side, stretch: [f32; 2], unit_cost: f32) -> Result<bool> {
        let node = self.nodes.last_mut().expect("a wedge has been added");
        let (root, (portal, first)) = (&self.roots[node.root as usize], self.portals.of(node.behind, side)?);
        let (least, own_bit) = ([portal.least[first], portal.least[first ^ 1]], 1 << (node.root % 32));
        let is_known = min(least[0], least[1]) < f32::INFINITY && !self.is_thorough;
        if (is_known && is_dominated(root, side, stretch, least, unit_cost))
            || (portal.roots & own_bit != 0 && !self.repeats.insert(name(node))?)
        {
            return Ok(false);
        }
        portal.roots |= own_bit;
        let costs = [side.from, side.to].map(|end| root.cost + distance(root.at.point, end) * unit_cost);
        node.turns &= u8::from(costs[0] < least[0]) | u8::from(costs[1] < least[1]) << 1;
        for end in 0..2 {
            let bits = select_unpredictable(node.turns >> end & 1 == 1, costs[end].to_bits(), least[end].to_bits());
            portal.least[first ^ end] = f32::from_bits(bits);
        }
        Ok(true)
    }

    /// The least that it can cost by way of a root, through a stretch of a portal, to the goal or else to the portal.
    #[inline(always)]
    fn estimate(&self, root: &Root, side: &Side, [first, last]: [f32; 2], unit_cost: f32) -> f32 {
        let (right, along) = (way(root.at.point, side.from), way(side.from, side.to));
        let (foot, scale) = (-right.dot(along), 1.0 / along.length_squared());
        let Some(MeshPosition { point: target, .. }) = self.target else {
            return root.cost + length(right + along * clamp(foot * scale, first, last)) * unit_cost;
        };
        // The best point parts the two ends' feet on the portal as their distances from it do, whichever side each is on.
        let goal = way(root.at.point, target);
        let (near, far) = (right.perp_dot(along).abs(), along.perp_dot(goal - right).abs());
        let best = foot * scale + goal.dot(along) * scale * saturate(near / (near + far));
        let point = right + along * clamp(best, first, last);
        let (rest, rise) = (length(goal - point) * self.least_cost, (target.y - root.at.point.y) * self.least_cost);
        let level = length(point) * unit_cost + rest;
        let whole = if rise == 0.0 { level } else { (level * level + rise * rise).sqrt() };
        self.priority(root.cost + clamp(whole, 0.0, 1e30), rest)
    }
}

/// Whether a way from a wedge's root ends within a distance of the wedge.
#[inline]
pub fn holds([right, left]: [DVec2; 2], way: DVec2, slack: f64) -> bool {
    right.perp_dot(way) >= -slack * right.length() && left.perp_dot(way) <= slack * left.length()
}

/// A key for a wedge.
#[inline(never)]
fn name(&Node { root, behind, side, bounds: [right, left], .. }: &Node) -> [u32; 3] {
    let hash = hash::of(u64::from(behind.0) << 32 | u64::from(side), &[right.as_vec2(), left.as_vec2()]);
    [root, hash as u32, (hash >> 32) as u32]
}

/// Xin and Wang's filter: a wedge is of no use if all that it sees of a portal is cheaper by way of one of its ends.
#[inline(always)]
fn is_dominated(root: &Root, side: &Side, [first, last]: [f32; 2], least: [f32; 2], unit_cost: f32) -> bool {
    let (right, along) = (way(root.at.point, side.from), way(side.from, side.to));
    // The heights of the ends bound what a slope can add to the one way, and it adds nothing to the other.
    let (width, rise) = (length(along), (side.from.y - side.to.y).abs());
    let by_ends = Vec2::from(least) + (Vec2::new(last, 1.0 - first) * width + rise) * unit_cost;
    let straight = Vec2::new(length(right + along * last), length(right + along * first)) * unit_cost + root.cost;
    (by_ends * MARGIN).cmplt(straight).any()
}
