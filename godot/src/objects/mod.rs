//! The classes that have no dimension.

mod game;
pub mod grid;
pub mod history;
mod library;
mod opponent;
mod script_rules;
