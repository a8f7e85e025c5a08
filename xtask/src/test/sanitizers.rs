//! Runs the C tests under Valgrind and AddressSanitizer, and the races under ThreadSanitizer, on x86-64 Linux.

use crate::library::Library;
use crate::platforms::rust_with_source;
use crate::project::{files, relative, root, shell, stem, step, target};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use xshell::cmd;

const TRIPLE: &str = "x86_64-unknown-linux-gnu";

pub fn run() -> Result<()> {
    let shell = shell()?;
    let (tests, races) = (files("tests/c/*.c")?, [root().join("tests/misuse/races.c")]);
    // A hash table points into the middle of its block, which Valgrind would call possibly lost.
    let leaks = ["--leak-check=full", "--show-leak-kinds=definite", "--errors-for-leak-kinds=definite"];
    let valgrind = [&["valgrind", "--quiet", "--error-exitcode=1"][..], &leaks].concat();
    // Valgrind does not emulate the floating-point modes that the self-test program sets.
    let emulable: Vec<PathBuf> = tests.iter().filter(|test| stem(test) != "same_bits").cloned().collect();
    run_programs(&emulable, &Library::checked()?.folder, None, &valgrind)?;
    let rust = rust_with_source()?.join("bin");
    let runtimes = cmd!(shell, "{rust}/rustc --print target-libdir").read()?;
    for (sanitizer, runtime, sources) in [("address", "asan", &tests[..]), ("thread", "tsan", &races)] {
        let runtime = glob::glob(&format!("{runtimes}/librustc*_rt.{runtime}.a"))?.next().context("no runtime")??;
        // ThreadSanitizer cannot place its shadow memory among widely randomised addresses.
        run_programs(sources, &build(&rust, sanitizer)?, Some(&runtime), &["setarch", "--addr-no-randomize"])?;
    }
    Ok(())
}

/// The standard library is built too: ThreadSanitizer must see inside its locks.
fn build(rust: &Path, sanitizer: &str) -> Result<PathBuf> {
    step(format_args!("Building the library with the {sanitizer} sanitizer"));
    let (shell, folder) = (shell()?, target().join("sanitizers").join(sanitizer));
    cmd!(shell, "{rust}/cargo rustc -Zbuild-std --quiet -p igra-capi --crate-type staticlib --target {TRIPLE}")
        .arg("--target-dir")
        .arg(&folder)
        .env("RUSTC", rust.join("rustc"))
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTFLAGS", format!("-Zsanitizer={sanitizer}"))
        .quiet()
        .run()?;
    Ok(folder.join(TRIPLE).join("debug"))
}

fn run_programs(sources: &[PathBuf], folder: &Path, runtime: Option<&Path>, runner: &[&str]) -> Result<()> {
    let (shell, archive, program) = (shell()?, folder.join("libigra.a"), folder.join("sanitized"));
    for source in sources {
        step(format_args!("Checking {} in {}", relative(source).display(), relative(folder).display()));
        let libraries = ["-lstdc++", "-lpthread", "-ldl", "-lm"];
        cmd!(shell, "cc -g -Iinclude -Itests/c {source} -Wl,--whole-archive {runtime...} -Wl,--no-whole-archive")
            .arg(&archive)
            .args(libraries)
            .arg("-o")
            .arg(&program)
            .quiet()
            .run()?;
        shell.cmd(runner[0]).args(&runner[1..]).arg(&program).quiet().run()?;
    }
    Ok(())
}
