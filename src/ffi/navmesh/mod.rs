//! Navigation meshes.

pub(super) mod mesh;
pub(super) mod query;
