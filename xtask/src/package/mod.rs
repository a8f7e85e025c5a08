//! Writes the packages to `dist/`. The Unity ones and the SDK are the same bytes each time.

mod archive;
mod assets;
pub mod guids;
mod meta;
mod notices;
mod nuget;
mod plugins;
pub mod sdk;
pub mod unity;

use crate::library::Library;
use crate::project::{relative, root, shell};
use anyhow::Result;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// `Igra.unitypackage` alone.
pub fn unitypackage(host: &Library) -> Result<()> {
    unity::write_whole(&unity::collect(host, &notices::text()?)?)
}

pub fn all(host: &Library) -> Result<()> {
    let notices = notices::text()?;
    let assets = unity::collect(host, &notices)?;
    unity::write_all(&assets)?;
    sdk::write_archive(host, &notices)?;
    nuget::write_package(host, &notices)?;
    write(assets::NOTICES, notices.as_bytes())
}

fn write(name: &str, bytes: &[u8]) -> Result<()> {
    let path = root().join("dist").join(name);
    shell()?.write_file(&path, bytes)?;
    eprintln!("    {} ({} KB)", relative(&path).display(), bytes.len() / 1000);
    Ok(())
}
