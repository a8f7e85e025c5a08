//! Between cells and world positions.

use super::Grid;
use super::lattice::Lattice;
use crate::Result;
use crate::batch::{Output, Strided, StridedMut};
use crate::error::check_length;
use crate::geometry::{GridPlane, check_positive, check_vector};
use glam::{IVec2, Vec2, Vec3};

const HEX_ROW_SPACING: f32 = 0.866_025_4;

/// Where a grid lies in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridLayout {
    /// The lowest corner: the centre of cell (0, 0) is half a cell further along both axes.
    pub origin: Vec3,
    /// The distance between the centres of two cells in a row.
    pub cell_size: f32,
    /// The plane of the cells.
    pub plane: GridPlane,
}

crate::state::record! { pub struct StoredLayout for GridLayout { origin: Vec3, cell_size: f32, plane: u32 } }

impl Default for GridLayout {
    fn default() -> Self {
        Self { origin: Vec3::ZERO, cell_size: 1.0, plane: GridPlane::Xz }
    }
}

impl GridLayout {
    pub(super) fn check(&self) -> Result {
        check_vector("options.layout.origin", self.origin)?;
        check_positive("options.layout.cell_size", self.cell_size)
    }

    /// A position in cells from the origin, shifted so that a wide unit's centre falls in its own cell.
    #[inline]
    pub(super) fn local(&self, lattice: &Lattice, position: Vec3, unit_size: u32) -> Vec2 {
        self.plane.flatten(position - self.origin) / self.cell_size - overhang(lattice, unit_size)
    }
}

#[inline]
fn overhang(lattice: &Lattice, unit_size: u32) -> f32 {
    if lattice.is_hex() { 0.0 } else { unit_size.saturating_sub(1) as f32 * 0.5 }
}

#[inline]
fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.saturating_sub(i32::from(whole as f32 > value))
}

impl Lattice {
    /// A cell's centre, in cells from the origin.
    #[inline]
    pub(super) fn centre(&self, cell: IVec2) -> Vec2 {
        let flat = cell.as_vec2();
        0.5 + if self.is_hex() { Vec2::new(flat.x + 0.5 * (cell.y & 1) as f32, flat.y * HEX_ROW_SPACING) } else { flat }
    }

    /// The cell round a point, or `IVec2::MIN` if the point is not finite.
    #[inline]
    pub(super) fn cell_at(&self, local: Vec2) -> IVec2 {
        if !local.is_finite() {
            return IVec2::MIN;
        }
        if !self.is_hex() {
            return IVec2::new(floor(local.x), floor(local.y));
        }
        let row = floor((local.y - 0.5) / HEX_ROW_SPACING);
        let [a, b] = [row, row.saturating_add(1)].map(|y| IVec2::new(floor(local.x - 0.5 * (y & 1) as f32), y));
        if self.centre(b).distance_squared(local) < self.centre(a).distance_squared(local) { b } else { a }
    }
}

impl Grid {
    /// Where the cells lie in the world.
    pub fn layout(&self) -> &GridLayout {
        &self.layout
    }

    /// The cell that holds a position, which may be off the grid. One that is not finite gives `IVec2::MIN`.
    #[inline]
    pub fn cell_at(&self, position: Vec3) -> IVec2 {
        self.lattice.cell_at(self.layout.local(&self.lattice, position, 1))
    }

    /// The centre of a cell, at its height.
    #[inline]
    pub fn position_of(&self, cell: IVec2) -> Vec3 {
        self.centre_of_unit(cell, 1)
    }

    #[inline]
    fn centre_of_unit(&self, cell: IVec2, unit_size: u32) -> Vec3 {
        let flat = (self.lattice.centre(cell) + overhang(&self.lattice, unit_size)) * self.layout.cell_size;
        self.layout.origin + self.layout.plane.lift(flat, self.terrain.height(cell))
    }

    /// The cell of a unit of this size that is centred on each position.
    pub fn cells_at<'a>(
        &self,
        positions: impl Into<Strided<'a, Vec3>>,
        unit_size: u32,
        cells: &mut (impl Output<IVec2> + ?Sized),
    ) -> Result {
        let positions = positions.into();
        let cells = cells.room_for("cells", positions.len())?;
        for (cell, position) in cells.iter_mut().zip(positions.iter()) {
            cell.set(self.lattice.cell_at(self.layout.local(&self.lattice, position, unit_size)));
        }
        Ok(())
    }

    /// The centre of a unit of this size on each cell, at the cell's height.
    pub fn positions_of<'a>(
        &self,
        cells: &[IVec2],
        unit_size: u32,
        positions: impl Into<StridedMut<'a, Vec3>>,
    ) -> Result {
        let mut positions = positions.into();
        check_length("positions", positions.len(), cells.len())?;
        cells.iter().enumerate().for_each(|(index, &cell)| positions.set(index, self.centre_of_unit(cell, unit_size)));
        Ok(())
    }
}
