//! The rules of the built-in games, their set-up and their saves.

use crate::{BUILT_IN, built_in, play_at_random};
use igra::random::Random;
use igra::search::{Game, GameKind, GameOptions, REVERSI_PASS, Turn};

/// Adds the sequences of each length to `counts`, and calls `ended` for each game that ends before the last.
fn perft(game: &mut Game, counts: &mut [u64], ended: &mut impl FnMut(&Game)) {
    let moves = game.legal_moves().len();
    counts[0] += moves as u64;
    if moves == 0 {
        ended(game);
    }
    if counts.len() == 1 {
        return;
    }
    for index in 0..moves {
        game.play(game.legal_moves()[index]).unwrap();
        perft(game, &mut counts[1..], ended);
        game.undo().unwrap();
    }
}

#[test]
fn move_counts_equal_the_published_tables() {
    let tables: [(&str, &[u64]); 4] = [
        ("tic_tac_toe", &[9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]),
        ("connect_four", &[7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572]),
        ("draughts", &[7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564]),
        ("reversi", &[4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284]),
    ];
    for (name, expected) in tables {
        let (mut counts, mut ended) = (vec![0; expected.len()], 0);
        perft(&mut built_in(name), &mut counts, &mut |_| ended += 1);
        // Aart Bik's Reversi ends with two passes, so a game that is over after nine moves has a tenth.
        if name == "reversi" {
            counts[9] += ended;
        }
        assert_eq!(counts, expected, "{name}");
    }
}

#[test]
fn tic_tac_toe_has_its_known_results() {
    let mut results = [0; 3];
    perft(&mut built_in("tic_tac_toe"), &mut [0; 10], &mut |game| results[game.winner().unwrap_or(2) as usize] += 1);
    assert_eq!(results, [131_184, 77_904, 46_080]);
}

fn position(game: &Game) -> (Vec<u8>, Turn, Vec<u32>, Option<u32>) {
    (game.board().collect(), game.turn(), game.legal_moves().to_vec(), game.winner())
}

#[test]
fn every_position_of_a_game_is_undone_set_up_and_loaded_alike() {
    let mut random = Random::new(2);
    for name in BUILT_IN.repeat(20) {
        let (mut game, mut other, mut earlier) = (built_in(name), built_in(name), Vec::new());
        while let Turn::Player(player) = game.turn() {
            earlier.push(position(&game));
            other.set_up(&position(&game).0, player).unwrap();
            assert_eq!(position(&other), position(&game));
            play_at_random(&mut game, &mut random);
            other.play(game.history()[earlier.len() - 1]).unwrap();
            assert_eq!(
                position(&Game::load(&other.save().unwrap(), &GameOptions::default()).unwrap()),
                position(&other)
            );
        }
        while let Some(before) = earlier.pop() {
            game.undo().unwrap();
            assert_eq!(position(&game), before);
        }
        assert_eq!(game.undo().unwrap_err().to_string(), "`game` has no move to take back");
        other.reset();
        assert_eq!(other.save(), game.save());
    }
}

fn board(name: &str, pieces: &[(usize, u8)]) -> Vec<u8> {
    let mut cells = vec![0; built_in(name).board().len()];
    pieces.iter().for_each(|&(cell, value)| cells[cell] = value);
    cells
}

fn set_up(name: &str, pieces: &[(usize, u8)], player: u32) -> igra::Result<Game> {
    let mut game = built_in(name);
    let result = game.set_up(&board(name, pieces), player);
    assert!(result.is_ok() || position(&game) == position(&built_in(name)));
    result.map(|()| game)
}

