//! Rectangles of cells.

use crate::state::record;
use glam::IVec2;
use std::ops::RangeInclusive;

/// The cells from one corner to another, both included. It is empty if `low` is past `high` on either axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellRect {
    /// The least x and y.
    pub low: IVec2,
    /// The greatest x and y.
    pub high: IVec2,
}

record! { #[derive(Debug)] pub struct StoredRect for CellRect { low: IVec2, high: IVec2 } }

impl Default for CellRect {
    /// No cells.
    fn default() -> Self {
        Self { low: IVec2::splat(1 << 20), high: IVec2::splat(-1 << 20) }
    }
}

impl CellRect {
    /// Whether the cell is one of them.
    #[inline]
    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.low).all() && cell.cmple(self.high).all()
    }

    /// Whether there are no cells.
    pub fn is_empty(self) -> bool {
        self.low.cmpgt(self.high).any()
    }

    /// The cells that both have.
    pub fn within(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = IVec2> + Clone {
        self.rows().flat_map(move |y| (self.low.x..=self.high.x).map(move |x| IVec2::new(x, y)))
    }

    /// Whether it has no cell that another lacks, and a size that is safe to work out.
    pub(crate) fn lies_in(self, other: Self) -> bool {
        self == Self::default() || !self.is_empty() && self.within(other) == self
    }

    /// The least that holds both.
    pub(crate) fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub(crate) fn rows(self) -> RangeInclusive<i32> {
        self.low.y..=self.high.y
    }

    pub(crate) fn size(self) -> IVec2 {
        self.high - self.low + 1
    }

    pub(crate) fn area(self) -> u64 {
        if self.is_empty() { 0 } else { self.size().as_i64vec2().element_product() as u64 }
    }

    #[inline]
    pub(crate) fn include(&mut self, cell: IVec2) {
        (self.low, self.high) = (self.low.min(cell), self.high.max(cell));
    }
}
