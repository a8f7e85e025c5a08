//! Option structs, which start with their own size so that they can grow.

use super::args;
use super::types::IgraVec3;
use crate::batch::Output;
use crate::{Error, Result};
use bytemuck::{Pod, must_cast};
use glam::Vec3;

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
    // SAFETY: the caller's promise is the one that `write` needs.
    unsafe { write(options, size, &T::defaults()) }
}

/// # Safety
/// `options` is null, or covers `size` bytes.
pub unsafe fn write<T: Options>(options: *mut T, size: u32, value: &T) -> Result {
    let length = checked_size("size", size, size_of::<T>())?;
    // SAFETY: the caller vouches for `size` bytes.
    let bytes = unsafe { args::out_slice("options", options.cast::<u8>(), length)? };
    bytes.copy_from(bytemuck::bytes_of(value));
    bytes[..SIZE_FIELD].copy_from(&size.to_ne_bytes());
    Ok(())
}

/// A field of a domain's options, and its form in C.
pub trait Field<C>: Sized {
    fn to_c(self) -> C;
    fn from_c(argument: &'static str, value: C) -> Result<Self>;
}

macro_rules! same_bits {
    ($($domain:ty => $c:ty),*) => {$(
        impl Field<$c> for $domain {
            fn to_c(self) -> $c { must_cast(self) }
            fn from_c(_: &'static str, value: $c) -> Result<Self> { Ok(must_cast(value)) }
        }
    )*};
}
same_bits!(u32 => u32, u64 => u64, f32 => f32, Vec3 => IgraVec3, [u32; 32] => [u32; 32], [f32; 32] => [f32; 32]);
same_bits!([u32; 16] => [u32; 16]);

impl Field<u32> for bool {
    fn to_c(self) -> u32 {
        self.into()
    }

    fn from_c(argument: &'static str, value: u32) -> Result<Self> {
        args::flag(argument, value)
    }
}

/// Gives a C struct the defaults of a domain's, and a `read` that converts it, field by field in the order given.
/// `field in CHOICES` is an enum whose constants index that array. Errors name fields under the argument's name.
macro_rules! options_for {
    ($argument:ident: $c:ident => $domain:ident { $($field:ident $(in $choices:expr)?),* $(,)? }) => {
        impl options::Options for $c {
            #[inline]
            fn defaults() -> Self {
                Self::of($domain::default())
            }
        }

        impl $c {
            #[inline]
            fn of(from: $domain) -> Self {
                Self { $($field: options_for!(@to_c from.$field $(, $choices)?),)* ..bytemuck::Zeroable::zeroed() }
            }

            #[inline]
            pub(in crate::ffi) unsafe fn read(pointer: *const Self) -> crate::Result<$domain> {
                if pointer.is_null() {
                    return Ok($domain::default());
                }
                // SAFETY: the caller lends the struct to read.
                let from = unsafe { options::read(pointer) }
                    .map_err(|error| error.blaming(options_for!(@name $argument.struct_size), None))?;
                Ok($domain {
                    $($field: options_for!(@from_c options_for!(@name $argument.$field), from.$field $(, $choices)?)?),*
                })
            }
        }
    };
    (@name $argument:ident.$field:ident) => { concat!(stringify!($argument), ".", stringify!($field)) };
    (@to_c $value:expr) => { options::Field::to_c($value) };
    (@to_c $value:expr, $choices:expr) => { $choices.iter().take_while(|choice| **choice != $value).count() as u32 };
    (@from_c $name:expr, $value:expr) => { options::Field::from_c($name, $value) };
    (@from_c $name:expr, $value:expr, $choices:expr) => { crate::ffi::args::choice($name, $value, &$choices) };
}

pub(super) use options_for;
