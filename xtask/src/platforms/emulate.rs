//! Runs `tests/c/same_bits.c` against a platform's built library, where this machine can.

use super::desktop::{WINDOWS, zig_linux};
use super::{Platform, Toolchain, conda};
use anyhow::{Context, Result};
use xshell::cmd;

const SOURCE: [&str; 2] = ["-Iinclude", "tests/c/same_bits.c"];
/// The ones that conda-forge has. Unity's own are 3.1.8, 3.1.38 and 4.0.19.
/// The older one runs wasm-opt, which is what refuses newer features; the newer comes with a wasm-opt too old for it.
const EMSCRIPTENS: [[&str; 2]; 2] = [["3.1.58", "-O2"], ["4.0.9", "-O1"]];

/// The hash of each run.
pub fn self_test(tools: &Toolchain, platform: Platform) -> Result<Vec<String>> {
    let outputs = match platform {
        Platform::LinuxX64 => vec![linux(tools, platform, "x86_64-unknown-linux-gnu", &["env"])?],
        Platform::LinuxArm64 => vec![linux(
            tools,
            platform,
            "aarch64-unknown-linux-gnu",
            &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
        )?],
        Platform::LinuxArm => vec![linux(
            tools,
            platform,
            "armv7-unknown-linux-gnueabihf",
            &["qemu-arm", "-L", "/usr/arm-linux-gnueabihf"],
        )?],
        Platform::WindowsX64 => vec![wine(tools)?],
        Platform::Web => EMSCRIPTENS.iter().map(|&emscripten| node(tools, emscripten)).collect::<Result<_>>()?,
        _ => Vec::new(),
    };
    let hashes = outputs.iter().map(|output| {
        eprintln!("    {output}");
        output.split(' ').nth(1).map(str::to_owned).context("the self-test printed no hash")
    });
    hashes.collect()
}

fn linux(tools: &Toolchain, platform: Platform, triple: &str, runner: &[&str]) -> Result<String> {
    let (folder, program) = (platform.folder(), tools.work(triple)?.join("same_bits"));
    tools
        .zig_cc(&zig_linux(triple))
        .args(SOURCE)
        .arg(folder.join("libigra.so"))
        .args(["-lm", "-o"])
        .arg(&program)
        .run()?;
    let run = tools.shell.cmd(runner[0]).args(&runner[1..]).arg(program).env("LD_LIBRARY_PATH", folder);
    run.read().context("Debian's qemu-user, libc6-arm64-cross and libc6-armhf-cross run the ARM builds")
}

fn wine(tools: &Toolchain) -> Result<String> {
    let (folder, work) = (Platform::WindowsX64.folder(), tools.work(WINDOWS)?);
    let (compile, program) = (|| tools.zig_cc("x86_64-windows-gnu"), work.join("same_bits.exe"));
    compile().args(SOURCE).arg(folder.join("igra.lib")).arg("-o").arg(&program).run()?;
    compile()
        .args(["-shared", "xtask/platforms/wine-prng.c", "-ladvapi32", "-o"])
        .arg(work.join("bcryptprimitives.dll"))
        .run()?;
    tools.shell.copy_file(folder.join("igra.dll"), &work)?;
    let run = cmd!(tools.shell, "wine {program}").env("WINEPREFIX", work.join("wine")).env("WINEDEBUG", "-all");
    run.read().context("Debian's wine and wine64 run the Windows build")
}

fn node(tools: &Toolchain, [version, optimisation]: [&str; 2]) -> Result<String> {
    let prefix = conda(&format!("emscripten-{version}"), &[format!("emscripten={version}")])?;
    let (archive, program) = (Platform::Web.folder().join("libigra.a"), tools.work("web")?.join("same_bits.js"));
    let inside = || cmd!(tools.shell, "micromamba run --prefix {prefix}").quiet();
    inside()
        .args(["emcc", optimisation, "-sALLOW_MEMORY_GROWTH", "-sSTACK_SIZE=512KB"])
        .args(SOURCE)
        .arg(archive)
        .arg("-o")
        .arg(&program)
        .run()?;
    Ok(inside().arg("node").arg(program).read()?)
}
