//! Reads a path off the labels that a search has left, with no parents.

use crate::Result;
use crate::geometry::set_bits;
use crate::path::cost::Cost;
use crate::path::grid::corners::extend_corners;
use crate::path::grid::lattice::{Node, neighbor};
use crate::path::grid::unit::Unit;

/// Lists the corners from `end` back to `start`, going straight where that is as cheap as turning, and returns the
/// cost. `step` gives what a step in a direction onto some ground adds to a label.
#[inline(always)]
pub fn descend<Label: Copy + PartialEq + std::ops::Add<Output = Label>>(
    unit: &Unit,
    [start, end]: [Node; 2],
    label: impl Fn(Node) -> Label,
    step: impl Fn(u8, usize) -> Label,
    corners: &mut Vec<Node>,
) -> Result<Cost> {
    let (lattice, mut node, mut own, mut heading, mut cost) = (&unit.layer.lattice, end, label(end), None, 0);
    while node != start {
        let index = lattice.index(node);
        let (ground, entries) = (unit.layer.ground[index], unit.layer.entries(index));
        let leads_here = |direction: usize| {
            let before = label(neighbor(node, direction));
            (before + step(ground, direction) == own).then_some((direction, before))
        };
        let straight_on = heading.filter(|heading| entries >> heading & 1 != 0).and_then(leads_here);
        // On hexagons, one direction is not a straight line.
        if straight_on.is_none() || lattice.is_hex() {
            extend_corners(lattice, corners, node)?;
        }
        let found = straight_on.or_else(|| set_bits(entries).find_map(leads_here));
        let (direction, before) = found.expect("each label came from a neighbour");
        (node, own, heading, cost) =
            (neighbor(node, direction), before, Some(direction), cost + unit.step(ground, direction));
    }
    extend_corners(lattice, corners, start).map(|()| cost)
}
