//! Saved data.

mod bits;
