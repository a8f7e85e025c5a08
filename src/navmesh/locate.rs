//! Point location: the nearest point of the mesh to a position, and random points on it.

use super::{MeshPosition, NavMesh};
use crate::batch::{Strided, pool};
use crate::error::check_length;
use crate::geometry::{Aabb, MAX_COORDINATE, check_not_negative, closest, is_within};
use crate::random::Random;
use crate::{NO_ID, Outcome, Result};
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

pub(super) fn is_valid(position: Vec3) -> bool {
    is_within(position, 2.0 * MAX_COORDINATE)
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
        check_not_negative("max_distance", max_distance)?;
        let tasks = positions.chunks(POSITIONS_PER_TASK).zip(points.chunks_mut(POSITIONS_PER_TASK));
        pool::for_each(positions.len().saturating_mul(200), tasks, |(positions, points)| {
            for (position, point) in positions.iter().zip(points) {
                let outcome = if is_valid(position) { Outcome::NONE } else { Outcome::INVALID_ITEM };
                let found = self.locate(self.swap_up(position), max_distance);
                *point = found.map_or(NavPoint { outcome, ..NavPoint::NONE }, |location| self.describe(location));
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
        self.describe(MeshPosition { point: a + (b - a) * u + (c - a) * v, triangle: triangle as u32 })
    }

    pub(crate) fn describe(&self, location: MeshPosition) -> NavPoint {
        let triangle = &self.triangles[location.triangle as usize];
        NavPoint {
            outcome: Outcome::FOUND,
            point: self.swap_up(location.point),
            triangle: triangle.id,
            area: triangle.area.into(),
        }
    }

    /// The nearest mesh position within a distance. Ties go to the lowest triangle.
    pub(crate) fn locate(&self, position: Vec3, max_distance: f32) -> Option<MeshPosition> {
        let (mut best, mut least) = (None::<MeshPosition>, max_distance);
        if is_valid(position) {
            self.bvh.near(&Aabb::new(position, position), u32::MAX, max_distance, &mut |triangle| {
                if least == 0.0 && best.is_some_and(|best| best.triangle < triangle) {
                    return least;
                }
                let point = closest::on_floor(self.triangles[triangle as usize].corners, position);
                let distance = point.distance(position);
                if distance < least || (distance == least && best.is_none_or(|best| triangle < best.triangle)) {
                    (best, least) = (Some(MeshPosition { point, triangle }), distance);
                }
                least
            });
        }
        best
    }
}
