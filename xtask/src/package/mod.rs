//! Writes the packages to `dist/`. The Unity ones and the SDK are the same bytes each time.

mod archive;
mod assets;
pub mod guids;
mod meta;
mod natives;
pub mod notices;
mod nuget;
mod plugins;
pub mod sdk;
pub mod unity;

use crate::godot::addon;
use crate::library::Library;
use crate::platforms::{Platform, extension};
use crate::project::{relative, root, shell};
use anyhow::Result;
use assets::Assets;
use natives::Natives;
use std::path::Path;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// `Igra.unitypackage` alone.
pub fn unitypackage(host: &Library) -> Result<()> {
    unity::write_whole(&Assets::collect(&Natives::collect(host)?, &notices::text()?)?)
}

/// The NuGet package alone.
pub fn nupkg(host: &Library, folder: &Path) -> Result<()> {
    nuget::write_package(&Natives::collect(host)?, &notices::text()?, folder)
}

/// Builds this machine's own library only if no cross build takes its place.
pub fn run() -> Result<()> {
    match Platform::of_this_machine().filter(|platform| platform.is_current()) {
        Some(platform) => all(&Library::in_folder(platform.folder())),
        None => all(&Library::shipped()?),
    }?;
    addon::package(&Vec::from_iter(extension::DESKTOPS.into_iter().filter(|platform| platform.is_current())))
}

pub fn all(host: &Library) -> Result<()> {
    let (natives, notices) = (Natives::collect(host)?, notices::text()?);
    unity::write_all(&Assets::collect(&natives, &notices)?)?;
    sdk::write_archive(&natives, &notices)?;
    nuget::write_package(&natives, &notices, &root().join("dist"))?;
    write(assets::NOTICES, notices.as_bytes())
}

pub fn write(name: &str, bytes: &[u8]) -> Result<()> {
    let path = root().join("dist").join(name);
    shell()?.write_file(&path, bytes)?;
    eprintln!("    {} ({} KB)", relative(&path).display(), bytes.len() / 1000);
    Ok(())
}
