//! Runs the addon in Godot, from its zip, in new projects.

use super::native::Compiler;
use crate::godot::addon::{self, Build};
use crate::godot::engine::{Godot, Project};
use crate::library::Library;
use crate::project::{files, root, shell, step};
use anyhow::{Context, Result, ensure};
use std::env::consts::EXE_EXTENSION;

pub fn run(library: &Library, build: Build, filter: &str) -> Result<()> {
    let (godot, zip) = (Godot::find_or_install()?, addon::zip_of(build)?);
    step(format_args!("Testing the addon in Godot {}", godot.version));
    let tests = Project::create(&godot, "tests", &files("godot/tests/*")?, &zip)?;
    report(tests.run_headless(&["--script", "run.gd", "--", "_test.gd", filter])?)?;
    step("Testing bad calls, each of which must log its cause");
    report(tests.run_claiming("ERROR: Igra", &["--script", "run.gd", "--", "_misuse.gd", filter])?)?;
    if !filter.is_empty() {
        return Ok(());
    }

    Compiler::new(library)?.run(&root().join("tests/c/same_bits.c"), &[])?;
    let native = shell()?.cmd(library.folder.join("programs/same_bits").with_extension(EXE_EXTENSION)).read()?;
    let hash = addon::hash_in(&tests)?;
    ensure!(hash.len() == 16 && native.contains(&hash), "Godot's hash is {hash}, but the C library says: {native}");
    step(format_args!("The hash in Godot is the C library's, {hash}"));

    step("Reading warnings and help in the editor");
    report(tests.run_headless(&["--editor", "res://in_editor.tscn", "--quit-after", "5000"])?)?;

    step("Playing the sample");
    let sample = Project::create(&godot, "sample", &files("examples/godot/*")?, &zip)?;
    shell()?.copy_file("godot/tests/play_sample.gd", &sample.folder)?;
    report(sample.run_headless(&["--script", "play_sample.gd"])?)
}

/// A script that stopped short of its count has failed, whatever Godot's status.
fn report(log: String) -> Result<()> {
    let count = log.lines().find(|line| line.ends_with(" passed, 0 failed"));
    println!("{}", count.with_context(|| format!("{log}\nthe tests did not finish"))?);
    Ok(())
}
