//! Opens each built library and checks what its platform demands of it.

use super::apple::architecture;
use super::{Platform, Toolchain};
use anyhow::{Context, Result, ensure};
use regex::Regex;
use std::path::Path;

const MOST_BYTES_PER_ARCHITECTURE: u64 = 5_000_000;

struct Binary<'a> {
    tools: &'a Toolchain,
    path: &'a Path,
    triples: &'a [&'a str],
}

pub fn check(tools: &Toolchain, platform: Platform) -> Result<()> {
    use Platform::*;
    let (file, check): (&str, fn(&Binary) -> Result<()>) = match platform {
        LinuxX64 | LinuxArm64 | LinuxArm => ("libigra.so", linux),
        WindowsX64 => ("igra.dll", |binary| windows(binary, "AMD64")),
        WindowsArm64 => ("igra.dll", |binary| windows(binary, "ARM64")),
        Macos => ("libigra.dylib", macos),
        AndroidArm64 | AndroidArm | AndroidX64 => ("libigra.so", android),
        Ios => ("libigra.a", |binary| ios(binary, "ios")),
        IosSimulator => ("libigra.a", |binary| ios(binary, "iossimulator")),
        Web => ("libigra.a", web),
    };
    let path = platform.folder().join(file);
    check(&Binary { tools, path: &path, triples: platform.triples() })
        .with_context(|| format!("{} is not fit to ship", path.display()))
}

impl Binary<'_> {
    /// The first group of every match in what an LLVM tool prints about the file.
    fn find(&self, command: &str, pattern: &str) -> Result<Vec<String>> {
        let mut words = command.split(' ');
        let tool = self.tools.llvm(words.next().unwrap_or_default());
        let text = tool.args(words).arg(self.path).ignore_stderr().read()?;
        Ok(Regex::new(pattern)?.captures_iter(&text).map(|found| found[1].to_owned()).collect())
    }

    fn check_exports(&self, mut found: Vec<String>) -> Result<()> {
        found.sort();
        let strays: Vec<_> = found.iter().filter(|name| !self.tools.exports.contains(name)).collect();
        ensure!(
            found == self.tools.exports,
            "it has {} of {} exports, with strays {strays:?}",
            found.len(),
            self.tools.exports.len()
        );
        Ok(())
    }

    fn check_size(&self, bytes: u64) -> Result<()> {
        eprintln!("    {} exports, {} KB", self.tools.exports.len(), bytes / 1000);
        ensure!(bytes <= MOST_BYTES_PER_ARCHITECTURE, "{bytes} bytes are more than {MOST_BYTES_PER_ARCHITECTURE}");
        Ok(())
    }

    fn check_elf(&self, system_libraries: &str) -> Result<()> {
        self.check_exports(self.find("llvm-nm --dynamic --defined-only", r"(?m) (\S+)$")?)?;
        let needed = self.find("llvm-readelf --dynamic", r"NEEDED.*\[(.*)\]")?;
        let is_system = Regex::new(&format!(r"^({system_libraries})\.so"))?;
        ensure!(!needed.is_empty() && needed.iter().all(|name| is_system.is_match(name)), "it needs {needed:?}");
        let unwinder = self.find("llvm-nm --dynamic --undefined-only", r"(\S*(?:[Uu]nwind_|unw_)\S*)")?;
        ensure!(unwinder.is_empty(), "it leaves {unwinder:?} undefined");
        self.check_size(self.path.metadata()?.len())
    }
}

fn linux(binary: &Binary) -> Result<()> {
    let minors = binary.find("llvm-readelf --version-info", r"GLIBC_2\.(\d+)")?;
    let newest =
        minors.iter().filter_map(|minor| minor.parse::<u32>().ok()).max().context("it names no glibc version")?;
    ensure!(newest <= 17, "it needs glibc 2.{newest}");
    binary.check_elf("libc|libm|libdl|libpthread|ld-linux[-a-z0-9]*")
}

fn android(binary: &Binary) -> Result<()> {
    let alignments = binary.find("llvm-readelf --program-headers", r"(?m)^ *LOAD .* (0x\w+)$")?;
    ensure!(!alignments.is_empty() && alignments.iter().all(|bytes| bytes == "0x4000"), "its pages are {alignments:?}");
    binary.check_elf("libc|libm|libdl")
}

fn windows(binary: &Binary, machine: &str) -> Result<()> {
    let machines = binary.find("llvm-readobj --file-headers", r"IMAGE_FILE_MACHINE_(\w+)")?;
    ensure!(machines == [machine], "it is for {machines:?}");
    binary.check_exports(binary.find("llvm-readobj --coff-exports", r"Name: (\S+)")?)?;
    let imports = binary.find("llvm-readobj --coff-imports", r"Name: (\S+)")?;
    let is_system = Regex::new(r"(?i)^(kernel32|ntdll|userenv|ws2_32|bcryptprimitives|api-ms-win-.*)\.dll$")?;
    ensure!(!imports.is_empty() && imports.iter().all(|name| is_system.is_match(name)), "it imports {imports:?}");
    binary.check_size(binary.path.metadata()?.len())
}

fn macos(binary: &Binary) -> Result<()> {
    for arch in binary.triples.iter().map(|triple| architecture(triple)) {
        binary.check_exports(
            binary.find(&format!("llvm-nm --arch={arch} --extern-only --defined-only"), r"(?m) _?(\S+)$")?,
        )?;
        let headers = format!("llvm-objdump --macho --arch={arch} --private-headers");
        let libraries = binary.find(&headers, r"name (/\S+dylib|@\S+)")?;
        ensure!(libraries == ["@rpath/libigra.dylib", "/usr/lib/libSystem.B.dylib"], "{arch} names {libraries:?}");
        ensure!(binary.find(&headers, "(LC_CODE_SIGNATURE)")?.len() == 1, "{arch} is not signed");
    }
    let sizes = binary.find("llvm-objdump --macho --universal-headers", r" size (\d+)")?;
    sizes.iter().try_for_each(|bytes| binary.check_size(bytes.parse()?))
}

/// A static library must leave the compiler's support routines visible, so only its own names can be checked.
fn ios(binary: &Binary, platform: &str) -> Result<()> {
    for arch in binary.triples.iter().map(|triple| architecture(triple)) {
        let headers = format!("llvm-objdump --macho --arch={arch} --private-headers");
        let marks = binary.find(&headers, r"(?:platform |LC_VERSION_MIN_)(\w+)")?;
        let fits = |mark: &String| mark == platform || (platform == "ios" && mark == "IPHONEOS");
        ensure!(!marks.is_empty() && marks.iter().all(fits), "not every {arch} object is marked for {platform}");
        let symbols = format!("llvm-nm --arch={arch} --extern-only --defined-only");
        binary.check_exports(binary.find(&symbols, r"(?m) T _(igra_\w+)$")?)?;
    }
    Ok(())
}

fn web(binary: &Binary) -> Result<()> {
    let bytes = std::fs::read(binary.path)?;
    let features =
        regex::bytes::Regex::new(r"\+[\x01-\x1f](bulk-memory-opt|call-indirect-overlong|reference-types|atomics)")?;
    ensure!(!features.is_match(&bytes), "it uses features that older Emscriptens refuse");
    binary.check_exports(binary.find("llvm-nm --extern-only --defined-only", r"(?m) T (igra_\w+)$")?)
}
