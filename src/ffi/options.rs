//! Option structs, which start with their own size so that they can grow.

use crate::batch::Output;
use crate::{Error, Result};
use bytemuck::Pod;

const SIZE_FIELD: usize = size_of::<u32>();

/// A struct whose first field is `struct_size: u32`. `Pod` rules out padding.
pub trait Options: Pod {
    /// `struct_size` may be left 0.
    fn defaults() -> Self;
}

#[inline(never)]
fn checked_size(argument: &'static str, size: u32, known: usize) -> Result<usize> {
    let size = size as usize;
    if size > known {
        Err(Error::invalid(argument, format_args!("is {size}, but this library knows {known} bytes: update it")))
    } else if size < SIZE_FIELD || !size.is_multiple_of(SIZE_FIELD) {
        Err(Error::invalid(
            argument,
            format_args!("is {size}: start from the options_init call, given sizeof, or in C# from `Default`"),
        ))
    } else {
        Ok(size)
    }
}

/// The caller's options over the defaults: an older, shorter struct leaves the newer fields at theirs.
///
/// # Safety
/// `options` is null, or covers as many bytes as its first field says.
#[inline(always)]
pub unsafe fn read<T: Options>(options: *const T) -> Result<T> {
    let mut merged = T::defaults();
    if !options.is_null() {
        // SAFETY: every options struct holds at least its size field.
        let size = unsafe { options.cast::<u32>().read_unaligned() };
        let size = checked_size("options.struct_size", size, size_of::<T>())?;
        // SAFETY: the caller's struct covers `size` bytes, which fit `merged`, and any bits are a `T`.
        unsafe { options.cast::<u8>().copy_to_nonoverlapping((&raw mut merged).cast(), size) };
    }
    Ok(merged)
}

/// # Safety
/// `options` is null, or covers `size` bytes.
pub unsafe fn init<T: Options>(options: *mut T, size: u32) -> Result {
    let length = checked_size("size", size, size_of::<T>())?;
    // SAFETY: the caller vouches for `size` bytes.
    let bytes = unsafe { super::args::out_slice("options", options.cast::<u8>(), length)? };
    bytes.copy_from(bytemuck::bytes_of(&T::defaults()));
    bytes[..SIZE_FIELD].copy_from(&size.to_ne_bytes());
    Ok(())
}
