//! Seeded matches: perfect play, the ladder of difficulties, and the card player.

use crate::{ALGORITHMS, built_in, opponent, play_at_random};
use igra::random::Random;
use igra::search::{Algorithm, Game, GameOptions, Opponent, Turn};

fn play_best(game: &mut Game, opponent: &mut Opponent) {
    let chosen = opponent.think(game, 0).unwrap().chosen.unwrap();
    game.play(chosen).unwrap();
}

fn assert_never_loses(game: &mut Game, opponent: &mut Opponent, side: u32) {
    match game.turn() {
        Turn::Over => assert_ne!(game.winner(), Some(1 - side), "{:?}", game.history()),
        turn => {
            let is_ours = turn == Turn::Player(side);
            let moves = if is_ours {
                Vec::from_iter(opponent.think(game, 0).unwrap().chosen)
            } else {
                game.legal_moves().to_vec()
            };
            for chosen in moves {
                game.play(chosen).unwrap();
                assert_never_loses(game, opponent, side);
                game.undo().unwrap();
            }
        }
    }
}

#[test]
fn full_strength_never_loses_tic_tac_toe() {
    for (algorithm, seed) in
        [0, 1, 2, 3].map(|seed| (Algorithm::AlphaBeta, seed)).into_iter().chain([(Algorithm::MonteCarlo, 1)])
    {
        let mut opponent = opponent(|options| (options.algorithm, options.seed) = (algorithm, seed));
        (0..2).for_each(|side| assert_never_loses(&mut built_in("tic_tac_toe"), &mut opponent, side));
    }
}

#[test]
fn every_search_wins_soonest_and_loses_latest() {
    // In the first, 2 wins at once and other moves later. In the second, only 2 puts off the loss.
    for (moves, plies) in [(&[0, 3, 1, 7, 4, 8][..], 1), (&[0, 3, 1][..], 4)] {
        let mut game = built_in("tic_tac_toe");
        moves.iter().for_each(|&chosen| game.play(chosen).unwrap());
        for (algorithm, seed) in ALGORITHMS.into_iter().flat_map(|algorithm| [0, 1, 2].map(|seed| (algorithm, seed))) {
            let mut opponent = opponent(|options| (options.algorithm, options.seed) = (algorithm, seed));
            let decision = opponent.think(&mut game, 0).unwrap();
            assert_eq!((decision.chosen, decision.plies), (Some(2), Some(plies)), "{algorithm:?}");
        }
    }
}

#[test]
fn each_difficulty_beats_the_one_below() {
    for (name, games, nodes) in [("connect_four", 24, 60_000), ("reversi", 8, 12_000), ("draughts", 8, 12_000)] {
        for level in 1..5u8 {
            let mut wins = [0; 2];
            for seed in 1..=games {
                let mut sides = [level, level - 1].map(|level| {
                    opponent(|options| {
                        (options.difficulty, options.seed, options.max_nodes) = (f32::from(level) / 4.0, seed, nodes)
                    })
                });
                let (mut game, side_of) = (built_in(name), |player: u32| (player as usize + seed as usize) % 2);
                while let Turn::Player(player) = game.turn() {
                    play_best(&mut game, &mut sides[side_of(player)]);
                }
                game.winner().into_iter().for_each(|winner| wins[side_of(winner)] += 1);
            }
            println!("{name}, level {level}: {wins:?}");
            assert!(2 * wins[0] > 3 * wins[1], "{name}, level {level}: {wins:?}");
        }
    }
}

#[test]
fn a_seed_repeats_its_game_and_other_seeds_vary() {
    let history = |seed| {
        let mut opponent = opponent(|options| (options.difficulty, options.seed) = (0.3, seed));
        let mut game = built_in("connect_four");
        while game.turn() != Turn::Over {
            play_best(&mut game, &mut opponent);
        }
        game.history().to_vec()
    };
    assert_eq!(history(1), history(1));
    assert!((1..=10).map(history).collect::<std::collections::BTreeSet<_>>().len() >= 9);
}

