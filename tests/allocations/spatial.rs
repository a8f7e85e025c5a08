//! Warm calls of the spatial domain.
