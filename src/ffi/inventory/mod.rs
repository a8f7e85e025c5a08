//! Inventories.

mod catalog;
mod changes;
mod slots;
mod types;
