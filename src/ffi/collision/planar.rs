//! 2D shapes, and moving them with 2D vectors.

use super::body::*;
use super::cast::IgraHit;
use super::characters::{IgraCharacterMove, IgraCharacterOptions};
use super::contact::push_each;
use super::mesh::IgraMesh;
use super::world::IgraWorld;
use crate::batch::scratch::Scratch;
use crate::collision::{self, Body, Compound, Mesh, Shape, rotation_2d};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::types::*;
use crate::{Error, Result};
use bytemuck::must_cast;
use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3};
use std::sync::Arc;

/// The most corners of a concave polygon.
pub const IGRA_MAX_POLYGON_POINTS: u32 = 4096;

const _: () = assert!(IGRA_MAX_POLYGON_POINTS as usize == collision::MAX_POLYGON_POINTS);

/// A 2D shape in its place. It converts to the IgraBody of a collider, or of a test between bodies. The z of a result
/// means nothing. Start from all zeros, which is a point at the origin.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraBody2 {
    /// IGRA_SHAPE_SPHERE is a circle round `a`. IGRA_SHAPE_BOX is a rectangle with centre `a` and half extents `b`, and
    /// IGRA_SHAPE_CAPSULE the capsule that fills it. IGRA_SHAPE_HALF_SPACE, IGRA_SHAPE_MESH and IGRA_SHAPE_COMPOUND are as
    /// in 3D.
    pub kind: u32,
    /// Of a circle, or of a rectangle's rounding; a half-plane's distance.
    pub radius: f32,
    /// In the shape's own space.
    pub a: IgraVec2,
    /// In the shape's own space.
    pub b: IgraVec2,
    /// Where the shape's origin is.
    pub position: IgraVec2,
    /// Anticlockwise, in radians.
    pub angle: f32,
    /// Padding, which is ignored.
    pub reserved: u32,
    /// The bits of a polygon's, chain's or compound's handle.
    pub geometry: u64,
}

static VECTORS: Scratch<(Vec<Vec3>, Vec<Quat>)> = Scratch::new();

pub(super) fn refill<T>(items: &mut Vec<T>, source: impl ExactSizeIterator<Item = T>) -> Result<&[T]> {
    items.clear();
    items.try_reserve(source.len())?;
    items.extend(source);
    Ok(items)
}

impl IgraBody2 {
    pub(super) fn lift(&self, index: usize) -> Result<Body> {
        let ([a, b, position], radius): ([Vec2; 3], _) = (must_cast([self.a, self.b, self.position]), self.radius);
        let flat = IgraBody {
            kind: self.kind,
            radius,
            a: must_cast(a.extend(0.0)),
            geometry: self.geometry,
            ..IgraBody::zeroed()
        };
        let shape = match flat.to_body("bodies", index)? {
            Body { shape: Shape::Box { .. }, .. } => Shape::rectangle(a, b, radius),
            Body { shape: Shape::Capsule { .. }, .. } => Shape::capsule_2d(a, b),
            Body { shape: Shape::Mesh { mesh, .. }, .. } => Shape::mesh_2d(mesh, b),
            Body { shape: Shape::Triangle { .. }, .. } => {
                return Err(Error::invalid_item("bodies", index, "is a triangle: use a polygon"));
            }
            Body { shape, .. } => shape,
        };
        Ok(shape.at_2d(position, self.angle))
    }
}

/// Writes the IgraBody for each 2D body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bodies_from_2d(bodies: *const IgraBody2, count: u32, out: *mut IgraBody) -> IgraStatus {
    // SAFETY: the caller lends `bodies` to read, and `out` to write.
    guard("igra_bodies_from_2d", move || unsafe {
        let count = args::count("count", count)?;
        let (bodies, out) =
            (args::slice::<_, IgraBody2>("bodies", bodies, count)?, args::out_slice("out", out, count)?);
        bodies.iter().zip(out).enumerate().try_for_each(|(index, (body, out))| {
            body.lift(index).map(|lifted| out.set(IgraBody::from_body(&lifted, body.geometry)))
        })
    })
}

