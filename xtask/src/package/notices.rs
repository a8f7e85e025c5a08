//! The licences of the code that is compiled into the native library, from the crates' own files.

use crate::project::shell;
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use xshell::cmd;

const INTRODUCTION: &str = "# Third-party notices\n\n\
    Igra's native library contains the crates below, and Rust's standard library (MIT OR Apache-2.0, copyright the Rust \
    Project Developers). Its Linux, Windows and Android builds also contain LLVM's libunwind (Apache-2.0 WITH \
    LLVM-exception), and its Windows builds the start-up code of MinGW-w64 (ZPL-2.1). Where a crate offers the MIT \
    licence among others, Igra takes it under MIT.\n";

/// Its crates hold no licence file.
const GODOT_RUST: &str = "\n## godot-rust\n\nThe extension contains the `godot` crates, unchanged, copyright Bromeon and \
    contributors, under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). Their source is at \
    https://github.com/godot-rust/gdext.\n";

pub fn text() -> Result<String> {
    of(".", "igra")
}

pub fn for_godot() -> Result<String> {
    Ok(of("godot", "igra-godot")? + GODOT_RUST)
}

fn of(workspace: &str, package: &str) -> Result<String> {
    let shell = shell()?;
    shell.change_dir(workspace);
    let tree =
        cmd!(shell, "cargo tree --locked --package {package} --edges normal,no-proc-macro --target all --prefix none")
            .read()?;
    let linked: BTreeSet<&str> = tree.lines().skip(1).map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata: Value = serde_json::from_str(&cmd!(shell, "cargo metadata --locked --format-version 1").read()?)?;

    let mut crates_by_licence = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().context("no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if linked.contains(name.as_str()) && !name.starts_with("godot") {
            let mut files = shell.read_dir(Path::new(field("manifest_path")).with_file_name(""))?;
            files.retain(|file| crate::project::stem(file).to_uppercase().starts_with("LICENSE"));
            let file = files.iter().find(|file| crate::project::stem(file).contains("MIT")).or(files.first());
            let licence = shell.read_file(file.with_context(|| format!("{name} has no licence file"))?)?;
            crates_by_licence.entry(licence).or_default().push(name);
        }
    }
    let sections = crates_by_licence
        .iter()
        .map(|(licence, crates)| format!("\n## {}\n\n```text\n{}\n```\n", crates.join(", "), licence.trim()));
    Ok(INTRODUCTION.to_owned() + &sections.collect::<String>())
}
