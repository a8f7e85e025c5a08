//! Queries from known places on a navigation mesh.

use super::mesh::IgraNavMesh;
use super::query::IgraNavPathOptions;
use crate::Result;
use crate::batch::Out;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::random::{IgraRandom, fill};
use crate::ffi::types::*;
use crate::navmesh::{NavHit, NavMesh, NavPathOptions, NavPlace};
use bytemuck::{Pod, Zeroable};

/// A point, and the polygon that it is on. Where that is 0, or its tile has changed, the point is found anew.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavPlace {
    /// A reference, with its tile's generation in it.
    pub polygon: u64,
    /// At the height of the ground.
    pub point: IgraVec3,
    /// IGRA_FOUND, or why there is no place.
    pub outcome: IgraOutcome,
    /// The area there.
    pub area: u32,
    /// Zero.
    pub reserved: u32,
}

/// Where a move along a navigation mesh ended, or where the nearest wall is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavHit {
    /// After a move, the outcome is IGRA_PARTIAL if a wall was met.
    pub end: IgraNavPlace,
    /// The wall's level normal, or zero.
    pub normal: IgraVec3,
    /// From the start, seen from above.
    pub distance: f32,
}

/// A polygon that can be reached.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavReach {
    /// Its reference.
    pub polygon: u64,
    /// Of the path to its nearest point.
    pub cost: f32,
    /// Its area.
    pub area: u32,
}

/// Where each position is on the mesh, with the height of the ground there: straight above or below if there is floor,
/// and otherwise the nearest point within the snap distance. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_locate(
    mesh: IgraNavMesh,
    positions: *const IgraVec3,
    stride: u32,
    count: u32,
    options: *const IgraNavPathOptions,
    places: *mut IgraNavPlace,
) -> IgraStatus {
    // SAFETY: the caller lends `positions` and `options` to read, and `places` to write.
    guard("igra_navmesh_locate", move || unsafe {
        mesh.query(|mesh| {
            let count = args::count("count", count)?;
            let positions = args::strided::<_, glam::Vec3>(["positions", "stride"], positions, stride, count)?;
            mesh.locate(positions, &IgraNavPathOptions::read(options)?, args::out_slice("places", places, count)?)
        })
    })
}

/// Like `igra_navmesh_walk`, from known places and by displacements, which is faster. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_raycast(
    mesh: IgraNavMesh,
    starts: *const IgraNavPlace,
    displacements: *const IgraVec3,
    count: u32,
    options: *const IgraNavPathOptions,
    hits: *mut IgraNavHit,
) -> IgraStatus {
    // SAFETY: the caller lends `starts`, `displacements` and `options` to read, and `hits` to write.
    guard("igra_navmesh_raycast", move || unsafe {
        move_each(mesh, starts, displacements, count, options, hits, NavMesh::raycast)
    })
}

/// Like `igra_navmesh_raycast`, but carries on along the walls that it meets. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_slide(
    mesh: IgraNavMesh,
    starts: *const IgraNavPlace,
    displacements: *const IgraVec3,
    count: u32,
    options: *const IgraNavPathOptions,
    hits: *mut IgraNavHit,
) -> IgraStatus {
    // SAFETY: the caller lends `starts`, `displacements` and `options` to read, and `hits` to write.
    guard("igra_navmesh_slide", move || unsafe {
        move_each(mesh, starts, displacements, count, options, hits, NavMesh::slide)
    })
}

/// The caller lends `starts`, `displacements` and `options` to read, and `hits` to write.
unsafe fn move_each(
    mesh: IgraNavMesh,
    starts: *const IgraNavPlace,
    displacements: *const IgraVec3,
    count: u32,
    options: *const IgraNavPathOptions,
    hits: *mut IgraNavHit,
    go: impl FnOnce(&NavMesh, &[NavPlace], &[glam::Vec3], &NavPathOptions, &mut [Out<NavHit>]) -> Result,
) -> Result {
    // SAFETY: the caller lends them.
    mesh.query(|mesh| unsafe {
        let count = args::count("count", count)?;
        let (starts, displacements) =
            (args::slice("starts", starts, count)?, args::slice("displacements", displacements, count)?);
        go(mesh, starts, displacements, &IgraNavPathOptions::read(options)?, args::out_slice("hits", hits, count)?)
    })
}

/// The nearest wall to each place on its own floor, within `max_distance`, which may be infinite. Closed areas count as
/// walls. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_nearest_walls(
    mesh: IgraNavMesh,
    places: *const IgraNavPlace,
    count: u32,
    max_distance: f32,
    options: *const IgraNavPathOptions,
    hits: *mut IgraNavHit,
) -> IgraStatus {
    // SAFETY: the caller lends `places` and `options` to read, and `hits` to write.
    guard("igra_navmesh_nearest_walls", move || unsafe {
        mesh.query(|mesh| {
            let count = args::count("count", count)?;
            let places = args::slice("places", places, count)?;
            mesh.nearest_walls(
                places,
                max_distance,
                &IgraNavPathOptions::read(options)?,
                args::out_slice("hits", hits, count)?,
            )
        })
    })
}

/// Points spread evenly over the floor that can be walked to from `start` without leaving a circle round it. The radius
/// may be infinite. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_random_points_near(
    mesh: IgraNavMesh,
    start: *const IgraNavPlace,
    radius: f32,
    options: *const IgraNavPathOptions,
    random: *mut IgraRandom,
    count: u32,
    out: *mut IgraNavPlace,
) -> IgraStatus {
    // SAFETY: the caller lends `start` and `options` to read, and `random` and `out` to write.
    guard("igra_navmesh_random_points_near", move || unsafe {
        mesh.query(|mesh| {
            let (start, options) = (args::input("start", start)?, IgraNavPathOptions::read(options)?);
            fill(random, count, out, |random, out| mesh.random_points_near(start, radius, &options, random, out))
        })
    })
}

/// Writes the polygons that can be reached from a place within a cost, links included, cheapest first. There are none
/// if the place is off the mesh. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_reachable(
    mesh: IgraNavMesh,
    start: *const IgraNavPlace,
    max_cost: f32,
    options: *const IgraNavPathOptions,
    reached: *mut IgraNavReach,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `start` and `options` to read, and `reached` and `needed` to write.
    guard("igra_navmesh_reachable", move || unsafe {
        mesh.query(|mesh| {
            let (start, out) = (args::input("start", start)?, args::out_buffer("reached", reached, capacity, needed)?);
            let total = mesh.reachable(start, max_cost, &IgraNavPathOptions::read(options)?, out.items)?;
            out.finish(total)
        })
    })
}
