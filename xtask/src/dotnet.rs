//! Finds or installs the .NET SDK, and builds and runs the C# projects.

use crate::library::Library;
use crate::project::{root, shell, stem, step};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

const SDK_MAJOR: u32 = 8;

pub struct Dotnet {
    shell: Shell,
    program: PathBuf,
}

impl Dotnet {
    /// The SDK on the path, or else the project's own copy, which is installed on first use.
    pub fn find() -> Result<Self> {
        let shell = shell()?;
        for name in ["DOTNET_NOLOGO", "DOTNET_CLI_TELEMETRY_OPTOUT", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"] {
            shell.set_var(name, "1");
        }
        shell.set_var("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "true");
        if has_sdk(&shell, Path::new("dotnet")) {
            return Ok(Self { shell, program: "dotnet".into() });
        }
        let prefix = root().join(".tools/dotnet");
        let home = prefix.join("lib/dotnet");
        let program = home.join("dotnet");
        shell.set_var("DOTNET_ROOT", &home);
        if !has_sdk(&shell, &program) {
            install(&shell, &prefix, &home).with_context(|| {
                format!("cannot install the .NET SDK; put version {SDK_MAJOR} or later on the path")
            })?;
        }
        Ok(Self { shell, program })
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
        self.shell.copy_file(library.shared(), &out)?;
        Ok(out.join(format!("{}.dll", stem(&project))))
    }
}

fn has_sdk(shell: &Shell, program: &Path) -> bool {
    let sdks = cmd!(shell, "{program} --list-sdks").ignore_stderr().read().unwrap_or_default();
    sdks.lines().filter_map(|sdk| sdk.split('.').next()?.parse::<u32>().ok()).any(|major| major >= SDK_MAJOR)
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
