//! Every test of the project, in every language.

mod arm64;
mod consumers;
mod demo;
mod exports;
mod godot;
mod misuse;
pub mod mono;
mod native;
mod nuget;
mod playground;
mod sanitizers;
mod skips;
mod snippets;
mod stack;
mod unity;
mod wine;

use crate::dotnet::Dotnet;
use crate::library::Library;
use crate::package;
use crate::project::{files, root, shell, stem, step, target};
use anyhow::Result;
use native::Compiler;
use skips::{Skippable, Skips};
use snippets::Snippets;
use std::path::PathBuf;
use xshell::cmd;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Suite {
    /// Unit, property and published-answer tests
    Rust,
    /// The programs in tests/c
    C,
    /// Every export of the header, given bad arguments
    Misuse,
    /// Random sequences of calls and forged saves, with every array ending at a guard page
    Fuzz,
    /// Racing threads, threads that cannot start, forks, unloading the library, and sizes past each limit under a cap on memory
    Lifecycle,
    /// That every export of the shipped build fits a 64 KB stack, at every SIMD level
    Stack,
    /// The handle table and the private pool, in every interleaving that loom finds
    Loom,
    /// The tests in csharp/Igra.Tests, and the manual's C# snippets
    Csharp,
    /// The C# tests, published from the NuGet package
    Nuget,
    /// The C# tests on Mono, also fully ahead-of-time compiled
    Mono,
    /// The Unity packages: read back, compiled, and played on Mono against a stand-in for the engine
    Unity,
    /// The manual's C and Rust snippets
    Docs,
    /// The tower defence, twice, for the same hash and no garbage; the other examples, and the battle as two peers
    Demo,
    /// That nothing in baselines/ has changed or gone
    Baselines,
    /// The self-test, built for arm64 and run under qemu
    Arm64,
    /// A game built against each package, outside the checkout; slow, so it runs only when named
    Consumers,
    /// The C tests, the C# tests and the tower defence on Windows's .NET, under Wine; slow, so it runs only when named
    Wine,
    /// The C tests under Valgrind and the sanitizers; slow, so it runs only when named
    Sanitizers,
    /// A million frames of the tower defence, for level memory; slow, so it runs only when named
    Endurance,
    /// Every scene of the playground, in Chromium; slow, so it runs only when named
    Playground,
    /// The Godot addon, from its zip, in the engine; it runs only when named
    Godot,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Which suites to run [default: all]
    suites: Vec<Suite>,
    /// Run only the tests whose names contain this
    #[arg(long, default_value = "")]
    filter: String,
    /// Link a quick build with debug checks, instead of the shipped one
    #[arg(long)]
    quick: bool,
    /// Test the packages that are in dist/, and link the library that they hold
    #[arg(long, conflicts_with = "quick")]
    dist: bool,
    /// What this machine may skip. Where the variable CI is set, skipping anything else fails
    #[arg(long, value_name = "TESTS", value_delimiter = ',')]
    cannot_run: Vec<Skippable>,
    /// Fuzz with new seeds for this long, in each of four ways, instead of repeating the fixed run
    #[arg(long, default_value_t = 0)]
    fuzz_minutes: u32,
    #[arg(skip)]
    unpacked: Option<Library>,
}

impl Arguments {
    fn wants(&self, suite: Suite) -> bool {
        self.suites.is_empty() || self.suites.contains(&suite)
    }

    /// Outside CI, anything may be skipped that was not asked for by name.
    fn skips(&self) -> Skips {
        let is_named = |suites: &[Suite]| suites.iter().any(|suite| self.suites.contains(suite));
        let is_required = |tests: &Skippable| match tests {
            _ if std::env::var_os("CI").is_some() => true,
            Skippable::Posix => is_named(&[Suite::Misuse, Suite::Fuzz, Suite::Lifecycle]),
            Skippable::Mono => is_named(&[Suite::Mono, Suite::Unity]),
            Skippable::Arm64 => is_named(&[Suite::Arm64]),
            Skippable::Glibc | Skippable::Published => false,
        };
        Skips::allowing(|tests| self.cannot_run.contains(tests) || !is_required(tests))
    }

    fn library(&self) -> Result<Library> {
        match &self.unpacked {
            Some(library) => Ok(library.clone()),
            None if self.quick => Library::checked(),
            None => Library::shipped(),
        }
    }

