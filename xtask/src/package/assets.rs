//! What goes into the packages: the C# library as `Runtime`, `unity-package` as it stands, and the native libraries.

use super::guids::Guids;
use super::meta;
use super::plugins::{PLUGINS, Plugin};
use crate::project::{files, root};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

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
    pub fn collect(plugins: &[(&Plugin, PathBuf)]) -> Result<Self> {
        let mut sources = sources()?;
        sources.extend(plugins.iter().map(|(plugin, file)| (plugin.path(), file.clone())));
        let guids = Guids::read()?;
        let assets = with_folders(sources.keys().cloned()).into_iter().map(|path| {
            let (guid, source) = (guids.of(&path), sources.get(&path));
            let bytes =
                source.map(|file| std::fs::read(file).with_context(|| format!("cannot read {}", file.display())));
            let meta = if source.is_some() { meta::for_file(&path, &guid) } else { meta::for_folder(&guid) };
            Ok(Asset { path, guid, meta, bytes: bytes.transpose()? })
        });
        Ok(Self(assets.collect::<Result<_>>()?))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Asset> + Clone {
        self.0.iter()
    }
}

/// Every path that a package can hold, whichever platforms have been built.
pub fn all_paths() -> Result<BTreeSet<String>> {
    Ok(with_folders(sources()?.into_keys().chain(PLUGINS.iter().map(Plugin::path))))
}

fn sources() -> Result<BTreeMap<String, PathBuf>> {
    let mut sources = BTreeMap::from([("LICENSE.md".to_owned(), root().join("LICENSE"))]);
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
