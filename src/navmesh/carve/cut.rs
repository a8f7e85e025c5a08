//! Finds what is in the way of each polygon of a tile, and cuts it out.

use super::Carving;
use super::footprint::Footprint;
use super::split::Splitter;
use crate::Result;
use crate::batch::memory::{TryVec, filled};
use crate::batch::scratch::Scratch;
use crate::batch::sort::CompactSort;
use crate::error::check_limit;
use crate::geometry::Aabb;
use crate::navmesh::cells::{Cell, CellId, MAX_CELLS, Side};
use crate::navmesh::flood::Flood;
use crate::navmesh::floor::{Floor, indices};
use crate::navmesh::pieces::{Edge, Piece, Pieces};
use crate::navmesh::plan::{clip, column, flat, gap_squared, lift, rounding};
use crate::navmesh::shape::Shape;
use glam::Vec3;

#[derive(Default)]
struct Cutter {
    splitter: Splitter,
    footprint: Footprint,
    /// By polygon.
    walls: Vec<Wall>,
    flood: Flood,
}

/// What an agent must keep its clearance from, in one polygon that it narrows.
struct Wall {
    polygon: u16,
    /// The closed area that it is the edge of, if any. That area grows, so an agent that stands in it can still leave.
    closed: Option<u8>,
    ends: [Vec3; 2],
}

/// Polygons that `changed` does not touch keep their `old` pieces.
pub fn cut(carving: Carving, tile: usize, old: &Pieces, changed: &Aabb) -> Result<Pieces> {
    static CUTTERS: Scratch<Cutter> = Scratch::new();
    let Carving { level, clearance, .. } = carving;
    let (own, changed) = (&level.tiles[tile], column(changed));
    let mut shapes: Vec<&Shape> = Vec::new();
    if clearance == 0.0 {
        own.shapes.iter().try_for_each(|shape| shapes.try_push(shape))?;
    } else {
        level.tiling.under(&level.tiling.bounds_of(tile).grown(1.1 * clearance), &mut |near| {
            level.tiles[near].shapes.iter().try_for_each(|shape| shapes.try_push(shape))
        })?;
        shapes.sort_compact_by_key(|shape| shape.rank());
        shapes.dedup_by_key(|shape| shape.rank());
    }
    if shapes.is_empty() && clearance == 0.0 {
        return Ok(Pieces::default());
    }
    CUTTERS.with(|cutter| {
        cutter.find_walls(carving, tile)?;
        let mut new = Pieces { of_polygon: filled(None, own.floor.polygons.len())?, ..Pieces::default() };
        for (polygon, cell) in own.joined.cells.iter().enumerate().filter(|(_, cell)| !cell.sides.is_empty()) {
            let first = new.pieces.len() as u32;
            if !cell.bounds.touches(&changed) {
                let Some(Some(kept)) = old.of_polygon.get(polygon) else { continue };
                for piece in &old.pieces[indices(kept)] {
                    new.push(cell, piece.area, old.corners[indices(&piece.corners)].iter().copied())?;
                }
            } else if cutter.split(carving, &own.floor, cell, &shapes)? {
                for (corners, area) in &cutter.splitter.pieces {
                    let height =
                        |point| if cell.is_level() { cell.bounds.min.y } else { own.floor.height(polygon, point).0 };
                    let corners = cutter.splitter.corners[corners.clone()].iter();
                    new.push(cell, *area, corners.map(|&(point, label)| (lift(point, height(point)), label)))?;
                }
            } else {
                continue;
            }
            new.of_polygon[polygon] = Some(first..new.pieces.len() as u32);
        }
        new.finish()
    })
}

impl Pieces {
    fn push(&mut self, of: &Cell, area: u8, corners: impl ExactSizeIterator<Item = (Vec3, u32)>) -> Result {
        check_limit("the polygons of one tile", self.of_polygon.len() + self.pieces.len() + 1, MAX_CELLS)?;
        let start = self.corners.len() as u32;
        self.corners.try_reserve(corners.len())?;
        self.corners.extend(corners);
        self.pieces.try_push(Piece { corners: start..self.corners.len() as u32, polygon: of.polygon, area })
    }

    fn finish(mut self) -> Result<Self> {
        if self.of_polygon.iter().all(Option::is_none) {
            return Ok(Self::default());
        }
        let mut edges = Vec::new();
        edges.try_reserve_exact(self.corners.len())?;
        for (index, piece) in (0..).zip(&self.pieces) {
            edges.extend(self.ring(piece).map(|(ends, label)| Edge {
                polygon: piece.polygon,
                piece: index,
                label,
                ends,
            }));
        }
        edges.sort_compact_by_key(|edge| {
            u64::from(edge.polygon) << 48 | u64::from(edge.label) << 16 | u64::from(edge.piece)
        });
        self.edges = edges;
        Ok(self)
    }
}

