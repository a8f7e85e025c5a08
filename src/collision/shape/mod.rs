//! Shapes, and where they stand.

mod compound;

mod fast_paths;
pub(super) mod placed;
mod scale;

pub use compound::Compound;

use super::Mesh;
use super::bvh::UNBOUNDED;
use super::frame::{Frame, Placement};
use crate::geometry::{Aabb, MAX_COORDINATE, is_in_range, max};
use crate::{Error, Result};
use glam::{Quat, Vec3};
use std::sync::Arc;

/// A shape in its own space. Sizes may be zero: it then acts as the simpler shape.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment names its fields")]
pub enum Shape {
    /// All within `radius` of `center`.
    Sphere { center: Vec3, radius: f32 },
    /// All within `radius` of the segment from `a` to `b`.
    Capsule { a: Vec3, b: Vec3, radius: f32 },
    /// All within `radius` of a box, which is axis-aligned until its placement turns it.
    Box { center: Vec3, half_extents: Vec3, radius: f32 },
    /// A surface whose front faces along (b − a) × (c − a).
    Triangle { a: Vec3, b: Vec3, c: Vec3 },
    /// The solid half-space where `normal · p + distance ≤ 0`. The normal may have any length but zero.
    Plane { normal: Vec3, distance: f32 },
    /// A shared triangle mesh, heightfield or convex hull. The scale may be uneven or negative.
    Mesh { mesh: Arc<Mesh>, scale: Vec3 },
    /// Several shapes that move and report as one.
    Compound(Arc<Compound>),
}

impl Shape {
    /// A sphere round the origin.
    pub const fn sphere(radius: f32) -> Self {
        Self::Sphere { center: Vec3::ZERO, radius }
    }

    /// A box round the origin.
    pub const fn cuboid(half_extents: Vec3) -> Self {
        Self::Box { center: Vec3::ZERO, half_extents, radius: 0.0 }
    }

    /// A capsule along y, round the origin. `height` includes the caps; below twice the radius it is a sphere.
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::capsule_unchecked(Vec3::ZERO, Vec3::Y, radius, height)
    }

    /// Like [`Shape::capsule`], along a unit axis. Bad sizes are refused here, and not only where the shape is used.
    pub fn capsule_along(center: Vec3, axis: Vec3, radius: f32, height: f32) -> Result<Self> {
        let lengths = [("radius", radius), ("height", height)];
        if let Some((argument, _)) = lengths.into_iter().find(|(_, length)| !(0.0..f32::INFINITY).contains(length)) {
            return Err(Error::invalid(argument, "is negative or not finite"));
        }
        let capsule = axis.is_normalized().then(|| Self::capsule_unchecked(center, axis, radius, height));
        capsule.ok_or_else(|| Error::invalid("axis", "is not of length 1"))
    }

    pub(crate) fn capsule_unchecked(center: Vec3, axis: Vec3, radius: f32, height: f32) -> Self {
        let reach = if height >= 0.0 { axis * max(0.0, height * 0.5 - radius) } else { Vec3::NAN };
        Self::Capsule { a: center - reach, b: center + reach, radius }
    }

    /// A mesh at its own size.
    pub fn mesh(mesh: impl Into<Arc<Mesh>>) -> Self {
        Self::Mesh { mesh: mesh.into(), scale: Vec3::ONE }
    }

    /// The shape, unturned, at a position.
    pub fn at(self, position: Vec3) -> Body {
        Body { shape: self, placement: Placement::at(position) }
    }

    /// What is wrong with it, as the end of a sentence.
    #[inline]
    fn fault(&self) -> Option<&'static str> {
        let (vectors, size) = match *self {
            Self::Sphere { center, radius } => ([center; 3], radius),
            Self::Capsule { a, b, radius } => ([a, b, b], radius),
            Self::Box { half_extents, .. } if half_extents.cmplt(Vec3::ZERO).any() => ([Vec3::ZERO; 3], -1.0),
            Self::Box { center, half_extents, radius } => ([center, half_extents, center], radius),
            Self::Triangle { a, b, c } => ([a, b, c], 0.0),
            Self::Plane { normal, .. } if normal == Vec3::ZERO => return Some("is a plane with a zero normal"),
            Self::Plane { normal, distance } => {
                ([normal; 3], (f64::from(distance.abs()) / normal.as_dvec3().length()) as f32)
            }
            Self::Mesh { ref mesh, scale } => ([scale, mesh.bounds().min * scale, mesh.bounds().max * scale], 0.0),
            Self::Compound(_) => return None,
        };
        if size < 0.0 {
            Some("has a negative size")
        } else if size <= MAX_COORDINATE && vectors.into_iter().all(is_in_range) {
            None
        } else {
            Some("has a shape that is not finite, or is past 1e9")
        }
    }
}

/// A shape in its place.
#[derive(Clone, Debug)]
pub struct Body {
    /// What it is.
    pub shape: Shape,
    /// Where it is.
    pub placement: Placement,
}

impl Body {
    /// The same body with another rotation.
    pub fn turned(mut self, rotation: Quat) -> Self {
        self.placement.rotation = rotation;
        self
    }

    /// What makes it invalid, if anything does, as the end of a sentence.
    #[inline]
    pub fn fault(&self) -> Option<&'static str> {
        if !is_in_range(self.placement.position) {
            Some("has a position that is not finite, or is past 1e9")
        } else if !Placement::is_rotation(self.placement.rotation) {
            Some("has a rotation that is zero or not finite")
        } else {
            self.shape.fault()
        }
    }

    /// A box round it: the smallest, except for a turned mesh or compound. A plane's reaches 10¹⁵ every way.
    pub fn bounds(&self) -> Result<Aabb> {
        self.fault().map_or_else(|| Ok(self.bounds_unchecked()), |fault| Err(Error::invalid("body", fault)))
    }

    #[inline]
    fn bounds_unchecked(&self) -> Aabb {
        if let Shape::Sphere { center: Vec3::ZERO, radius } = self.shape {
            return Aabb::around(self.placement.position, Vec3::splat(radius));
        }
        let frame = Frame::new(&self.placement);
        let round = |points: &[Vec3], radius: f32| {
            Aabb::from_points(points.iter().map(|point| frame.point(*point).as_vec3())).grown(radius)
        };
        match self.shape {
            Shape::Sphere { center, radius } => round(&[center], radius),
            Shape::Capsule { a, b, radius } => round(&[a, b], radius),
            Shape::Triangle { a, b, c } => round(&[a, b, c], 0.0),
            Shape::Box { center, half_extents, radius } => {
                frame.bounds(center.into(), half_extents.into()).grown(radius)
            }
            Shape::Plane { .. } => Aabb::around(Vec3::ZERO, Vec3::splat(UNBOUNDED)),
            Shape::Mesh { ref mesh, scale } => frame.scaled(scale).bounds_of(&mesh.bounds()),
            Shape::Compound(ref compound) => frame.bounds_of(&compound.bounds),
        }
    }
}
