//! Igra does a game's heavy work in batches, and gives the same bits on every machine.
//!
//! Each domain is a module with a safe API. Results go into the caller's buffers, so a warm frame allocates nothing.
//! The C ABI over these modules is declared in `include/igra.h`.

pub mod batch;
pub mod collision;
pub mod crowd;
mod error;
mod ffi;
mod geometry;
pub mod inventory;
pub mod match3;
pub mod math;
pub mod maze;
pub mod motion;
pub mod navmesh;
mod outcome;
mod pages;
pub mod path;
pub mod random;
pub mod replay;
pub mod rollback;
pub mod save;
pub mod search;
pub mod selftest;
pub mod spatial;
mod state;
pub mod transform;

pub use error::{Error, Result};
pub use glam;
pub use outcome::{NO_ID, Outcome};
