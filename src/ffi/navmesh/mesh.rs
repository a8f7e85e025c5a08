//! Making, saving and freeing navigation meshes.

use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::options::{self, options_for};
use crate::ffi::path::PLANES;
use crate::ffi::types::*;
use crate::navmesh::{self, NavMesh, NavMeshOptions, NavMeshSource};
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable};
use std::sync::{Arc, RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

/// The most triangles in a navigation mesh, and the most links.
pub const IGRA_MAX_NAVMESH_TRIANGLES: u32 = 4_194_304;
/// A navigation mesh's areas are numbered below this, as Unity's are.
pub const IGRA_NAVMESH_AREAS: u32 = 32;
const _: () = assert!(
    IGRA_MAX_NAVMESH_TRIANGLES as usize == navmesh::MAX_TRIANGLES && IGRA_NAVMESH_AREAS as usize == navmesh::AREAS
);

/// Where agents can walk: floors, with their obstacles, volumes and links.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavMesh {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraNavMesh => SharedMesh);

/// A search outlives its mesh's handle, and so needs a lock of its own.
#[derive(Clone)]
pub struct SharedMesh(Arc<RwLock<NavMesh>>);

impl SharedMesh {
    pub(super) fn query<R>(&self, ask: impl FnOnce(&NavMesh) -> Result<R>) -> Result<R> {
        ask(&*self.0.try_read().map_err(refusal)?)
    }

    /// The mesh, which may be used for as long as the lock is kept, and changed if the call writes.
    pub(in crate::ffi) fn lock(&'static self, writes: bool) -> Result<(*mut NavMesh, MeshLock)> {
        if writes {
            self.0.try_write().map(|mut lock| (&raw mut *lock, MeshLock::Write(lock))).map_err(refusal)
        } else {
            self.0.try_read().map(|lock| ((&raw const *lock).cast_mut(), MeshLock::Read(lock))).map_err(refusal)
        }
    }
}

pub enum MeshLock {
    Read(RwLockReadGuard<'static, NavMesh>),
    Write(RwLockWriteGuard<'static, NavMesh>),
}

fn refusal<T>(error: TryLockError<T>) -> Error {
    match error {
        TryLockError::WouldBlock => Error::Busy { argument: "mesh" },
        TryLockError::Poisoned(_) => Error::Internal("`mesh` was left half changed, and accepts only destroy".into()),
    }
}

impl IgraNavMesh {
    pub(super) fn of(mesh: NavMesh) -> Result<Self> {
        Self::new(SharedMesh(Arc::new(RwLock::new(mesh))))
    }

    pub(in crate::ffi) fn query<R>(self, ask: impl FnOnce(&NavMesh) -> Result<R>) -> Result<R> {
        self.read("mesh")?.query(ask)
    }

    pub(super) fn change(self, change: impl FnOnce(&mut NavMesh) -> Result) -> Result {
        change(&mut *self.write("mesh")?.0.try_write().map_err(refusal)?)
    }
}

/// A jump, a ladder or a door between two points of a navigation mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavLink {
    /// Where it starts.
    pub from: IgraVec3,
    /// Where it lands.
    pub to: IgraVec3,
    /// Crossing it costs its length times this area's cost.
    pub area: u32,
    /// Whether it can also be crossed backwards.
    pub two_way: u32,
}

/// How the triangles of a navigation mesh are joined. The defaults suit Unity's own triangulation.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavMeshOptions {
    /// Set by `igra_navmesh_options_init`.
    pub struct_size: u32,
    /// The plane that the floors roughly lie on. One of IGRA_GRID_PLANE_*. Default XZ.
    pub plane: u32,
    /// Edges that run together within this distance, seen from above, are joined. Default 0.01.
    pub weld_distance: f32,
    /// The most that joined edges may differ in height. A lower obstacle is stepped over. Default 0.4.
    pub step_height: f32,
    /// A link with an end farther than this from the mesh is skipped. Default 1.
    pub link_reach: f32,
    /// The radius by which the triangles were shrunk, and by which obstacles are grown. Default 0.
    pub radius: f32,
    /// An obstacle that is this far above a floor leaves it whole. Default 2.
    pub height: f32,
}

/// What became of the input of a navigation mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavMeshInfo {
    /// Triangles in use.
    pub triangle_count: u32,
    /// Triangles left out for having no area when seen from above.
    pub skipped_triangles: u32,
    /// Links that are switched on, but left out for having an end too far from the mesh.
    pub skipped_links: u32,
}

options_for!(options: IgraNavMeshOptions => NavMeshOptions {
    plane in PLANES, weld_distance, step_height, link_reach, radius, height,
});

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_options_init(options: *mut IgraNavMeshOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_navmesh_options_init", move || unsafe { options::init(options, size) })
}

/// Joins walkable triangles into a mesh. Vertices may repeat, corners may lie on other triangles' edges, and winding is
/// free. `areas` holds one per triangle, or is NULL for area 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_create(
    vertices: *const IgraVec3,
    stride: u32,
    vertex_count: u32,
    indices: *const u32,
    triangle_count: u32,
    areas: *const u32,
    links: *const IgraNavLink,
    link_count: u32,
    options: *const IgraNavMeshOptions,
    out: *mut IgraNavMesh,
) -> IgraStatus {
    // SAFETY: the caller lends `vertices`, `indices`, `areas`, `links` and `options` to read, and `out` to write.
    guard("igra_navmesh_create", move || unsafe {
        let vertex_count = args::count("vertex_count", vertex_count)?;
        check_limit("triangle_count", triangle_count, IGRA_MAX_NAVMESH_TRIANGLES)?;
        check_limit("link_count", link_count, IGRA_MAX_NAVMESH_TRIANGLES)?;
        let source = NavMeshSource {
            vertices: args::strided(["vertices", "stride"], vertices, stride, vertex_count)?,
            triangles: args::slice("indices", indices, 3 * triangle_count as usize)?.as_chunks().0,
            areas: args::optional_slice("areas", areas, triangle_count as usize)?,
            links: args::slice("links", links, link_count as usize)?,
        };
        let (out, options) = (args::output("out", out)?, IgraNavMeshOptions::read(options)?);
        out.write(IgraNavMesh::of(NavMesh::new(&source, &options)?)?)
    })
}

/// Counts what was used and what was skipped. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_info(mesh: IgraNavMesh, out: *mut IgraNavMeshInfo) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_navmesh_info", move || unsafe {
        mesh.query(|mesh| {
            args::write(
                "out",
                out,
                [mesh.triangle_count(), mesh.skipped_triangles(), mesh.skipped_links()].map(|count| count as u32),
            )
        })
    })
}

/// Writes the mesh as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_save(
    mesh: IgraNavMesh,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_navmesh_save", move || unsafe {
        mesh.query(|mesh| args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&mesh.save()?))
    })
}

/// Makes a mesh from a save of `size` bytes, with the same ids and paths.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_load(bytes: *const u8, size: u32, out: *mut IgraNavMesh) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_navmesh_load", move || unsafe {
        let (bytes, out) = (args::saved(bytes, size)?, args::output("out", out)?);
        out.write(IgraNavMesh::of(NavMesh::load(bytes)?)?)
    })
}

/// Frees the mesh, once no search uses it.
#[unsafe(no_mangle)]
pub extern "C" fn igra_navmesh_destroy(mesh: IgraNavMesh) -> IgraStatus {
    guard("igra_navmesh_destroy", move || mesh.destroy("mesh"))
}
