//! Every cast from a C pointer to a Rust reference. Each function refuses what it can detect: null, misaligned,
//! too many or too close together. `C` is the header's type and `T` the domain's, with the same layout.
//!
//! # Safety
//! For all of them, a pointer that is not null must cover its count for the length of the call, and outputs must
//! overlap nothing else.

use super::types::{IGRA_MAX_COUNT, IGRA_MAX_SAVE_BYTES, IGRA_MAX_STRIDE};
use crate::batch::{Appender, Out, Output as _, Strided, StridedMut};
use crate::error::{check_capacity, check_limit};
use crate::{Error, Result};
use bytemuck::Pod;
use std::ptr::NonNull;
use std::slice;

/// A count that is within its limit. Take counts first, so that a huge one is refused before any array is read.
#[inline]
pub fn count(argument: &'static str, count: u32) -> Result<usize> {
    check_limit(argument, count, IGRA_MAX_COUNT)?;
    Ok(count as usize)
}

/// A 0 or 1 that stands for a `bool`.
#[inline]
pub fn flag(argument: &'static str, value: u32) -> Result<bool> {
    choice(argument, value, &[false, true])
}

/// The choice that a constant of the header stands for, where the constants count from 0.
#[inline]
pub fn choice<T: Copy>(argument: &'static str, value: u32, choices: &[T]) -> Result<T> {
    let last = choices.len() - 1;
    let unknown = || Error::invalid(argument, format_args!("is {value}, but must be from 0 to {last}"));
    choices.get(value as usize).copied().ok_or_else(unknown)
}

#[inline]
fn first_element<C, T>(argument: &'static str, pointer: *const C, count: usize) -> Result<*mut T> {
    const { assert!(size_of::<C>() == size_of::<T>() && align_of::<C>() >= align_of::<T>()) };
    if count == 0 {
        return Ok(NonNull::dangling().as_ptr());
    }
    if pointer.is_null() || !pointer.is_aligned() {
        return Err(bad_pointer(argument, pointer.is_null(), align_of::<C>()));
    }
    check_limit(argument, count, isize::MAX as usize / size_of::<C>())?;
    Ok(pointer.cast_mut().cast())
}

#[cold]
#[inline(never)]
fn bad_pointer(argument: &'static str, is_null: bool, alignment: usize) -> Error {
    if is_null {
        Error::invalid(argument, "is null")
    } else {
        Error::invalid(argument, format_args!("is not aligned to {alignment} bytes"))
    }
}

#[inline]
pub unsafe fn input<'a, C: Pod, T: Pod>(argument: &'static str, pointer: *const C) -> Result<&'a T> {
    // SAFETY: checked for null and alignment; the caller vouches for one element, and any bits are a `T`.
    Ok(unsafe { &*first_element(argument, pointer, 1)? })
}

/// A value that the call reads and then changes.
#[inline]
pub unsafe fn input_mut<'a, C: Pod, T: Pod>(argument: &'static str, pointer: *mut C) -> Result<&'a mut T> {
    // SAFETY: as in `input`, and the caller vouches that nothing else refers to the element.
    Ok(unsafe { &mut *first_element(argument, pointer, 1)? })
}

/// Room for one result, which may be uninitialised. Take it before the work, so that a bad pointer changes nothing.
pub struct Output<'a, T>(&'a mut Out<T>);

impl<T: Pod> Output<'_, T> {
    /// Never fails; the result lets it end an export.
    #[inline]
    pub fn write(self, value: T) -> Result {
        self.0.set(value);
        Ok(())
    }
}

#[inline]
pub unsafe fn output<'a, C: Pod, T: Pod>(argument: &'static str, pointer: *mut C) -> Result<Output<'a, T>> {
    // SAFETY: checked for null and alignment; the caller vouches that nothing else refers to the element.
    Ok(Output(unsafe { &mut *first_element::<C, T>(argument, pointer, 1)?.cast() }))
}

/// Checks an output and writes it, in a call that changes nothing else.
#[inline]
pub unsafe fn write<C: Pod, T: Pod>(argument: &'static str, pointer: *mut C, value: T) -> Result {
    // SAFETY: the caller's promise is the one that `output` needs.
    unsafe { output(argument, pointer)?.write(value) }
}

#[inline]
pub unsafe fn slice<'a, C: Pod, T: Pod>(argument: &'static str, pointer: *const C, count: usize) -> Result<&'a [T]> {
    // SAFETY: checked for null, alignment and size; the caller vouches for `count` elements, and any bits are a `T`.
    Ok(unsafe { slice::from_raw_parts(first_element(argument, pointer, count)?, count) })
}

/// An array that the header allows to be null.
#[inline]
pub unsafe fn optional_slice<'a, C: Pod, T: Pod>(
    argument: &'static str,
    pointer: *const C,
    count: usize,
) -> Result<Option<&'a [T]>> {
    // SAFETY: the caller's promise is the one that `slice` needs.
    (!pointer.is_null()).then(|| unsafe { slice(argument, pointer, count) }).transpose()
}

