//! Builds `examples/godot` and runs it in Godot 3.

use crate::library::Library;
use crate::project::{files, shell, step, target};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub struct Arguments {
    /// Godot 3's executable
    #[arg(long, default_value = "godot3-runner")]
    godot: PathBuf,
    /// Run under Xvfb, save a picture here and quit
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// Link a quick build with debug checks, instead of the shipped one
    #[arg(long)]
    quick: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let library = if arguments.quick { Library::checked()? } else { Library::shipped()? };
    let shell = shell()?;
    let project = shell.create_dir(target().join("godot/project"))?;
    files("examples/godot/*")?.iter().try_for_each(|file| shell.copy_file(file, &project))?;

    step("Building the GDNative library");
    let (headers, archive) = (headers(&shell)?, library.folder.join("libigra.a"));
    cmd!(
        shell,
        "cc -std=c11 -O2 -Wall -Wextra -Werror -shared -fPIC -Iinclude -isystem {headers} examples/godot/battle.c"
    )
    .arg(archive)
    .args(["-lpthread", "-ldl", "-lm", "-o"])
    .arg(project.join("libbattle.so"))
    .quiet()
    .run()?;

    step("Running Godot");
    let godot = &arguments.godot;
    let Some(picture) = arguments.screenshot.as_ref().map(std::path::absolute).transpose()? else {
        return Ok(cmd!(shell, "{godot} --path {project}").quiet().run()?);
    };
    shell.remove_path(&picture)?;
    // Under Xvfb, Godot does not always exit by itself.
    let run = cmd!(
        shell,
        "xvfb-run --auto-servernum -s '-screen 0 1280x720x24' timeout 90 {godot} --audio-driver Dummy --path {project}"
    );
    run.env("IGRA_SCREENSHOT", &picture).quiet().ignore_status().run()?;
    ensure!(picture.exists(), "Godot saved no picture");
    Ok(())
}

/// Godot's C headers, which the `gdnative-sys` crate carries.
fn headers(shell: &Shell) -> Result<PathBuf> {
    let manifest = target().join("godot/headers/Cargo.toml");
    let package = "[workspace]\n[package]\nname = \"headers\"\nedition = \"2024\"\n[lib]\npath = \"none.rs\"\n";
    shell.write_file(&manifest, format!("{package}[dependencies]\ngdnative-sys = \"=0.9.3\"\n"))?;
    let metadata = cmd!(shell, "cargo metadata --quiet --format-version 1 --manifest-path {manifest}").read()?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    let carrier =
        metadata["packages"].as_array().into_iter().flatten().find(|package| package["name"] == "gdnative-sys");
    let path = carrier.and_then(|package| package["manifest_path"].as_str()).context("gdnative-sys is missing")?;
    Ok(PathBuf::from(path).with_file_name("godot_headers"))
}
