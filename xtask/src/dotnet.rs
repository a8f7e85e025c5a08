//! Finds or installs the .NET SDK, and builds and runs the C# projects.

use crate::library::Library;
use crate::project::{root, shell, stem, step};
use anyhow::{Context, Result};
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

const SDK_MAJOR: u32 = 8;
/// What Igra compiles against. SDK 10 leaves it out, to be downloaded from a feed.
const NETSTANDARD: &str = "packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll";

pub struct Dotnet {
    shell: Shell,
    program: PathBuf,
    pub sdk: Sdk,
}

/// What it takes to run the C# compiler directly.
pub struct Sdk {
    pub compiler: PathBuf,
    pub netstandard: PathBuf,
}

impl Dotnet {
    /// The SDK on the path, if it can build Igra, or else the project's own copy, which is installed on first use.
    pub fn find() -> Result<Self> {
        let shell = shell()?;
        for name in ["DOTNET_NOLOGO", "DOTNET_CLI_TELEMETRY_OPTOUT", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"] {
            shell.set_var(name, "1");
        }
        shell.set_var("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "true");
        if let Some(sdk) = Sdk::of(&shell, Path::new("dotnet")) {
            return Ok(Self { shell, program: "dotnet".into(), sdk });
        }
        let prefix = root().join(".tools/dotnet");
        // As conda-forge lays it out.
        let home = prefix.join(if cfg!(windows) { "dotnet" } else { "lib/dotnet" });
        let program = home.join("dotnet").with_extension(EXE_EXTENSION);
        shell.set_var("DOTNET_ROOT", &home);
        let advice = format!("cannot install the .NET SDK; install version {SDK_MAJOR}, beside any later one");
        if Sdk::of(&shell, &program).is_none() {
            install(&shell, &prefix, &home).context(advice.clone())?;
        }
        let sdk = Sdk::of(&shell, &program).context(advice)?;
        Ok(Self { shell, program, sdk })
    }

    pub fn command(&self) -> Cmd<'_> {
        self.shell.cmd(&self.program).quiet()
    }

    /// Builds a project, given by its folder, puts the native library beside it, and returns its assembly.
    pub fn build(&self, folder: &str, library: &Library, properties: &[String]) -> Result<PathBuf> {
        let project = crate::project::files(&format!("{folder}/*.csproj"))?.pop().context("no C# project")?;
        let for_mono = properties.iter().any(|property| property.contains("ForMono"));
        let out = root().join(folder).join(if for_mono { "bin/mono" } else { "bin/out" });
        let options = ["build", "--configuration", "Release", "--verbosity", "quiet", "-clp:NoSummary", "--output"];
        self.command().args(options).arg(&out).arg(&project).args(properties).run()?;
        library.copy_for_csharp(&out)?;
        Ok(out.join(format!("{}.dll", stem(&project))))
    }
}

impl Sdk {
    fn of(shell: &Shell, program: &Path) -> Option<Self> {
        Self::newest(&cmd!(shell, "{program} --list-sdks").ignore_stderr().read().ok()?)
    }

    /// Reads lines of `VERSION [FOLDER]`, the oldest first.
    fn newest(listing: &str) -> Option<Self> {
        let (version, folder) = listing.lines().last()?.strip_suffix(']')?.split_once(" [")?;
        let (major, folder) = (version.split('.').next()?.parse::<u32>().ok()?, Path::new(folder));
        let (compiler, netstandard) =
            (folder.join(version).join("Roslyn/bincore/csc.dll"), folder.parent()?.join(NETSTANDARD));
        (major >= SDK_MAJOR && netstandard.exists()).then_some(Self { compiler, netstandard })
    }
}

fn install(shell: &Shell, prefix: &Path, home: &Path) -> Result<()> {
    let channel = format!("{SDK_MAJOR}.0");
    if cmd!(shell, "micromamba --version").read().is_ok() {
        step(format_args!("Installing the .NET SDK into {} with micromamba", prefix.display()));
        shell.remove_path(prefix)?;
        cmd!(shell, "micromamba create --yes --quiet --prefix {prefix} -c conda-forge dotnet-sdk={channel}").run()?;
        return Ok(());
    }
    step(format_args!("Installing the .NET SDK into {} with Microsoft's installer", home.display()));
    let name = if cfg!(windows) { "dotnet-install.ps1" } else { "dotnet-install.sh" };
    let script = shell.create_dir(prefix)?.join(name);
    cmd!(shell, "curl --fail --silent --show-error --location --output {script} https://dot.net/v1/{name}").run()?;
    if cfg!(windows) {
        cmd!(shell, "powershell -ExecutionPolicy Bypass -File {script} -Channel {channel} -InstallDir {home}").run()?;
    } else {
        cmd!(shell, "bash {script} --channel {channel} --install-dir {home}").run()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_sdk_counts_only_with_the_net_standard_pack() {
        let shell = shell().unwrap();
        let home = shell.create_temp_dir().unwrap();
        let newest = |version: &str| Sdk::newest(&format!("{version} [{}]\r\n", home.path().join("sdk").display()));
        assert!(newest("10.0.100").is_none());
        shell.write_file(home.path().join(NETSTANDARD), "").unwrap();
        assert!(newest("10.0.100").unwrap().compiler.ends_with("sdk/10.0.100/Roslyn/bincore/csc.dll"));
        assert!(newest("7.0.400").is_none());
    }
}
