//! Baking navigation meshes, at once or across frames.

use super::mesh::IgraNavMesh;
use crate::ffi::args;
use crate::ffi::collision::world::IgraWorld;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::options::{self, options_for};
use crate::ffi::path::{IgraWalkOptions, PLANES};
use crate::ffi::types::*;
use crate::navmesh::{self, BakeOptions, NavBaker, NavMesh};
use bytemuck::{Pod, Zeroable};

/// The most tiles in a navigation mesh.
pub const IGRA_MAX_NAVMESH_TILES: u32 = 262_144;
/// The drops and jumps that a bake finds have link ids from here on.
pub const IGRA_FIRST_BAKED_LINK: u32 = 1_073_741_824;
const _: () = assert!(
    IGRA_MAX_NAVMESH_TILES as usize == navmesh::MAX_TILES && IGRA_FIRST_BAKED_LINK == navmesh::FIRST_BAKED_LINK
);

/// How a navigation mesh is baked. Sizes of 0 follow from the walker's, so the defaults suit any unit of length.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraBakeOptions {
    /// Set by `igra_bake_options_init`.
    pub struct_size: u32,
    /// The plane that the floors roughly lie on. One of IGRA_GRID_PLANE_*. Default XZ.
    pub plane: u32,
    /// How far apart the level is sampled. Default 0, which is half the walker's radius.
    pub cell_size: f32,
    /// How many cells lie along a tile's side, from 8 to 256. Default 64.
    pub tile_cells: u32,
    /// How far the mesh's heights may be from the ground's. Default 0, which is 7% of the walker's height.
    pub height_error: f32,
    /// Islands smaller than this many times the square of the walker's radius are left out. Default 8.
    pub island_size: f32,
    /// Links are made down ledges up to this high. Default 0.
    pub max_drop: f32,
    /// Links are made over gaps up to this wide. Default 0.
    pub max_jump: f32,
    /// The area of those links. Default 0.
    pub link_area: u32,
    /// The area of the floor on each layer's colliders, or IGRA_NO_ID for no floor. The highest counts. Default 0.
    pub layer_areas: [u32; 32],
}

/// How far a bake has come.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraBakeProgress {
    /// The tiles that are baked.
    pub done: u32,
    /// The tiles that there are to bake.
    pub total: u32,
}

/// A bake that runs across frames, or on another thread, while the mesh and the world stay in use.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavBaker {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraNavBaker => NavBaker);

options_for!(options: IgraBakeOptions => BakeOptions {
    plane in PLANES, cell_size, tile_cells, height_error, island_size, max_drop, max_jump, link_area, layer_areas,
});

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bake_options_init(options: *mut IgraBakeOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_bake_options_init", move || unsafe { options::init(options, size) })
}

/// Where the walker can stand on the world's static colliders within the bounds, shrunk by its radius. A level with no
/// floor gives an empty mesh. A reader of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_bake(
    world: IgraWorld,
    bounds: *const IgraAabb,
    walk: *const IgraWalkOptions,
    options: *const IgraBakeOptions,
    out: *mut IgraNavMesh,
) -> IgraStatus {
    // SAFETY: the caller lends `bounds`, `walk` and `options` to read, and `out` to write.
    guard("igra_navmesh_bake", move || unsafe {
        let (world, bounds, out) = (world.read("world")?, args::input("bounds", bounds)?, args::output("out", out)?);
        out.write(IgraNavMesh::of(NavMesh::bake(
            &world,
            bounds,
            &IgraWalkOptions::read(walk)?,
            &IgraBakeOptions::read(options)?,
        )?)?)
    })
}

/// Makes a mesh whose tiles are yet to be baked or loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_create_empty(
    bounds: *const IgraAabb,
    walk: *const IgraWalkOptions,
    options: *const IgraBakeOptions,
    out: *mut IgraNavMesh,
) -> IgraStatus {
    // SAFETY: the caller lends `bounds`, `walk` and `options` to read, and `out` to write.
    guard("igra_navmesh_create_empty", move || unsafe {
        let (bounds, out) = (args::input("bounds", bounds)?, args::output("out", out)?);
        out.write(IgraNavMesh::of(NavMesh::empty(
            bounds,
            &IgraWalkOptions::read(walk)?,
            &IgraBakeOptions::read(options)?,
        )?)?)
    })
}

/// Bakes again the tiles that a change within the boxes can affect. A writer of the mesh, and a reader of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_rebake(
    mesh: IgraNavMesh,
    world: IgraWorld,
    changed: *const IgraAabb,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `changed` to read.
    guard("igra_navmesh_rebake", move || unsafe {
        mesh.change(|mesh| {
            mesh.rebake(&*world.read("world")?, args::slice("changed", changed, args::count("count", count)?)?)
        })
    })
}

/// Prepares to bake the tiles that a change within the boxes can affect, from the static colliders as they are now. It
/// needs neither object afterwards. A reader of both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_baker_create(
    mesh: IgraNavMesh,
    world: IgraWorld,
    changed: *const IgraAabb,
    count: u32,
    out: *mut IgraNavBaker,
) -> IgraStatus {
    // SAFETY: the caller lends `changed` to read, and `out` to write.
    guard("igra_nav_baker_create", move || unsafe {
        mesh.query(|mesh| {
            let (world, out) = (world.read("world")?, args::output("out", out)?);
            out.write(IgraNavBaker::new(NavBaker::new(
                mesh,
                &world,
                args::slice("changed", changed, args::count("count", count)?)?,
            )?)?)
        })
    })
}

/// Bakes up to `max_tiles` more tiles, or all that are left if that is 0. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_baker_advance(
    baker: IgraNavBaker,
    max_tiles: u32,
    out: *mut IgraBakeProgress,
) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_nav_baker_advance", move || unsafe {
        let mut baker = baker.write("baker")?;
        let (out, cancelled) = (args::output("out", out)?, baker.cancellation());
        out.write(baker.advance_until(max_tiles, &cancelled)?)
    })
}

/// Makes the call that is baking, if there is one, return once its present tiles are done. Never busy.
#[unsafe(no_mangle)]
pub extern "C" fn igra_nav_baker_cancel(baker: IgraNavBaker) -> IgraStatus {
    guard("igra_nav_baker_cancel", move || baker.cancel("baker"))
}

/// Gives the mesh all the tiles of a finished bake at once. A writer of the mesh, and a reader of the baker.
#[unsafe(no_mangle)]
pub extern "C" fn igra_navmesh_apply(mesh: IgraNavMesh, baker: IgraNavBaker) -> IgraStatus {
    guard("igra_navmesh_apply", move || mesh.change(|mesh| mesh.apply(&*baker.read("baker")?)))
}

/// Frees the baker. What it has baked is dropped, unless it was applied.
#[unsafe(no_mangle)]
pub extern "C" fn igra_nav_baker_destroy(baker: IgraNavBaker) -> IgraStatus {
    guard("igra_nav_baker_destroy", move || baker.destroy("baker"))
}
