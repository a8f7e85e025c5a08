//! Wedges: taking one across its cell, and through the portals that it sees there.

use super::portals::MARGIN;
use super::queue::Entry;
use super::{Kind, Node, Query, Root, Search, distance, tolerance};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::geometry::{clamp, max, min};
use crate::navmesh::cells::{CellId, Side};
use crate::navmesh::hash;
use crate::navmesh::plan::flat;
use crate::navmesh::view::{MeshPosition, View};
use glam::{DVec2, Vec3};
use std::hint::select_unpredictable;

/// What a root sees of a portal, from right to left.
#[derive(Clone, Copy)]
pub struct Sight {
    /// The portal's, from the root.
    pub ends: [DVec2; 2],
    pub bounds: [DVec2; 2],
    /// Where the bounds meet the portal, from 0 to 1.
    pub stretch: [f64; 2],
    /// Whether each bound is an end of the portal.
    pub is_end: [bool; 2],
}

impl Sight {
    #[inline(always)]
    fn point(&self, t: f64) -> DVec2 {
        self.ends[0] + (self.ends[1] - self.ends[0]) * t
    }
}

#[inline(always)]
fn length(way: DVec2) -> f32 {
    (way.length_squared() as f32).sqrt()
}

impl Search {
    /// Takes a wedge across its cell.
    #[inline(always)]
    pub(super) fn expand(&mut self, query: &Query, index: u32, estimate: f32) -> Result {
        let (node, view) = (self.nodes[index as usize], query.view);
        let (root, [right_bound, left_bound]) = (self.roots[node.root as usize], node.bounds);
        let (origin, slack) = (flat(root.at.point), tolerance(view, node.cell));
        let mut hides = [self.visit(query, index, node.cell, estimate)? | self.is_thorough; 2];
        for (place, side) in (0..).zip(view.sides(node.cell)) {
            if view.is_open(node.cell, side, query.open) & (side.across != node.behind) {
                let ends @ [right, left] = side.ends().map(|end| end - origin);
                // How far each end lies within the right bound, and beyond the left one.
                let within = [right_bound.perp_dot(right), right_bound.perp_dot(left)];
                let beyond = [left_bound.perp_dot(right), left_bound.perp_dot(left)];
                hides[0] |= (within[0] < 0.0) | (within[1] <= 0.0);
                hides[1] |= (beyond[1] > 0.0) | (beyond[0] >= 0.0);
                let depth = right.perp_dot(left);
                if min(min(depth, within[1]), -beyond[0]) > 0.0 {
                    let is_end = [within[0] >= 0.0, beyond[1] <= 0.0];
                    let bounds = [
                        select_unpredictable(is_end[0], right, right_bound),
                        select_unpredictable(is_end[1], left, left_bound),
                    ];
                    let (short, long) = (min(within[0], 0.0), max(beyond[1], 0.0));
                    let stretch = [short / (short - within[1]), beyond[0] / (beyond[0] - long)];
                    let sight = Sight { ends, bounds, stretch, is_end };
                    self.cross(view, (node.root, &root), (index, node.cell), (place, side), sight)?;
                } else if (-slack * (right.abs() + left.abs()).element_sum()..=0.0).contains(&depth) {
                    let end = usize::from(left.length_squared() <= right.length_squared());
                    if within[end] >= -slack * right_bound.length() && beyond[end] <= slack * left_bound.length() {
                        self.push_nearer_end(view, index, side)?;
                    }
                }
            }
        }
        for (end, turn) in [(0, -1.0), (1, 1.0)] {
            if hides[end] & (node.turns[end] < f32::INFINITY) {
                let entry = &view.sides(node.behind)[node.side as usize];
                let at = MeshPosition { point: [entry.from, entry.to][end], cell: node.cell };
                self.push_root(Root { at, kind: Kind::Corner(turn), cost: node.turns[end], parent: index })?;
            }
        }
        Ok(())
    }

