//! What is near what: a KD-tree for points, and a quadtree and an octree for things with a size.
//!
//! Answers depend on the contents alone, never on the order of edits: equal distances go to the lowest id.

mod boxtree;
mod ids;
mod kdtree;
mod lists;
mod morton;
mod neighbor;
mod point;
mod save;

pub use boxtree::{BoxHit, BoxTree, MAX_COORDINATE, Octree, Quadtree, TreeCell};
pub use kdtree::{KdTree, Seeker, Sight, Target};
pub use neighbor::{NearestOptions, Neighbor};
pub use point::Point;
pub(crate) use save::saved_dimensions;

/// The most points or boxes in a tree.
pub const MAX_ITEMS: usize = 1 << 26;

/// A query's layer mask that selects everything, even items on no layer.
pub const ALL_LAYERS: u32 = u32::MAX;

#[inline(always)]
fn selects(query_layers: u32, item_layers: u32) -> bool {
    (query_layers & item_layers != 0) | (query_layers == ALL_LAYERS)
}
