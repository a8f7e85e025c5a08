//! Runs the suites in `benches`, which call the shipped library through its C ABI or from C#.

mod chart;
#[cfg(test)]
#[allow(dead_code, reason = "the suites use the rest")]
#[path = "../../../benches/src/figures.rs"]
mod figures;
mod headlines;
mod machine;
mod page;
mod row;

use crate::dotnet::Dotnet;
use crate::library::Library;
use crate::platforms::{Platform, Toolchain};
use crate::project::{files, shell, stem, step, target};
use crate::test::mono;
use anyhow::{Result, ensure};
use machine::Ticks;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use xshell::{Cmd, cmd};

const HEAD_LINES: usize = 2;
/// The suites whose peers are not crates, with their folder of headers and their package.
const SYSTEM_PEERS: [(&str, &str, &str); 2] =
    [("rays", "embree3", "libembree-dev"), ("baking", "recastnavigation", "librecast-dev")];

#[derive(clap::Args)]
pub struct Arguments {
    /// Which suites to run, by their names in benches/src/bin and benches/csharp [default: all]
    suites: Vec<String>,
    /// Run only the rows whose names contain this
    #[arg(long)]
    row: Option<String>,
    /// Write the suites' tables into docs/performance.md, and redraw. It needs every peer, Mono and the published data
    #[arg(long, conflicts_with = "row")]
    record: bool,
    /// Run nothing: make the headlines of that page and of the README, and the chart, from the recorded tables
    #[arg(long, exclusive = true)]
    redraw: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.redraw {
        return page::redraw();
    }
    let names = |pattern| files(pattern).map(|paths| paths.iter().map(|path| stem(path)).collect::<Vec<_>>());
    let (mut native, mut managed) = (names("benches/src/bin/*.rs")?, names("benches/csharp/*/*.csproj")?);
    native.extend(files("benches/src/bin/*/main.rs")?.iter().filter_map(|main| main.parent()).map(stem));
    let known = [&native[..], &managed].concat();
    for suite in &arguments.suites {
        ensure!(known.contains(suite), "no suite is called `{suite}`; choose from {}", known.join(", "));
    }
    let is_wanted = |suite: &String| arguments.suites.is_empty() || arguments.suites.contains(suite);
    native.retain(is_wanted);
    managed.retain(is_wanted);
    for (suite, headers, package) in SYSTEM_PEERS {
        if native.iter().any(|wanted| wanted == suite) && !is_installed(headers) {
            ensure!(arguments.suites.is_empty() && !arguments.record, "the suite {suite} links Debian's {package}");
            step(format_args!("Skipped {suite}: it links Debian's {package}"));
            native.retain(|other| other != suite);
        }
    }
    // A recording that left rows out would flatter the headlines.
    ensure!(!arguments.record || managed.is_empty() || mono::is_installed(), "recording the C# suites needs Mono");
    let shell = shell()?;
    if arguments.record {
        shell.set_var(testkit::data::REQUIRED, "1");
    }

    let library = packaged_library()?;
    // Cargo reads the peers' compiler flags from this folder's configuration.
    shell.change_dir("benches");
    let build = target().join("benches");
    if !native.is_empty() {
        step("Building the peers");
        let selection = native.iter().flat_map(|suite| ["--bin", suite]);
        let cargo = cmd!(shell, "cargo build --release --target-dir {build} {selection...}");
        let recast = is_installed("recastnavigation").then_some(("IGRA_HAS_RECAST", "1"));
        cargo.env("IGRA_LIBRARY_DIR", &library.folder).envs(recast).quiet().run()?;
    }
    // Everything is built first, so that the machine is quiet for the races.
    let mut suites =
        Vec::from_iter(native.iter().map(|suite| (suite, vec![shell.cmd(build.join("release").join(suite))])));
    let dotnet = (!managed.is_empty()).then(Dotnet::find).transpose()?;
    for (suite, dotnet) in managed.iter().zip(dotnet.iter().cycle()) {
        let folder = format!("benches/csharp/{suite}");
        let mut programs = vec![dotnet.command().arg(dotnet.build(&folder, &library, &[])?)];
        if mono::is_installed() {
            let program = dotnet.build(&folder, &library, &["-p:ForMono=true".to_owned()])?;
            programs.push(cmd!(shell, "mono {program}").env("LD_LIBRARY_PATH", &library.folder));
        }
        suites.push((suite, programs));
    }

    let mut failed = Vec::new();
    for (suite, programs) in suites {
        step(format_args!("Racing {suite}"));
        let start = Ticks::now();
        let Some(rows) = race(programs, &arguments.row)? else {
            failed.push(suite.as_str());
            continue;
        };
        let caption = machine::caption(start);
        println!("{caption}");
        if arguments.record {
            page::record(suite, &caption, &rows)?;
        }
    }
    if arguments.record {
        page::redraw()?;
    }
    ensure!(failed.is_empty(), "these suites failed: {}", failed.join(", "));
    Ok(())
}

/// The packages hold the cross build, whose compiler and flags differ from those of a plain `cargo build`.
fn packaged_library() -> Result<Library> {
    let Some(platform @ Platform::LinuxX64) = Platform::of_this_machine() else { return Library::shipped() };
    if !platform.is_current() {
        platform.build(&Toolchain::install()?)?;
    }
    Ok(Library::in_folder(platform.folder()))
}

fn is_installed(headers: &str) -> bool {
    ["/usr", "/usr/local"].iter().any(|prefix| std::path::Path::new(prefix).join("include").join(headers).exists())
}

/// Shows the output of a suite's programs as it comes, and returns one table of their rows, unless a program fails.
fn race(programs: Vec<Cmd>, filter: &Option<String>) -> Result<Option<Vec<String>>> {
    let mut table = Vec::new();
    for program in programs {
        let mut child = Command::from(program.args(filter)).stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        let lines =
            lines.inspect(|line| line.iter().for_each(|line| println!("{line}"))).collect::<Result<Vec<_>, _>>()?;
        if !child.wait()?.success() {
            return Ok(None);
        }
        let repeated = if table.is_empty() { 0 } else { HEAD_LINES };
        table.extend(lines.into_iter().filter(|line| line.starts_with('|')).skip(repeated));
    }
    Ok(Some(table))
}
