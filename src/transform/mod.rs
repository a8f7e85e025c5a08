//! Matrices and rotations, in 3D ([`Mat4`](glam::Mat4)) and 2D ([`Affine2`](glam::Affine2)).
//!
//! Matrices multiply column vectors, so in `a * b`, `b` applies first. Where a batch takes a slice "for all or for
//! each", the slice holds one element, or one per item.

mod apply;
mod batch;
pub mod build;
pub mod build_2d;
mod compose;
mod decompose;
mod hierarchy;
mod interpolate;
mod matrix;
mod points;
pub mod rotation;

pub use apply::{
    VectorKind, advance, invert, multiply, transform_boxes, transform_vectors, transform_vectors_in_place,
};
pub use compose::compose;
pub use decompose::{decompose, decompose_2d};
pub use hierarchy::world_matrices;
pub use interpolate::{lerp, lerp_angle, lerp_rotation, slerp};
pub use matrix::Matrix;
pub use points::{transform_points, transform_points_in_place};

pub(crate) use batch::{ForAllOrEach, fill};
