//! Shapes in their places, and compounds of them.

use super::mesh::IgraMesh;
use crate::collision::{Body, Compound, Placement, Shape};
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::{Error, Result};
use bytemuck::must_cast;
use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};
use std::sync::Arc;

/// A body's kind: all within `radius` of the point `a`.
pub const IGRA_SHAPE_SPHERE: u32 = 0;
/// A body's kind: all within `radius` of the segment from `a` to `b`.
pub const IGRA_SHAPE_CAPSULE: u32 = 1;
/// A body's kind: all within `radius` of the box with centre `a` and half extents `b`.
pub const IGRA_SHAPE_BOX: u32 = 2;
/// A body's kind: the surface with corners `a`, `b` and `c`.
pub const IGRA_SHAPE_TRIANGLE: u32 = 3;
/// A body's kind: the solid half-space where dot(a, p) + radius <= 0.
pub const IGRA_SHAPE_HALF_SPACE: u32 = 4;
/// A body's kind: the IgraMesh whose bits are in `geometry`, scaled by `b`.
pub const IGRA_SHAPE_MESH: u32 = 5;
/// A body's kind: the IgraCompound whose bits are in `geometry`.
pub const IGRA_SHAPE_COMPOUND: u32 = 6;
/// The most parts in a compound.
pub const IGRA_MAX_PARTS: u32 = 1_048_576;

const _: () = assert!(IGRA_MAX_PARTS as usize == Compound::MAX_PARTS);

/// A shape in its place. Start from all zeros, which is a point at the origin. Sizes may be 0, but not negative.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraBody {
    /// One of IGRA_SHAPE_*. Its comment says what `radius`, `a`, `b`, `c` and `geometry` mean.
    pub kind: u32,
    /// How far the shape reaches beyond its core.
    pub radius: f32,
    /// In the shape's own space.
    pub a: IgraVec3,
    /// In the shape's own space.
    pub b: IgraVec3,
    /// In the shape's own space.
    pub c: IgraVec3,
    /// Where the shape's origin is.
    pub position: IgraVec3,
    /// Need not be unit length. All zeros mean unturned.
    pub rotation: IgraQuat,
    /// The bits of a mesh's or compound's handle.
    pub geometry: u64,
}

/// Several bodies that move and report as one shape. It never changes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCompound {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}

handle!(IgraCompound => Arc<Compound>);

/// All zeros mean unturned.
#[inline]
pub(super) fn rotation(given: IgraQuat) -> Quat {
    let parts: [f32; 4] = must_cast(given);
    if parts == [0.0; 4] { Quat::IDENTITY } else { Quat::from_array(parts) }
}

impl IgraBody {
    /// Fails for an unknown kind or a dead handle, naming the item. The body's own faults are the domain's to find.
    #[inline]
    pub(in crate::ffi) fn to_body(self, argument: &'static str, index: usize) -> Result<Body> {
        let ([a, b, c], radius): ([Vec3; 3], _) = (must_cast([self.a, self.b, self.c]), self.radius);
        let dead = |_| Error::invalid_item(argument, index, "has a `geometry` that is not a live handle of its kind");
        let shape = match self.kind {
            IGRA_SHAPE_SPHERE => Shape::Sphere { center: a, radius },
            IGRA_SHAPE_CAPSULE => Shape::Capsule { a, b, radius },
            IGRA_SHAPE_BOX => Shape::Box { center: a, half_extents: b, radius },
            IGRA_SHAPE_TRIANGLE => Shape::Triangle { a, b, c },
            IGRA_SHAPE_HALF_SPACE => Shape::Plane { normal: a, distance: radius },
            IGRA_SHAPE_MESH => {
                Shape::Mesh { mesh: IgraMesh { bits: self.geometry }.read(argument).map_err(dead)?.clone(), scale: b }
            }
            IGRA_SHAPE_COMPOUND => {
                Shape::Compound(IgraCompound { bits: self.geometry }.read(argument).map_err(dead)?.clone())
            }
            kind => return Err(Error::invalid_item(argument, index, format_args!("has the unknown kind {kind}"))),
        };
        Ok(Body { shape, placement: self.placement() })
    }

