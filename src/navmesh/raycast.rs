//! The navmesh raycast: a straight walk along the surface, from cell to cell.

use super::cells::CellId;
use super::flood::Flood;
use super::plan::flat;
use super::view::{MeshPosition, View};
use crate::Result;
use crate::geometry::{clamp, min};
use glam::{DVec2, Vec2};

impl View<'_> {
    /// Walks straight along the surface. Returns where it ends, and the normal of what stopped it.
    pub fn raycast(
        &self,
        start: MeshPosition,
        shift: DVec2,
        open: u32,
        flood: &mut Flood,
    ) -> Result<(MeshPosition, Option<DVec2>)> {
        self.raycast_inline(start, shift, open, flood)
    }

    /// For a loop that does nothing else.
    #[inline(always)]
    pub fn raycast_inline(
        &self,
        start: MeshPosition,
        shift: DVec2,
        open: u32,
        flood: &mut Flood,
    ) -> Result<(MeshPosition, Option<DVec2>)> {
        match self.raycast_clear_of_corners(start, shift, open) {
            Some((id, end, normal)) => Ok((self.on_floor(id, end), normal)),
            None => self.raycast_past_corners(start, shift, open, flood),
        }
    }

    /// Like [`Self::raycast`], but leaves out the height. Returns the last cell and point, and whether nothing stopped it.
    #[inline]
    pub fn look(
        &self,
        start: MeshPosition,
        shift: DVec2,
        open: u32,
        flood: &mut Flood,
    ) -> Result<(CellId, DVec2, bool)> {
        match self.raycast_clear_of_corners(start, shift, open) {
            Some((id, end, normal)) => Ok((id, end, normal.is_none())),
            None => self
                .raycast_past_corners(start, shift, open, flood)
                .map(|(end, stop)| (end.cell, flat(end.point), stop.is_none())),
        }
    }

    /// The usual case, made quick: each cell has one way out, by a margin that f32 can tell.
    #[inline(always)]
    fn raycast_clear_of_corners(
        &self,
        start: MeshPosition,
        shift: DVec2,
        open: u32,
    ) -> Option<(CellId, DVec2, Option<DVec2>)> {
        let (origin, way, length) = (flat(start.point), shift.as_vec2(), shift.abs().element_sum());
        let margin = (2.0 * self.slack(start.cell) + 1e-6 * length) * length;
        let offset = |end: glam::Vec3| way.perp_dot(Vec2::new(end.x - start.point.x, end.z - start.point.z));
        let (mut id, mut reached, aside) = (start.cell, [0.0, 1.0], margin as f32);
        loop {
            let cell = self.cell(id);
            let sides = self.tiles[id.tile()].cells.sides_of(cell);
            // The corners that may be right of the line, and those that may be left of it. The compiler leaves masks
            // scalar, and vectors do not pay for so few sides.
            let (right, left) =
                sides.iter().map(|side| offset(side.from)).rfold((0u64, 0u64), |(right, left), offset| {
                    (right << 1 | u64::from(offset <= aside), left << 1 | u64::from(offset >= -aside))
                });
            let exits = right & (left >> 1 | (left & 1).wrapping_shl((sides.len() as u32).wrapping_sub(1)));
            let is_plain = cell.is_ring & (sides.len() <= 64) & (exits & exits.wrapping_sub(1) == 0);
            let side = sides.get(exits.trailing_zeros() as usize).filter(|_| is_plain)?;
            // It meets the side at t = depth / across. No test waits for that division.
            let [from, to] = side.ends().map(|end| end - origin);
            let (depth, [right, left]) = (from.perp_dot(to), [from, to].map(|end| shift.perp_dot(end)));
            let across = left - right;
            let is_onward = depth * reached[1] > reached[0] * across;
            // Near its goal, the slack decides whether a wall stops it.
            if !(min(-right, left) > margin
                && is_onward
                && (depth - across).abs() * shift.length_squared() > margin * across)
            {
                return None;
            } else if depth > across {
                return Some((id, origin + shift, None));
            } else if !self.is_open(id, side, open) {
                return Some((id, origin + shift * (depth / across), Some((to - from).perp().normalize())));
            }
            (id, reached) = (side.across, [depth, across]);
        }
    }

    /// Follows every portal that the line touches, so a line that passes exactly through a corner, as a path's legs do,
    /// is no special case.
    #[inline(never)]
    fn raycast_past_corners(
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
                    && (near <= slack || left > right - slack)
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
}
