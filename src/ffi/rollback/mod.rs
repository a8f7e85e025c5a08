//! Rollback: the contract of every object that changes, histories and replays.

mod copies;
mod hashes;
mod history;
mod objects;
mod replay;
mod saves;

use super::collision::world::IgraWorld;
use super::crowd::object::IgraCrowd;
use super::inventory::slots::IgraInventory;
use super::match3::board::IgraMatch3;
use super::navmesh::bake::IgraNavBaker;
use super::navmesh::mesh::IgraNavMesh;
use super::navmesh::search::IgraNavSearch;
use super::path::flow_field::IgraFlowField;
use super::path::fog::IgraFog;
use super::path::graph::IgraGraph;
use super::path::graph_search::IgraGraphSearch;
use super::path::grid::IgraGrid;
use super::path::grid_search::IgraGridSearch;
use super::path::walkers::IgraGraphWalker;
use super::path::walkers::IgraGridWalker;
use super::save::bits::IgraBitVector;
use super::search::game::IgraGame;
use super::search::opponent::IgraOpponent;
use super::spatial::boxtree::IgraBoxTree;
use super::spatial::kdtree::IgraKdTree;
