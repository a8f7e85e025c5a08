//! Adding, commanding and asking after agents.

use super::object::IgraCrowd;
use crate::crowd::{Agent, AgentState, AgentStatus, Command};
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

/// Drop the goal, and stand.
pub const IGRA_CROWD_COMMAND_STOP: u32 = 0;
/// Find a path, and walk to within `distance` of `vector`. Repeating the current order changes nothing.
pub const IGRA_CROWD_COMMAND_MOVE_TO: u32 = 1;
/// Follow the step's flow field of index `field`, until its cost times the cell size is within `distance`.
pub const IGRA_CROWD_COMMAND_FOLLOW: u32 = 2;
/// Keep to the velocity `vector`, as far as the top speed, walls and others allow.
pub const IGRA_CROWD_COMMAND_SET_VELOCITY: u32 = 3;
/// Add `vector` to the velocity. The agent recovers at its acceleration, and keeps its orders.
pub const IGRA_CROWD_COMMAND_KNOCK: u32 = 4;
/// Jump to `vector`, at rest, and make for the same goal from there.
pub const IGRA_CROWD_COMMAND_TELEPORT: u32 = 5;
/// Freeze. Others walk round, and nothing pushes it.
pub const IGRA_CROWD_COMMAND_PAUSE: u32 = 6;
/// Carry on after a pause.
pub const IGRA_CROWD_COMMAND_RESUME: u32 = 7;
/// Leave the crowd, and free the id.
pub const IGRA_CROWD_COMMAND_REMOVE: u32 = 8;
const _: () = {
    assert!(IGRA_CROWD_COMMAND_STOP == Command::STOP);
    assert!(IGRA_CROWD_COMMAND_MOVE_TO == Command::MOVE_TO);
    assert!(IGRA_CROWD_COMMAND_FOLLOW == Command::FOLLOW);
    assert!(IGRA_CROWD_COMMAND_SET_VELOCITY == Command::SET_VELOCITY);
    assert!(IGRA_CROWD_COMMAND_KNOCK == Command::KNOCK);
    assert!(IGRA_CROWD_COMMAND_TELEPORT == Command::TELEPORT);
    assert!(IGRA_CROWD_COMMAND_PAUSE == Command::PAUSE);
    assert!(IGRA_CROWD_COMMAND_RESUME == Command::RESUME);
    assert!(IGRA_CROWD_COMMAND_REMOVE == Command::REMOVE);
};

/// An order for one agent.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCrowdCommand {
    /// The agent's id.
    pub agent: u32,
    /// An IGRA_CROWD_COMMAND_ constant. Leave the fields that it does not use at 0.
    pub kind: u32,
    /// A position or a velocity.
    pub vector: IgraVec3,
    /// How near to the goal is near enough.
    pub distance: f32,
    /// An index into the step's flow fields.
    pub field: u32,
}

/// It has no orders.
pub const IGRA_AGENT_IDLE: u32 = 0;
/// It is on its way.
pub const IGRA_AGENT_MOVING: u32 = 1;
/// It has reached its goal, or the group that stands round it.
pub const IGRA_AGENT_ARRIVED: u32 = 2;
/// It has made no headway for the crowd's stuck time, and keeps trying.
pub const IGRA_AGENT_STUCK: u32 = 3;
/// Its goal is out of reach, so it goes as near as it can.
pub const IGRA_AGENT_NO_PATH: u32 = 4;
/// It is crossing a link.
pub const IGRA_AGENT_ON_LINK: u32 = 5;
/// It is paused.
pub const IGRA_AGENT_PAUSED: u32 = 6;
/// It is waiting for a new path, and follows its old one meanwhile.
pub const IGRA_AGENT_PLANNING: u32 = 7;
const _: () = {
    assert!(IGRA_AGENT_IDLE == AgentStatus::IDLE.0);
    assert!(IGRA_AGENT_MOVING == AgentStatus::MOVING.0);
    assert!(IGRA_AGENT_ARRIVED == AgentStatus::ARRIVED.0);
    assert!(IGRA_AGENT_STUCK == AgentStatus::STUCK.0);
    assert!(IGRA_AGENT_NO_PATH == AgentStatus::NO_PATH.0);
    assert!(IGRA_AGENT_ON_LINK == AgentStatus::ON_LINK.0);
    assert!(IGRA_AGENT_PAUSED == AgentStatus::PAUSED.0);
    assert!(IGRA_AGENT_PLANNING == AgentStatus::PLANNING.0);
};

/// An agent as it is now.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraAgentState {
    /// Where its feet are.
    pub position: IgraVec3,
    /// In the crowd's plane.
    pub velocity: IgraVec3,
    /// What it is doing. One of IGRA_AGENT_*.
    pub status: u32,
    /// About how far it has to go, or the cost on a flow field. 0 without a goal or a way to it.
    pub remaining: f32,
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

/// Carries out commands in order, or none if one is bad. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_command(
    crowd: IgraCrowd,
    commands: *const IgraCrowdCommand,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `commands` to read.
    guard("igra_crowd_command", move || unsafe {
        let (mut crowd, count) = (crowd.write("crowd")?, args::count("count", count)?);
        crowd.command(args::slice("commands", commands, count)?)
    })
}

/// Writes where agents are and what they are doing. An id that is not in the crowd fails the call. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_states(
    crowd: IgraCrowd,
    ids: *const u32,
    count: u32,
    states: *mut IgraAgentState,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read, and `states` to write.
    guard("igra_crowd_states", move || unsafe {
        let (crowd, count) = (crowd.read("crowd")?, args::count("count", count)?);
        let ids: &[u32] = args::slice("ids", ids, count)?;
        let states = args::out_slice::<_, AgentState>("states", states, count)?;
        for (index, (&id, state)) in ids.iter().zip(states).enumerate() {
            state.set(crowd.state(id).map_err(|error| error.blaming("ids", Some(index)))?);
        }
        Ok(())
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
