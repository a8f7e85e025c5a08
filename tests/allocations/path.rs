//! Warm calls of the path domain.
