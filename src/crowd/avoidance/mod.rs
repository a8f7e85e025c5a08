//! Local avoidance: turns preferred velocities into safe ones.
//!
//! At a distance it is ORCA, optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011). ORCA has
//! no answer in a crush, so agents in touch follow one rule instead, after priority inheritance (Okumura and others,
//! 2019): an agent gives way to any that has precedence over it, and inherits that precedence to make room in its turn.
//! Hard constraints keep agents apart, and out of walls, whatever they intend.

mod agent_lanes;
mod choice;
mod choose;
mod contacts;
mod guards;
mod lanes;
mod large;
mod linear_program;
mod nearest;
mod spatial_hash;
mod wall_segments;

pub use choice::Choice;
pub use choose::{Avoider, Workspace};
pub use guards::{Guard, enforce, rehearse};
pub use large::Pairs;
pub use spatial_hash::{Cells, SpatialHash, Summary};

/// An agent considers this many large ones, besides its nearest neighbours.
const MOST_LARGE: usize = 4;
const MOST_CONSIDERED: usize = super::MAX_NEIGHBORS + MOST_LARGE;
/// Centres come no nearer than this much of the sum of their radii.
const CORE: f32 = 0.9;
/// Agents overlap this much only if they were added or teleported so. They may pass through each other to separate.
const MERGED: f32 = 0.8;
/// Within this, agents are in touch.
const TOUCH: f32 = 1.35;
