//! Nearest-target search.

mod boxtree;
mod kdtree;
mod types;

use crate::{Error, Result};

/// A tree of either dimension.
pub enum Either<Flat, Solid> {
    Flat(Flat),
    Solid(Solid),
}

impl<Flat: Default, Solid: Default> Either<Flat, Solid> {
    fn new(dimensions: u32) -> Result<Self> {
        match dimensions {
            2 => Ok(Self::Flat(Flat::default())),
            3 => Ok(Self::Solid(Solid::default())),
            _ => Err(Error::invalid("dimensions", format_args!("is {dimensions}, but must be 2 or 3"))),
        }
    }
}

/// Runs the same code on whichever tree it is, with `$point` as its point type.
macro_rules! either {
    ($either:expr, |$tree:ident, $point:ident| $body:expr) => {
        match $either {
            $crate::ffi::spatial::Either::Flat($tree) => {
                type $point = glam::Vec2;
                $body
            }
            $crate::ffi::spatial::Either::Solid($tree) => {
                type $point = glam::Vec3;
                $body
            }
        }
    };
}
use either;

/// An array of `count` vectors, boxes or planes, given as floats.
unsafe fn floats<'a, T: bytemuck::Pod>(argument: &'static str, pointer: *const f32, count: usize) -> Result<&'a [T]> {
    // SAFETY: the caller lends `pointer` to read.
    unsafe { super::args::slice::<T, T>(argument, pointer.cast(), count) }
}

fn item_count(count: u32) -> Result<usize> {
    crate::error::check_limit("count", count, types::IGRA_MAX_TREE_ITEMS).map(|()| count as usize)
}
