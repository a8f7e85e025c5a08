//! Checks a request's ends, and moves those that the options let move.

use super::lattice::{Node, pack, unpack};
use super::unit::Unit;
use crate::batch::memory::TryVec;
use crate::{Outcome, Result};
use glam::IVec2;

/// The first of the nearest cells within a radius on which the unit can stand. It looks in widening rings.
fn nearest(unit: &Unit, centre: IVec2, radius: u32) -> Option<Node> {
    let lattice = &unit.layer.lattice;
    let (last, radius) = (IVec2::new(lattice.width, lattice.height) - 1, radius as i32);
    if centre.cmplt(IVec2::splat(-2 * radius)).any() || centre.cmpgt(last + 2 * radius).any() {
        return None;
    }
    let mut best = (4 * i64::from(radius).pow(2), Node::MAX);
    for ring in (0..).take_while(|&ring| ring <= centre.abs().max((last - centre).abs()).max_element()) {
        if 3 * i64::from((ring - 1).max(0)).pow(2) > best.0 {
            break;
        }
        let (low, high) = (centre - ring, centre + ring);
        for y in low.y.max(0)..=high.y.min(last.y) {
            let (columns, step) = match y == low.y || y == high.y {
                true => (low.x.max(0)..=high.x.min(last.x), 1),
                false => (low.x..=high.x, 2 * ring as usize),
            };
            for cell in columns.step_by(step).map(|x| IVec2::new(x, y)) {
                if unit.can_stand(cell) {
                    best = best.min((lattice.separation(cell, centre), pack(cell)));
                }
            }
        }
    }
    Some(best.1).filter(|&node| node != Node::MAX)
}

impl Unit<'_> {
    /// Where a path from `cell` starts, or why it cannot.
    pub fn start_at(&self, cell: IVec2, snap_radius: u32) -> std::result::Result<Node, Outcome> {
        if self.can_stand(cell) {
            return Ok(pack(cell));
        }
        let snapped = nearest(self, cell, snap_radius);
        snapped.ok_or(if self.grid.contains(cell) { Outcome::START_BLOCKED } else { Outcome::START_OUTSIDE })
    }

    /// Where a path to `cell` ends, or why it cannot. A goal in a wall snaps to the start's side of it if it can.
    pub fn goal_at(&self, cell: IVec2, snap_radius: u32, start: Option<Node>) -> std::result::Result<Node, Outcome> {
        if self.can_stand(cell) {
            return Ok(pack(cell));
        }
        let on_its_side = start.filter(|_| snap_radius > 0).and_then(|start| self.closest_to(start, cell, snap_radius));
        on_its_side.or_else(|| nearest(self, cell, snap_radius)).ok_or(if self.grid.contains(cell) {
            Outcome::GOAL_BLOCKED
        } else {
            Outcome::GOAL_OUTSIDE
        })
    }

    /// The first of the cells of the start's region that are closest to `aim`, if they are within a radius.
    pub fn closest_to(&self, start: Node, aim: IVec2, radius: u32) -> Option<Node> {
        let mut best = None::<(i64, Node)>;
        self.layer.regions.visit_closest(unpack(start), aim, radius, &mut |separation, node| {
            best = Some(best.map_or((separation, node), |best| best.min((separation, node))));
        });
        best.map(|(_, node)| node)
    }

    /// Lists the cells of the start's region that are closest to `aim`.
    pub fn list_closest(&self, start: Node, aim: IVec2, closest: &mut Vec<Node>) -> Result {
        let (mut least, mut listed) = (i64::MAX, Ok(()));
        self.layer.regions.visit_closest(unpack(start), aim, u32::MAX, &mut |separation, node| {
            if separation < std::mem::replace(&mut least, separation) {
                closest.clear();
            }
            listed = listed.clone().and(closest.try_push(node));
        });
        listed
    }
}