    /// A folder that holds the NuGet package.
    fn feed(&self) -> Result<PathBuf> {
        if self.dist {
            return Ok(root().join("dist"));
        }
        let folder = target().join("feed");
        package::nupkg(&self.library()?, &folder)?;
        Ok(folder)
    }
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    arguments.unpacked = arguments.dist.then(package::sdk::unpack_library).transpose()?;
    let arguments = &arguments;
    let skips = arguments.skips();
    if arguments.wants(Suite::Rust) {
        step("Testing Rust");
        let (shell, filter) = (shell()?, &arguments.filter);
        if skips.runs(Skippable::Published, testkit::data::folder().exists())? {
            shell.set_var(testkit::data::REQUIRED, "1");
        }
        cmd!(shell, "cargo test --workspace --exclude loom-models --quiet -- {filter}").quiet().run()?;
    }
    // Most suites keep only one core busy, so those that compile C run beside the others.
    std::thread::scope(|scope| {
        let in_c = scope.spawn(|| run_in_c(arguments, &skips));
        run_others(arguments, &skips).and(in_c.join().expect("a suite panicked"))
    })?;
    if arguments.suites.contains(&Suite::Wine) {
        wine::run(arguments, &skips)?;
    }
    if arguments.suites.contains(&Suite::Consumers) {
        if !arguments.dist {
            package::all(&arguments.library()?)?;
        }
        consumers::run()?;
    }
    if arguments.suites.contains(&Suite::Sanitizers) {
        sanitizers::run()?;
    }
    if arguments.suites.contains(&Suite::Endurance) {
        demo::endure(&arguments.library()?)?;
    }
    if arguments.suites.contains(&Suite::Playground) {
        playground::run(&arguments.library()?, &arguments.filter, &skips)?;
    }
    if arguments.suites.contains(&Suite::Godot) {
        let build = crate::godot::addon::Build::chosen(arguments.quick, arguments.dist);
        godot::run(&arguments.library()?, build, &arguments.filter)?;
    }
    step(skips.verdict());
    Ok(())
}

fn run_in_c(arguments: &Arguments, skips: &Skips) -> Result<()> {
    let filter = &arguments.filter;
    if arguments.wants(Suite::C) {
        let compiler = Compiler::new(&arguments.library()?)?;
        for source in files("tests/c/*.c*")?.iter().filter(|source| stem(source).contains(filter)) {
            compiler.run(source, &[])?;
        }
    }
    if arguments.wants(Suite::Misuse) && skips.runs(Skippable::Posix, cfg!(unix))? {
        // Overflow that the shipped build would wrap shows here as an internal error.
        misuse::run(&Library::checked()?, filter)?;
        if !arguments.quick {
            misuse::run(&arguments.library()?, filter)?;
        }
    }
    if arguments.wants(Suite::Fuzz) && skips.runs(Skippable::Posix, cfg!(unix))? {
        misuse::fuzz(&Library::checked()?, arguments.fuzz_minutes)?;
    }
    if arguments.wants(Suite::Lifecycle) && skips.runs(Skippable::Posix, cfg!(unix))? {
        skips.runs(Skippable::Glibc, cfg!(target_os = "linux"))?;
        misuse::lifecycle(&arguments.library()?)?;
    }
    if arguments.wants(Suite::Stack) && skips.runs(Skippable::Glibc, cfg!(target_os = "linux"))? {
        stack::run(&arguments.library()?)?;
    }
    if arguments.wants(Suite::Docs) {
        let snippets = Snippets::read()?;
        snippets.run_c(&Compiler::new(&arguments.library()?)?, filter)?;
        snippets.run_rust(&Library::checked()?)?;
    }
    Ok(())
}

fn run_others(arguments: &Arguments, skips: &Skips) -> Result<()> {
    let filter = &arguments.filter;
    if arguments.wants(Suite::Loom) {
        step("Testing under loom");
        let shell = shell()?;
        cmd!(shell, "cargo test --package loom-models --quiet -- {filter}").quiet().run()?;
    }
    if arguments.wants(Suite::Csharp) {
        let source = target().join("snippets/Manual.cs");
        shell()?.write_file(&source, Snippets::read()?.csharp())?;
        let (dotnet, library) = (Dotnet::find()?, arguments.library()?);
        step("Testing C#");
        let tests = dotnet.build("csharp/Igra.Tests", &library, &[format!("-p:ManualSource={}", source.display())])?;
        dotnet.command().arg(tests).arg(filter).run()?;
    }
    if arguments.wants(Suite::Nuget) {
        nuget::run(&arguments.feed()?, filter)?;
    }
    if arguments.wants(Suite::Mono) && skips.runs(Skippable::Mono, mono::is_installed())? {
        mono::run(&arguments.library()?, filter)?;
    }
    if arguments.wants(Suite::Unity) {
        if arguments.dist {
            unity::read_dist()?;
        }
        unity::run(&arguments.library()?, filter, skips)?;
    }
    if arguments.wants(Suite::Demo) {
        demo::run(&arguments.library()?, skips)?;
    }
    if arguments.wants(Suite::Baselines) {
        crate::baselines::check(&arguments.library()?)?;
    }
    if arguments.wants(Suite::Arm64) {
        arm64::run(skips)?;
    }
    Ok(())
}
