//! Stepping a crowd, on each kind of ground.

use super::object::IgraCrowd;
use crate::crowd::{Crowd, CrowdEventKind, Ground};
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::navmesh::mesh::IgraNavMesh;
use crate::ffi::path::flow_field::IgraFlowField;
use crate::ffi::path::grid::IgraGrid;
use crate::ffi::types::*;
use crate::path::FlowField;
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable};

/// The most flow fields in a crowd's step.
pub const IGRA_MAX_CROWD_FIELDS: u32 = 64;

/// It reached its goal, or the group that stands round it.
pub const IGRA_CROWD_EVENT_ARRIVED: u32 = 0;
/// It has made no headway for the crowd's stuck time.
pub const IGRA_CROWD_EVENT_STUCK: u32 = 1;
/// Its goal turned out to be out of reach.
pub const IGRA_CROWD_EVENT_NO_PATH: u32 = 2;
/// It began to cross a link.
pub const IGRA_CROWD_EVENT_LINK: u32 = 3;
const _: () = {
    assert!(IGRA_CROWD_EVENT_ARRIVED == CrowdEventKind::ARRIVED.0);
    assert!(IGRA_CROWD_EVENT_STUCK == CrowdEventKind::STUCK.0);
    assert!(IGRA_CROWD_EVENT_NO_PATH == CrowdEventKind::NO_PATH.0);
    assert!(IGRA_CROWD_EVENT_LINK == CrowdEventKind::LINK.0);
};

/// Something that happened in a step.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCrowdEvent {
    /// The agent's id.
    pub agent: u32,
    /// What happened. One of IGRA_CROWD_EVENT_*. More may follow.
    pub kind: u32,
    /// The link's index, or IGRA_NO_ID.
    pub link: u32,
}

type Array = (*mut IgraVec3, u32);

/// Checks the length of an array that has an element for each id.
pub(super) fn array_length(crowd: &Crowd, count: u32) -> Result<usize> {
    let (count, needed) = (args::count("count", count)?, crowd.id_count());
    if count < needed {
        return Err(Error::invalid("count", format_args!("is {count}, but the crowd's ids need arrays of {needed}")));
    }
    Ok(count)
}

unsafe fn step(
    crowd: &mut Crowd,
    seconds: f32,
    ground: Ground,
    positions: Array,
    velocities: Array,
    count: u32,
) -> Result {
    let count = array_length(crowd, count)?;
    // SAFETY: the caller lends each array to write, for `count` strides.
    let view = |names, (array, stride): Array| unsafe { args::strided_mut(names, array, stride, count) };
    let positions = view(["positions", "position_stride"], positions)?;
    let velocities =
        (!velocities.0.is_null()).then(|| view(["velocities", "velocity_stride"], velocities)).transpose()?;
    crowd.step(seconds, ground)?;
    crowd.write(positions, velocities)
}

/// Moves everyone on open ground, and writes each agent's position and velocity at its id. `count` is the arrays'
/// length, at least `igra_crowd_id_count`; elements of free ids are left as they are. `velocities` may be NULL.
/// A step of 0 seconds only puts agents on the ground, one past `max_seconds` is shortened to it, and one that is negative
/// or NaN is an error. One that runs out of memory may be partly taken; the next carries on. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_step(
    crowd: IgraCrowd,
    seconds: f32,
    positions: *mut IgraVec3,
    position_stride: u32,
    velocities: *mut IgraVec3,
    velocity_stride: u32,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `positions` and `velocities` to write.
    guard("igra_crowd_step", move || unsafe {
        step(
            &mut *crowd.write("crowd")?,
            seconds,
            Ground::Open,
            (positions, position_stride),
            (velocities, velocity_stride),
            count,
        )
    })
}

/// Like `igra_crowd_step`, on a grid with the flow fields that agents may follow. When the grid changes, agents whose
/// paths it touches find them again; advancing the fields is the caller's job. `velocities` may be NULL.
/// A writer of the crowd, and a reader of the grid and fields.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_step_on_grid(
    crowd: IgraCrowd,
    grid: IgraGrid,
    fields: *const IgraFlowField,
    field_count: u32,
    seconds: f32,
    positions: *mut IgraVec3,
    position_stride: u32,
    velocities: *mut IgraVec3,
    velocity_stride: u32,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `fields` to read, and `positions` and `velocities` to write.
    guard("igra_crowd_step_on_grid", move || unsafe {
        let (mut crowd, grid) = (crowd.write("crowd")?, grid.read("grid")?);
        check_limit("field_count", field_count, IGRA_MAX_CROWD_FIELDS)?;
        let handles: &[IgraFlowField] = args::slice("fields", fields, field_count as usize)?;
        let mut readers = [const { None }; IGRA_MAX_CROWD_FIELDS as usize];
        for (reader, handle) in readers.iter_mut().zip(handles) {
            *reader = Some(handle.read("fields")?);
        }
        let unused = FlowField::default();
        let fields = readers.each_ref().map(|reader| reader.as_deref().unwrap_or(&unused));
        let ground = Ground::Grid(&grid, &fields[..handles.len()]);
        step(&mut crowd, seconds, ground, (positions, position_stride), (velocities, velocity_stride), count)
    })
}

/// Like `igra_crowd_step`, on a navigation mesh. Given another mesh, or one that has changed, agents move onto it,
/// and those whose paths it touches find them again. `velocities` may be NULL. A writer of the crowd, and a reader of the mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_step_on_mesh(
    crowd: IgraCrowd,
    mesh: IgraNavMesh,
    seconds: f32,
    positions: *mut IgraVec3,
    position_stride: u32,
    velocities: *mut IgraVec3,
    velocity_stride: u32,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `positions` and `velocities` to write.
    guard("igra_crowd_step_on_mesh", move || unsafe {
        let mut crowd = crowd.write("crowd")?;
        mesh.query(|mesh| {
            step(
                &mut crowd,
                seconds,
                Ground::Mesh(mesh),
                (positions, position_stride),
                (velocities, velocity_stride),
                count,
            )
        })
    })
}

/// Writes what happened in the last step, in order of id. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_events(
    crowd: IgraCrowd,
    events: *mut IgraCrowdEvent,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `events` and `needed` to write.
    guard("igra_crowd_events", move || unsafe {
        let crowd = crowd.read("crowd")?;
        args::out_buffer("events", events, capacity, needed)?.copy_from(crowd.events())
    })
}
