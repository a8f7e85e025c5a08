//! What a game builds from a level: a path grid, colliders, a mesh and a minimap.

use super::level::{IgraCellRect, IgraMaze};
use crate::batch::Output;
use crate::error::check_capacity;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::options::{self, options_for};
use crate::ffi::path::PLANES;
use crate::ffi::path::{IgraGrid, IgraGridOptions, read_grid_options};
use crate::ffi::types::*;
use crate::maze::{GeometryOptions, MinimapOptions};
use bytemuck::{Pod, Zeroable};

/// How large a level's mesh is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMazeMeshSize {
    /// The number of positions, and so of normals and UVs.
    pub vertex_count: u32,
    /// Three for each triangle.
    pub index_count: u32,
    /// How many of the first indices are the floor's. The rest are the walls'.
    pub floor_index_count: u32,
}

/// Where a level lies in the world, and how its mesh and boxes are made.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMazeGeometryOptions {
    /// Set by `igra_maze_geometry_options_init`.
    pub struct_size: u32,
    /// The side of a cell. Default 1.
    pub cell_size: f32,
    /// How far walls rise from the floor. Default 2.
    pub wall_height: f32,
    /// The outer corner of cell (0, 0), on the floor. Default (0, 0, 0).
    pub origin: IgraVec3,
    /// Where the floor lies. One of IGRA_GRID_PLANE_*. Walls rise along y from XZ, the default, and towards -z from XY.
    pub plane: u32,
    /// Whether flat faces merge into large quads. Otherwise each cell has its own, for lighting by vertex. Default
    /// 1.
    pub merge_faces: u32,
    /// If above 0, the boxes end with one that lies under the whole level. Default 0.
    pub floor_thickness: f32,
}

options_for! {
    options: IgraMazeGeometryOptions => GeometryOptions {
        cell_size, wall_height, origin, plane in PLANES, merge_faces, floor_thickness,
    }
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_geometry_options_init(
    options: *mut IgraMazeGeometryOptions,
    size: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_maze_geometry_options_init", move || unsafe { options::init(options, size) })
}

/// How to draw a minimap. Colours are 0xRRGGBBAA.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMinimapOptions {
    /// Set by `igra_minimap_options_init`.
    pub struct_size: u32,
    /// Pixels along the side of a cell, from 1 to 64. Default 1.
    pub scale: u32,
    /// The colour of void. Default 0x00000000.
    pub void_color: u32,
    /// The colour of walls. Default 0x2B3042FF.
    pub wall_color: u32,
    /// The colour of rooms. Default 0xE8DFC8FF.
    pub room_color: u32,
    /// The colour of corridors. Default 0xB5AB94FF.
    pub corridor_color: u32,
    /// The colour of doors. Default 0xC8702EFF.
    pub door_color: u32,
    /// The colour of the entrance. Default 0x2EB85CFF.
    pub entrance_color: u32,
    /// The colour of the exit. Default 0xE03C3CFF.
    pub exit_color: u32,
}

options_for! {
    options: IgraMinimapOptions => MinimapOptions {
        scale, void_color, wall_color, room_color, corridor_color, door_color, entrance_color, exit_color,
    }
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_minimap_options_init(options: *mut IgraMinimapOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_minimap_options_init", move || unsafe { options::init(options, size) })
}

/// Makes a path grid on which floor costs 1. It does not depend on the level afterwards. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_path_grid(
    maze: IgraMaze,
    options: *const IgraGridOptions,
    out: *mut IgraGrid,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `out` to write.
    guard("igra_maze_path_grid", move || unsafe {
        let maze = maze.read("maze")?;
        args::output("out", out)?.write(IgraGrid::new(maze.path_grid(&read_grid_options(options)?)?)?)
    })
}

/// Writes few rectangles that cover every wall tile exactly once. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_wall_rects(
    maze: IgraMaze,
    rects: *mut IgraCellRect,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `rects` and `needed` to write.
    guard("igra_maze_wall_rects", move || unsafe {
        let maze = maze.read("maze")?;
        args::out_buffer("rects", rects, capacity, needed)?.copy_from(&maze.wall_rects()?)
    })
}

