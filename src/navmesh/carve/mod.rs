//! Carving: what is left of a tile's polygons once obstacles, volumes and an agent's clearance are taken out.
//! It is a function of the level as it stands, so it has no history.

mod cut;
mod flight;
mod footprint;
mod join;
mod split;

pub use cut::cut;
pub use flight::blocks_flight;
pub use join::join;

use super::level::Level;
use super::view::View;

/// A level, and the agent that it is carved for.
#[derive(Clone, Copy)]
pub struct Carving<'a> {
    pub level: &'a Level,
    pub clearance: f32,
    /// A bit for each area that the agent need not keep its clearance from.
    pub open: u32,
    /// Where there is a clearance: the level as it is carved for none.
    pub plain: Option<View<'a>>,
}
