//! Bounding volumes fitted to points or a mesh. Each holds every point, rounding included.

mod cuboid;
mod sphere;

pub use sphere::Sphere;

use super::mesh::check_point_cloud;
use super::{Body, Mesh, Shape};
use crate::batch::Strided;
use crate::batch::memory::TryVec;
use crate::batch::sort::CompactSort;
use crate::geometry::closest::on_segment;
use crate::geometry::{Aabb, max, min};
use crate::{Error, Result};
use glam::{DVec3, Vec3};

/// The kind of shape to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// The smallest sphere.
    Sphere,
    /// The smallest unturned box.
    Box,
    /// A turned box of small surface. It is never worse than the unturned one.
    OrientedBox,
    /// The capsule of least volume along an axis of that box.
    Capsule,
}

impl Fit {
    /// A body of this kind that holds the points, of which there must be at least one.
    pub fn round_points<'a>(self, points: impl Into<Strided<'a, Vec3>>) -> Result<Body> {
        self.round(points.into())
    }

    /// A body of this kind that holds the mesh.
    pub fn round_mesh(self, mesh: &Mesh) -> Result<Body> {
        let mut corners = Vec::new();
        corners.try_reserve_exact(3 * mesh.triangle_count())?;
        mesh.for_each_triangle(&mut |triangle, _| corners.extend(triangle));
        if corners.is_empty() {
            return Err(Error::invalid("mesh", "has no triangles"));
        }
        corners.sort_compact_by_key(|corner| corner.to_array().map(f32::to_bits));
        corners.dedup();
        self.round_points(&corners)
    }

    fn round(self, points: Strided<Vec3>) -> Result<Body> {
        check_point_cloud(points)?;
        Ok(match self {
            Self::Sphere => {
                let center = sphere::minimal_center(points.len(), &|index| points.get(index).into()).as_vec3();
                Shape::sphere(reach(points, [center; 2])).at(center)
            }
            Self::Box => cuboid::round(points, glam::Quat::IDENTITY),
            Self::OrientedBox => cuboid::round(points, cuboid::best_rotation(&Mesh::convex_hull(points)?)?),
            Self::Capsule => {
                let hull = Mesh::convex_hull(points)?;
                let (rotation, mut capsules) = (cuboid::best_rotation(&hull)?.as_dquat().normalize(), Vec::new());
                DVec3::AXES
                    .into_iter()
                    .try_for_each(|axis| capsules.try_push(capsule_along(hull.hull(), rotation * axis)))?;
                let [a, b] = capsules.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are three").1;
                Shape::Capsule { a, b, radius: reach(points, [a, b]) }.at(Vec3::ZERO)
            }
        })
    }
}

/// The least f32 that is no smaller.
fn round_up(value: f64) -> f32 {
    if f64::from(value as f32) < value { (value as f32).next_up() } else { value as f32 }
}

/// How far the farthest point is from a segment.
fn reach(points: Strided<Vec3>, ends: [Vec3; 2]) -> f32 {
    let squares =
        points.iter().map(DVec3::from).map(|point| point.distance_squared(on_segment(point, ends.map(DVec3::from))));
    round_up(squares.fold(0.0, max).sqrt())
}

/// The thinnest capsule along an axis, made as short as it can be: its volume over π, and its ends.
fn capsule_along(points: &[Vec3], axis: DVec3) -> (f64, [Vec3; 2]) {
    let across = |index: usize| points[index].as_dvec3().reject_from_normalized(axis);
    let center = sphere::minimal_center(points.len(), &across);
    let squared = (0..points.len()).map(|index| across(index).distance_squared(center)).fold(0.0, max);
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    for (index, point) in points.iter().enumerate() {
        let (along, cap) = (point.as_dvec3().dot(axis), (squared - across(index).distance_squared(center)).sqrt());
        (low, high) = (min(low, along + cap), max(high, along - cap));
    }
    let ends = if low <= high { [low, high] } else { [(low + high) / 2.0; 2] };
    (squared * (ends[1] - ends[0] + squared.sqrt() * 4.0 / 3.0), ends.map(|along| (center + axis * along).as_vec3()))
}

impl Aabb {
    /// The smallest box that holds all the boxes, or [`Aabb::EMPTY`]. A NaN or inside-out box fails the call.
    pub fn bounds_of(boxes: &[Self]) -> Result<Self> {
        super::pairs::check_boxes(boxes)?;
        Ok(boxes.iter().fold(Self::EMPTY, |all, bounds| all.merge(bounds)))
    }
}
