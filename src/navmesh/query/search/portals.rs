//! What a search knows of each portal that it has crossed, either way. It is kept by portal and not by vertex, since
//! floors that only touch at a corner share a vertex without being joined.

use crate::Result;
use crate::navmesh::cells::{CellId, Side};
use crate::navmesh::hash::Visited;

/// A way must be cheaper than another by more than the rounding of their sums.
pub const MARGIN: f32 = 1.0 + 2e-5;

#[derive(Clone, Copy, Default)]
pub struct Portal {
    /// The least cost at which each end has been seen.
    pub least: [f32; 2],
    /// A bit for each root whose wedge has crossed it, modulo 32.
    pub roots: u32,
}

#[derive(Default)]
pub struct Portals(Visited<Portal>);

impl Portals {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The record of a side of a cell, and which of the record's ends the side starts at.
    #[inline(always)]
    pub fn of(&mut self, cell: CellId, side: &Side) -> Result<(&mut Portal, usize)> {
        // Two cells may share several sides, which their middles tell apart.
        let [x, z] = [side.from.x + side.to.x, side.from.z + side.to.z].map(f32::to_bits);
        let key = [cell.min(side.across).0, cell.max(side.across).0, x.wrapping_add(z.wrapping_mul(0x9E37_79B1))];
        let portal = self.0.entry(key, Portal { least: [f32::INFINITY; 2], roots: 0 })?;
        Ok((portal, usize::from(cell > side.across)))
    }
}
