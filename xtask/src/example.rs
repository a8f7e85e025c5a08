//! Runs a tool in `examples`, so that the other commands need not wait for the library to compile.

use crate::project::shell;
use anyhow::Result;
use xshell::cmd;

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Arguments {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    options: Vec<String>,
}

pub fn run(name: &str, Arguments { options }: &Arguments) -> Result<()> {
    let shell = shell()?;
    Ok(cmd!(shell, "cargo run --quiet --example {name} -- {options...}").quiet().run()?)
}
