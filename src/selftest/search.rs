use super::{Digest, Part};
use crate::Result;
use crate::search::{Game, GameOptions};

pub const PARTS: &[Part] = &[Part { name: "game solving", expected: 0x1c63_2f75_076a_169f, run: solve }];

const SMALL_TABLE: GameOptions = GameOptions { table_bytes: 1 << 16 };

fn solve(digest: &mut Digest) -> Result {
    for (width, height, k, gravity) in [(3, 3, 3, false), (5, 4, 4, true), (7, 6, 4, true)] {
        digest.add(&[Game::in_a_row(width, height, k, gravity, &SMALL_TABLE)?.solve(20_000)?]);
    }
    Ok(())
}
