//! Tests the Windows x86-64 library under Wine: from C, and from the NuGet package on Windows's own .NET.

use super::skips::{Skippable, Skips};
use super::{Arguments, nuget};
use crate::platforms::{Platform, Toolchain, Wine};
use crate::project::{files, relative, stem, step};
use anyhow::Result;

pub fn run(arguments: &Arguments, skips: &Skips) -> Result<()> {
    let tools = Toolchain::install()?;
    if !Platform::WindowsX64.is_current() {
        Platform::WindowsX64.build(&tools)?;
    }
    let wine = Wine::start(&tools)?;
    for source in files("tests/c/*.c")?.iter().filter(|source| stem(source).contains(&arguments.filter)) {
        step(format_args!("Testing {} under Wine", relative(source).display()));
        wine.program(source)?.run()?;
    }
    let map = testkit::data::folder().join("movingai/den520d.map");
    let map = skips.runs(Skippable::Published, map.exists())?.then_some(map);
    nuget::run_under_wine(&arguments.feed()?, &wine, map.as_deref(), &arguments.filter)
}
