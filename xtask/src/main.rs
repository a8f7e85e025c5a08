//! The project's commands: `cargo xtask --help`.

mod bench;
mod bindings;
mod dotnet;
mod library;
mod lint;
mod project;
mod test;

use clap::Parser;
use std::process::ExitCode;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, tests, measures and packages Igra")]
enum Command {
    /// Run the Rust, C, C++ and C# tests, and the manual's snippets
    Test(test::Arguments),
    /// Race Igra against the specialist libraries
    Bench(bench::Arguments),
    /// Regenerate include/igra.h and the P/Invoke declarations from src/ffi
    Bindings,
    /// Check formatting and lints in every language
    Lint(lint::Arguments),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Test(arguments) => test::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Bindings => bindings::write(),
        Command::Lint(arguments) => lint::run(&arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
