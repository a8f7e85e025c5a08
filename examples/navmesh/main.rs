//! Bakes an OBJ level, and writes its navigation mesh. `cargo xtask navmesh` runs this.

mod picture;
mod triangulation;

use clap::Parser;
use igra::collision::{Collider, Mesh, Shape, World};
use igra::glam::Vec3;
use igra::navmesh::{BakeOptions, NavBaker, NavMesh, NavPathOptions};
use igra::path::{GridPlane, WalkOptions};
use std::error::Error;
use std::fs;
use std::path::PathBuf;

#[derive(Parser)]
#[command(bin_name = "cargo xtask navmesh", about = "Bakes a level, and writes its mesh as a save, an OBJ and a PNG")]
struct Arguments {
    #[arg(value_name = "LEVEL.obj")]
    level: PathBuf,
    #[arg(long, default_value_t = WalkOptions::default().radius)]
    radius: f32,
    #[arg(long, default_value_t = WalkOptions::default().height)]
    height: f32,
    #[arg(long, default_value_t = WalkOptions::default().step_height)]
    step_height: f32,
    /// In degrees
    #[arg(long, default_value_t = 45.0)]
    max_slope: f32,
    /// [default: half the radius]
    #[arg(long)]
    cell_size: Option<f32>,
    #[arg(long, default_value_t = BakeOptions::default().tile_cells)]
    tile_cells: u32,
    /// Makes links down ledges up to this high
    #[arg(long, default_value_t = 0.0)]
    max_drop: f32,
    /// Makes links over gaps up to this wide
    #[arg(long, default_value_t = 0.0)]
    max_jump: f32,
    /// For a level whose floors lie on the XY plane
    #[arg(long)]
    z_up: bool,
    /// How many degrees from straight down the picture looks
    #[arg(long, default_value_t = 30.0)]
    tilt: f32,
    /// Where to write, without the extension
    #[arg(long, default_value = "dist/navmesh")]
    out: PathBuf,
}

fn main() {
    if let Err(error) = run(&Arguments::parse()) {
        eprintln!("error: {error:#}");
        std::process::exit(1);
    }
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let (vertices, faces) = testkit::obj::read_faces(&arguments.level)?;
    if faces.is_empty() {
        return Err(format!("{} has no faces", arguments.level.display()).into());
    }
    let paths = ["save", "obj", "png"].map(|extension| arguments.out.with_added_extension(extension));
    if fs::canonicalize(&paths[1]).ok() == Some(fs::canonicalize(&arguments.level)?) {
        return Err(format!("--out would overwrite {}", arguments.level.display()).into());
    }
    let vertices: &[Vec3] = bytemuck::cast_slice(&vertices);
    let indices: Vec<_> = faces.iter().flat_map(|corners| triangulation::triangles(corners, vertices)).collect();
    let mesh = bake(Mesh::new(vertices, &indices)?, arguments)?;

    let (everyone, mut surface, mut edges) = (NavPathOptions::default(), Vec::new(), Vec::new());
    mesh.triangles(&everyone, |corners, _| surface.push(corners))?;
    mesh.edges(&everyone, |edge| edges.push(edge))?;
    let polygons: u32 = mesh.changed_tiles(0).map(|tile| tile.polygon_count).sum();
    let area = surface.iter().fold(0.0, |area, [a, b, c]| area + 0.5 * f64::from((b - a).cross(c - a).length()));
    println!("{polygons} polygons and {} triangles cover {area:.1} square units", surface.len());

    let level: Vec<_> = indices.iter().map(|corners| corners.map(|corner| vertices[corner as usize])).collect();
    let picture = picture::draw(&level, &surface, &edges, arguments.z_up, arguments.tilt.to_radians())?;
    for (path, bytes) in paths.iter().zip([mesh.save()?, obj(&surface).into_bytes(), picture]) {
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        println!("Wrote {}", path.display());
    }
    Ok(())
}

fn bake(level: Mesh, arguments: &Arguments) -> igra::Result<NavMesh> {
    let (mut walk, mut options) = (WalkOptions::default(), BakeOptions::default());
    (walk.radius, walk.height) = (arguments.radius, arguments.height);
    (walk.step_height, walk.max_slope) = (arguments.step_height, arguments.max_slope.to_radians());
    (options.cell_size, options.tile_cells) = (arguments.cell_size.unwrap_or(0.0), arguments.tile_cells);
    (options.max_drop, options.max_jump) = (arguments.max_drop, arguments.max_jump);
    options.plane = if arguments.z_up { GridPlane::Xy } else { GridPlane::Xz };

    let (bounds, mut world) = (level.bounds(), World::new());
    world.add_one(Collider::fixed(Shape::mesh(level).at(Vec3::ZERO)))?;
    let mut mesh = NavMesh::empty(&bounds, &walk, &options)?;
    let (mut baker, mut slice) = (NavBaker::new(&mesh, &world, &[bounds])?, 1);
    loop {
        let progress = baker.advance(slice)?;
        eprint!("\rBaked {} of {} tiles", progress.done, progress.total);
        if progress.done == progress.total {
            eprintln!();
            return mesh.apply(&baker).map(|()| mesh);
        }
        slice = (progress.total / 100).max(16);
    }
}

fn obj(surface: &[[Vec3; 3]]) -> String {
    let vertices = surface.as_flattened().iter().map(|Vec3 { x, y, z }| format!("v {x} {y} {z}\n"));
    vertices
        .chain((0..surface.len()).map(|face| format!("f {} {} {}\n", 3 * face + 1, 3 * face + 2, 3 * face + 3)))
        .collect()
}
