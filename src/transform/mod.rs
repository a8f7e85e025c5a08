//! Batched matrix work.

mod compose;
mod points;

pub use compose::compose;
pub use points::{transform_points, transform_points_in_place};
