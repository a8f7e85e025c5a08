//! Points, walks and paths on navigation meshes.

use super::edit::bodies_of;
use super::mesh::IgraNavMesh;
use crate::NO_ID;
use crate::ffi::args;
use crate::ffi::collision::body::IgraBody;
use crate::ffi::guard::guard;
use crate::ffi::options::{self, options_for};
use crate::ffi::path::{IgraPath, IgraRouteRequest};
use crate::ffi::random::{IgraRandom, fill};
use crate::ffi::types::*;
use crate::navmesh::NavPathOptions;
use bytemuck::{Pod, Zeroable};

/// A point on a navigation mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavPoint {
    /// IGRA_NONE where no part of the mesh is near enough.
    pub outcome: IgraOutcome,
    /// Zero if there is none.
    pub point: IgraVec3,
    /// The index in the input of the triangle that it is on. It is IGRA_NO_ID on a baked mesh.
    pub triangle: u32,
    /// The area there.
    pub area: u32,
}

/// A point of a path on a navigation mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavStep {
    /// On the mesh.
    pub point: IgraVec3,
    /// The link that leads from here to the next step, or IGRA_NO_ID for a walk.
    pub link: u32,
}

/// How a straight walk went.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavWalk {
    /// Where it ended. The outcome is IGRA_FOUND at the goal, and IGRA_PARTIAL if something stopped it.
    pub end: IgraNavPoint,
    /// The level normal of what stopped it, or zero.
    pub normal: IgraVec3,
}

/// Who is walking on a navigation mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavPathOptions {
    /// Set by `igra_nav_path_options_init`.
    pub struct_size: u32,
    /// How far from the mesh an end may be. Default 2.
    pub snap_distance: f32,
    /// Whether to go as near as can be to a goal that is out of reach. Default 0.
    pub partial: u32,
    /// What a unit of length costs in each area, from 1/1024 to 1024. 0 closes the area. Default 1.
    pub area_costs: [f32; 32],
    /// How much wider the walker's radius is than the one that the mesh was made for. Default 0.
    pub clearance: f32,
    /// Whether to leave out the steps at changes of slope. Default 0.
    pub corners_only: u32,
}

options_for!(options: IgraNavPathOptions => NavPathOptions { snap_distance, partial, area_costs, clearance, corners_only });

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_path_options_init(options: *mut IgraNavPathOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_nav_path_options_init", move || unsafe { options::init(options, size) })
}

/// The nearest point of the mesh to each position, within `max_distance`, which may be infinite. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_nearest(
    mesh: IgraNavMesh,
    positions: *const IgraVec3,
    stride: u32,
    count: u32,
    max_distance: f32,
    points: *mut IgraNavPoint,
) -> IgraStatus {
    // SAFETY: the caller lends `positions` to read, and `points` to write.
    guard("igra_navmesh_nearest", move || unsafe {
        mesh.query(|mesh| {
            let count = args::count("count", count)?;
            let positions = args::strided::<_, glam::Vec3>(["positions", "stride"], positions, stride, count)?;
            mesh.nearest(positions, max_distance, args::out_slice("points", points, count)?)
        })
    })
}

/// Points spread evenly over the whole surface. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_random_points(
    mesh: IgraNavMesh,
    random: *mut IgraRandom,
    count: u32,
    out: *mut IgraNavPoint,
) -> IgraStatus {
    // SAFETY: the caller lends `random` and `out` to write.
    guard("igra_navmesh_random_points", move || unsafe {
        mesh.query(|mesh| {
            fill(random, count, out, |random, out| {
                out.iter_mut().try_for_each(|slot| mesh.random_point(random).map(|point| slot.set(point)))
            })
        })
    })
}

/// Walks straight from each start toward its goal, over open areas and without links. A walk stays on the start's
/// floor, so it ends above or below a goal that is on another. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_walk(
    mesh: IgraNavMesh,
    requests: *const IgraRouteRequest,
    count: u32,
    options: *const IgraNavPathOptions,
    walks: *mut IgraNavWalk,
) -> IgraStatus {
    // SAFETY: the caller lends `requests` and `options` to read, and `walks` to write.
    guard("igra_navmesh_walk", move || unsafe {
        mesh.query(|mesh| {
            let count = args::count("count", count)?;
            let (requests, options) = (args::slice("requests", requests, count)?, IgraNavPathOptions::read(options)?);
            mesh.walk(requests, &options, args::out_slice("walks", walks, count)?)
        })
    })
}

