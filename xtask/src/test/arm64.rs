//! Runs the determinism test on arm64, with NEON, under qemu.

use super::skips::{Skippable, Skips};
use crate::project::{root, shell, step, target};
use anyhow::Result;
use std::path::PathBuf;
use xshell::cmd;

const TRIPLE: &str = "aarch64-unknown-linux-gnu";

pub fn run(skips: &Skips) -> Result<()> {
    let shell = shell()?;
    // CI keeps the oldest supported Rust here, so this suite also checks that the library builds with it.
    let oldest = root().join(".tools/rust/bin");
    let tool = |name: &str| if oldest.exists() { oldest.join(name) } else { PathBuf::from(name) };
    let (cargo, rustc) = (tool("cargo"), tool("rustc"));
    let has_target = cmd!(shell, "{rustc} --print target-libdir --target {TRIPLE}").read().map(PathBuf::from)?.exists();
    let has = |program: &str| cmd!(shell, "{program} --version").read().is_ok();
    if !skips.runs(Skippable::Arm64, has_target && has("qemu-aarch64") && has("aarch64-linux-gnu-gcc"))? {
        return Ok(());
    }
    step("Testing on arm64");
    // This is a quick build; `cargo xtask platforms --run` does the same with the shipped one.
    let build = target().join("arm64");
    cmd!(shell, "{cargo} rustc -p igra-capi --crate-type cdylib --target {TRIPLE} --target-dir {build}")
        .env("RUSTC", &rustc)
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .quiet()
        .run()?;
    let library = build.join(TRIPLE).join("debug");
    let program = library.join("same_bits");
    cmd!(shell, "aarch64-linux-gnu-gcc -Iinclude tests/c/same_bits.c -L{library} -ligra -lm -o {program}")
        .quiet()
        .run()?;
    cmd!(shell, "qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH={library} {program}").quiet().run()?;
    Ok(())
}
