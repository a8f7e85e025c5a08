//! Levels against slow, obvious checks, over thousands of seeds.

mod geometry;
mod levels;

use igra::glam::IVec2;
use igra::maze::{Maze, MazeKind, MazeOptions};
use igra::random::Random;

const KINDS: [MazeKind; 4] = [MazeKind::Dungeon, MazeKind::Winding, MazeKind::Unbiased, MazeKind::Caves];
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

fn cells(maze: &Maze) -> impl Iterator<Item = IVec2> + use<> {
    let width = maze.width() as i32;
    (0..maze.tiles().len() as i32).map(move |at| IVec2::new(at % width, at / width))
}

/// A level of any kind and options, from the smallest size that they allow.
fn any_level(seed: u64, spread: u32) -> Maze {
    let mut random = Random::with_stream(seed, 1);
    let mut options = MazeOptions::of(KINDS[seed as usize % 4]);
    options.min_room_size = random.between(1, 6);
    options.max_room_size = options.min_room_size + random.below(12);
    options.corridor_width = random.between(1, options.min_room_size);
    (options.max_depth, options.cave_smoothing) = (random.below(7), random.below(6));
    (options.loops, options.braid, options.cave_fill) = (random.unit(), random.unit(), random.range(0.3, 0.7));
    let [width, height] = [(); 2].map(|()| options.min_room_size + 2 + random.below(spread));
    Maze::generate(seed, width, height, &options).unwrap()
}
