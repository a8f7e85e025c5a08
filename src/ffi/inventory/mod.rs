//! Inventories.

mod catalog;
mod changes;
pub(super) mod slots;
mod types;
