//! Joins a tile's whole polygons and pieces to their neighbours. Two edges meet where they lie on the same split, or on
//! edges that were joined before carving. What is left of an edge is a wall.

use super::split::FIRST_SPLIT;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::geometry::Aabb;
use crate::navmesh::cells::{Cell, CellId, Cells, Overlap, Ruler, Side, twice_area};
use crate::navmesh::level::Level;
use crate::navmesh::pieces::Pieces;
use crate::navmesh::plan::rounding;
use glam::Vec3;

struct Joiner<'a> {
    level: &'a Level,
    pieces_of: &'a dyn Fn(usize) -> &'a Pieces,
    least: f32,
    overlaps: Vec<Overlap>,
}

/// The tile's cells, unless they are just those that it had before carving.
pub fn join<'a>(level: &'a Level, tile: usize, pieces_of: &'a dyn Fn(usize) -> &'a Pieces) -> Result<Option<Cells>> {
    let (whole, own) = (&level.tiles[tile].joined, pieces_of(tile));
    let meets_pieces = |side: &Side| !side.is_wall() && pieces_of(side.across.tile()).is_carved(side.across.index());
    if own.is_empty() && !whole.sides.iter().any(meets_pieces) {
        return Ok(None);
    }
    let (mut cells, mut joiner) = (Cells::default(), Joiner { level, pieces_of, least: 0.0, overlaps: Vec::new() });
    cells.cells.try_reserve_exact(whole.cells.len() + own.pieces.len())?;
    cells.sides.try_reserve(whole.sides.len() + 3 * own.corners.len() / 2)?;
    for (polygon, cell) in whole.cells.iter().enumerate() {
        let first_side = cells.sides.len();
        for side in whole.sides_of(cell).iter().filter(|_| !own.is_carved(polygon)) {
            if meets_pieces(side) {
                joiner.start(cell);
                joiner.through(side, [side.from, side.to])?;
                cells.push_edge([side.from, side.to], 0, &mut joiner.overlaps, joiner.least)?;
            } else {
                cells.sides.try_push(*side)?;
            }
        }
        cells.push_cell(cell.clone(), first_side)?;
    }
    for piece in &own.pieces {
        let (polygon, first_side) = (usize::from(piece.polygon), cells.sides.len());
        let cell = &whole.cells[polygon];
        for (ends, label) in own.ring(piece) {
            joiner.start(cell);
            if label >= FIRST_SPLIT {
                joiner.meet_pieces(CellId::new(tile, polygon), label ^ 1, Ruler::new(ends), ends)?;
            }
            for side in whole.sides_of(cell).iter().filter(|side| u32::from(side.edges[0]) == label && !side.is_wall())
            {
                joiner.through(side, ends)?;
            }
            cells.push_edge(ends, 0, &mut joiner.overlaps, joiner.least)?;
        }
        let Aabb { min, max } = Aabb::from_points(own.ring(piece).map(|(ends, _)| ends[0]));
        let bounds = Aabb::new(min.with_y(cell.bounds.min.y), max.with_y(cell.bounds.max.y));
        let share = twice_area(own.ring(piece).map(|edge| edge.0)) / twice_area(level.tiles[tile].floor.edges(polygon));
        let surface = cell.surface * crate::geometry::saturate(share as f32);
        cells.push_cell(Cell { bounds, surface, area: piece.area, ..cell.clone() }, first_side)?;
    }
    cells.finish(tile).map(Some)
}

impl Joiner<'_> {
    fn start(&mut self, cell: &Cell) {
        self.overlaps.clear();
        self.least = 2.0 * rounding(&cell.bounds);
    }

    /// Finds what an edge meets beyond a portal that it lies on.
    fn through(&mut self, side: &Side, ends: [Vec3; 2]) -> Result {
        let ruler = Ruler::new([side.from, side.to]);
        let Some([from, to]) = ruler.common(ends, [side.from, side.to], 0.0) else { return Ok(()) };
        if (self.pieces_of)(side.across.tile()).is_carved(side.across.index()) {
            self.meet_pieces(side.across, side.edges[1].into(), ruler, [from, to])
        } else {
            self.overlaps.try_push(Overlap { from, to, across: side.across, across_edge: 0 })
        }
    }

    fn meet_pieces(&mut self, polygon: CellId, label: u32, ruler: Ruler, ends: [Vec3; 2]) -> Result {
        let (pieces, first) = ((self.pieces_of)(polygon.tile()), self.level.tiles[polygon.tile()].floor.polygons.len());
        for edge in pieces.edges_on(polygon.index(), label) {
            if let Some([from, to]) = ruler.common(ends, [edge.ends[1], edge.ends[0]], 0.0) {
                let across = CellId::new(polygon.tile(), first + usize::from(edge.piece));
                self.overlaps.try_push(Overlap { from, to, across, across_edge: 0 })?;
            }
        }
        Ok(())
    }
}
