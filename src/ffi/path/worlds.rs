//! Grids, waypoint graphs and routes from a collision world.

use super::IgraPath;
use super::graph::IgraGraph;
use super::grid::IgraGrid;
use super::grid_options::{IgraGridOptions, read_grid_options};
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::collision::world::IgraWorld;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::options::{self, options_for};
use crate::ffi::types::*;
use crate::path::{Graph, Grid, WalkOptions};
use bytemuck::{Pod, Zeroable};

/// The most waypoints that can be linked at once. The time grows with the square of their number.
pub const IGRA_MAX_WAYPOINTS: u32 = 16_384;
const _: () = assert!(IGRA_MAX_WAYPOINTS == Graph::MAX_WAYPOINTS);

/// The capsule for which a grid or a waypoint graph is made from a collision world.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraWalkOptions {
    /// Set by `igra_walk_options_init`.
    pub struct_size: u32,
    /// Its radius. Default 0.5.
    pub radius: f32,
    /// Its height. Default 2.
    pub height: f32,
    /// The steepest ground that it can stand on, in radians, up to 1.5. Default pi / 4.
    pub max_slope: f32,
    /// The highest step that it can take, up or down. Default 0.3, as a character's.
    pub step_height: f32,
    /// The layers of its ground and obstacles. Default all. Sensors never count.
    pub layers: u32,
    /// Whether positions are those of its feet on the ground. If not, as in 2D or in flight, they are of its centre.
    /// Default 1.
    pub on_ground: u32,
}

options_for! { walk: IgraWalkOptions => WalkOptions { radius, height, max_slope, step_height, layers, on_ground } }

/// The two ends of a route through a world, or on a navigation mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraRouteRequest {
    /// Where the route begins.
    pub start: IgraVec3,
    /// Where it ends.
    pub goal: IgraVec3,
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_walk_options_init(options: *mut IgraWalkOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_walk_options_init", move || unsafe { options::init(options, size) })
}

/// Covers a box of a world with cells, from its lowest corner, which replaces the options' origin. A cell lies on the
/// highest surface in the box, and keeps its height. It costs 1 if the unit can stand at its centre, and is otherwise
/// a wall. Where the unit cannot walk between two neighbours, the higher is a wall too. A reader of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_create_from_world(
    world: IgraWorld,
    bounds: *const IgraAabb,
    walk: *const IgraWalkOptions,
    options: *const IgraGridOptions,
    out: *mut IgraGrid,
) -> IgraStatus {
    // SAFETY: the caller lends `bounds`, `walk` and `options` to read, and `out` to write.
    guard("igra_grid_create_from_world", move || unsafe {
        let (world, bounds, out) = (world.read("world")?, args::input("bounds", bounds)?, args::output("out", out)?);
        out.write(IgraGrid::new(Grid::from_world(
            &world,
            bounds,
            &IgraWalkOptions::read(walk)?,
            &read_grid_options(options)?,
        )?)?)
    })
}

/// Writes the centres of the open cells at the outer corners of walls, row by row. Every tight path bends only there.
/// A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_waypoints(
    grid: IgraGrid,
    waypoints: *mut IgraVec3,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `waypoints` and `needed` to write.
    guard("igra_grid_waypoints", move || unsafe {
        let grid = grid.read("grid")?;
        args::out_buffer("waypoints", waypoints, capacity, needed)?.fill(|waypoints| {
            grid.waypoints().for_each(|point| waypoints.push(point));
            Ok(())
        })
    })
}

/// Links every two waypoints within `max_length`, which may be infinite, that the unit can walk straight between, by
/// an edge that weighs their distance. Each is first set on the ground below it, with y as up; one where the unit
/// cannot stand gets no edges. A reader of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_create_from_waypoints(
    world: IgraWorld,
    waypoints: *const IgraVec3,
    stride: u32,
    count: u32,
    max_length: f32,
    walk: *const IgraWalkOptions,
    out: *mut IgraGraph,
) -> IgraStatus {
    // SAFETY: the caller lends `waypoints` and `walk` to read, and `out` to write.
    guard("igra_graph_create_from_waypoints", move || unsafe {
        let world = world.read("world")?;
        check_limit("count", count, Graph::MAX_WAYPOINTS)?;
        let waypoints = args::strided(["waypoints", "stride"], waypoints, stride, count as usize)?;
        args::output("out", out)?.write(IgraGraph::new(Graph::from_waypoints(
            &world,
            waypoints,
            max_length,
            &IgraWalkOptions::read(walk)?,
        )?)?)
    })
}

/// Finds the cheapest route for each request: straight if the unit can, and otherwise by the graph's edges from and to
/// waypoints that it can walk to. Its points include both ends, set on the ground. With IGRA_BUFFER_TOO_SMALL, `paths`
/// is still complete. A reader of the graph and the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_find_routes(
    graph: IgraGraph,
    world: IgraWorld,
    requests: *const IgraRouteRequest,
    count: u32,
    walk: *const IgraWalkOptions,
    paths: *mut IgraPath,
    points: *mut IgraVec3,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `requests` and `walk` to read, and `paths`, `points` and `needed` to write.
    guard("igra_graph_find_routes", move || unsafe {
        let (graph, world, count) = (graph.read("graph")?, world.read("world")?, args::count("count", count)?);
        let (requests, paths) = (args::slice("requests", requests, count)?, args::out_slice("paths", paths, count)?);
        let points = args::out_buffer("points", points, capacity, needed)?;
        let needed = graph.find_routes(&world, requests, &IgraWalkOptions::read(walk)?, paths, points.items)?;
        points.finish(needed)
    })
}
