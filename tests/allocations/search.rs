//! Warm calls of the search domain.
