//! Gzipped ustar archives whose bytes depend on their contents alone.

use super::assets::Asset;
use anyhow::Result;
use flate2::{Compression, GzBuilder};
use std::collections::BTreeMap;

/// 2020-01-01. Some extractors refuse a time of zero.
const MODIFIED: u64 = 1_577_836_800;

/// Paths with their bytes, or `None` for a folder.
pub type Entries<'a> = BTreeMap<String, Option<&'a [u8]>>;

pub fn tar_gz(entries: &Entries) -> Result<Vec<u8>> {
    // Unity on Windows finds nothing to import if the name in the gzip header ends in .unitypackage.
    let mut tar =
        tar::Builder::new(GzBuilder::new().filename("archtemp.tar").write(Vec::new(), Compression::default()));
    for (path, bytes) in entries {
        let mut header = tar::Header::new_ustar();
        header.set_entry_type(if bytes.is_some() { tar::EntryType::Regular } else { tar::EntryType::Directory });
        header.set_mode(if bytes.is_some() { 0o644 } else { 0o755 });
        header.set_size(bytes.map_or(0, <[u8]>::len) as u64);
        header.set_mtime(MODIFIED);
        header.set_uid(0);
        header.set_gid(0);
        tar.append_data(&mut header, path, bytes.unwrap_or_default())?;
    }
    Ok(tar.into_inner()?.finish()?)
}

/// A folder per asset, named by its GUID.
pub fn unitypackage<'a>(assets: impl Iterator<Item = &'a Asset>) -> Result<Vec<u8>> {
    let in_project = |asset: &Asset| format!("Assets/Igra/{}", asset.path).trim_end_matches('/').to_owned();
    let assets: Vec<(&Asset, String)> = assets.map(|asset| (asset, in_project(asset))).collect();
    let mut entries = Entries::new();
    for (Asset { guid, meta, bytes, .. }, pathname) in &assets {
        anyhow::ensure!(entries.insert(format!("{guid}/"), None).is_none(), "{pathname} repeats a GUID");
        entries.insert(format!("{guid}/pathname"), Some(pathname.as_bytes()));
        entries.insert(format!("{guid}/asset.meta"), Some(meta.as_bytes()));
        entries.extend(bytes.as_deref().map(|bytes| (format!("{guid}/asset"), Some(bytes))));
    }
    tar_gz(&entries)
}

#[cfg(test)]
mod tests {
    use super::super::assets::Assets;
    use super::super::unity::placeholders;
    use super::*;
    use std::io::Read;

    #[test]
    fn a_unitypackage_reads_back_as_unity_expects() {
        let package = || unitypackage(Assets::collect(&placeholders(), "").unwrap().iter()).unwrap();
        let bytes = package();
        assert!(bytes == package());
        let gzip = flate2::read::GzDecoder::new(&bytes[..]);
        assert_eq!(gzip.header().unwrap().filename(), Some(&b"archtemp.tar"[..]));

        let mut entries = BTreeMap::new();
        for entry in tar::Archive::new(gzip).entries().unwrap() {
            let (mut entry, mut text) = (entry.unwrap(), Vec::new());
            entry.read_to_end(&mut text).unwrap();
            assert!(entry.header().as_ustar().is_some());
            entries.insert(
                String::from_utf8(entry.path_bytes().into()).unwrap(),
                String::from_utf8_lossy(&text).into_owned(),
            );
        }
        let mut metas = BTreeMap::new();
        for guid in entries.keys().filter_map(|name| name.strip_suffix('/')) {
            let meta = &entries[&format!("{guid}/asset.meta")];
            assert!(guid.len() == 32 && meta.contains(&format!("\nguid: {guid}\n")));
            assert_ne!(entries.contains_key(&format!("{guid}/asset")), meta.contains("folderAsset: yes"));
            metas.insert(entries[&format!("{guid}/pathname")].as_str(), meta);
        }
        for folder in metas.keys().map(|path| path.rsplit_once('/').unwrap().0) {
            assert!(folder == "Assets" || metas.contains_key(folder), "{folder} has no .meta");
        }
        assert!(metas["Assets/Igra/Runtime/Native/NativeMethods.g.cs"].contains("MonoImporter"));
        let plugin = metas["Assets/Igra/Plugins/linux-x64/libigra.so"];
        assert!(
            plugin.contains("Exclude Linux64: 0")
                && plugin.contains("Exclude Win64: 1")
                && plugin.contains("OS: Linux")
        );
    }
}
