//! Builds everything that a Unity user gets, then plays `examples/tower-defence` through it and films the run.

use crate::dotnet::Dotnet;
use crate::library::Library;
use crate::package;
use crate::project::{relative, root, shell, step, target};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::path::{Path, PathBuf};
use testkit::movingai::Map;

const PALETTE_BYTES: usize = 16 * 3;
const HUNDREDTHS_PER_PICTURE: u16 = 8;

#[derive(clap::Args)]
pub struct Arguments {
    /// Changes the dungeon, and where enemies and towers start
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play on a Moving AI .map file instead of a dungeon
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// How many enemies are on the field
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    enemies: u32,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let map = arguments.map.as_deref().map(Map::read).transpose()?;
    let library = Library::shipped()?;
    package::unitypackage(&library)?;
    let dotnet = Dotnet::find()?;
    step("Building the tower defence");
    let game = dotnet.build("examples/tower-defence", &library, &[])?;

    let shell = shell()?;
    let work = shell.create_dir(target().join("demo"))?;
    let (film, terrain) = (work.join("film"), work.join("terrain"));
    let mut play =
        dotnet.command().arg(game).args([arguments.seed, arguments.enemies.into()].map(|n| n.to_string())).arg(&film);
    if let Some(map) = map {
        shell.write_file(&terrain, map.terrain)?;
        play = play.arg(map.width.to_string()).arg(terrain);
    }
    step("Playing");
    play.run().ok().context("the game stopped")?;

    let gif = root().join("dist/demo.gif");
    step(format_args!("Writing {}", relative(&gif).display()));
    write_gif(&shell.read_binary_file(&film)?, &gif)?;
    Ok(shell.remove_path(film)?)
}

/// `film` is as `Film.cs` writes it.
fn write_gif(film: &[u8], path: &Path) -> Result<()> {
    ensure!(film.len() > 4 + PALETTE_BYTES, "the film is empty");
    let [width, height] = [0, 2].map(|at| u16::from_le_bytes([film[at], film[at + 1]]));
    let (palette, pictures) = film[4..].split_at(PALETTE_BYTES);
    let mut encoder = gif::Encoder::new(File::create(path)?, width, height, palette)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for picture in pictures.chunks_exact(usize::from(width) * usize::from(height)) {
        let frame = gif::Frame::from_indexed_pixels(width, height, picture, None);
        encoder.write_frame(&gif::Frame { delay: HUNDREDTHS_PER_PICTURE, ..frame })?;
    }
    Ok(())
}
