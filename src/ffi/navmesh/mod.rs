//! Navigation meshes.

pub(super) mod bake;
mod drawing;
mod edit;
pub(super) mod mesh;
mod places;
pub(super) mod query;
pub(super) mod search;
mod tiles;
