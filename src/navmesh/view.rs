//! A mesh as one size of agent finds it: each tile's cells after carving, and the links that leave them.

use super::cells::{Cell, CellId, Cells, Side};
use super::flood::Flood;
use super::floor::Floor;
use super::level::Level;
use super::pieces::Pieces;
use super::plan::{clip, closest_on, flat, height_on, lift, orient, rounding};
use crate::Result;
use glam::{DVec2, Vec3};
use std::sync::Arc;

/// A point on the mesh, with y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MeshPosition {
    pub point: Vec3,
    pub cell: CellId,
}

/// One way over a link, with both ends on the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exit {
    pub from: MeshPosition,
    pub to: MeshPosition,
    pub link: u32,
    pub area: u8,
    pub is_backwards: bool,
}

#[derive(Clone, Debug, Default)]
pub struct CarvedTile {
    pub pieces: Arc<Pieces>,
    pub cells: Arc<Cells>,
    /// By the cell that they leave.
    pub exits: Option<Arc<Vec<Exit>>>,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub level: &'a Level,
    pub tiles: &'a [CarvedTile],
}

impl CarvedTile {
    pub fn differs_from(&self, other: &Self) -> bool {
        self.cells.generation != other.cells.generation || self.exits() != other.exits()
    }

    /// Of its cells and links.
    pub fn hash(&self) -> u32 {
        let exits =
            self.exits().iter().map(|exit| super::hash::of(exit.link.into(), &[exit.from.point, exit.to.point]));
        exits.fold(self.cells.generation, |sum, exit| sum.wrapping_add(exit as u32))
    }

    pub fn exits(&self) -> &[Exit] {
        self.exits.as_deref().map_or(&[], Vec::as_slice)
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn cell(&self, id: CellId) -> &'a Cell {
        &self.tiles[id.tile()].cells.cells[id.index()]
    }

    #[inline(always)]
    pub fn sides(&self, id: CellId) -> &'a [Side] {
        let cells = &self.tiles[id.tile()].cells;
        cells.sides_of(&cells.cells[id.index()])
    }

    /// The polygon that a cell was carved from.
    pub fn polygon_of(&self, id: CellId) -> CellId {
        CellId::new(id.tile(), self.cell(id).polygon.into())
    }

    pub fn floor(&self, id: CellId) -> &'a Floor {
        &self.level.tiles[id.tile()].floor
    }

    #[inline(always)]
    pub fn exits(&self, id: CellId) -> &'a [Exit] {
        let Some(exits) = &self.tiles[id.tile()].exits else { return &[] };
        &exits[exits.partition_point(|exit| exit.from.cell < id)..exits.partition_point(|exit| exit.from.cell <= id)]
    }

    pub fn contains(&self, id: CellId) -> bool {
        let cell = self.tiles.get(id.tile()).and_then(|tile| tile.cells.cells.get(id.index()));
        cell.is_some_and(|cell| !cell.sides.is_empty())
    }

    /// The cells of a tile that are not empty.
    pub fn cells_of(&self, tile: usize) -> impl Iterator<Item = (CellId, &'a Cell)> + use<'a> {
        let cells = self.tiles[tile].cells.cells.iter().enumerate();
        cells.filter(|(_, cell)| !cell.sides.is_empty()).map(move |(index, cell)| (CellId::new(tile, index), cell))
    }

    /// How far a point may lie off a cell through rounding.
    #[inline(always)]
    pub fn slack(&self, id: CellId) -> f64 {
        f64::from(2.0 * rounding(&self.cell(id).bounds))
    }

    /// The place on the detail mesh above or below a point of a cell.
    #[inline]
    pub fn on_floor(&self, id: CellId, point: DVec2) -> MeshPosition {
        let cell = self.cell(id);
        let height =
            if cell.is_level() { cell.bounds.min.y } else { self.floor(id).height(cell.polygon.into(), point).0 };
        MeshPosition { point: lift(point, height), cell: id }
    }

    /// The point of a cell that is closest seen from above.
    #[inline]
    pub fn closest(&self, id: CellId, point: DVec2) -> MeshPosition {
        self.on_floor(id, self.tiles[id.tile()].cells.closest(self.cell(id), point))
    }

    /// The index in the input of the triangle that a position is on.
    pub fn triangle_at(&self, position: MeshPosition) -> u32 {
        let floor = self.floor(position.cell);
        floor.id(floor.height(self.cell(position.cell).polygon.into(), flat(position.point)).1)
    }

    /// Visits the detail triangles as far as they lie in a cell, each with its index in the input.
    pub fn triangles(&self, id: CellId, clipped: &mut [Vec<Vec3>; 2], visit: &mut dyn FnMut([Vec3; 3], u32)) {
        let (floor, polygon) = (self.floor(id), usize::from(self.cell(id).polygon));
        for (index, corners) in floor.detail(polygon) {
            if id.index() == polygon {
                visit(corners, floor.id(index));
                continue;
            }
            let [a, b, c] = corners.map(flat);
            if orient(a, b, c) <= 0.0 {
                continue;
            }
            // The piece is clipped by the triangle, since rounding can turn its own short edges any way.
            let outline = self.tiles[id.tile()].pieces.outline(id.index() - floor.polygons.len());
            let kept = clip(outline, [[a, b], [b, c], [c, a]], clipped);
            let fan = kept.windows(2).skip(1).map(|edge| [kept[0], edge[0], edge[1]].map(flat));
            for part in fan.filter(|&[a, b, c]| orient(a, b, c) > 0.0) {
                visit(part.map(|point| lift(point, height_on(corners, point))), floor.id(index));
            }
        }
    }

    /// Whether a side can be crossed from a cell. `open` has a bit for each area that may be entered, and an agent that
    /// starts in a closed area may move about in it.
    #[inline(always)]
    pub fn is_open(&self, from: CellId, side: &Side, open: u32) -> bool {
        !side.is_wall()
            && (open == u32::MAX || (open | 1 << self.cell(from).area) >> self.cell(side.across).area & 1 == 1)
    }

    /// Finds the cells that can be reached without leaving a circle, and leaves them in `flood`. It visits what bounds
    /// them within the circle, with the closest point of each. A visit returns the new radius.
    #[inline]
    pub fn flood_circle(
        &self,
        centre: MeshPosition,
        mut radius: f64,
        open: u32,
        flood: &mut Flood,
        mut visit_wall: impl FnMut(CellId, &Side, DVec2) -> f64,
    ) -> Result {
        let point = flat(centre.point);
        flood.fill(
            centre.cell,
            |id| self.sides(id),
            |id, side| {
                let closest = closest_on(flat(side.from), flat(side.to), point);
                if closest.distance_squared(point) > radius * radius {
                    return false;
                }
                let is_open = self.is_open(id, side, open);
                if !is_open {
                    radius = visit_wall(id, side, closest);
                }
                is_open
            },
        )
    }
}
