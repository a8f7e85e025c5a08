//! Fitting, merging and culling bounds.

use super::body::IgraBody;
use super::mesh::IgraMesh;
use crate::batch::Output;
use crate::collision::{self, Aabb, Fit, Side, Sphere, cull_boxes, cull_spheres, frustum_planes};
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};

/// A fit: the smallest sphere.
pub const IGRA_FIT_SPHERE: u32 = 0;
/// A fit: the smallest unturned box.
pub const IGRA_FIT_BOX: u32 = 1;
/// A fit: a turned box of small surface, from at most IGRA_MAX_HULL_POINTS points.
pub const IGRA_FIT_ORIENTED_BOX: u32 = 2;
/// A fit: the capsule of least volume along an axis of that turned box.
pub const IGRA_FIT_CAPSULE: u32 = 3;
/// A side: wholly behind one of the planes, so outside a frustum.
pub const IGRA_SIDE_BEHIND: u8 = 0;
/// A side: it touches a plane, or has a NaN.
pub const IGRA_SIDE_CROSSING: u8 = 1;
/// A side: wholly in front of every plane.
pub const IGRA_SIDE_IN_FRONT: u8 = 2;
/// The most planes in one test.
pub const IGRA_MAX_PLANES: u32 = 32;

const _: () = assert!(IGRA_MAX_PLANES as usize == collision::MAX_PLANES && IGRA_SIDE_IN_FRONT == Side::IN_FRONT.0);
const FITS: [Fit; 4] = [Fit::Sphere, Fit::Box, Fit::OrientedBox, Fit::Capsule];

/// A bounding sphere, laid out as Unity's BoundingSphere.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraSphere {
    /// Its middle.
    pub center: IgraVec3,
    /// 0 makes it a point.
    pub radius: f32,
}

/// The points p where dot(normal, p) + distance is 0. Its front is where that is positive.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraPlane {
    /// Any length.
    pub normal: IgraVec3,
    /// In lengths of the normal.
    pub distance: f32,
}

/// Writes a body that holds the points, of which there must be at least one. `fit` is one of IGRA_FIT_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_body_fit(
    points: *const IgraVec3,
    stride: u32,
    count: u32,
    fit: u32,
    out: *mut IgraBody,
) -> IgraStatus {
    // SAFETY: the caller lends `points` to read, and `out` to write.
    guard("igra_body_fit", move || unsafe {
        let points = args::strided::<_, Vec3>(["points", "stride"], points, stride, args::count("count", count)?)?;
        args::output("out", out)?.write(IgraBody::from_body(&args::choice("fit", fit, &FITS)?.round_points(points)?, 0))
    })
}

/// Writes a body that holds the mesh. `fit` is one of IGRA_FIT_*. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_mesh_fit(mesh: IgraMesh, fit: u32, out: *mut IgraBody) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_mesh_fit", move || unsafe {
        let (mesh, out) = (mesh.read("mesh")?, args::output("out", out)?);
        out.write(IgraBody::from_body(&args::choice("fit", fit, &FITS)?.round_mesh(&mesh)?, 0))
    })
}

/// Writes a box round each body: the smallest, except for a turned mesh or compound. A plane's reaches 1e15 every way.
/// An invalid body fails the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bodies_bounds(bodies: *const IgraBody, count: u32, bounds: *mut IgraAabb) -> IgraStatus {
    // SAFETY: the caller lends `bodies` to read, and `bounds` to write.
    guard("igra_bodies_bounds", move || unsafe {
        let count = args::count("count", count)?;
        let bodies = args::slice::<_, IgraBody>("bodies", bodies, count)?;
        for (index, (body, bounds)) in bodies.iter().zip(args::out_slice("bounds", bounds, count)?).enumerate() {
            bounds.set(body.to_body("bodies", index)?.bounds().map_err(|error| error.blaming("bodies", Some(index)))?);
        }
        Ok(())
    })
}

/// Writes the smallest box that holds all the boxes. With none, it is inside out and infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_aabb_bounds(boxes: *const IgraAabb, count: u32, out: *mut IgraAabb) -> IgraStatus {
    // SAFETY: the caller lends `boxes` to read, and `out` to write.
    guard("igra_aabb_bounds", move || unsafe {
        let merged = Aabb::bounds_of(args::slice("boxes", boxes, args::count("count", count)?)?)?;
        args::write("out", out, merged)
    })
}

/// Writes the smallest sphere that holds a[i] and b[i]. NaN passes through.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_spheres_merge(
    a: *const IgraSphere,
    b: *const IgraSphere,
    count: u32,
    out: *mut IgraSphere,
) -> IgraStatus {
    // SAFETY: the caller lends `a` and `b` to read, and `out` to write.
    guard("igra_spheres_merge", move || unsafe {
        let count = args::count("count", count)?;
        let (a, b) = (args::slice::<_, Sphere>("a", a, count)?, args::slice("b", b, count)?);
        args::out_slice("out", out, count)?.set_each(a.iter().zip(b).map(|(a, b)| a.merge(b)));
        Ok(())
    })
}

/// Writes the six planes of a view-projection matrix, facing in: left, right, bottom, top, near, far. Clip depth runs
/// from 0 to 1 if `depth_from_zero` is 1, or from -1 to 1, as in Unity's Camera.projectionMatrix, if it is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_frustum_planes(
    view_projection: *const IgraMat4,
    depth_from_zero: u32,
    planes: *mut IgraPlane,
) -> IgraStatus {
    // SAFETY: the caller lends `view_projection` to read, and `planes` to write.
    guard("igra_frustum_planes", move || unsafe {
        let matrix = Mat4::from_cols_array(args::input("view_projection", view_projection)?);
        let found = frustum_planes(&matrix, args::flag("depth_from_zero", depth_from_zero)?);
        args::out_slice("planes", planes, 6)?.set_each(found);
        Ok(())
    })
}

/// Writes one of IGRA_SIDE_* for each box. One beyond a frustum's corner may be called crossing, but a visible one is
/// never behind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_cull_boxes(
    planes: *const IgraPlane,
    plane_count: u32,
    boxes: *const IgraAabb,
    count: u32,
    sides: *mut u8,
) -> IgraStatus {
    // SAFETY: the caller lends `planes` and `boxes` to read, and `sides` to write.
    guard("igra_cull_boxes", move || unsafe {
        check_limit("plane_count", plane_count, IGRA_MAX_PLANES)?;
        let count = args::count("count", count)?;
        cull_boxes(
            args::slice("planes", planes, plane_count as usize)?,
            args::slice("boxes", boxes, count)?,
            args::out_slice("sides", sides, count)?,
        )
    })
}

/// Writes one of IGRA_SIDE_* for each sphere. A radius of 0 tests a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_cull_spheres(
    planes: *const IgraPlane,
    plane_count: u32,
    spheres: *const IgraSphere,
    count: u32,
    sides: *mut u8,
) -> IgraStatus {
    // SAFETY: the caller lends `planes` and `spheres` to read, and `sides` to write.
    guard("igra_cull_spheres", move || unsafe {
        check_limit("plane_count", plane_count, IGRA_MAX_PLANES)?;
        let count = args::count("count", count)?;
        cull_spheres(
            args::slice("planes", planes, plane_count as usize)?,
            args::slice("spheres", spheres, count)?,
            args::out_slice("sides", sides, count)?,
        )
    })
}
