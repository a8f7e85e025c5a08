//! Writes the Unity packages to `dist/`, the same bytes each time.

mod archive;
mod assets;
pub mod guids;
mod meta;
pub mod plugins;

use crate::library::Library;
use crate::project::{relative, root, shell, step};
use anyhow::Result;
use assets::Assets;
use plugins::Plugin;

pub fn run(library: &Library) -> Result<()> {
    let plugins = Plugin::built(library);
    let names: Vec<&str> = plugins.iter().map(|(plugin, _)| plugin.folder).collect();
    step(format_args!("Packaging for Unity, with libraries for {}", names.join(", ")));
    let assets = Assets::collect(&plugins)?;
    write("Igra.unitypackage", &archive::unitypackage(assets.iter())?)
}

fn write(name: &str, bytes: &[u8]) -> Result<()> {
    let path = root().join("dist").join(name);
    shell()?.write_file(&path, bytes)?;
    eprintln!("    {} ({} KB)", relative(&path).display(), bytes.len() / 1000);
    Ok(())
}
