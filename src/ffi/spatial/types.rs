//! What the KD-tree and the box tree share.

use crate::Result;
use crate::batch::Out;
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::options::{self, options_for};
use crate::ffi::types::*;
use crate::spatial::{self, NearestOptions, Neighbor};
use bytemuck::{Pod, Zeroable};

/// The most points or boxes in a tree, and the greatest k.
pub const IGRA_MAX_TREE_ITEMS: u32 = 67_108_864;
const _: () = assert!(IGRA_MAX_TREE_ITEMS as usize == spatial::MAX_ITEMS);

/// A query's layer mask that selects everything in a tree, even items on no layer.
pub const IGRA_ALL_LAYERS: u32 = 0xFFFF_FFFFu32;

/// An item found by a search.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNeighbor {
    /// IGRA_NO_ID in an unused slot.
    pub id: u32,
    /// The square of its distance from the query.
    pub distance_squared: f32,
}

/// What a whole batch of nearest queries may find. The default is any layer, any distance and nothing ignored.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNearestOptions {
    /// Set by `igra_nearest_options_init`.
    pub struct_size: u32,
    /// Finds items that share a bit with this. Default IGRA_ALL_LAYERS.
    pub layers: u32,
    /// Inclusive. Default infinity.
    pub max_distance: f32,
    /// Whether query i leaves out id i, for asking a tree about its own items. Default 0.
    pub ignore_self: u32,
}

options_for! { options: IgraNearestOptions => NearestOptions { layers, max_distance, ignore_self } }

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nearest_options_init(options: *mut IgraNearestOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_nearest_options_init", move || unsafe { options::init(options, size) })
}

type NearestOutputs<'a> = (&'a mut [Out<Neighbor>], &'a mut [Out<i32>]);

/// The outputs of a search for the `k` nearest.
#[inline(always)]
pub(super) unsafe fn nearest_outputs<'a>(
    count: usize,
    k: u32,
    neighbors: *mut IgraNeighbor,
    found: *mut i32,
) -> Result<NearestOutputs<'a>> {
    check_limit("k", k, IGRA_MAX_TREE_ITEMS)?;
    check_limit("count * k", count as u64 * u64::from(k), IGRA_MAX_COUNT)?;
    // SAFETY: the caller lends `neighbors` and `found` to write.
    unsafe {
        Ok((args::out_slice("neighbors", neighbors, count * k as usize)?, args::out_slice("found", found, count)?))
    }
}
