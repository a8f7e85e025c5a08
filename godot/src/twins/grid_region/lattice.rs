//! Tiles as cells, and the frame that puts Igra's grid on them.
//!
//! Igra's cells are squares or regular hexagons along its axes. So the grid has a space of its own, and the frame turns,
//! moves and squashes that onto the tiles.

use super::*;
use crate::objects::grid::filled;
use igra::glam::Mat3;

/// The distance between rows of hexagons whose centres are 1 apart.
const HEX_ROW: f32 = 0.866_025_4;

/// What was read from the tiles.
pub struct Cells {
    /// A cell may come several times. A wall has the cost 0.
    pub costs: Vec<(IVec2, u8)>,
    pub is_hex: bool,
    /// The node that the rest is relative to.
    pub anchor: InstanceId,
    /// The centre of cell (0, 0).
    pub centre: Vec3,
    /// From a cell to the next of its row, and from a row to the next.
    pub steps: [Vec3; 2],
}

/// A cost as the Inspector takes it, where a value that was never set is 0.
pub fn tile_cost(cost: i64) -> u8 {
    if cost < 0 { 0 } else { cost.clamp(1, 255) as u8 }
}

impl Cells {
    pub fn row(&self) -> f32 {
        if self.is_hex { HEX_ROW } else { 1.0 }
    }

    /// The frame and the size of a cell. A size that differs only by rounding stays, and so does the grid.
    pub fn frame(&self, old_size: f32) -> Result<(Affine3A, f32)> {
        let anchor = Gd::<Spatial>::try_from_instance_id(self.anchor).ok().filter(|anchor| anchor.is_inside_tree());
        let to_global = global_transform(&anchor.context("the tiles have left the scene tree")?);
        let [u, v] = [self.steps[0], self.steps[1] / self.row()].map(|step| to_global.transform_vector3(step));
        let size = u.length().min(v.length());
        let size = if (size - old_size).abs() <= 1e-4 * size { old_size } else { size };
        let up = PLANE.lift(Vec2::ZERO, 1.0);
        let column = |axis: Vec3| {
            let flat = PLANE.flatten(axis);
            (u * flat.x + v * flat.y) / size + to_global.transform_vector3(up).normalize_or(up) * axis.dot(up)
        };
        let basis = Mat3::from_cols(column(Vec3::X), column(Vec3::Y), column(Vec3::Z));
        let origin = to_global.transform_point3(self.centre) - 0.5 * (u + v);
        let frame = Affine3A::from_mat3_translation(basis, origin);
        ensure!(frame.inverse().is_finite(), "the tiles' transform has no size, or is not finite");
        Ok((frame, size))
    }

    /// The lowest corner, the size and the costs of the rectangle round all cells.
    pub fn terrain(&self, empty: u8) -> Result<(IVec2, IVec2, Vec<u8>)> {
        let cells = || self.costs.iter().map(|&(cell, _)| cell);
        let (mut low, high) =
            (cells().reduce(IVec2::min).unwrap_or_default(), cells().reduce(IVec2::max).unwrap_or_default());
        low.y -= if self.is_hex { low.y & 1 } else { 0 };
        let size = high - low + 1;
        let mut terrain = filled(size, empty)?;
        let index = |cell: IVec2| (cell - low).dot(IVec2::new(1, size.x)) as usize;
        cells().for_each(|cell| terrain[index(cell)] = 1);
        self.costs.iter().for_each(|&(cell, cost)| terrain[index(cell)] = combine(terrain[index(cell)], cost));
        Ok((low, size, terrain))
    }
}

/// A wall wins, and then the higher cost.
pub fn combine(a: u8, b: u8) -> u8 {
    if a == 0 || b == 0 { 0 } else { a.max(b) }
}
