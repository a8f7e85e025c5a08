//! Points, walks and paths on navigation meshes.

use super::mesh::IgraNavMesh;
use crate::Result;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::options::{self, Options};
use crate::ffi::path::{IgraPath, IgraRouteRequest};
use crate::ffi::random::{IgraRandom, draw};
use crate::ffi::types::*;
use crate::navmesh::{NavPathOptions, NavSearch};
use bytemuck::{Pod, Zeroable};

/// A point on a navigation mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavPoint {
    /// IGRA_NONE where no part of the mesh is near enough.
    pub outcome: IgraOutcome,
    /// Zero if there is none.
    pub point: IgraVec3,
    /// The index in the input of the triangle that it is on, or IGRA_NO_ID.
    pub triangle: u32,
    /// That triangle's area.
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
}

/// A search on a navigation mesh that can stop and carry on. Slicing never changes its path.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavSearch {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraNavSearch => NavSearch);

impl Options for IgraNavPathOptions {
    fn defaults() -> Self {
        let NavPathOptions { area_costs, snap_distance, partial } = NavPathOptions::default();
        Self { struct_size: 0, snap_distance, partial: partial.into(), area_costs }
    }
}

pub(in crate::ffi) unsafe fn nav_path_options(options: *const IgraNavPathOptions) -> Result<NavPathOptions> {
    // SAFETY: the caller lends `options` to read.
    let IgraNavPathOptions { snap_distance, partial, area_costs, .. } = unsafe { options::read(options)? };
    Ok(NavPathOptions { area_costs, snap_distance, partial: args::flag("options.partial", partial)? })
}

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
        let mesh = mesh.read("mesh")?;
        let count = args::count("count", count)?;
        let positions = args::strided::<_, glam::Vec3>(["positions", "stride"], positions, stride, count)?;
        mesh.nearest(positions, max_distance, args::slice_mut("points", points, count)?)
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
        let mesh = mesh.read("mesh")?;
        draw(random, count, out, |random| mesh.random_point(random))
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
        let mesh = mesh.read("mesh")?;
        let count = args::count("count", count)?;
        let (requests, options) = (args::slice("requests", requests, count)?, nav_path_options(options)?);
        mesh.walk(requests, &options, args::slice_mut("walks", walks, count)?)
    })
}

/// Finds paths, pulled tight round corners, with a step wherever the slope changes too. An end far from the mesh gives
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
        let mesh = mesh.read("mesh")?;
        let count = args::count("count", count)?;
        let (requests, options) = (args::slice("requests", requests, count)?, nav_path_options(options)?);
        let out = args::buffer("steps", steps, capacity, needed)?;
        let total = mesh.find_paths(requests, &options, args::slice_mut("paths", paths, count)?, out.items)?;
        out.finish(total)
    })
}

/// Makes a search with nothing to do yet. It keeps the mesh alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_search_create(mesh: IgraNavMesh, out: *mut IgraNavSearch) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_nav_search_create", move || unsafe {
        let mesh = mesh.read("mesh")?;
        args::output("out", out)?.write(IgraNavSearch::new(NavSearch::new(mesh.clone()))?)
    })
}

/// Begins a new search, in place of any earlier one. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_search_start(
    search: IgraNavSearch,
    request: *const IgraRouteRequest,
    options: *const IgraNavPathOptions,
) -> IgraStatus {
    // SAFETY: the caller lends `request` and `options` to read.
    guard("igra_nav_search_start", move || unsafe {
        let mut search = search.write("search")?;
        search.start(args::input("request", request)?, &nav_path_options(options)?)
    })
}

/// Expands at most `max_nodes` nodes, or any number if that is 0. The outcome is IGRA_IN_PROGRESS until it is done. A
/// writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_search_advance(
    search: IgraNavSearch,
    max_nodes: u64,
    out: *mut IgraPath,
) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_nav_search_advance", move || unsafe {
        let mut search = search.write("search")?;
        args::output("out", out)?.write(search.advance(max_nodes)?)
    })
}

/// Writes the finished path's steps. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_search_steps(
    search: IgraNavSearch,
    steps: *mut IgraNavStep,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `steps` and `needed` to write.
    guard("igra_nav_search_steps", move || unsafe {
        let search = search.read("search")?;
        let out = args::buffer("steps", steps, capacity, needed)?;
        let total = search.steps(out.items);
        out.finish(total)
    })
}

/// Frees the search.
#[unsafe(no_mangle)]
pub extern "C" fn igra_nav_search_destroy(search: IgraNavSearch) -> IgraStatus {
    guard("igra_nav_search_destroy", move || search.destroy("search"))
}
