//! Builds the extension, and zips it as `addons/igra`. The zip's bytes depend on its contents alone.

use super::engine::{Godot, Project};
use crate::package::{self, VERSION, notices};
use crate::platforms::{Platform, Toolchain, extension};
use crate::project::{files, root, shell, step};
use anyhow::{Context, Result, ensure};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::io::{Cursor, Write};
use std::path::PathBuf;
use xshell::cmd;

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Quick,
    Shipped,
    /// What `cargo xtask package` wrote.
    Packaged,
}

impl Build {
    pub fn chosen(quick: bool, dist: bool) -> Self {
        if dist {
            Self::Packaged
        } else if quick {
            Self::Quick
        } else {
            Self::Shipped
        }
    }
}

fn name() -> String {
    format!("igra-godot-{VERSION}.zip")
}

pub fn zip_of(build: Build) -> Result<Vec<u8>> {
    match build {
        Build::Packaged => {
            shell()?.read_binary_file(root().join("dist").join(name())).context("run `cargo xtask package` first")
        }
        _ => zip(&[build_here(build)?], "This is one machine's own build.\n"),
    }
}

fn build_here(build: Build) -> Result<(Platform, PathBuf)> {
    step("Building the Godot extension");
    let (shell, folder) = (shell()?, root().join("godot/target"));
    let (profile, built) = if build == Build::Quick { ("dev", "debug") } else { ("release", "release") };
    // A player's PC may lack VCRUNTIME140.dll.
    let runtime = cfg!(target_env = "msvc").then_some(["--", "-Ctarget-feature=+crt-static"]).into_iter().flatten();
    cmd!(
        shell,
        "cargo rustc --quiet --manifest-path godot/Cargo.toml --profile {profile} --target-dir {folder} {runtime...}"
    )
    .quiet()
    .run()?;
    let platform = Platform::of_this_machine().context("the addon has no place for this system")?;
    Ok((platform, folder.join(built).join(format!("{DLL_PREFIX}igra_godot{DLL_SUFFIX}"))))
}

/// Writes the zip to `dist/`, with cross builds for some desktops, and this machine's library in any case.
pub fn package(cross_built: &[Platform]) -> Result<()> {
    let mut libraries = Vec::new();
    if !cross_built.is_empty() {
        let tools = Toolchain::install()?;
        for &platform in cross_built {
            libraries.push((platform, extension::build(&tools, platform)?));
        }
    }
    let own = Platform::of_this_machine();
    if own.is_some_and(|own| !cross_built.contains(&own)) {
        libraries.push(build_here(Build::Shipped)?);
    }
    let ran_in = Godot::find().map(|godot| self_test(&godot, &libraries).map(|()| godot.version)).transpose()?;
    let status = extension::DESKTOPS.map(|platform| {
        let status = match &ran_in {
            _ if libraries.iter().all(|&(built, _)| built != platform) => "not included".to_owned(),
            Some(version) if Some(platform) == own => format!("passed the self-test in Godot {version}"),
            _ => "built, but not run".to_owned(),
        };
        eprintln!("    {}: {status}", platform.name());
        format!("- {}: {status}\n", platform.name())
    });
    package::write(&name(), &zip(&libraries, &status.concat())?)
}

fn self_test(godot: &Godot, libraries: &[(Platform, PathBuf)]) -> Result<()> {
    let project = Project::create(godot, "self-test", &files("godot/tests/print_hash.gd")?, &zip(libraries, "")?)?;
    hash_in(&project).map(drop)
}

/// The self-test's hash, in a project that has `print_hash.gd`.
pub fn hash_in(project: &Project) -> Result<String> {
    let log = project.run_headless(&["--script", "print_hash.gd"])?;
    Ok(log.lines().find_map(|line| line.strip_prefix("hash ")).context("Godot printed no hash")?.to_owned())
}

fn zip(libraries: &[(Platform, PathBuf)], status: &str) -> Result<Vec<u8>> {
    let (shell, mut zip) = (shell()?, zip::ZipWriter::new(Cursor::new(Vec::new())));
    let mut add = |path: &str, bytes: &[u8]| -> Result<()> {
        zip.start_file(format!("addons/igra/{path}"), zip::write::SimpleFileOptions::default())?;
        Ok(zip.write_all(bytes)?)
    };
    let manifest = shell.read_file("godot/addon/igra.gdextension")?;
    add("igra.gdextension", manifest.as_bytes())?;
    add("LICENSE", &shell.read_binary_file("LICENSE")?)?;
    add("README.md", &shell.read_binary_file("docs/godot.md")?)?;
    add("PLATFORMS.md", format!("# The libraries of Igra {VERSION} for Godot\n\n{status}").as_bytes())?;
    add("THIRD-PARTY-NOTICES.md", notices::for_godot()?.as_bytes())?;
    for (platform, library) in libraries {
        let path = format!("bin/{}/{}", platform.name(), library.file_name().unwrap_or_default().display());
        ensure!(manifest.contains(&format!("\"{path}\"")), "igra.gdextension does not list {path}");
        add(&path, &shell.read_binary_file(library)?)?;
    }
    Ok(zip.finish()?.into_inner())
}
