use super::{Digest, Part};
use crate::Result;
use crate::search::{Algorithm, Game, GameOptions, Opponent, OpponentOptions};

pub const PARTS: &[Part] = &[
    Part { name: "game solving", expected: 0x1c63_2f75_076a_169f, run: solve },
    Part { name: "game opponents", expected: 0xcc37_05a5_65e7_fd4e, run: play },
];

const SMALL_TABLE: GameOptions = GameOptions { table_bytes: 1 << 16 };

fn solve(digest: &mut Digest) -> Result {
    for (width, height, k, gravity) in [(3, 3, 3, false), (5, 4, 4, true), (7, 6, 4, true)] {
        digest.add(&[Game::in_a_row(width, height, k, gravity, &SMALL_TABLE)?.solve(20_000)?]);
    }
    Ok(())
}

fn play(digest: &mut Digest) -> Result {
    for algorithm in [Algorithm::AlphaBeta, Algorithm::MaxN, Algorithm::MonteCarlo] {
        let (max_nodes, table_bytes, deals) = (1500, SMALL_TABLE.table_bytes, 4);
        let options = OpponentOptions {
            algorithm,
            max_nodes,
            table_bytes,
            deals,
            difficulty: 0.5,
            seed: 7,
            ..Default::default()
        };
        let mut opponent = Opponent::new(&options)?;
        for mut game in [Game::draughts(&SMALL_TABLE)?, Game::reversi(&SMALL_TABLE)?, Game::whist(3, 7, &SMALL_TABLE)?]
        {
            for _ in 0..4 {
                let decision = opponent.think(&mut game, 0)?;
                digest.add(&[decision.value as u64, decision.nodes]);
                game.play(opponent.line()[0])?;
            }
            digest.add(&game.save()?);
        }
    }
    Ok(())
}
