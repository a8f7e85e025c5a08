//! Queries from known places, which need not find their polygon again.

use super::{Located, NavPathOptions, Query, answer_each, is_valid};
use crate::batch::Output;
use crate::batch::Strided;
use crate::error::check_length;
use crate::geometry::{check_not_negative, xz};
use crate::navmesh::NavMesh;
use crate::navmesh::cells::{CellId, Side};
use crate::navmesh::flood::Flood;
use crate::navmesh::plan::{flat, lift};
use crate::navmesh::view::MeshPosition;
use crate::{Outcome, Result};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec3};

/// How many walls one slide follows.
const MOST_SLIDES: usize = 6;

/// A point, and the polygon that it is on. Where that is 0, or its tile has changed, the point is found anew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct NavPlace {
    /// A reference, with its tile's generation in it.
    pub polygon: u64,
    /// At the height of the ground.
    pub point: Vec3,
    /// Found, or why there is no place.
    pub outcome: Outcome,
    /// The area there.
    pub area: u32,
    reserved: u32,
}

impl NavPlace {
    /// A position whose polygon is not known yet.
    pub fn at(point: Vec3) -> Self {
        Self { point, ..Self::default() }
    }

    pub(super) fn failed(outcome: Outcome) -> Self {
        Self { outcome, ..Self::default() }
    }
}

/// Where a move along the mesh ended, or where the nearest wall is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct NavHit {
    /// After a move, the outcome is partial if a wall was met.
    pub end: NavPlace,
    /// The wall's level normal, or zero.
    pub normal: Vec3,
    /// From the start, seen from above.
    pub distance: f32,
}

impl Query<'_> {
    /// The position of a place, which the caller may have changed.
    #[inline(always)]
    pub(super) fn position(&self, place: &NavPlace, flood: &mut Flood) -> Result<Located> {
        let point = self.mesh.swap_up(place.point);
        if let Some(cell) = self.resolve(place.polygon).filter(|_| is_valid(point)) {
            let depth = |side: &Side| xz(side.to - side.from).perp_dot(xz(point - side.from));
            if self.view.sides(cell).iter().all(|side| depth(side) > 0.0) || self.is_on_edge(cell, flat(point)) {
                return Ok(Ok(MeshPosition { point, cell }));
            }
        }
        self.locate(place.point, Outcome::START_OUTSIDE, flood)
    }

    /// Whether a point lies no farther outside a cell than rounding can put it.
    #[inline(never)]
    fn is_on_edge(&self, cell: CellId, at: DVec2) -> bool {
        let slack = self.view.slack(cell);
        let mut sides = self.view.sides(cell).iter().map(Side::ends);
        sides.all(|[from, to]| (to - from).perp_dot(at - from) >= -slack * (to - from).abs().element_sum())
    }

    #[inline]
    pub(super) fn place(&self, position: MeshPosition) -> NavPlace {
        let (polygon, area) = (self.reference(position.cell), self.view.cell(position.cell).area.into());
        NavPlace { polygon, point: self.mesh.swap_up(position.point), outcome: Outcome::FOUND, area, reserved: 0 }
    }

    #[inline]
    fn hit(&self, start: MeshPosition, end: MeshPosition, normal: Option<DVec2>, outcome: Outcome) -> NavHit {
        let (normal, distance) =
            (lift(normal.unwrap_or_default(), 0.0), flat(start.point).distance(flat(end.point)) as f32);
        NavHit { end: NavPlace { outcome, ..self.place(end) }, normal: self.mesh.swap_up(normal), distance }
    }

    fn slide(&self, mut at: MeshPosition, wanted: DVec2, flood: &mut Flood) -> Result<(MeshPosition, Option<DVec2>)> {
        let (mut shift, mut left, mut wall) = (wanted, 1.0, None);
        for _ in 0..MOST_SLIDES {
            let (end, normal) = self.view.raycast(at, shift, self.open, flood)?;
            let share = 1.0 - flat(end.point).distance(flat(at.point)) / shift.length();
            at = end;
            let Some(normal) = normal.filter(|_| share > 0.0) else { break };
            // What is left of the move goes along the wall. A second wall that turns it back into the first is a corner.
            let (rest, before) = (wanted * (left * share), wall.replace(normal));
            (shift, left) = (rest - normal * normal.dot(rest), left * share);
            if before.is_some_and(|before| shift.dot(before) < -1e-6 * shift.length()) {
                break;
            }
        }
        Ok((at, wall))
    }
}

