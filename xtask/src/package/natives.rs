//! The native libraries that go into the packages: the cross builds, and this machine's own where there is none.

use crate::library::Library;
use crate::platforms::Platform;
use crate::project::step;
use anyhow::{Result, ensure};
use regex::bytes::Regex;
use std::collections::BTreeMap;

/// One platform's libraries, by the names that C programs know.
pub struct Natives {
    pub platform: Platform,
    pub files: BTreeMap<&'static str, Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Processor {
    Arm64,
    X64,
}

impl Natives {
    pub fn collect(host: &Library) -> Result<Vec<Self>> {
        let (mut all, mut names) = (Vec::new(), Vec::new());
        for &platform in Platform::all().iter().filter(|&&platform| platform != Platform::LinuxArm) {
            let is_cross_built = platform.is_current();
            if !is_cross_built && Some(platform) != Platform::of_this_machine() {
                continue;
            }
            let mut files = BTreeMap::new();
            for name in ["libigra.a", "libigra.so", "libigra.dylib", "igra.dll", "igra.lib"] {
                let path = match name {
                    _ if is_cross_built => platform.folder().join(name),
                    "igra.lib" => host.import_library(),
                    _ => host.folder.join(name),
                };
                if path.exists() {
                    files.insert(name, std::fs::read(path)?);
                }
            }
            let natives = Self::new(platform, files)?;
            names.push(natives.name() + if is_cross_built { "" } else { " (this machine's own build)" });
            all.push(natives);
        }
        step(format_args!("Packaging, with libraries for {}", names.join(", ")));
        if names.iter().any(|name| name.ends_with(')')) {
            eprintln!(
                "    To ship, run `cargo xtask platforms` first: it builds every platform, for older systems too."
            );
        }
        Ok(all)
    }

    pub fn new(platform: Platform, files: BTreeMap<&'static str, Vec<u8>>) -> Result<Self> {
        let runtime = Regex::new(r"(?i-u)vcruntime\d+d?\.dll")?;
        ensure!(
            !files.get("igra.dll").is_some_and(|dll| runtime.is_match(dll)),
            "igra.dll needs the Visual C++ runtime, which players may lack; take -crt-static out of RUSTFLAGS"
        );
        Ok(Self { platform, files })
    }

    /// The processor of a macOS library that is not universal, from its Mach-O header.
    pub fn only_processor(&self) -> Option<Processor> {
        match self.files.get("libigra.dylib")?.first_chunk()? {
            [0xCF, 0xFA, 0xED, 0xFE, 12, 0, 0, 1] => Some(Processor::Arm64),
            [0xCF, 0xFA, 0xED, 0xFE, 7, 0, 0, 1] => Some(Processor::X64),
            _ => None,
        }
    }

    pub fn name(&self) -> String {
        match self.only_processor() {
            Some(Processor::Arm64) => "macos-arm64".to_owned(),
            Some(Processor::X64) => "macos-x64".to_owned(),
            None => self.platform.name(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::assets::Assets;
    use super::super::nuget;
    use super::*;

    #[test]
    fn a_macos_library_is_labelled_with_the_processors_that_it_holds() {
        let headers: [(&[u8], _); 3] = [
            (b"\xCF\xFA\xED\xFE\x0C\0\0\x01", ["macos-arm64", "osx-arm64", "ARM64"]),
            (b"\xCF\xFA\xED\xFE\x07\0\0\x01", ["macos-x64", "osx-x64", "x86_64"]),
            (b"\xCA\xFE\xBA\xBE\0\0\0\x02", ["macos", "osx", "AnyCPU"]),
        ];
        for (header, [in_sdk, in_nuget, in_unity]) in headers {
            let natives = Natives::new(Platform::Macos, [("libigra.dylib", header.to_vec())].into()).unwrap();
            assert_eq!([natives.name(), nuget::runtime(&natives).unwrap()], [in_sdk, in_nuget]);
            let assets = Assets::collect(&[natives], "").unwrap();
            let meta = &assets.iter().find(|asset| asset.path.ends_with(".dylib")).unwrap().meta;
            let labels: Vec<&str> = meta.lines().filter_map(|line| line.trim().strip_prefix("CPU: ")).collect();
            assert_eq!(labels, [in_unity; 2], "for the editor and for players");
        }
    }

    #[test]
    fn a_dll_that_needs_the_visual_cpp_runtime_is_refused() {
        let importing = |dll: &str| Natives::new(Platform::WindowsX64, [("igra.dll", dll.into())].into());
        assert!(importing("MZ\0KERNEL32.dll\0").is_ok() && importing("MZ\0VCRUNTIME140.dll\0").is_err());
    }
}