impl Cutter {
    /// Whether anything cuts the polygon.
    fn split(&mut self, carving: Carving, floor: &Floor, cell: &Cell, shapes: &[&Shape]) -> Result<bool> {
        let Carving { level, clearance, open, .. } = carving;
        let (polygon, tolerance) = (usize::from(cell.polygon), f64::from(rounding(&cell.bounds)));
        self.splitter.start(floor.edges(polygon).map(|[from, _]| flat(from)), cell.area, tolerance)?;
        self.keep_off_walls(cell, clearance, u32::MAX, false)?;
        let agent = level.agent;
        for shape in
            shapes.iter().filter(|shape| column(&level.reach_of(shape).grown(1.1 * clearance)).touches(&cell.bounds))
        {
            // A volume marks the floor that it holds, or nearly holds, since a baked floor follows the ground loosely.
            let (growth, band) = match shape.area {
                None => (agent.radius + clearance, [agent.low, agent.high]),
                Some(_) => (0.0, [-0.15 * agent.high, 0.15 * agent.high]),
            };
            for part in &shape.parts {
                let Some([low, high]) = self.heights_under(floor, cell, &part.bounds.grown(growth)) else { continue };
                // An obstacle whose top only reaches the band, as that of a floor's own slab does, is not in the way.
                let heights = [low + band[0], high + band[1]];
                let is_beside = part.bounds.max.y > heights[0] || part.bounds.min.y == part.bounds.max.y;
                let least = 4.0 * tolerance.max(rounding(&part.bounds).into());
                if is_beside && self.footprint.of_part(part, heights, growth.into(), least)? {
                    self.splitter.apply(&self.footprint.planes, u32::MAX, shape.area)?;
                }
            }
        }
        self.keep_off_walls(cell, clearance, open, true)?;
        Ok(self.splitter.is_changed)
    }

    fn keep_off_walls(&mut self, cell: &Cell, clearance: f32, areas: u32, of_closed_areas: bool) -> Result {
        let key = (cell.polygon, of_closed_areas);
        let first = self.walls.partition_point(|wall| (wall.polygon, wall.closed.is_some()) < key);
        for wall in self.walls[first..].iter().take_while(|wall| (wall.polygon, wall.closed.is_some()) == key) {
            self.footprint.of_wall(wall.ends, clearance.into())?;
            self.splitter.apply(&self.footprint.planes, areas, wall.closed)?;
        }
        Ok(())
    }

    /// The lowest and the highest that a polygon lies under a box, if it does.
    fn heights_under(&mut self, floor: &Floor, cell: &Cell, bounds: &Aabb) -> Option<[f32; 2]> {
        let bounds = bounds.grown(4.0 * rounding(bounds));
        if !column(&bounds).touches(&cell.bounds) {
            return None;
        } else if cell.is_level() {
            return Some([cell.bounds.min.y; 2]);
        }
        let (low, high) = (flat(bounds.min), flat(bounds.max));
        let (ring, mut under) = ([low, low.with_x(high.x), high, high.with_x(low.x)], Aabb::EMPTY);
        for (_, corners) in floor.detail(cell.polygon.into()) {
            let kept = clip(corners, (0..4).map(|side| [ring[side], ring[(side + 1) % 4]]), &mut self.flood.clipped);
            under = under.merge(&Aabb::from_points(kept.iter().copied()));
        }
        under.is_valid().then_some([under.min.y, under.max.y])
    }

    /// A wall narrows what can be reached from it without leaving the clearance, and so no other floor.
    fn find_walls(&mut self, Carving { level, clearance, open, plain }: Carving, tile: usize) -> Result {
        self.walls.clear();
        let Some(plain) = plain else { return Ok(()) };
        let reach = 1.03 * clearance;
        let near = column(&level.tiling.bounds_of(tile).grown(reach));
        let mut add = |polygon: CellId, side: &Side, closed: Option<u8>| {
            if !Aabb::from_points([side.from, side.to]).touches(&near) {
                return Ok(());
            }
            level.flood(polygon, &mut self.flood, |portal| {
                gap_squared(portal, side.ends()) < f64::from(reach * reach)
            })?;
            self.flood.cells.iter().filter(|polygon| polygon.tile() == tile).try_for_each(|polygon| {
                self.walls.try_push(Wall { polygon: polygon.index() as u16, closed, ends: [side.from, side.to] })
            })
        };
        level.tiling.under(&near, &mut |other| {
            let joined = &level.tiles[other].joined;
            for (index, cell) in joined.cells.iter().enumerate().filter(|(_, cell)| cell.bounds.touches(&near)) {
                let mut walls = joined.sides_of(cell).iter().filter(|side| side.is_wall());
                walls.try_for_each(|wall| add(CellId::new(other, index), wall, None))?;
            }
            for (id, _) in plain.cells_of(other).filter(|(_, cell)| open != u32::MAX && open >> cell.area & 1 == 1) {
                let mut edges = plain.sides(id).iter().filter(|side| !side.is_wall() && !plain.is_open(id, side, open));
                edges.try_for_each(|edge| add(plain.polygon_of(id), edge, Some(plain.cell(edge.across).area)))?;
            }
            Ok(())
        })?;
        // The longest first, since they leave the least for the others to split.
        self.walls.sort_compact_by_key(|&Wall { polygon, closed, ends: ends @ [from, to] }| {
            (polygon, closed, !from.distance_squared(to).to_bits(), ends.map(|end| end.to_array().map(f32::to_bits)))
        });
        Ok(())
    }
}
