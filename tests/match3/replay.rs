//! Random games against a viewer that knows only the events.

use super::*;
use igra::random::Random;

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
            let moves: Vec<_> = board.legal_moves().collect();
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
