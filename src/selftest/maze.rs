use super::{Digest, Part};
use crate::Result;
use crate::maze::{GeometryOptions, Maze, MazeKind, MazeOptions, SpawnOptions};
use glam::IVec2;

pub const PARTS: &[Part] = &[Part { name: "maze", expected: 0x0339_93ed_2918_41d0, run }];

fn run(digest: &mut Digest) -> Result {
    for kind in MazeKind::ALL {
        let maze = Maze::generate(7, 61, 45, &MazeOptions { braid: 0.3, ..MazeOptions::of(kind) })?;
        let mut points = [IVec2::ZERO; 8];
        maze.spawn_points(1, &SpawnOptions::default(), &mut points)?;
        digest.add(maze.tiles());
        digest.add(&maze.route()?.distances);
        digest.add(&points);
        digest.add(&maze.mesh(&GeometryOptions { cell_size: 0.7, ..GeometryOptions::default() })?.positions);
    }
    Ok(())
}
