//! Saved data: the one format that every object saves to, and a bit vector for a game's flags.

mod bits;
mod format;
mod list;

pub use bits::{BitVector, SetOperation};
pub(crate) use format::Format;
pub(crate) use list::{List, borrowed_list, list, optional_list, queue};
