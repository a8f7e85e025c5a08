//! A navigation mesh's tiles, one by one.

use super::mesh::IgraNavMesh;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable};

/// A part of a navigation mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavTile {
    /// The same for as long as the mesh lives, and in every mesh that was baked with the same bounds and options.
    pub id: u32,
    /// How many convex polygons it has now.
    pub polygon_count: u32,
    /// All that it can hold.
    pub bounds: IgraAabb,
}

/// A number that rises with each change. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_revision(mesh: IgraNavMesh, revision: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `revision` to write.
    guard("igra_navmesh_revision", move || unsafe {
        mesh.query(|mesh| args::write("revision", revision, mesh.revision()))
    })
}

/// Writes the tiles whose floor or links have changed after a revision. After 0, that is all that ever had any. A
/// reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_changed_tiles(
    mesh: IgraNavMesh,
    since_revision: u64,
    tiles: *mut IgraNavTile,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `tiles` and `needed` to write.
    guard("igra_navmesh_changed_tiles", move || unsafe {
        mesh.query(|mesh| {
            args::out_buffer("tiles", tiles, capacity, needed)?.fill(|list| {
                mesh.changed_tiles(since_revision).for_each(|tile| list.push(tile));
                Ok(())
            })
        })
    })
}

/// Empties tiles of a baked mesh. Obstacles and links there stay, for when the floor comes back. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_remove_tiles(mesh: IgraNavMesh, ids: *const u32, count: u32) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read.
    guard("igra_navmesh_remove_tiles", move || unsafe {
        mesh.change(|mesh| mesh.remove_tiles(args::slice("ids", ids, args::count("count", count)?)?))
    })
}

/// Writes one tile of a baked mesh as it was baked, without obstacles or added links. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_save_tile(
    mesh: IgraNavMesh,
    id: u32,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_navmesh_save_tile", move || unsafe {
        mesh.query(|mesh| args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&mesh.save_tile(id)?))
    })
}

/// Puts a saved tile of `size` bytes in its place, and writes its id. The mesh must have the bounds and options of the
/// tile's own. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_load_tile(
    mesh: IgraNavMesh,
    bytes: *const u8,
    size: u32,
    id: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `id` to write.
    guard("igra_navmesh_load_tile", move || unsafe {
        mesh.change(|mesh| {
            let (bytes, id) = (args::saved(bytes, size)?, args::output("id", id)?);
            id.write(mesh.load_tile(bytes)?)
        })
    })
}
