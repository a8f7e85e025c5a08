//! Saves of the searches, planners and trees. Objects that a level is made of have theirs beside their other calls.

use super::objects::{Kept, save};
use super::{
    IgraBoxTree, IgraFlowField, IgraGraphSearch, IgraGraphWalker, IgraGridSearch, IgraGridWalker, IgraKdTree,
    IgraNavBaker, IgraNavMesh, IgraNavSearch, IgraOpponent,
};
use crate::Result;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::spatial::Either;
use crate::ffi::types::*;
use crate::navmesh::{NavBaker, NavSearch};
use crate::path::{FlowField, GraphSearch, GraphWalker, GridSearch, GridWalker};
use crate::search::Opponent;
use crate::spatial::{BoxTree, KdTree, saved_dimensions};

unsafe fn load<H: Handle + bytemuck::Pod>(
    bytes: *const u8,
    size: u32,
    out: *mut H,
    load: impl FnOnce(&[u8]) -> Result<H::Object>,
) -> Result {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    let (bytes, out) = unsafe { (args::saved(bytes, size)?, args::output("out", out)?) };
    out.write(H::new(load(bytes)?)?)
}

fn load_tree<Flat, Solid>(
    bytes: &[u8],
    flat: fn(&[u8]) -> Result<Flat>,
    solid: fn(&[u8]) -> Result<Solid>,
) -> Result<Either<Flat, Solid>> {
    if saved_dimensions(bytes) == Some(2) { flat(bytes).map(Either::Flat) } else { solid(bytes).map(Either::Solid) }
}

/// Writes the field as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_flow_field_save(
    object: IgraFlowField,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_flow_field_save", move || unsafe { save(IgraFlowField::HOLD, object.bits, bytes, capacity, needed) })
}

/// Makes a field from a save of `size` bytes. It carries on exactly as the saved one would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_flow_field_load(bytes: *const u8, size: u32, out: *mut IgraFlowField) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_flow_field_load", move || unsafe { load(bytes, size, out, FlowField::load) })
}

/// Writes the search as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_search_save(
    object: IgraGridSearch,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_grid_search_save", move || unsafe { save(IgraGridSearch::HOLD, object.bits, bytes, capacity, needed) })
}

/// Makes a search from a save of `size` bytes. It carries on exactly as the saved one would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_search_load(bytes: *const u8, size: u32, out: *mut IgraGridSearch) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_grid_search_load", move || unsafe { load(bytes, size, out, GridSearch::load) })
}

/// Writes the walker as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_walker_save(
    object: IgraGridWalker,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_grid_walker_save", move || unsafe { save(IgraGridWalker::HOLD, object.bits, bytes, capacity, needed) })
}

/// Makes a walker from a save of `size` bytes. It carries on exactly as the saved one would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_walker_load(bytes: *const u8, size: u32, out: *mut IgraGridWalker) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_grid_walker_load", move || unsafe { load(bytes, size, out, GridWalker::load) })
}

/// Writes the search as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_search_save(
    object: IgraGraphSearch,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_graph_search_save", move || unsafe {
        save(IgraGraphSearch::HOLD, object.bits, bytes, capacity, needed)
    })
}

/// Makes a search from a save of `size` bytes. It carries on exactly as the saved one would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_search_load(bytes: *const u8, size: u32, out: *mut IgraGraphSearch) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_graph_search_load", move || unsafe { load(bytes, size, out, GraphSearch::load) })
}

/// Writes the walker as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_walker_save(
    object: IgraGraphWalker,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_graph_walker_save", move || unsafe {
        save(IgraGraphWalker::HOLD, object.bits, bytes, capacity, needed)
    })
}

/// Makes a walker from a save of `size` bytes. It carries on exactly as the saved one would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_walker_load(bytes: *const u8, size: u32, out: *mut IgraGraphWalker) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_graph_walker_load", move || unsafe { load(bytes, size, out, GraphWalker::load) })
}

/// Writes the search as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_search_save(
    object: IgraNavSearch,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_nav_search_save", move || unsafe { save(IgraNavSearch::HOLD, object.bits, bytes, capacity, needed) })
}

/// Makes a search from a save of `size` bytes. It carries on exactly as the saved one would. It keeps the mesh alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_search_load(
    mesh: IgraNavMesh,
    bytes: *const u8,
    size: u32,
    out: *mut IgraNavSearch,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_nav_search_load", move || unsafe {
        let mesh = mesh.read("mesh")?;
        load(bytes, size, out, |bytes| Ok((NavSearch::load(bytes)?, mesh.clone())))
    })
}

/// Writes the baker as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_baker_save(
    object: IgraNavBaker,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_nav_baker_save", move || unsafe { save(IgraNavBaker::HOLD, object.bits, bytes, capacity, needed) })
}

/// Makes a baker from a save of `size` bytes, and bakes again the tiles that were done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_baker_load(bytes: *const u8, size: u32, out: *mut IgraNavBaker) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_nav_baker_load", move || unsafe { load(bytes, size, out, NavBaker::load) })
}

/// Writes the tree as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_save(
    object: IgraKdTree,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_kdtree_save", move || unsafe { save(IgraKdTree::HOLD, object.bits, bytes, capacity, needed) })
}

/// Makes a tree from a save of `size` bytes, with the dimensions that it had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_load(bytes: *const u8, size: u32, out: *mut IgraKdTree) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_kdtree_load", move || unsafe {
        load(bytes, size, out, |bytes| load_tree(bytes, KdTree::load, KdTree::load))
    })
}

/// Writes the tree as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_save(
    object: IgraBoxTree,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_boxtree_save", move || unsafe { save(IgraBoxTree::HOLD, object.bits, bytes, capacity, needed) })
}

/// Makes a tree from a save of `size` bytes, with the dimensions that it had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_load(bytes: *const u8, size: u32, out: *mut IgraBoxTree) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_boxtree_load", move || unsafe {
        load(bytes, size, out, |bytes| load_tree(bytes, BoxTree::load, BoxTree::load))
    })
}

/// Writes the opponent as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_opponent_save(
    object: IgraOpponent,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_opponent_save", move || unsafe { save(IgraOpponent::HOLD, object.bits, bytes, capacity, needed) })
}

/// Makes an opponent from a save of `size` bytes. It carries on exactly as the saved one would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_opponent_load(bytes: *const u8, size: u32, out: *mut IgraOpponent) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_opponent_load", move || unsafe { load(bytes, size, out, Opponent::load) })
}
