//! The self-test's stored hashes hold at every SIMD level and thread count. `tests/c/same_bits.c` adds the
//! floating-point modes.

use igra::batch::pool::set_thread_count;
use igra::batch::simd::{SimdLevel, set_limit};

#[test]
fn every_level_and_thread_count_gives_the_stored_hashes() {
    for threads in [1, 4] {
        set_thread_count(threads).unwrap();
        for level in SimdLevel::ALL {
            set_limit(level);
            igra::selftest::run().unwrap_or_else(|error| panic!("{level:?} on {threads} threads: {error}"));
        }
    }
}
