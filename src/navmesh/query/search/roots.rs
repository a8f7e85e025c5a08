//! Roots: finding the cells that touch one, and sending its first wedges out of them.

use super::portals::MARGIN;
use super::queue::Entry;
use super::wedges::Sight;
use super::{Kind, Node, Query, Root, Search, distance, tolerance};
use crate::batch::memory::TryVec;
use crate::geometry::{max, min};
use crate::navmesh::cells::{CellId, Side};
use crate::navmesh::plan::flat;
use crate::navmesh::view::{MeshPosition, View};
use crate::{NO_ID, Result};
use glam::DVec2;
use std::hint::select_unpredictable;

impl Root {
    /// Its name in one of the cells that it touches.
    fn key(&self, cell: CellId) -> [u32; 3] {
        match self.kind {
            Kind::Start | Kind::Corner(_) => [cell.0, self.at.point.x.to_bits(), self.at.point.z.to_bits()],
            // No coordinate has the bits of a NaN.
            Kind::Border(side, part) => [self.at.cell.0, side, u32::MAX - 3 - part],
            Kind::Landing(from, exit) => [from.0, exit, u32::MAX - 1],
        }
    }
}

impl Search {
    #[inline(always)]
    pub(super) fn push_root(&mut self, root: Root) -> Result {
        let rest = self.target.map_or(0.0, |goal| distance(goal.point, root.at.point)) * self.least_cost;
        self.roots.try_push(root)?;
        self.open.push(self.priority(root.cost + rest, rest), Entry::Root, self.roots.len() - 1)
    }

    /// In the goal's cell, a crossing near an earlier one may still be the better.
    pub(super) fn push_new_root(&mut self, root: Root) -> Result {
        let is_at_goal =
            matches!(root.kind, Kind::Border(..)) && self.target.is_some_and(|goal| goal.cell == root.at.cell);
        if !is_at_goal && self.settled.contains(root.key(root.at.cell)) { Ok(()) } else { self.push_root(root) }
    }

    /// The way through a portal that a node's root looks along is round its nearer end.
    #[inline(never)]
    pub(super) fn push_nearer_end(&mut self, view: View, parent: u32, side: &Side) -> Result {
        let Node { root, cell, .. } = self.nodes[parent as usize];
        let root = &self.roots[root as usize];
        let [right, left] = side.ends().map(|end| end.distance_squared(flat(root.at.point)));
        let (end, point, turn) = if right < left { (0, side.from, -1.0) } else { (1, side.to, 1.0) };
        let cost = root.cost + root.at.point.distance(point) * self.cost_in(view, cell);
        let (portal, first) = self.portals.of(cell, side)?;
        if cost >= portal.least[first ^ end] {
            return Ok(());
        }
        portal.least[first ^ end] = cost;
        self.push_root(Root { at: MeshPosition { point, cell }, kind: Kind::Corner(turn), cost, parent })
    }

    /// Sends wedges out of the cells that touch a root.
    #[inline(never)]
    pub(super) fn spread(&mut self, query: &Query, index: u32) -> Result {
        let (root, view, first) = (&self.roots[index as usize], query.view, self.nodes.len());
        let (origin, cost) = (flat(root.at.point), root.cost);
        // What it looks at lies left of this line: for a corner, the side that it turns to.
        let mut line = match root.kind {
            Kind::Corner(turn) if !self.is_thorough => {
                let before = &self.roots[self.nodes[root.parent as usize].root as usize];
                (origin - flat(before.at.point)) * f64::from(turn)
            }
            _ => DVec2::ZERO,
        };
        let Some(has_border) = self.find_fan(query, index, if self.is_uniform { line } else { DVec2::ZERO })? else {
            return Ok(());
        };
        for node in first..self.nodes.len() {
            self.visit(query, node as u32, self.nodes[node].cell, cost)?;
        }
        if line == DVec2::ZERO || has_border {
            line = DVec2::ZERO;
            if !self.settle(index, first)? {
                return Ok(());
            }
        }
        // A long search has too many roots that see nothing for a glance to pay.
        let aim = self.target.filter(|_| self.is_uniform && !self.prunes());
        let aim = aim.map(|goal| (goal, flat(goal.point) - origin));
        for way in 0..self.ways_out.len() {
            let (parent, place, is_touched) = self.ways_out[way];
            let cell = self.nodes[parent as usize].cell;
            let side = &view.sides(cell)[place as usize];
            let ends @ [right, left] = side.ends().map(|end| end - origin);
            let [at_right, at_left] = ends.map(|end| line.perp_dot(end));
            let (is_end, t) = ([at_right >= 0.0, at_left >= 0.0], at_right / (at_right - at_left));
            let bounds = [select_unpredictable(is_end[0], right, line), select_unpredictable(is_end[1], left, -line)];
            if is_end == [false; 2] {
            } else if is_touched {
                // A path may run along costly ground before it turns in.
                self.push_crossing(view, parent, place, [0.0, 1.0])?;
            } else if right.perp_dot(left) <= 0.0 {
                self.push_nearer_end(view, parent, side)?;
            } else if bounds[0].perp_dot(bounds[1]) > 0.0 {
                if let Some((goal, way)) = aim
                    && min(bounds[0].perp_dot(way), way.perp_dot(bounds[1])) > 0.0
                    && self.glance(query, parent, place, goal)?
                {
                    break;
                }
                let stretch = [select_unpredictable(is_end[0], 0.0, t), select_unpredictable(is_end[1], 1.0, t)];
                self.cross(view, index, (parent, cell), (place, side), Sight { bounds, stretch, is_end }, false)?;
            }
        }
        Ok(())
    }

