//! Collision queries.

mod cast;
mod mesh;
mod pairs;
