//! The bit vector against a list of bools, and every kind of save against damage.

mod bits;
mod refusals;
mod samples;
mod under_way;
mod written;
