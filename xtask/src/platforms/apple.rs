//! macOS and iOS, without Apple's SDK: zig has a list of libSystem's symbols, and LLVM has the linker.

use super::{Toolchain, processor};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Apple's name for a target's processor.
pub fn architecture(triple: &str) -> &str {
    if processor(triple) == "aarch64" { "arm64" } else { processor(triple) }
}

pub fn macos(tools: &Toolchain, triples: &[&str], out: &Path) -> Result<()> {
    let (mut shared, mut archives) = (Vec::new(), Vec::new());
    for triple in triples {
        let arch = architecture(triple);
        let oldest = if arch == "arm64" { "11.0" } else { "10.13" };
        let work = tools.work(triple)?;
        let (archive, library, exports) =
            (work.join("libigra.a"), work.join("libigra.dylib"), work.join("exports.txt"));
        share_personality(tools, &tools.static_library(triple)?, &archive)?;
        tools.shell.write_file(&exports, tools.exports.iter().map(|name| format!("_{name}\n")).collect::<String>())?;
        tools
            .llvm("ld64.lld")
            .args(["-dylib", "-arch", arch, "-platform_version", "macos", oldest, "11.0", "-dead_strip", "-x"])
            .args(["-adhoc_codesign", "-install_name", "@rpath/libigra.dylib", "-exported_symbols_list"])
            .args([&exports, &archive, &tools.zig.join("lib/zig/libc/darwin/libSystem.tbd")])
            .arg("-o")
            .arg(&library)
            .run()?;
        shared.push(library);
        archives.push(archive);
    }
    join(tools, &shared, &out.join("libigra.dylib"))?;
    join(tools, &archives, &out.join("libigra.a"))
}

pub fn ios(tools: &Toolchain, triples: &[&str], platform: &str, out: &Path) -> Result<()> {
    let slices = triples.iter().map(|triple| ios_slice(tools, triple, platform)).collect::<Result<Vec<_>>>()?;
    match &slices[..] {
        [only] => Ok(tools.shell.copy_file(only, out)?),
        _ => join(tools, &slices, &out.join("libigra.a")),
    }
}

pub fn join(tools: &Toolchain, slices: &[PathBuf], universal: &Path) -> Result<()> {
    Ok(tools.llvm("llvm-lipo").arg("-create").args(slices).arg("-output").arg(universal).run()?)
}

fn ios_slice(tools: &Toolchain, triple: &str, platform: &str) -> Result<PathBuf> {
    let (work, arch) = (tools.work(triple)?, architecture(triple));
    let archive = work.join("libigra.a");
    share_personality(tools, &tools.static_library(triple)?, &archive)?;

    // Every symbol must resolve once, with each library's objects coming first in turn.
    let other = second_rust_library(tools, triple)?;
    let system = tools.shell.read_file(tools.zig.join("lib/zig/libc/darwin/libSystem.tbd"))?;
    tools.shell.write_file(work.join("libSystem.tbd"), system.replace("-macos", &format!("-{platform}")))?;
    for archives in [[&archive, &other], [&other, &archive]] {
        let link =
            tools.llvm("ld64.lld").args(["-dylib", "-arch", arch, "-platform_version", platform, "14.0", "14.0"]);
        let link = link.args(["-dead_strip", "-u", "_igra_abi_version", "-u", "_other_library"]).args(archives);
        link.arg(work.join("libSystem.tbd")).arg("-o").arg(work.join("both.dylib")).run()?;
    }
    Ok(archive)
}

/// After link-time optimisation, two Rust libraries still both define the unwinding personality and one constant.
/// Weak, they merge with the other's. Hidden or renamed, the personality would use up one of an image's three slots.
fn share_personality(tools: &Toolchain, archive: &Path, to: &Path) -> Result<()> {
    tools.copy_stripped(
        archive,
        to,
        &["--wildcard", "--weaken-symbol=_rust_eh_personality", "--weaken-symbol=*EMPTY_PANIC*"],
    )
}

fn second_rust_library(tools: &Toolchain, triple: &str) -> Result<PathBuf> {
    let package = tools.work("other")?;
    let source = "#[unsafe(no_mangle)]\npub extern \"C\" fn other_library(n: usize) -> bool {\n    \
                  std::panic::catch_unwind(|| vec![1u8; n][3]).is_ok()\n}\n";
    tools.shell.write_file(package.join("src/lib.rs"), source)?;
    tools
        .shell
        .write_file(package.join("Cargo.toml"), "[workspace]\n[package]\nname = \"other\"\nedition = \"2024\"\n")?;
    tools.static_library_of(&package, triple, "", "unwind")
}
