//! Orders, which stay alive: each step asks again whether an agent's order is met, and how urgently it wants to move.

mod command;
mod formation;
mod gatherings;
mod order;
mod precedence;
mod single_file;
mod steer;
mod taken_goals;

pub use command::Command;
pub use formation::{Formation, GroupOptions};
pub use gatherings::Gatherings;
pub use order::{Order, RIM_TO_RIM, track_quarries};
pub use single_file::{Passages, SingleFile};
pub use steer::Steering;
pub use taken_goals::check_places;
