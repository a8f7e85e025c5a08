//! Arrays that a call writes and never reads, so that a C caller's may be uninitialised.

use crate::Result;
use crate::error::check_length;
use bytemuck::Pod;
use std::mem::MaybeUninit;
use std::slice::from_raw_parts_mut;

/// Room for one result. Only whole values go in, so room that held a `T` always does.
#[repr(transparent)]
pub struct Out<T>(MaybeUninit<T>);

impl<T: Pod> Out<T> {
    /// Writes the result.
    #[inline(always)]
    pub fn set(&mut self, value: T) {
        self.0.write(value);
    }

    /// The same room, for the parts that a `T` consists of.
    #[inline(always)]
    pub(crate) fn parts<Part: Pod>(room: &mut [Self]) -> &mut [Out<Part>] {
        const { assert!(size_of::<T>().is_multiple_of(size_of::<Part>()) && align_of::<T>() >= align_of::<Part>()) };
        // SAFETY: it covers the same bytes, is aligned, and any bits are a `T`.
        unsafe { from_raw_parts_mut(room.as_mut_ptr().cast(), size_of_val(room) / size_of::<Part>()) }
    }
}

/// Where a batch puts its results: a slice, an array or a vector of `T`. What it held before does not matter.
pub trait Output<T: Pod> {
    /// Every element, to write.
    fn room(&mut self) -> &mut [Out<T>];

    /// Like [`room`](Self::room), but refuses any other length, under the argument's name.
    #[inline(always)]
    fn room_for(&mut self, argument: &'static str, count: usize) -> Result<&mut [Out<T>]> {
        let room = self.room();
        check_length(argument, room.len(), count).map(|()| room)
    }

    /// Writes values from the start, until they or the room end.
    #[inline(always)]
    fn set_each(&mut self, values: impl IntoIterator<Item = T>) {
        self.room().iter_mut().zip(values).for_each(|(out, value)| out.set(value));
    }

    /// Copies in as many values as there is room for. Panics if there are fewer.
    #[inline(always)]
    fn copy_from(&mut self, values: &[T]) {
        let room = self.room();
        // SAFETY: both cover `room.len()` elements, and one is borrowed exclusively.
        unsafe { values[..room.len()].as_ptr().copy_to_nonoverlapping(room.as_mut_ptr().cast(), room.len()) }
    }

    /// Gives every element a value by its index, after which they can be read.
    #[inline(always)]
    fn init(&mut self, mut value: impl FnMut(usize) -> T) -> &mut [T] {
        let room = self.room();
        room.iter_mut().enumerate().for_each(|(index, out)| out.set(value(index)));
        // SAFETY: every element was just written.
        unsafe { from_raw_parts_mut(room.as_mut_ptr().cast(), room.len()) }
    }
}

impl<T: Pod> Output<T> for [Out<T>] {
    #[inline(always)]
    fn room(&mut self) -> &mut [Out<T>] {
        self
    }
}

macro_rules! outputs {
    ($($container:ty $(, $length:ident)?);*) => {$(
        impl<T: Pod $(, const $length: usize)?> Output<T> for $container {
            #[inline(always)]
            fn room(&mut self) -> &mut [Out<T>] {
                // SAFETY: the layouts are the same, and an `Out` cannot be made uninitialised again.
                unsafe { from_raw_parts_mut(self.as_mut_ptr().cast(), self.len()) }
            }
        }
    )*};
}
outputs!([T]; [T; N], N; Vec<T>; Box<[T]>);

/// Writes a list of unknown length as far as it fits, and counts all of it.
pub(crate) struct Appender<'a, T> {
    room: &'a mut [Out<T>],
    count: usize,
}

impl<'a, T: Pod> Appender<'a, T> {
    pub fn new(room: &'a mut [Out<T>]) -> Self {
        Self { room, count: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, value: T) {
        if let Some(out) = self.room.get_mut(self.count) {
            out.set(value);
        }
        self.count += 1;
    }

    /// Pushes several values, given their places among them. Panics if they do not fit.
    #[inline(always)]
    pub fn push_many(&mut self, count: usize, value: impl FnMut(usize) -> T) {
        self.room[self.count..][..count].init(value);
        self.count += count;
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn capacity(&self) -> usize {
        self.room.len()
    }

    #[inline(always)]
    pub fn written(&mut self) -> &mut [T] {
        // SAFETY: `push` wrote every element below the count.
        unsafe { from_raw_parts_mut(self.room.as_mut_ptr().cast(), self.count.min(self.room.len())) }
    }
}
