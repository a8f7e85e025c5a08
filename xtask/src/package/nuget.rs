//! The NuGet package: the C# library, its XML docs, and each desktop platform's native library.

use super::VERSION;
use super::natives::Natives;
use crate::dotnet::Dotnet;
use crate::library::name_for_csharp;
use crate::platforms::Platform::*;
use crate::project::{relative, shell, target};
use anyhow::Result;
use std::path::Path;

/// .NET's identifier for where the libraries run, if .NET runs there.
pub fn runtime(natives: &Natives) -> Option<String> {
    match natives.platform {
        LinuxX64 | LinuxArm64 => Some(natives.name()),
        WindowsX64 | WindowsArm64 => Some(natives.name().replace("windows", "win")),
        Macos => Some(natives.name().replace("macos", "osx")),
        _ => None,
    }
}

pub fn write_package(all: &[Natives], notices: &str, folder: &Path) -> Result<()> {
    let (shell, extras) = (shell()?, target().join("nuget"));
    shell.remove_path(&extras)?;
    shell.write_file(extras.join("THIRD-PARTY-NOTICES.md"), notices)?;
    for (runtime, natives) in all.iter().filter_map(|natives| Some((runtime(natives)?, natives))) {
        for (name, bytes) in natives.files.iter().filter(|(name, _)| !name.ends_with(".a") && !name.ends_with(".lib")) {
            shell.write_file(extras.join(format!("runtimes/{runtime}/native/{}", name_for_csharp(name))), bytes)?;
        }
    }
    // Packing keeps a package that is newer than its inputs, even if the list of them has changed.
    let package = folder.join(format!("Igra.{VERSION}.nupkg"));
    shell.remove_path(&package)?;
    let properties = [format!("-p:Version={VERSION}"), format!("-p:PackageExtras={}", extras.display())];
    let dotnet = Dotnet::find()?;
    let pack = dotnet.command().args([
        "pack",
        "csharp/Igra",
        "--configuration",
        "Release",
        "--verbosity",
        "quiet",
        "--output",
    ]);
    pack.arg(folder).args(properties).run()?;
    eprintln!("    {}", relative(&package).display());
    Ok(())
}
