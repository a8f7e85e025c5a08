//! Runs `examples/crowd.rs` on a map, and draws its trace as a film.

use crate::project::{relative, root, shell, step, target};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf, absolute};
use testkit::movingai::Map;
use xshell::cmd;

/// Wall, floor, and two colours of agent.
const PALETTE: [u8; 12] = [40, 44, 56, 240, 236, 226, 214, 69, 48, 36, 110, 190];
const PIXELS_ACROSS: u32 = 1024;
const MOST_PICTURES: usize = 150;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Moving AI .map file
    #[arg(long, value_name = "FILE")]
    map: PathBuf,
    /// How many agents walk to the goal
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    agents: u32,
    /// Where to write `step,agent,x,y` for every agent at every step
    #[arg(long, value_name = "OUT.csv")]
    trace: Option<PathBuf>,
    /// Changes where the agents start
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (map, map_path, shell) = (Map::read(&arguments.map)?, absolute(&arguments.map)?, shell()?);
    let trace = absolute(arguments.trace.clone().unwrap_or_else(|| target().join("crowd.csv")))?;
    let (agents, seed) = (arguments.agents.to_string(), arguments.seed.to_string());
    step("Walking");
    let walk = cmd!(shell, "cargo run --quiet --example crowd -- {map_path} {agents} {trace} {seed}");
    walk.quiet().run().ok().context("the walk failed")?;
    let film = shell.create_dir(root().join("dist"))?.join("crowd.gif");
    step(format_args!("Writing {}", relative(&film).display()));
    draw(&map, &trace, &film)
}

fn draw(map: &Map, trace: &Path, film: &Path) -> Result<()> {
    let rows = || anyhow::Ok(BufReader::new(File::open(trace)?).lines().skip(1));
    let step_of = |row: &str| anyhow::Ok(row.split(',').next().unwrap_or_default().parse::<usize>()?);
    let every = step_of(&rows()?.last().context("the trace is empty")??)? / MOST_PICTURES + 1;
    let scale = (PIXELS_ACROSS / map.width.max(map.height)).clamp(1, 16);
    let (width, height) = (map.width * scale, map.height * scale);
    let cell_under = |pixel| (pixel / width / scale * map.width + pixel % width / scale) as usize;
    let ground: Vec<u8> = (0..width * height).map(|pixel| map.terrain[cell_under(pixel)]).collect();
    let mut encoder = gif::Encoder::new(File::create(film)?, width as u16, height as u16, &PALETTE)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut show = |picture: Vec<u8>| {
        let frame = gif::Frame::from_indexed_pixels(width as u16, height as u16, picture, None);
        encoder.write_frame(&gif::Frame { delay: 8, ..frame })
    };
    let (mut picture, mut shown, radius) = (ground.clone(), 0, (0.3 * scale as f32).max(0.71));
    for row in rows()? {
        let row = row?;
        let step = step_of(&row)?;
        if step % every != 0 {
            continue;
        }
        if std::mem::replace(&mut shown, step) != step {
            show(std::mem::replace(&mut picture, ground.clone()))?;
        }
        let fields = row.split(',').map(str::parse).collect::<Result<Vec<f32>, _>>()?;
        let (x, y) = (fields[2] * scale as f32, fields[3] * scale as f32);
        let span = |centre: f32, side: u32| (centre - radius) as u32..side.min((centre + radius) as u32 + 1);
        for (column, line) in span(y, height).flat_map(|line| span(x, width).map(move |column| (column, line))) {
            if libm::hypotf(column as f32 + 0.5 - x, line as f32 + 0.5 - y) <= radius {
                picture[(line * width + column) as usize] = 2 + (fields[1] as u32 % 2) as u8;
            }
        }
    }
    Ok(show(picture)?)
}
