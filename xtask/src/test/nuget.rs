//! Publishes the C# tests and the tower defence as a user's programs, from the NuGet package, and runs them.

use super::demo;
use crate::dotnet::Dotnet;
use crate::package::VERSION;
use crate::platforms::Wine;
use crate::project::{files, shell, stem, step, target};
use anyhow::{Context, Result, ensure};
use regex::Regex;
use std::path::{Path, PathBuf};
use xshell::TempDir;

/// On this machine. `feed` is the folder that holds the package.
pub fn run(feed: &Path, filter: &str) -> Result<()> {
    step("Testing C# from the NuGet package");
    let user = User::new(feed)?;
    let tests = user.publish("csharp/Igra.Tests", &this_runtime())?;
    user.check_layout()?;
    Ok(user.dotnet.command().arg(tests).arg(filter).run()?)
}

/// On Windows's .NET, where each game must end as it does here.
pub fn run_under_wine(feed: &Path, wine: &Wine, map: Option<&Path>, filter: &str) -> Result<()> {
    step("Testing C# from the NuGet package, on Windows's .NET");
    let user = User::new(feed)?;
    wine.dotnet().arg(user.publish("csharp/Igra.Tests", "win-x64")?).arg(filter).run()?;

    let [here, there] = [&this_runtime(), "win-x64"].map(|runtime| user.publish(crate::demo::PROJECT, runtime));
    let (here, there) = (here?, there?);
    for map in [None].into_iter().chain(map.map(Some)) {
        step(format_args!("Playing {} on both systems", map.map_or("a dungeon".to_owned(), stem)));
        let ours = demo::final_state(user.dotnet.command().arg(&here), map)?;
        let windows = demo::final_state(wine.dotnet().arg(&there), map)?;
        ensure!(ours == windows, "the game ends as {ours} here, and as {windows} on Windows");
        eprintln!("    both end as {ours}");
    }
    Ok(())
}

fn this_runtime() -> String {
    let system = std::env::consts::OS.replace("windows", "win").replace("macos", "osx");
    format!("{system}-{}", if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" })
}

struct User<'a> {
    dotnet: Dotnet,
    feed: &'a Path,
    /// NuGet would take an earlier package of the same version from a cache that lasted.
    cache: TempDir,
}

impl<'a> User<'a> {
    fn new(feed: &'a Path) -> Result<Self> {
        shell()?.remove_path(target().join("published"))?;
        Ok(Self { dotnet: Dotnet::find()?, feed, cache: shell()?.create_temp_dir()? })
    }

    /// Returns the program's assembly.
    fn publish(&self, folder: &str, runtime: &str) -> Result<PathBuf> {
        let project = files(&format!("{folder}/*.csproj"))?.pop().context("no C# project")?;
        let build = target().join("published").join(runtime);
        let out = build.join(stem(&project));
        let publish = self.dotnet.command().arg("publish").arg(&project).env("NUGET_PACKAGES", self.cache.path());
        let publish = publish.args(["--verbosity", "quiet", "--no-self-contained", "--runtime", runtime]);
        let publish = publish.arg("--source").arg(self.feed).arg("--artifacts-path").arg(build).arg("--output");
        publish.arg(&out).arg(format!("-p:IgraPackage={VERSION}")).run()?;
        Ok(out.join(format!("{}.dll", stem(&project))))
    }

    /// Reads the package as NuGet has unpacked it.
    fn check_layout(&self) -> Result<()> {
        let (shell, package) = (shell()?, self.cache.path().join("igra").join(VERSION));
        ensure!(package.join("CHANGELOG.md").exists(), "the NuGet package has no changelog");
        let library = Regex::new(r"^libigra\.(so|dll|dylib)$")?;
        for runtime in shell.read_dir(package.join("runtimes"))? {
            let found = shell.read_dir(runtime.join("native"))?;
            let is_library =
                |path: &Path| path.file_name().is_some_and(|name| library.is_match(&name.to_string_lossy()));
            ensure!(matches!(&found[..], [only] if is_library(only)), "the NuGet package has {found:?}");
        }
        Ok(())
    }
}
