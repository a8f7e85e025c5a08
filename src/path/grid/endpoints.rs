//! Checks a request's ends, and moves those that the options let move.

use super::lattice::{Lattice, Node, pack, unpack};
use super::unit::Unit;
use crate::batch::memory::TryVec;
use crate::{Outcome, Result};
use glam::IVec2;

/// Visits the cells that `accepts` takes within `radius`, in widening rings, until none can be closer than one seen.
fn search_rings(
    lattice: &Lattice,
    centre: IVec2,
    radius: u32,
    accepts: &dyn Fn(IVec2) -> bool,
    visit: &mut dyn FnMut(i64, Node),
) {
    let (last, radius) = (IVec2::new(lattice.width, lattice.height) - 1, radius as i32);
    if centre.cmplt(IVec2::splat(-2 * radius)).any() || centre.cmpgt(last + 2 * radius).any() {
        return;
    }
    let mut best = 4 * i64::from(radius).pow(2);
    for ring in (0..).take_while(|&ring| ring <= centre.abs().max((last - centre).abs()).max_element()) {
        if 3 * i64::from((ring - 1).max(0)).pow(2) > best {
            return;
        }
        let (low, high) = (centre - ring, centre + ring);
        for y in low.y.max(0)..=high.y.min(last.y) {
            let (columns, step) = match y == low.y || y == high.y {
                true => (low.x.max(0)..=high.x.min(last.x), 1),
                false => (low.x..=high.x, 2 * ring as usize),
            };
            for cell in columns.step_by(step).map(|x| IVec2::new(x, y)) {
                let separation = lattice.separation(cell, centre);
                if separation <= best && accepts(cell) {
                    best = separation;
                    visit(separation, pack(cell));
                }
            }
        }
    }
}

fn nearest(lattice: &Lattice, centre: IVec2, radius: u32, accepts: &dyn Fn(IVec2) -> bool) -> Option<Node> {
    let mut best = None::<(i64, Node)>;
    search_rings(lattice, centre, radius, accepts, &mut |separation, node| {
        best = Some(best.map_or((separation, node), |best| best.min((separation, node))));
    });
    best.map(|(_, node)| node)
}

impl Unit<'_> {
    /// Where a path from `cell` starts, or why it cannot.
    pub fn start_at(&self, cell: IVec2, snap_radius: u32) -> std::result::Result<Node, Outcome> {
        if self.can_stand(cell) {
            return Ok(pack(cell));
        }
        let snapped = nearest(&self.grid.lattice, cell, snap_radius, &|cell| self.can_stand(cell));
        snapped.ok_or(if self.grid.contains(cell) { Outcome::START_BLOCKED } else { Outcome::START_OUTSIDE })
    }

    /// Where a path to `cell` ends, or why it cannot. A goal in a wall snaps to the start's side of it if it can.
    pub fn goal_at(&self, cell: IVec2, snap_radius: u32, start: Option<Node>) -> std::result::Result<Node, Outcome> {
        if self.can_stand(cell) {
            return Ok(pack(cell));
        }
        let snap = |accepts: &dyn Fn(IVec2) -> bool| nearest(&self.grid.lattice, cell, snap_radius, accepts);
        start
            .and_then(|start| snap(&|cell| self.can_stand(cell) && self.grid.connected(cell, unpack(start))))
            .or_else(|| snap(&|cell| self.can_stand(cell)))
            .ok_or(if self.grid.contains(cell) { Outcome::GOAL_BLOCKED } else { Outcome::GOAL_OUTSIDE })
    }

    /// Lists the cells of the start's region that are closest to `aim`.
    pub fn closest_in_region(&self, start: Node, aim: IVec2, closest: &mut Vec<Node>) -> Result {
        let (mut least, mut listed) = (i64::MAX, Ok(()));
        let in_region = |cell| self.grid.connected(cell, unpack(start));
        search_rings(&self.grid.lattice, aim, 2 * super::Grid::MAX_SIDE, &in_region, &mut |separation, node| {
            if separation < std::mem::replace(&mut least, separation) {
                closest.clear();
            }
            listed = listed.clone().and(closest.try_push(node));
        });
        listed
    }
}
