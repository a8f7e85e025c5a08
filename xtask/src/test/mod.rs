//! Every test of the project, in every language.

mod arm64;
mod consumers;
mod demo;
mod exports;
mod misuse;
pub mod mono;
mod native;
mod sanitizers;
mod snippets;
mod unity;

use crate::dotnet::Dotnet;
use crate::library::Library;
use crate::project::{files, shell, stem, step, target};
use anyhow::Result;
use native::Compiler;
use snippets::Snippets;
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
    /// The tests in csharp/Igra.Tests, and the manual's C# snippets
    Csharp,
    /// The C# tests on Mono, also fully ahead-of-time compiled
    Mono,
    /// The Unity packages: read back, compiled, and played on Mono against a stand-in for the engine
    Unity,
    /// The manual's C and Rust snippets
    Docs,
    /// The tower defence, twice, for the same hash and no garbage
    Demo,
    /// That nothing in baselines/ has changed or gone
    Baselines,
    /// The self-test, built for arm64 and run under qemu
    Arm64,
    /// A game built against each package, outside the checkout; slow, so it runs only when named
    Consumers,
    /// The C tests under Valgrind and the sanitizers; slow, so it runs only when named
    Sanitizers,
    /// A million frames of the tower defence, for level memory; slow, so it runs only when named
    Endurance,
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
    /// Fuzz with new seeds for this long, in each of three ways, instead of repeating the fixed run
    #[arg(long, default_value_t = 0)]
    fuzz_minutes: u32,
}

impl Arguments {
    fn wants(&self, suite: Suite) -> bool {
        self.suites.is_empty() || self.suites.contains(&suite)
    }

    fn library(&self) -> Result<Library> {
        if self.quick { Library::checked() } else { Library::shipped() }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.wants(Suite::Rust) {
        step("Testing Rust");
        let (shell, filter) = (shell()?, &arguments.filter);
        cmd!(shell, "cargo test --workspace --quiet -- {filter}").quiet().run()?;
    }
    // Most suites keep only one core busy, so those that compile C run beside the others.
    std::thread::scope(|scope| {
        let in_c = scope.spawn(|| run_in_c(arguments));
        run_others(arguments).and(in_c.join().expect("a suite panicked"))
    })?;
    if arguments.suites.contains(&Suite::Consumers) {
        consumers::run()?;
    }
    if arguments.suites.contains(&Suite::Sanitizers) {
        sanitizers::run()?;
    }
    if arguments.suites.contains(&Suite::Endurance) {
        demo::endure(&arguments.library()?)?;
    }
    step("All passed");
    Ok(())
}

fn run_in_c(arguments: &Arguments) -> Result<()> {
    let filter = &arguments.filter;
    if arguments.wants(Suite::C) {
        let compiler = Compiler::new(&arguments.library()?)?;
        for source in files("tests/c/*.c*")?.iter().filter(|source| stem(source).contains(filter)) {
            compiler.run(source, &[])?;
        }
    }
    if arguments.wants(Suite::Misuse) {
        // Overflow that the shipped build would wrap shows here as an internal error.
        misuse::run(&Library::checked()?, filter)?;
        if !arguments.quick {
            misuse::run(&Library::shipped()?, filter)?;
        }
    }
    if arguments.wants(Suite::Fuzz) {
        misuse::fuzz(&Library::checked()?, arguments.fuzz_minutes)?;
    }
    if arguments.wants(Suite::Lifecycle) {
        misuse::lifecycle(&arguments.library()?)?;
    }
    if arguments.wants(Suite::Docs) {
        let snippets = Snippets::read()?;
        snippets.run_c(&Compiler::new(&arguments.library()?)?, filter)?;
        snippets.run_rust(&Library::checked()?)?;
    }
    Ok(())
}

fn run_others(arguments: &Arguments) -> Result<()> {
    let (filter, is_named) = (&arguments.filter, !arguments.suites.is_empty());
    if arguments.wants(Suite::Csharp) {
        let source = target().join("snippets/Manual.cs");
        shell()?.write_file(&source, Snippets::read()?.csharp())?;
        let (dotnet, library) = (Dotnet::find()?, arguments.library()?);
        step("Testing C#");
        let tests = dotnet.build("csharp/Igra.Tests", &library, &[format!("-p:ManualSource={}", source.display())])?;
        dotnet.command().arg(tests).arg(filter).run()?;
    }
    if arguments.wants(Suite::Mono) {
        mono::run(&arguments.library()?, filter, is_named)?;
    }
    if arguments.wants(Suite::Unity) {
        unity::run(&arguments.library()?, filter, is_named)?;
    }
    if arguments.wants(Suite::Demo) {
        demo::run(&arguments.library()?)?;
    }
    if arguments.wants(Suite::Baselines) {
        crate::baselines::check(&arguments.library()?)?;
    }
    if arguments.wants(Suite::Arm64) {
        arm64::run(is_named)?;
    }
    Ok(())
}
