//! Warm calls of the inventory domain.
