//! Game search.

mod game;
