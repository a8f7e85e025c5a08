//! The Godot extension for each desktop platform. It exports its entry point alone.

use super::apple::{architecture, join};
use super::desktop::{zig_linux, zig_windows};
use super::{Platform, Toolchain};
use crate::project::{root, step};
use anyhow::{Result, ensure};
use std::path::PathBuf;

pub const DESKTOPS: [Platform; 5] =
    [Platform::LinuxX64, Platform::LinuxArm64, Platform::WindowsX64, Platform::WindowsArm64, Platform::Macos];

const ENTRY: &str = "igra_godot_init";

pub fn build(tools: &Toolchain, platform: Platform) -> Result<PathBuf> {
    ensure!(DESKTOPS.contains(&platform), "the Godot addon has no library for {}", platform.name());
    step(format_args!("Building the Godot extension for {}", platform.name()));
    let mut slices =
        platform.triples().iter().map(|triple| link(tools, platform, triple)).collect::<Result<Vec<_>>>()?;
    if platform == Platform::Macos {
        let universal = tools.work("macos")?.join("libigra_godot.dylib");
        return join(tools, &slices, &universal).map(|()| universal);
    }
    Ok(slices.remove(0))
}

/// Classes register themselves in static constructors, which nothing refers to. So the whole archive is linked.
fn link(tools: &Toolchain, platform: Platform, triple: &str) -> Result<PathBuf> {
    let archive =
        tools.static_library_of(&root().join("godot"), triple, "", "unwind")?.with_file_name("libigra_godot.a");
    let work = tools.work(triple)?;
    let (link, name) = match platform {
        Platform::Macos => {
            let (arch, system) = (architecture(triple), tools.zig.join("lib/zig/libc/darwin/libSystem.tbd"));
            let oldest = if arch == "arm64" { "11.0" } else { "10.13" };
            let link =
                tools.llvm("ld64.lld").args(["-dylib", "-arch", arch, "-platform_version", "macos", oldest, "11.0"]);
            let link =
                link.args(["-dead_strip", "-x", "-adhoc_codesign", "-install_name", "@rpath/libigra_godot.dylib"]);
            (
                link.args(["-exported_symbol", &format!("_{ENTRY}"), "-force_load"]).args([archive, system]),
                "libigra_godot.dylib",
            )
        }
        Platform::WindowsX64 | Platform::WindowsArm64 => {
            let exports = work.join("igra_godot.def");
            tools.shell.write_file(&exports, format!("LIBRARY igra_godot.dll\nEXPORTS\n{ENTRY}\n"))?;
            // After link-time optimisation, the constructors are in the entry point's own object.
            let link = tools.zig_cc(&zig_windows(triple)).args(["-shared", "-s"]).args([exports, archive]);
            (link.args(["-lunwind", "-lntdll", "-luserenv", "-lws2_32"]), "igra_godot.dll")
        }
        _ => {
            let exports = work.join("igra_godot.map");
            tools.shell.write_file(&exports, format!("{{ global: {ENTRY}; local: *; }};\n"))?;
            let link = tools.zig_cc(&zig_linux(triple)).args(["-shared", "-s", "-Wl,--gc-sections,-z,defs"]);
            let link = link.arg(format!("-Wl,--version-script={}", exports.display())).arg("-Wl,--whole-archive");
            (link.arg(archive).args(["-Wl,--no-whole-archive", "-lunwind"]), "libigra_godot.so")
        }
    };
    link.arg("-o").arg(work.join(name)).run()?;
    Ok(work.join(name))
}