    /// Sends a root's wedge through a side of a node's cell, unless other wedges have made it needless.
    #[inline(always)]
    pub(super) fn cross(
        &mut self,
        view: View,
        (root_index, root): (u32, &Root),
        (parent, behind): (u32, CellId),
        (place, side): (u32, &Side),
        sight: Sight,
    ) -> Result {
        let unit_cost = self.cost_in(view, behind);
        if !self.is_uniform && self.cost_in(view, side.across) != unit_cost {
            return self.push_crossing(view, parent, place, sight.stretch);
        }
        let cost_of = |is_end: bool, end: Vec3| {
            select_unpredictable(is_end, root.cost + distance(root.at.point, end) * unit_cost, f32::INFINITY)
        };
        let (cell, bounds) = (side.across, sight.bounds);
        let mut turns = [cost_of(sight.is_end[0], side.from), cost_of(sight.is_end[1], side.to)];
        if self.prunes() {
            let (portal, first) = self.portals.of(behind, side)?;
            let (least, own_bit) = ([portal.least[first], portal.least[first ^ 1]], 1 << (root_index % 32));
            let is_known = min(least[0], least[1]) < f32::INFINITY && !self.is_thorough;
            if (is_known && is_dominated(root, side, &sight, least, unit_cost))
                || (portal.roots & own_bit != 0 && !self.repeats.insert(name(root_index, behind, place, bounds))?)
            {
                return Ok(());
            }
            for end in 0..2 {
                portal.least[first ^ end] = min(turns[end], least[end]);
                turns[end] = select_unpredictable(turns[end] < least[end], turns[end], f32::INFINITY);
            }
            portal.roots |= own_bit;
        }
        let estimate = self.estimate(root, &sight, unit_cost);
        self.nodes.try_push(Node { root: root_index, parent, cell, behind, side: place, bounds, turns })?;
        self.open.push(estimate, Entry::Wedge, self.nodes.len() - 1)
    }

    /// The least that it can cost by way of a root, through what that sees of a portal, to the goal or else to the portal.
    #[inline(always)]
    fn estimate(&self, root: &Root, sight: &Sight, unit_cost: f32) -> f32 {
        let ([right, left], [first, last]) = (sight.ends, sight.stretch);
        let along = left - right;
        let Some(MeshPosition { point: target, .. }) = self.target else {
            return root.cost
                + length(sight.point(clamp(-right.dot(along) / along.length_squared(), first, last))) * unit_cost;
        };
        // The best point parts the two ends' feet on the portal as their distances from it do, whichever side each is on.
        let goal = flat(target) - flat(root.at.point);
        let (near, far) = (right.perp_dot(left), along.perp_dot(goal - right).abs());
        let best = (goal.dot(along) * near - right.dot(along) * (near + far)) / (along.length_squared() * (near + far));
        let point = sight.point(clamp(best, first, last));
        let (rest, rise) = (length(goal - point) * self.least_cost, (target.y - root.at.point.y) * self.least_cost);
        let level = length(point) * unit_cost + rest;
        let whole = if rise == 0.0 { level } else { (level * level + rise * rise).sqrt() };
        self.priority(root.cost + clamp(whole, 0.0, 1e30), rest)
    }
}

/// A key for a root's wedge through a side of a cell.
#[inline(always)]
fn name(root: u32, cell: CellId, side: u32, [right, left]: [DVec2; 2]) -> [u32; 3] {
    let hash = hash::of(u64::from(cell.0) << 32 | u64::from(side), &[right.as_vec2(), left.as_vec2()]);
    [root, hash as u32, (hash >> 32) as u32]
}

/// Xin and Wang's filter: a wedge is of no use if all that it sees of a portal is cheaper by way of one of its ends.
#[inline(always)]
fn is_dominated(root: &Root, side: &Side, sight: &Sight, least: [f32; 2], unit_cost: f32) -> bool {
    let (width, [first, last]) = (length(sight.ends[1] - sight.ends[0]), sight.stretch);
    // The heights of the ends bound what a slope can add to the one way, and it adds nothing to the other.
    let rise = (side.from.y - side.to.y).abs();
    let is_cheaper = |end: usize, share: f64, farthest: f64| {
        (least[end] + (width * share as f32 + rise) * unit_cost) * MARGIN
            < root.cost + length(sight.point(farthest)) * unit_cost
    };
    is_cheaper(0, last, last) | is_cheaper(1, 1.0 - first, first)
}
