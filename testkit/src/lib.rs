//! What Igra's tests, benchmarks and tools share.

pub mod allocations;
pub mod data;
pub mod movingai;
pub mod obj;

/// Settings for a property test that tries the same `cases` on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(0x1674A);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
