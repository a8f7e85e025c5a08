//! Adding agents, and their settings.

use super::object::IgraCrowd;
use crate::crowd::{self, Agent, AgentTraits};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable};

/// What an agent is like. Start from `igra_crowd_agent_init`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCrowdAgent {
    /// Where its feet are. Coordinates are within 1e7.
    pub position: IgraVec3,
    /// From 0.001 to 1e6. Default 0.5.
    pub radius: f32,
    /// From 0 to 1e6. Default 3.5.
    pub max_speed: f32,
    /// How fast it changes velocity of its own accord, from 0.001 to 1e9. It may brake harder to avoid a collision.
    /// Default 20.
    pub acceleration: f32,
    /// Agents make way for those with a higher priority. Default 0.
    pub priority: u32,
    /// The layers that it is on. Default 1.
    pub layers: u32,
    /// The layers that it keeps away from. Default all.
    pub avoids: u32,
}

/// Writes a person at the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_agent_init(out: *mut IgraCrowdAgent) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_crowd_agent_init", move || unsafe { args::write("out", out, Agent::at(glam::Vec3::ZERO)) })
}

/// The most sets of costs in a crowd.
pub const IGRA_MAX_CROWD_PROFILES: u32 = 32;
const _: () = assert!(IGRA_MAX_CROWD_PROFILES as usize == crowd::MAX_PROFILES);

/// The settings that most agents leave as they are. Start from `igra_agent_traits_init`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraAgentTraits {
    /// From 0.001 to 1e9. A knock is shared by mass with those that it throws the agent against. Default 1.
    pub mass: f32,
    /// In radians a second, from 0.001 up. It walks only roughly the way that it faces. Default infinity, which turns
    /// at once.
    pub turn_rate: f32,
    /// Which of the crowd's sets of costs it walks by, below 32. Default 0.
    pub profile: u32,
    /// Whether it waits at the start of each link, until the game finishes the link. Default no.
    pub manual_links: u32,
}

/// Writes the traits that a new agent has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_agent_traits_init(out: *mut IgraAgentTraits) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_agent_traits_init", move || unsafe { args::write("out", out, AgentTraits::default()) })
}

/// Adds agents that stand still, and writes their ids. Each takes the lowest id that is free. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_add(
    crowd: IgraCrowd,
    agents: *const IgraCrowdAgent,
    count: u32,
    ids: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `agents` to read, and `ids` to write.
    guard("igra_crowd_add", move || unsafe {
        let (mut crowd, count) = (crowd.write("crowd")?, args::count("count", count)?);
        crowd.add(args::slice("agents", agents, count)?, args::out_slice("ids", ids, count)?)
    })
}

/// Gives agents new sizes, speeds, priorities and layers. The positions are not used. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_set(
    crowd: IgraCrowd,
    ids: *const u32,
    agents: *const IgraCrowdAgent,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` and `agents` to read.
    guard("igra_crowd_set", move || unsafe {
        let (mut crowd, count) = (crowd.write("crowd")?, args::count("count", count)?);
        crowd.set(args::slice("ids", ids, count)?, args::slice("agents", agents, count)?)
    })
}

/// Gives agents new masses, turn rates and profiles, and says who crosses links by hand. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_set_traits(
    crowd: IgraCrowd,
    ids: *const u32,
    traits: *const IgraAgentTraits,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` and `traits` to read.
    guard("igra_crowd_set_traits", move || unsafe {
        let (mut crowd, count) = (crowd.write("crowd")?, args::count("count", count)?);
        crowd.set_traits(args::slice("ids", ids, count)?, args::slice("traits", traits, count)?)
    })
}

/// Writes one more than the highest id so far: the length that a step's arrays need. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_id_count(crowd: IgraCrowd, out: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_crowd_id_count", move || unsafe {
        let crowd = crowd.read("crowd")?;
        args::write("out", out, crowd.id_count() as u32)
    })
}
