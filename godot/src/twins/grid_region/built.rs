//! A grid whose costs are those of the tiles and the obstacles together.

use super::lattice::combine;
use super::obstacle::Obstacle;
use super::overlay::{self, Sketch};
use super::*;
use crate::solid::Part;
use igra::collision::Shape;
use igra::path::CellRect;

pub struct Built {
    pub cells: Cells,
    pub grid: Gd<IgraGrid>,
    /// The costs that the tiles give, row by row.
    pub base: Vec<u8>,
    pub frame: Affine3A,
    /// The cells that each obstacle covers, and its cost.
    pub obstacles: Followed<(Vec<IVec2>, u8)>,
    /// The costs of the obstacles on a cell.
    pub covers: HashMap<IVec2, Vec<u8>>,
}

/// The cells that a part overlaps. One that only touches a cell's side leaves it open.
fn covered(grid: &Grid, frame: &Affine3A, part: &Part) -> Result<Vec<IVec2>> {
    let body = part.solid.at(frame.inverse() * part.transform).body()?;
    let (bounds, half) = (body.bounds()?, 0.49 * grid.layout().cell_size);
    let all = CellRect { low: IVec2::ZERO, high: IVec2::new(grid.width() as i32, grid.height() as i32) - 1 };
    let (low, high) =
        (grid.cell_at(bounds.min).saturating_sub(IVec2::ONE), grid.cell_at(bounds.max).saturating_add(IVec2::ONE));
    let shape = match grid.options().neighbors {
        Neighbors::Hex => Shape::sphere(half),
        _ => Shape::Box { center: HEIGHT_AXIS * half, half_extents: Vec3::splat(half), radius: 0.0 },
    };
    let is_covered = |cell: &IVec2| shape.clone().at(grid.position_of(*cell)).overlaps(&body).is_found();
    Ok(CellRect { low, high }.within(all).cells().filter(is_covered).collect())
}

/// Gives cells the cost of their tiles and obstacles together. A script's edit takes the place of the tile.
pub fn write(held: &mut IgraGrid, base: &[u8], covers: &HashMap<IVec2, Vec<u8>>, cells: &[IVec2]) -> Result<()> {
    let (grid, corner, edits) = (&mut held.grid, &held.corner, &held.edits);
    let edit = |cell: &IVec2| edits.as_ref()?.get(&(*cell + *corner)).copied();
    let tile = |cell: &IVec2| edit(cell).unwrap_or(base[(cell.y * grid.width() as i32 + cell.x) as usize]);
    let cost = |cell| covers.get(cell).into_iter().flatten().fold(tile(cell), |all, &cost| combine(all, cost));
    let costs = Vec::from_iter(cells.iter().map(cost));
    Ok(grid.set_cells(cells, &costs)?)
}

impl Built {
    /// Forgets the edits of cells whose tiles now give another cost, or none. Returns the rest, from the new corner.
    pub fn sift_edits(&mut self, corner: IVec2, size: IVec2, base: &[u8]) -> Vec<IVec2> {
        let held = &mut *self.grid.bind_mut();
        let old_size = IVec2::new(held.grid.width() as i32, held.grid.height() as i32);
        let cost = |base: &[u8], size: IVec2, cell: IVec2| {
            (cell.min_element() >= 0 && cell.cmplt(size).all()).then(|| base[(cell.y * size.x + cell.x) as usize])
        };
        let edits = std::sync::Arc::make_mut(held.edits.get_or_insert_default());
        edits.retain(|&cell, _| {
            cost(base, size, cell - corner)
                .is_some_and(|new| cost(&self.base, old_size, cell - held.corner) == Some(new))
        });
        let mut cells = Vec::from_iter(edits.keys().map(|&cell| cell - corner));
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells
    }

    pub fn follow_obstacles(&mut self, node: &Gd<Node>) -> Result<()> {
        let Self { grid, base, frame, obstacles, covers, .. } = self;
        obstacles.follow::<Obstacle>(node, |made, effect| {
            let (grid, (parts, cost)) = (&mut *grid.bind_mut(), effect.unwrap_or_default());
            let cells = parts.iter().map(|part| covered(&grid.grid, frame, part)).collect::<Result<Vec<_>>>()?.concat();
            let (old_cells, old_cost) = std::mem::replace(made, (cells, cost as u8));
            for cell in &old_cells {
                let mut costs = covers.remove(cell).unwrap_or_default();
                costs.iter().position(|&cost| cost == old_cost).map(|at| costs.swap_remove(at));
                covers.extend((!costs.is_empty()).then_some((*cell, costs)));
            }
            made.0.iter().for_each(|&cell| covers.entry(cell).or_default().push(made.1));
            write(grid, base, covers, &[old_cells, made.0.clone()].concat())
        })
    }

    pub fn draw(&self, sketch: &mut Sketch) {
        let grid = &self.grid.bind().grid;
        let half = grid.layout().cell_size * if self.cells.is_hex { 0.33 } else { 0.45 };
        for (y, row) in grid.rows().enumerate() {
            for (x, &cost) in row.iter().enumerate() {
                let cell = IVec2::new(x as i32, y as i32);
                let corner = |x: f32, y: f32| {
                    self.frame.transform_point3(grid.position_of(cell) + PLANE.lift(Vec2::new(x, y) * half, 0.0))
                };
                let color = match cost {
                    0 if self.covers.contains_key(&cell) => overlay::BLOCKED,
                    0 => continue,
                    _ => overlay::floor_color(cost.into()),
                };
                sketch.triangle([corner(-1.0, -1.0), corner(1.0, -1.0), corner(1.0, 1.0)], color);
                sketch.triangle([corner(-1.0, -1.0), corner(1.0, 1.0), corner(-1.0, 1.0)], color);
            }
        }
    }
}
