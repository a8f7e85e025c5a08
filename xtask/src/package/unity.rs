//! The Unity packages.

use super::archive::{self, Entries};
use super::assets::{Asset, Assets};
use super::plugins::Plugin;
use super::{VERSION, write};
use crate::library::Library;
use crate::project::step;
use anyhow::Result;

const MANIFEST: &str = "package.json";

pub fn collect(host: &Library, notices: &str) -> Result<Assets> {
    let plugins = Plugin::built(host);
    let names: Vec<String> = plugins.iter().map(|(plugin, _)| plugin.platform.name()).collect();
    step(format_args!("Packaging, with libraries for {} (`cargo xtask platforms` builds all)", names.join(", ")));
    Assets::collect(&plugins, notices)
}

/// `Igra.unitypackage`, with everything.
pub fn write_whole(assets: &Assets) -> Result<()> {
    write("Igra.unitypackage", &archive::unitypackage(assets.iter().filter(|asset| asset.path != MANIFEST))?)
}

/// The tarball for Unity's package manager.
pub fn write_tarball(assets: &Assets) -> Result<()> {
    let mut entries = Entries::new();
    for Asset { path, meta, bytes, .. } in assets.iter().filter(|asset| !asset.path.is_empty()) {
        entries.insert(format!("package/{path}"), bytes.as_deref());
        entries.insert(format!("package/{path}.meta"), Some(meta.as_bytes()));
    }
    write(&format!("com.igra.core-{VERSION}.tgz"), &archive::tar_gz(&entries)?)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manifest_has_the_crates_version() {
        let manifest: serde_json::Value =
            serde_json::from_str(include_str!("../../../unity-package/package.json")).unwrap();
        assert_eq!(manifest["version"], super::VERSION);
    }
}
