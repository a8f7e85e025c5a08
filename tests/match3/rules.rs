//! Matches, bonuses, layers and scores on small, known boards.

use super::*;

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
        pieces(&stuck) == before
            && stuck.legal_moves().count() > 0
            && !has_line(&stuck.squares().collect::<Vec<_>>(), 4)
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

/// A 7 by 7 board without a match or an `A`, with these rows drawn over its middle. `.` keeps what is there.
fn drawn(rows: &str, rules: &Rules, edit: impl Fn(&mut [Square])) -> Board {
    let mut layout: Vec<_> =
        (0..49).map(|at| Square { color: 1 + (at % 7 + 2 * (at / 7)) % 5, ..Square::ANY }).collect();
    for (y, row) in rows.split(' ').enumerate() {
        row.match_indices('A').for_each(|(x, _)| layout[(y + 2) * 7 + x + 1].color = 0);
    }
    edit(&mut layout);
    let mut level = Level::default();
    level.layout = &layout;
    let mut board = Board::new(1, 7, 7, rules, &level).unwrap();
    assert!(board.swap(IVec2::new(3, 2), IVec2::new(3, 3)).unwrap());
    board
}

#[test]
fn each_shape_leaves_its_bonus_where_the_player_moved_unless_the_rules_say_not() {
    let mut plain = Rules::default();
    (plain.line_bonuses, plain.bombs, plain.color_bombs, plain.piece_score) = (false, false, false, 7);
    for (rows, cleared, bonus) in [
        ("..A.. AA...", 3, None),
        ("..A.. AA.A.", 4, Some(Bonus::Row)),
        ("..A.. AA.AA", 5, Some(Bonus::ColorBomb)),
        ("..A.. AA... ..A.. ..A..", 5, Some(Bonus::Bomb)),
        ("..A.. .A.A. ..A.. ..A..", 5, Some(Bonus::Bomb)),
        ("..A.. AA.AA ..A.. ..A..", 7, Some(Bonus::ColorBomb)),
    ] {
        let points = 10 * cleared + if bonus.is_some() { 50 } else { 0 };
        for (rules, bonus, points) in [(Rules::default(), bonus, points), (plain, None, 7 * cleared)] {
            let board = drawn(rows, &rules, |_| ());
            let made = first_wave(&board, EventKind::Created).into_iter().map(|event| (event.bonus, event.to));
            assert!(made.eq(bonus.map(|bonus| (bonus, IVec2::splat(3)))), "{rows}");
            assert_eq!(first_wave(&board, EventKind::Cleared).len() as u32, cleared, "{rows}");
            assert_eq!(first_wave(&board, EventKind::Scored)[0].value, points, "{rows}");
        }
    }
    let column = first_wave(&set("BACD CADB DABC BACD"), EventKind::Created);
    assert!(column.iter().map(|event| event.bonus).eq([Bonus::Column]));
}

#[test]
fn a_blast_sets_off_the_bonuses_that_it_reaches() {
    let board = drawn("..A.. AA...", &Rules::default(), |layout| {
        (layout[22].bonus, layout[27].bonus, layout[6].bonus) = (Bonus::Row, Bonus::Column, Bonus::Bomb);
    });
    let triggered = first_wave(&board, EventKind::Triggered);
    assert!(triggered.iter().map(|event| event.bonus).eq([Bonus::Row, Bonus::Column, Bonus::Bomb]));
    assert_eq!(first_wave(&board, EventKind::Cleared).len(), 7 + 6 + 2);
}

#[test]
fn a_match_takes_one_layer_from_the_ice_under_it_and_the_blockers_beside_it() {
    let board = drawn("..A.. AA...", &Rules::default(), |layout| {
        (layout[23].ice, layout[25].ice, layout[30].blocker, layout[32].blocker) = (2, 1, 3, 1);
    });
    let hits = |kind| first_wave(&board, kind).iter().map(|hit| (hit.to.to_array(), hit.value)).collect::<Vec<_>>();
    assert_eq!((hits(EventKind::IceHit), hits(EventKind::BlockerHit)), (vec![([2, 3], 1)], vec![([2, 4], 2)]));
}

#[test]
fn bad_levels_and_boosters_are_refused_with_the_cause() {
    let refusal = |width, height, layout: &[Square], weights: &[u32]| {
        let mut level = Level::default();
        (level.layout, level.weights) = (layout, weights);
        Board::new(1, width, height, &Rules::default(), &level).unwrap_err().to_string()
    };
    assert!(refusal(2, 2, &[], &[]).contains("no way to start"));
    assert!(refusal(4, 1, &squares("AAAB"), &[]).contains("three in a line"));
    assert!(refusal(4, 1, &squares("AAZA"), &[]).contains("`layout[2]` has a colour"));
    assert!(refusal(8, 8, &[], &[1, 1, 0, 0, 0, 0]).contains("three above 0"));
    let mut board = set("BCAD CDAB AABA DBCD");
    let twice = board.set_cells(&[IVec2::ONE, IVec2::ZERO, IVec2::ONE], &[Square::ANY; 3]).unwrap_err();
    assert!(twice.to_string().contains("`cells[2]` repeats"));
    assert!(board.swap(IVec2::new(2, 2), IVec2::new(3, 2)).unwrap());
    assert_eq!(first_wave(&board, EventKind::Cleared).len(), 5);
}