/// Makes the solid convex hull of points in 2D, of which it takes half of IGRA_MAX_HULL_POINTS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_mesh_create_polygon(
    points: *const IgraVec2,
    count: u32,
    out: *mut IgraMesh,
) -> IgraStatus {
    // SAFETY: the caller lends `points` to read, and `out` to write.
    guard("igra_mesh_create_polygon", move || unsafe {
        let points = args::slice("points", points, args::count("count", count)?)?;
        args::output("out", out)?.write(IgraMesh::new(Arc::new(Mesh::convex_polygon(points)?))?)
    })
}

/// Makes edges from each point to the next, and from the last to the first if `is_loop` is 1. A hit's `triangle` is the
/// edge. An edge's front is on its right, so an anticlockwise loop faces out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_mesh_create_chain(
    points: *const IgraVec2,
    count: u32,
    is_loop: u32,
    out: *mut IgraMesh,
) -> IgraStatus {
    // SAFETY: the caller lends `points` to read, and `out` to write.
    guard("igra_mesh_create_chain", move || unsafe {
        let points = args::slice("points", points, args::count("count", count)?)?;
        args::output("out", out)?.write(IgraMesh::new(Arc::new(Mesh::chain(points, args::flag("is_loop", is_loop)?)?))?)
    })
}

/// Makes the solid inside an outline that may be concave, but must not cross itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_compound_create_polygon(
    points: *const IgraVec2,
    count: u32,
    out: *mut IgraCompound,
) -> IgraStatus {
    // SAFETY: the caller lends `points` to read, and `out` to write.
    guard("igra_compound_create_polygon", move || unsafe {
        let points = args::slice("points", points, args::count("count", count)?)?;
        args::output("out", out)?.write(IgraCompound::new(Arc::new(Compound::polygon(points)?))?)
    })
}

/// Like `igra_world_move`, with angles in radians. If `angles` is NULL, the colliders keep theirs. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_move_2d(
    world: IgraWorld,
    ids: *const u32,
    positions: *const IgraVec2,
    stride: u32,
    angles: *const f32,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids`, `positions` and `angles` to read.
    guard("igra_world_move_2d", move || unsafe {
        let (mut world, count) = (world.write("world")?, args::count("count", count)?);
        let positions = args::strided::<_, Vec2>(["positions", "stride"], positions, stride, count)?;
        let (ids, angles) = (args::slice("ids", ids, count)?, args::optional_slice::<_, f32>("angles", angles, count)?);
        if let Some(index) = angles.unwrap_or_default().iter().position(|angle| !angle.is_finite()) {
            return Err(Error::invalid_item("angles", index, "is not finite"));
        }
        VECTORS.with(|(lifted, rotations)| {
            let rotations =
                angles.map(|angles| refill(rotations, angles.iter().copied().map(rotation_2d))).transpose()?;
            world.move_to(ids, refill(lifted, positions.iter().map(|position| position.extend(0.0)))?, rotations)
        })
    })
}

/// Like `igra_world_move_characters`. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_move_characters_2d(
    world: IgraWorld,
    ids: *const u32,
    displacements: *const IgraVec2,
    count: u32,
    options: *const IgraCharacterOptions,
    moves: *mut IgraCharacterMove,
) -> IgraStatus {
    // SAFETY: the caller lends `ids`, `displacements` and `options` to read, and `moves` to write.
    guard("igra_world_move_characters_2d", move || unsafe {
        let (mut world, count) = (world.write("world")?, args::count("count", count)?);
        let (ids, displacements) =
            (args::slice("ids", ids, count)?, args::slice::<_, Vec2>("displacements", displacements, count)?);
        let (options, moves) = (IgraCharacterOptions::read(options)?, args::out_slice("moves", moves, count)?);
        VECTORS.with(|(lifted, _)| {
            world.move_characters(
                ids,
                refill(lifted, displacements.iter().map(|step| step.extend(0.0)))?,
                &options,
                moves,
            )
        })
    })
}

/// Like `igra_bodies_push_out`, within the plane.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bodies_push_out_2d(
    a: *const IgraBody2,
    b: *const IgraBody2,
    count: u32,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `a` and `b` to read, and `hits` to write.
    guard("igra_bodies_push_out_2d", move || unsafe {
        push_each([a, b], count, hits, |bodies, index| bodies[index].lift(index).ok(), Body::push_out_2d)
    })
}