/// Finds the shortest paths, with a step at each corner and each change of slope. An end far from the mesh gives
/// IGRA_START_OUTSIDE or IGRA_GOAL_OUTSIDE. With IGRA_BUFFER_TOO_SMALL, `paths` is still complete. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_find_paths(
    mesh: IgraNavMesh,
    requests: *const IgraRouteRequest,
    count: u32,
    options: *const IgraNavPathOptions,
    paths: *mut IgraPath,
    steps: *mut IgraNavStep,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `requests` and `options` to read, and `paths`, `steps` and `needed` to write.
    guard("igra_navmesh_find_paths", move || unsafe {
        mesh.query(|mesh| {
            let count = args::count("count", count)?;
            let (requests, options) = (args::slice("requests", requests, count)?, IgraNavPathOptions::read(options)?);
            let out = args::out_buffer("steps", steps, capacity, needed)?;
            let total = mesh.find_paths(requests, &options, args::out_slice("paths", paths, count)?, out.items)?;
            out.finish(total)
        })
    })
}

/// Like `igra_navmesh_find_paths`, giving each path as references to the polygons that it crosses. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_find_corridors(
    mesh: IgraNavMesh,
    requests: *const IgraRouteRequest,
    count: u32,
    options: *const IgraNavPathOptions,
    paths: *mut IgraPath,
    polygons: *mut u64,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `requests` and `options` to read, and `paths`, `polygons` and `needed` to write.
    guard("igra_navmesh_find_corridors", move || unsafe {
        mesh.query(|mesh| {
            let count = args::count("count", count)?;
            let (requests, options) = (args::slice("requests", requests, count)?, IgraNavPathOptions::read(options)?);
            let out = args::out_buffer("polygons", polygons, capacity, needed)?;
            let total = mesh.find_corridors(requests, &options, args::out_slice("paths", paths, count)?, out.items)?;
            out.finish(total)
        })
    })
}

/// The path to whichever goal is the cheapest to reach. `chosen` gets its index, or IGRA_NO_ID. Goals off the mesh are
/// passed over. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_find_path_to_nearest(
    mesh: IgraNavMesh,
    start: *const IgraVec3,
    goals: *const IgraVec3,
    count: u32,
    options: *const IgraNavPathOptions,
    path: *mut IgraPath,
    chosen: *mut u32,
    steps: *mut IgraNavStep,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `start`, `goals` and `options` to read, and `path`, `chosen`, `steps` and `needed` to
    // write.
    guard("igra_navmesh_find_path_to_nearest", move || unsafe {
        mesh.query(|mesh| {
            let count = args::count("count", count)?;
            let (start, goals) = (*args::input("start", start)?, args::slice("goals", goals, count)?);
            let (path, chosen) = (args::output("path", path)?, args::output("chosen", chosen)?);
            let out = args::out_buffer("steps", steps, capacity, needed)?;
            let (found, index) =
                mesh.find_path_to_nearest(start, goals, &IgraNavPathOptions::read(options)?, out.items)?;
            path.write(found)?;
            chosen.write(index.unwrap_or(NO_ID))?;
            out.finish(found.count as usize)
        })
    })
}

/// Whether a building would cut a route: the index of the first request that has a path now but would have none with
/// the bodies as obstacles, or IGRA_NO_ID. A route with an end under a body has none. It changes nothing. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_would_block(
    mesh: IgraNavMesh,
    bodies: *const IgraBody,
    body_count: u32,
    requests: *const IgraRouteRequest,
    count: u32,
    options: *const IgraNavPathOptions,
    first_cut_off: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bodies`, `requests` and `options` to read, and `first_cut_off` to write.
    guard("igra_navmesh_would_block", move || unsafe {
        mesh.query(|mesh| {
            let count = args::count("count", count)?;
            let (bodies, requests) =
                (bodies_of(bodies, "body_count", body_count)?, args::slice("requests", requests, count)?);
            let out = args::output("first_cut_off", first_cut_off)?;
            out.write(
                mesh.would_block(&bodies, requests, &IgraNavPathOptions::read(options)?)?
                    .map_or(NO_ID, |index| index as u32),
            )
        })
    })
}
