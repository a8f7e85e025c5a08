//! Game search.

pub(super) mod game;
pub(super) mod opponent;
mod position;
mod rules;
mod subtree;
