//! The self-test's stored hashes hold at every SIMD level, in pools of any size and floating-point mode.
//! `tests/c/same_bits.c` does the same through the C library.

use igra::batch::DefaultFloatMode;
use igra::batch::simd::{SimdLevel, set_limit};
use rayon_core::ThreadPoolBuilder;
use std::hint::black_box;

/// Flushes denormals and rounds towards zero.
fn change_float_mode(_thread: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the value sets no reserved bit.
    unsafe {
        std::arch::asm!("ldmxcsr [{}]", in(reg) &0xFFC0u32)
    };
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the value sets no reserved bit.
    unsafe {
        std::arch::asm!("msr fpcr, {}", in(reg) 0x01C0_0000u64)
    };
}

#[test]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn every_level_and_pool_gives_the_stored_hashes() {
    let builder = |threads| ThreadPoolBuilder::new().num_threads(threads).start_handler(change_float_mode);
    builder(3).build_global().unwrap();
    let pools = [1, 4].map(|threads| builder(threads).build().unwrap());
    for level in SimdLevel::ALL {
        set_limit(level);
        igra::selftest::run().unwrap_or_else(|error| panic!("{level:?} on the global pool: {error}"));
        for pool in &pools {
            let result = pool.install(|| {
                let _mode = DefaultFloatMode::enter();
                igra::selftest::run()
            });
            result.unwrap_or_else(|error| panic!("{level:?} in {pool:?}: {error}"));
        }
    }
    let flushes = |_: rayon_core::BroadcastContext| (black_box(f32::MIN_POSITIVE) / black_box(2.0)).to_bits() == 0;
    assert_eq!(rayon_core::broadcast(flushes), [true; 3], "the pool's threads did not get their own mode back");
}
