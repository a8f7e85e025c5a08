//! Allocation that reports failure, where `Vec`'s own growth aborts the host; and prefetching.

use crate::{Error, Result};

pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

/// A vector of `length` copies of `value`.
pub fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>> {
    let mut items = with_capacity(length)?;
    items.resize(length, value);
    Ok(items)
}

pub fn copied<T: Clone>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = with_capacity(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// Makes room to become a copy of `source`, so that `clone_from` cannot fail.
pub fn reserve_for<T>(items: &mut Vec<T>, source: &[T]) -> Result {
    Ok(items.try_reserve(source.len().saturating_sub(items.len()))?)
}

/// Like `collect`.
pub fn collected<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut items = items.into_iter();
    let mut all = with_capacity(items.size_hint().0)?;
    items.try_for_each(|item| all.try_push(item)).map(|()| all)
}

/// An array of `N` copies of `value`, which never passes through the stack.
pub fn filled_array<T: Clone, const N: usize>(value: T) -> Result<Box<[T; N]>> {
    Ok(filled(value, N)?.try_into().unwrap_or_else(|_| unreachable!()))
}

pub fn boxed<T>(value: T) -> Result<Box<T>> {
    boxed_with(|| Ok(value))
}

/// Allocates first, so that the compiler can build a large value in place, or at least outside the caller's frame.
#[inline(never)]
pub fn boxed_with<T>(make: impl FnOnce() -> Result<T>) -> Result<Box<T>> {
    let mut one = with_capacity(1)?;
    one.spare_capacity_mut()[0].write(make()?);
    // SAFETY: the element has just been written.
    unsafe { one.set_len(1) };
    // SAFETY: a boxed slice of one element has the layout of that element.
    let value = unsafe { Box::from_raw(Box::into_raw(one.into_boxed_slice()).cast()) };
    // Every object is boxed, so none is made while the host's allocator refuses.
    if super::allocator::was_refused(&value) { Err(Error::OutOfMemory) } else { Ok(value) }
}

pub trait TryVec<T> {
    fn try_push(&mut self, value: T) -> Result;

    /// Like `resize`: elements that are already there keep their values.
    fn try_resize(&mut self, length: usize, value: T) -> Result
    where
        T: Clone;
}

impl<T> TryVec<T> for Vec<T> {
    #[inline]
    fn try_push(&mut self, value: T) -> Result {
        if self.len() == self.capacity() {
            self.try_reserve(1)?;
        }
        self.push(value);
        Ok(())
    }

    #[inline]
    fn try_resize(&mut self, length: usize, value: T) -> Result
    where
        T: Clone,
    {
        self.try_reserve(length.saturating_sub(self.len()))?;
        self.resize(length, value);
        Ok(())
    }
}

/// Asks for a value's cache lines ahead of their use.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    prefetch_past(value, 0);
}

/// Asks for the cache line where an element starts. Any index is harmless.
#[inline(always)]
pub fn prefetch_at<T>(items: &[T], index: usize) {
    prefetch_line(items.as_ptr().wrapping_add(index).cast());
}

/// Like [`prefetch`], for as many bytes as the value has, that far past it. Any address is harmless.
#[inline(always)]
pub fn prefetch_past<T>(value: &T, bytes: usize) {
    for offset in (0..size_of::<T>()).step_by(64) {
        prefetch_line(std::ptr::from_ref(value).cast::<i8>().wrapping_add(bytes + offset));
    }
}

/// Any address is harmless.
#[inline(always)]
pub fn prefetch_line(_line: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is only a hint, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_line);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch is only a hint.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _line, options(nostack, readonly, preserves_flags));
    }
}
