//! Writes a level as a PNG and an OBJ. `cargo xtask maze` runs this.

use clap::{Parser, ValueEnum};
use igra::maze::{GeometryOptions, LevelMesh, Maze, MazeKind, MazeOptions, MinimapOptions};
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Dungeon,
    Winding,
    Unbiased,
    Caves,
}

#[derive(Parser)]
#[command(bin_name = "cargo xtask maze", about = "Writes a level as a PNG and an OBJ")]
struct Arguments {
    #[arg(long, value_enum, default_value = "dungeon")]
    kind: Kind,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 81)]
    width: u32,
    #[arg(long, default_value_t = 61)]
    height: u32,
    #[arg(long, default_value_t = MazeOptions::default().min_room_size)]
    min_room_size: u32,
    #[arg(long, default_value_t = MazeOptions::default().max_room_size)]
    max_room_size: u32,
    /// How many times a dungeon's area may be split
    #[arg(long, default_value_t = MazeOptions::default().max_depth)]
    max_depth: u32,
    #[arg(long, default_value_t = MazeOptions::default().corridor_width)]
    corridor_width: u32,
    /// The share of spare neighbouring rooms that get a corridor
    #[arg(long, default_value_t = MazeOptions::default().loops)]
    loops: f32,
    /// The share of dead ends to open
    #[arg(long, default_value_t = MazeOptions::default().braid)]
    braid: f32,
    /// The share of rock before smoothing
    #[arg(long, default_value_t = MazeOptions::default().cave_fill)]
    cave_fill: f32,
    /// Passes of smoothing
    #[arg(long, default_value_t = MazeOptions::default().cave_smoothing)]
    cave_smoothing: u32,
    /// Pixels along the side of a cell
    #[arg(long, default_value_t = 4)]
    scale: u32,
    /// Where to write, without the extension
    #[arg(long, default_value = "dist/maze")]
    out: PathBuf,
}

fn main() {
    if let Err(error) = run(&Arguments::parse()) {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let kinds = [MazeKind::Dungeon, MazeKind::Winding, MazeKind::Unbiased, MazeKind::Caves];
    let mut options = MazeOptions::of(kinds[arguments.kind as usize]);
    (options.min_room_size, options.max_room_size) = (arguments.min_room_size, arguments.max_room_size);
    (options.cave_fill, options.corridor_width) = (arguments.cave_fill, arguments.corridor_width);
    (options.loops, options.braid) = (arguments.loops, arguments.braid);
    (options.max_depth, options.cave_smoothing) = (arguments.max_depth, arguments.cave_smoothing);
    let maze = Maze::generate(arguments.seed, arguments.width, arguments.height, &options)?;

    let mut colors = MinimapOptions::default();
    (colors.scale, colors.void_color) = (arguments.scale, 0x1215_1EFF);
    let mut pixels = vec![0; maze.minimap_size(&colors)?];
    maze.minimap(&colors, &mut pixels)?;
    let mut picture = Vec::new();
    let mut encoder = png::Encoder::new(&mut picture, maze.width() * colors.scale, maze.height() * colors.scale);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&pixels)?;

    let model = obj(&maze.mesh(&GeometryOptions::default())?)?;
    for (extension, bytes) in [("png", picture), ("obj", model.into_bytes())] {
        let path = arguments.out.with_added_extension(extension);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        println!("Wrote {}", path.display());
    }
    Ok(())
}

fn obj(mesh: &LevelMesh) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    for ((position, normal), uv) in mesh.positions.iter().zip(&mesh.normals).zip(&mesh.uvs) {
        writeln!(text, "v {} {} {}", position.x, position.y, position.z)?;
        writeln!(text, "vn {} {} {}\nvt {} {}", normal.x, normal.y, normal.z, uv.x, uv.y)?;
    }
    let (floor, walls) = mesh.indices.split_at(mesh.floor_index_count);
    for (name, indices) in [("floor", floor), ("walls", walls)] {
        writeln!(text, "g {name}")?;
        for triangle in indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| index + 1);
            writeln!(text, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?;
        }
    }
    Ok(text)
}
