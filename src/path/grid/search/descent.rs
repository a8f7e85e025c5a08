//! Reads a path off the costs that a search has left, with no parents.

use crate::Result;
use crate::geometry::set_bits;
use crate::path::cost::Cost;
use crate::path::grid::corners::extend_corners;
use crate::path::grid::lattice::{Node, neighbor};
use crate::path::grid::unit::Unit;

/// Lists the corners from `end` back to `start`, going straight where that is as cheap as turning. `label` gives a
/// cell's cost, plus that of a step.
#[inline(always)]
pub fn descend<Label: PartialEq>(
    unit: &Unit,
    [start, end]: [Node; 2],
    label: impl Fn(Node, Cost) -> Option<Label>,
    corners: &mut Vec<Node>,
) -> Result {
    let (lattice, mut node, mut heading) = (&unit.layer.lattice, end, usize::MAX);
    while node != start {
        let index = lattice.index(node);
        let (cost, ground, entries) = (label(node, 0), unit.layer.ground[index], unit.layer.entries(index));
        let leads_here = |direction: usize| label(neighbor(node, direction), unit.step(ground, direction)) == cost;
        if heading == usize::MAX || entries >> heading & 1 == 0 || !leads_here(heading) {
            heading =
                set_bits(entries).find(|&direction| leads_here(direction)).expect("each cost came from a neighbour");
            extend_corners(lattice, corners, node)?;
        } else if lattice.is_hex() {
            // A direction is not a straight line there.
            extend_corners(lattice, corners, node)?;
        }
        node = neighbor(node, heading);
    }
    extend_corners(lattice, corners, start)
}
