//! The shape of the simple batches: each output is a function of its index.

use crate::batch::{Out, pool};
use crate::{Error, Result};

pub const ITEMS_PER_TASK: usize = 2048;

/// One value for the whole batch, or one per item.
#[derive(Clone, Copy)]
pub struct ForAllOrEach<'a, T>(&'a [T]);

impl<'a, T: Copy> ForAllOrEach<'a, T> {
    pub fn new(argument: &'static str, values: &'a [T], count: usize) -> Result<Self> {
        match values.len() {
            length if length == 1 || length == count => Ok(Self(values)),
            length => {
                Err(Error::invalid(argument, format_args!("has {length} elements, but the call takes 1 or {count}")))
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &'a T {
        &self.0[index.min(self.0.len().wrapping_sub(1))]
    }
}

pub fn fill<T: bytemuck::Pod + Send>(out: &mut [Out<T>], nanos_each: usize, value: impl Fn(usize) -> T + Sync) {
    let nanos = out.len().saturating_mul(nanos_each);
    pool::for_each(nanos, out.chunks_mut(ITEMS_PER_TASK).enumerate(), |(task, out)| {
        (task * ITEMS_PER_TASK..).zip(out).for_each(|(index, out)| out.set(value(index)));
    });
}
