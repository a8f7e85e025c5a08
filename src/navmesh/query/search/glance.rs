//! Looking straight at the goal, which takes a fraction of the time that a wedge does over the same cells.

use super::{Node, Query, Search, distance};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::navmesh::cells::Side;
use crate::navmesh::plan::flat;
use crate::navmesh::view::MeshPosition;

/// A glance counts as one node of a budget, so it has to be short.
const MOST_CELLS: usize = 32;

impl Search {
    /// Follows the line from a node's root to the goal, from the side by which it leaves the node's cell, and arrives if
    /// it passes clean through portals. Its nodes stay either way, as a record of where the search has looked.
    #[inline(never)]
    pub(super) fn glance(
        &mut self,
        query: &Query,
        mut parent: u32,
        mut place: u32,
        goal: MeshPosition,
    ) -> Result<bool> {
        let (Node { root, mut cell, .. }, view) = (self.nodes[parent as usize], query.view);
        let (from, cost) = (self.roots[root as usize].at.point, self.roots[root as usize].cost);
        let (origin, way) = (flat(from), flat(goal.point) - flat(from));
        let mut side = &view.sides(cell)[place as usize];
        for _ in 0..MOST_CELLS {
            let node = Node { root, parent, cell: side.across, behind: cell, side: place, bounds: [way; 2], turns: 0 };
            (parent, cell) = (self.nodes.len() as u32, side.across);
            self.nodes.try_push(node)?;
            if cell == goal.cell {
                return self.arrive(cost + distance(from, goal.point) * self.least_cost, parent, 0).map(|()| true);
            }
            let is_exit = |side: &Side| {
                let [right, left] = side.ends().map(|end| way.perp_dot(end - origin));
                (right < 0.0) & (left > 0.0)
            };
            match (0..).zip(view.sides(cell)).find(|(_, side)| is_exit(side)) {
                Some(exit) if view.is_open(cell, exit.1, query.open) => (place, side) = exit,
                _ => break,
            }
        }
        Ok(false)
    }
}