#[test]
fn the_card_player_beats_random_play() {
    const GAMES: u32 = 120;
    for algorithm in [Algorithm::AlphaBeta, Algorithm::MaxN, Algorithm::MonteCarlo] {
        let mut opponent =
            opponent(|options| (options.algorithm, options.max_nodes, options.deals) = (algorithm, 6000, 12));
        let (mut random, mut wins, mut others_wins) = (Random::new(8), 0, 0);
        // Each deal is played from every seat, which cancels the luck of the cards.
        for (deal, seat) in (0..GAMES).map(|index| (index / 3, index % 3)) {
            let mut game = Game::whist(3, deal.into(), &GameOptions::default()).unwrap();
            while let Turn::Player(player) = game.turn() {
                if player == seat {
                    play_best(&mut game, &mut opponent)
                } else {
                    play_at_random(&mut game, &mut random)
                }
            }
            game.winner()
                .into_iter()
                .for_each(|winner| *(if winner == seat { &mut wins } else { &mut others_wins }) += 1);
        }
        println!("{algorithm:?}: {wins} wins, and {others_wins} for the other two");
        assert!(4 * wins > 3 * others_wins, "{algorithm:?}: {wins} wins, and {others_wins} for the other two");
    }
}

#[test]
fn the_card_player_cannot_see_the_other_hands() {
    let mut random = Random::new(9);
    for (deal, algorithm) in (0..).zip(ALGORITHMS.repeat(5)) {
        let mut game = Game::whist(3 + deal % 2, deal.into(), &GameOptions::default()).unwrap();
        (0..game.players() * random.below(5)).for_each(|_| play_at_random(&mut game, &mut random));
        let (Turn::Player(player), real) = (game.turn(), Vec::from_iter(game.board())) else { unreachable!() };
        let is_unseen = |cell: u8| cell < 5 && cell != 1 + player as u8;
        let mut unseen: Vec<u8> = real.iter().copied().filter(|&cell| is_unseen(cell)).collect();
        random.shuffle(&mut unseen);
        let other: Vec<u8> =
            real.iter().map(|&cell| if is_unseen(cell) { unseen.pop().unwrap() } else { cell }).collect();
        assert_ne!(real, other);
        let [first, second] = [real, other].map(|cells| {
            game.set_up(&cells, player).unwrap();
            let mut opponent = opponent(|options| {
                (options.algorithm, options.max_nodes, options.values_every_move, options.seed) =
                    (algorithm, 5000, true, 1);
            });
            (opponent.think(&mut game, 0).unwrap(), opponent.move_values().to_vec())
        });
        assert_eq!(first, second);
    }
}

#[test]
fn full_strength_plays_connect_four_perfectly_once_it_can_see_the_end() {
    let (mut random, mut opponent) = (Random::new(10), opponent(|options| options.max_nodes = 30_000));
    let (mut game, mut exact) = (built_in("connect_four"), 0);
    for _ in 0..60 {
        game.reset();
        while game.history().len() < 16 {
            let mut careful = crate::opponent(|options| (options.difficulty, options.seed) = (0.25, random.next_u64()));
            if game.turn() == Turn::Over { game.reset() } else { play_best(&mut game, &mut careful) }
        }
        let decision = opponent.think(&mut game, 0).unwrap();
        let sliced = std::iter::repeat_with(|| opponent.think(&mut game, 777).unwrap()).find(|slice| slice.is_done);
        assert_eq!(sliced, Some(decision));
        if decision.is_exact {
            let solution = game.solve(0).unwrap();
            assert_eq!((decision.value.signum(), decision.plies.unwrap_or(0)), (solution.value, solution.plies));
            opponent.line().iter().for_each(|&chosen| game.play(chosen).unwrap());
            let left = game.solve(0).unwrap().plies;
            assert!(solution.value == 0 || left + opponent.line().len() as u32 == solution.plies);
            exact += 1;
        }
    }
    assert!(exact > 30, "{exact}");
}
