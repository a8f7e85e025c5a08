//! Warm calls of the motion domain.
