//! Saved data.
