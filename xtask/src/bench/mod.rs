//! Runs the suites in `benches`, which call the shipped library through its C ABI or from C#.

mod chart;
mod page;

use crate::dotnet::Dotnet;
use crate::library::Library;
use crate::project::{files, shell, stem, step, target};
use crate::test::mono;
use anyhow::{Result, ensure};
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
    /// Write the suites' tables into docs/performance.md, and redraw its chart
    #[arg(long, conflicts_with = "row")]
    record: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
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
        if arguments.suites.is_empty() && !is_installed(headers) {
            step(format_args!("Skipped {suite}: it links Debian's {package}"));
            native.retain(|other| other != suite);
        }
    }

    let library = Library::shipped()?;
    let finish = |suite: &str, rows: Vec<String>| if arguments.record { page::record(suite, &rows) } else { Ok(()) };
    let shell = shell()?;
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
    for suite in &native {
        finish(suite, race(suite, shell.cmd(build.join("release").join(suite)).args(&arguments.row))?)?;
    }
    for suite in &managed {
        let (dotnet, folder) = (Dotnet::find()?, format!("benches/csharp/{suite}"));
        let program = dotnet.build(&folder, &library, &[])?;
        let mut rows = race(suite, dotnet.command().arg(program).args(&arguments.row))?;
        if mono::is_installed() {
            let program = dotnet.build(&folder, &library, &["-p:ForMono=true".to_owned()])?;
            let on_mono = cmd!(shell, "mono {program}").args(&arguments.row).env("LD_LIBRARY_PATH", &library.folder);
            rows.extend(race(&format!("{suite} on Mono"), on_mono)?.into_iter().skip(HEAD_LINES));
        }
        finish(suite, rows)?;
    }
    Ok(())
}

fn is_installed(headers: &str) -> bool {
    ["/usr", "/usr/local"].iter().any(|prefix| std::path::Path::new(prefix).join("include").join(headers).exists())
}

/// Shows a suite's output as it comes, and returns its table's lines.
fn race(name: &str, suite: Cmd) -> Result<Vec<String>> {
    step(format_args!("Racing {name}"));
    let mut child = Command::from(suite).stdout(Stdio::piped()).spawn()?;
    let lines = BufReader::new(child.stdout.take().expect("it is piped")).lines();
    let mut rows =
        lines.inspect(|line| line.iter().for_each(|line| println!("{line}"))).collect::<Result<Vec<_>, _>>()?;
    ensure!(child.wait()?.success(), "the suite {name} failed");
    rows.retain(|line| line.starts_with('|'));
    Ok(rows)
}
