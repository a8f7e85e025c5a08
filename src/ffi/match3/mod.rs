//! Match-3 rules.

pub(super) mod board;
mod types;
