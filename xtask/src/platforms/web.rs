//! WebAssembly, as a static library for Unity's own Emscripten to link.

use super::Toolchain;
use crate::project::root;
use anyhow::Result;
use std::path::Path;

pub fn build(tools: &Toolchain, triple: &str, out: &Path) -> Result<()> {
    // Emscripten before 3.1.74 refuses the features that Rust now turns on by default, so everything, the standard
    // library included, is built for the first WebAssembly plus SIMD. Unwinding would tie the library to one of
    // Emscripten's exception models, which a Unity project chooses; so a panic aborts.
    let flags = "-Ctarget-cpu=mvp -Ctarget-feature=+simd128";
    let archive = tools.static_library_of(root(), triple, flags, "abort")?;
    Ok(tools.shell.copy_file(archive, out)?)
}
