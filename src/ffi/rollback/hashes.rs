//! The hash of every object that changes.

use super::objects::{Kept, hash};
use super::{
    IgraBitVector, IgraBoxTree, IgraCrowd, IgraFlowField, IgraFog, IgraGame, IgraGraph, IgraGraphSearch,
    IgraGraphWalker, IgraGrid, IgraGridSearch, IgraGridWalker, IgraInventory, IgraKdTree, IgraMatch3, IgraNavBaker,
    IgraNavMesh, IgraNavSearch, IgraOpponent, IgraWorld,
};
use crate::ffi::guard::guard;
use crate::ffi::types::*;

/// Writes a hash of all that decides the world's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_hash(object: IgraWorld, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_world_hash", move || unsafe { hash(IgraWorld::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the crowd's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_crowd_hash(object: IgraCrowd, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_crowd_hash", move || unsafe { hash(IgraCrowd::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the grid's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_hash(object: IgraGrid, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_grid_hash", move || unsafe { hash(IgraGrid::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the field's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_flow_field_hash(object: IgraFlowField, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_flow_field_hash", move || unsafe { hash(IgraFlowField::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the fog's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_fog_hash(object: IgraFog, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_fog_hash", move || unsafe { hash(IgraFog::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the search's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_search_hash(object: IgraGridSearch, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_grid_search_hash", move || unsafe { hash(IgraGridSearch::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the walker's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_grid_walker_hash(object: IgraGridWalker, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_grid_walker_hash", move || unsafe { hash(IgraGridWalker::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the graph's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_hash(object: IgraGraph, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_graph_hash", move || unsafe { hash(IgraGraph::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the search's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_search_hash(object: IgraGraphSearch, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_graph_search_hash", move || unsafe { hash(IgraGraphSearch::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the walker's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_graph_walker_hash(object: IgraGraphWalker, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_graph_walker_hash", move || unsafe { hash(IgraGraphWalker::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the mesh's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_hash(object: IgraNavMesh, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_navmesh_hash", move || unsafe { hash(IgraNavMesh::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the search's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_search_hash(object: IgraNavSearch, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_nav_search_hash", move || unsafe { hash(IgraNavSearch::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the baker's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_baker_hash(object: IgraNavBaker, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_nav_baker_hash", move || unsafe { hash(IgraNavBaker::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the tree's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_hash(object: IgraKdTree, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_kdtree_hash", move || unsafe { hash(IgraKdTree::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the tree's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_hash(object: IgraBoxTree, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_boxtree_hash", move || unsafe { hash(IgraBoxTree::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the inventory's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_hash(object: IgraInventory, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_inventory_hash", move || unsafe { hash(IgraInventory::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the board's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_hash(object: IgraMatch3, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_match3_hash", move || unsafe { hash(IgraMatch3::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the game's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_hash(object: IgraGame, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_game_hash", move || unsafe { hash(IgraGame::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the opponent's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_opponent_hash(object: IgraOpponent, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_opponent_hash", move || unsafe { hash(IgraOpponent::HOLD, object.bits, out) })
}

/// Writes a hash of all that decides the vector's later answers, which is the same on every platform. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bit_vector_hash(object: IgraBitVector, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_bit_vector_hash", move || unsafe { hash(IgraBitVector::HOLD, object.bits, out) })
}
