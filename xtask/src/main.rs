//! The project's commands: `cargo xtask --help`.

mod baselines;
mod bench;
mod bindings;
mod crowd;
mod demo;
mod dotnet;
mod example;
mod godot;
mod header;
mod library;
mod lint;
mod package;
mod pictures;
mod platforms;
mod playground;
mod project;
mod test;

use clap::Parser;
use std::process::ExitCode;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, tests, measures and packages Igra")]
enum Command {
    /// Build the library and the Unity package, then play a tower defence from C# and film it
    Demo(demo::Arguments),
    /// Build the library as WebAssembly, and serve the browser playground
    Playground(playground::Arguments),
    /// Walk a crowd across a Moving AI map, trace it and film it
    Crowd(crowd::Arguments),
    /// Build the Godot addon and run its sample, or race it against Godot's own navigation
    Godot(godot::Arguments),
    /// Run the Rust, C, C++ and C# tests, and the manual's snippets
    Test(test::Arguments),
    /// Race Igra against the specialist libraries
    Bench(bench::Arguments),
    /// Write a generated level to dist/ as a PNG and an OBJ
    Maze(example::Arguments),
    /// Bake an OBJ level, and write its navigation mesh to dist/ as a save, an OBJ and a PNG
    Navmesh(example::Arguments),
    /// Compare two replay files, and name the first difference
    Replays(example::Arguments),
    /// Build and inspect the library for every platform, installing the cross tools
    Platforms(platforms::Arguments),
    /// Write the Unity packages, the C and C++ SDK, the NuGet package and the Godot addon to dist/
    Package,
    /// Regenerate include/igra.h, the P/Invoke declarations and the table of Unity GUIDs
    Bindings,
    /// Redraw the manual's diagrams from the library's answers
    Pictures,
    /// Add what this version promises to baselines/, before a release
    Baselines,
    /// Check formatting and lints in every language
    Lint(lint::Arguments),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Demo(arguments) => demo::run(&arguments),
        Command::Playground(arguments) => playground::run(&arguments),
        Command::Crowd(arguments) => crowd::run(&arguments),
        Command::Godot(arguments) => godot::run(&arguments),
        Command::Test(arguments) => test::run(arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Maze(arguments) => example::run("maze", &arguments),
        Command::Navmesh(arguments) => example::run("navmesh", &arguments),
        Command::Replays(arguments) => example::run("replays", &arguments),
        Command::Package => package::run(),
        Command::Platforms(arguments) => platforms::run(&arguments),
        Command::Bindings => bindings::write(),
        Command::Pictures => pictures::draw(),
        Command::Baselines => baselines::record(),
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
