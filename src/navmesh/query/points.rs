//! Queries from bare positions: the nearest point, random points, and straight walks.

use super::{FLOODS, NavPathOptions, answer_each, is_valid};
use crate::batch::Output;
use crate::batch::Strided;
use crate::geometry::check_not_negative;
use crate::navmesh::NavMesh;
use crate::navmesh::cells::CellId;
use crate::navmesh::flood::Flood;
use crate::navmesh::plan::{flat, lift};
use crate::navmesh::view::{MeshPosition, View};
use crate::path::RouteRequest;
use crate::random::Random;
use crate::{NO_ID, Outcome, Result};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// A point on a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct NavPoint {
    /// None where no part of the mesh is near enough.
    pub outcome: Outcome,
    /// Zero unless found.
    pub point: Vec3,
    /// The index in the input of the triangle that it is on. It is [`NO_ID`] on a baked mesh.
    pub triangle: u32,
    /// The area there.
    pub area: u32,
}

impl NavPoint {
    /// No point.
    pub const NONE: Self = Self { outcome: Outcome::NONE, point: Vec3::ZERO, triangle: NO_ID, area: 0 };
}

/// How a raycast, or straight walk, went.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct NavWalk {
    /// Where it ended. The outcome is found if that is the goal, and partial if something stopped it.
    pub end: NavPoint,
    /// The level normal of what stopped it, or zero.
    pub normal: Vec3,
}

/// From 0 up to 1, with all of an f64's bits.
pub(super) fn fraction(random: &mut Random) -> f64 {
    (random.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// A point spread evenly over a cell's surface.
pub(super) fn random_in(view: View, cell: CellId, random: &mut Random, flood: &mut Flood) -> MeshPosition {
    let (mut left, mut chosen) = (random.unit() * view.cell(cell).surface, [view.sides(cell)[0].from; 3]);
    view.triangles(cell, &mut flood.clipped, &mut |corners @ [a, b, c], _| {
        chosen = if left >= 0.0 { corners } else { chosen };
        left -= 0.5 * (b - a).cross(c - a).length();
    });
    let ([a, b, c], u, v) = (chosen.map(flat), f64::from(random.unit()), f64::from(random.unit()));
    let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
    view.closest(cell, a + (b - a) * u + (c - a) * v)
}

impl NavMesh {
    /// The nearest point of the mesh to each position, within `max_distance`.
    pub fn nearest<'a>(
        &self,
        positions: impl Into<Strided<'a, Vec3>>,
        max_distance: f32,
        points: &mut (impl Output<NavPoint> + ?Sized),
    ) -> Result {
        let positions = positions.into();
        let points = points.room_for("points", positions.len())?;
        check_not_negative("max_distance", max_distance)?;
        answer_each(300, points, &|index, flood| {
            let position = self.swap_up(positions.get(index));
            if !is_valid(position) {
                return Ok(NavPoint { outcome: Outcome::INVALID_ITEM, ..NavPoint::NONE });
            }
            let found = self.view().nearest(position, max_distance, &|_| true, flood);
            Ok(found.map_or(NavPoint::NONE, |found| self.describe(self.view(), found)))
        })
    }

    /// A point spread evenly over the whole surface, or none on an empty mesh.
    pub fn random_point(&self, random: &mut Random) -> Result<NavPoint> {
        let (sums, view) = (self.plain.sums()?, self.view());
        let Some(&surface) = sums.last().filter(|&&surface| surface > 0.0) else { return Ok(NavPoint::NONE) };
        let mark = fraction(random) * surface;
        let tile = sums.partition_point(|&sum| sum <= mark).min(sums.len() - 1);
        let mut left = sums[tile] - mark;
        let cells = view.cells_of(tile).take_while(|(_, cell)| {
            let is_within = left > 0.0;
            left -= f64::from(cell.surface);
            is_within
        });
        let Some((cell, _)) = cells.last() else { return Ok(NavPoint::NONE) };
        FLOODS.with(|flood| Ok(self.describe(view, random_in(view, cell, random, flood))))
    }

    /// A raycast: walks straight from each start toward its goal, over areas whose cost is not 0 and without using
    /// links. It stays on the start's floor, so it ends above or below the goal if that is on another.
    pub fn walk(
        &self,
        requests: &[RouteRequest],
        options: &NavPathOptions,
        walks: &mut (impl Output<NavWalk> + ?Sized),
    ) -> Result {
        let walks = walks.room_for("walks", requests.len())?;
        self.query(options, |query| {
            answer_each(400, walks, &|index, flood| {
                let RouteRequest { start, goal } = requests[index];
                let start = query.locate(if is_valid(goal) { start } else { goal }, Outcome::START_OUTSIDE, flood)?;
                let start = match start {
                    Ok(start) => start,
                    Err(outcome) => {
                        return Ok(NavWalk { end: NavPoint { outcome, ..NavPoint::NONE }, normal: Vec3::ZERO });
                    }
                };
                let (end, normal) =
                    query.view.raycast(start, flat(self.swap_up(goal)) - flat(start.point), query.open, flood)?;
                let outcome = if normal.is_some() { Outcome::PARTIAL } else { Outcome::FOUND };
                let normal = self.swap_up(lift(normal.unwrap_or_default(), 0.0));
                Ok(NavWalk { end: NavPoint { outcome, ..self.describe(query.view, end) }, normal })
            })
        })
    }

    fn describe(&self, view: View, position: MeshPosition) -> NavPoint {
        let (triangle, area) = (view.triangle_at(position), view.cell(position.cell).area.into());
        NavPoint { outcome: Outcome::FOUND, point: self.swap_up(position.point), triangle, area }
    }
}
