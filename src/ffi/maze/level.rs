//! Generating a level, and reading what it holds.

use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::options::{self, options_for};
use crate::ffi::types::*;
use crate::maze::{self, Maze, MazeKind, MazeOptions, SpawnOptions, Tile};
use bytemuck::{Pod, Zeroable, cast, cast_slice};

/// The greatest width or height of a maze, in cells.
pub const IGRA_MAX_MAZE_SIDE: u32 = 16_384;
const _: () = assert!(IGRA_MAX_MAZE_SIDE == maze::MAX_SIDE);

/// Rooms in the leaves of a quadtree, joined by corridors.
pub const IGRA_MAZE_DUNGEON: u32 = 0;
/// A perfect maze of long, winding passages with few dead ends.
pub const IGRA_MAZE_WINDING: u32 = 1;
/// A perfect maze by Wilson's method: every possible maze is equally likely.
pub const IGRA_MAZE_UNBIASED: u32 = 2;
/// Natural caverns, joined by tunnels.
pub const IGRA_MAZE_CAVES: u32 = 3;
const _: () = assert!(IGRA_MAZE_CAVES == MazeKind::Caves as u32);

/// Solid rock that no floor touches.
pub const IGRA_TILE_VOID: u8 = 0;
/// Solid, and touches floor at an edge or a corner.
pub const IGRA_TILE_WALL: u8 = 1;
/// The floor of a room or a cavern.
pub const IGRA_TILE_ROOM: u8 = 2;
/// The floor of a corridor, a passage or a tunnel.
pub const IGRA_TILE_CORRIDOR: u8 = 3;
/// Floor where a corridor passes through a room's wall.
pub const IGRA_TILE_DOOR: u8 = 4;
const _: () = assert!(IGRA_TILE_DOOR == Tile::Door as u8);

/// A generated level. It never changes, so every call on it is a reader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMaze {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraMaze => Maze);

/// A rectangle of cells.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCellRect {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

/// A corridor between two rooms: an edge of the graph of rooms.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraRoomLink {
    /// The index of one room.
    pub from: u32,
    /// The index of the other, which is greater.
    pub to: u32,
    /// Whether it is an extra corridor, and not one of the spanning tree.
    pub is_loop: u32,
}

/// A cell of a dungeon's quadtree.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMazePartition {
    /// The cells that it covers.
    pub area: IgraCellRect,
    /// 0 for the whole level.
    pub depth: u32,
    /// The index of a leaf's room, or IGRA_NO_ID for a cell that was split.
    pub room: u32,
}

/// How to generate a level. The default is a quadtree dungeon that, from 24 cells a side, is 10% to 80% floor.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMazeOptions {
    /// Set by `igra_maze_options_init`.
    pub struct_size: u32,
    /// Dungeons: the shortest side of a room, in cells. Default 4.
    pub min_room_size: u32,
    /// Dungeons: the longest side of a room, in cells. Default 14.
    pub max_room_size: u32,
    /// The method of generation. One of IGRA_MAZE_*. Default IGRA_MAZE_DUNGEON.
    pub kind: u32,
    /// Dungeons: how many times the area may be split. Fewer splits give fewer rooms. Default 32.
    pub max_depth: u32,
    /// Dungeons and caves: the width of corridors and tunnels, in cells. Default 1.
    pub corridor_width: u32,
    /// Dungeons: the share, from 0 to 1, of neighbouring rooms that get a corridor which they do not need. Default
    /// 0.15.
    pub loops: f32,
    /// Perfect mazes: the share, from 0 to 1, of dead ends that are opened into loops. Default 0.
    pub braid: f32,
    /// Caves: the share of rock before smoothing, from 0 to 0.7. Default 0.47.
    pub cave_fill: f32,
    /// Caves: passes of smoothing, at most 32. Default 5.
    pub cave_smoothing: u32,
}

options_for! {
    options: IgraMazeOptions => MazeOptions {
        min_room_size, max_room_size, kind in MazeKind::ALL, max_depth, corridor_width, loops, braid, cave_fill,
        cave_smoothing,
    }
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_options_init(options: *mut IgraMazeOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_maze_options_init", move || unsafe { options::init(options, size) })
}

/// Where spawn points may lie. They never lie on a door, the entrance or the exit.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraSpawnOptions {
    /// Set by `igra_spawn_options_init`.
    pub struct_size: u32,
    /// The least distance between two points, in cells, in a straight line. Default 4.
    pub spacing: u32,
    /// The fewest steps from the entrance to a point. Default 0.
    pub entrance_distance: u32,
    /// Whether to keep out of the corridors of a level that has rooms or caverns. Default 1.
    pub rooms_only: u32,
}

options_for! { options: IgraSpawnOptions => SpawnOptions { spacing, entrance_distance, rooms_only } }

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_spawn_options_init(options: *mut IgraSpawnOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_spawn_options_init", move || unsafe { options::init(options, size) })
}

/// Generates a level. A seed with the same size and options gives the same level everywhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_create(
    seed: u64,
    width: u32,
    height: u32,
    options: *const IgraMazeOptions,
    out: *mut IgraMaze,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `out` to write.
    guard("igra_maze_create", move || unsafe {
        args::output("out", out)?.write(IgraMaze::new(Maze::generate(
            seed,
            width,
            height,
            &IgraMazeOptions::read(options)?,
        )?)?)
    })
}

