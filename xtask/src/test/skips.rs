//! What a machine could not run. In CI each of those is a failure, unless it was named beforehand.

use crate::project::step;
use anyhow::{Result, ensure};
use clap::ValueEnum;
use std::sync::Mutex;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Skippable {
    /// The misuse, fuzz and lifecycle suites
    Posix,
    /// The stack suite, and the lifecycle suite's tests of unloading, of scarce memory and of the pool's threads
    Glibc,
    /// The mono suite, and the unity suite's scenes
    Mono,
    /// The arm64 suite
    Arm64,
    /// The tests against published maps, positions and meshes
    Published,
}

impl Skippable {
    fn name(self) -> String {
        self.to_possible_value().expect("none is hidden").get_name().to_owned()
    }

    fn needs(self) -> &'static str {
        match self {
            Self::Posix => "Linux or macOS",
            Self::Glibc => "Linux",
            Self::Mono => "Debian's mono-runtime and mono-devel",
            Self::Arm64 => "qemu-aarch64, aarch64-linux-gnu-gcc and Rust's aarch64-unknown-linux-gnu target",
            Self::Published => "the folder that IGRA_DATA names",
        }
    }
}

pub struct Skips {
    allowed: Vec<Skippable>,
    skipped: Mutex<Vec<String>>,
}

impl Skips {
    pub fn allowing(may_skip: impl Fn(&Skippable) -> bool) -> Self {
        let allowed = Skippable::value_variants().iter().copied().filter(may_skip).collect();
        Self { allowed, skipped: Mutex::default() }
    }

    /// Passes `is_possible` on, unless it is false and the tests may not be skipped.
    pub fn runs(&self, tests: Skippable, is_possible: bool) -> Result<bool> {
        let (name, needs) = (tests.name(), tests.needs());
        let mut skipped = self.skipped.lock().expect("a suite panicked");
        if !is_possible && !skipped.contains(&name) {
            ensure!(
                self.allowed.contains(&tests),
                "the {name} tests need {needs}; if this machine cannot run them, pass `--cannot-run {name}`"
            );
            step(format_args!("Skipped the {name} tests: they need {needs}"));
            skipped.push(name);
        }
        Ok(is_possible)
    }

    pub fn verdict(self) -> String {
        match &self.skipped.into_inner().expect("a suite panicked")[..] {
            [] => "All passed".to_owned(),
            skipped => format!("All passed, but these were skipped: {}", skipped.join(", ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Skippable::*;
    use super::*;

    #[test]
    fn a_strict_run_skips_only_what_was_named() {
        let strict = Skips::allowing(|tests| [Mono, Posix].contains(tests));
        assert!(strict.runs(Arm64, false).unwrap_err().to_string().contains("--cannot-run arm64"));
        assert!(!strict.runs(Mono, false).unwrap() && strict.runs(Posix, true).unwrap());
        assert!(strict.verdict().ends_with("skipped: mono"));
    }
}