/// Writes colliders: a box for each wall rectangle, then the floor's if it has a thickness. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_boxes(
    maze: IgraMaze,
    options: *const IgraMazeGeometryOptions,
    boxes: *mut IgraAabb,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `boxes` and `needed` to write.
    guard("igra_maze_boxes", move || unsafe {
        let maze = maze.read("maze")?;
        args::out_buffer("boxes", boxes, capacity, needed)?
            .copy_from(&maze.boxes(&IgraMazeGeometryOptions::read(options)?)?)
    })
}

/// Writes one mesh for the level, without hidden faces, wound for Unity. UVs repeat once a cell. `normals` and `uvs`
/// may be NULL. `*needed` is written even when a capacity is too small. At most 134,217,728 vertices. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_mesh(
    maze: IgraMaze,
    options: *const IgraMazeGeometryOptions,
    positions: *mut IgraVec3,
    normals: *mut IgraVec3,
    uvs: *mut IgraVec2,
    vertex_capacity: u32,
    indices: *mut u32,
    index_capacity: u32,
    needed: *mut IgraMazeMeshSize,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `positions`, `normals`, `uvs`, `indices` and `needed` to write.
    guard("igra_maze_mesh", move || unsafe {
        let maze = maze.read("maze")?;
        let positions = args::out_slice("positions", positions, vertex_capacity as usize)?;
        let room = |is_null: bool| if is_null { 0 } else { positions.len() };
        let normals = args::out_slice("normals", normals, room(normals.is_null()))?;
        let uvs = args::out_slice("uvs", uvs, room(uvs.is_null()))?;
        let indices = args::out_slice("indices", indices, index_capacity as usize)?;
        let needed = args::output("needed", needed)?;
        let mesh = maze.mesh(&IgraMazeGeometryOptions::read(options)?)?;
        needed.write([mesh.positions.len(), mesh.indices.len(), mesh.floor_index_count].map(|count| count as u32))?;
        check_capacity("positions", positions.len(), mesh.positions.len())?;
        check_capacity("indices", indices.len(), mesh.indices.len())?;
        positions.set_each(mesh.positions);
        normals.set_each(mesh.normals);
        uvs.set_each(mesh.uvs);
        indices.set_each(mesh.indices);
        Ok(())
    })
}

/// Writes a picture of the level as red, green, blue and alpha bytes, from row 0: at most 1 GiB. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_minimap(
    maze: IgraMaze,
    options: *const IgraMinimapOptions,
    pixels: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `pixels` and `needed` to write.
    guard("igra_maze_minimap", move || unsafe {
        let maze = maze.read("maze")?;
        let (buffer, options) =
            (args::out_buffer("pixels", pixels, capacity, needed)?, IgraMinimapOptions::read(options)?);
        let size = maze.minimap_size(&options)?;
        if let Some(pixels) = buffer.items.get_mut(..size) {
            maze.minimap(&options, pixels)?;
        }
        buffer.finish(size)
    })
}

/// Gives the middle of each cell's floor, where these options put a level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_cells_to_world(
    cells: *const IgraCell,
    count: u32,
    options: *const IgraMazeGeometryOptions,
    positions: *mut IgraVec3,
    stride: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `options` and `cells` to read, and `positions` to write.
    guard("igra_maze_cells_to_world", move || unsafe {
        let (count, options) = (args::count("count", count)?, IgraMazeGeometryOptions::read(options)?);
        let cells = args::slice("cells", cells, count)?;
        options.cells_to_world(cells, args::strided_mut(["positions", "stride"], positions, stride, count)?)
    })
}

/// Gives the cell under each position, where these options put a level. It may be outside the level, and a
/// position that is not finite gives (INT32_MIN, INT32_MIN).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_world_to_cells(
    positions: *const IgraVec3,
    stride: u32,
    count: u32,
    options: *const IgraMazeGeometryOptions,
    cells: *mut IgraCell,
) -> IgraStatus {
    // SAFETY: the caller lends `options` and `positions` to read, and `cells` to write.
    guard("igra_maze_world_to_cells", move || unsafe {
        let (count, options) = (args::count("count", count)?, IgraMazeGeometryOptions::read(options)?);
        let positions = args::strided(["positions", "stride"], positions, stride, count)?;
        options.world_to_cells(positions, args::out_slice("cells", cells, count)?)
    })
}
