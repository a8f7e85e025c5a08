//! How work runs: strided views, SIMD dispatch, threads, allocation and reusable scratch memory.

pub(crate) mod allocator;
mod float_mode;
pub(crate) mod memory;
mod output;
pub mod pool;
pub(crate) mod scratch;
pub mod simd;
pub(crate) mod slots;
pub(crate) mod sort;
mod strided;
pub(crate) mod thread;

/// The atomics and locks that `tests/loom` replaces with its own.
pub(crate) use std::sync;

pub use allocator::Allocator;
pub use float_mode::DefaultFloatMode;
pub(crate) use output::Appender;
pub use output::{Out, Output};
pub use slots::Slots;
pub use strided::{Strided, StridedMut};

/// Frees all scratch memory, and joins the C library's threads. Objects stay valid, and later calls start afresh.
pub fn shutdown() {
    pool::stop();
    scratch::free_all();
}
