//! Runs Windows programs, and Windows's own .NET, under Wine.

use super::desktop::zig_windows;
use super::{Platform, Toolchain, conda};
use crate::project::{shell, stem};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

const PLATFORM: Platform = Platform::WindowsX64;
/// Under Wine 8, .NET 8 crashes at any program's second exception.
const RUNTIME: &str = "dotnet-runtime=10";

pub struct Wine<'a> {
    tools: &'a Toolchain,
    shell: Shell,
    work: PathBuf,
    dotnet: PathBuf,
}

impl<'a> Wine<'a> {
    /// The Windows library must have been built.
    pub fn start(tools: &'a Toolchain) -> Result<Self> {
        let (shell, work) = (shell()?, tools.work("wine")?);
        let runtime = conda("dotnet-windows", &["--platform=win-64", RUNTIME])?;
        shell.set_var("WINEPREFIX", work.join("prefix"));
        shell.set_var("WINEDEBUG", "-all");
        let wine = Self { tools, shell, work, dotnet: runtime.join("dotnet/dotnet.exe") };
        let system = wine.work.join("prefix/drive_c/windows/system32");
        if !system.exists() {
            let boot = cmd!(wine.shell, "wine wineboot --init").quiet().ignore_stderr();
            boot.run().context("Debian's wine and wine64 run the Windows build")?;
        }
        let stand_in = wine.compiler().args(["-shared", "xtask/platforms/wine-prng.c", "-ladvapi32", "-o"]);
        stand_in.arg(system.join("bcryptprimitives.dll")).run()?;
        tools.shell.copy_file(PLATFORM.folder().join("igra.dll"), &wine.work)?;
        Ok(wine)
    }

    /// Compiles a C program against `igra.lib`, and gives the command that runs it.
    pub fn program(&self, source: &Path) -> Result<Cmd<'_>> {
        let program = self.work.join(format!("{}.exe", stem(source)));
        let compile = self.compiler().arg("-Iinclude").arg(source).arg(PLATFORM.folder().join("igra.lib"));
        compile.arg("-o").arg(&program).run()?;
        Ok(self.run(&program))
    }

    pub fn dotnet(&self) -> Cmd<'_> {
        self.run(&self.dotnet)
    }

    /// After a crash, Wine can leave a program's other threads waiting for ever.
    fn run(&self, program: &Path) -> Cmd<'_> {
        cmd!(self.shell, "timeout --foreground --verbose --signal=KILL 15m wine {program}").quiet()
    }

    fn compiler(&self) -> Cmd<'_> {
        self.tools.zig_cc(&zig_windows(PLATFORM.triples()[0]))
    }
}
