//! The NuGet package: the C# library, its XML docs, and each desktop platform's native library.

use super::VERSION;
use crate::dotnet::Dotnet;
use crate::library::Library;
use crate::platforms::Platform;
use crate::project::{root, shell, target};
use anyhow::Result;

const RUNTIMES: [(&str, Platform, &str); 4] = [
    ("linux-x64", Platform::LinuxX64, "libigra.so"),
    ("linux-arm64", Platform::LinuxArm64, "libigra.so"),
    ("win-x64", Platform::WindowsX64, "igra.dll"),
    ("osx", Platform::Macos, "libigra.dylib"),
];

pub fn write_package(host: &Library, notices: &str) -> Result<()> {
    let (shell, extras) = (shell()?, target().join("nuget"));
    shell.remove_path(&extras)?;
    shell.write_file(extras.join("THIRD-PARTY-NOTICES.md"), notices)?;
    for (runtime, platform, name) in RUNTIMES {
        if let Some(file) = platform.file(name, host) {
            shell.copy_file(file, shell.create_dir(extras.join(format!("runtimes/{runtime}/native")))?)?;
        }
    }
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
    pack.arg(root().join("dist")).args(properties).run()?;
    eprintln!("    dist/Igra.{VERSION}.nupkg");
    Ok(())
}
