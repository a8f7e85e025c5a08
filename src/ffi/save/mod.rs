//! Saved data.

pub(super) mod bits;
