//! Giving agents orders.

use super::object::IgraCrowd;
use crate::crowd::{self, Command, Formation, GroupOptions};
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::options::{self, options_for};
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable};

/// The most points in a path that an agent is given.
pub const IGRA_MAX_CROWD_PATH_POINTS: u32 = 65_536;
const _: () = assert!(IGRA_MAX_CROWD_PATH_POINTS as usize == crowd::MAX_PATH_POINTS);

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
/// Drop the goal, and stand firm. Others route round, and only a knock moves it. The next order ends this.
pub const IGRA_CROWD_COMMAND_HOLD: u32 = 9;
/// Keep within `distance` of the agent whose id is `field`, rim to rim. If that one is removed, this one stops with
/// IGRA_AGENT_NO_PATH.
pub const IGRA_CROWD_COMMAND_CHASE: u32 = 10;
/// Land at the end of the link that the agent is on, if any, and carry on.
pub const IGRA_CROWD_COMMAND_FINISH_LINK: u32 = 11;
/// Turn to the direction `vector`, until it has somewhere else to look.
pub const IGRA_CROWD_COMMAND_FACE: u32 = 12;
/// Stand at `vector`, which is nearby, and keep the velocity and the path, as for root motion. Not while on a link.
pub const IGRA_CROWD_COMMAND_REPOSITION: u32 = 13;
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
    assert!(IGRA_CROWD_COMMAND_HOLD == Command::HOLD);
    assert!(IGRA_CROWD_COMMAND_CHASE == Command::CHASE);
    assert!(IGRA_CROWD_COMMAND_FINISH_LINK == Command::FINISH_LINK);
    assert!(IGRA_CROWD_COMMAND_FACE == Command::FACE);
    assert!(IGRA_CROWD_COMMAND_REPOSITION == Command::REPOSITION);
};

/// An order for one agent.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCrowdCommand {
    /// The agent's id.
    pub agent: u32,
    /// An IGRA_CROWD_COMMAND_ constant. Leave the fields that it does not use at 0.
    pub kind: u32,
    /// A position, a velocity or a direction.
    pub vector: IgraVec3,
    /// How near to the goal is near enough.
    pub distance: f32,
    /// An index into the step's flow fields, or the id of an agent to chase.
    pub field: u32,
}

/// As the group stands now.
pub const IGRA_FORMATION_PRESENT: u32 = 0;
/// Side by side.
pub const IGRA_FORMATION_LINE: u32 = 1;
/// One behind another.
pub const IGRA_FORMATION_COLUMN: u32 = 2;
/// In about as many rows as columns.
pub const IGRA_FORMATION_BOX: u32 = 3;
const FORMATIONS: [Formation; 4] = [Formation::Present, Formation::Line, Formation::Column, Formation::Box];

/// How a group moves.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGroupOptions {
    /// Set by `igra_group_options_init`.
    pub struct_size: u32,
    /// Its shape. One of IGRA_FORMATION_*. Default PRESENT.
    pub formation: u32,
    /// Between the centres of neighbours in a line, column or box. It is raised to 2.4 times the largest radius.
    /// Default 0.
    pub spacing: f32,
    /// The way that a line, column or box faces. Default zero, which is from the group to its goal.
    pub facing: IgraVec3,
    /// How near to its slot is near enough for a member. Default 0.
    pub distance: f32,
}

options_for! {
    options: IgraGroupOptions => GroupOptions { formation in FORMATIONS, spacing, facing, distance }
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_group_options_init(options: *mut IgraGroupOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_group_options_init", move || unsafe { options::init(options, size) })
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

/// Sends agents to slots round a goal, with one search. They keep to the pace of the slowest, close up where the way is
/// narrow, and form again beyond. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_move_group(
    crowd: IgraCrowd,
    ids: *const u32,
    count: u32,
    goal: *const IgraVec3,
    options: *const IgraGroupOptions,
) -> IgraStatus {
    // SAFETY: the caller lends `ids`, `goal` and `options` to read.
    guard("igra_crowd_move_group", move || unsafe {
        let (mut crowd, count) = (crowd.write("crowd")?, args::count("count", count)?);
        crowd.move_group(
            args::slice("ids", ids, count)?,
            *args::input("goal", goal)?,
            &IgraGroupOptions::read(options)?,
        )
    })
}

/// Sends agents to within `gap` of a box, from their rims. `rotation` turns the box about its centre, and may be NULL.
/// A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_approach(
    crowd: IgraCrowd,
    ids: *const u32,
    count: u32,
    bounds: *const IgraAabb,
    rotation: *const IgraQuat,
    gap: f32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids`, `bounds` and `rotation` to read.
    guard("igra_crowd_approach", move || unsafe {
        let (mut crowd, count) = (crowd.write("crowd")?, args::count("count", count)?);
        let rotation = args::optional_slice("rotation", rotation, 1)?.map_or(glam::Quat::IDENTITY, |one| one[0]);
        crowd.approach(args::slice("ids", ids, count)?, args::input("bounds", bounds)?, rotation, gap)
    })
}

/// Sends an agent by some points in turn, to within `distance` of the last. It finds its own way round what lies between
/// two of them. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_set_path(
    crowd: IgraCrowd,
    id: u32,
    points: *const IgraVec3,
    count: u32,
    distance: f32,
) -> IgraStatus {
    // SAFETY: the caller lends `points` to read.
    guard("igra_crowd_set_path", move || unsafe {
        let mut crowd = crowd.write("crowd")?;
        check_limit("count", count, IGRA_MAX_CROWD_PATH_POINTS)?;
        crowd.set_path(id, args::slice("points", points, count as usize)?, distance)
    })
}
