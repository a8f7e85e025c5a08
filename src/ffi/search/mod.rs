//! Game search.

mod game;
mod opponent;
mod position;
mod rules;