fn paths(game: &Game) -> Vec<Vec<u32>> {
    let path = |&chosen: &u32| {
        let mut cells = Vec::new();
        game.move_cells(chosen, |cell| cells.push(cell)).unwrap();
        cells
    };
    game.legal_moves().iter().map(path).collect()
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    let two_lines = [(0, 1), (1, 1), (2, 1), (3, 2), (4, 2), (5, 2)];
    let buried = [(0, 1), (7, 1), (14, 1), (21, 1), (28, 2), (1, 2), (2, 2)];
    let cases: [(_, &[_], _, _); 11] = [
        ("tic_tac_toe", &[(4, 3)], 0, "`cells[4]` is 3"),
        ("tic_tac_toe", &[(4, 1)], 0, "player 0 is not next"),
        ("tic_tac_toe", &[], 2, "`player` is 2"),
        ("tic_tac_toe", &two_lines, 0, "after a line"),
        ("connect_four", &buried, 1, "after a line"),
        ("connect_four", &[(7, 1)], 1, "`cells[7]` floats"),
        ("draughts", &[(1, 1), (9, 2)], 0, "`cells[1]` is a piece on a light cell"),
        ("draughts", &[(63, 1), (9, 2)], 0, "`cells[63]` is a man on the row"),
        ("draughts", &[(9, 1)], 0, "has no piece"),
        ("reversi", &[], 0, "the centre cell 27 is empty"),
        ("whist", &[(0, 1)], 0, "player 0 has 1 cards after 0 of 8 tricks"),
    ];
    for (name, pieces, player, reason) in cases {
        let message = set_up(name, pieces, player).err().unwrap().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn draughts_kings_crowning_and_the_draw() {
    let ring = set_up("draughts", &[(2, 3), (9, 2), (11, 2), (25, 2), (27, 2)], 0).unwrap();
    assert_eq!(paths(&ring), [[2, 16, 34, 20, 2], [2, 20, 34, 16, 2]]);

    let mut crowning = set_up("draughts", &[(41, 1), (50, 2), (52, 2)], 0).unwrap();
    assert_eq!(paths(&crowning), [[41, 59]], "being crowned ends the move");
    crowning.play(crowning.legal_moves()[0]).unwrap();
    assert_eq!(crowning.board().nth(59), Some(3));

    let mut kings = set_up("draughts", &[(0, 3), (63, 4)], 0).unwrap();
    for to in [9, 54, 0, 63].repeat(20) {
        kings.play(kings.legal_moves()[paths(&kings).iter().position(|path| path[1] == to).unwrap()]).unwrap();
    }
    assert_eq!((kings.turn(), kings.winner()), (Turn::Over, None));
}

#[test]
fn reversi_passes_and_lines_are_reported() {
    let mut game = set_up(
        "reversi",
        &[
            (24, 1),
            (25, 1),
            (26, 1),
            (27, 1),
            (28, 2),
            (35, 1),
            (36, 1),
            (44, 1),
            (52, 1),
            (60, 1),
            (42, 1),
            (49, 1),
            (56, 1),
        ],
        1,
    )
    .unwrap();
    assert_eq!(game.legal_moves(), [REVERSI_PASS]);
    assert!(game.play(29).unwrap_err().to_string().contains("must pass"));
    game.play(REVERSI_PASS).unwrap();
    assert!(paths(&game).contains(&vec![29, 28]));

    let won = set_up("tic_tac_toe", &[(2, 1), (4, 1), (6, 1), (0, 2), (1, 2)], 1).unwrap();
    let mut line = Vec::new();
    won.winning_line(|cell| line.push(cell));
    assert_eq!((won.winner(), line), (Some(0), vec![2, 4, 6]));
}

#[test]
fn whist_follows_suit_and_the_best_card_takes_the_trick() {
    let mut random = Random::new(3);
    for seed in 0..100 {
        let players = 3 + seed % 2;
        let (mut game, mut leader) = (Game::whist(players, seed.into(), &GameOptions::default()).unwrap(), 0);
        for _ in 0..8 {
            let mut trick: Vec<(u32, u32)> = Vec::new();
            for player in (leader..leader + players).map(|seat| seat % players) {
                let hand: Vec<u32> =
                    (0..32).filter(|&card| game.board().nth(card as usize) == Some(1 + player as u8)).collect();
                let follows = |card: &u32| trick.first().is_some_and(|led| led.0 / 8 == card / 8);
                let legal: Vec<u32> =
                    hand.iter().copied().filter(|card| follows(card) || !hand.iter().any(follows)).collect();
                assert_eq!((game.turn(), game.legal_moves()), (Turn::Player(player), &legal[..]));
                play_at_random(&mut game, &mut random);
                trick.push((*game.history().last().unwrap(), player));
            }
            leader =
                trick.iter().max_by_key(|(card, _)| (card / 8 == 3, card / 8 == trick[0].0 / 8, card % 8)).unwrap().1;
            assert_eq!(game.board().nth(trick[0].0 as usize), Some(9 + leader as u8));
        }
        assert_eq!(game.turn(), Turn::Over);
    }
}

#[test]
fn saves_of_the_first_release_still_load() {
    let samples: [(&[u8], GameKind, &str, &[u32]); 5] = [
        (include_bytes!("saves/in_a_row.save"), GameKind::InARow, "110202000000", &[0, 1, 2, 3]),
        (
            include_bytes!("saves/draughts.save"),
            GameKind::Draughts,
            "1010100001010101100010100000000100002020020202002000002002020202",
            &[2084, 2086, 2089, 2091, 2107, 2109, 3108, 3113, 3126, 3129, 3131],
        ),
        (
            include_bytes!("saves/reversi.save"),
            GameKind::Reversi,
            "0000000000000000011100000002100000012100000002000000000000000000",
            &[9, 11, 20, 29, 34, 38, 43],
        ),
        (include_bytes!("saves/whist.save"), GameKind::Whist, "b111b030032202b20701133310203221", &[19, 20]),
        (include_bytes!("saves/tree.save"), GameKind::Tree, "", &[3, 4]),
    ];
    for (bytes, kind, board, legal_moves) in samples {
        let game = Game::load(bytes, &GameOptions::default()).unwrap();
        let cells: String = game.board().map(|cell| format!("{cell:x}")).collect();
        assert_eq!((game.kind(), &cells[..], game.legal_moves()), (kind, board, legal_moves));
    }
}

#[test]
fn a_save_with_an_illegal_move_is_refused() {
    let (version_1, length_4, reversi_with_move_0) = ([1, 0, 0, 0], [4, 0, 0, 0], [2, 0, 1, 0]);
    let checked = [*b"GAME", version_1, length_4, reversi_with_move_0].concat();
    let bytes = [&b"IGRA"[..], &crc32fast::hash(&checked).to_le_bytes(), &checked].concat();
    let message = Game::load(&bytes, &GameOptions::default()).err().unwrap().to_string();
    assert_eq!(message, "`bytes` is a damaged game: `move` is 0, but a disc there would flip none");
}
