//! Saved data: the one format that every object saves to, and a bit vector for a game's flags.

mod bits;
mod format;

pub use bits::{BitVector, SetOperation};
pub use format::Format;
