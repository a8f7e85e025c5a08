//! Tests between convex pieces, in f64. A piece is a core shape, which is a polytope with a support function, plus a
//! convex radius. So only cores need an algorithm: a closed form for the common pairs, and GJK with EPA for the rest.

mod epa;
mod gjk;
mod separation;
mod time_of_impact;
mod turning;

pub use time_of_impact::Impact;
pub use turning::Motion;

use super::bvh::UNBOUNDED;
use super::frame::Frame;
use crate::geometry::Aabb;
use glam::{DVec3, Vec3};

#[derive(Clone, Copy)]
pub enum Core<'a> {
    Point(DVec3),
    Segment([DVec3; 2]),
    Triangle([DVec3; 3]),
    /// With its half extents.
    Box(Frame, DVec3),
    /// With its corners and their bounds.
    Hull(Frame, &'a [Vec3], &'a Aabb),
    /// The half-space where `normal · p + distance ≤ 0`.
    Plane(DVec3, f64),
}

#[derive(Clone, Copy)]
pub struct Convex<'a> {
    pub core: Core<'a>,
    pub radius: f64,
}

#[inline(never)]
fn farthest_corner(frame: &Frame, corners: &[Vec3], direction: DVec3) -> DVec3 {
    let (local, mut best) = (frame.along_axes(direction), (f64::NEG_INFINITY, Vec3::ZERO));
    for point in corners {
        let reach = point.as_dvec3().dot(local);
        if reach > best.0 {
            best = (reach, *point);
        }
    }
    frame.point(best.1)
}

impl Core<'_> {
    /// The point that is farthest in a direction. A plane has none, and gives one on its surface.
    #[inline(always)]
    pub fn support(&self, direction: DVec3) -> DVec3 {
        let farther = |a: DVec3, b: DVec3| if (b - a).dot(direction) > 0.0 { b } else { a };
        match *self {
            Self::Point(point) => point,
            Self::Segment([a, b]) => farther(a, b),
            Self::Triangle([a, b, c]) => farther(farther(a, b), c),
            Self::Box(ref frame, half_extents) => {
                frame.axes * half_extents.copysign(frame.along_axes(direction)) + frame.origin
            }
            Self::Hull(ref frame, corners, _) => farthest_corner(frame, corners, direction),
            Self::Plane(normal, distance) => normal * -distance,
        }
    }

    /// Some point well inside, to start a search from.
    fn middle(&self) -> DVec3 {
        match *self {
            Self::Segment([a, b]) => (a + b) * 0.5,
            Self::Box(ref frame, _) => frame.origin,
            Self::Hull(ref frame, _, bounds) => frame.point(bounds.center()),
            _ => self.support(DVec3::X),
        }
    }
}

impl Convex<'_> {
    #[inline]
    pub fn ball(center: DVec3, radius: f64) -> Self {
        Self { core: Core::Point(center), radius }
    }

    /// The same piece, unless it borrows a hull's corners.
    #[inline]
    pub fn owned(&self) -> Option<Convex<'static>> {
        let core = match self.core {
            Core::Point(point) => Core::Point(point),
            Core::Segment(points) => Core::Segment(points),
            Core::Triangle(points) => Core::Triangle(points),
            Core::Box(frame, half_extents) => Core::Box(frame, half_extents),
            Core::Plane(normal, distance) => Core::Plane(normal, distance),
            Core::Hull(..) => return None,
        };
        Some(Convex { core, radius: self.radius })
    }

    #[inline]
    pub fn moved(mut self, offset: DVec3) -> Self {
        match &mut self.core {
            Core::Point(point) => *point += offset,
            Core::Segment(points) => points.iter_mut().for_each(|point| *point += offset),
            Core::Triangle(points) => points.iter_mut().for_each(|point| *point += offset),
            Core::Box(frame, _) | Core::Hull(frame, ..) => frame.origin += offset,
            Core::Plane(normal, distance) => *distance -= normal.dot(offset),
        }
        self
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        let of = |points: &[DVec3]| Aabb::from_points(points.iter().map(|point| point.as_vec3()));
        let core = match &self.core {
            Core::Point(point) => Aabb::new(point.as_vec3(), point.as_vec3()),
            Core::Segment(points) => of(points),
            Core::Triangle(points) => of(points),
            Core::Box(frame, half_extents) => frame.bounds(DVec3::ZERO, *half_extents),
            Core::Hull(frame, _, bounds) => frame.bounds_of(bounds),
            Core::Plane(..) => Aabb::around(Vec3::ZERO, Vec3::splat(UNBOUNDED)),
        };
        core.grown(self.radius as f32)
    }

    /// Whether it is a triangle that something going in this direction meets from behind.
    #[inline]
    pub fn faces_along(&self, direction: DVec3) -> bool {
        matches!(self.core, Core::Triangle([a, b, c]) if (b - a).cross(c - a).dot(direction) > 0.0)
    }
}

#[derive(Clone, Copy)]
pub struct Separation {
    /// Negative for an overlap.
    pub distance: f64,
    /// From the first piece toward the second.
    pub normal: DVec3,
    pub on_first: DVec3,
}
