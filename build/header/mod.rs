//! Generates `igra.h` from `src/ffi`, for both `build.rs` and `cargo xtask bindings`.

mod sections;

use anyhow::{Result, anyhow};
use regex::Regex;
use std::path::Path;

/// The header's text. `root` is the folder of Igra's `Cargo.toml`.
pub fn generate(root: &Path) -> Result<String> {
    let config =
        cbindgen::Config::from_file(root.join("build/header/cbindgen.toml")).map_err(|error| anyhow!(error))?;
    let (ffi, mut text) = (root.join("src/ffi"), Vec::new());
    cbindgen::Builder::new().with_config(config).with_src(ffi.join("mod.rs")).generate()?.write(&mut text);
    // cbindgen leaves these without parentheses.
    let negative = Regex::new(r"#define (\w+) \(?(-\d+)\)?")?;
    sections::arrange(&ffi, &negative.replace_all(&String::from_utf8(text)?, "#define $1 ($2)"))
}
