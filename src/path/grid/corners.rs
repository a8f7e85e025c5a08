//! A path's compact form: its ends and the cells where it turns.

use super::lattice::{Lattice, Node, unpack};
use super::options::PathShape;
use super::unit::Unit;
use crate::batch::memory::TryVec;
use crate::batch::{Out, Output};
use crate::path::Path;
use crate::path::cost::{self, Cost};
use crate::{Outcome, Result};
use glam::IVec2;

/// Adds a cell that is a straight run from the last corner, which it replaces if the path does not turn there.
#[inline]
pub fn extend_corners(lattice: &Lattice, corners: &mut Vec<Node>, node: Node) -> Result {
    match corners[..] {
        [.., last] if last == node => {}
        [.., before, ref mut last] if lattice.run(before, *last).0 == lattice.run(*last, node).0 => *last = node,
        _ => corners.try_push(node)?,
    }
    Ok(())
}

/// Drops the cells where a path of single steps goes straight on. It has no branch, since a maze's turns are random.
#[inline(never)]
pub fn keep_corners(lattice: &Lattice, cells: &mut Vec<Node>) {
    let Some(&first) = cells.first() else { return };
    // Half the row, which straightens hexagons.
    let slant = if lattice.is_hex() { Node::MAX } else { 0 };
    let straighten = |node: Node| node.wrapping_sub(node >> 17 & slant);
    let (mut last, mut heading, mut kept, nodes) = (straighten(first), 0, 0, &mut cells[..]);
    for at in 1..nodes.len() {
        let (node, step) = (nodes[at], straighten(nodes[at]).wrapping_sub(last));
        kept += usize::from(step != heading);
        (nodes[kept], last, heading) = (node, straighten(node), step);
    }
    cells.truncate(kept + 1);
}

/// Describes the path along some corners, after smoothing them if the shape says so.
pub fn shape_path(unit: &Unit, shape: PathShape, corners: &mut Vec<Node>, outcome: Outcome, cost: Cost) -> Path {
    let cost = if shape == PathShape::Smooth { unit.smooth(corners) } else { cost };
    let count = match shape {
        PathShape::Cells => {
            corners.windows(2).map(|run| unit.grid.lattice.run(run[0], run[1]).1 as u32).sum::<u32>() + 1
        }
        PathShape::Corners | PathShape::Smooth => corners.len() as u32,
    };
    Path { outcome, cost: cost::to_float(cost as i64), offset: 0, count }
}

/// Writes the corners alone if `cells` has room for just those, and otherwise every cell between them too.
pub fn write_cells(lattice: &Lattice, corners: &[Node], mut cells: &mut [Out<IVec2>]) {
    if corners.len() == cells.len() {
        return cells.set_each(corners.iter().map(|&corner| unpack(corner)));
    }
    for run in corners.windows(2) {
        let ((step, count), mut at) = (lattice.run(run[0], run[1]), lattice.straighten(unpack(run[0])));
        for cell in &mut cells[..=count as usize] {
            cell.set(lattice.unstraighten(at));
            at += step;
        }
        cells = &mut cells[count as usize..];
    }
}
