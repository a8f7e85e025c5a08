//! Runs the C# tests on Mono, Unity's runtime family: compiled as they run, and wholly ahead of time as under IL2CPP.

use crate::dotnet::Dotnet;
use crate::library::Library;
use crate::project::{shell, step, target};
use anyhow::Result;
use std::path::Path;
use xshell::cmd;

const CLASS_LIBRARY: &str = "/usr/lib/mono/4.5";
/// Those that the tests use, and all that those refer to.
const ASSEMBLIES: [&str; 9] = [
    "mscorlib.dll",
    "System.dll",
    "System.Core.dll",
    "System.Numerics.dll",
    "Mono.Security.dll",
    "System.Security.dll",
    "System.Xml.dll",
    "System.Configuration.dll",
    "Facades/netstandard.dll",
];

pub fn is_installed() -> bool {
    Path::new(CLASS_LIBRARY).join("Facades").exists()
}

pub fn run(library: &Library, filter: &str) -> Result<()> {
    step("Testing C# on Mono");
    let tests = Dotnet::find()?.build("csharp/Igra.Tests", library, &["-p:ForMono=true".to_owned()])?;
    let (shell, folder) = (shell()?, target().join("mono-aot"));
    shell.change_dir(shell.create_dir(&folder)?);
    shell.set_var("LD_LIBRARY_PATH", &folder);
    let ours = ["Igra.dll", "Igra.Tests.dll"];
    for name in ours.into_iter().chain(["libigra.so"]) {
        shell.copy_file(tests.with_file_name(name), &folder)?;
        shell.remove_path(format!("{name}.so"))?;
    }
    cmd!(shell, "mono -O=-aot Igra.Tests.dll {filter}").quiet().run()?;

    step("Testing C# on Mono, compiled ahead of time");
    shell.set_var("MONO_PATH", &folder);
    let mut uncompiled: Vec<&str> = ours.into();
    for path in ASSEMBLIES {
        let name = path.trim_start_matches("Facades/");
        if !shell.path_exists(format!("{name}.so")) {
            shell.copy_file(Path::new(CLASS_LIBRARY).join(path), &folder)?;
            uncompiled.push(name);
        }
    }
    for name in uncompiled {
        // The default of 4,096 trampolines does not last through the tests.
        cmd!(shell, "mono --aot=full,ntrampolines=16384 {name}").quiet().ignore_stdout().ignore_stderr().run()?;
    }
    Ok(cmd!(shell, "mono --full-aot Igra.Tests.dll {filter}").quiet().run()?)
}
