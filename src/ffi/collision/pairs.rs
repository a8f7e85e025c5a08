//! The broad phase.

use crate::collision::aabb_pairs;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable};

/// Two ids or indices, with a < b.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraPair {
    /// The lower one.
    pub a: u32,
    /// The higher one.
    pub b: u32,
}

/// Every pair of boxes that overlap or touch, once, sorted by a and then b. A NaN or inside-out box fails the call.
/// With IGRA_BUFFER_TOO_SMALL, the buffer's contents are unspecified.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_aabb_pairs(
    boxes: *const IgraAabb,
    count: u32,
    pairs: *mut IgraPair,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `boxes` to read, and `pairs` and `needed` to write.
    guard("igra_aabb_pairs", move || unsafe {
        let boxes = args::slice("boxes", boxes, args::count("count", count)?)?;
        let pairs = args::out_buffer("pairs", pairs, capacity, needed)?;
        let found = aabb_pairs(boxes, pairs.items)?;
        pairs.finish(found)
    })
}
