//! Orders, which stay alive: each step asks again whether an agent's order is met, and how urgently it wants to move.

mod command;
mod crossed_goals;
mod formation;
mod gatherings;
mod order;
mod passages;
mod precedence;
mod single_file;
mod steer;
mod swap;
mod taken_goals;

pub use command::Command;
pub use formation::{Formation, GroupOptions, exchange_slots};
pub use gatherings::Gatherings;
pub use order::{Order, RIM_TO_RIM, track_quarries};
pub use passages::Passages;
pub use single_file::SingleFile;
pub use steer::Steering;
pub use swap::{MOST_MEMBERS, Member, Phase, Swap, Swaps};
pub use taken_goals::check_places;
