//! The Unity packages: one with everything, one for each component, and a tarball for the package manager.

use super::archive::{self, Entries};
use super::assets::{Asset, Assets};
use super::natives::Natives;
use super::plugins::{PLUGINS, Plugin};
use super::{VERSION, write};
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

pub const WHOLE: &str = "Igra.unitypackage";
const MANIFEST: &str = "package.json";
const GAME: &str = "Game";

pub fn write_whole(assets: &Assets) -> Result<()> {
    write(WHOLE, &whole(assets)?)
}

pub fn write_all(assets: &Assets) -> Result<()> {
    all(assets)?.iter().try_for_each(|(name, bytes)| write(name, bytes))
}

/// The packages with placeholders for the native libraries, which take minutes to build.
pub fn with_placeholders() -> Result<BTreeMap<String, Vec<u8>>> {
    all(&Assets::collect(&placeholders(), "")?)
}

/// Each plugin as a list of the targets that its library holds.
pub(super) fn placeholders() -> Vec<Natives> {
    let placeholder = |&Plugin { platform, file, .. }| Natives {
        platform,
        files: [(file, platform.triples().join("\n").into_bytes())].into(),
    };
    PLUGINS.iter().map(placeholder).collect()
}

/// Every package by its file name.
fn all(assets: &Assets) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::from([(format!("com.igra.core-{VERSION}.tgz"), tarball(assets)?)]);
    files.insert(WHOLE.to_owned(), whole(assets)?);
    for component in assets.iter().filter_map(|asset| component_of(&asset.path)).collect::<BTreeSet<_>>() {
        let is_wanted = |asset: &&Asset| match component_of(&asset.path) {
            Some(owner) => owner == component,
            None => !matches!(asset.path.split('/').next(), Some(MANIFEST | GAME | "Tests")),
        };
        files.insert(format!("Igra.{component}.unitypackage"), archive::unitypackage(assets.iter().filter(is_wanted))?);
    }
    Ok(files)
}

fn whole(assets: &Assets) -> Result<Vec<u8>> {
    archive::unitypackage(assets.iter().filter(|asset| asset.path != MANIFEST))
}

fn component_of(path: &str) -> Option<&str> {
    path.strip_prefix("Components/")?.split('/').next()
}

/// The sample that a path is in, and the rest of the path.
fn sample_of(path: &str) -> Option<(&str, &str)> {
    let (name, folder) =
        component_of(path).map_or((GAME, GAME.to_owned()), |name| (name, format!("Components/{name}/Sample")));
    path.strip_prefix(&folder).filter(|rest| rest.is_empty() || rest.starts_with('/')).map(|rest| (name, rest))
}

/// Unity cannot open a scene inside a package, so samples go where the package manager copies them from.
fn tarball(assets: &Assets) -> Result<Vec<u8>> {
    let (mut entries, mut samples) = (Entries::new(), Vec::new());
    for Asset { path, meta, bytes, .. } in assets.iter().filter(|asset| !asset.path.is_empty()) {
        let path = match sample_of(path) {
            Some((name, "")) => {
                let description = format!("The {name} scene, with its scripts.");
                samples.push(
                    json!({ "displayName": name, "description": description, "path": format!("Samples~/{name}") }),
                );
                continue;
            }
            Some((name, rest)) => format!("Samples~/{name}{rest}"),
            None => path.clone(),
        };
        entries.insert(format!("package/{path}"), bytes.as_deref());
        entries.insert(format!("package/{path}.meta"), Some(meta.as_bytes()));
    }
    let path = format!("package/{MANIFEST}");
    let mut manifest: Value = serde_json::from_slice(entries[&path].context("no manifest")?)?;
    manifest["samples"] = samples.into();
    let manifest = serde_json::to_vec_pretty(&manifest)?;
    entries.insert(path, Some(&manifest));
    archive::tar_gz(&entries)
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
