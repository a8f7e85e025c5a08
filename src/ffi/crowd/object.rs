//! A crowd's options, life and snapshots.

use crate::crowd::{self, Avoidance, Crowd, CrowdOptions};
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::options::{self, options_for};
use crate::ffi::path::PLANES;
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable};

/// The most agents in a crowd.
pub const IGRA_MAX_AGENTS: u32 = 4_194_304;
const _: () = assert!(IGRA_MAX_AGENTS as usize == crowd::MAX_AGENTS);

/// Reciprocal velocity obstacles: agents see collisions coming, and barely overlap.
pub const IGRA_AVOIDANCE_ORCA: u32 = 0;
/// Agents that touch push apart. It is cheaper, and a horde may squeeze.
pub const IGRA_AVOIDANCE_SEPARATION: u32 = 1;
const AVOIDANCES: [Avoidance; 2] = [Avoidance::Orca, Avoidance::Separation];

/// Agents that walk to their goals and keep out of each other's way.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCrowd {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraCrowd => Crowd);

/// How a crowd behaves. Lengths and times are from 0.001 to 1e6.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCrowdOptions {
    /// Set by `igra_crowd_options_init`.
    pub struct_size: u32,
    /// How agents keep out of each other's way. One of IGRA_AVOIDANCE_*. Default ORCA.
    pub avoidance: u32,
    /// The plane that they walk in, which a grid or mesh must share. One of IGRA_GRID_PLANE_*. Default XZ.
    pub plane: u32,
    /// How many of its nearest neighbours an agent considers, at most 16. 0 turns avoidance off. Default 10.
    pub max_neighbors: u32,
    /// How far an agent looks under ORCA, between centres. It is raised to four times the usual radius. Default 3.
    pub neighbor_distance: f32,
    /// How many seconds ahead ORCA looks. Default 1.
    pub time_horizon: f32,
    /// Agents further apart in height than this are on different floors. Default 1.5.
    pub floor_gap: f32,
    /// A longer step is shortened to this many seconds. Default 0.1.
    pub max_seconds: f32,
    /// The seconds without headway after which an agent is stuck. Default 3.
    pub stuck_time: f32,
    /// The most nodes that path searches expand in a step, or 0 for any number. Default 8192.
    pub max_nodes: u32,
}

options_for! {
    options: IgraCrowdOptions => CrowdOptions {
        avoidance in AVOIDANCES, plane in PLANES, max_neighbors, neighbor_distance, time_horizon, floor_gap,
        max_seconds, stuck_time, max_nodes,
    }
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_options_init(options: *mut IgraCrowdOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_crowd_options_init", move || unsafe { options::init(options, size) })
}

/// Makes a crowd with no agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_create(options: *const IgraCrowdOptions, out: *mut IgraCrowd) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `out` to write.
    guard("igra_crowd_create", move || unsafe {
        args::output("out", out)?.write(IgraCrowd::new(Crowd::new(&IgraCrowdOptions::read(options)?)?)?)
    })
}

/// Sets what a unit of length costs in an area of a navigation mesh, from 1/1024 to 1024, for profile 0, which agents
/// start with. 0 closes the area, and its links. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_crowd_set_area_cost(crowd: IgraCrowd, area: u32, cost: f32) -> IgraStatus {
    guard("igra_crowd_set_area_cost", move || crowd.write("crowd")?.set_area_cost(area, cost))
}

/// Like `igra_crowd_set_area_cost`, for the agents of any profile. Each profile starts with every cost at 1. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_crowd_set_profile_area_cost(crowd: IgraCrowd, profile: u32, area: u32, cost: f32) -> IgraStatus {
    guard("igra_crowd_set_profile_area_cost", move || crowd.write("crowd")?.set_profile_area_cost(profile, area, cost))
}

/// Sets what a grid's terrain byte costs the agents of a profile, from 1/256 to 1024. 0 makes it a wall to them. Each
/// byte starts as its own cost. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_crowd_set_profile_terrain_cost(
    crowd: IgraCrowd,
    profile: u32,
    terrain: u32,
    cost: f32,
) -> IgraStatus {
    guard("igra_crowd_set_profile_terrain_cost", move || {
        let mut crowd = crowd.write("crowd")?;
        check_limit("terrain", terrain, u8::MAX)?;
        crowd.set_profile_terrain_cost(profile, terrain as u8, cost)
    })
}

/// Writes the crowd as bytes that load on any machine. The ground is saved apart. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_save(
    crowd: IgraCrowd,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_crowd_save", move || unsafe {
        let crowd = crowd.read("crowd")?;
        args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&crowd.save()?)
    })
}

/// Makes a crowd that carries on exactly as the saved one would, on equal ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_load(bytes: *const u8, size: u32, out: *mut IgraCrowd) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_crowd_load", move || unsafe {
        args::output("out", out)?.write(IgraCrowd::new(Crowd::load(args::saved(bytes, size)?)?)?)
    })
}

/// Frees the crowd.
#[unsafe(no_mangle)]
pub extern "C" fn igra_crowd_destroy(crowd: IgraCrowd) -> IgraStatus {
    guard("igra_crowd_destroy", move || crowd.destroy("crowd"))
}
