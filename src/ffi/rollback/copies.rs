//! The copy of every object that changes. Each keeps its handle, and allocates nothing once it has been as large.

use super::objects::copy;
use super::{
    IgraBitVector, IgraBoxTree, IgraCrowd, IgraFlowField, IgraFog, IgraGame, IgraGraph, IgraGraphSearch,
    IgraGraphWalker, IgraGrid, IgraGridSearch, IgraGridWalker, IgraInventory, IgraKdTree, IgraMatch3, IgraNavBaker,
    IgraNavMesh, IgraNavSearch, IgraOpponent, IgraWorld,
};
use crate::ffi::guard::guard;
use crate::ffi::types::*;

/// Makes `world` the same as `source`, keeping its handle. A snapshot can be queried as it is, and shares static
/// colliders and meshes. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_world_copy(world: IgraWorld, source: IgraWorld) -> IgraStatus {
    guard("igra_world_copy", move || copy("world", world, source))
}

/// Makes `crowd` the same as `source`, keeping its handle. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_crowd_copy(crowd: IgraCrowd, source: IgraCrowd) -> IgraStatus {
    guard("igra_crowd_copy", move || copy("crowd", crowd, source))
}

/// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_grid_copy(object: IgraGrid, source: IgraGrid) -> IgraStatus {
    guard("igra_grid_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_flow_field_copy(object: IgraFlowField, source: IgraFlowField) -> IgraStatus {
    guard("igra_flow_field_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_fog_copy(object: IgraFog, source: IgraFog) -> IgraStatus {
    guard("igra_fog_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_grid_search_copy(object: IgraGridSearch, source: IgraGridSearch) -> IgraStatus {
    guard("igra_grid_search_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_grid_walker_copy(object: IgraGridWalker, source: IgraGridWalker) -> IgraStatus {
    guard("igra_grid_walker_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_graph_copy(object: IgraGraph, source: IgraGraph) -> IgraStatus {
    guard("igra_graph_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_graph_search_copy(object: IgraGraphSearch, source: IgraGraphSearch) -> IgraStatus {
    guard("igra_graph_search_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_graph_walker_copy(object: IgraGraphWalker, source: IgraGraphWalker) -> IgraStatus {
    guard("igra_graph_walker_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. They share their tiles. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_navmesh_copy(object: IgraNavMesh, source: IgraNavMesh) -> IgraStatus {
    guard("igra_navmesh_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. It stays on its own mesh. A writer, and a reader of
/// `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_nav_search_copy(object: IgraNavSearch, source: IgraNavSearch) -> IgraStatus {
    guard("igra_nav_search_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_nav_baker_copy(object: IgraNavBaker, source: IgraNavBaker) -> IgraStatus {
    guard("igra_nav_baker_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. Both have the same dimensions. A writer, and a reader of
/// `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_kdtree_copy(object: IgraKdTree, source: IgraKdTree) -> IgraStatus {
    guard("igra_kdtree_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. Both have the same dimensions. A writer, and a reader of
/// `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_boxtree_copy(object: IgraBoxTree, source: IgraBoxTree) -> IgraStatus {
    guard("igra_boxtree_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_inventory_copy(object: IgraInventory, source: IgraInventory) -> IgraStatus {
    guard("igra_inventory_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. It takes the undo history too. A writer, and a reader of
/// `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_match3_copy(object: IgraMatch3, source: IgraMatch3) -> IgraStatus {
    guard("igra_match3_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. It keeps its own table for solving. A writer, and a reader
/// of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_game_copy(object: IgraGame, source: IgraGame) -> IgraStatus {
    guard("igra_game_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_opponent_copy(object: IgraOpponent, source: IgraOpponent) -> IgraStatus {
    guard("igra_opponent_copy", move || copy("object", object, source))
}

/// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_bit_vector_copy(object: IgraBitVector, source: IgraBitVector) -> IgraStatus {
    guard("igra_bit_vector_copy", move || copy("object", object, source))
}
