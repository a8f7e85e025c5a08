//! Warm calls of the crowd domain.
