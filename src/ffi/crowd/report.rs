//! Asking after agents.

use super::agents::{IgraAgentTraits, IgraCrowdAgent};
use super::object::IgraCrowd;
use super::step::array_length;
use crate::Result;
use crate::crowd::{AgentProgress, AgentStatus, Crowd};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::navmesh::query::IgraNavStep;
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable};

/// It has no goal: it stands, or holds its position.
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
/// It is waiting for a path. Meanwhile it follows its old one, or makes straight for its goal.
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

/// It has no goal.
pub const IGRA_PROGRESS_NO_GOAL: u32 = 0;
/// It is getting on.
pub const IGRA_PROGRESS_UNDER_WAY: u32 = 1;
/// It waits for others who are on the move, and will get on when they do.
pub const IGRA_PROGRESS_QUEUED: u32 = 2;
/// Agents that are paused or hold their positions close every way. It tries again when they or the map change.
pub const IGRA_PROGRESS_TRAPPED: u32 = 3;
/// The map has no way to its goal.
pub const IGRA_PROGRESS_OUT_OF_REACH: u32 = 4;
/// It stands behind others who have arrived, and closes in when they leave.
pub const IGRA_PROGRESS_BEHIND_OTHERS: u32 = 5;
/// It is within the order's distance of its goal, or as near as walls let it come.
pub const IGRA_PROGRESS_IN_RANGE: u32 = 6;
/// It holds its position.
pub const IGRA_PROGRESS_HOLDING: u32 = 7;
const _: () = {
    assert!(IGRA_PROGRESS_NO_GOAL == AgentProgress::NO_GOAL.0);
    assert!(IGRA_PROGRESS_UNDER_WAY == AgentProgress::UNDER_WAY.0);
    assert!(IGRA_PROGRESS_QUEUED == AgentProgress::QUEUED.0);
    assert!(IGRA_PROGRESS_TRAPPED == AgentProgress::TRAPPED.0);
    assert!(IGRA_PROGRESS_OUT_OF_REACH == AgentProgress::OUT_OF_REACH.0);
    assert!(IGRA_PROGRESS_BEHIND_OTHERS == AgentProgress::BEHIND_OTHERS.0);
    assert!(IGRA_PROGRESS_IN_RANGE == AgentProgress::IN_RANGE.0);
    assert!(IGRA_PROGRESS_HOLDING == AgentProgress::HOLDING.0);
};

/// More about an agent than its state.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraAgentDetails {
    /// A unit vector in the crowd's plane.
    pub facing: IgraVec3,
    /// The point of its goal that is nearest, or its own position if it has none or follows a field.
    pub goal: IgraVec3,
    /// The next point of its path. On a link, that is where the link ends.
    pub next: IgraVec3,
    /// How it stands with its order. One of IGRA_PROGRESS_*.
    pub progress: u32,
}

unsafe fn report_each<C: Pod, T: Pod>(
    crowd: IgraCrowd,
    ids: *const u32,
    count: u32,
    (argument, out): (&'static str, *mut C),
    report: fn(&Crowd, u32) -> Result<T>,
) -> Result {
    let (crowd, count) = (crowd.read("crowd")?, args::count("count", count)?);
    // SAFETY: the caller lends `ids` to read, and `out` to write.
    let (ids, out): (&[u32], _) = unsafe { (args::slice("ids", ids, count)?, args::out_slice(argument, out, count)?) };
    for (index, (&id, out)) in ids.iter().zip(out).enumerate() {
        out.set(report(&crowd, id).map_err(|error| error.blaming("ids", Some(index)))?);
    }
    Ok(())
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
    guard("igra_crowd_states", move || unsafe { report_each(crowd, ids, count, ("states", states), Crowd::state) })
}

/// Writes how agents stand with their orders, and which way they face.
/// An id that is not in the crowd fails the call. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_details(
    crowd: IgraCrowd,
    ids: *const u32,
    count: u32,
    details: *mut IgraAgentDetails,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read, and `details` to write.
    guard("igra_crowd_details", move || unsafe { report_each(crowd, ids, count, ("details", details), Crowd::details) })
}

/// Writes what agents are like, with their present positions.
/// An id that is not in the crowd fails the call. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_settings(
    crowd: IgraCrowd,
    ids: *const u32,
    count: u32,
    agents: *mut IgraCrowdAgent,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read, and `agents` to write.
    guard("igra_crowd_settings", move || unsafe { report_each(crowd, ids, count, ("agents", agents), Crowd::settings) })
}

/// Writes the traits of agents. An id that is not in the crowd fails the call. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_traits(
    crowd: IgraCrowd,
    ids: *const u32,
    count: u32,
    traits: *mut IgraAgentTraits,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read, and `traits` to write.
    guard("igra_crowd_traits", move || unsafe { report_each(crowd, ids, count, ("traits", traits), Crowd::traits) })
}

/// Writes the serial number of the agent that has each id, or 0 where none has. An id has been reused if its serial
/// number has changed. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_serials(
    crowd: IgraCrowd,
    ids: *const u32,
    count: u32,
    serials: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read, and `serials` to write.
    guard("igra_crowd_serials", move || unsafe {
        report_each(crowd, ids, count, ("serials", serials), |crowd, id| Ok(crowd.serial(id).unwrap_or(0)))
    })
}

/// Writes every agent's state at its id, as a step writes positions. `count` is the array's length, at least
/// `igra_crowd_id_count`; elements of free ids are left as they are. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_write_states(
    crowd: IgraCrowd,
    states: *mut IgraAgentState,
    stride: u32,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `states` to write.
    guard("igra_crowd_write_states", move || unsafe {
        let crowd = crowd.read("crowd")?;
        crowd.write_states(args::strided_mut(["states", "stride"], states, stride, array_length(&crowd, count)?)?)
    })
}

/// Writes an agent's way, from where it is to where it will stop. It is empty for one without a goal, or on a field.
/// A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_path(
    crowd: IgraCrowd,
    id: u32,
    steps: *mut IgraNavStep,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `steps` and `needed` to write.
    guard("igra_crowd_path", move || unsafe {
        let crowd = crowd.read("crowd")?;
        args::out_buffer("steps", steps, capacity, needed)?
            .fill(|steps| crowd.path(id).map(|path| path.for_each(|step| steps.push(step))))
    })
}

/// Writes the agents on its floor whose rims are within `gap` of an agent's, nearest first. It sees those that a step
/// has put on the ground. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_neighbors(
    crowd: IgraCrowd,
    id: u32,
    gap: f32,
    ids: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` and `needed` to write.
    guard("igra_crowd_neighbors", move || unsafe {
        let (crowd, buffer) = (crowd.read("crowd")?, args::out_buffer::<_, u32>("ids", ids, capacity, needed)?);
        let found = crowd.neighbors(id, gap, buffer.items)?;
        buffer.finish(found)
    })
}
