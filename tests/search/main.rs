//! Game search against plain minimax and published answers.

mod custom;
mod games;
mod paths;
mod solving;
mod strength;
mod subtrees;
mod trees;

use igra::search::{Algorithm, Game, GameOptions, Opponent, OpponentOptions};

const ALGORITHMS: [Algorithm; 4] = [Algorithm::AlphaBeta, Algorithm::Minimax, Algorithm::MaxN, Algorithm::MonteCarlo];

fn opponent(adjust: impl FnOnce(&mut OpponentOptions)) -> Opponent {
    let mut options = OpponentOptions::default();
    options.table_bytes = 1 << 18;
    adjust(&mut options);
    Opponent::new(&options).unwrap()
}

fn built_in(name: &str) -> Game {
    let options = &GameOptions::default();
    let game = match name {
        "tic_tac_toe" => Game::in_a_row(3, 3, 3, false, options),
        "connect_four" => Game::in_a_row(7, 6, 4, true, options),
        "draughts" => Game::draughts(options),
        "reversi" => Game::reversi(options),
        "whist" => Game::whist(3, 11, options),
        _ => panic!("no game is called {name}"),
    };
    game.unwrap()
}

fn play_at_random(game: &mut Game, random: &mut igra::random::Random) {
    game.play(game.legal_moves()[random.below(game.legal_moves().len() as u32) as usize]).unwrap();
}

const BUILT_IN: [&str; 5] = ["tic_tac_toe", "connect_four", "draughts", "reversi", "whist"];
