//! Fog of war.

use super::grid::{IgraGrid, byte};
use super::sight::{IgraSightOptions, IgraViewer, read_sight_options};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::path::{Fog, Visibility};
use bytemuck::{Pod, Zeroable};

/// The most teams of a fog.
pub const IGRA_MAX_FOG_TEAMS: u32 = 256;
const _: () = assert!(IGRA_MAX_FOG_TEAMS == Fog::MAX_TEAMS);

/// The team has never seen the cell.
pub const IGRA_VISIBILITY_HIDDEN: u32 = 0;
/// The team has seen the cell, but does not now.
pub const IGRA_VISIBILITY_EXPLORED: u32 = 1;
/// The team sees the cell now.
pub const IGRA_VISIBILITY_VISIBLE: u32 = 2;
const VISIBILITIES: [Visibility; 3] = [Visibility::Hidden, Visibility::Explored, Visibility::Visible];

/// What each team sees of a grid now, and what it has explored. A team takes 1 bit a cell, and another for each
/// doubling of its viewers. A viewer takes 64 bytes, and a bit for each cell of the square round its radius.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraFog {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraFog => Fog);

/// A fog's size.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraFogInfo {
    /// Cells in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The number of teams.
    pub team_count: u32,
}

/// Makes fog over all of a grid, for teams that are numbered from 0. A reader of the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_fog_create(
    grid: IgraGrid,
    teams: u32,
    options: *const IgraSightOptions,
    out: *mut IgraFog,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `out` to write.
    guard("igra_fog_create", move || unsafe {
        let (grid, out) = (grid.read("grid")?, args::output("out", out)?);
        out.write(IgraFog::new(Fog::new(&grid, teams, &read_sight_options(options)?)?)?)
    })
}

/// Describes the fog. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_fog_info(fog: IgraFog, out: *mut IgraFogInfo) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_fog_info", move || unsafe {
        let fog = fog.read("fog")?;
        args::write("out", out, IgraFogInfo { width: fog.width(), height: fog.height(), team_count: fog.team_count() })
    })
}

/// Takes all the viewers that there are now, and writes how many had to look again: those that differ from the one at
/// their place in the last update, and those near an edit of the grid. A writer, and a reader of the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_fog_update(
    fog: IgraFog,
    grid: IgraGrid,
    viewers: *const IgraViewer,
    count: u32,
    looked: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `viewers` to read, and `looked` to write.
    guard("igra_fog_update", move || unsafe {
        let (mut fog, grid, count) = (fog.write("fog")?, grid.read("grid")?, args::count("count", count)?);
        let (viewers, looked) = (args::slice("viewers", viewers, count)?, args::output("looked", looked)?);
        looked.write(fog.update(&grid, viewers)? as u32)
    })
}

/// Makes a team forget all but what it sees now. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_fog_forget(fog: IgraFog, team: u32) -> IgraStatus {
    guard("igra_fog_forget", move || fog.write("fog")?.forget(team))
}

/// Writes what a team knows of each cell, as one of IGRA_VISIBILITY_*. A cell off the grid is hidden. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_fog_visibility(
    fog: IgraFog,
    team: u32,
    cells: *const IgraCell,
    count: u32,
    visibilities: *mut u8,
) -> IgraStatus {
    // SAFETY: the caller lends `cells` to read, and `visibilities` to write.
    guard("igra_fog_visibility", move || unsafe {
        let (fog, count) = (fog.read("fog")?, args::count("count", count)?);
        fog.visibilities(
            team,
            args::slice("cells", cells, count)?,
            args::out_slice("visibilities", visibilities, count)?,
        )
    })
}

/// Sets a bit for each cell that a team knows at least as well as `least`, which is one of IGRA_VISIBILITY_*. Cell
/// i = y * width + x is bit i % 8 of byte i / 8. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_fog_bits(
    fog: IgraFog,
    team: u32,
    least: u32,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_fog_bits", move || unsafe {
        let (fog, bytes) = (fog.read("fog")?, args::out_buffer("bytes", bytes, capacity, needed)?);
        let needed = fog.write_bits(team, args::choice("least", least, &VISIBILITIES)?, bytes.items)?;
        bytes.finish(needed)
    })
}

/// Writes a byte for each cell, at y * width + x: `hidden`, `explored` or `visible`, each from 0 to 255. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_fog_texture(
    fog: IgraFog,
    team: u32,
    hidden: u32,
    explored: u32,
    visible: u32,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_fog_texture", move || unsafe {
        let (fog, bytes) = (fog.read("fog")?, args::out_buffer("bytes", bytes, capacity, needed)?);
        let shades = [byte("hidden", hidden)?, byte("explored", explored)?, byte("visible", visible)?];
        let needed = fog.write_texture(team, shades, bytes.items)?;
        bytes.finish(needed)
    })
}

/// Writes the fog as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_fog_save(fog: IgraFog, bytes: *mut u8, capacity: u32, needed: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_fog_save", move || unsafe {
        let fog = fog.read("fog")?;
        args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&fog.save()?)
    })
}

/// Makes a fog from a save of `size` bytes. In its first update, every viewer looks again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_fog_load(bytes: *const u8, size: u32, out: *mut IgraFog) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_fog_load", move || unsafe {
        let (bytes, out) = (args::saved(bytes, size)?, args::output("out", out)?);
        out.write(IgraFog::new(Fog::load(bytes)?)?)
    })
}

/// Frees the fog.
#[unsafe(no_mangle)]
pub extern "C" fn igra_fog_destroy(fog: IgraFog) -> IgraStatus {
    guard("igra_fog_destroy", move || fog.destroy("fog"))
}