    /// Notes that a root has looked all round, from the nodes since `first`. Returns whether it is the first there.
    #[inline(never)]
    fn settle(&mut self, index: u32, first: usize) -> Result<bool> {
        let root = &self.roots[index as usize];
        if self.settled.contains(root.key(root.at.cell)) {
            return Ok(false);
        }
        self.nodes[first..].iter().try_for_each(|node| self.settled.insert(root.key(node.cell)).map(drop))?;
        Ok(true)
    }

    /// Adds a node for each cell round a root, as far as they lie left of a line, and lists their ways out. Returns
    /// whether their costs differ, or nothing if a cheaper way has been to that corner.
    #[inline(always)]
    fn find_fan(&mut self, query: &Query, index: u32, line: DVec2) -> Result<Option<bool>> {
        let (root, view, first) = (self.roots[index as usize], query.view, self.nodes.len());
        let (origin, slack, mut has_border) = (flat(root.at.point), tolerance(view, root.at.cell), false);
        let off_line = slack * line.abs().element_sum();
        let whole = Node {
            root: index,
            parent: root.parent,
            cell: root.at.cell,
            behind: CellId::WALL,
            side: if let Kind::Border(side, _) = root.kind { side & 0xFFFF } else { NO_ID },
            bounds: [DVec2::ZERO; 2],
            turns: 0,
        };
        self.ways_out.clear();
        self.nodes.try_push(whole)?;
        let mut parent = first as u32;
        while let Some(&Node { cell, behind, .. }) = self.nodes.get(parent as usize) {
            // The side that it came in by matters only where that can be a border.
            for (place, side) in self.ways(view, cell, if self.is_uniform { behind } else { CellId::WALL }) {
                if !view.is_open(cell, side, query.open) {
                    continue;
                }
                let ends @ [right, left] = side.ends().map(|end| end - origin);
                let [at_right, at_left] = ends.map(|end| line.perp_dot(end));
                if !touches(ends, slack) {
                    if max(at_right, at_left) >= 0.0 {
                        self.ways_out.try_push((parent, place, false))?;
                    }
                    continue;
                }
                let is_hinge = (right == DVec2::ZERO) | (left == DVec2::ZERO);
                if !self.is_uniform {
                    let (own, other) = (self.cost_in(view, cell), self.cost_in(view, side.across));
                    has_border |= own != other;
                    if own < other {
                        self.ways_out.try_push((parent, place, true))?;
                    }
                }
                if self.nodes[first..].iter().any(|node| node.cell == side.across) {
                    continue;
                }
                let is_behind = min(at_right, at_left) < -off_line && max(at_right, at_left) <= 0.0;
                if self.prunes() && is_hinge && line != DVec2::ZERO {
                    let (portal, first) = self.portals.of(cell, side)?;
                    let least = &mut portal.least[first ^ usize::from(left == DVec2::ZERO)];
                    if *least * MARGIN < root.cost {
                        return Ok(None);
                    }
                    *least = min(*least, root.cost);
                }
                if !is_behind {
                    self.nodes.try_push(Node { parent, cell: side.across, behind: cell, side: place, ..whole })?;
                }
            }
            parent += 1;
        }
        Ok(Some(has_border))
    }
}

/// Whether a side passes within about a distance of the origin.
#[inline(always)]
fn touches([from, to]: [DVec2; 2], distance: f64) -> bool {
    let limit = distance * ((to - from).abs().element_sum() + distance);
    max(from.perp_dot(to).abs(), from.dot(to)) <= limit
}
