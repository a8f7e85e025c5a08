//! Formatting and lints. The C and C++ programs are linted where they are tested, with warnings as errors.

use crate::dotnet::Dotnet;
use crate::playground::Site;
use crate::project::{files, relative, shell, step};
use anyhow::Result;
use xshell::cmd;

#[derive(clap::Args)]
pub struct Arguments {
    /// Reformat the code instead of checking it
    #[arg(long)]
    fix: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let shell = shell()?;
    let check = (!arguments.fix).then_some("--check");
    for manifest in ["Cargo.toml", "benches/Cargo.toml", "godot/Cargo.toml"] {
        step(format_args!("Linting {manifest}"));
        cmd!(shell, "cargo fmt --all --manifest-path {manifest} {check...}").quiet().run()?;
        cmd!(shell, "cargo clippy --workspace --all-targets --all-features --manifest-path {manifest} -- -D warnings")
            .quiet()
            .run()?;
    }
    cmd!(shell, "cargo doc --no-deps --package igra").env("RUSTDOCFLAGS", "-D warnings").quiet().run()?;
    step("Linting the playground");
    let site = Site::prepare()?;
    site.script("format").arg(if arguments.fix { "--write" } else { "--check" }).run()?;
    site.script("lint").run()?;
    let dotnet = Dotnet::find()?;
    let verify = (!arguments.fix).then_some("--verify-no-changes");
    for folder in ["csharp", "examples", "benches/csharp", "tests/dotnet"] {
        for project in files(&format!("{folder}/**/*.csproj"))? {
            step(format_args!("Linting {}", relative(&project).display()));
            dotnet.command().arg("format").arg(project).args(verify).run()?;
        }
    }
    Ok(())
}
