use super::{Digest, Part};
use crate::Result;
use crate::maze::{Maze, MazeOptions};

pub const PARTS: &[Part] = &[Part { name: "maze", expected: 0x457f_c7c1_dafb_d36e, run }];

fn run(digest: &mut Digest) -> Result {
    digest.add(Maze::generate(7, 120, 90, &MazeOptions::default())?.terrain());
    Ok(())
}
