//! The native libraries that a package can hold, and where Unity uses each.

use crate::library::Library;
use crate::project::target;
use std::path::PathBuf;

pub struct Plugin {
    /// Under `Plugins` in a package, and under `target/platforms` once built.
    pub folder: &'static str,
    pub file: &'static str,
    /// Unity's group and name for the players that get it.
    pub player: [&'static str; 2],
    pub player_settings: &'static [&'static str],
    /// The processor and system of the editor that loads it, if one does.
    pub editor: Option<[&'static str; 2]>,
}

const fn desktop(
    folder: &'static str,
    file: &'static str,
    name: &'static str,
    settings: &'static [&'static str],
    editor: [&'static str; 2],
) -> Plugin {
    Plugin { folder, file, player: ["Standalone", name], player_settings: settings, editor: Some(editor) }
}

pub const PLUGINS: &[Plugin] = &[
    desktop("linux-x64", "libigra.so", "Linux64", &["CPU: x86_64"], ["x86_64", "Linux"]),
    desktop("windows-x64", "igra.dll", "Win64", &["CPU: x86_64"], ["x86_64", "Windows"]),
    desktop("macos", "libigra.dylib", "OSXUniversal", &["CPU: AnyCPU"], ["AnyCPU", "OSX"]),
];

/// Where this machine's own build belongs, if Unity runs on it.
const HOST: Option<&str> = match (cfg!(target_os = "macos"), cfg!(target_arch = "x86_64"), cfg!(windows)) {
    (true, ..) => Some("macos"),
    (_, true, true) => Some("windows-x64"),
    (_, true, false) => Some("linux-x64"),
    _ => None,
};

impl Plugin {
    pub fn path(&self) -> String {
        format!("Plugins/{}/{}", self.folder, self.file)
    }

    /// The plugins that have been built, with their files. This machine's own build stands in for its platform's.
    pub fn built(host: &Library) -> Vec<(&'static Self, PathBuf)> {
        let file = |plugin: &Self| {
            let built = target().join("platforms").join(plugin.folder).join(plugin.file);
            built.exists().then_some(built).or_else(|| (HOST == Some(plugin.folder)).then(|| host.shared()))
        };
        PLUGINS.iter().filter_map(|plugin| Some((plugin, file(plugin)?))).collect()
    }
}
