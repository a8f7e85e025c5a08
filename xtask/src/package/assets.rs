//! What goes into the packages: the C# library as `Runtime`, `unity-package` as it stands, and the native libraries.

use super::guids::Guids;
use super::meta;
use super::natives::Natives;
use super::plugins::{PLUGINS, Plugin};
use crate::project::{files, root};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub const NOTICES: &str = "THIRD-PARTY-NOTICES.md";

pub struct Asset {
    /// Within the package, with forward slashes. The package's own folder has the empty path.
    pub path: String,
    pub guid: String,
    pub meta: String,
    /// `None` for a folder.
    pub bytes: Option<Vec<u8>>,
}

/// Sorted by path, with an asset for every folder.
pub struct Assets(Vec<Asset>);

impl Assets {
    pub fn collect(natives: &[Natives], notices: &str) -> Result<Self> {
        let mut contents = BTreeMap::from([(NOTICES.to_owned(), notices.as_bytes().to_vec())]);
        for (path, file) in sources()? {
            contents.insert(path, std::fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?);
        }
        let mut imports = BTreeMap::new();
        for (plugin, bytes) in natives.iter().filter_map(Plugin::among) {
            contents.insert(plugin.path(), bytes.to_vec());
            imports.insert(plugin.path(), plugin.import);
        }
        let guids = Guids::read()?;
        let assets = with_folders(contents.keys().cloned()).into_iter().map(|path| {
            let (guid, bytes) = (guids.of(&path), contents.remove(&path));
            let meta = match (imports.get(&path), &bytes) {
                (Some(import), _) => meta::for_plugin(import, &guid),
                (None, Some(_)) => meta::for_file(&path, &guid),
                (None, None) => meta::for_folder(&guid),
            };
            Asset { path, guid, meta, bytes }
        });
        Ok(Self(assets.collect()))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Asset> + Clone {
        self.0.iter()
    }
}

/// Every path that a package can hold, whichever platforms have been built.
pub fn all_paths() -> Result<BTreeSet<String>> {
    Ok(with_folders(sources()?.into_keys().chain(PLUGINS.iter().map(Plugin::path)).chain([NOTICES.to_owned()])))
}

fn sources() -> Result<BTreeMap<String, PathBuf>> {
    let mut sources = BTreeMap::from(
        [("LICENSE.md", "LICENSE"), ("CHANGELOG.md", "CHANGELOG.md")]
            .map(|(path, file)| (path.to_owned(), root().join(file))),
    );
    for (folder, pattern, prefix) in [("csharp/Igra", "**/*.cs", "Runtime/"), ("unity-package", "**/*", "")] {
        for file in files(&format!("{folder}/{pattern}"))? {
            let path = file.strip_prefix(root().join(folder))?.to_string_lossy().replace('\\', "/");
            sources.insert(format!("{prefix}{path}"), file);
        }
    }
    Ok(sources)
}

fn with_folders(files: impl Iterator<Item = String>) -> BTreeSet<String> {
    let mut paths = BTreeSet::from([String::new()]);
    for file in files {
        paths.extend(file.match_indices('/').map(|(end, _)| file[..end].to_owned()));
        paths.insert(file);
    }
    paths
}
