//! Points on the mesh: the nearest to a position, and random ones.

use super::{NavMesh, Spot, clamp_share, side};
use crate::batch::{Strided, pool};
use crate::collision::{Aabb, MAX_COORDINATE};
use crate::error::check_length;
use crate::random::Random;
use crate::{Error, NO_ID, Outcome, Result};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

const POSITIONS_PER_TASK: usize = 256;

/// A point on a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct NavPoint {
    /// None where no part of the mesh is near enough.
    pub outcome: Outcome,
    /// Zero unless found.
    pub point: Vec3,
    /// The index in the input of the triangle that it is on, or [`NO_ID`].
    pub triangle: u32,
    /// That triangle's area.
    pub area: u32,
}

impl NavPoint {
    /// No point.
    pub const NONE: Self = Self { outcome: Outcome::NONE, point: Vec3::ZERO, triangle: NO_ID, area: 0 };
}

pub(super) fn check_reach(argument: &'static str, reach: f32) -> Result {
    if reach >= 0.0 { Ok(()) } else { Err(Error::invalid(argument, "is negative or NaN")) }
}

pub(super) fn is_valid(position: Vec3) -> bool {
    position.abs().cmple(Vec3::splat(2.0 * MAX_COORDINATE)).all()
}

impl NavMesh {
    /// The nearest point of the mesh to each position, within `max_distance`.
    pub fn nearest<'a>(
        &self,
        positions: impl Into<Strided<'a, Vec3>>,
        max_distance: f32,
        points: &mut [NavPoint],
    ) -> Result {
        let positions = positions.into();
        check_length("points", points.len(), positions.len())?;
        check_reach("max_distance", max_distance)?;
        let tasks = positions.chunks(POSITIONS_PER_TASK).zip(points.chunks_mut(POSITIONS_PER_TASK));
        pool::for_each(positions.len().saturating_mul(200), tasks, |(positions, points)| {
            for (position, point) in positions.iter().zip(points) {
                let outcome = if is_valid(position) { Outcome::NONE } else { Outcome::INVALID_ITEM };
                let found = self.locate(self.swap_up(position), max_distance);
                *point = found.map_or(NavPoint { outcome, ..NavPoint::NONE }, |spot| self.describe(spot));
            }
        });
        Ok(())
    }

    /// A point spread evenly over the whole surface, or none on an empty mesh.
    pub fn random_point(&self, random: &mut Random) -> NavPoint {
        let Some(&surface) = self.surface_sums.last() else { return NavPoint::NONE };
        let mark = (random.next_u64() >> 11) as f64 / (1u64 << 53) as f64 * surface;
        let triangle = self.surface_sums.partition_point(|&sum| sum < mark);
        let ([a, b, c], u, v) = (self.triangles[triangle].corners, random.unit(), random.unit());
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        self.describe(Spot { point: a + (b - a) * u + (c - a) * v, triangle: triangle as u32 })
    }

    pub(crate) fn describe(&self, spot: Spot) -> NavPoint {
        let triangle = &self.triangles[spot.triangle as usize];
        NavPoint {
            outcome: Outcome::FOUND,
            point: self.swap_up(spot.point),
            triangle: triangle.id,
            area: triangle.area.into(),
        }
    }

    /// The nearest spot within a distance. Ties go to the lowest triangle.
    pub(crate) fn locate(&self, position: Vec3, max_distance: f32) -> Option<Spot> {
        let (mut best, mut least) = (None::<Spot>, max_distance);
        if is_valid(position) {
            self.bvh.near(&Aabb::new(position, position), u32::MAX, max_distance, &mut |triangle| {
                if least == 0.0 && best.is_some_and(|best| best.triangle < triangle) {
                    return least;
                }
                let point = closest_point(self.triangles[triangle as usize].corners, position);
                let distance = point.distance(position);
                if distance < least || (distance == least && best.is_none_or(|best| triangle < best.triangle)) {
                    (best, least) = (Some(Spot { point, triangle }), distance);
                }
                least
            });
        }
        best
    }
}

/// The point of the triangle's plane that is straight above or below.
#[inline]
pub(super) fn on_plane([a, b, c]: [Vec3; 3], point: Vec3) -> Vec3 {
    point.with_y(a.y + (side(c, a, point) * (b.y - a.y) + side(a, b, point) * (c.y - a.y)) / side(a, b, c))
}

pub(super) fn closest_point([a, b, c]: [Vec3; 3], point: Vec3) -> Vec3 {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let foot = point - normal * normal.dot(point - a);
    let edges = [[a, b], [b, c], [c, a]];
    if edges.iter().all(|&[from, to]| side(from, to, foot) >= 0.0) {
        return on_plane([a, b, c], foot);
    }
    let on_edges = edges
        .map(|[from, to]| from.lerp(to, clamp_share((point - from).dot(to - from) / (to - from).length_squared())));
    on_edges
        .into_iter()
        .fold(a, |best, other| if other.distance_squared(point) < best.distance_squared(point) { other } else { best })
}
