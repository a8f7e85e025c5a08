//! Runs the Unity package without Unity: unpacks it, compiles its assemblies against the stand-in in
//! `csharp/Igra.Unity`, and plays its scenes on Mono with the real library.

mod compile;
mod modules;
mod pictures;
mod reader;

use super::mono;
use super::skips::{Skippable, Skips};
use crate::library::Library;
use crate::package::unity as packages;
use crate::project::{root, shell, step, target};
use anyhow::{Context, Result, ensure};
use reader::Package;
use xshell::{Shell, cmd};

/// Reads back the packages that are in `dist/`, with their real libraries.
pub fn read_dist() -> Result<()> {
    step("Reading the Unity packages in dist/");
    let shell = shell()?;
    let mut names = packages::with_placeholders()?.into_keys();
    names.try_for_each(|name| check(&name, &shell.read_binary_file(format!("dist/{name}"))?))
}

fn check(name: &str, bytes: &[u8]) -> Result<()> {
    Package::open(name, bytes)?.check().with_context(|| format!("in {name}"))
}

/// Without Mono, only reads and compiles.
pub fn run(library: &Library, filter: &str, skips: &Skips) -> Result<()> {
    step("Reading the Unity packages");
    let files = packages::with_placeholders()?;
    ensure!(files == packages::with_placeholders()?, "packaging again gave other bytes");
    files.iter().try_for_each(|(name, bytes)| check(name, bytes))?;
    let (shell, project) = (shell()?, target().join("unity"));
    let package = Package::open(packages::WHOLE, &files[packages::WHOLE])?;
    shell.remove_path(project.join("Assets"))?;
    package.unpack(&project)?;

    step("Compiling the Unity package's assemblies");
    compile::all(&package, &project, filter.is_empty())?;
    if !skips.runs(Skippable::Mono, mono::is_installed())? {
        return Ok(());
    }

    step("Playing the Unity scenes on Mono");
    pictures::prepare(&project)?;
    shell.change_dir(&project);
    shell.set_var("LD_LIBRARY_PATH", &library.folder);
    let outcome = cmd!(shell, "mono --debug editor/Igra.Unity.Tests.dll {filter}").quiet().run();
    pictures::develop(&project)?;
    outcome?;
    if filter.is_empty() {
        play_with_bad_libraries(&shell)?;
        save_in_a_web_player(&shell)?;
    }
    Ok(())
}

/// Preloaded, a library's functions count as `__Internal`.
fn save_in_a_web_player(shell: &Shell) -> Result<()> {
    step("Saving in a Web player");
    let (source, browser) = (root().join("csharp/Igra.Unity/Web/browser.c"), shell.current_dir().join("browser.so"));
    cmd!(shell, "cc -Wall -Werror -shared -fPIC {source} -o {browser}").quiet().run()?;
    Ok(cmd!(shell, "mono player/Igra.Unity.WebTests.dll").env("LD_PRELOAD", browser).quiet().run()?)
}

fn play_with_bad_libraries(shell: &Shell) -> Result<()> {
    step("Playing the Unity scenes with a missing library, and an outdated one");
    let folder = shell.create_temp_dir()?;
    let (source, outdated) = (folder.path().join("old.c"), folder.path().join("libigra.so"));
    shell.set_var("LD_LIBRARY_PATH", folder.path());
    let expect = |message: &str| cmd!(shell, "mono editor/Igra.Unity.Tests.dll --bad-library {message}").quiet().run();
    expect("import the package again")?;
    shell.write_file(&source, "unsigned igra_abi_version(void) { return 0; }")?;
    cmd!(shell, "cc -shared -fPIC {source} -o {outdated}").quiet().run()?;
    Ok(expect("restart Unity")?)
}
