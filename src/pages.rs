//! Large buffers that are written whole. Faulting them in 4 KB at a time can cost more than the work done in them, so
//! Linux is asked for huge pages.

use crate::Result;

/// Like `try_reserve`, for room that will all be used.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result {
    if more > items.capacity() - items.len() {
        items.try_reserve(more)?;
        prefer_huge(items.as_mut_ptr().cast(), items.capacity() * size_of::<T>());
    }
    Ok(())
}

/// Like `resize`: elements that are already there keep their values.
pub fn resize<T: Clone>(items: &mut Vec<T>, length: usize, value: T) -> Result {
    reserve(items, length.saturating_sub(items.len()))?;
    items.resize(length, value);
    Ok(())
}

/// A vector of `length` copies of `value`.
pub fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    resize(&mut items, length, value)?;
    Ok(items)
}

#[cfg(all(target_os = "linux", not(miri)))]
fn prefer_huge(start: *mut u8, bytes: usize) {
    const PAGE: usize = 4096;
    /// Neighbours in the heap share huge pages, so a buffer need not fill one.
    const WORTH_ASKING: usize = 1 << 20;
    if bytes >= WORTH_ASKING {
        let before = start.addr() % PAGE;
        // SAFETY: the advice changes no contents, and a refusal leaves small pages.
        unsafe { libc::madvise(start.wrapping_sub(before).cast(), before + bytes, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(target_os = "linux", not(miri))))]
fn prefer_huge(_start: *mut u8, _bytes: usize) {}
