//! Runs the self-test against a platform's built library, where this machine can.

use super::desktop::zig_linux;
use super::{Platform, Toolchain, Wine, conda};
use crate::dotnet::Dotnet;
use crate::library::Library;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use xshell::{Cmd, cmd};

const SOURCE: &str = "tests/c/same_bits.c";
/// Those of conda-forge; Unity's own are 3.1.8, 3.1.38 and 4.0.19. The older one runs wasm-opt, which is what refuses
/// newer features; the newer comes with a wasm-opt too old for it.
const EMSCRIPTENS: [[&str; 2]; 2] = [["3.1.58", "-O2"], ["4.0.9", "-O1"]];
/// Just older than Unity 2022.3's.
const DEBIAN_EMSCRIPTEN: &str = "3.1.6";

/// The hash of each run.
pub fn self_test(tools: &Toolchain, platform: Platform) -> Result<Vec<String>> {
    let outputs = match platform {
        Platform::LinuxX64 => vec![linux(tools, platform, &["env"])?],
        Platform::LinuxArm64 => vec![linux(tools, platform, &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"])?],
        Platform::LinuxArm => vec![linux(tools, platform, &["qemu-arm", "-L", "/usr/arm-linux-gnueabihf"])?],
        Platform::WindowsX64 => windows(tools)?,
        Platform::Web => web(tools)?,
        _ => Vec::new(),
    };
    let hashes = outputs.iter().map(|output| {
        eprintln!("    {output}");
        output.split(' ').nth(1).map(str::to_owned).context("the self-test printed no hash")
    });
    hashes.collect()
}

fn linux(tools: &Toolchain, platform: Platform, runner: &[&str]) -> Result<String> {
    let (folder, triple) = (platform.folder(), platform.triples()[0]);
    let program = tools.work(triple)?.join("same_bits");
    let compile = tools.zig_cc(&zig_linux(triple)).args(["-Iinclude", SOURCE]).arg(folder.join("libigra.so"));
    compile.args(["-lm", "-o"]).arg(&program).run()?;
    let run = tools.shell.cmd(runner[0]).args(&runner[1..]).arg(program).env("LD_LIBRARY_PATH", folder);
    run.read().context("Debian's qemu-user, libc6-arm64-cross and libc6-armhf-cross run the ARM builds")
}

fn windows(tools: &Toolchain) -> Result<Vec<String>> {
    let (wine, library) = (Wine::start(tools)?, Library::for_windows(Platform::WindowsX64.folder()));
    let in_csharp = Dotnet::find()?.build("tests/dotnet", &library, &[])?;
    Ok(vec![wine.program(Path::new(SOURCE))?.read()?, wine.dotnet().arg(in_csharp).read()?])
}

fn web(tools: &Toolchain) -> Result<Vec<String>> {
    let found = cmd!(tools.shell, "emcc -dumpversion").read().unwrap_or_default();
    ensure!(found == DEBIAN_EMSCRIPTEN, "the Web run needs Debian 12's emscripten, {DEBIAN_EMSCRIPTEN}, on the path");
    // Only Debian's own node looks there unasked.
    let debian = || cmd!(tools.shell, "env NODE_PATH=/usr/share/nodejs");
    let mut outputs = vec![node(tools, debian, [DEBIAN_EMSCRIPTEN, "-O2"])?];
    for emscripten @ [version, _] in EMSCRIPTENS {
        let prefix = conda(&format!("emscripten-{version}"), &[format!("emscripten={version}")])?;
        outputs.push(node(tools, || cmd!(tools.shell, "micromamba run --prefix {prefix}"), emscripten)?);
    }
    Ok(outputs)
}

/// `inside` starts a command that has one Emscripten on its path.
fn node<'a>(tools: &Toolchain, inside: impl Fn() -> Cmd<'a>, [version, optimisation]: [&str; 2]) -> Result<String> {
    let program = tools.work("web")?.join("program.js");
    // Node's own `fetch`, which takes no paths, misleads old Emscriptens, so the module goes inside the script.
    let options = ["emcc", optimisation, "-sALLOW_MEMORY_GROWTH", "-sTOTAL_STACK=512KB", "-sSINGLE_FILE", "-Iinclude"];
    let run = |inputs: &[&str]| -> Result<String> {
        inside().args(options).args(inputs).arg("-o").arg(&program).quiet().run()?;
        Ok(inside().arg("node").arg(&program).read()?)
    };
    run(&["tests/web/save_sync.c", "--js-library", "unity-package/Core/SaveFile.jslib"])?;
    let hash = run(&[SOURCE, &Platform::Web.folder().join("libigra.a").to_string_lossy()])?;
    Ok(format!("{hash}, linked by Emscripten {version}"))
}
