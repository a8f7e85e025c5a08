//! Crowds.

mod agents;
mod object;
mod step;
