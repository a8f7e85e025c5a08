//! Builds and runs a small game loop as users would, from an empty folder outside the checkout, in four ways.
//! The git ones take what is committed, and the others what is in `dist/`.

use crate::dotnet::Dotnet;
use crate::package;
use crate::platforms::conda;
use crate::project::{files, root, shell, step, target};
use anyhow::{Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

pub fn run() -> Result<()> {
    let shell = shell()?;
    let folder = shell.create_temp_dir()?;
    for file in files("tests/consumers/**/*")? {
        let copy = folder.path().join(file.strip_prefix(root().join("tests/consumers"))?);
        shell.write_file(copy, shell.read_file(&file)?.replace("@GIT_URL@", &git_url()))?;
    }
    let commit = cmd!(shell, "git rev-parse HEAD").read()?;
    shell.change_dir(folder.path());

    let sdk = package::sdk::name();
    cmd!(shell, "tar -xzf").arg(root().join(format!("dist/{sdk}.tar.gz"))).quiet().run()?;
    let reports = [
        cmake(&shell, "the SDK archive", &format!("-DCMAKE_PREFIX_PATH={}", folder.path().join(sdk).display()))?,
        cmake(&shell, "a git URL", &format!("-DIGRA_COMMIT={commit}"))?,
        dotnet(folder.path())?,
        cargo(&shell, &commit)?,
    ];
    ensure!(reports.iter().all(|report| *report == reports[0]), "the four games differ: {reports:?}");
    println!("{}", reports[0]);
    Ok(())
}

fn git_url() -> String {
    format!("file:///{}", root().to_string_lossy().replace('\\', "/").trim_start_matches('/'))
}

fn cmake(shell: &Shell, source: &str, option: &str) -> Result<String> {
    step(format_args!("Playing with CMake, from {source}"));
    let on_path = cmd!(shell, "cmake --version").read().is_ok();
    let cmake = if on_path { "cmake".into() } else { conda("cmake", &["cmake=3.31"])?.join("bin/cmake") };
    shell.remove_path("build")?;
    let cache = target().join("consumers");
    cmd!(shell, "{cmake} -S cmake -B build {option} -DIGRA_CARGO_DIR={cache} --log-level=WARNING")
        .quiet()
        .ignore_stdout()
        .run()?;
    cmd!(shell, "{cmake} --build build").quiet().ignore_stdout().run()?;
    Ok(shell.cmd(shell.current_dir().join("build/game")).read()?)
}

fn dotnet(folder: &Path) -> Result<String> {
    step("Playing with dotnet, from the NuGet package");
    let (dotnet, project) = (Dotnet::find()?, folder.join("dotnet"));
    let command = |verb| dotnet.command().arg(verb).env("NUGET_PACKAGES", folder.join("packages"));
    command("restore").arg(&project).arg("--source").arg(root().join("dist")).args(["--verbosity", "quiet"]).run()?;
    Ok(command("run").args(["--no-restore", "--project"]).arg(project).env_remove("LD_LIBRARY_PATH").read()?)
}

fn cargo(shell: &Shell, commit: &str) -> Result<String> {
    step("Playing with Cargo, from a git URL");
    let (url, cache) = (git_url(), target().join("consumers"));
    cmd!(shell, "cargo init --quiet --name game --vcs none cargo").quiet().run()?;
    let _inside = shell.push_dir("cargo");
    cmd!(shell, "cargo add --quiet igra --git {url} --rev {commit}").quiet().run()?;
    Ok(cmd!(shell, "cargo run --quiet --target-dir {cache}").read()?)
}
