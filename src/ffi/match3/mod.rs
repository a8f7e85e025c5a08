//! Match-3 rules.

mod board;
mod types;
