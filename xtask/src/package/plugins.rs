//! The native libraries that a Unity package can hold, and where Unity uses each.

use crate::library::Library;
use crate::platforms::Platform::{self, *};
use std::path::PathBuf;

pub struct Plugin {
    pub platform: Platform,
    pub file: &'static str,
    /// Unity's group and name for the players that get it.
    pub player: [&'static str; 2],
    pub player_settings: &'static [&'static str],
    /// The processor and system of the editor that loads it, if one does.
    pub editor: Option<[&'static str; 2]>,
}

const IOS: &[&str] = &["AddToEmbeddedBinaries: false", "CPU: AnyCPU", "CompileFlags: ", "FrameworkDependencies: "];

/// Both iOS libraries are enabled, and a build hook in the package picks one.
pub const PLUGINS: &[Plugin] = &[
    Plugin::new(LinuxX64, "libigra.so", ["Standalone", "Linux64"], &["CPU: x86_64"]).in_editor("x86_64", "Linux"),
    Plugin::new(WindowsX64, "igra.dll", ["Standalone", "Win64"], &["CPU: x86_64"]).in_editor("x86_64", "Windows"),
    Plugin::new(Macos, "libigra.dylib", ["Standalone", "OSXUniversal"], &["CPU: AnyCPU"]).in_editor("AnyCPU", "OSX"),
    Plugin::new(AndroidArm64, "libigra.so", ["Android", "Android"], &["CPU: ARM64", "Is16KbAligned: true"]),
    Plugin::new(AndroidArm, "libigra.so", ["Android", "Android"], &["CPU: ARMv7"]),
    Plugin::new(AndroidX64, "libigra.so", ["Android", "Android"], &["CPU: X86_64", "Is16KbAligned: true"]),
    Plugin::new(Ios, "libigra.a", ["iPhone", "iOS"], IOS),
    Plugin::new(IosSimulator, "libigra.a", ["iPhone", "iOS"], IOS),
    Plugin::new(Web, "libigra.a", ["WebGL", "WebGL"], &[]),
];

impl Plugin {
    const fn new(
        platform: Platform,
        file: &'static str,
        player: [&'static str; 2],
        player_settings: &'static [&'static str],
    ) -> Self {
        Self { platform, file, player, player_settings, editor: None }
    }

    const fn in_editor(self, cpu: &'static str, os: &'static str) -> Self {
        Self { editor: Some([cpu, os]), ..self }
    }

    pub fn path(&self) -> String {
        format!("Plugins/{}/{}", self.platform.name(), self.file)
    }

    /// The plugins that have been built, with their files.
    pub fn built(host: &Library) -> Vec<(&'static Self, PathBuf)> {
        PLUGINS.iter().filter_map(|plugin| Some((plugin, plugin.platform.file(plugin.file, host)?))).collect()
    }
}
