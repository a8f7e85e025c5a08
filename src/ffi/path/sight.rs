//! Fields of view.

use super::grid::IgraGrid;
use crate::Result;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::options::{self, Options};
use crate::ffi::types::*;
use crate::path::{SightOptions, Viewer};
use bytemuck::{Pod, Zeroable};

/// The greatest radius of a viewer, in cells.
pub const IGRA_MAX_SIGHT_RADIUS: u32 = 1024;
const _: () = assert!(IGRA_MAX_SIGHT_RADIUS == Viewer::MAX_RADIUS);

/// A unit that looks round. With only a cell and a radius, and zeros for the rest, it sees all round.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraViewer {
    /// Where it stands. From off the grid it sees nothing.
    pub cell: IgraCell,
    /// How far it sees: between centres on squares, and in steps on hexagons. Inclusive.
    pub radius: u32,
    /// The team whose fog it lifts.
    pub team: u32,
    /// Where its cone points in the grid's plane, at any length. With zero it sees all round.
    pub facing: IgraVec2,
    /// From the middle of the cone to its edge, in radians. Inclusive.
    pub half_angle: f32,
    /// How much higher its eyes are than the options say, as on a tower.
    pub elevation: f32,
}

/// What blocks sight. By default only walls do.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraSightOptions {
    /// Set by `igra_sight_options_init`.
    pub struct_size: u32,
    /// Whether ground blocks sight where it rises above the line from eye to eye. Default 0.
    pub use_heights: u32,
    /// How far above the ground both ends of that line are. Default 1.
    pub eye_height: f32,
    /// For each terrain byte, 0 if sight passes and anything else if not. By default only byte 0 is opaque.
    pub opaque: [u8; 256],
}

impl Options for IgraSightOptions {
    fn defaults() -> Self {
        let SightOptions { opaque, use_heights, eye_height } = SightOptions::default();
        Self { struct_size: 0, use_heights: use_heights.into(), eye_height, opaque: opaque.map(u8::from) }
    }
}

#[inline]
pub(super) unsafe fn read_sight_options(options: *const IgraSightOptions) -> Result<SightOptions> {
    // SAFETY: the caller lends `options` to read.
    let IgraSightOptions { use_heights, eye_height, opaque, .. } = unsafe { options::read(options)? };
    let use_heights = args::flag("options.use_heights", use_heights)?;
    Ok(SightOptions { opaque: opaque.map(|byte| byte != 0), use_heights, eye_height })
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_sight_options_init(options: *mut IgraSightOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_sight_options_init", move || unsafe { options::init(options, size) })
}

/// Lists the cells that a viewer sees, its own first and each once. The opaque cells that bound the view are among
/// them. Between two clear cells, sight is mutual. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_field_of_view(
    grid: IgraGrid,
    viewer: *const IgraViewer,
    options: *const IgraSightOptions,
    cells: *mut IgraCell,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `viewer` and `options` to read, and `cells` and `needed` to write.
    guard("igra_grid_field_of_view", move || unsafe {
        let (grid, viewer) = (grid.read("grid")?, args::input("viewer", viewer)?);
        let cells = args::out_buffer("cells", cells, capacity, needed)?;
        let needed = grid.field_of_view(viewer, &read_sight_options(options)?, cells.items)?;
        cells.finish(needed)
    })
}

/// For each viewer and its target, writes IGRA_FOUND if the target is in its field of view and IGRA_NONE if not; or
/// IGRA_START_OUTSIDE, IGRA_GOAL_OUTSIDE, or IGRA_INVALID_ITEM for a bad viewer. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_can_see(
    grid: IgraGrid,
    viewers: *const IgraViewer,
    targets: *const IgraCell,
    count: u32,
    options: *const IgraSightOptions,
    outcomes: *mut IgraOutcome,
) -> IgraStatus {
    // SAFETY: the caller lends `viewers`, `targets` and `options` to read, and `outcomes` to write.
    guard("igra_grid_can_see", move || unsafe {
        let (grid, count) = (grid.read("grid")?, args::count("count", count)?);
        let (viewers, targets) = (args::slice("viewers", viewers, count)?, args::slice("targets", targets, count)?);
        let outcomes = args::out_slice("outcomes", outcomes, count)?;
        grid.can_see(viewers, targets, &read_sight_options(options)?, outcomes)
    })
}