impl NavMesh {
    /// Where each position is on the mesh, with the height of the ground there: straight above or below if there is
    /// floor, and otherwise the nearest point within the snap distance.
    pub fn locate<'a>(
        &self,
        positions: impl Into<Strided<'a, Vec3>>,
        options: &NavPathOptions,
        places: &mut (impl Output<NavPlace> + ?Sized),
    ) -> Result {
        let positions = positions.into();
        let places = places.room_for("places", positions.len())?;
        self.query(options, |query| {
            answer_each(150, places, &|index, flood| {
                Ok(query
                    .locate(positions.get(index), Outcome::NONE, flood)?
                    .map_or_else(NavPlace::failed, |found| query.place(found)))
            })
        })
    }

    /// Like [`NavMesh::walk`], from known places and by displacements.
    pub fn raycast(
        &self,
        starts: &[NavPlace],
        displacements: &[Vec3],
        options: &NavPathOptions,
        hits: &mut (impl Output<NavHit> + ?Sized),
    ) -> Result {
        self.move_each(starts, displacements, options, hits, |query, start, shift, flood| {
            query.view.raycast_inline(start, shift, query.open, flood)
        })
    }

    /// Like [`NavMesh::raycast`], but carries on along the walls that it meets.
    pub fn slide(
        &self,
        starts: &[NavPlace],
        displacements: &[Vec3],
        options: &NavPathOptions,
        hits: &mut (impl Output<NavHit> + ?Sized),
    ) -> Result {
        self.move_each(starts, displacements, options, hits, |query, start, shift, flood| {
            query.slide(start, shift, flood)
        })
    }

    /// The nearest wall to each place on its own floor, within `max_distance`. Closed areas count as walls.
    pub fn nearest_walls(
        &self,
        places: &[NavPlace],
        max_distance: f32,
        options: &NavPathOptions,
        hits: &mut (impl Output<NavHit> + ?Sized),
    ) -> Result {
        let hits = hits.room_for("hits", places.len())?;
        check_not_negative("max_distance", max_distance)?;
        self.query(options, |query| {
            answer_each(300, hits, &|index, flood| {
                let start = match query.position(&places[index], flood)? {
                    Ok(start) => start,
                    Err(outcome) => return Ok(NavHit { end: NavPlace::failed(outcome), ..NavHit::default() }),
                };
                let mut nearest = None;
                query.view.flood_circle(start, max_distance.into(), query.open, flood, |cell, side, point| {
                    let ([from, to], away) = (side.ends(), flat(start.point) - point);
                    let is_apart = away.length() > query.view.slack(cell);
                    nearest = Some((cell, point, if is_apart { away } else { (to - from).perp() }.normalize()));
                    away.length()
                })?;
                let hit = |(cell, point, normal)| {
                    query.hit(start, query.view.on_floor(cell, point), Some(normal), Outcome::FOUND)
                };
                Ok(nearest.map_or(NavHit::default(), hit))
            })
        })
    }

    fn move_each(
        &self,
        starts: &[NavPlace],
        displacements: &[Vec3],
        options: &NavPathOptions,
        hits: &mut (impl Output<NavHit> + ?Sized),
        go: impl Fn(&Query, MeshPosition, DVec2, &mut Flood) -> Result<(MeshPosition, Option<DVec2>)> + Sync,
    ) -> Result {
        check_length("displacements", displacements.len(), starts.len())?;
        let hits = hits.room_for("hits", starts.len())?;
        self.query(options, |query| {
            answer_each(200, hits, &|index, flood| {
                let shift = self.swap_up(displacements[index]);
                let start =
                    if is_valid(shift) { query.position(&starts[index], flood)? } else { Err(Outcome::INVALID_ITEM) };
                match start {
                    Ok(start) => {
                        let (end, normal) = go(&query, start, flat(shift), flood)?;
                        Ok(query.hit(
                            start,
                            end,
                            normal,
                            if normal.is_some() { Outcome::PARTIAL } else { Outcome::FOUND },
                        ))
                    }
                    Err(outcome) => Ok(NavHit { end: NavPlace::failed(outcome), ..NavHit::default() }),
                }
            })
        })
    }
}
