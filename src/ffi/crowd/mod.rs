//! Crowds.

mod agents;
mod object;
mod orders;
mod report;
mod step;
