//! Paths and sight on a grid whose cells are numbered as a tile map's are, from any corner.

use super::history::Stateful;
use crate::convert::{self, godot_cell, listed, options, same_size, unsigned, zeroed};
use crate::report::Guard;
use anyhow::{Result, bail, ensure};
use godot::prelude::*;
use igra::glam::IVec2;
use igra::path::{CellRect, Grid, GridOptions, Neighbors, PathOptions, PathRequest, PathShape, SightOptions, Viewer};
use igra::rollback::State;
use std::collections::HashMap;
use std::sync::Arc;

/// The costs that scripts have set, by the cells' own numbers. A history shares them between ticks.
pub type Edits = Arc<HashMap<IVec2, u8>>;

/// Paths and sight on a grid of squares or hexagons.
///
/// Make one with `create`. Each cell has a cost from 1 to 255, or 0 for a wall. A diagonal step never cuts a wall's
/// corner. Lists of cells are packed arrays of whole numbers: `Vector2i(path[i])` is a cell.
#[derive(GodotClass)]
#[class(no_init)]
pub struct IgraGrid {
    /// The side of the square that a unit covers, with its cell as the lowest corner.
    #[var]
    unit_size: i64,
    /// Whether a goal that is blocked or out of reach gives the path to the closest cell within reach.
    #[var]
    allow_partial_path: bool,
    /// Whether a path has only the ends of straight lines at any angle, in place of every cell.
    #[var]
    smooth_paths: bool,
    pub grid: Grid,
    /// The number of the first cell.
    pub corner: IVec2,
    /// Only a region's grid has them, since the region writes its cells anew.
    pub edits: Option<Edits>,
}

/// Further out, a float cannot hold every whole number.
const FARTHEST_CELL: i32 = 1 << 23;

impl IgraGrid {
    pub fn holding(grid: Grid, corner: IVec2) -> Gd<Self> {
        Gd::from_object(Self {
            unit_size: 1,
            allow_partial_path: false,
            smooth_paths: false,
            grid,
            corner,
            edits: None,
        })
    }

    fn remember(&mut self, costs: impl Iterator<Item = (IVec2, u8)>) {
        if let Some(edits) = &mut self.edits {
            Arc::make_mut(edits).extend(costs.map(|(cell, cost)| (cell + self.corner, cost)));
        }
    }

    fn edit(&mut self, cells: &[IVec2], costs: &[u8]) -> Result<()> {
        self.grid.set_cells(cells, costs)?;
        self.remember(cells.iter().copied().zip(costs.iter().copied()));
        Ok(())
    }

    fn local(&self, cell: Vector2i) -> IVec2 {
        convert::cell(cell).saturating_sub(self.corner)
    }

    fn inside(&self, argument: &str, cell: Vector2i) -> Result<IVec2> {
        ensure!(
            self.grid.contains(self.local(cell)),
            "`{argument}` is {cell}, outside the region {}",
            self.get_region()
        );
        Ok(self.local(cell))
    }

    fn all_inside(&self, argument: &str, cells: &PackedVector2Array) -> Result<Vec<IVec2>> {
        let inside = |(index, cell): (usize, &Vector2)| {
            let local = self.local(cell.floor().cast_int());
            let is_inside = cell.is_finite() && self.grid.contains(local);
            ensure!(is_inside, "`{argument}[{index}]` is {cell}, outside the region {}", self.get_region());
            Ok(local)
        };
        cells.as_slice().iter().enumerate().map(inside).collect()
    }

    fn packed(&self, cells: &[IVec2]) -> PackedVector2Array {
        Vec::from_iter(cells.iter().map(|&cell| godot_cell(cell + self.corner).cast_float())).as_slice().into()
    }

    fn path_options(&self) -> Result<PathOptions<'static>> {
        let unit_size = unsigned("unit_size", self.unit_size)?;
        let shape = if self.smooth_paths { PathShape::Smooth } else { PathShape::Cells };
        Ok(options(|it: &mut PathOptions| {
            (it.unit_size, it.partial, it.shape) = (unit_size, self.allow_partial_path, shape)
        }))
    }
}

