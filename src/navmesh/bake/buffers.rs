//! Sizing the scratch buffers. Each tile does it dozens of times, so it is kept out of line.

use crate::Result;
use crate::batch::memory::TryVec;

/// For a buffer whose elements will all be written, so that what they hold does not matter.
#[inline(never)]
pub fn resize<T: Copy>(items: &mut Vec<T>, length: usize, value: T) -> Result {
    items.truncate(length);
    items.try_reserve(length - items.len())?;
    // This loop is not unrolled, as that of `Vec::resize` is for each type.
    while items.len() < length {
        items.push(value);
    }
    Ok(())
}

/// Makes it `length` copies of `value`.
#[inline(never)]
pub fn refill<T: Copy>(items: &mut Vec<T>, length: usize, value: T) -> Result {
    items.clear();
    items.try_resize(length, value)
}

/// Like [`resize`], but never shortens it.
#[inline(always)]
pub fn at_least<T: Copy>(items: &mut Vec<T>, length: usize, value: T) -> Result {
    if items.len() < length { resize(items, length, value) } else { Ok(()) }
}
