//! Nearest-target search.