    #[inline]
    pub(super) fn placement(&self) -> Placement {
        Placement { position: must_cast(self.position), rotation: rotation(self.rotation) }
    }

    pub(super) fn from_body(Body { shape, placement }: &Body, geometry: u64) -> Self {
        let zero = Vec3::ZERO;
        let (kind, radius, vectors) = match *shape {
            Shape::Sphere { center, radius } => (IGRA_SHAPE_SPHERE, radius, [center, zero, zero]),
            Shape::Capsule { a, b, radius } => (IGRA_SHAPE_CAPSULE, radius, [a, b, zero]),
            Shape::Box { center, half_extents, radius } => (IGRA_SHAPE_BOX, radius, [center, half_extents, zero]),
            Shape::Triangle { a, b, c } => (IGRA_SHAPE_TRIANGLE, 0.0, [a, b, c]),
            Shape::Plane { normal, distance } => (IGRA_SHAPE_HALF_SPACE, distance, [normal, zero, zero]),
            Shape::Mesh { scale, .. } => (IGRA_SHAPE_MESH, 0.0, [zero, scale, zero]),
            Shape::Compound(_) => (IGRA_SHAPE_COMPOUND, 0.0, [zero; 3]),
        };
        let [a, b, c] = must_cast(vectors);
        Self {
            kind,
            radius,
            a,
            b,
            c,
            position: must_cast(placement.position),
            rotation: must_cast(placement.rotation.to_array()),
            geometry,
        }
    }
}

/// Writes a capsule along the axis x, y or z (0, 1 or 2). `height` includes the caps; below twice the radius it is a
/// sphere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_body_capsule(
    center: *const IgraVec3,
    axis: u32,
    radius: f32,
    height: f32,
    out: *mut IgraBody,
) -> IgraStatus {
    // SAFETY: the caller lends `center` to read, and `out` to write.
    guard("igra_body_capsule", move || unsafe {
        let (center, axis) = (*args::input("center", center)?, args::choice("axis", axis, &Vec3::AXES)?);
        let shape = Shape::capsule_along(center, axis, radius, height)?;
        args::write("out", out, IgraBody::from_body(&shape.at(Vec3::ZERO), 0))
    })
}

/// Scales a body's shape as Unity scales a collider: round parts stay round, and take the greatest factor that applies
/// to them. A compound cannot be scaled. `out` may be `body`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_body_scale(
    body: *const IgraBody,
    scale: *const IgraVec3,
    out: *mut IgraBody,
) -> IgraStatus {
    // SAFETY: the caller lends `body` and `scale` to read, and `out` to write.
    guard("igra_body_scale", move || unsafe {
        let given: IgraBody = *args::input("body", body)?;
        let Body { shape, placement } = given.to_body("body", 0)?;
        let shape = shape.scaled(*args::input("scale", scale)?).map_err(|error| error.blaming("body", None))?;
        args::write("out", out, IgraBody::from_body(&Body { shape, placement }, given.geometry))
    })
}

/// Copies at least one part, with no plane or other compound among them. A hit's `triangle` is the part's index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_compound_create(
    parts: *const IgraBody,
    count: u32,
    out: *mut IgraCompound,
) -> IgraStatus {
    // SAFETY: the caller lends `parts` to read, and `out` to write.
    guard("igra_compound_create", move || unsafe {
        check_limit("count", count, IGRA_MAX_PARTS)?;
        let (given, out) = (args::slice::<_, IgraBody>("parts", parts, count as usize)?, args::output("out", out)?);
        let mut parts = Vec::new();
        parts.try_reserve_exact(given.len())?;
        for (index, part) in given.iter().enumerate() {
            parts.push(part.to_body("parts", index)?);
        }
        out.write(IgraCompound::new(Arc::new(Compound::new(parts)?))?)
    })
}

/// Gives up the handle. Colliders that use the compound keep it alive.
#[unsafe(no_mangle)]
pub extern "C" fn igra_compound_destroy(compound: IgraCompound) -> IgraStatus {
    guard("igra_compound_destroy", move || compound.destroy("compound"))
}
