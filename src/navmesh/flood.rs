//! Flood fills over cells: the navmesh raycast, and all that lies within a radius.

use super::cells::{CellId, Side};
use super::hash::Visited;
use super::plan::{closest_on, flat};
use super::view::{MeshPosition, View};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::geometry::clamp;
use glam::{DVec2, Vec3};

/// Working memory for visiting cells once each.
#[derive(Default)]
pub struct Flood {
    visited: Visited,
    /// In the order that they were found.
    pub cells: Vec<CellId>,
    /// For callers.
    pub polygons: Vec<CellId>,
    /// For clipping triangles.
    pub clipped: [Vec<Vec3>; 2],
}

impl Flood {
    #[inline]
    fn start(&mut self, first: CellId) -> Result {
        self.visited.clear();
        self.cells.clear();
        self.add(first)
    }

    #[inline]
    fn add(&mut self, cell: CellId) -> Result {
        if self.visited.add(cell.0)? { self.cells.try_push(cell) } else { Ok(()) }
    }
}

impl View<'_> {
    /// Whether a side can be crossed from a cell. `open` has a bit for each area that may be entered, and an agent that
    /// starts in a closed area may move about in it.
    #[inline(always)]
    pub fn is_open(&self, from: CellId, side: &Side, open: u32) -> bool {
        !side.is_wall()
            && (open == u32::MAX || (open | 1 << self.cell(from).area) >> self.cell(side.across).area & 1 == 1)
    }

    /// Walks straight along the surface. Returns where it ends, and the normal of what stopped it.
    ///
    /// It follows every portal that the line touches, so a line that passes exactly through a corner, as a path's legs
    /// do, is no special case.
    pub fn raycast(
        &self,
        start: MeshPosition,
        shift: DVec2,
        open: u32,
        flood: &mut Flood,
    ) -> Result<(MeshPosition, Option<DVec2>)> {
        let (origin, length) = (flat(start.point), shift.length());
        if length == 0.0 {
            return Ok((start, None));
        }
        let (direction, slack) = (shift / length, self.slack(start.cell) + 2e-7 * length);
        if let Some(end) = self.raycast_clear_of_corners(start, shift, slack * length, open) {
            return Ok(end);
        }
        let (mut farthest, mut stop, mut next) = (f64::NEG_INFINITY, (start.cell, origin, -direction), 0);
        flood.start(start.cell)?;
        while let Some(&id) = flood.cells.get(next) {
            let mut entry = f64::INFINITY;
            for side in self.sides(id) {
                let [from, to] = side.ends().map(|end| end - origin);
                let (right, left) = (direction.perp_dot(from), direction.perp_dot(to));
                if (right > slack && left > slack) || (right < -slack && left < -slack) {
                    continue;
                }
                // The stretch of the side that the line touches.
                let t = if right * left < 0.0 {
                    right / (right - left)
                } else {
                    f64::from(u8::from(left.abs() < right.abs()))
                };
                let crossing = from + (to - from) * t;
                let touched =
                    [(from, right), (to, left)].map(|(end, off)| if off.abs() <= slack { end } else { crossing });
                let [a, b] = touched.map(|point| direction.dot(point));
                let (near, far, point) = if a < b { (a, b, touched[1]) } else { (b, a, touched[0]) };
                entry = entry.min(near);
                // At a corner, the side that faces the line most squarely gives the normal.
                let facing = |normal: DVec2| normal.dot(direction) / normal.length();
                if far > farthest + slack || (far >= farthest - slack && facing((to - from).perp()) < facing(stop.2)) {
                    (farthest, stop) = (farthest.max(far), (id, origin + point, (to - from).perp()));
                }
                if far >= -slack
                    && near <= length + slack
                    && (next == 0 || left > right - slack)
                    && self.is_open(id, side, open)
                {
                    flood.add(side.across)?;
                }
            }
            if farthest >= length - slack {
                // The goal may lie in the crack of a weld, or a hair past a wall.
                let is_inside = clamp(length, entry, farthest) == length;
                return Ok((
                    if is_inside { self.on_floor(id, origin + shift) } else { self.closest(id, origin + shift) },
                    None,
                ));
            }
            next += 1;
        }
        let end = if farthest > 0.0 { self.on_floor(stop.0, stop.1) } else { start };
        Ok((end, Some(stop.2.normalize())))
    }

    /// The usual case, made quick: each cell has one way out. `margin` is the slack times the length.
    #[inline(always)]
    fn raycast_clear_of_corners(
        &self,
        start: MeshPosition,
        shift: DVec2,
        margin: f64,
        open: u32,
    ) -> Option<(MeshPosition, Option<DVec2>)> {
        let (origin, mut id, mut reached) = (flat(start.point), start.cell, 0.0);
        loop {
            let (sides, mut exits, mut exit) = (self.sides(id), 0, 0);
            for (index, side) in sides.iter().enumerate() {
                let [right, left] = side.ends().map(|end| shift.perp_dot(end - origin));
                let is_exit = (right <= margin) & (left >= -margin);
                (exits, exit) = (exits + usize::from(is_exit), if is_exit { index } else { exit });
            }
            let side = &sides[exit];
            let [from, to] = side.ends().map(|end| end - origin);
            let (depth, across) = (from.perp_dot(to), shift.perp_dot(to - from));
            let t = depth / across;
            // Near its goal, the slack decides whether a wall stops it.
            let is_plain = exits == 1 && t > reached && (t - 1.0).abs() * shift.length_squared() > margin;
            if !is_plain {
                return None;
            } else if t > 1.0 {
                return Some((self.on_floor(id, origin + shift), None));
            } else if !self.is_open(id, side, open) {
                return Some((self.on_floor(id, origin + shift * t), Some((to - from).perp().normalize())));
            }
            (id, reached) = (side.across, t);
        }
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
        let (point, mut next) = (flat(centre.point), 0);
        flood.start(centre.cell)?;
        while let Some(&id) = flood.cells.get(next) {
            for side in self.sides(id) {
                let closest = closest_on(flat(side.from), flat(side.to), point);
                if closest.distance_squared(point) > radius * radius {
                } else if self.is_open(id, side, open) {
                    flood.add(side.across)?;
                } else {
                    radius = visit_wall(id, side, closest);
                }
            }
            next += 1;
        }
        Ok(())
    }
}
