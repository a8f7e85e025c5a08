//! Generated levels.

mod geometry;
mod level;
