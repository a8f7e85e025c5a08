//! Where the project's files are, and a shell that starts there.

use anyhow::Result;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use xshell::Shell;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the project")
}

/// Cargo's build folder.
pub fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    Ok(shell)
}

/// The files that match a pattern relative to the root, sorted, without .NET's build output or hidden files such as
/// `.DS_Store`.
pub fn files(pattern: &str) -> Result<Vec<PathBuf>> {
    let root_pattern = glob::Pattern::escape(&root().to_string_lossy());
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let mut paths = glob::glob_with(&format!("{root_pattern}/{pattern}"), options)?.collect::<Result<Vec<_>, _>>()?;
    paths.retain(|path| path.is_file() && !relative(path).iter().any(|part| part == "obj"));
    Ok(paths)
}

pub fn relative(path: &Path) -> &Path {
    path.strip_prefix(root()).unwrap_or(path)
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Says what is about to happen.
pub fn step(what: impl Display) {
    eprintln!("==> {what}");
}
