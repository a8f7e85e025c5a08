//! Boards against known answers, and against a viewer that knows only the events.

use igra::NO_ID;
use igra::glam::IVec2;
use igra::match3::*;
use igra::random::Random;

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

#[test]
fn known_answers() {
    let mut board = set("BCAD CDAB AABA DBCD");
    assert!(board.swap(IVec2::new(2, 2), IVec2::new(3, 2)).unwrap());
    assert_eq!(first_wave(&board, EventKind::Cleared).len(), 5);
    assert!(
        first_wave(&board, EventKind::Created)
            .iter()
            .map(|made| (made.bonus, made.to))
            .eq([(Bonus::Bomb, IVec2::new(2, 2))])
    );
    let cleared = first_wave(&set("BCDB CDBC DAAA"), EventKind::Cleared);
    assert!(cleared.iter().map(|event| event.to.to_array()).eq([[1, 2], [2, 2], [3, 2]]));
    assert!(first_wave(&set("BCAA ADBC CBDB"), EventKind::Cleared).is_empty());

    let mut stuck = set("ABCD CDAB ABCD CDAB");
    let pieces = |board: &Board| {
        board.squares().map(|square| (square.piece, square.color)).collect::<std::collections::BTreeSet<_>>()
    };
    let before = pieces(&stuck);
    assert_eq!(stuck.info().state, Progress::Stuck);
    stuck.shuffle().unwrap();
    assert!(
        pieces(&stuck) == before && stuck.moves().count() > 0 && !has_line(&stuck.squares().collect::<Vec<_>>(), 4)
    );
}

#[test]
fn bonuses_combine() {
    use Bonus::*;
    for (a, b, cleared) in
        [(Row, Column, 17), (Row, Bomb, 45), (Bomb, Bomb, 25), (ColorBomb, ColorBomb, 81), (ColorBomb, None, 18)]
    {
        let mut layout: Vec<_> =
            (0..81).map(|at| Square { color: (at % 9 + 2 * (at / 9)) % 5, ..Square::ANY }).collect();
        (layout[39].bonus, layout[40].bonus) = (a, b);
        let mut level = Level::default();
        level.layout = &layout;
        let mut board = Board::new(1, 9, 9, &Rules::default(), &level).unwrap();
        assert!(board.swap(IVec2::new(3, 4), IVec2::new(4, 4)).unwrap());
        let of_color = layout.iter().filter(|square| square.color == layout[40].color).count();
        assert_eq!(first_wave(&board, EventKind::Cleared).len(), if b == None { of_color + 1 } else { cleared });
    }
}

fn has_line(squares: &[Square], width: usize) -> bool {
    let same = |at: usize, step: usize| {
        (1..3).all(|n| squares.get(at + n * step).is_some_and(|next| next.color == squares[at].color))
    };
    (0..squares.len())
        .any(|at| squares[at].color != NO_ID && (at % width + 2 < width && same(at, 1) || same(at, width)))
}

fn replay(squares: &mut [Square], score: &mut u64, width: i32, events: &[Event]) {
    use EventKind::*;
    let at = |cell: IVec2| (cell.y * width + cell.x) as usize;
    for step in events.chunk_by(|a, b| a.step == b.step) {
        for event in step.iter().filter(|event| matches!(event.kind, Swapped | Cleared | Fell | Shuffled)) {
            let square = &mut squares[at(event.from)];
            assert_eq!(square.piece, event.piece);
            (square.piece, square.color, square.bonus) = (NO_ID, NO_ID, Bonus::None);
        }
        for event in step {
            let square = &mut squares[at(event.to)];
            match event.kind {
                Swapped | Created | Fell | Spawned | Shuffled => {
                    assert_eq!(square.piece, NO_ID);
                    (square.piece, square.color, square.bonus) = (event.piece, event.color, event.bonus);
                }
                BlockerHit => square.blocker = event.value,
                IceHit => square.ice = event.value,
                Scored => *score += u64::from(event.value),
                _ => {}
            }
        }
    }
}

fn slow_moves(squares: &[Square], width: usize) -> usize {
    let pairs = (0..squares.len())
        .flat_map(|a| [(a, a + 1), (a, a + width)])
        .filter(|&(a, b)| b < squares.len() && (b == a + width || b % width != 0));
    let is_legal = |&(a, b): &(usize, usize)| {
        let (mut after, bonuses) = (squares.to_vec(), [squares[a].bonus, squares[b].bonus]);
        after.swap(a, b);
        let combines = bonuses.contains(&Bonus::ColorBomb) || !bonuses.contains(&Bonus::None);
        squares[a].piece != NO_ID && squares[b].piece != NO_ID && (combines || has_line(&after, width))
    };
    pairs.filter(is_legal).count()
}

#[test]
fn events_replay_to_the_same_board_and_saves_and_undo_play_on_alike() {
    let mut played = 0;
    for seed in 0..2000 {
        let (mut random, mut rules, mut level) = (Random::with_stream(seed, 9), Rules::default(), Level::default());
        let (width, height) = (random.between(3, 9), random.between(3, 9));
        (rules.colors, rules.max_waves, rules.undo_depth) =
            (random.between(3, 8), random.between(1, 20), random.between(1, 3));
        let square = |_| match random.below(16) {
            0 => Square { hole: 1, ..Square::ANY },
            1 => Square { blocker: 2, ..Square::ANY },
            2 => Square { ice: 2, ..Square::ANY },
            _ => Square::ANY,
        };
        let layout: Vec<_> = (0..width * height).map(square).collect();
        level.layout = &layout;
        let Ok(mut board) = Board::new(seed, width, height, &rules, &level) else { continue };
        let (mut seen, mut score) = (board.squares().collect::<Vec<_>>(), 0);
        for turn in 0..10 {
            let moves: Vec<_> = board.moves().collect();
            assert!(!has_line(&seen, width as usize) && !moves.is_empty(), "seed {seed}");
            assert_eq!(moves.len(), slow_moves(&seen, width as usize));
            let swap = moves[random.below(moves.len() as u32) as usize];
            if turn == 4 {
                board.clear_cells(&[swap.from]).unwrap();
            } else {
                let mut copy = Board::load(&board.save().unwrap()).unwrap();
                assert!(board.swap(swap.from, swap.to).unwrap() && board.undo());
                assert!(board.swap(swap.from, swap.to).unwrap() && copy.swap(swap.from, swap.to).unwrap());
                assert_eq!(board.events(), copy.events());
            }
            replay(&mut seen, &mut score, width as i32, board.events());
            assert!(board.squares().eq(seen.iter().copied()) && score == board.info().score);
            assert!(seen.iter().all(|square| (square.piece == NO_ID) == (square.hole + square.blocker > 0)));
            played += 1;
        }
    }
    assert!(played > 19_000);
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
fn the_first_releases_save_loads() {
    let made = set("BCDB CDBC DAAA");
    let loaded = Board::load(include_bytes!("saves/board.save")).unwrap();
    assert!(loaded.squares().eq(made.squares()) && loaded.info().score == made.info().score);
}
