//! Navigation meshes.

mod bake;
mod drawing;
mod edit;
pub(super) mod mesh;
mod places;
pub(super) mod query;
mod search;
mod tiles;