/// Gives the level's size in cells. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_size(maze: IgraMaze, width: *mut u32, height: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `width` and `height` to write.
    guard("igra_maze_size", move || unsafe {
        let maze = maze.read("maze")?;
        let (width, height) = (args::output("width", width)?, args::output("height", height)?);
        width.write(maze.width())?;
        height.write(maze.height())
    })
}

/// Writes width * height bytes, ready for `igra_grid_create`: 1 for floor, 0 otherwise.
/// The border is solid, and all floor is connected through shared edges. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_terrain(
    maze: IgraMaze,
    terrain: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `terrain` and `needed` to write.
    guard("igra_maze_terrain", move || unsafe {
        let maze = maze.read("maze")?;
        let buffer = args::out_buffer("terrain", terrain, capacity, needed)?;
        if let Some(terrain) = buffer.items.get_mut(..maze.tiles().len()) {
            maze.write_terrain(terrain)?;
        }
        buffer.finish(maze.tiles().len())
    })
}

/// Writes one IGRA_TILE_* for each cell, at y * width + x. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_tiles(
    maze: IgraMaze,
    tiles: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `tiles` and `needed` to write.
    guard("igra_maze_tiles", move || unsafe {
        let maze = maze.read("maze")?;
        args::out_buffer::<_, u8>("tiles", tiles, capacity, needed)?.copy_from(cast_slice(maze.tiles()))
    })
}

/// Writes a dungeon's rooms, without their walls. Other kinds have none. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_rooms(
    maze: IgraMaze,
    rooms: *mut IgraCellRect,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `rooms` and `needed` to write.
    guard("igra_maze_rooms", move || unsafe {
        let maze = maze.read("maze")?;
        args::out_buffer("rooms", rooms, capacity, needed)?.copy_from(maze.rooms())
    })
}

/// Writes a dungeon's graph of rooms: the spanning tree first, then the loops. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_links(
    maze: IgraMaze,
    links: *mut IgraRoomLink,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `links` and `needed` to write.
    guard("igra_maze_links", move || unsafe {
        let maze = maze.read("maze")?;
        args::out_buffer("links", links, capacity, needed)?.copy_from(maze.links())
    })
}

/// Writes the cells of a dungeon's quadtree, each before its children. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_partitions(
    maze: IgraMaze,
    partitions: *mut IgraMazePartition,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `partitions` and `needed` to write.
    guard("igra_maze_partitions", move || unsafe {
        let maze = maze.read("maze")?;
        args::out_buffer("partitions", partitions, capacity, needed)?.copy_from(maze.partitions())
    })
}

/// Gives an entrance and an exit that are far apart, and the steps between them. The first call that needs them works
/// them out, and the level then keeps four more bytes a cell. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_route(
    maze: IgraMaze,
    entrance: *mut IgraCell,
    exit_cell: *mut IgraCell,
    steps: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `entrance`, `exit_cell` and `steps` to write.
    guard("igra_maze_route", move || unsafe {
        let maze = maze.read("maze")?;
        let entrance = args::output::<_, IgraCell>("entrance", entrance)?;
        let (exit, steps) = (args::output::<_, IgraCell>("exit_cell", exit_cell)?, args::output("steps", steps)?);
        let route = maze.route()?;
        entrance.write(cast(route.entrance))?;
        exit.write(cast(route.exit))?;
        steps.write(route.length)
    })
}

/// Writes each cell's steps from the entrance, across edges, or IGRA_NO_ID where it is solid. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_distances(
    maze: IgraMaze,
    distances: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `distances` and `needed` to write.
    guard("igra_maze_distances", move || unsafe {
        let maze = maze.read("maze")?;
        args::out_buffer("distances", distances, capacity, needed)?.copy_from(&maze.route()?.distances)
    })
}

/// Picks up to `count` seeded, spaced floor cells. `*found` says how many there was room for. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_spawn_points(
    maze: IgraMaze,
    seed: u64,
    count: u32,
    options: *const IgraSpawnOptions,
    points: *mut IgraCell,
    found: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `points` and `found` to write.
    guard("igra_maze_spawn_points", move || unsafe {
        let maze = maze.read("maze")?;
        let points = args::out_slice("points", points, args::count("count", count)?)?;
        let found = args::output("found", found)?;
        found.write(maze.spawn_points(seed, &IgraSpawnOptions::read(options)?, points)? as u32)
    })
}

/// Writes the level as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_save(maze: IgraMaze, bytes: *mut u8, capacity: u32, needed: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_maze_save", move || unsafe {
        let maze = maze.read("maze")?;
        args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&maze.save()?)
    })
}

/// Makes a level from what `igra_maze_save` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_maze_load(bytes: *const u8, size: u32, out: *mut IgraMaze) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_maze_load", move || unsafe {
        let (bytes, out) = (args::saved(bytes, size)?, args::output("out", out)?);
        out.write(IgraMaze::new(Maze::load(bytes)?)?)
    })
}

/// Frees the level.
#[unsafe(no_mangle)]
pub extern "C" fn igra_maze_destroy(maze: IgraMaze) -> IgraStatus {
    guard("igra_maze_destroy", move || maze.destroy("maze"))
}
