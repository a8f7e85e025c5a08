//! Warm calls of the search domain.

use crate::{alone, assert_no_allocation_once_warm};
use igra::search::{Game, GameOptions};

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
