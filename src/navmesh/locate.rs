//! Point location: where on the mesh a position is.

use super::cells::{Cell, CellId};
use super::flood::Flood;
use super::plan::{closest_on, flat, orient};
use super::tiling::Tiling;
use super::view::{MeshPosition, View};
use crate::Result;
use crate::batch::sort::CompactSort;
use crate::geometry::{Aabb, closest, max};
use glam::Vec3;

/// Given triangles may be coarse, and lie far from the ground between their corners. So a position straight above or
/// below one may be farther than the snap distance: by this much of the way to the nearest corner,
const GROUND_SLOPE: f32 = 0.7;
/// and at most this many times as far.
const MOST_SNAPS: f32 = 8.0;

/// A distance, a rank for ties, and the point.
type Candidate = (f32, u32, Vec3);

#[inline(always)]
fn gap_squared(bounds: &Aabb, other: &Aabb) -> f32 {
    let gap = |axis: usize| max(max(bounds.min[axis] - other.max[axis], other.min[axis] - bounds.max[axis]), 0.0);
    Vec3::new(gap(0), gap(1), gap(2)).length_squared()
}

impl View<'_> {
    /// The cell with the least `measure` within a limit, which must be no less than its distance from the segment.
    /// Ties go to the lowest rank that `measure` gives, and then to the lowest cell.
    fn least(
        &self,
        segment: &Aabb,
        mut limit: f32,
        measure: &mut dyn FnMut(CellId, &Cell) -> Option<Candidate>,
    ) -> Option<MeshPosition> {
        let mut best = None::<(u32, MeshPosition)>;
        self.level.tiling.near(segment, limit, &mut |tile| {
            for (id, cell) in self.cells_of(tile) {
                if gap_squared(&cell.bounds, segment) <= limit * limit * 1.0001
                    && let Some((distance, rank, point)) = measure(id, cell)
                    && (distance < limit
                        || (distance == limit && best.is_none_or(|best| (rank, id) < (best.0, best.1.cell))))
                {
                    (limit, best) = (distance, Some((rank, MeshPosition { point, cell: id })));
                }
            }
            limit
        });
        best.map(|best| best.1)
    }

    /// The nearest point in 3D, among the cells that are wanted.
    pub fn nearest(
        &self,
        position: Vec3,
        limit: f32,
        wanted: &dyn Fn(CellId) -> bool,
        flood: &mut Flood,
    ) -> Option<MeshPosition> {
        self.least(&Aabb::new(position, position), limit, &mut |id, _| {
            let mut best = None::<Candidate>;
            if wanted(id) {
                self.triangles(id, &mut flood.clipped, &mut |corners, triangle| {
                    let point = closest::on_triangle(position.into(), corners.map(Into::into));
                    let distance = point.distance(position.into()) as f32;
                    if best.is_none_or(|best| (distance, triangle) < (best.0, best.1)) {
                        best = Some((distance, triangle, crate::geometry::narrow(point)));
                    }
                });
            }
            best
        })
    }

    /// Where an agent at a position stands: straight above or below if it can, and otherwise at the nearest point.
    #[inline]
    pub fn locate(&self, position: Vec3, snap: f32, flood: &mut Flood) -> Result<Option<MeshPosition>> {
        match self.underfoot(position, snap.min(self.level.agent.low)) {
            Some(found) => Ok(Some(found)),
            None => self.locate_among(position, snap, &|_| true, flood),
        }
    }

    pub fn locate_among(
        &self,
        position: Vec3,
        snap: f32,
        wanted: &dyn Fn(CellId) -> bool,
        flood: &mut Flood,
    ) -> Result<Option<MeshPosition>> {
        let (point, at) = (flat(position), Aabb::new(position, position));
        let closest = |id| wanted(id).then(|| self.closest(id, point).point);
        let Some(near) = self.least(&at, snap, &mut |id, _| closest(id).map(|near| (near.distance(position), 0, near)))
        else {
            let is_coarse = matches!(*self.level.tiling, Tiling::Tree(..));
            return Ok(is_coarse.then(|| self.over_coarse_triangles(position, snap, &closest)).flatten());
        };
        // On a slope the nearest point lies to one side.
        let (end, stop) = self.raycast(near, point - flat(near.point), u32::MAX, flood)?;
        Ok(Some(if stop.is_none() && wanted(end.cell) { end } else { near }))
    }

    /// Takes a position on the edge of a closed area to be outside it. Walks stop there, and an agent that starts
    /// inside may cross the area.
    #[inline]
    pub fn on_open_side(&self, position: MeshPosition, open: u32, flood: &mut Flood) -> Result<MeshPosition> {
        let is_open = |cell| open >> self.cell(cell).area & 1 == 1;
        if open == u32::MAX || is_open(position.cell) {
            return Ok(position);
        }
        let reach = 2.0 * self.slack(position.cell);
        self.flood_circle(position, reach, u32::MAX, flood, |_, _, _| reach)?;
        let outside = flood.cells.iter().find(|&&cell| is_open(cell));
        Ok(outside.map_or(position, |&cell| self.closest(cell, flat(position.point))))
    }

    /// The nearest point within a reach, on the floor that is nearest before carving and not beyond its walls.
    pub fn nearest_on_own_floor(&self, position: Vec3, reach: f32, flood: &mut Flood) -> Result<Option<MeshPosition>> {
        let (Some(first), at) = (self.level.nearest_polygon(position, reach)?, flat(position)) else { return Ok(None) };
        self.level.flood(first, flood, |[from, to]| closest_on(from, to, at).distance(at) <= f64::from(reach))?;
        flood.with_cells(|polygons, flood| {
            polygons.sort_unstable();
            Ok(self.nearest(position, reach, &|cell| polygons.binary_search(&self.polygon_of(cell)).is_ok(), flood))
        })
    }

    /// Moves a position of the `plain` surface until this one's wider agent fits, but never through a wall, an obstacle
    /// or a closed area.
    pub fn make_room(
        &self,
        plain: View,
        position: MeshPosition,
        reach: f32,
        open: u32,
        flood: &mut Flood,
    ) -> Result<Option<MeshPosition>> {
        let (at, areas) = (flat(position.point), open | 1 << plain.cell(position.cell).area);
        let is_open = |cell| areas >> self.cell(cell).area & 1 == 1;
        if let Some(own) = self.locate(position.point, 0.0, flood)?.filter(|own| is_open(own.cell)) {
            return Ok(Some(own));
        }
        plain.flood_circle(position, reach.into(), open, flood, |_, _, _| reach.into())?;
        flood.with_cells(|reached, flood| {
            reached.sort_compact_by_key(|&cell| (plain.polygon_of(cell), cell));
            let is_reached = |cell| {
                let (polygon, closest) = (self.polygon_of(cell), flat(self.closest(cell, at).point));
                let pieces = &reached[reached.partition_point(|&piece| plain.polygon_of(piece) < polygon)..];
                let holds =
                    |piece| flat(plain.closest(piece, closest).point).distance(closest) <= 2.0 * plain.slack(piece);
                pieces.iter().copied().take_while(|&piece| plain.polygon_of(piece) == polygon).any(holds)
            };
            self.locate_among(position.point, reach, &|cell| is_open(cell) && is_reached(cell), flood)
        })
    }

    fn over_coarse_triangles(
        &self,
        position: Vec3,
        snap: f32,
        closest: &dyn Fn(CellId) -> Option<Vec3>,
    ) -> Option<MeshPosition> {
        self.least(&Aabb::new(position, position), MOST_SNAPS * snap, &mut |id, cell| {
            let near = closest(id).filter(|near| flat(*near).distance(flat(position)) <= self.slack(id))?;
            let distance = |corner: Vec3| flat(corner).distance(flat(position));
            let to_corner = match self.level.undivided(self.triangle_at(MeshPosition { point: near, cell: id })) {
                Some(corners) => corners.map(distance).into_iter().fold(f64::MAX, f64::min),
                None => {
                    self.floor(id).edges(cell.polygon.into()).map(|edge| distance(edge[0])).fold(f64::MAX, f64::min)
                }
            };
            let rise = (near.y - position.y).abs();
            (rise <= snap + GROUND_SLOPE * to_corner as f32).then_some((rise, 0, near))
        })
    }

    /// The usual case, made quick: the position is within a step of the floor.
    #[inline]
    fn underfoot(&self, position: Vec3, step: f32) -> Option<MeshPosition> {
        let (point, mut best) = (flat(position), None::<(f32, MeshPosition)>);
        let segment = Aabb::around(position, Vec3::new(0.0, step, 0.0));
        self.level.tiling.near(&segment, 0.0, &mut |tile| {
            let cells = &self.tiles[tile].cells;
            for (index, cell) in cells.cells.iter().enumerate() {
                let (low, high) = (cell.bounds.min, cell.bounds.max);
                let is_over =
                    (low.x <= position.x) & (position.x <= high.x) & (low.z <= position.z) & (position.z <= high.z);
                if is_over
                    && cell.bounds.touches(&segment)
                    && cells.sides_of(cell).iter().all(|side| orient(flat(side.from), flat(side.to), point) >= 0.0)
                {
                    let found = self.on_floor(CellId::new(tile, index), point);
                    let rise = (found.point.y - position.y).abs();
                    if rise <= step && best.is_none_or(|best| (rise, found.cell) < (best.0, best.1.cell)) {
                        best = Some((rise, found));
                    }
                }
            }
            0.0
        });
        best.map(|best| best.1)
    }
}
