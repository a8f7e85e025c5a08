//! How work runs: strided views, SIMD dispatch, the thread pool and reusable scratch memory.

pub(crate) mod float_mode;
pub(crate) mod memory;
pub mod pool;
pub(crate) mod scratch;
pub mod simd;
pub(crate) mod slots;
pub(crate) mod sort;
mod strided;
pub(crate) mod thread;

pub use slots::Slots;
pub use strided::{Strided, StridedMut};

/// Joins the pool's threads and frees all scratch memory. Objects stay valid, and later calls start afresh.
pub fn shutdown() {
    pool::stop();
    scratch::free_all();
}
