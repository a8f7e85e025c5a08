//! Crowds.

mod agents;
pub(super) mod object;
mod orders;
mod report;
mod step;
