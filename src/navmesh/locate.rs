//! Point location: where on the mesh a position is.

use super::cells::{Cell, CellId};
use super::flood::Flood;
use super::plan::{flat, orient};
use super::tiling::Tiling;
use super::view::{MeshPosition, View};
use crate::Result;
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

    fn over_coarse_triangles(
        &self,
        position: Vec3,
        snap: f32,
        closest: &dyn Fn(CellId) -> Option<Vec3>,
    ) -> Option<MeshPosition> {
        self.least(&Aabb::new(position, position), MOST_SNAPS * snap, &mut |id, cell| {
            let near = closest(id).filter(|near| flat(*near).distance(flat(position)) <= self.slack(id))?;
            let corners = self.floor(id).edges(cell.polygon.into());
            let to_corner = corners.map(|[corner, _]| flat(corner).distance(flat(position))).fold(f64::MAX, f64::min);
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
