//! A body in world space, taken apart into the convex pieces that every test between shapes works on.

use super::{Body, Compound, Mesh, Shape};
use crate::NO_ID;
use crate::collision::bvh::Region;
use crate::collision::convex::{Convex, Core};
use crate::collision::frame::Frame;
use crate::geometry::{Aabb, min};
use glam::DVec3;

#[derive(Clone, Copy)]
pub enum Placed<'a> {
    Convex(Convex<'a>),
    Mesh(&'a Mesh, Frame),
    Compound(&'a Compound, Frame),
}

impl<'a> Placed<'a> {
    #[inline]
    pub fn new(body: &'a Body) -> Self {
        match body.shape {
            Shape::Sphere { center: glam::Vec3::ZERO, radius } => {
                Self::Convex(Convex::ball(body.placement.position.into(), radius.into()))
            }
            _ => Self::in_frame(&body.shape, Frame::new(&body.placement)),
        }
    }

    pub fn in_frame(shape: &'a Shape, frame: Frame) -> Self {
        let (core, radius) = match *shape {
            Shape::Sphere { center, radius } => (Core::Point(frame.point(center)), radius),
            Shape::Capsule { a, b, radius } => (Core::Segment([frame.point(a), frame.point(b)]), radius),
            Shape::Triangle { a, b, c } => (Core::Triangle([frame.point(a), frame.point(b), frame.point(c)]), 0.0),
            Shape::Box { center, half_extents, radius } => {
                (Core::Box(Frame { origin: frame.point(center), ..frame }, half_extents.into()), radius)
            }
            Shape::Plane { normal, distance } => {
                let length = normal.as_dvec3().length();
                let normal = frame.axes * normal.as_dvec3() / length;
                (Core::Plane(normal, f64::from(distance) / length - normal.dot(frame.origin)), 0.0)
            }
            Shape::Mesh { ref mesh, scale } if mesh.hull().is_empty() => return Self::Mesh(mesh, frame.scaled(scale)),
            Shape::Mesh { ref mesh, scale } => (mesh.hull_core(frame.scaled(scale)), 0.0),
            Shape::Compound(ref compound) => return Self::Compound(compound, frame),
        };
        Self::Convex(Convex { core, radius: radius.into() })
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Convex(convex) => convex.bounds(),
            Self::Mesh(mesh, frame) => frame.bounds_of(&mesh.bounds()),
            Self::Compound(compound, frame) => frame.bounds_of(&compound.bounds),
        }
    }

    pub fn moved(mut self, offset: DVec3) -> Self {
        match &mut self {
            Self::Convex(convex) => *convex = convex.moved(offset),
            Self::Mesh(_, frame) | Self::Compound(_, frame) => frame.origin += offset,
        }
        self
    }

    /// Visits at least the pieces within `limit` of the region, with their triangle or part. A visit returns the new limit.
    pub fn pieces(&self, region: &Region, mut limit: f32, visit: &mut dyn FnMut(&Convex, u32) -> f32) {
        match self {
            Self::Convex(convex) => _ = visit(convex, NO_ID),
            Self::Mesh(mesh, frame) => {
                let (local, stretch) = localized(region, frame);
                let is_mirrored = frame.axes.determinant() < 0.0;
                mesh.triangles_in(&local, limit * stretch, &mut |[a, b, c], id| {
                    let [b, c] = if is_mirrored { [c, b] } else { [b, c] };
                    let core = Core::Triangle([frame.point(a), frame.point(b), frame.point(c)]);
                    visit(&Convex { core, radius: 0.0 }, id) * stretch
                });
            }
            Self::Compound(compound, frame) => compound.tree.search(&localized(region, frame).0, limit, &mut |index| {
                let part = &compound.parts()[index as usize];
                Placed::in_frame(&part.shape, frame.nested(&part.placement)).pieces(region, limit, &mut |piece, _| {
                    limit = visit(piece, index);
                    limit
                });
                limit
            }),
        }
    }

    /// Visits at least the pairs of pieces that are within `limit` of each other or, given a direction, that meet
    /// before this body has gone that far.
    #[inline]
    pub fn pairs(
        &self,
        other: &Placed,
        direction: Option<DVec3>,
        mut limit: f32,
        mut visit: impl FnMut(&Convex, &Convex, [u32; 2]) -> f32,
    ) {
        if let (Self::Convex(own), Placed::Convex(other)) = (self, other) {
            visit(own, other, [NO_ID; 2]);
            return;
        }
        let direction = direction.map(|direction| direction.as_vec3());
        let backward = Region::new(other.bounds(), direction.map(|direction| -direction), u32::MAX);
        self.pieces(&backward, limit, &mut |own, own_part| {
            other.pieces(&Region::new(own.bounds(), direction, u32::MAX), limit, &mut |piece, part| {
                limit = visit(own, piece, [own_part, part]);
                limit
            });
            limit
        });
    }
}

/// The region in a frame's space, and the most that its distances grow there.
fn localized(region: &Region, frame: &Frame) -> (Region, f32) {
    let inverse = frame.inverse();
    let direction = region.direction.map(|direction| (inverse.axes * direction.as_dvec3()).as_vec3());
    let [x, y, z] = [frame.axes.x_axis, frame.axes.y_axis, frame.axes.z_axis].map(DVec3::length_squared);
    let stretch = if direction.is_some() { 1.0 } else { 1.0001 / min(min(x, y), z).sqrt() as f32 };
    (Region::new(inverse.bounds_of(&region.bounds), direction, u32::MAX), stretch)
}
