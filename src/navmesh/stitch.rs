//! Joins a baked floor to the floors round it, and leaves out its small islands, those that straddle tiles included.

use super::cells::{Cell, CellId, Cells, Overlap, Ruler, twice_area, uncarved};
use super::flood::Flood;
use super::floor::{Beyond, Floor, indices};
use super::level::Level;
use super::plan::{flat, rounding};
use super::tiling::TileGrid;
use crate::Result;
use crate::batch::memory::{TryVec, filled};
use glam::IVec2;

#[derive(Clone, Copy)]
pub struct Stitcher<'a> {
    pub level: &'a Level,
    pub grid: &'a TileGrid,
    /// An island has less area than this, and lies within two tiles each way.
    pub least_area: f32,
}

/// Each inner edge of a floor, by its vertices, with its polygon and its place there.
type InnerEdges = Vec<([u16; 2], u16, u16)>;

impl Stitcher<'_> {
    pub fn cells(&self, tile: usize) -> Result<Cells> {
        let whole = self.join(tile, &[])?;
        let mut areas = filled(0.0, whole.component_count as usize)?;
        let floor = &self.level.tiles[tile].floor;
        for (polygon, cell) in whole.cells.iter().enumerate().filter(|(_, cell)| !cell.sides.is_empty()) {
            areas[usize::from(cell.component)] += 0.5 * twice_area(floor.edges(polygon));
        }
        let (mut islands, mut others) = (Vec::new(), Vec::new());
        let mut verdicts = filled(None, areas.len())?;
        for (polygon, cell) in whole.cells.iter().enumerate().filter(|(_, cell)| !cell.sides.is_empty()) {
            let component = usize::from(cell.component);
            if verdicts[component].is_none() && areas[component] < f64::from(self.least_area) {
                verdicts[component] = Some(self.is_island(CellId::new(tile, polygon), &whole, &mut others)?);
            }
            if verdicts[component] == Some(true) {
                islands.try_push(polygon)?;
            }
        }
        if islands.is_empty() { Ok(whole) } else { self.join(tile, &islands) }
    }

    /// A flood fill, which stops as soon as it has found enough floor. `others` keeps the tiles that it has joined.
    fn is_island(&self, first: CellId, own: &Cells, others: &mut Vec<(usize, Cells)>) -> Result<bool> {
        let (tile, mut flood) = (first.tile(), Flood::default());
        flood.start(first)?;
        let (mut area, mut next, mut span) = (0.0, 0, [self.grid.square_of(tile); 2]);
        while let Some(&id) = flood.cells.get(next) {
            let square = self.grid.square_of(id.tile());
            span = [span[0].min(square), span[1].max(square)];
            area += 0.5 * twice_area(self.level.tiles[id.tile()].floor.edges(id.index()));
            if area >= f64::from(self.least_area) || (span[1] - span[0]).max_element() > 1 {
                return Ok(false);
            }
            if id.tile() != tile && others.iter().all(|other| other.0 != id.tile()) {
                others.try_push((id.tile(), self.join(id.tile(), &[])?))?;
            }
            let cells = others.iter().find(|other| other.0 == id.tile()).map_or(own, |other| &other.1);
            let mut portals = cells.sides_of(&cells.cells[id.index()]).iter().filter(|side| !side.is_wall());
            portals.try_for_each(|portal| flood.add(portal.across))?;
            next += 1;
        }
        Ok(true)
    }

    /// `left_out` is sorted.
    fn join(&self, tile: usize, left_out: &[usize]) -> Result<Cells> {
        let floor = &self.level.tiles[tile].floor;
        let (inner, least) = (inner_edges(floor)?, rounding(&self.grid.bounds_of(tile)));
        let (mut cells, mut overlaps) = (Cells::default(), Vec::new());
        cells.cells.try_reserve_exact(floor.polygons.len())?;
        for polygon in 0..floor.polygons.len() {
            let first_side = cells.sides.len();
            if left_out.binary_search(&polygon).is_ok() {
                cells.push_cell(Cell::EMPTY, first_side)?;
                continue;
            }
            for (edge, beyond) in floor.beyond[indices(&floor.polygons[polygon].corners)].iter().enumerate() {
                let (ends @ [from, to], [first, second]) =
                    (floor.edge(polygon, edge), floor.edge_vertices(polygon, edge));
                overlaps.clear();
                if *beyond == Beyond::Border {
                    self.border_overlaps(tile, polygon, edge, &mut overlaps)?;
                } else if *beyond == Beyond::Polygon
                    && let Ok(twin) = inner.binary_search_by_key(&[second, first], |entry| entry.0)
                {
                    let (_, other, across_edge) = inner[twin];
                    overlaps.try_push(Overlap { from, to, across: CellId::new(tile, other.into()), across_edge })?;
                }
                cells.push_edge(ends, edge, &mut overlaps, least)?;
            }
            cells.push_cell(uncarved(floor, polygon), first_side)?;
        }
        cells.sides = crate::batch::memory::copied(&cells.sides)?;
        cells.finish(tile)
    }

    fn border_overlaps(&self, tile: usize, polygon: usize, edge: usize, overlaps: &mut Vec<Overlap>) -> Result {
        let floor = &self.level.tiles[tile].floor;
        let (ends, outward) = (floor.edge(polygon, edge), outward(floor, polygon, edge));
        let Some(next) = self.grid.tile_at(self.grid.square_of(tile) + outward) else { return Ok(()) };
        let (other, ruler) = (&self.level.tiles[next].floor, Ruler::new(ends));
        for (index, candidate) in other.polygons.iter().enumerate() {
            for (across_edge, beyond) in other.beyond[indices(&candidate.corners)].iter().enumerate() {
                if *beyond != Beyond::Border || self::outward(other, index, across_edge) != -outward {
                    continue;
                }
                let [from, to] = other.edge(index, across_edge);
                let Some([from, to]) = ruler.common(ends, [to, from], 0.0) else { continue };
                // Another floor is at least an agent's height away.
                let middle = flat(from).midpoint(flat(to));
                if (floor.height(polygon, middle).0 - other.height(index, middle).0).abs()
                    <= 0.5 * self.level.agent.high
                {
                    overlaps.try_push(Overlap {
                        from,
                        to,
                        across: CellId::new(next, index),
                        across_edge: across_edge as u16,
                    })?;
                }
            }
        }
        Ok(())
    }
}

/// The step to the tile that lies beyond an edge on the border.
fn outward(floor: &Floor, polygon: usize, edge: usize) -> IVec2 {
    let [from, to] = floor.edge(polygon, edge);
    let along = to - from;
    if along.x.abs() >= along.z.abs() {
        IVec2::NEG_Y * along.x.signum() as i32
    } else {
        IVec2::X * along.z.signum() as i32
    }
}

fn inner_edges(floor: &Floor) -> Result<InnerEdges> {
    let mut edges = Vec::new();
    for (index, polygon) in floor.polygons.iter().enumerate() {
        for (edge, beyond) in floor.beyond[indices(&polygon.corners)].iter().enumerate() {
            if *beyond == Beyond::Polygon {
                edges.try_push((floor.edge_vertices(index, edge), index as u16, edge as u16))?;
            }
        }
    }
    edges.sort_unstable();
    // Only a forged save has an edge twice, and then neither copy is joined, so that every portal has its twin.
    let mut single = Vec::new();
    edges.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() == 1).try_for_each(|same| single.try_push(same[0]))?;
    Ok(single)
}
