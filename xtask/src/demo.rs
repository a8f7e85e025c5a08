//! Builds everything that a Unity user gets, then plays `examples/tower-defence` through it and films the run.

use crate::dotnet::Dotnet;
use crate::library::Library;
use crate::package;
use crate::project::{relative, root, shell, step, target};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::path::{Path, PathBuf};
use testkit::movingai::Map;
use xshell::Cmd;

pub const PROJECT: &str = "examples/tower-defence";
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

pub struct Game {
    pub seed: u64,
    pub enemies: u32,
    pub map: Option<Map>,
}

impl Game {
    /// Gives the program its arguments. A map's terrain goes beside the film.
    pub fn start<'a>(&self, program: Cmd<'a>, film: &Path) -> Result<Cmd<'a>> {
        let program = program.args([self.seed.to_string(), self.enemies.to_string()]).arg(film);
        let Some(map) = &self.map else { return Ok(program) };
        let terrain = film.with_file_name("terrain");
        shell()?.write_file(&terrain, &map.terrain)?;
        Ok(program.arg(map.width.to_string()).arg(terrain))
    }
}

pub fn run(&Arguments { seed, ref map, enemies }: &Arguments) -> Result<()> {
    let game = Game { seed, enemies, map: map.as_deref().map(Map::read).transpose()? };
    let library = Library::shipped()?;
    package::unitypackage(&library)?;
    let dotnet = Dotnet::find()?;
    step("Building the tower defence");
    let program = dotnet.build(PROJECT, &library, &[])?;

    let shell = shell()?;
    let film = shell.create_dir(target().join("demo"))?.join("film");
    step("Playing");
    game.start(dotnet.command().arg(program), &film)?.run().ok().context("the game stopped")?;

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
