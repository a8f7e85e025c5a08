//! A grid's life, its cells and its place in the world.

use super::grid_options::{IgraGridOptions, read_grid_options};
use crate::batch::Output;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::path::Grid;
use bytemuck::{Pod, Zeroable};
use glam::IVec2;

/// The greatest width or height of a grid, in cells.
pub const IGRA_MAX_GRID_SIDE: u32 = 16_384;
/// The most cells in a grid.
pub const IGRA_MAX_GRID_CELLS: u32 = 67_108_864;
const _: () = assert!(IGRA_MAX_GRID_SIDE == Grid::MAX_SIDE && IGRA_MAX_GRID_CELLS == Grid::MAX_CELLS);

/// A map of cells, each a wall or ground with a cost.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGrid {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraGrid => Grid);

/// A grid's size, state and options.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGridInfo {
    /// How many times a cell has changed since the grid was made or loaded.
    pub revision: u64,
    /// Cells in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// One of IGRA_NEIGHBORS_*.
    pub neighbors: u32,
    /// One of IGRA_CORNERS_*.
    pub corner_rule: u32,
    /// One of IGRA_GRID_PLANE_*.
    pub plane: u32,
    /// The grid's lowest corner in the world.
    pub origin: IgraVec3,
    /// The distance between the centres of two cells in a row.
    pub cell_size: f32,
    /// Padding, which is ignored.
    pub reserved: u32,
}

/// Makes a grid from one byte per cell, at y * width + x. 0 is a wall; otherwise a step into the cell costs its
/// length times the byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_create(
    width: u32,
    height: u32,
    terrain: *const u8,
    options: *const IgraGridOptions,
    out: *mut IgraGrid,
) -> IgraStatus {
    // SAFETY: the caller lends `terrain` and `options` to read, and `out` to write.
    guard("igra_grid_create", move || unsafe {
        let terrain = args::slice("terrain", terrain, Grid::cell_count(width, height)?)?;
        args::output("out", out)?.write(IgraGrid::new(Grid::new(
            width,
            height,
            terrain,
            &read_grid_options(options)?,
        )?)?)
    })
}

/// Describes the grid. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_info(grid: IgraGrid, out: *mut IgraGridInfo) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_grid_info", move || unsafe {
        let grid = grid.read("grid")?;
        let IgraGridOptions { neighbors, corner_rule, plane, origin, cell_size, .. } =
            IgraGridOptions::from_domain(&grid.options());
        let (revision, width, height) = (grid.revision(), grid.width(), grid.height());
        args::write(
            "out",
            out,
            IgraGridInfo { revision, width, height, neighbors, corner_rule, plane, origin, cell_size, reserved: 0 },
        )
    })
}

/// Writes 1 if the grid has the option `wide_lines`, and otherwise 0. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_has_wide_lines(grid: IgraGrid, out: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_grid_has_wide_lines", move || unsafe {
        args::write("out", out, u32::from(grid.read("grid")?.options().wide_lines))
    })
}

/// Writes the width * height bytes of the terrain as it is now. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_terrain(
    grid: IgraGrid,
    terrain: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `terrain` and `needed` to write.
    guard("igra_grid_terrain", move || unsafe {
        let grid = grid.read("grid")?;
        let buffer = args::out_buffer::<_, u8>("terrain", terrain, capacity, needed)?;
        let width = grid.width() as usize;
        buffer.items.chunks_exact_mut(width).zip(grid.rows()).for_each(|(out, row)| out.copy_from(row));
        buffer.finish(width * grid.height() as usize)
    })
}

/// Writes each cell's byte, or 0 for one that is off the grid. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_get_cells(
    grid: IgraGrid,
    cells: *const IgraCell,
    count: u32,
    terrain: *mut u8,
) -> IgraStatus {
    // SAFETY: the caller lends `cells` to read, and `terrain` to write.
    guard("igra_grid_get_cells", move || unsafe {
        let (grid, count) = (grid.read("grid")?, args::count("count", count)?);
        let (cells, terrain) = (args::slice("cells", cells, count)?, args::out_slice("terrain", terrain, count)?);
        terrain.set_each(cells.iter().map(|&cell| grid.terrain(cell)));
        Ok(())
    })
}

