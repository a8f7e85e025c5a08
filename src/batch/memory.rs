//! Allocation that reports failure. `Vec`'s own growth aborts the host instead.

use crate::Result;

/// A vector of `length` copies of `value`.
pub fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(length)?;
    items.resize(length, value);
    Ok(items)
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
