//! Warm calls of the collision domain.