/// Gives each cell its new byte, in order, paying for the area that the change affects. A cell off the grid fails
/// the call. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_set_cells(
    grid: IgraGrid,
    cells: *const IgraCell,
    terrain: *const u8,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `cells` and `terrain` to read.
    guard("igra_grid_set_cells", move || unsafe {
        let (mut grid, count) = (grid.write("grid")?, args::count("count", count)?);
        grid.set_cells(args::slice("cells", cells, count)?, args::slice("terrain", terrain, count)?)
    })
}

/// Gives one byte to the rectangle of cells whose lowest corner is (x, y). The part off the grid is ignored. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_grid_fill(grid: IgraGrid, x: i32, y: i32, width: u32, height: u32, terrain: u32) -> IgraStatus {
    guard("igra_grid_fill", move || {
        let mut grid = grid.write("grid")?;
        grid.fill(IVec2::new(x, y), width, height, byte("terrain", terrain)?)
    })
}

pub(super) fn byte(argument: &'static str, value: u32) -> crate::Result<u8> {
    value.try_into().map_err(|_| crate::Error::invalid(argument, format_args!("is {value}, but must be from 0 to 255")))
}

/// Gives every cell a height above the origin, at y * width + x. Heights reach positions, sight and the limits on
/// steps, never costs. `count` is width * height, or 0 to make the grid flat again. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_set_heights(grid: IgraGrid, heights: *const f32, count: u32) -> IgraStatus {
    // SAFETY: the caller lends `heights` to read.
    guard("igra_grid_set_heights", move || unsafe {
        grid.write("grid")?.set_heights(args::slice("heights", heights, args::count("count", count)?)?)
    })
}

/// Writes the cell of a unit that is centred on each position; with a `unit_size` of 1, the cell that holds it.
/// The cell may be off the grid, and a position that is not finite gives (INT32_MIN, INT32_MIN). A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_world_to_cells(
    grid: IgraGrid,
    positions: *const IgraVec3,
    stride: u32,
    count: u32,
    unit_size: u32,
    cells: *mut IgraCell,
) -> IgraStatus {
    // SAFETY: the caller lends `positions` to read, and `cells` to write.
    guard("igra_grid_world_to_cells", move || unsafe {
        let (grid, count) = (grid.read("grid")?, args::count("count", count)?);
        let positions = args::strided(["positions", "stride"], positions, stride, count)?;
        grid.cells_at(positions, unit_size, args::out_slice("cells", cells, count)?)
    })
}

/// Writes the centre of a unit on each cell, at the cell's height; with a `unit_size` of 1, the cell's centre.
/// A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_cells_to_world(
    grid: IgraGrid,
    cells: *const IgraCell,
    count: u32,
    unit_size: u32,
    positions: *mut IgraVec3,
    stride: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `cells` to read, and `positions` to write.
    guard("igra_grid_cells_to_world", move || unsafe {
        let (grid, count) = (grid.read("grid")?, args::count("count", count)?);
        let positions = args::strided_mut(["positions", "stride"], positions, stride, count)?;
        grid.positions_of(args::slice("cells", cells, count)?, unit_size, positions)
    })
}

/// Writes the grid's options, terrain and heights as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_save(grid: IgraGrid, bytes: *mut u8, capacity: u32, needed: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_grid_save", move || unsafe {
        let grid = grid.read("grid")?;
        args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&grid.save()?)
    })
}

/// Makes a grid from a save of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_load(bytes: *const u8, size: u32, out: *mut IgraGrid) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_grid_load", move || unsafe {
        let (bytes, out) = (args::saved(bytes, size)?, args::output("out", out)?);
        out.write(IgraGrid::new(Grid::load(bytes)?)?)
    })
}

/// Frees the grid.
#[unsafe(no_mangle)]
pub extern "C" fn igra_grid_destroy(grid: IgraGrid) -> IgraStatus {
    guard("igra_grid_destroy", move || grid.destroy("grid"))
}
