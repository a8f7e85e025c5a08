use super::{Digest, Part};
use crate::Result;
use crate::match3::{Board, Level, Playthrough, Rules};

pub const PARTS: &[Part] = &[Part { name: "match3", expected: 0x595e_3471_4d38_b241, run }];

fn run(digest: &mut Digest) -> Result {
    let mut board = Board::new(3, 8, 7, &Rules { colors: 5, ..Rules::default() }, &Level::default())?;
    for _ in 0..40 {
        let hint = board.hint()?.unwrap_or_default();
        board.swap(hint.from, hint.to)?;
        digest.add(board.events());
    }
    let mut games = [Playthrough::default(); 24];
    board.playthroughs(1, 0.5, 6, &mut games)?;
    digest.add(&games);
    Ok(())
}