fn byte(cost: i64) -> Result<u8> {
    ensure!((0..=255).contains(&cost), "`cost` is {cost}, but must be from 0 to 255");
    Ok(cost as u8)
}

#[godot_api]
impl IgraGrid {
    /// Steps go across sides and corners.
    #[constant]
    const NEIGHBORS_EIGHT: i64 = 0;
    /// Steps go across sides.
    #[constant]
    const NEIGHBORS_FOUR: i64 = 1;
    /// Hexagons, with odd rows shifted half a cell towards +x, as in a TileSet's stacked layout.
    #[constant]
    const NEIGHBORS_HEX: i64 = 2;

    /// A grid over a region, with a cost for each cell, row by row. With no costs, every cell costs 1.
    #[func]
    fn create(
        region: Rect2i,
        #[opt(default = &PackedByteArray::new())] costs: PackedByteArray,
        #[opt(default = 0)] neighbors: i64,
    ) -> Option<Gd<Self>> {
        Self::attempt("create", || {
            let neighbors = match neighbors {
                Self::NEIGHBORS_EIGHT => Neighbors::Eight,
                Self::NEIGHBORS_FOUR => Neighbors::Four,
                Self::NEIGHBORS_HEX => Neighbors::Hex,
                _ => bail!("`neighbors` is {neighbors}, which is none of the NEIGHBORS constants"),
            };
            let corner = convert::cell(region.position);
            let is_near = corner.to_array().iter().all(|at| (-FARTHEST_CELL..=FARTHEST_CELL).contains(at));
            ensure!(is_near, "`region` starts more than {FARTHEST_CELL} cells from the origin");
            ensure!(neighbors != Neighbors::Hex || corner.y % 2 == 0, "`region` must start at an even row of hexagons");
            let open = costs.is_empty().then(|| filled(convert::cell(region.size), 1)).transpose()?;
            let [width, height] = [region.size.x, region.size.y].map(|side| unsigned("region.size", side.into()));
            let layout = options(|it: &mut GridOptions| it.neighbors = neighbors);
            Ok(Self::holding(Grid::new(width?, height?, open.as_deref().unwrap_or(costs.as_slice()), &layout)?, corner))
        })
    }

    /// The cells that it has.
    #[func]
    fn get_region(&self) -> Rect2i {
        Rect2i::new(godot_cell(self.corner), Vector2i::new(self.grid.width() as i32, self.grid.height() as i32))
    }

    /// A cell's cost. A wall has 0, and so has all outside the region.
    #[func]
    fn get_cost(&self, cell: Vector2i) -> i64 {
        self.grid.terrain(self.local(cell)).into()
    }

    /// Sets a cell's cost, or with 0 makes it a wall.
    #[func]
    fn set_cost(&mut self, cell: Vector2i, cost: i64) {
        Self::guard("set_cost", || self.edit(&[self.inside("cell", cell)?], &[byte(cost)?]));
    }

    /// Gives each cell its own cost.
    #[func]
    fn set_costs(&mut self, cells: PackedVector2Array, costs: PackedByteArray) {
        Self::guard("set_costs", || {
            same_size(["cells", "costs"], [cells.len(), costs.len()])?;
            self.edit(&self.all_inside("cells", &cells)?, costs.as_slice())
        });
    }

    /// Gives one cost to a rectangle of cells, as far as it is inside the region.
    #[func]
    fn fill(&mut self, rect: Rect2i, cost: i64) {
        Self::guard("fill", || {
            let [width, height] = [rect.size.x, rect.size.y].map(|side| unsigned("rect.size", side.into()));
            let (low, cost) = (self.local(rect.position), byte(cost)?);
            self.grid.fill(low, width?, height?, cost)?;
            let high = low.saturating_add(convert::cell(rect.size) - 1);
            let all = CellRect { low: IVec2::ZERO, high: convert::cell(self.get_region().size) - 1 };
            self.remember(CellRect { low, high }.within(all).cells().map(|cell| (cell, cost)));
            Ok(())
        });
    }

    /// The cheapest path, with both of its ends. It is empty if there is none.
    #[func]
    fn find_path(&self, from: Vector2i, to: Vector2i) -> PackedVector2Array {
        Self::guard("find_path", || {
            let mut cells = Vec::new();
            self.grid.find_path(
                self.inside("from", from)?,
                self.inside("to", to)?,
                &self.path_options()?,
                &mut cells,
            )?;
            Ok(self.packed(&cells))
        })
    }

