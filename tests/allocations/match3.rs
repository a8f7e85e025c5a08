//! Warm calls of the match3 domain.
