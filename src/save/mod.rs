//! Saved data: the one format that every object saves to, and a bit vector for a game's flags.

mod bits;
mod format;
mod list;
mod saved_as;

pub use bits::{BitVector, SetOperation};
pub(crate) use list::{List, RAN_OUT_OF_MEMORY};
pub(crate) use {format::Body, format::Format, format::Stored, saved_as::saved_as};
