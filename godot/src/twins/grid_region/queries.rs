//! What scripts ask of a grid region.

use super::*;
use igra::path::{PathOptions, PathShape};

impl GridRegion {
    fn query<T: Default>(
        mut this: Gd<Self>,
        method: &str,
        ask: impl FnOnce(&Gd<IgraGrid>, Affine3A) -> Result<T>,
    ) -> T {
        Self::guard(method, || {
            if godot::init::is_main_thread() && !this.bind().is_prepared() {
                this.bind_mut().refresh(false)?;
            }
            let region = this.bind();
            let built = region
                .built
                .as_ref()
                .context("there is no grid: the tiles could not be read, or another thread asked first")?;
            ask(&built.grid, built.frame)
        })
    }
}

#[godot_api(secondary)]
impl GridRegion {
    /// The grid, which stays the same object. On a GridMap, square tiles and stacked rows of hexagons, its cells have the
    /// tiles' own numbers. A cost that is set in it takes the place of the tile's, until the tile's cost changes.
    #[func(gd_self)]
    fn get_grid(this: Gd<Self>) -> Option<Gd<IgraGrid>> {
        Self::query(this, "get_grid", |grid, _| Ok(Some(grid.clone())))
    }

    /// The grid's cell at a position.
    #[func(gd_self)]
    fn get_cell_at(this: Gd<Self>, position: Vector) -> Vector2i {
        Self::query(this, "get_cell_at", |grid, frame| {
            let (grid, local) = (grid.bind(), frame.inverse().transform_point3(finite("position", position)?));
            Ok(convert::godot_cell(grid.grid.cell_at(local).saturating_add(grid.corner)))
        })
    }

    /// The centre of one of the grid's cells.
    #[func(gd_self)]
    fn get_cell_position(this: Gd<Self>, cell: Vector2i) -> Vector {
        Self::query(this, "get_cell_position", |grid, frame| {
            let grid = grid.bind();
            Ok(narrow(frame.transform_point3(grid.grid.position_of(convert::cell(cell).saturating_sub(grid.corner)))))
        })
    }

    /// The cheapest path for an agent of a radius, as straight lines from the centre of one cell to that of another. It
    /// is empty if there is none. With `allow_partial`, it leads as near to the goal as can be.
    #[func(gd_self)]
    fn find_path(
        this: Gd<Self>,
        from: Vector,
        to: Vector,
        #[opt(default = 0.0)] radius: f32,
        #[opt(default = false)] allow_partial: bool,
    ) -> Vectors {
        Self::query(this, "find_path", |grid, frame| {
            ensure!((0.0..f32::INFINITY).contains(&radius), "`radius` is {radius}, but must be finite and at least 0");
            let grid = &grid.bind().grid;
            let across = 2.0 * radius / grid.layout().cell_size;
            let is_hex = grid.options().neighbors == Neighbors::Hex;
            let size = (if is_hex { 0.5 * across + 0.5 } else { across }).ceil().max(1.0) as u32;
            let options = options(|it: &mut PathOptions| {
                (it.unit_size, it.snap_radius, it.partial, it.shape) =
                    (size, size - 1, allow_partial, PathShape::Smooth);
            });
            let ends = [finite("from", from)?, finite("to", to)?].map(|end| frame.inverse().transform_point3(end));
            let (mut end_cells, mut cells) = ([IVec2::ZERO; 2], Vec::new());
            grid.cells_at(&ends, size, &mut end_cells)?;
            grid.find_path(end_cells[0], end_cells[1], &options, &mut cells)?;
            let mut points = zeroed::<Vec3>(cells.len())?;
            grid.positions_of(&cells, size, &mut points)?;
            Ok(packed(points.into_iter().map(|point| frame.transform_point3(point))))
        })
    }
}
