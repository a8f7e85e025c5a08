//! The cross tools, installed from conda-forge into `.tools`.

use crate::header::Header;
use crate::project::{root, shell, step, target};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

/// The oldest supported Rust, so that releases also prove the minimum.
pub const RUST: &str = "1.93.1";
/// The standard libraries that come ready built. The others are compiled from source, and so are those of
/// x86-64, whose three SIMD levels leave no room to spare.
const READY_BUILT: [&str; 4] =
    ["aarch64-unknown-linux-gnu", "aarch64-apple-darwin", "aarch64-apple-ios", "aarch64-linux-android"];

/// These keep x86-64 within its size. Frame pointers shorten the unwind tables and stack addresses, and help profilers.
/// The rest stop LLVM from copying loops and branches: the hot loops are vectorised by hand.
const COMPACT_X64: [&str; 9] = [
    "-Zlocation-detail=file",
    "-Cforce-frame-pointers=yes",
    "-Cllvm-args=-unroll-runtime=false",
    "-Cllvm-args=-unroll-allow-peeling=false",
    "-Cllvm-args=-unroll-threshold-aggressive=150",
    "-Cllvm-args=-unswitch-threshold=10",
    "-Cllvm-args=-tail-dup-placement=false",
    "-Cllvm-args=-enable-epilogue-vectorization=false",
    "-Cllvm-args=-align-all-functions=2",
];

pub struct Toolchain {
    pub shell: Shell,
    rust: PathBuf,
    pub zig: PathBuf,
    llvm: PathBuf,
    /// The header's functions, sorted.
    pub exports: Vec<String>,
}

/// An environment with these packages, and any options for micromamba, installed on first use.
pub fn conda(name: &str, packages: &[impl AsRef<str>]) -> Result<PathBuf> {
    let (shell, prefix) = (shell()?, root().join(".tools").join(name));
    let packages: Vec<&str> = packages.iter().map(AsRef::as_ref).collect();
    let stamp = prefix.join("igra-packages.txt");
    if shell.read_file(&stamp).ok() != Some(packages.join(" ")) {
        step(format_args!("Installing {} into {}", packages.join(" "), prefix.display()));
        shell.remove_path(&prefix)?;
        let (wanted, prefix) = (&packages, &prefix);
        let install = cmd!(shell, "micromamba create --yes --quiet --prefix {prefix} -c conda-forge {wanted...}");
        install.quiet().run().context("this needs micromamba on the path")?;
        shell.write_file(stamp, packages.join(" "))?;
    }
    Ok(prefix)
}

/// A Rust that has the standard library's source.
pub fn rust_with_source() -> Result<PathBuf> {
    ensure!(cfg!(all(target_os = "linux", target_arch = "x86_64")), "this runs on x86-64 Linux only");
    let std = READY_BUILT.map(|triple| format!("rust-std-{triple}={RUST}"));
    conda("cross", &[&[format!("rust={RUST}"), format!("rust-src={RUST}")], &std[..]].concat())
}

impl Toolchain {
    pub fn install() -> Result<Self> {
        let rust = rust_with_source()?;
        let mut exports: Vec<String> = Header::read()?.functions.into_iter().map(|function| function.name).collect();
        exports.sort();
        let (zig, llvm) = (conda("zig", &["zig=0.15.2"])?, conda("llvm", &["llvm-tools=21", "lld=21"])?);
        Ok(Self { shell: shell()?, rust, zig, llvm, exports })
    }

    pub fn zig_cc(&self, zig_target: &str) -> Cmd<'_> {
        let command = self.shell.cmd(self.zig.join("bin/zig")).args(["cc", "-O2", "-target", zig_target]);
        command
            .env("ZIG_GLOBAL_CACHE_DIR", self.zig.join("cache"))
            .env("ZIG_LOCAL_CACHE_DIR", self.zig.join("cache"))
            .quiet()
    }

    /// One of LLVM's programs, such as `llvm-nm` or `ld.lld`.
    pub fn llvm(&self, program: &str) -> Cmd<'_> {
        self.shell.cmd(self.llvm.join("bin").join(program)).quiet()
    }

    /// A folder for the by-products of one target.
    pub fn work(&self, triple: &str) -> Result<PathBuf> {
        Ok(self.shell.create_dir(target().join("cross/work").join(triple))?)
    }

    pub fn static_library(&self, triple: &str) -> Result<PathBuf> {
        self.static_library_of(root(), triple, "", "unwind")
    }

    /// Builds the package in a folder. `panic` is `unwind` or `abort`.
    pub fn static_library_of(&self, package: &Path, triple: &str, rust_flags: &str, panic: &str) -> Result<PathBuf> {
        let (cargo, build) = (self.rust.join("bin/cargo"), target().join("cross"));
        // Built from source, the standard library leaves out its reader of debug information.
        let std = [format!("-Zbuild-std=std,panic_{panic}"), "-Zbuild-std-features=panic-unwind".to_owned()];
        let from_source = (!READY_BUILT.contains(&triple)).then_some(std);
        // Without the remapping, panic messages would carry this machine's paths.
        let home = std::env::home_dir().unwrap_or_default();
        let remap = [&home, &self.rust.canonicalize()?].map(|path| format!("--remap-path-prefix={}=", path.display()));
        let compact = if triple.starts_with("x86_64") { &COMPACT_X64[..] } else { &[] };
        let manifest = package.join(if package == root() { "capi/Cargo.toml" } else { "Cargo.toml" });
        cmd!(self.shell, "{cargo} rustc --quiet --release --lib --crate-type staticlib --manifest-path {manifest}")
            .args(["--target", triple, "--target-dir"])
            .arg(&build)
            .args(from_source.iter().flatten())
            .envs(from_source.iter().map(|_| ("RUSTC_BOOTSTRAP", "1")))
            .env("RUSTC", self.rust.join("bin/rustc"))
            .env("RUSTFLAGS", format!("{} {} {rust_flags}", remap.join(" "), compact.join(" ")))
            .env("CARGO_PROFILE_RELEASE_PANIC", panic)
            .env("MACOSX_DEPLOYMENT_TARGET", "10.13")
            .env("IPHONEOS_DEPLOYMENT_TARGET", "12.0")
            .quiet()
            .run()?;
        let name = if package == root() { "igra".to_owned() } else { crate::project::stem(package) };
        Ok(build.join(triple).join(format!("release/lib{name}.a")))
    }

    /// Copies a static library without its debug information and embedded bitcode, which older linkers cannot read.
    pub fn copy_stripped(&self, archive: &Path, to: &Path, more: &[&str]) -> Result<()> {
        let bitcode = [".llvmbc", ".llvmcmd", "__LLVM,__bitcode", "__LLVM,__cmdline"];
        let removals = bitcode.map(|section| format!("--remove-section={section}"));
        Ok(self.llvm("llvm-objcopy").arg("--strip-debug").args(removals).args(more).arg(archive).arg(to).run()?)
    }

    /// An ELF version script that exports the header's functions alone.
    pub fn version_script(&self, work: &Path) -> Result<PathBuf> {
        let path = work.join("exports.map");
        self.shell.write_file(&path, format!("{{ global: {}; local: *; }};\n", self.exports.join("; ")))?;
        Ok(path)
    }
}
