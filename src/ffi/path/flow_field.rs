//! Flow fields.

use super::grid::IgraGrid;
use super::grid_options::{IgraPathOptions, read_path_options};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::path::FlowField;
use bytemuck::{Pod, Zeroable};

/// The way to the cheapest of some goals from every cell of a grid. It takes 12 bytes a cell for each size of
/// unit that it serves.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraFlowField {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraFlowField => FlowField);

/// What a flow field says at one place. The other fields are 0 unless the outcome is IGRA_FOUND.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraFlowSample {
    /// IGRA_FOUND; IGRA_NONE on a wall, out of range or cut off; IGRA_IN_PROGRESS where an unfinished field has yet to
    /// come; IGRA_START_OUTSIDE off the grid; IGRA_INVALID_ITEM for a position that is not finite.
    pub outcome: IgraOutcome,
    /// The cost from this cell to its goal, so 0 on a goal.
    pub cost: f32,
    /// The unit vector in the grid's plane in which to walk: straight for the goal or the next corner, or 0 on a goal.
    pub direction: IgraVec3,
    /// The next cell of a cheapest path, or this one on a goal.
    pub next: IgraCell,
}

/// Makes a field with no goals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_flow_field_create(out: *mut IgraFlowField) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_flow_field_create", move || unsafe {
        args::output("out", out)?.write(IgraFlowField::new(FlowField::default())?)
    })
}

/// Drops the field and takes new goals, for `igra_flow_field_advance` to spread from. Those that are blocked or off
/// the grid are passed over. It reads the options that describe the unit, the snap radius, and the cost limit as the
/// field's range. A writer, and a reader of the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_flow_field_start(
    field: IgraFlowField,
    grid: IgraGrid,
    goals: *const IgraCell,
    goal_count: u32,
    options: *const IgraPathOptions,
) -> IgraStatus {
    // SAFETY: the caller lends `goals` and `options` to read.
    guard("igra_flow_field_start", move || unsafe {
        let (mut field, grid) = (field.write("field")?, grid.read("grid")?);
        let goals = args::slice("goals", goals, args::count("goal_count", goal_count)?)?;
        field.start(&grid, goals, &read_path_options(options, &mut None)?)
    })
}

/// Takes new goals and keeps the field, for `igra_flow_field_advance` to repair. A field that was never started has the
/// default options. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_flow_field_move_goals(
    field: IgraFlowField,
    goals: *const IgraCell,
    goal_count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `goals` to read.
    guard("igra_flow_field_move_goals", move || unsafe {
        field.write("field")?.move_goals(args::slice("goals", goals, args::count("goal_count", goal_count)?)?)
    })
}

/// Sets the sizes of unit that the field serves besides that of its options. Each is served as by a field of its own,
/// from the next `igra_flow_field_advance` on. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_flow_field_set_unit_sizes(
    field: IgraFlowField,
    sizes: *const u32,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `sizes` to read.
    guard("igra_flow_field_set_unit_sizes", move || unsafe {
        field.write("field")?.set_unit_sizes(args::slice("sizes", sizes, args::count("count", count)?)?)
    })
}

/// Works on up to `max_nodes` cells, or with 0 on all that are left, and repairs what edits of the grid and moves of
/// the goals have changed. Until then a cell keeps its old way. The outcome is IGRA_FOUND once the field is whole,
/// IGRA_IN_PROGRESS until then, or what is wrong with the first goal if none is usable. A writer, and a reader of the
/// grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_flow_field_advance(
    field: IgraFlowField,
    grid: IgraGrid,
    max_nodes: u64,
    outcome: *mut IgraOutcome,
) -> IgraStatus {
    // SAFETY: the caller lends `outcome` to write.
    guard("igra_flow_field_advance", move || unsafe {
        let (mut field, grid, outcome) = (field.write("field")?, grid.read("grid")?, args::output("outcome", outcome)?);
        outcome.write(field.advance(&grid, max_nodes)?)
    })
}

/// Samples the field at the centre of each unit, in world coordinates. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_flow_field_sample(
    field: IgraFlowField,
    positions: *const IgraVec3,
    stride: u32,
    count: u32,
    samples: *mut IgraFlowSample,
) -> IgraStatus {
    // SAFETY: the caller lends `positions` to read, and `samples` to write.
    guard("igra_flow_field_sample", move || unsafe {
        let (field, count) = (field.read("field")?, args::count("count", count)?);
        let positions = args::strided(["positions", "stride"], positions, stride, count)?;
        field.sample_all(positions, args::out_slice("samples", samples, count)?)
    })
}

/// Like `igra_flow_field_sample`, for units of one of the sizes that the field serves. Any other is refused. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_flow_field_sample_for(
    field: IgraFlowField,
    positions: *const IgraVec3,
    stride: u32,
    count: u32,
    unit_size: u32,
    samples: *mut IgraFlowSample,
) -> IgraStatus {
    // SAFETY: the caller lends `positions` to read, and `samples` to write.
    guard("igra_flow_field_sample_for", move || unsafe {
        let (field, count) = (field.read("field")?, args::count("count", count)?);
        let positions = args::strided(["positions", "stride"], positions, stride, count)?;
        field.sample_all_for(positions, unit_size, args::out_slice("samples", samples, count)?)
    })
}

/// Frees the field.
#[unsafe(no_mangle)]
pub extern "C" fn igra_flow_field_destroy(field: IgraFlowField) -> IgraStatus {
    guard("igra_flow_field_destroy", move || field.destroy("field"))
}
