//! Rollback and lockstep: a history of any objects and the game's own data, saves of the whole state, and the cause of a
//! desync. Igra carries no packets.

mod difference;
mod history;
mod snapshot;
mod track;

pub use crate::state::State;
pub use difference::Difference;
pub use history::History;
pub use snapshot::{SavedState, first_difference};

pub(crate) use snapshot::Snapshot;
