//! Drives the built playground in Chromium, and compares its answers with those of the native library.

use super::native::Compiler;
use super::skips::{Skippable, Skips};
use crate::library::Library;
use crate::playground::Site;
use crate::project::{root, shell, step, target};
use anyhow::Result;
use std::env::consts::EXE_EXTENSION;
use xshell::cmd;

pub fn run(library: &Library, filter: &str, skips: &Skips) -> Result<()> {
    let site = Site::prepare()?;
    site.build()?;
    Compiler::new(library)?.run(&root().join("playground/tests/native.c"), &[])?;
    let shell = shell()?;
    cmd!(shell, "cargo build --quiet --example navmesh").quiet().run()?;
    let data = testkit::data::folder();
    let data = skips.runs(Skippable::Published, data.exists())?.then(|| std::path::absolute(data)).transpose()?;
    step("Testing the playground");
    let tests = site.script("test").arg(format!("--grep={filter}"));
    let tests = tests
        .env("IGRA_NATIVE", library.folder.join("programs/native").with_extension(EXE_EXTENSION))
        .env("IGRA_BAKER", target().join("debug/examples/navmesh").with_extension(EXE_EXTENSION))
        .env("IGRA_DATA", data.unwrap_or_default());
    Ok(tests.run()?)
}
