//! The Godot addon: its sample, and its race against the engine's own navigation.

pub mod addon;
pub mod engine;

use crate::platforms::Platform;
use crate::project::{files, shell, step};
use addon::Build;
use anyhow::{Result, ensure};
use engine::{Godot, Project};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Run under Xvfb, save a picture here and quit
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// Race Igra against Godot's own navigation instead, in the rows whose names contain this
    #[arg(long, value_name = "ROW", num_args = 0..=1, default_missing_value = "", conflicts_with_all = ["screenshot", "quick"])]
    race: Option<String>,
    /// Only write the zip to dist/, with this machine's library and cross builds for these desktops
    #[arg(long, value_name = "PLATFORM", num_args = 0.., exclusive = true)]
    zip: Option<Vec<Platform>>,
    /// Use a quick build with debug checks, instead of the shipped one
    #[arg(long)]
    quick: bool,
    /// Use the zip that is in dist/
    #[arg(long, conflicts_with = "quick")]
    dist: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if let Some(platforms) = &arguments.zip {
        return addon::package(platforms);
    }
    let (godot, zip) = (Godot::find_or_install()?, addon::zip_of(Build::chosen(arguments.quick, arguments.dist))?);
    if let Some(row) = &arguments.race {
        return race(&godot, &zip, row);
    }
    let sample = Project::create(&godot, "sample", &files("examples/godot/*")?, &zip)?;
    step("Running the sample");
    let Some(picture) = arguments.screenshot.as_ref().map(std::path::absolute).transpose()? else {
        return sample.play(&[]);
    };
    shell()?.remove_path(&picture)?;
    sample.run_on_virtual_screen(&["--", &format!("--screenshot={}", picture.display())])?;
    ensure!(picture.exists(), "Godot saved no picture");
    Ok(())
}

fn race(godot: &Godot, zip: &[u8], row: &str) -> Result<()> {
    let levels = ["meshes/dungeon.obj", "meshes/nav_test.obj", "movingai/brc202d.map", "movingai/random512-10-0.map"];
    let levels = levels.map(|level| testkit::data::folder().join(level));
    if !levels.iter().all(|level| level.exists()) {
        step("Leaving out the published levels: they need the folder that IGRA_DATA names");
    }
    let mut sources = files("godot/race/*")?;
    sources.extend(levels.into_iter().filter(|level| level.exists()));
    let project = Project::create(godot, "race", &sources, zip)?;
    step("Racing");
    project.play(&["--headless", "--fixed-fps", "60", "--script", "race.gd", "--", row])
}
