//! Calls about the library as a whole.

use super::guard::{guard, with_last_error};
use super::types::*;
use super::{args, handle};
use crate::batch::simd::{self, SimdLevel};
use crate::batch::{self, pool};
use crate::selftest;
use std::ffi::c_char;

/// The version of this header: major << 16 | minor.
pub const IGRA_ABI_VERSION: u32 = 0x0001_0001;
/// The most threads in the pool.
pub const IGRA_MAX_THREADS: u32 = 256;
/// The most objects alive at once.
pub const IGRA_MAX_OBJECTS: u32 = 1_048_576;
const _: () =
    assert!(IGRA_MAX_THREADS as usize == pool::MAX_THREADS && IGRA_MAX_OBJECTS as usize == handle::MAX_OBJECTS);

/// The SIMD level that every processor of the platform has: SSE2, NEON or WebAssembly SIMD.
pub const IGRA_SIMD_BASELINE: u32 = 0;
/// 256-bit vectors, on x86.
pub const IGRA_SIMD_AVX2: u32 = 1;
/// 512-bit vectors, on x86 from Ice Lake and Zen 4.
pub const IGRA_SIMD_AVX512: u32 = 2;

/// major << 16 | minor. A library suits a header of the same major and no greater minor.
#[unsafe(no_mangle)]
pub extern "C" fn igra_abi_version() -> u32 {
    IGRA_ABI_VERSION
}

/// Copies the UTF-8 message of this thread's last failed call, cut to fit and NUL-terminated.
/// Returns its full length without the NUL. A `buffer` of NULL asks for that alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_last_error(buffer: *mut c_char, capacity: u32) -> u32 {
    with_last_error(|message| {
        if !buffer.is_null() && capacity > 0 {
            let length = message.floor_char_boundary(capacity as usize - 1);
            // SAFETY: the caller lends `buffer` to write.
            unsafe {
                message.as_ptr().copy_to_nonoverlapping(buffer.cast(), length);
                buffer.add(length).write(0);
            }
        }
        message.len() as u32
    })
}

/// Sets how many threads run a large batch, its caller included. 0, the default, is one per core, and 1 keeps all work
/// on the caller. At most IGRA_MAX_THREADS. It also caps a lent scheduler. Joins Igra's own threads.
#[unsafe(no_mangle)]
pub extern "C" fn igra_set_thread_count(threads: u32) -> IgraStatus {
    guard("igra_set_thread_count", move || pool::set_thread_count(threads as usize))
}

/// 0 keeps this thread's calls off the pool, and 1 (the default) allows it.
/// An engine's own jobs pass 0, and then call in on sub-ranges.
#[unsafe(no_mangle)]
pub extern "C" fn igra_set_thread_uses_pool(uses_pool: u32) -> IgraStatus {
    guard("igra_set_thread_uses_pool", move || args::flag("uses_pool", uses_pool).map(pool::set_thread_uses_pool))
}

/// The IGRA_SIMD_ level that kernels use now.
#[unsafe(no_mangle)]
pub extern "C" fn igra_simd_level() -> u32 {
    simd::level() as u32
}

/// Keeps kernels at or below an IGRA_SIMD_ level, for the whole process. Results do not change.
#[unsafe(no_mangle)]
pub extern "C" fn igra_set_simd_limit(limit: u32) -> IgraStatus {
    guard("igra_set_simd_limit", move || args::choice("limit", limit, &SimdLevel::ALL).map(simd::set_limit))
}

/// How many objects have been created and not yet freed.
#[unsafe(no_mangle)]
pub extern "C" fn igra_live_objects() -> u32 {
    handle::live_objects()
}

/// Runs a fixed scenario through every domain, and writes the hash of its results, which is the same on every
/// machine. If this machine's differs, the status is IGRA_INTERNAL_ERROR and the message names the domain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_self_test(hash: *mut u64) -> IgraStatus {
    guard("igra_self_test", move || {
        // SAFETY: the caller lends `hash` to write.
        let hash = unsafe { args::output::<_, u64>("hash", hash)? };
        hash.write(selftest::run()?)
    })
}

/// Joins the pool's threads and frees scratch memory. Call it before unloading the library.
/// Objects stay valid, and later calls start the pool again.
#[unsafe(no_mangle)]
pub extern "C" fn igra_shutdown() -> IgraStatus {
    guard("igra_shutdown", move || {
        batch::shutdown();
        Ok(())
    })
}
