//! Runs the programs in `tests/misuse`, which need POSIX.

use super::exports;
use super::native::Compiler;
use crate::header::Header;
use crate::library::Library;
use crate::project::{root, shell};
use anyhow::{Result, ensure};

pub fn run(library: &Library, filter: &str) -> Result<()> {
    run_program(library, "misuse.c", &[filter])
}

pub fn fuzz(library: &Library, minutes: u32) -> Result<()> {
    ["calls", "loaders", "memory", "outputs"]
        .iter()
        .try_for_each(|focus| run_program(library, "fuzz.c", &[focus, &minutes.to_string()]))
}

pub fn lifecycle(library: &Library) -> Result<()> {
    if cfg!(target_os = "linux") {
        let dynamic = shell()?.cmd("readelf").arg("--dynamic").arg(library.folder.join("libigra.so")).read()?;
        ensure!(dynamic.contains("[libigra.so]"), "the library has no soname");
    }
    let needing_glibc = if cfg!(target_os = "linux") {
        &["no_threads.c", "unload.c", "limits.c", "out_of_memory.c", "placement.c", "scheduler.c"][..]
    } else {
        &[]
    };
    ["races.c", "forks.c"].iter().chain(needing_glibc).try_for_each(|name| run_program(library, name, &[]))
}

fn run_program(library: &Library, name: &str, arguments: &[&str]) -> Result<()> {
    let compiler = Compiler::new(library)?;
    shell()?.write_file(compiler.headers.join("exports.h"), exports::describe(&Header::read()?)?)?;
    compiler.run(&root().join("tests/misuse").join(name), arguments)
}
