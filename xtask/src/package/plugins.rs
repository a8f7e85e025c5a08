//! The plugins that a Unity package can hold, and where Unity uses each.

use super::natives::{Natives, Processor};
use crate::library::name_for_csharp;
use crate::platforms::Platform::{self, *};

#[derive(Clone, Copy)]
pub struct Plugin {
    pub platform: Platform,
    /// The library's name for C programs.
    pub file: &'static str,
    pub import: Import,
}

/// What Unity's plugin importer is told.
#[derive(Clone, Copy)]
pub struct Import {
    /// Unity's group and name for the players that get it.
    pub player: [&'static str; 2],
    pub cpu: Option<&'static str>,
    pub more: &'static [&'static str],
    /// The system of the editor that loads it, if one does.
    pub editor: Option<&'static str>,
}

pub const WEB: Import = Import { player: ["WebGL", "WebGL"], cpu: None, more: &[], editor: None };
const IOS: Import = Import {
    player: ["iPhone", "iOS"],
    cpu: Some("AnyCPU"),
    more: &["AddToEmbeddedBinaries: false", "CompileFlags: ", "FrameworkDependencies: "],
    editor: None,
};

/// Both iOS libraries are enabled, and a build hook in the package picks one.
pub const PLUGINS: &[Plugin] = &[
    Plugin::new(LinuxX64, "libigra.so", desktop("Linux64", "x86_64", "Linux")),
    Plugin::new(WindowsX64, "igra.dll", desktop("Win64", "x86_64", "Windows")),
    Plugin::new(WindowsArm64, "igra.dll", desktop("Win64", "ARM64", "Windows")),
    Plugin::new(Macos, "libigra.dylib", desktop("OSXUniversal", "AnyCPU", "OSX")),
    Plugin::new(AndroidArm64, "libigra.so", android("ARM64", &["Is16KbAligned: true"])),
    Plugin::new(AndroidArm, "libigra.so", android("ARMv7", &[])),
    Plugin::new(AndroidX64, "libigra.so", android("X86_64", &["Is16KbAligned: true"])),
    Plugin::new(Ios, "libigra.a", IOS),
    Plugin::new(IosSimulator, "libigra.a", IOS),
    Plugin::new(Web, "libigra.a", WEB),
];

const fn desktop(player: &'static str, cpu: &'static str, editor: &'static str) -> Import {
    Import { player: ["Standalone", player], cpu: Some(cpu), more: &[], editor: Some(editor) }
}

const fn android(cpu: &'static str, more: &'static [&'static str]) -> Import {
    Import { player: ["Android", "Android"], cpu: Some(cpu), more, editor: None }
}

impl Plugin {
    const fn new(platform: Platform, file: &'static str, import: Import) -> Self {
        Self { platform, file, import }
    }

    /// The plugin among a platform's libraries, with its bytes, if Unity has that platform.
    pub fn among(natives: &Natives) -> Option<(Self, &[u8])> {
        let mut plugin = *PLUGINS.iter().find(|plugin| plugin.platform == natives.platform)?;
        plugin.import.cpu = match natives.only_processor() {
            Some(Processor::Arm64) => Some("ARM64"),
            Some(Processor::X64) => Some("x86_64"),
            None => plugin.import.cpu,
        };
        Some((plugin, natives.files.get(plugin.file)?))
    }

    pub fn path(&self) -> String {
        format!("Plugins/{}/{}", self.platform.name(), name_for_csharp(self.file))
    }
}
