//! Paths against slow, obvious versions, and against known answers.

/// Makes a property test of each function of a seed.
macro_rules! for_many_seeds {
    ($cases:expr; $($check:ident),+ $(,)?) => {
        mod seeded {
            proptest::proptest! {
                #![proptest_config(testkit::seeded($cases))]
                $(#[test] fn $check(seed: u64) { super::$check(seed) })+
            }
        }
    };
}

mod all_pairs;
mod flow_fields;
mod graph_cases;
mod graph_properties;
mod grid_cases;
mod grid_model;
mod grid_properties;
mod sight;
mod tactics;
mod worlds;

#[track_caller]
fn assert_near(actual: f32, expected: f64) {
    assert!((f64::from(actual) - expected).abs() <= 1e-5 * expected.abs().max(0.1), "{actual} is not {expected}");
}
