//! macOS and iOS, without Apple's SDK: zig has a list of libSystem's symbols, and LLVM has the linker.

use super::Toolchain;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub fn macos(tools: &Toolchain, out: &Path) -> Result<()> {
    let (mut shared, mut archives) = (Vec::new(), Vec::new());
    for (triple, arch, oldest) in
        [("aarch64-apple-darwin", "arm64", "11.0"), ("x86_64-apple-darwin", "x86_64", "10.13")]
    {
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
    for (slices, name) in [(shared, "libigra.dylib"), (archives, "libigra.a")] {
        tools.llvm("llvm-lipo").arg("-create").args(slices).arg("-output").arg(out.join(name)).run()?;
    }
    Ok(())
}

pub fn ios(tools: &Toolchain, triple: &str, platform: &str, out: &Path) -> Result<()> {
    let archive = out.join("libigra.a");
    share_personality(tools, &tools.static_library(triple)?, &archive)?;

    // Every symbol must resolve once, with each library's objects coming first in turn.
    let (other, work) = (second_rust_library(tools, triple)?, tools.work(triple)?);
    let system = tools.shell.read_file(tools.zig.join("lib/zig/libc/darwin/libSystem.tbd"))?;
    tools.shell.write_file(work.join("libSystem.tbd"), system.replace("-macos", &format!("-{platform}")))?;
    for archives in [[&archive, &other], [&other, &archive]] {
        let link =
            tools.llvm("ld64.lld").args(["-dylib", "-arch", "arm64", "-platform_version", platform, "14.0", "14.0"]);
        let link = link.args(["-dead_strip", "-u", "_igra_abi_version", "-u", "_other_library"]).args(archives);
        link.arg(work.join("libSystem.tbd")).arg("-o").arg(work.join("both.dylib")).run()?;
    }
    Ok(())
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
