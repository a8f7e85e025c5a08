//! Nearest-target search.

pub(super) mod boxtree;
pub(super) mod kdtree;
mod types;

use crate::{Error, Result};

/// A tree of either dimension.
pub enum Either<Flat, Solid> {
    Flat(Flat),
    Solid(Solid),
}

impl<Flat: Default, Solid: Default> Either<Flat, Solid> {
    fn dimensions(&self) -> u32 {
        if matches!(self, Self::Flat(_)) { 2 } else { 3 }
    }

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

/// The calls that the KD-tree and the box tree share. Their domain types have the same methods, but no trait.
macro_rules! shared_calls {
    ($handle:ty) => {
        unsafe fn remove(tree: $handle, ids: *const u32, count: u32) -> $crate::Result {
            let mut tree = tree.write("tree")?;
            // SAFETY: the caller lends `ids` to read.
            let ids = unsafe { args::slice("ids", ids, item_count(count)?)? };
            either!(&mut *tree, |tree, _P| tree.remove(ids))
        }

        fn count(tree: $handle) -> $crate::Result<u32> {
            Ok(either!(&*tree.read("tree")?, |tree, _P| tree.len() as u32))
        }

        #[inline(always)]
        unsafe fn nearest(
            tree: $handle,
            (queries, stride): (*const f32, u32),
            (count, k): (u32, u32),
            options: *const IgraNearestOptions,
            (neighbors, found): (*mut IgraNeighbor, *mut i32),
        ) -> $crate::Result {
            let (tree, count) = (tree.read("tree")?, args::count("count", count)?);
            // SAFETY: the caller lends `queries` and `options` to read, and `neighbors` and `found` to write.
            unsafe {
                let options = IgraNearestOptions::read(options)?;
                let (neighbors, found) = nearest_outputs(count, k, neighbors, found)?;
                either!(&*tree, |tree, P| {
                    let queries = args::strided::<_, P>(["queries", "stride"], queries, stride, count)?;
                    tree.nearest(queries, k as usize, &options, neighbors, found)
                })
            }
        }

        unsafe fn in_boxes(
            tree: $handle,
            (boxes, count, layers): (*const f32, u32, u32),
            slots: *mut IgraSlots,
            (ids, capacity, needed): (*mut u32, u32, *mut u32),
        ) -> $crate::Result {
            let (tree, count) = (tree.read("tree")?, args::count("count", count)?);
            // SAFETY: the caller lends `boxes` to read, and `slots`, `ids` and `needed` to write.
            unsafe {
                let (slots, out) =
                    (args::out_slice("slots", slots, count)?, args::out_buffer("ids", ids, capacity, needed)?);
                let total = either!(&*tree, |tree, _P| tree.in_boxes(
                    floats("boxes", boxes, count)?,
                    layers,
                    slots,
                    out.items
                ))?;
                out.finish(total)
            }
        }
    };
}
use shared_calls;
