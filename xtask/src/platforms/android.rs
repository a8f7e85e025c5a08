//! Android, without an NDK, so that every machine links the same library. LLVM's linker links against stand-ins that
//! list the system libraries' symbols, and with an unwinder compiled from zig's copy of LLVM's libunwind.

use super::{Toolchain, processor};
use crate::project::root;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub struct Abi {
    triple: &'static str,
    /// The same processor with musl, whose headers zig has. The unwinder takes only ELF types from them.
    zig_target: [&'static str; 2],
}

impl Abi {
    pub fn of(triple: &'static str) -> Self {
        let zig_target = match processor(triple) {
            // Android keeps x18 for itself.
            "aarch64" => ["aarch64-linux-musl", "-mcpu=generic+reserve_x18"],
            "armv7" => ["arm-linux-musleabi", "-mcpu=cortex_a9-soft_float"],
            _ => ["x86_64-linux-musl", "-mcpu=x86_64"],
        };
        Self { triple, zig_target }
    }
}

pub fn build(tools: &Toolchain, abi: &Abi, out: &Path) -> Result<()> {
    // Unity has required NEON since 2021, and Rust's 32-bit target leaves it off.
    let flags = if processor(abi.triple) == "armv7" { "-Ctarget-feature=+neon,+d32" } else { "" };
    let (archive, work) = (tools.static_library_of(root(), abi.triple, flags, "unwind")?, tools.work(abi.triple)?);
    let exports = format!("--version-script={}", tools.version_script(&work)?.display());
    let options = [
        "--gc-sections",
        "--strip-all",
        "--eh-frame-hdr",
        "--build-id",
        "--hash-style=both",
        "--no-rosegment",
        "-soname=libigra.so",
        "--undefined=igra_abi_version",
        "-zdefs",
        "-znow",
        "-zrelro",
        "-znoexecstack",
        "-zmax-page-size=16384",
        &exports,
    ];
    let link = tools.llvm("ld.lld").args(options).arg(archive);
    let link = link.args(unwinder(tools, abi, &work)?).args(system_libraries(tools, abi, &work)?);
    Ok(link.args(["-shared", "-o"]).arg(out.join("libigra.so")).run()?)
}

fn compile(tools: &Toolchain, abi: &Abi, source: &Path, work: &Path, flags: &[&str]) -> Result<PathBuf> {
    let object = work.join(source.file_name().unwrap_or_default()).with_extension("o");
    let compiler = tools.zig_cc(abi.zig_target[0]).args([abi.zig_target[1], "-c", "-fPIC", "-funwind-tables", "-g0"]);
    compiler.args(flags).arg(source).arg("-o").arg(&object).run()?;
    Ok(object)
}

fn unwinder(tools: &Toolchain, abi: &Abi, work: &Path) -> Result<Vec<PathBuf>> {
    let folder = tools.zig.join("lib/zig/libunwind");
    let include = format!("-I{}", folder.join("include").display());
    // Without a heap it keeps no cache, and so needs no lock, whose layout would be musl's.
    let flags = [
        &include,
        "-DNDEBUG",
        "-D_LIBUNWIND_IS_NATIVE_ONLY",
        "-D_LIBUNWIND_HIDE_SYMBOLS",
        "-D_LIBUNWIND_NO_HEAP",
        "-D_LIBUNWIND_HAS_NO_THREADS",
        "-D_LIBUNWIND_USE_DLADDR=0",
        "-fno-exceptions",
        "-fno-stack-protector",
        "-fvisibility=hidden",
        "-w",
    ];
    let sources = [
        "libunwind.cpp",
        "Unwind-EHABI.cpp",
        "UnwindLevel1.c",
        "UnwindLevel1-gcc-ext.c",
        "UnwindRegistersRestore.S",
        "UnwindRegistersSave.S",
    ];
    let mut objects = vec![compile(tools, abi, &root().join("xtask/platforms/android-support.c"), work, &flags)?];
    for source in sources {
        let language = if source.ends_with(".cpp") { &["-fno-rtti", "-nostdinc++"][..] } else { &["-fexceptions"] };
        objects.push(compile(tools, abi, &folder.join("src").join(source), work, &[&flags, language].concat())?);
    }
    Ok(objects)
}

/// A symbol that the list lacks fails the link, so nothing is imported that a device may not have.
fn system_libraries(tools: &Toolchain, abi: &Abi, work: &Path) -> Result<Vec<PathBuf>> {
    let listed = include_str!("../../platforms/android-symbols.txt");
    let libraries = listed.split("\n\n").filter_map(|paragraph| paragraph.split_once(".so:")).map(|(name, symbols)| {
        let source = work.join(format!("{name}.c"));
        let definitions = symbols.split_whitespace().map(|symbol| match symbol.strip_prefix('&') {
            Some(variable) => format!("void *{variable};\n"),
            None => format!("void {symbol}(void) {{}}\n"),
        });
        tools.shell.write_file(&source, definitions.collect::<String>())?;
        let (object, library) =
            (compile(tools, abi, &source, work, &["-fno-builtin", "-w"])?, source.with_extension("so"));
        tools
            .llvm("ld.lld")
            .args(["-shared", &format!("-soname={name}.so")])
            .arg(object)
            .arg("-o")
            .arg(&library)
            .run()?;
        Ok(library)
    });
    libraries.collect()
}
