//! Runs the Unity package without Unity: unpacks it, compiles its assemblies against the stand-in in
//! `csharp/Igra.Unity`, and plays its scenes on Mono with the real library.

mod compile;
mod pictures;
mod reader;

use super::mono;
use crate::library::Library;
use crate::package::unity as packages;
use crate::project::{shell, step, target};
use anyhow::{Result, ensure};
use reader::Package;
use xshell::{Shell, cmd};

/// Without Mono, only reads and compiles, unless the suite was asked for by name.
pub fn run(library: &Library, filter: &str, required: bool) -> Result<()> {
    step("Reading the Unity packages");
    let files = packages::without_plugins()?;
    ensure!(files == packages::without_plugins()?, "packaging again gave other bytes");
    for (name, bytes) in &files {
        Package::open(name, bytes)?.check().map_err(|error| error.context(format!("in {name}")))?;
    }
    let (shell, project) = (shell()?, target().join("unity"));
    let package = Package::open(packages::WHOLE, &files[packages::WHOLE])?;
    shell.remove_path(project.join("Assets"))?;
    package.unpack(&project)?;

    step("Compiling the Unity package's assemblies");
    compile::all(&package, &project, filter.is_empty())?;
    if !mono::is_installed() {
        ensure!(!required, "the unity suite needs Debian's mono-runtime and mono-devel");
        step("Skipped the Unity scenes: they need Debian's mono-runtime and mono-devel");
        return Ok(());
    }

    step("Playing the Unity scenes on Mono");
    pictures::prepare(&project)?;
    shell.change_dir(&project);
    shell.set_var("LD_LIBRARY_PATH", &library.folder);
    let outcome = cmd!(shell, "mono --debug editor/Igra.Unity.Tests.dll {filter}").quiet().run();
    pictures::develop(&project)?;
    outcome?;
    if filter.is_empty() { play_with_bad_libraries(&shell) } else { Ok(()) }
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