    /// `find_path` for each pair of cells, on all cores.
    #[func]
    fn find_paths(&self, from: PackedVector2Array, to: PackedVector2Array) -> Array<PackedVector2Array> {
        Self::guard("find_paths", || {
            same_size(["from", "to"], [from.len(), to.len()])?;
            let ends = self.all_inside("from", &from)?.into_iter().zip(self.all_inside("to", &to)?);
            let requests = Vec::from_iter(ends.map(|(start, goal)| PathRequest { start, goal }));
            let (options, mut paths) = (self.path_options()?, zeroed(requests.len())?);
            let guess = (requests.len() * 2 * (self.grid.width() + self.grid.height()) as usize).min(1 << 22);
            let cells = listed(guess, |cells| self.grid.find_paths(&requests, &options, &mut paths, cells))?;
            Ok(paths.iter().map(|path| self.packed(&cells[path.range()])).collect())
        })
    }

    /// Whether any path leads from one cell to another. It takes no search.
    #[func]
    fn can_reach(&self, from: Vector2i, to: Vector2i) -> bool {
        Self::guard("can_reach", || Ok(self.grid.can_reach(self.local(from), self.local(to), &self.path_options()?)?))
    }

    /// The cells that cost at most so much to reach, cheapest first: a movement range.
    #[func]
    fn get_reachable_cells(&self, from: Vector2i, max_cost: f32) -> PackedVector2Array {
        Self::guard("get_reachable_cells", || {
            let (start, options) = (self.inside("from", from)?, self.path_options()?);
            let reached = listed(1024, |reached| self.grid.reachable(start, max_cost, &options, reached))?;
            Ok(self.packed(&Vec::from_iter(reached.iter().map(|reached| reached.cell))))
        })
    }

    /// Whether both cells are open, and the line between their centres meets no wall.
    #[func]
    fn has_line_of_sight(&self, from: Vector2i, to: Vector2i) -> bool {
        self.grid.line_of_sight(self.local(from), self.local(to))
    }

    /// The cells that are seen within a radius, with the walls that bound the view. A facing narrows it to a cone that
    /// reaches `half_angle` radians to each side.
    #[func]
    fn get_field_of_view(
        &self,
        from: Vector2i,
        radius: i64,
        #[opt(default = Vector2::ZERO)] facing: Vector2,
        #[opt(default = std::f32::consts::FRAC_PI_4)] half_angle: f32,
    ) -> PackedVector2Array {
        Self::guard("get_field_of_view", || {
            let all_round = Viewer::new(self.inside("from", from)?, unsigned("radius", radius)?);
            let viewer = Viewer { facing: facing.to_array().into(), half_angle, ..all_round };
            Ok(self.packed(&listed(1024, |cells| self.grid.field_of_view(&viewer, &SightOptions::default(), cells))?))
        })
    }
}

/// The terrain of a grid with one cost. The size is checked before any memory is taken.
pub fn filled(size: IVec2, cost: u8) -> Result<Vec<u8>> {
    let is_allowed = size.min_element() > 0
        && size.max_element() <= Grid::MAX_SIDE as i32
        && size.element_product() <= Grid::MAX_CELLS as i32;
    ensure!(
        is_allowed,
        "the grid is {size} cells, but takes 1 to {} a side and {} in all",
        Grid::MAX_SIDE,
        Grid::MAX_CELLS
    );
    Ok(vec![cost; size.element_product() as usize])
}

#[godot_dyn]
impl Stateful for IgraGrid {
    fn state(&mut self) -> Result<&mut dyn State> {
        Ok(&mut self.grid)
    }

    fn edits(&self) -> Option<Edits> {
        self.edits.clone()
    }

    fn restored(&mut self, edits: Option<&Edits>) {
        let Some(own) = &mut self.edits else { return };
        match edits {
            Some(edits) => *own = edits.clone(),
            // A save has only the costs.
            None => Arc::make_mut(own).retain(|&cell, cost| self.grid.terrain(cell - self.corner) == *cost),
        }
    }
}
