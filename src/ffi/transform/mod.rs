//! Batched transforms.

mod apply;
mod matrices;
mod poses;
mod steps;

use super::args;
use crate::Result;
use crate::transform::{self, ForAllOrEach};
use bytemuck::Pod;

/// An array whose count is 1, for the whole batch, or the batch's own. `names` are those of the array and its count.
unsafe fn for_all_or_each<'a, C: Pod, T: Pod>(
    names: [&'static str; 2],
    (pointer, length): (*const C, u32),
    count: usize,
) -> Result<&'a [T]> {
    // SAFETY: the caller lends `pointer` to read.
    let values = unsafe { args::slice(names[0], pointer, args::count(names[1], length)?)? };
    ForAllOrEach::new(names[0], values, count).map(|_| values)
}

/// Fills the array called `out`.
unsafe fn fill<C: Pod, T: Pod + Send>(
    out: *mut C,
    count: usize,
    nanos_each: usize,
    value: impl Fn(usize) -> T + Sync,
) -> Result {
    // SAFETY: the caller lends `out` to write.
    transform::fill(unsafe { args::out_slice("out", out, count)? }, nanos_each, value);
    Ok(())
}
