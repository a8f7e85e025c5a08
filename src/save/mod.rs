//! Saved data: the one format that every object saves to.

mod format;

pub use format::Format;
