//! What goes into the packages: the C# library as `Runtime`, `unity-package` as it stands, and the native libraries.

use super::guids::Guids;
use super::meta;
use super::natives::Natives;
use super::plugins::{PLUGINS, Plugin};
use crate::project::{files, root};
use anyhow::{Context, Result};
use regex::{Captures, Regex};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub const NOTICES: &str = "THIRD-PARTY-NOTICES.md";
/// Where the Unity pages of the manual go, for the components' help buttons.
const MANUAL: &str = "Manual/";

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
            let bytes = std::fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            let bytes = if path.starts_with(MANUAL) { standalone(str::from_utf8(&bytes)?)?.into() } else { bytes };
            contents.insert(path, bytes);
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
    let folders =
        [("csharp/Igra", "**/*.cs", "Runtime/"), ("unity-package", "**/*", ""), ("docs", "unity*.md", MANUAL)];
    for (folder, pattern, prefix) in folders {
        for file in files(&format!("{folder}/{pattern}"))? {
            let path = file.strip_prefix(root().join(folder))?.to_string_lossy().replace('\\', "/");
            sources.insert(format!("{prefix}{path}"), file);
        }
    }
    Ok(sources)
}

/// A page without its pictures, whose links to pages that stay in the repository name them instead.
fn standalone(page: &str) -> Result<String> {
    let page = Regex::new(r"(?m)^!\[.*\n\n")?.replace_all(page, "");
    let link = Regex::new(r"\[([^\]]+)\]\(([\w-]+\.md)[^)]*\)")?;
    let named = |found: &Captures| format!("{} (`docs/{}` in Igra's repository)", &found[1], &found[2]);
    let shown = |found: &Captures| if found[2].starts_with("unity") { found[0].to_owned() } else { named(found) };
    Ok(link.replace_all(&page, shown).into_owned())
}

fn with_folders(files: impl Iterator<Item = String>) -> BTreeSet<String> {
    let mut paths = BTreeSet::from([String::new()]);
    for file in files {
        paths.extend(file.match_indices('/').map(|(end, _)| file[..end].to_owned()));
        paths.insert(file);
    }
    paths
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_packaged_page_links_only_to_what_is_packaged() {
        let page = super::standalone("![A](images/a.png)\n\n[B](unity.md#b), [C](crowds.md#c), [D](#d)").unwrap();
        assert_eq!(page, "[B](unity.md#b), C (`docs/crowds.md` in Igra's repository), [D](#d)");
    }
}
