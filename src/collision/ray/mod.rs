//! Rays against each kind of shape.

pub mod triangle;
