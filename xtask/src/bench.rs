//! Runs the programs in `benches/src/bin`, which call the shipped library through its C ABI.

use crate::library::Library;
use crate::project::{files, shell, stem, step, target};
use anyhow::{Result, ensure};
use xshell::cmd;

#[derive(clap::Args)]
pub struct Arguments {
    /// Which suites to run, by the names of the files in benches/src/bin [default: all]
    suites: Vec<String>,
    /// Run only the rows whose names contain this
    #[arg(long)]
    row: Option<String>,
    /// Build the suites without running them
    #[arg(long)]
    build_only: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let known: Vec<String> = files("benches/src/bin/*.rs")?.iter().map(|path| stem(path)).collect();
    for suite in &arguments.suites {
        ensure!(known.contains(suite), "no suite is called `{suite}`; choose from {}", known.join(", "));
    }
    let suites = if arguments.suites.is_empty() { &known } else { &arguments.suites };

    let library = Library::shipped()?;
    let shell = shell()?;
    // Cargo reads the peers' compiler flags from this folder's configuration.
    shell.change_dir("benches");
    shell.set_var("IGRA_LIBRARY_DIR", &library.folder);
    let build = target().join("benches");
    step("Building the peers");
    let selection = suites.iter().flat_map(|suite| ["--bin", suite]);
    cmd!(shell, "cargo build --release --target-dir {build} {selection...}").quiet().run()?;
    for suite in suites.iter().filter(|_| !arguments.build_only) {
        step(format_args!("Racing {suite}"));
        shell.cmd(build.join("release").join(suite)).args(&arguments.row).quiet().run()?;
    }
    Ok(())
}
