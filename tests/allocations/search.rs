//! Warm calls of the search domain.

use crate::{alone, assert_no_allocation_once_warm};
use igra::search::{Algorithm, Game, GameOptions, Opponent, OpponentOptions};

#[test]
fn playing_and_solving() {
    let _alone = alone();
    for (width, height, k, gravity) in [(3, 3, 3, false), (7, 6, 4, true)] {
        let mut game = Game::in_a_row(width, height, k, gravity, &GameOptions::default()).unwrap();
        assert_no_allocation_once_warm(|| {
            game.reset();
            game.play(1).unwrap();
            game.solve(200).unwrap();
        });
    }
}

fn games() -> [Game; 4] {
    let options = &GameOptions::default();
    [
        Game::in_a_row(7, 6, 4, true, options),
        Game::draughts(options),
        Game::reversi(options),
        Game::whist(4, 1, options),
    ]
    .map(Result::unwrap)
}

const ALGORITHMS: [Algorithm; 3] = [Algorithm::AlphaBeta, Algorithm::MaxN, Algorithm::MonteCarlo];

#[test]
fn thinking_in_slices() {
    let _alone = alone();
    for algorithm in ALGORITHMS {
        let mut options = OpponentOptions::default();
        (options.algorithm, options.max_nodes, options.deals) = (algorithm, 400, 2);
        let mut opponent = Opponent::new(&options).unwrap();
        for mut game in games() {
            assert_no_allocation_once_warm(|| assert!(opponent.think(&mut game, 50).unwrap().chosen.is_some()));
        }
    }
}

#[test]
fn memory_stays_within_the_table_size() {
    const STACKS: usize = 32 << 10;
    let _alone = alone();
    for (algorithm, mut game) in ALGORITHMS.into_iter().zip(games()) {
        let mut options = OpponentOptions::default();
        (options.algorithm, options.table_bytes) = (algorithm, 100_000);
        let (_opponent, bytes) = testkit::allocations::retained_bytes(|| {
            let mut opponent = Opponent::new(&options).unwrap();
            assert_eq!(opponent.think(&mut game, 0).unwrap().nodes, options.max_nodes);
            opponent
        });
        assert!(bytes <= 100_000 + STACKS, "{algorithm:?} holds {bytes} bytes");
    }
}
