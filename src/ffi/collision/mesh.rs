//! Triangle meshes, heightfields and convex hulls.

use super::cast::{IgraCastOptions, IgraHit, IgraRay};
use crate::collision::{self, Heightfield, Mesh};
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::options::{self, Options};
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use std::sync::Arc;

/// The most triangles in a mesh or a heightfield.
pub const IGRA_MAX_TRIANGLES: u32 = 67_108_864;
const _: () = assert!(IGRA_MAX_TRIANGLES as usize == collision::MAX_TRIANGLES);

/// A triangle mesh, a heightfield or a convex hull. It never changes, so every call on it is a reader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMesh {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraMesh => Arc<Mesh>);

/// How to build a mesh. There is nothing to choose yet.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMeshOptions {
    /// Set by `igra_mesh_options_init`.
    pub struct_size: u32,
}

impl Options for IgraMeshOptions {
    fn defaults() -> Self {
        Self::zeroed()
    }
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_mesh_options_init(options: *mut IgraMeshOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_mesh_options_init", move || unsafe { options::init(options, size) })
}

/// Copies a triangle mesh, with three indices per triangle. A triangle's id is its place among them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_mesh_create(
    vertices: *const IgraVec3,
    stride: u32,
    vertex_count: u32,
    indices: *const u32,
    triangle_count: u32,
    options: *const IgraMeshOptions,
    out: *mut IgraMesh,
) -> IgraStatus {
    // SAFETY: the caller lends `vertices`, `indices` and `options` to read, and `out` to write.
    guard("igra_mesh_create", move || unsafe {
        let vertex_count = args::count("vertex_count", vertex_count)?;
        check_limit("triangle_count", triangle_count, IGRA_MAX_TRIANGLES)?;
        let vertices = args::strided::<_, Vec3>(["vertices", "stride"], vertices, stride, vertex_count)?;
        let indices = args::slice("indices", indices.cast::<[u32; 3]>(), triangle_count as usize)?;
        let out = args::output("out", out)?;
        options::read(options)?;
        out.write(IgraMesh::new(Arc::new(Mesh::new(vertices, indices)?))?)
    })
}

/// Copies a terrain that faces up. Sample (x, z) lies at (x, heights[z * columns + x], z) times `scale`.
/// `solid` has a byte per cell, at z * (columns - 1) + x, with 0 for a hole, or is NULL for no holes.
/// Cell c has triangles 2c and 2c + 1, which meet on the diagonal from its lowest x and z to its highest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_mesh_create_heightfield(
    columns: u32,
    rows: u32,
    heights: *const f32,
    solid: *const u8,
    scale: *const IgraVec3,
    options: *const IgraMeshOptions,
    out: *mut IgraMesh,
) -> IgraStatus {
    // SAFETY: the caller lends `heights`, `solid`, `scale` and `options` to read, and `out` to write.
    guard("igra_mesh_create_heightfield", move || unsafe {
        let cells = Heightfield::cell_count(columns, rows)?;
        let heights = args::slice("heights", heights, columns as usize * rows as usize)?;
        let (solid, scale) = (args::optional_slice("solid", solid, cells)?, *args::input("scale", scale)?);
        let out = args::output("out", out)?;
        options::read(options)?;
        out.write(IgraMesh::new(Arc::new(Mesh::heightfield(&Heightfield { columns, rows, heights, solid, scale })?))?)
    })
}

/// Writes a hit for each ray. No ray slips between triangles that share an edge or a corner; one that lies in a
/// triangle's plane misses it. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_mesh_raycast(
    mesh: IgraMesh,
    rays: *const IgraRay,
    count: u32,
    options: *const IgraCastOptions,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `rays` and `options` to read, and `hits` to write.
    guard("igra_mesh_raycast", move || unsafe {
        let (mesh, count) = (mesh.read("mesh")?, args::count("count", count)?);
        let rays = args::slice("rays", rays, count)?;
        IgraCastOptions::lend(options, |options| mesh.raycast(rays, options, args::out_slice("hits", hits, count)?))
    })
}

/// Writes every place where each ray passes through the mesh, nearest first. Triangles that it meets at one edge or
/// corner, from one side, count once. A hull is solid, and is hit once. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_mesh_raycast_all(
    mesh: IgraMesh,
    rays: *const IgraRay,
    count: u32,
    options: *const IgraCastOptions,
    slots: *mut IgraSlots,
    hits: *mut IgraHit,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `rays` and `options` to read, and `slots`, `hits` and `needed` to write.
    guard("igra_mesh_raycast_all", move || unsafe {
        let (mesh, count) = (mesh.read("mesh")?, args::count("count", count)?);
        let (rays, options) = (args::slice("rays", rays, count)?, IgraCastOptions::read(options)?);
        let (slots, hits) =
            (args::out_slice("slots", slots, count)?, args::out_buffer("hits", hits, capacity, needed)?);
        let total = mesh.raycast_all(rays, &options, slots, hits.items)?;
        hits.finish(total)
    })
}

/// Gives up the handle. Colliders and compounds that use the mesh keep it alive.
#[unsafe(no_mangle)]
pub extern "C" fn igra_mesh_destroy(mesh: IgraMesh) -> IgraStatus {
    guard("igra_mesh_destroy", move || mesh.destroy("mesh"))
}

/// The most points that a hull is built from.
pub const IGRA_MAX_HULL_POINTS: u32 = 4_194_304;
const _: () = assert!(IGRA_MAX_HULL_POINTS as usize == collision::MAX_HULL_POINTS);

/// Makes the solid convex hull of at least one point. Points in a plane or on a line give a flat or thin hull. Tests
/// against it take time in proportion to its corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_mesh_create_hull(
    points: *const IgraVec3,
    stride: u32,
    count: u32,
    out: *mut IgraMesh,
) -> IgraStatus {
    // SAFETY: the caller lends `points` to read, and `out` to write.
    guard("igra_mesh_create_hull", move || unsafe {
        let points = args::strided::<_, Vec3>(["points", "stride"], points, stride, args::count("count", count)?)?;
        args::output("out", out)?.write(IgraMesh::new(Arc::new(Mesh::convex_hull(points)?))?)
    })
}
