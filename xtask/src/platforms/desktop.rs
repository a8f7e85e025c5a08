//! Linux and Windows, linked by zig, which carries an old glibc's interface and the MinGW runtime.

use super::{Toolchain, processor};
use anyhow::Result;
use std::path::Path;

pub fn zig_windows(triple: &str) -> String {
    format!("{}-windows-gnu", processor(triple))
}

pub fn zig_linux(triple: &str) -> String {
    format!("{}.2.17", triple.replace("-unknown", "").replace("armv7", "arm"))
}

pub fn linux(tools: &Toolchain, triple: &str, out: &Path) -> Result<()> {
    let archive = tools.static_library(triple)?;
    tools.copy_stripped(&archive, &out.join("libigra.a"), &[])?;
    let exports = format!("-Wl,--version-script={}", tools.version_script(&tools.work(triple)?)?.display());
    let options = ["-shared", "-s", "-Wl,--gc-sections,-z,defs,-soname,libigra.so", &exports, "-Wl,--whole-archive"];
    let link = tools.zig_cc(&zig_linux(triple)).args(options).arg(archive).arg("-Wl,--no-whole-archive");
    Ok(link.args(["-lunwind", "-o"]).arg(out.join("libigra.so")).run()?)
}

pub fn windows(tools: &Toolchain, triple: &str, out: &Path) -> Result<()> {
    let (archive, exports) = (tools.static_library(triple)?, tools.work(triple)?.join("igra.def"));
    tools.shell.copy_file(&archive, out)?;
    tools.shell.write_file(&exports, format!("LIBRARY igra.dll\nEXPORTS\n{}\n", tools.exports.join("\n")))?;
    let import_library = format!("-Wl,--out-implib,{}", out.join("igra.lib").display());
    let link = tools.zig_cc(&zig_windows(triple)).args(["-shared", "-s", &import_library]).arg(exports).arg(archive);
    Ok(link.args(["-lunwind", "-lntdll", "-luserenv", "-lws2_32", "-o"]).arg(out.join("igra.dll")).run()?)
}
