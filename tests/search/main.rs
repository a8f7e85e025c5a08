//! Game search against plain minimax and published answers.

mod solving;
