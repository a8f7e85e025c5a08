//! Collision queries.

pub(super) mod body;
mod bounds;
mod cast;
mod characters;
mod contact;
mod mesh;
mod pairs;
mod planar;
mod planar_projectiles;
mod planar_query;
mod projectiles;
mod query;
mod sweep;
mod terrain;
pub(super) mod world;
