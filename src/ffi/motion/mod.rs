//! Particles, impacts and ballistics.

mod ballistics;
mod particles;
