//! Generates the C header from `src/ffi`, and the C# bindings from the header. They are committed, and a test fails on
//! drift.

#[path = "../../../build/header/mod.rs"]
mod c_header;
mod csharp;
pub mod typescript;

use crate::header::Header;
use crate::package::guids;
use crate::project::{root, shell};
use anyhow::Result;

pub const HEADER: &str = "include/igra.h";

pub fn write() -> Result<()> {
    let (shell, generated) = (shell()?, generate()?);
    shell.remove_path(csharp::STRUCTS)?;
    for (path, text) in generated {
        // An unchanged file keeps its time, so that nothing is built again for it.
        if shell.read_file(&path).ok().as_ref() != Some(&text) {
            shell.write_file(path, text)?;
        }
    }
    Ok(shell.write_file(guids::TABLE, guids::table()?)?)
}

/// Each file's path and text.
fn generate() -> Result<Vec<(String, String)>> {
    let header = c_header::generate(root())?;
    let mut files = csharp::generate(&Header::parse(&header)?)?;
    files.push((HEADER.to_owned(), header));
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_committed_bindings_are_current() {
        let mut generated = generate().unwrap();
        generated.push((guids::TABLE.to_owned(), guids::table().unwrap()));
        for (path, text) in &generated {
            let committed = shell().unwrap().read_file(path).unwrap_or_default();
            assert!(committed == *text, "{path} is out of date: run `cargo xtask bindings`");
        }
        for file in crate::project::files(&format!("{}/*", csharp::STRUCTS)).unwrap() {
            let is_generated = generated.iter().any(|(path, _)| root().join(path) == file);
            assert!(is_generated, "{} is left over: run `cargo xtask bindings`", file.display());
        }
    }
}