/// Room for `count` results, which may be uninitialised.
#[inline]
pub unsafe fn out_slice<'a, C: Pod, T: Pod>(
    argument: &'static str,
    pointer: *mut C,
    count: usize,
) -> Result<&'a mut [Out<T>]> {
    // SAFETY: checked as in `slice`; the caller vouches that nothing else refers to the elements.
    Ok(unsafe { slice::from_raw_parts_mut(first_element(argument, pointer, count)?, count) })
}

/// An array that the call reads and then changes.
#[inline]
pub unsafe fn slice_mut<'a, C: Pod, T: Pod>(
    argument: &'static str,
    pointer: *mut C,
    count: usize,
) -> Result<&'a mut [T]> {
    // SAFETY: as in `slice`, and the caller vouches that nothing else refers to the elements.
    Ok(unsafe { slice::from_raw_parts_mut(first_element(argument, pointer, count)?, count) })
}

/// The bytes of a save, from arguments named `bytes` and `size`.
pub unsafe fn saved<'a>(bytes: *const u8, size: u32) -> Result<&'a [u8]> {
    check_limit("size", size, IGRA_MAX_SAVE_BYTES)?;
    // SAFETY: the caller vouches for `size` bytes.
    unsafe { slice("bytes", bytes, size as usize) }
}

#[inline(always)]
fn check_strided(
    [array, stride_name]: [&'static str; 2],
    is_null: bool,
    size: usize,
    stride: u32,
    count: usize,
) -> Result {
    let is_usual = !is_null && (size..=IGRA_MAX_STRIDE as usize).contains(&(stride as usize));
    let fits = count as u64 * u64::from(stride) <= isize::MAX as u64;
    if is_usual && fits || count == 0 {
        Ok(())
    } else {
        refuse_strided(array, stride_name, is_null, size, stride, count)
    }
}

#[cold]
#[inline(never)]
fn refuse_strided(
    array: &'static str,
    stride_name: &'static str,
    is_null: bool,
    size: usize,
    stride: u32,
    count: usize,
) -> Result {
    if is_null {
        return Err(Error::invalid(array, "is null"));
    }
    if (stride as usize) < size {
        return Err(Error::invalid(stride_name, format_args!("is {stride}, but an element takes {size} bytes")));
    }
    check_limit(stride_name, stride, IGRA_MAX_STRIDE)?;
    check_limit(array, count as u64 * u64::from(stride), isize::MAX)
}

/// `names` are those of the array and of its stride. `T` alone gives the element's size.
#[inline]
pub unsafe fn strided<'a, C: Pod, T: Pod>(
    names: [&'static str; 2],
    pointer: *const C,
    stride: u32,
    count: usize,
) -> Result<Strided<'a, T>> {
    check_strided(names, pointer.is_null(), size_of::<T>(), stride, count)?;
    // SAFETY: elements do not overlap and their span fits an `isize`; the caller vouches for that span.
    Ok(unsafe { Strided::from_raw(pointer.cast(), stride as usize, count) })
}

/// A view holds no reference, so elements that the call only sets may be uninitialised.
#[inline]
pub unsafe fn strided_mut<'a, C: Pod, T: Pod>(
    names: [&'static str; 2],
    pointer: *mut C,
    stride: u32,
    count: usize,
) -> Result<StridedMut<'a, T>> {
    check_strided(names, pointer.is_null(), size_of::<T>(), stride, count)?;
    // SAFETY: as in `strided`, and the caller vouches that nothing else refers to the elements.
    Ok(unsafe { StridedMut::from_raw(pointer.cast(), stride as usize, count) })
}

/// The buffer, capacity and `needed` that take a result of unknown size.
pub struct Buffer<'a, T> {
    argument: &'static str,
    pub items: &'a mut [T],
    needed: Output<'a, u32>,
}

#[inline]
pub unsafe fn out_buffer<'a, C: Pod, T: Pod>(
    argument: &'static str,
    pointer: *mut C,
    capacity: u32,
    needed: *mut u32,
) -> Result<Buffer<'a, Out<T>>> {
    // SAFETY: the caller vouches for `capacity` elements, and for one `u32` apart from them.
    unsafe {
        Ok(Buffer {
            argument,
            items: out_slice(argument, pointer, capacity as usize)?,
            needed: output("needed", needed)?,
        })
    }
}

impl<T> Buffer<'_, T> {
    /// Reports the result's full size, after as much as fits has been written to `items`.
    #[inline]
    pub fn finish(self, needed: usize) -> Result {
        check_limit(self.argument, needed, u32::MAX)?;
        self.needed.write(needed as u32)?;
        check_capacity(self.argument, self.items.len(), needed)
    }
}

impl<T: Pod> Buffer<'_, Out<T>> {
    /// Writes a finished result, if it fits.
    pub fn copy_from(self, result: &[T]) -> Result {
        if let Some(items) = self.items.get_mut(..result.len()) {
            items.copy_from(result);
        }
        self.finish(result.len())
    }

    /// Writes as much of a list as fits.
    pub fn fill(self, list: impl FnOnce(&mut Appender<T>) -> Result) -> Result {
        let mut items = Appender::new(self.items);
        list(&mut items)?;
        let needed = items.count();
        self.finish(needed)
    }
}
