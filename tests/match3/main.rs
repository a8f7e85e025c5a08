//! Boards against known answers, and against a viewer that knows only the events.

mod replay;
mod rules;

use igra::NO_ID;
use igra::glam::IVec2;
use igra::match3::*;

fn squares(rows: &str) -> Vec<Square> {
    rows.bytes()
        .filter(|&letter| letter != b' ')
        .map(|letter| Square { color: (letter - b'A').into(), ..Square::ANY })
        .collect()
}

/// A board four wide, on which the host has set these letters.
fn set(rows: &str) -> Board {
    let (squares, mut rules) = (squares(rows), Rules::default());
    rules.auto_shuffle = false;
    let mut board = Board::new(1, 4, squares.len() as u32 / 4, &rules, &Level::default()).unwrap();
    let cells: Vec<_> = (0..squares.len() as i32).map(|at| IVec2::new(at % 4, at / 4)).collect();
    board.set_cells(&cells, &squares).unwrap();
    board
}

fn first_wave(board: &Board, kind: EventKind) -> Vec<Event> {
    board.events().iter().filter(|event| event.step == 1 && event.kind == kind).copied().collect()
}

fn has_line(squares: &[Square], width: usize) -> bool {
    let same = |at: usize, step: usize| {
        (1..3).all(|n| squares.get(at + n * step).is_some_and(|next| next.color == squares[at].color))
    };
    (0..squares.len())
        .any(|at| squares[at].color != NO_ID && (at % width + 2 < width && same(at, 1) || same(at, width)))
}

#[test]
fn playthroughs_reward_skill_and_weights_steer_spawns() {
    let (mut rules, mut level) = (Rules::default(), Level::default());
    rules.move_limit = 12;
    level.weights = &[1, 2, 2, 2, 2, 0];
    level.goals = &[Goal { kind: GoalKind::Color, color: 0, target: 12, progress: 0 }];
    let board = Board::new(1, 8, 8, &rules, &level).unwrap();
    assert!(board.squares().all(|square| square.color < 5));
    let [random, skilled] = [0.0, 1.0].map(|skill| {
        let mut games = [Playthrough::default(); 200];
        board.playthroughs(1, skill, 100, &mut games).unwrap();
        assert!(games.iter().all(|game| game.moves == 12 || game.won == 1 && game.moves < 12));
        games.iter().map(|game| game.won).sum::<u32>()
    });
    assert!(skilled > random + 20, "{skilled} against {random}");
}

#[test]
fn the_hint_is_the_first_move_whose_first_clearing_scores_most() {
    for seed in 0..6 {
        let (mut rules, mut level) = (Rules::default(), Level::default());
        rules.colors = 4;
        let layout = Vec::from_iter((0..99).map(|at| match at % 13 {
            0 => Square { blocker: 40, ..Square::ANY },
            5 => Square { ice: 40, ..Square::ANY },
            _ => Square::ANY,
        }));
        level.layout = &layout;
        let mut board = Board::new(seed, 11, 9, &rules, &level).unwrap();
        for turn in 0..40 {
            let moves = Vec::from_iter(board.legal_moves());
            let best = moves.iter().rev().copied().max_by_key(|swap| {
                board.swap(swap.from, swap.to).unwrap();
                let points: u32 = first_wave(&board, EventKind::Scored).iter().map(|event| event.value).sum();
                assert!(board.undo());
                points
            });
            assert_eq!(board.hint().unwrap(), best, "seed {seed}, turn {turn}");
            let swap = moves[turn % moves.len()];
            board.swap(swap.from, swap.to).unwrap();
        }
    }
}

#[test]
fn the_first_releases_save_loads() {
    let made = set("BCDB CDBC DAAA");
    let loaded = Board::load(include_bytes!("saves/board.save")).unwrap();
    assert!(loaded.squares().eq(made.squares()) && loaded.info().score == made.info().score);

    let mut made = authored();
    play(&mut made, 5);
    let mut loaded = Board::load(include_bytes!("saves/level.save")).unwrap();
    assert_eq!(play(&mut loaded, 30), play(&mut made, 30));
    assert_eq!((loaded.info(), loaded.goals()), (made.info(), made.goals()));
}

/// A level with every kind of square and goal, and few of the default rules.
fn authored() -> Board {
    let (mut rules, mut level, mut layout) = (Rules::default(), Level::default(), [Square::ANY; 72]);
    (rules.colors, rules.move_limit, rules.bomb_radius, rules.undo_depth) = (5, 90, 2, 3);
    (rules.piece_score, rules.bonus_score, rules.layer_score, rules.cascade_percent) = (3, 7, 11, 50);
    (layout[0].hole, layout[30].blocker, layout[50].ice, layout[60].bonus) = (1, 99, 99, Bonus::Bomb);
    let goals = [GoalKind::Score, GoalKind::Color, GoalKind::Blockers, GoalKind::Ice];
    let goals = goals.map(|kind| Goal { kind, color: 2, target: 5000, progress: 0 });
    (level.layout, level.weights, level.goals) = (&layout, &[1, 2, 3, 2, 2], &goals);
    Board::new(4, 9, 8, &rules, &level).unwrap()
}

/// Gives a hash of the events.
fn play(board: &mut Board, turns: usize) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for turn in 0..turns {
        let swap = board.legal_moves().nth(turn % board.legal_moves().count()).unwrap();
        board.swap(swap.from, swap.to).unwrap();
        hasher.update(bytemuck::cast_slice(board.events()));
    }
    hasher.finalize()
}

/// Servers replay their clients' games, so these never change.
#[test]
fn seeds_give_the_games_that_they_always_gave() {
    let hashes = [(8, 8, 6), (5, 11, 4), (30, 20, 9)].map(|(width, height, colors)| {
        let mut rules = Rules::default();
        rules.colors = colors;
        play(&mut Board::new(1, width, height, &rules, &Level::default()).unwrap(), 200)
    });
    assert_eq!(hashes, [1561676074, 3708937994, 770353815]);
    assert_eq!(play(&mut authored(), 60), 997812536);
}
