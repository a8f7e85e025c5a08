//! Pathfinding.
